package export

import (
	"context"
	"image"
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// A lake's shore is traced on a grid whose axes are those of the file. So its rings are valid as they are written, even
// round a pole or all the way round a ring, where the grid's edge cuts them.

// shoreCells is how many coarse cells a lake's shore may lie from its nodes.
const shoreCells = 2

// lakeWindow is a grid of samples that holds a lake, or its part in a region.
type lakeWindow struct {
	*riversPlan
	lake ground.Lake
	box  placeBox
	size [2]int // rows and columns
}

// placeBox is the least and the greatest value of each coordinate of a place. A longitude may run past ±180°.
type placeBox [2][2]float64

type lakePolygon struct {
	level float64
	rings [][][2]float64 // the shore, then the islands
}

// lakeWindows lists the lakes that may reach the region.
func (p *riversPlan) lakeWindows() (windows []*lakeWindow) {
	shape, reach := p.snapshot.Shape(), shoreCells*p.snapshot.DrainageCellWidth()
	for _, lake := range joinLakes(p.snapshot.Lakes(), reach) {
		lake.Nodes = slices.DeleteFunc(lake.Nodes, func(node terrain.Vec) bool {
			return p.region != nil && !p.region.mayTouch(shape, terrain.Ball{Center: node, Radius: reach})
		})
		if len(lake.Nodes) == 0 {
			continue
		}
		w := &lakeWindow{riversPlan: p, lake: lake, box: boxAround(shape, lake.Nodes, reach)}
		if p.region != nil {
			for k, span := range boxAround(shape, []terrain.Vec{p.region.frame.Origin}, p.region.ball().Radius) {
				if span[1]-span[0] < w.box[k][1]-w.box[k][0] {
					w.box[k] = span
				}
			}
		}
		axes := shapes.Of(shape).Axes()
		for k, axis := range axes {
			length := (w.box[k][1] - w.box[k][0]) * metresPerUnit(shape, axis)
			if k == 1 && axes.Geographic() { // along the longest parallel
				_, cos := exact.SinCosDegrees(exact.Clamp(0, w.box[0][0], w.box[0][1]))
				length *= cos
			}
			w.size[k] = max(int(math.Ceil(length/p.lakeStep)), 2)
		}
		windows = append(windows, w)
	}
	return windows
}

// joinLakes joins neighbours of one level, which may be one sheet of water. Their shores lie within reach of their nodes.
func joinLakes(lakes []ground.Lake, reach float64) (joined []ground.Lake) {
	byLevel := map[float64][]int{}
	for _, lake := range lakes {
		for _, i := range byLevel[lake.Level] {
			if slices.ContainsFunc(joined[i].Nodes, func(node terrain.Vec) bool { return anyWithin(lake.Nodes, node, 2*reach) }) {
				lake.Nodes, joined[i].Nodes = append(lake.Nodes, joined[i].Nodes...), nil
			}
		}
		byLevel[lake.Level], joined = append(byLevel[lake.Level], len(joined)), append(joined, lake)
	}
	return joined
}

func anyWithin(points []terrain.Vec, of terrain.Vec, distance float64) bool {
	return slices.ContainsFunc(points, func(point terrain.Vec) bool { return point.Sub(of).Len() <= distance })
}

// boxAround bounds all that lies on the world within a distance of some points.
func boxAround(shape *terrain.Shape, points []terrain.Vec, distance float64) placeBox {
	axes, first := shapes.Of(shape).Axes(), shape.Place(points[0])
	box := placeBox{{first[0], first[0]}, {first[1], first[1]}}
	for _, point := range points {
		at := shape.Place(point)
		reach := [2]float64{distance / metresPerUnit(shape, axes[0]), distance / metresPerUnit(shape, axes[1])}
		if axes[1].Angular {
			at[1] = nearestTurn(at[1], first[1])
		}
		if axes.Geographic() { // along the shortest parallel
			_, cos := exact.SinCosDegrees(min(math.Abs(at[0])+reach[0], 90))
			reach[1] /= max(cos, 1e-9)
		}
		for k := range box {
			box[k] = [2]float64{min(box[k][0], at[k]-reach[k]), max(box[k][1], at[k]+reach[k])}
		}
	}
	for k, axis := range axes {
		switch wraps := k == 1 && axis.Angular; {
		case !wraps:
			box[k] = [2]float64{max(box[k][0], -axis.Span/2), min(box[k][1], axis.Span/2)}
		case box[k][1]-box[k][0] >= axis.Span:
			box[k] = [2]float64{-axis.Span / 2, axis.Span / 2}
		}
	}
	return box
}

// place converts coordinates on the grid, in which the samples are at whole numbers.
func (w *lakeWindow) place(x, y float64) (at terrain.Place) {
	for k, along := range [2]float64{y, x} {
		at[k] = exact.Mix(w.box[k][0], w.box[k][1], (along+0.5)/float64(w.size[k]))
	}
	return at
}

// trace returns a polygon for each sheet of the lake's water.
func (w *lakeWindow) trace(ctx context.Context) (polygons []lakePolygon) {
	const minSamples = 4 // a smaller pool has no shape
	for _, rings := range w.sampleDepths(ctx).polygons(minSamples) {
		var shift terrain.Place // so that only what crosses the antimeridian runs past ±180°
		if start := w.place(rings[0][0][0], rings[0][0][1]); shapes.Of(w.snapshot.Shape()).Axes()[1].Angular {
			shift[1] = nearestTurn(start[1], 0) - start[1]
		}
		for _, ring := range rings {
			for i, corner := range ring {
				for k, value := range w.place(corner[0], corner[1]) {
					ring[i][1-k] = roundTo(value+shift[k], (w.box[k][1]-w.box[k][0])/float64(w.size[k])*crossingMargin/10)
				}
			}
		}
		polygons = append(polygons, lakePolygon{wholeMillimetres(w.lake.Level), rings})
	}
	return polygons
}

// sampleDepths samples the grid in squares, leaving out those that the lake cannot reach.
func (w *lakeWindow) sampleDepths(ctx context.Context) *contourGrid {
	const side = 16
	shape, reach := w.snapshot.Shape(), shoreCells*w.snapshot.DrainageCellWidth()+side*w.lakeStep*math.Sqrt2/2
	grid, level := newContourGrid(w.size[1], w.size[0]), levelFor(shape, w.lakeStep)
	var points []terrain.Vec
	var samples [side * side]ground.Sample
	for top := range multiples(grid.height, side) {
		for left := range multiples(grid.width, side) {
			square := image.Rect(left, top, min(left+side, grid.width), min(top+side, grid.height))
			middle := shape.Point(w.place(float64(left+square.Max.X-1)/2, float64(top+square.Max.Y-1)/2))
			if ctx.Err() != nil || !anyWithin(w.lake.Nodes, middle, reach) {
				continue
			}
			points = points[:0]
			for k := range square.Dx() * square.Dy() {
				points = append(points, shape.Point(w.place(float64(left+k%square.Dx()), float64(top+k/square.Dx()))))
			}
			w.snapshot.SampleGrid(points, square.Dx(), level, samples[:len(points)])
			for k, point := range points {
				if shape.Contains(point) && (w.region == nil || w.region.contains(point, 0)) {
					grid.set(left+k%square.Dx(), top+k/square.Dx(), w.depth(&samples[k]))
				}
			}
		}
	}
	return grid
}

// depth is positive in the lake and negative on ground above it. It is 0 elsewhere, as in a channel or beyond a sill.
func (w *lakeWindow) depth(s *ground.Sample) float64 {
	const tolerance = 0.001 // metres: samples are rounded
	if s.HasWater && s.Discharge == 0 && math.Abs(s.Water-w.lake.Level) <= tolerance {
		return s.Water - s.Height
	}
	return min(w.lake.Level-s.Height, 0)
}
