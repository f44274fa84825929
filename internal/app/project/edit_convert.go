package project

import (
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/brush"
)

// ConvertToEarthworks turns those of some brushes that are rivers, lakes and roads made with flatten into the operations
// of those names, in one undo step, and returns how many they were. Their stored heights are dropped.
func (p *Planet) ConvertToEarthworks(serials ...uint64) (int, error) {
	var converted []*brushes.Brush
	for _, b := range p.inOrder(serials) {
		if operation, ok := earthworkFor(b); ok {
			converted = append(converted, asEarthwork(b, operation))
		}
	}
	if converted == nil {
		return 0, nil
	}
	return len(converted), p.Replace(Items{Brushes: converted}.undoLabel("Convert"), converted...)
}

// earthworkFor returns the operation that a flatten brush stands in for, if it is a river, a lake or a road.
func earthworkFor(b *brushes.Brush) (operation brushes.Operation, ok bool) {
	const leastRoadBed = 0.5 // of the radius; a path with less level ground than this is a valley or a ridge
	if !b.AffectHeight || b.Operation != brushes.Flatten || b.Stage == brushes.Geography || b.Accumulate || b.Texture != "" {
		return "", false
	}
	line := len(b.Path) > 1 && !b.Filled && b.FlattenToPath && brush.HasHeights(b)
	switch {
	case b.WaterLevel == nil:
		return brushes.Road, line && b.InnerRatio >= leastRoadBed
	case *b.WaterLevel <= b.FlattenHeight:
		return "", false
	case line:
		return brushes.River, !b.Closed
	}
	return brushes.Lake, b.At != nil || b.Filled && !brush.HasHeights(b)
}

func asEarthwork(old *brushes.Brush, operation brushes.Operation) *brushes.Brush {
	const shore = 0.75 // how far down the falloff a flattened bed typically comes out of its water
	b, defaults := setting.Clone(old), brushes.New()
	bed := float64(old.Radius * old.InnerRatio)
	if operation == brushes.Road {
		b.Radius = bed
	} else {
		b.Radius = exact.Mix(bed, old.Radius+old.Border, shore)
		b.Depth = new(min(centimetres(*old.WaterLevel-old.FlattenHeight), 1e4))
	}
	b.Radius = min(max(centimetres(b.Radius), 0.01), 1e8)
	if operation == brushes.River && climbs(old.Path) {
		slices.Reverse(b.Path)
	}
	for i := range b.Path {
		b.Path[i].Height = nil
	}
	b.Operation, b.WaterLevel, b.HeightReference = operation, nil, defaults.HeightReference
	b.FlattenHeight, b.FlattenToPath, b.FlattenPlane = 0, false, false
	b.InnerRatio, b.Border = defaults.InnerRatio, defaults.Border
	return b
}

// climbs reports whether the last height of a path is above its first.
func climbs(path []brushes.PathPoint) bool {
	given := slices.DeleteFunc(slices.Clone(path), func(p brushes.PathPoint) bool { return p.Height == nil })
	return *given[len(given)-1].Height > *given[0].Height
}

func centimetres(metres float64) float64 { return math.Round(metres*100) / 100 }
