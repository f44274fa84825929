package primitive

import (
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

const (
	usualSamples = 512 * 512   // in a grid whose spacing is left out, at most
	mostSamples  = 4096 * 4096 // in any grid
	tileSide     = 32          // samples
	// gridMargin is how many samples past the mask an outcome is continued, so that it interpolates up to the edge.
	gridMargin = 3
)

// extent is a rectangle on a filter's frame, in metres.
type extent struct{ west, east, south, north float64 }

// extent bounds the primitive's mask on its own frame.
func (p *Primitive) extent(shape *terrain.Shape) extent {
	if p.curve == nil {
		r := p.effect.reach(1)
		return extent{-r, r, -r, r}
	}
	var box extent
	for i, v := range p.curve.vertices {
		east, north := p.frame.Offset(v.point)
		r := p.effect.reach(v.width)
		r = float64(r * shapes.Of(shape).MapStretch(exact.Hypot(east, north)+r))
		if i == 0 {
			box = extent{east, east, north, north}
		}
		box = extent{min(box.west, east-r), max(box.east, east+r), min(box.south, north-r), max(box.north, north+r)}
	}
	return box
}

// samples counts the grid points in the rectangle. It is a float since a tiny spacing would overflow.
func (e extent) samples(spacing float64) float64 {
	across := func(low, high float64) float64 { return math.Floor(high/spacing) - math.Ceil(low/spacing) + 1 }
	return across(e.west, e.east) * across(e.south, e.north)
}

// spacing returns the filter's own spacing, or the finest post spacing, widened until the grid is of the usual size.
func (e extent) spacing(f *brushes.Filter, shape *terrain.Shape) float64 {
	if f.Spacing != nil {
		return *f.Spacing
	}
	spacing := max(shape.Spacing(shape.MaxLevel()), math.Sqrt((e.east-e.west)*(e.north-e.south)/usualSamples))
	for e.samples(spacing) > usualSamples {
		spacing *= 1.002
	}
	return spacing
}

// tileRange is a rectangle of a grid's tiles. Sample (0, 0) lies on the frame's origin, x runs east and y north, and
// tile (0, 0) starts there.
type tileRange struct{ x, y, columns, rows int }

func (e extent) tiles(spacing float64) tileRange {
	tile := func(metres, margin float64) int { return int(math.Floor((metres/spacing + margin) / tileSide)) }
	x, y := tile(e.west, -gridMargin), tile(e.south, -gridMargin)
	return tileRange{x, y, tile(e.east, gridMargin) - x + 1, tile(e.north, gridMargin) - y + 1}
}
