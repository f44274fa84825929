package brush

import (
	"context"
	"encoding/json"
	"math"
	"runtime"
	"sync/atomic"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/digest"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/parallel"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/earthwork"
	"example.com/planetview/internal/engine/erosion"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// bake is how far the baking of a primitive that reads the ground has come. Those are the filters, the earthworks, and the
// brushes whose heights are measured from the ground.
type bake struct {
	source       *brushes.Brush // with a filter's spacing filled in; nil when read from a cache, where the result is final
	shape        *terrain.Shape
	settingsHash uint64 // the primitive's hash without a result
	result       *Baked // nil until the first bake
	pending      bool   // the result is missing or out of date
}

// Baked is what a primitive has worked out from the ground beneath it. It is immutable once it has its InputHash.
type Baked struct {
	// InputHash identifies what it was baked from. It is Set.InputHash of the primitive that is Showing it.
	InputHash uint64
	// Warnings are not kept in a cache.
	Warnings []earthwork.Warning

	// Each is nil for a primitive that has no use for it.
	filtered *erosion.Result
	line     *earthwork.Line
	basin    *earthwork.Basin
	beneath  []float64 // see groundBeneath
}

// Bytes returns about how much memory the result holds.
func (b *Baked) Bytes() int {
	bytes := 256 + 8*len(b.beneath)
	if b.filtered != nil {
		bytes += b.filtered.Bytes()
	}
	if b.line != nil {
		bytes += b.line.Bytes()
	}
	return bytes
}

// newBake returns nil for a primitive that does not read the ground.
func newBake(p *Primitive, b *brushes.Brush, shape *terrain.Shape) *bake {
	if p.filter() == nil && !p.IsEarthwork() && !isSeated(b) {
		return nil
	}
	source := *b
	if p.filter() != nil {
		source.Filter.Spacing = new(p.filterSpacing(&b.Filter, shape))
		if b.Filter.Shared {
			p.ownExtras().grid = sharedGridFor(shape, p.frame.Origin, *source.Filter.Spacing)
		}
	}
	return &bake{source: &source, shape: shape, pending: true}
}

// hashSettings covers the settings that only baking reads. A cache holds the result and not those.
func (p *Primitive) hashSettings() uint64 {
	source := p.bake.source
	var d digest.Digest
	if p.filter() != nil {
		settings, _ := json.Marshal(source.Filter) // checked numbers always encode
		d.Bytes(settings)
	}
	if p.IsEarthwork() || isSeated(source) {
		for _, key := range [...]string{"height_reference", "path", "curve", "water_level"} {
			setting.Hash(&d, source, key)
		}
	}
	return d.Sum()
}

// Showing returns a primitive that bakes as it would be with a result, or with none.
func (p *Primitive) Showing(result *Baked) *Primitive { return p.withResult(result, true) }

func (p *Primitive) withResult(result *Baked, pending bool) *Primitive {
	next, state := *p, *p.bake
	state.result, state.pending = result, pending
	next.bake, next.hash, next.line = &state, state.settingsHash, nil
	if result != nil {
		if result.beneath != nil && !p.IsEarthwork() && (p.bake.result != result) {
			next.seat(seated(state.source, result.beneath), state.shape)
		}
		next.hash, next.line = exact.Hash(next.hash, result.InputHash), result.line
	}
	if next.line != p.line {
		next.deriveBounds(state.shape)
	}
	return &next
}

// bakesLike reports whether a primitive can show the result of another until it has its own.
func (p *Primitive) bakesLike(q *Primitive) bool {
	return p.bake != nil && q.bake != nil && p.effect.kind() == q.effect.kind() && p.isSeated() == q.isSeated()
}

// Pending reports whether the primitive bakes, and does not show its exact result yet.
func (p *Primitive) Pending() bool { return p.bake != nil && p.bake.pending }

// Reads reports whether the ground that a primitive bakes from can depend on another.
func (p *Primitive) Reads(q *Primitive) bool {
	shapes := q.changesHeight() || q.water.present && p.IsEarthwork()
	if p.geography != q.geography {
		return q.WritesLand() || q.geography && shapes
	}
	return q.WritesLand() || shapes && q.Before(p)
}

// bakeCost estimates the seconds of a bake on one core, and the bytes of its result.
func (p *Primitive) bakeCost(s *Set) (seconds, bytes float64) {
	if p.filter() != nil {
		return p.filterCost(s)
	}
	if !p.IsEarthwork() {
		return 0, 0
	}
	const secondsPerPost, bytesPerPost = 2.5e-6, 37 // of a line's length
	length := 2 * math.Pi * p.falloff.Radius        // of a round lake's shore
	if p.curve != nil {
		length = p.curve.Vertices()[len(p.curve.Vertices())-1].Along
	}
	posts := min(length/s.shape.Spacing(s.shape.MaxLevel()), 2e5)
	return float64(posts * secondsPerPost), float64(posts * bytesPerPost)
}

// GroundReader evaluates the finest level of the ground that a primitive Reads at some points, and lends that to use.
// It is called from several goroutines.
type GroundReader func(points []terrain.Vec, use func(*batch.Ground))

// Bake works out a primitive's result, but for its InputHash. It reads only where the primitive that is Showing the result
// Touches. sea is the planet's level, or −Inf. progress is told fractions from 0 to 1, on any goroutine.
func (p *Primitive) Bake(ctx context.Context, sea float64, read GroundReader, progress func(done float64)) (result *Baked, err error) {
	source, shape := p.bake.source, p.bake.shape
	site := &earthwork.Site{Shape: shape, Sea: sea, Read: func(points []terrain.Vec) []earthwork.Sample { return readSamples(ctx, read, points, sea) }}
	result = new(Baked)
	if isSeated(source) {
		result.beneath = p.groundBeneath(site)
		source = seated(source, result.beneath)
	}
	if e, ok := p.effect.(earthworkEffect); ok {
		e.plan(p, source, site, result)
	}
	if p.filter() != nil {
		if result.filtered, err = p.bakeFilter(ctx, read, progress); err != nil {
			return nil, err
		}
	}
	return result, ctx.Err()
}

// readSamples leaves the rest of the samples empty once ctx has ended.
func readSamples(ctx context.Context, read GroundReader, points []terrain.Vec, sea float64) []earthwork.Sample {
	samples, starts := make([]earthwork.Sample, len(points)), batchStarts(points)
	batches := len(starts) - 1
	var next atomic.Int64
	parallel.Run(max(min(runtime.GOMAXPROCS(0), batches), 1), func() {
		for k := int(next.Add(1)) - 1; k < batches && ctx.Err() == nil; k = int(next.Add(1)) - 1 {
			read(points[starts[k]:starts[k+1]], func(g *batch.Ground) { earthwork.ReadSamples(samples[starts[k]:starts[k+1]], g, sea) })
		}
	})
	return samples
}

// batchStarts returns where each batch of some points starts, and where the last ends. The points themselves choose the
// places (content-defined chunking), so after an edit of a path its other parts make the same batches, which have checkpoints.
func batchStarts(points []terrain.Vec) []int {
	const least, meanExtra, most = 4 * batch.BlockSize, 8 * batch.BlockSize, 32 * batch.BlockSize
	starts := []int{0}
	for i, p := range points {
		size := i + 1 - starts[len(starts)-1]
		if i+1 == len(points) || size == most || size >= least && exact.Hash(math.Float64bits(p.X), math.Float64bits(p.Z))%meanExtra == 0 {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// encodeResult writes what a cache keeps of a bake. Heights from the ground are in the primitive's own record by now.
func (p *Primitive) encodeResult(w *serialization.Writer) {
	switch result := p.bake.result; {
	case result.filtered != nil:
		result.filtered.Encode(w)
	case result.line != nil:
		result.line.Encode(w)
	case result.basin != nil:
		result.basin.Encode(w)
	}
}

// decodeResult reads what encodeResult wrote, if the primitive's effect has a result.
func (p *Primitive) decodeResult(r *serialization.Reader, shape *terrain.Shape) {
	var result Baked
	switch kind := p.effect.kind(); {
	case p.filter() != nil:
		result.filtered = erosion.DecodeResult(r, p.filter(), *p.gridFrame())
	case kind == lakeKind:
		result.basin = earthwork.DecodeBasin(r)
	case kind == riverKind || kind == roadKind:
		result.line = earthwork.DecodeLine(r, shape)
		p.line = result.line
		p.deriveBounds(shape)
	default:
		return
	}
	kept := result
	p.bake = &bake{shape: shape, result: &kept}
}
