package erosion

import (
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

const (
	// MaxSamples bounds any grid, and defaultMaxSamples one whose spacing is left out.
	MaxSamples        = 4096 * 4096
	defaultMaxSamples = 512 * 512
	// TileSide is the width of a tile in samples. Only the tiles that a mask touches are computed and stored.
	TileSide = 32
	// extrapolatedSamples is how far past the mask a result is continued, so that it interpolates up to the edge.
	extrapolatedSamples = 3
)

// Extent is a rectangle on a filter's frame, in metres.
type Extent struct{ West, East, South, North float64 }

// Samples counts the grid points in the rectangle. It is a float since a tiny spacing would overflow.
func (e Extent) Samples(spacing float64) float64 {
	across := func(low, high float64) float64 { return math.Floor(high/spacing) - math.Ceil(low/spacing) + 1 }
	return across(e.West, e.East) * across(e.South, e.North)
}

// Spacing returns the filter's own spacing, or the finest post spacing, widened until the grid has at
// most 512² samples.
func (e Extent) Spacing(f *brushes.Filter, shape *terrain.Shape) float64 {
	if f.Spacing != nil {
		return *f.Spacing
	}
	spacing := max(shape.Spacing(shape.MaxLevel()), math.Sqrt((e.East-e.West)*(e.North-e.South)/defaultMaxSamples))
	for e.Samples(spacing) > defaultMaxSamples {
		spacing *= 1.002
	}
	return spacing
}

// Layout places a filter's grid on the world. Sample (0, 0) lies on the frame's origin, x runs east and y north, and
// tile (0, 0) starts there. Tiles are numbered row by row from the south-west.
type Layout struct {
	Frame               shapes.Frame
	spacing             float64 // metres between samples
	x, y, columns, rows int     // the first tile, and how many there are
}

// NewLayout returns the tiles that cover an extent.
func NewLayout(frame shapes.Frame, e Extent, spacing float64) Layout {
	tile := func(metres, margin float64) int { return int(math.Floor((metres/spacing + margin) / TileSide)) }
	x, y := tile(e.West, -extrapolatedSamples), tile(e.South, -extrapolatedSamples)
	return Layout{frame, spacing, x, y, tile(e.East, extrapolatedSamples) - x + 1, tile(e.North, extrapolatedSamples) - y + 1}
}

// Tiles returns how many tiles there are.
func (l *Layout) Tiles() int { return l.columns * l.rows }

// Offset returns where sample (i, j) of a tile lies on the frame, in metres.
func (l *Layout) Offset(tile, i, j int) (east, north float64) {
	x, y := (l.x+tile%l.columns)*TileSide+i, (l.y+tile/l.columns)*TileSide+j
	return float64(float64(x) * l.spacing), float64(float64(y) * l.spacing)
}

// TileBounds returns a sphere that holds a tile's samples.
func (l *Layout) TileBounds(tile int) terrain.Ball {
	return terrain.Ball{Center: l.Frame.At(l.Offset(tile, TileSide/2, TileSide/2)), Radius: float64(0.75 * TileSide * l.spacing)}
}

// TileHeights is the ground on one tile in metres, row by row, and NaN outside the mask.
type TileHeights [TileSide * TileSide]float64
