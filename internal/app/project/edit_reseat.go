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
	chosen := slices.DeleteFunc(p.inOrder(serials), func(b *brushes.Brush) bool { return !seating.HasAbsoluteHeights(b) })
	if len(chosen) == 0 {
		return nil
	}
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
	var seated, earlier []*brushes.Brush
	compiled := 0 // of earlier
	for _, b := range all {
		if len(seated) == len(chosen) {
			break
		}
		if b == chosen[len(seated)] {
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
			b, compiled = seating.Fit(b, snapshot), len(earlier)
			seated = append(seated, b)
		}
		// A filter that neither lies under a chosen brush nor steers rivers does not matter, and would take long to bake.
		if !b.Operation.IsFilter() || settings.Drainage != nil && early[b] || slices.ContainsFunc(chosen, func(c *brushes.Brush) bool {
			return brush.Bounds(c, p.Shape()).Touches(brush.Bounds(b, p.Shape()))
		}) {
			earlier = append(earlier, b)
		}
	}
	return p.Replace(Items{Brushes: chosen}.undoLabel("Re-seat"), seated...)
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
