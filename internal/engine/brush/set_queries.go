package brush

import (
	"cmp"
	"math"
	"slices"

	"example.com/planetview/internal/engine/spline"
	"example.com/planetview/terrain"
)

// DetailLevels lists, in rising order, the levels above 0 at which some brush that reaches into a ball first shows.
// Only there can the ground differ from the level before by more than its posts' spacing explains.
func (s *Set) DetailLevels(b terrain.Ball) (levels []int) {
	finest := s.shape.MaxLevel()
	for _, p := range s.Near(nil, b) {
		first := 0
		for first < finest && !p.ShowsAt(finest-first) {
			first++
		}
		if at, listed := slices.BinarySearch(levels, first); first > 0 && !listed {
			levels = slices.Insert(levels, at, first)
		}
	}
	return levels
}

// ExtremeCandidates returns at most limit spheres, round the primitives that are likeliest to hold a planet's highest
// or lowest ground.
func (s *Set) ExtremeCandidates(limit int) []terrain.Ball {
	all := slices.DeleteFunc(s.tree.AppendTouching(nil, Everywhere), func(p *Primitive) bool { return !p.changesHeight() })
	slices.SortFunc(all, func(a, b *Primitive) int {
		return cmp.Or(cmp.Compare(b.maxChange(), a.maxChange()), comparePrimitives(a, b))
	})
	var balls []terrain.Ball
	for _, p := range slices.Compact(all) {
		if len(balls) >= limit {
			return balls[:limit]
		}
		balls = p.appendExtremeCandidates(balls)
	}
	return balls
}

// maxChange estimates how far a primitive moves the ground, in metres. It is infinite if that is not known.
func (p *Primitive) maxChange() float64 {
	e, bounded := p.effect.(boundedEffect)
	if !bounded {
		return math.Inf(1)
	}
	metres := e.maxChange()
	if p.extras.layers != nil {
		metres += p.extras.layers.maxChange()
	}
	return metres * p.falloff.Opacity
}

// appendExtremeCandidates appends a stamp's bounds, or spheres round a spline's middle and its most extreme vertices.
// The peaks of layers may be anywhere, so with them there are more: within a stamp or a filled spline, and all along a line.
func (p *Primitive) appendExtremeCandidates(dst []terrain.Ball) []terrain.Ball {
	layered := p.extras.layers != nil
	if p.curve == nil {
		if layered {
			dst = append(dst, terrain.Ball{Center: p.bounds.Center, Radius: max(p.falloff.InnerRatio, 0.25) * p.falloff.Radius})
		}
		return append(dst, p.bounds)
	}
	if layered {
		const maxParts = 24
		parts := p.appendTightBounds(nil)
		for i := 0; i < len(parts); i += 1 + len(parts)/maxParts {
			dst = append(dst, parts[i])
		}
	}
	vertices := p.curve.Vertices()
	byHeight := func(a, b spline.Vertex) int { return cmp.Compare(a.Height, b.Height) }
	strongest := slices.MaxFunc(vertices, func(a, b spline.Vertex) int { return cmp.Compare(a.Strength*(1+a.Dwell), b.Strength*(1+b.Dwell)) })
	for _, v := range []spline.Vertex{vertices[len(vertices)/2], strongest, slices.MinFunc(vertices, byHeight), slices.MaxFunc(vertices, byHeight)} {
		dst = append(dst, p.withEdge(terrain.Ball{Center: v.Point, Radius: p.curve.MaxReach()}))
	}
	return dst
}
