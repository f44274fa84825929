package brush

import (
	"cmp"
	"slices"
	"sync"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// section is a brush's cross-section. It reshapes the falloff, first by its branches and then by its profile, and leaves
// the strength, the opacity and the mask to multiply the result.
type section struct {
	profile []profilePoint // by rising influence, from 0 to 1; nil leaves the falloff as it is
	branching

	grow  sync.Once
	trees []branchTree // grown when first needed, so that a cache opens without them
}

type profilePoint struct{ influence, right, left float64 }

// newSection returns nil for a brush with neither a profile nor branches.
func newSection(b *brushes.Brush) *section {
	if len(b.Profile) == 0 && b.Branches == 0 {
		return nil
	}
	s := new(section)
	if b.Branches > 0 {
		s.branching = branching{b.Branches, b.BranchSpacing, uint64(b.BranchSeed)}
	}
	if len(b.Profile) == 0 {
		return s
	}
	s.profile = []profilePoint{{}}
	for _, p := range b.Profile {
		s.profile = append(s.profile, profilePoint{p.Influence, p.Value, *cmp.Or(p.Left, &p.Value)})
	}
	slices.SortStableFunc(s.profile, func(a, b profilePoint) int { return cmp.Compare(a.influence, b.influence) })
	if s.profile[len(s.profile)-1].influence < 1 {
		s.profile = append(s.profile, profilePoint{1, 1, 1})
	}
	return s
}

func (s *section) encode(w *serialization.Writer) {
	w.F64(s.share, s.spacing)
	w.U64(s.seed)
	w.U32(len(s.profile))
	for _, p := range s.profile {
		w.F64(p.influence, p.right, p.left)
	}
}

func decodeSection(r *serialization.Reader) *section {
	s := &section{branching: branching{r.F64(0, maxBranchShare), r.NonNegative(), r.U64()}}
	least := 0.0
	for range r.Count(3 * 8) {
		s.profile = append(s.profile, profilePoint{r.F64(least, 1), r.F64(0, 1), r.F64(0, 1)})
		least = s.profile[len(s.profile)-1].influence
	}
	r.Require(s.profile == nil || s.profile[0].influence == 0 && least == 1, "a brush's profile does not run from 0 to 1")
	return s
}

// reshape changes the plain coverage of some points that lie within a ball, and reports whether any still has influence.
func (s *section) reshape(f *footprint, b *block, points shapes.Points, ball terrain.Ball, scratch *Scratch) bool {
	scratch.branches = scratch.branches[:0]
	if s.share > 0 {
		s.grow.Do(func() { s.trees = s.plant(f, b.shape) })
		scratch.branches = appendBranchesNear(scratch.branches, s.trees, ball)
	}
	hasSides := f.curve != nil && !f.curve.Accumulates()
	for i, radial := range b.Radial[:b.N] {
		if !(radial > 0) {
			continue
		}
		full, side := f.falloff.Opacity, 1.0
		if hasSides {
			full, side = full*b.Strength[i], b.Side[i]
		}
		x := min(radial/full, 1)
		if s.share > 0 && x < 1 {
			x = s.carve(x, terrain.Vec{X: points.X[i], Y: points.Y[i], Z: points.Z[i]}, scratch.branches)
		}
		b.Radial[i] = s.valueAt(x, side) * max(full, radial) // a freehand stroke builds up past its full strength
	}
	return b.Any()
}

// valueAt reads the profile at an influence. side is as in coverage.Coverage.
func (s *section) valueAt(influence, side float64) float64 {
	if s.profile == nil || influence == 0 {
		return influence
	}
	k := 1
	for s.profile[k].influence < influence {
		k++
	}
	a, b := &s.profile[k-1], &s.profile[k]
	t := (influence - a.influence) / (b.influence - a.influence)
	return exact.Mix(exact.Mix(a.left, b.left, t), exact.Mix(a.right, b.right, t), float64((side+1)*0.5))
}
