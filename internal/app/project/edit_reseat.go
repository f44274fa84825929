package project

import (
	"context"
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/terrain"
)

// Reseat resets the absolute heights in brushes (flatten height, path heights, water level) to the ground beneath each,
// as the earlier brushes leave it. It repairs terraces, roads and lakes after the terrain under them has changed. It
// bakes that ground, so the editor calls it on a Fork.
func (p *Planet) Reseat(ctx context.Context, serials ...uint64) error {
	chosen := byStage(p.inOrder(serials))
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
	for _, b := range byStage(p.Brushes()) {
		if len(seated) == len(chosen) {
			break
		}
		if b == chosen[len(seated)] {
			if !beforeDrainage(b) && beneath.Snapshot().Settings() != settings {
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
			b, compiled = reseatBrush(b, snapshot), len(earlier)
			seated = append(seated, b)
		}
		// A filter that neither lies under a chosen brush nor steers rivers does not matter, and would take long to bake.
		if !b.Operation.IsFilter() || settings.Drainage != nil && beforeDrainage(b) || slices.ContainsFunc(chosen, func(c *brushes.Brush) bool {
			return brush.Bounds(c, p.Shape()).Touches(brush.Bounds(b, p.Shape()))
		}) {
			earlier = append(earlier, b)
		}
	}
	return p.Replace(undoLabel("Re-seat", chosen), seated...)
}

// beforeDrainage reports whether a brush shapes the ground that rivers are routed over.
func beforeDrainage(b *brushes.Brush) bool {
	if b.Stage == brushes.Geography {
		return true
	}
	if b.AffectHeight {
		return b.Operation == brushes.Land || b.Operation == brushes.Sea
	}
	return b.Biome != "" && b.BiomeApplication == "generation"
}

// byStage returns a copy of a list, with the brushes that apply before the drainage moved to its front.
func byStage(list []*brushes.Brush) []*brushes.Brush {
	var before, after []*brushes.Brush
	for _, b := range list {
		if beforeDrainage(b) {
			before = append(before, b)
		} else {
			after = append(after, b)
		}
	}
	return append(before, after...)
}

func reseatBrush(given *brushes.Brush, beneath *ground.Snapshot) *brushes.Brush {
	b := setting.Clone(given)
	places, sum, hasHeights := 0.0, 0.0, false
	if b.At != nil {
		places, sum = 1, beneath.Sample(*b.At).Height
	}
	for i := range b.Path {
		height := beneath.Sample(b.Path[i].At).Height
		places, sum = places+1, sum+height
		if b.Path[i].Height != nil {
			b.Path[i].Height, hasHeights = &height, true
		}
	}
	flattens := b.AffectHeight && b.Operation == brushes.Flatten && (!b.FlattenToPath || !hasHeights)
	if flattens {
		b.FlattenHeight = millimetres(sum / places)
	}
	switch {
	case b.WaterLevel == nil || hasHeights: // a river's level is its depth above the path
	case flattens:
		*b.WaterLevel = millimetres(*b.WaterLevel + b.FlattenHeight - given.FlattenHeight)
	default:
		*b.WaterLevel = lowestRim(b, beneath)
	}
	return b
}

// lowestRim is the level to which a lake can fill before it spills.
func lowestRim(b *brushes.Brush, beneath *ground.Snapshot) float64 {
	const bearings = 16
	shape, lowest := beneath.Shape(), math.Inf(1)
	places := []terrain.Place{}
	for _, point := range b.Path {
		places = append(places, point.At)
	}
	if b.At != nil {
		frame := shape.Frame(*b.At)
		for i := range bearings {
			east, north := exact.SinCosDegrees(360 * float64(i) / bearings)
			places = append(places, shape.Place(frame.At(east*b.Radius, north*b.Radius)))
		}
	}
	for _, at := range places {
		lowest = min(lowest, beneath.Sample(at).Height)
	}
	return lowest
}

func millimetres(metres float64) float64 { return math.Round(metres*1000) / 1000 }
