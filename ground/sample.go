package ground

import (
	"math"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/primitive"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Sample is the ground at one place.
type Sample struct {
	Height float64 // metres, in whole millimetres
	Hole   bool    // cut out, or past the edge of a ring or a disc
	Paint  Paint
	Color  [4]uint8
	Class  uint8 // the ground class of the heaviest biome
	// Water is the height of the ocean, lake or river that stands over the ground, if HasWater.
	Water    float64
	HasWater bool
}

// batchSize is how many points are evaluated together: enough to spread the fixed costs, few enough to stay in cache.
const batchSize = 32 * batch.BlockSize

// Sample evaluates a place at the finest level.
func (s *Snapshot) Sample(at terrain.Place) Sample {
	var out [1]Sample
	s.SamplePoints([]terrain.Vec{s.Shape().Point(at)}, s.Shape().MaxLevel(), out[:])
	return out[0]
}

// SamplePoints evaluates points of the smooth surface at a level, into out. A post and a sample of its point agree
// exactly. It is quickest when neighbours in the list lie close together.
func (s *Snapshot) SamplePoints(points []terrain.Vec, level int, out []Sample) {
	s.sample(points, nil, level, shownAt(s.Shape().MaxLevel()-level), out)
}

// SampleGrid is SamplePoints for a row-major grid, which it works through in compact squares.
func (s *Snapshot) SampleGrid(points []terrain.Vec, width, level int, out []Sample) {
	s.sample(points, gridOrder(width, len(points)), level, shownAt(s.Shape().MaxLevel()-level), out)
}

// SampleOverview is SampleGrid for a planet seen from afar: at level 0, with only the brushes that show on every level.
func (s *Snapshot) SampleOverview(points []terrain.Vec, width int, out []Sample) {
	s.sample(points, gridOrder(width, len(points)), 0, shownAt(math.MaxInt), out)
}

// SampleHeights is SampleGrid for the heights alone, in millimetres, and is quicker.
func (s *Snapshot) SampleHeights(points []terrain.Vec, width, level int, out []int32) {
	order := gridOrder(width, len(points))
	s.evaluate(points, order, level, shownAt(s.Shape().MaxLevel()-level), func(e *evaluator, from int) {
		e.rounded.roundHeights(&e.Ground)
		for k, height := range e.rounded.heights {
			out[order[from+k]] = height
		}
	})
}

// gridOrder lists the indices of a grid by blocks of 8 × 8, in columns of four so that a batch is compact too.
func gridOrder(width, n int) []int32 {
	const side, band = 8, 32
	order, k := make([]int32, n), 0
	for top := 0; top*width < n; top += band {
		end := min((top+band)*width, n)
		for left := 0; left < width; left += side {
			columns := min(side, width-left)
			for start := top*width + left; start < end; start += width {
				run := order[k:][:min(columns, n-start)]
				for i := range run {
					run[i] = int32(start + i)
				}
				k += len(run)
			}
		}
	}
	return order
}

func (s *Snapshot) sample(points []terrain.Vec, order []int32, level int, wanted func(*primitive.Primitive) bool, out []Sample) {
	s.evaluate(points, order, level, wanted, func(e *evaluator, from int) {
		e.readSamples(func(k int) *Sample { return &out[indexIn(order, from+k)] })
	})
}

func indexIn(order []int32, k int) int {
	if order == nil {
		return k
	}
	return int(order[k])
}

// evaluate takes the points in an order, or as they come if that is nil, and has each batch read with where it starts.
func (s *Snapshot) evaluate(points []terrain.Vec, order []int32, level int, wanted func(*primitive.Primitive) bool,
	read func(e *evaluator, from int),
) {
	e := s.evaluator(0, level)
	defer e.release()
	for from, size := 0, batchSize; from < len(points); {
		e.Reset(min(size, len(points)-from), e.Finest)
		xs, ys, zs := e.Points.X, e.Points.Y[:e.Len()], e.Points.Z[:e.Len()]
		for k := range xs {
			p := &points[indexIn(order, from+k)]
			xs[k], ys[k], zs[k] = p.X, p.Y, p.Z
		}
		e.gather(wanted)
		// Scattered points would each be tested against every brush between them, so those go one at a time.
		if size > 1 && e.scattered() {
			size = 1
			continue
		}
		e.run()
		read(e, from)
		from += e.Len()
	}
}

// scattered reports whether a batch's blocks are each about as wide as the whole of it, and span so many more
// primitives than one point has that the points are quicker alone.
func (e *evaluator) scattered() bool {
	const pointCost = 8 // of evaluating one point alone, in primitives applied to a block
	if len(e.near) < batch.BlockSize*pointCost {
		return false
	}
	sum := 0.0
	for _, b := range e.Blocks {
		sum += b.Radius
	}
	if 4*sum < 3*e.Bounds.Radius*float64(len(e.Blocks)) {
		return false
	}
	return len(e.near) > batch.BlockSize*(pointCost+len(e.snapshot.brushes().Near(nil, terrain.Ball{Center: e.Point(0)})))
}

func (e *evaluator) readSamples(slot func(k int) *Sample) {
	settings, shape, sea := e.snapshot.Settings(), e.snapshot.Shape(), int32(noWater)
	if settings.SeaLevel != nil {
		sea = millimetres(*settings.SeaLevel)
	}
	edged, r := shapes.Of(shape).HasRim(), &e.rounded
	r.round(&e.Ground, e.Len())
	paint, color := r.paint.at(0), unpackColor(r.colors[0])
	for k, height := range r.heights {
		if len(r.paint[0]) > 1 {
			paint = r.paint.at(k)
		}
		if len(r.colors) > 1 {
			color = unpackColor(r.colors[k])
		}
		out := slot(k)
		*out = Sample{
			Height: metres(height), Paint: paint, Color: color, Class: uint8(settings.Biomes[paint[0].Biome].GroundClass),
			Hole: len(e.Holes) > 0 && e.Holes[k] || edged && !shape.Contains(e.Point(k)),
		}
		if water := max(sea, waterAt(&e.Ground, k)); water > height {
			out.Water, out.HasWater = metres(water), true
		}
	}
}
