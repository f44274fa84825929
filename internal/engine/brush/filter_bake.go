package brush

import (
	"context"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/parallel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/erosion"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/engine/spline"
	"example.com/planetview/terrain"
)

// filter returns nil for a primitive that is not one.
func (p *Primitive) filter() *erosion.Filter {
	e, _ := p.effect.(filterEffect)
	return e.filter
}

// HasFixedBounds reports whether a primitive that bakes reads the same ground whatever its result.
func (p *Primitive) HasFixedBounds() bool { return p.filter() != nil && !p.isSeated() }

// extent bounds the footprint on a frame at or near its own.
func (f *footprint) extent(shape *terrain.Shape, frame *shapes.Frame) erosion.Extent {
	if f.curve == nil && frame == &f.frame {
		r := f.reach(1)
		return erosion.Extent{West: -r, East: r, South: -r, North: r}
	}
	box := erosion.Extent{West: math.Inf(1), East: math.Inf(-1), South: math.Inf(1), North: math.Inf(-1)}
	vertices := []spline.Vertex{{Point: f.frame.Origin, Width: 1}}
	if f.curve != nil {
		vertices = f.curve.Vertices()
	}
	for _, v := range vertices {
		east, north := frame.Offset(v.Point)
		r := f.reach(v.Width)
		r = float64(r * shapes.Of(shape).MapStretch(exact.Hypot(east, north)+r))
		box = erosion.Extent{West: min(box.West, east-r), East: max(box.East, east+r), South: min(box.South, north-r), North: max(box.North, north+r)}
	}
	return box
}

// filterCost estimates a filter's seconds on one core, and the bytes of its result.
func (p *Primitive) filterCost(s *Set) (seconds, bytes float64) {
	// A sample is evaluated on the bare ground, against the filter's own segments nearby, and through each brush beneath it.
	const secondsPerSample, secondsPerSegment, secondsPerBrush, bytesPerSample = 130e-9, 35e-9, 75e-9, 4
	spacing, area, parts := *p.bake.source.Filter.Spacing, 0.0, p.appendTightBounds(nil)
	for _, part := range parts { // a stroke covers far less than its rectangle
		area += float64(math.Pi * part.Radius * part.Radius)
	}
	samples, perSample := min(p.extent(s.shape, p.gridFrame()).Samples(spacing), area/spacing/spacing), secondsPerSample
	if p.curve != nil {
		perSample += float64(secondsPerSegment * float64(min(len(p.curve.Vertices()), 16)))
	}
	if !p.SharesGrid() && len(parts) > 0 {
		perSample += float64(secondsPerBrush * float64(s.depthBeneath(p, parts[len(parts)/2].Center)))
	}
	return float64(samples*perSample) + p.filter().Seconds(&p.bake.source.Filter, samples), float64(samples * bytesPerSample)
}

// depthBeneath counts the primitives that one which bakes reads at a point.
func (s *Set) depthBeneath(baking *Primitive, point terrain.Vec) (count int) {
	for _, p := range s.Near(nil, terrain.Ball{Center: point}) {
		if s.Reads(baking, p) {
			count++
		}
	}
	return count
}

func (p *Primitive) bakeFilter(ctx context.Context, read GroundReader, progress func(done float64)) (*erosion.Result, error) {
	shape := p.bake.shape
	const readingFraction = 0.3
	layout := erosion.NewLayout(*p.gridFrame(), p.extent(shape, p.gridFrame()), *p.bake.source.Filter.Spacing)
	tiles := make([]*erosion.TileHeights, layout.Tiles())
	defer func() {
		for _, tile := range tiles {
			if tile != nil {
				spareTiles.Put(tile)
			}
		}
	}()
	var next atomic.Int64
	parallel.Run(min(runtime.GOMAXPROCS(0), len(tiles)), func() {
		reader := tileReaders.Get().(*tileReader)
		defer reader.release()
		reader.filter, reader.layout, reader.shape, reader.read = p, &layout, shape, read
		for t := int(next.Add(1)) - 1; t < len(tiles) && ctx.Err() == nil; t = int(next.Add(1)) - 1 {
			tiles[t] = reader.tile(t)
			progress(float64(float64(t) / float64(len(tiles)) * readingFraction))
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return p.filter().Bake(ctx, &p.bake.source.Filter, layout, tiles, func(done float64) { progress(exact.Mix(readingFraction, 1, done)) })
}

// tileReader samples the ground under a filter's footprint, a tile at a time.
type tileReader struct {
	filter *Primitive
	layout *erosion.Layout
	shape  *terrain.Shape
	read   GroundReader

	batch   batch.Batch
	scratch Scratch
	inside  []terrain.Vec
	// east and north are the offsets of the batch's points.
	east, north [erosion.TileSide * erosion.TileSide]float64
	// found holds the height of each point inside.
	found erosion.TileHeights
	// indices holds where each point inside lies in the tile, and positions where in the batch.
	indices, positions []int
}

// A pile of small strokes would otherwise spend a third of its time on collecting these.
var (
	tileReaders = sync.Pool{New: func() any { return new(tileReader) }}
	spareTiles  = sync.Pool{New: func() any { return new(erosion.TileHeights) }}
)

func (r *tileReader) release() {
	r.filter, r.read = nil, nil
	tileReaders.Put(r)
}

// tile returns nil for one that the footprint does not reach.
func (r *tileReader) tile(t int) *erosion.TileHeights {
	const side = erosion.TileSide
	if !r.filter.Touches(r.layout.TileBounds(t)) {
		return nil
	}
	// Points go block by block, 8 × 8 each, which is what the evaluator is quickest with.
	sampleOf := func(k int) (i, j int) { return k&7 | k>>3&24, k>>3&7 | k>>5&24 }
	r.batch.Reset(side*side, 0)
	var columns, rows [side]float64
	for k := range side {
		columns[k], rows[k] = r.layout.Offset(t, k, k)
	}
	for k := range r.east {
		i, j := sampleOf(k)
		r.east[k], r.north[k] = columns[i], rows[j]
	}
	r.layout.Frame.Points(r.batch.Points.Slice(0, side*side), r.east[:], r.north[:])
	r.batch.Bound()
	r.inside, r.indices, r.positions = r.inside[:0], r.indices[:0], r.positions[:0]
	r.filter.footprint.eachBlock(&r.batch, r.shape, &r.scratch, func(b *block) {
		for k := range b.N {
			if at := r.batch.Point(b.from + k); b.Weight(k) > 0 && r.shape.Contains(at) {
				i, j := sampleOf(b.from + k)
				r.inside, r.indices, r.positions = append(r.inside, at), append(r.indices, j*side+i), append(r.positions, b.from+k)
			}
		}
	})
	if len(r.inside) == 0 {
		return nil
	}
	found := &r.found
	if !r.filter.SharesGrid() {
		r.read(r.inside, func(g *batch.Ground) { copy(found[:], g.Height) })
	} else { // the whole tile, which is what the neighbours read
		r.inside = r.inside[:0]
		for k := range r.batch.Len() {
			r.inside = append(r.inside, r.batch.Point(k))
		}
		r.read(r.inside, func(g *batch.Ground) {
			for k, at := range r.positions {
				found[k] = g.Height[at]
			}
		})
	}
	tile := spareTiles.Get().(*erosion.TileHeights)
	for k := range tile {
		tile[k] = math.NaN()
	}
	for k, at := range r.indices {
		tile[at] = found[k]
	}
	return tile
}
