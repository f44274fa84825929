package tectonics

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
)

// SmallestDrawn returns the least half-width, in metres, of a land or sea brush that the grid can hold. Bake must not be
// shown a smaller one: DrawIslet draws those.
func (c *Config) SmallestDrawn() float64 { return 2.2 * c.grid.CellWidth }

// DrawIslet draws a small land or sea brush point by point, on a batch that Apply has written. influence is the brush's
// at each point, and halfWidth its size in metres. Where the influence is full the ground is surely land, or sea, and
// where there is none it stays as it was. Between those a noise of the brush's size makes the coast.
func (c *Config) DrawIslet(b *batch.Batch, influence []float64, land bool, halfWidth float64, s *Scratch) {
	const steepest = 0.12
	relief := min(800*c.scale.Lowland*math.Sqrt(halfWidth/c.SmallestDrawn()), steepest*halfWidth) + 0.01
	side := 1.0
	if !land {
		side, relief = -1, min(0.25*relief, earthOceanDepth*c.scale.Shallows)
	}
	for first := 0; first < b.Len(); first += kernel.Batch {
		n := s.points.load(b, first)
		c.isletNoise(s, halfWidth, b.Finest)
		for i, w := range influence[first:][:n] {
			if w <= 0 {
				continue
			}
			// Heights are toward the brush's side of sea level here.
			noise, before := s.shaped[i], float64(side*(b.Height[first+i]-c.scale.Datum))
			// depth about undoes a smoothstep falloff, so it grows evenly from the brush's edge to its core.
			depth := math.Sqrt(w) / (math.Sqrt(w) + math.Sqrt(1-w))
			coast := 0.56 - float64(0.42*noise)
			inside := depth - coast
			if drawn := float64(relief * inside * (0.25 + float64(1.1*inside*inside))); before < drawn {
				// The ground climbs from where it was to a shelf, before it reaches the coast.
				b.Height[first+i] = c.scale.Datum + float64(side*exact.Mix(before, drawn, ramp(depth, 0, 0.9*coast)))
			}
			if !land {
				b.Land[first+i] *= ramp(depth, coast, 0)
			}
		}
	}
}

// isletNoise sets s.shaped to a noise within ±1, whose features are from about a size down to the posts.
func (c *Config) isletNoise(s *Scratch, size, finest float64) {
	// Wavelengths are powers of 2, and the first fades in, so the coast changes smoothly as a brush grows.
	fraction, exponent := math.Frexp(1.2 * size)
	sum, gain := s.points.zero(&s.sum), 2.4
	shortest := 2 * max(finest, c.shape.Spacing(c.shape.MaxLevel()))
	for k := 0; k < 16 && math.Ldexp(1, exponent-k) >= shortest; k++ {
		o := octave{lattice: kernel.NewLattice(exact.Hash(c.seed+isletStream, uint64(exponent-k)), math.Ldexp(1, exponent-k))}
		if k == 0 {
			s.points.add(sum, &o, float32(gain*(float64(2*fraction)-1)))
			continue
		}
		s.points.add(sum, &o, float32(gain*exact.Mix(1, 0.62, float64(2*fraction)-1)))
		gain *= 0.62
	}
	kernel.SoftClamp(s.points.n, s.shaped[:], sum, 1, 1)
}
