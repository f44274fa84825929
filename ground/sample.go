package ground

import (
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/drainage"
	"example.com/planetview/internal/engine/pipeline"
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
	// Discharge is that of the natural river at the place, in m³/s, or 0.
	Discharge float64
}

// batchSize is how many points are evaluated together: enough to spread the fixed costs, few enough to stay in cache.
const batchSize = 32 * batch.BlockSize

// Sample evaluates a place at the finest level. The place must pass Shape.CheckPlace.
func (s *Snapshot) Sample(at terrain.Place) Sample {
	var out [1]Sample
	s.SamplePoints([]terrain.Vec{s.Shape().Point(at)}, s.Shape().MaxLevel(), out[:])
	return out[0]
}

// SamplePoints evaluates points of the smooth surface at a level, into out. A post and a sample of its point agree
// exactly. It is quickest when neighbours in the list lie close together. A level outside 0 to MaxLevel is taken as the
// nearer of those.
func (s *Snapshot) SamplePoints(points []terrain.Vec, level int, out []Sample) {
	s.sample(points, nil, pipeline.Query{Level: level, Channels: batch.All}, out, nil)
}

// SampleGrid is SamplePoints for a row-major grid, which it works through in compact squares.
func (s *Snapshot) SampleGrid(points []terrain.Vec, width, level int, out []Sample) {
	s.sample(points, gridOrder(width, len(points)), pipeline.Query{Level: level, Channels: batch.All}, out, nil)
}

// SampleOverview is SampleGrid for a planet seen from afar: at level 0, with only the brushes that show on every level.
// With drainage it has the lakes, and the ground that the valleys average to, but no valleys or rivers.
func (s *Snapshot) SampleOverview(points []terrain.Vec, width int, out []Sample) {
	s.sample(points, gridOrder(width, len(points)), pipeline.Query{Overview: true, Estimate: drainage.Mean, Channels: batch.All}, out, nil)
}

// SampleHeights is SampleGrid for the heights alone, in millimetres, and is quicker.
func (s *Snapshot) SampleHeights(points []terrain.Vec, width, level int, out []int32) {
	order := gridOrder(width, len(points))
	s.evaluate(points, order, pipeline.Query{Level: level, Channels: batch.Height}, func(e *sampler, from int) {
		e.quantized.quantizeHeights(&e.Ground)
		for k, height := range e.quantized.heights {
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

// sample fills cover too, if the query asks for that.
func (s *Snapshot) sample(points []terrain.Vec, order []int32, q pipeline.Query, out []Sample, cover []Cover) {
	s.evaluate(points, order, q, func(e *sampler, from int) {
		for k := 0; cover != nil && k < e.Len(); k++ {
			cover[indexIn(order, from+k)] = coverAt(e.Cover(), k)
		}
		e.readBatch(s, q, func(k int) *Sample { return &out[indexIn(order, from+k)] })
	})
}

// readBatch is readSamples with the holes of round cutouts too.
func (e *sampler) readBatch(s *Snapshot, q pipeline.Query, slot func(k int) *Sample) {
	e.readSamples(s, slot)
	if bores := s.boresAt(e.Bounds, q.Level); bores != nil && !q.Overview {
		for k := range e.Len() {
			sample := slot(k)
			sample.Hole = sample.Hole || bores.Holds(s.Shape().Lift(e.Point(k), sample.Height))
		}
	}
}

func indexIn(order []int32, k int) int {
	if order == nil {
		return k
	}
	return int(order[k])
}

// evaluate takes the points in an order, or as they come if that is nil, and calls read for each batch, with the
// position of its first point in that order.
func (s *Snapshot) evaluate(points []terrain.Vec, order []int32, q pipeline.Query, read func(e *sampler, from int)) {
	e := s.sampler(q)
	defer e.release()
	for from, size := 0, batchSize; from < len(points); {
		e.Resize(min(size, len(points)-from))
		xs, ys, zs := e.Points.X, e.Points.Y[:e.Len()], e.Points.Z[:e.Len()]
		for k := range xs {
			p := &points[indexIn(order, from+k)]
			xs[k], ys[k], zs[k] = p.X, p.Y, p.Z
		}
		e.Gather()
		// Scattered points would each be tested against every brush between them, so those go one at a time.
		if size > 1 && e.Scattered() {
			size = 1
			continue
		}
		e.Run()
		read(e, from)
		from += e.Len()
	}
}

func (e *sampler) readSamples(s *Snapshot, slot func(k int) *Sample) {
	settings, shape, sea := s.Settings(), s.Shape(), int32(noWater)
	if settings.Sea() != nil {
		sea = millimetres(*settings.Sea())
	}
	hasRim, r := shapes.Of(shape).HasRim(), &e.quantized
	r.quantize(&e.Ground, e.Len())
	paint, color := r.paint.at(0), unpackColor(r.colors[0])
	discharge := e.Scalar(batch.Discharge)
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
			Hole: len(e.Holes) > 0 && e.Holes[k] || hasRim && !shape.Contains(e.Point(k)),
		}
		if water := max(sea, waterAt(&e.Ground, k)); water > height {
			out.Water, out.HasWater = metres(water), true
			if len(discharge) > 0 {
				out.Discharge = discharge[k]
			}
		}
	}
}
