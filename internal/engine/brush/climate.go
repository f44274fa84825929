package brush

import (
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

// climatePaint is the change that a brush makes to the climate.
type climatePaint struct {
	warming    float64 // °C
	rainFactor float64
	// hash covers these and the rest of the primitive. The primitive's own hash leaves them out, so that changing them
	// bakes nothing that reads only heights.
	hash uint64
}

// setClimate gives a primitive whose hash is known the brush's climate, if it has any.
func (p *Primitive) setClimate(b *brushes.Brush) {
	if b.ChangesClimate() {
		hash := exact.Hash(exact.Hash(p.hash, math.Float64bits(b.Warming)), math.Float64bits(b.RainFactor))
		p.ownExtras().climate = &climatePaint{b.Warming, b.RainFactor, hash}
	}
}

// ChangesClimate reports whether ApplyClimate has work to do.
func (p *Primitive) ChangesClimate() bool { return p.extras.climate != nil }

// ApplyClimate writes the Warming and Wetting of a batch, for a primitive that ChangesClimate.
func (p *Primitive) ApplyClimate(b *batch.Batch, shape *terrain.Shape, s *Scratch) {
	c := p.extras.climate
	p.eachBlock(b, shape, s, func(b *block) {
		warming, wetting := b.batch.ScalarPlane(batch.Warming)[b.from:], b.batch.ScalarPlane(batch.Wetting)[b.from:]
		for i := range b.N {
			w := b.ClampedWeight(i)
			warming[i] += float64(c.warming * w)
			wetting[i] = min(wetting[i]*exact.Mix(1, c.rainFactor, w), maxWetting)
		}
	})
}

// maxWetting is the most by which any pile of brushes multiplies the rain.
const maxWetting = 100
