package project

import (
	"context"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project/internal/seating"
	"example.com/planetview/internal/engine/brush"
)

// Reseat fits the absolute heights in brushes (flatten height, path heights, water level) to the ground beneath each, as
// the earlier brushes leave it; see seating.Fit. It repairs terraces, roads, rivers and lakes after the terrain under
// them has changed. It bakes that ground, so the editor calls it on a Fork.
func (p *Planet) Reseat(ctx context.Context, serials ...uint64) error {
	_, err := p.reseat(ctx, serials, func(*brushes.Brush, *ground.Snapshot) (bool, error) { return false, nil })
	return err
}

// ReseatWhereChanged is Reseat, but spares and returns the brushes that may have been put above or below the ground on
// purpose: the history shows no change of that ground since their heights were set, and any water of theirs is sound.
func (p *Planet) ReseatWhereChanged(ctx context.Context, serials ...uint64) (spared []uint64, err error) {
	then := map[*planetState]map[uint64][]float64{} // the ground beneath each brush, by serial
	return p.reseat(ctx, serials, func(b *brushes.Brush, beneath *ground.Snapshot) (bool, error) {
		if seating.HasFaultyWater(b, beneath) {
			return false, nil
		}
		state := p.whenHeightsWereSet(b)
		if then[state] == nil {
			earlier, surveys := &Planet{doc: p.doc, id: p.id, last: state}, map[uint64][]float64{}
			existing := slices.DeleteFunc(slices.Clone(serials), func(serial uint64) bool { return earlier.Brush(serial) == nil })
			if err := earlier.eachOverItsGround(ctx, earlier.withAbsoluteHeights(existing), func(b *brushes.Brush, beneath *ground.Snapshot) (*brushes.Brush, error) {
				surveys[b.Serial] = seating.Survey(b, beneath)
				return b, nil
			}); err != nil {
				return false, err
			}
			then[state] = surveys
		}
		return slices.Equal(then[state][b.Serial], seating.Survey(b, beneath)), nil
	})
}

// reseat asks spare about each brush that does not sit on the ground.
func (p *Planet) reseat(ctx context.Context, serials []uint64, spare func(*brushes.Brush, *ground.Snapshot) (bool, error)) (spared []uint64, err error) {
	chosen := p.withAbsoluteHeights(serials)
	if len(chosen) == 0 {
		return nil, nil
	}
	var seated []*brushes.Brush
	if err := p.eachOverItsGround(ctx, chosen, func(b *brushes.Brush, beneath *ground.Snapshot) (*brushes.Brush, error) {
		fitted := seating.Fit(b, beneath)
		if !seating.SameHeights(fitted, b) {
			if stays, err := spare(b, beneath); err != nil {
				return nil, err
			} else if stays {
				fitted, spared = b, append(spared, b.Serial)
			}
		}
		seated = append(seated, fitted)
		return fitted, nil
	}); err != nil {
		return nil, err
	}
	return spared, p.Replace(Items{Brushes: chosen}.undoLabel("Re-seat"), seated...)
}

func (p *Planet) withAbsoluteHeights(serials []uint64) []*brushes.Brush {
	return slices.DeleteFunc(p.inOrder(serials), func(b *brushes.Brush) bool { return !seating.HasAbsoluteHeights(b) })
}

// whenHeightsWereSet returns the planet as it was just after a brush got its heights, or as far back as the history goes.
func (p *Planet) whenHeightsWereSet(b *brushes.Brush) *planetState {
	state := p.last
	for _, s := range slices.Backward(p.doc.pastStates()) {
		i := slices.IndexFunc(s.planets, func(ps *planetState) bool { return ps.handle.id == p.id })
		if i < 0 {
			break
		}
		if was := s.planets[i].brushes.Get(b.Serial).Item; was == nil || !seating.SameHeights(was, b) {
			break
		}
		state = s.planets[i]
	}
	return state
}

// eachOverItsGround visits some brushes in the order in which they apply, each with the ground beneath it. The later ones
// lie on the brush that visit returns in its place.
func (p *Planet) eachOverItsGround(ctx context.Context, chosen []*brushes.Brush, visit func(*brushes.Brush, *ground.Snapshot) (*brushes.Brush, error)) error {
	all, early := p.Brushes(), p.brushesBeforeDrainage()
	all, chosen = earlyFirst(all, early), earlyFirst(chosen, early)
	settings, err := p.exactSettings(true)
	if err != nil {
		return err
	}
	undrained := *settings
	undrained.Drainage = nil
	beneath, err := ground.Compile(&undrained, nil)
	if err != nil {
		return err
	}
	var earlier []*brushes.Brush
	visited, compiled := 0, 0 // of chosen, and of earlier
	for _, b := range all {
		if visited == len(chosen) {
			break
		}
		if b == chosen[visited] {
			if !early[b] && beneath.Snapshot().Settings() != settings {
				err = beneath.Recompile(settings, earlier)
			} else {
				err = beneath.EditBrushes(nil, earlier[compiled:])
			}
			if err != nil {
				return err
			}
			snapshot, err := beneath.Exact(ctx)
			if err != nil {
				return err
			}
			if b, err = visit(b, snapshot); err != nil {
				return err
			}
			visited, compiled = visited+1, len(earlier)
		}
		// A filter that neither lies under a chosen brush nor steers rivers does not matter, and would take long to bake.
		if !b.Operation.IsFilter() || settings.Drainage != nil && early[b] || slices.ContainsFunc(chosen, func(c *brushes.Brush) bool {
			return brush.Bounds(c, p.Shape()).Touches(brush.Bounds(b, p.Shape()))
		}) {
			earlier = append(earlier, b)
		}
	}
	return nil
}

// brushesBeforeDrainage returns the brushes that shape the ground that rivers are routed over, or would if enabled.
func (p *Planet) brushesBeforeDrainage() map[*brushes.Brush]bool {
	early := map[*brushes.Brush]bool{}
	for _, b := range p.Brushes() {
		enabled := *b
		enabled.Enabled = true
		if compiled, _ := brush.Compile(&enabled, p.Settings(), p.Shape()); compiled != nil && (compiled.BeforeSurface() || compiled.OnlyGenerates()) {
			early[b] = true
		}
	}
	return early
}

// earlyFirst returns a copy of a list, with some of its brushes moved to its front.
func earlyFirst(list []*brushes.Brush, early map[*brushes.Brush]bool) []*brushes.Brush {
	var before, after []*brushes.Brush
	for _, b := range list {
		if early[b] {
			before = append(before, b)
		} else {
			after = append(after, b)
		}
	}
	return append(before, after...)
}
