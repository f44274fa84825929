package primitive

import (
	"context"
	"math"
	"runtime"
	"sync/atomic"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/parallel"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/terrain"
)

// bake is a filter's settings and how far its baking has come.
type bake struct {
	settings *brushes.Filter // with its spacing filled in; nil when read from a cache, where the outcome is final
	own      uint64          // the primitive's key without an outcome
	outcome  *Outcome
	pending  bool // the outcome is missing or out of date
}

func newBake(p *Primitive, settings brushes.Filter, shape *terrain.Shape) *bake {
	spacing := p.extent(shape).spacing(&settings, shape)
	settings.Spacing = &spacing
	return &bake{settings: &settings, pending: true}
}

func (p *Primitive) withOutcome(outcome *Outcome, pending bool) *Primitive {
	next := *p
	next.bake = &bake{settings: p.bake.settings, own: p.bake.own, outcome: outcome, pending: pending}
	next.key = p.bake.own
	if outcome != nil {
		next.key = exact.Hash(next.key, outcome.input)
	}
	return &next
}

// Pending reports whether the primitive is a filter that does not show its exact outcome yet.
func (p *Primitive) Pending() bool { return p.bake != nil && p.bake.pending }

// Reads reports whether the ground that a filter reads can depend on another primitive.
func (p *Primitive) Reads(q *Primitive) bool { return q.ShapesLand() || q.movesGround() && q.Before(p) }

// Input hashes everything that a filter's outcome depends on, given a hash of the ground beneath all brushes.
func (s *Set) Input(filter *Primitive, beneath uint64) uint64 {
	input, parts := exact.Hash(beneath, filter.bake.own), filter.appendParts(nil)
	for _, p := range s.Near(nil, filter.bounds) {
		if filter.Reads(p) && p.touchesAny(parts) {
			input = exact.Hash(input, p.key)
		}
	}
	return input
}

func (p *Primitive) touchesAny(balls []terrain.Ball) bool {
	for _, b := range balls {
		if p.Touches(b) {
			return true
		}
	}
	return false
}

// HeightReader gives the heights that a filter reads at some points. It is called from several goroutines.
type HeightReader func(points []terrain.Vec, heights []float64)

// Bake runs a filter. input is what Input gave for it; progress is told shares from 0 to 1, on any goroutine.
func (p *Primitive) Bake(ctx context.Context, shape *terrain.Shape, input uint64, read HeightReader, progress func(done float64)) (*Outcome, error) {
	const readingShare = 0.3
	spacing := *p.bake.settings.Spacing
	o := &Outcome{
		input: input, replaces: p.effect.operation == opSmooth, frame: p.frame, spacing: spacing,
		tileRange: p.extent(shape).tiles(spacing),
	}
	heights, err := p.readGrid(ctx, o, shape, read, func(done float64) { progress(float64(done * readingShare)) })
	if err != nil {
		return nil, err
	}
	grid := o.gridOf(heights)
	operation := [...]brushes.Operation{brushes.Smooth, brushes.Thermal, brushes.Hydraulic}[p.effect.operation-opSmooth]
	err = runFilter(ctx, operation, p.bake.settings, grid, func(done float64) { progress(exact.Mix(readingShare, 1, done)) })
	if err != nil {
		return nil, err
	}
	o.keep(grid, heights)
	return o, nil
}

// tileHeights is the ground on one tile, NaN outside the mask.
type tileHeights [tileSide * tileSide]float64

// readGrid samples the tiles that the mask touches, and leaves the others nil.
func (p *Primitive) readGrid(ctx context.Context, o *Outcome, shape *terrain.Shape, read HeightReader, progress func(float64)) ([]*tileHeights, error) {
	tiles := make([]*tileHeights, o.columns*o.rows)
	var next atomic.Int64
	parallel.Run(min(runtime.GOMAXPROCS(0), len(tiles)), func() {
		reader := tileReader{filter: p, outcome: o, shape: shape, read: read}
		for t := int(next.Add(1)) - 1; t < len(tiles) && ctx.Err() == nil; t = int(next.Add(1)) - 1 {
			tiles[t] = reader.tile(o.x+t%o.columns, o.y+t/o.columns)
			progress(float64(t) / float64(len(tiles)))
		}
	})
	return tiles, ctx.Err()
}

type tileReader struct {
	filter  *Primitive
	outcome *Outcome
	shape   *terrain.Shape
	read    HeightReader

	batch   procedural.Batch
	scratch Scratch
	inside  []terrain.Vec
	indices []int
}

func (r *tileReader) tile(x, y int) *tileHeights {
	o := r.outcome
	point := func(i, j int) terrain.Vec {
		return o.frame.At(float64(float64(x*tileSide+i)*o.spacing), float64(float64(y*tileSide+j)*o.spacing))
	}
	if !r.filter.Touches(terrain.Ball{Center: point(tileSide/2, tileSide/2), Radius: float64(0.75 * tileSide * o.spacing)}) {
		return nil
	}
	// Points go block by block, 8 × 8 each, which is what the evaluator is quickest with.
	index := func(k int) (i, j int) { return k&7 | k>>3&24, k>>3&7 | k>>5&24 }
	r.batch.Reset(tileSide*tileSide, 0)
	for k := range r.batch.Len() {
		r.batch.SetPoint(k, point(index(k)))
	}
	r.batch.Bound()
	r.inside, r.indices = r.inside[:0], r.indices[:0]
	r.filter.eachBlock(&r.batch, r.shape, &r.scratch, func(from int, c *coverage) {
		for k := range c.n {
			if at := r.batch.Point(from + k); c.weight(k) > 0 && r.shape.Contains(at) {
				i, j := index(from + k)
				r.inside, r.indices = append(r.inside, at), append(r.indices, j*tileSide+i)
			}
		}
	})
	if len(r.inside) == 0 {
		return nil
	}
	var found tileHeights
	r.read(r.inside, found[:len(r.inside)])
	tile := new(tileHeights)
	for k := range tile {
		tile[k] = math.NaN()
	}
	for k, at := range r.indices {
		tile[at] = found[k]
	}
	return tile
}
