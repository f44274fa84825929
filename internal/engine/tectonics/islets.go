package tectonics

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
)

// SmallestDrawn returns the least half-width, in metres, of a land or sea brush that the grid can hold. Bake must not be
// shown a smaller one: DrawIslet draws those.
func (c *Config) SmallestDrawn() float64 { return 2.5 * c.grid.CellWidth }

// DrawIslet draws a small land or sea brush point by point, on a batch that Apply has written. influence is the brush's
// at each point, and halfWidth its size in metres. Where the influence is full the ground is surely land, or sea, and
// where there is none it stays as it was. Between those a noise of the brush's size makes the coast.
func (c *Config) DrawIslet(b *batch.Batch, influence []float64, land bool, halfWidth float64, s *Scratch) {
	const steepest = 0.12
	relief := min(0.13*c.lowlandHeight*math.Sqrt(halfWidth/c.SmallestDrawn()), steepest*halfWidth) + 0.01
	side := 1.0
	if !land {
		side, relief = -1, min(0.25*relief, c.oceanDepth)
	}
	for first := 0; first < b.Len(); first += kernel.Batch {
		n := min(kernel.Batch, b.Len()-first)
		s.points.n = n
		for i := range n {
			s.points.set(i, b.Point(first+i))
		}
		c.isletNoise(s, halfWidth, b.Finest)
		for i, w := range influence[first:][:n] {
			if w <= 0 {
				continue
			}
			// Heights are toward the brush's side of sea level here.
			noise, before := s.shaped[i], float64(side*(b.Height[first+i]-c.sea))
			inside := float64(2*w) - 1 + float64(0.95*noise)
			drawn := float64(relief * inside * (0.12 + float64(0.14*inside*inside)))
			if before < drawn {
				// The ground climbs from where it was to a shelf, before it reaches the coast.
				b.Height[first+i] = c.sea + float64(side*exact.Mix(before, drawn, ramp(w, 0, max(0.4-float64(0.38*noise), 0.02))))
			}
			if !land {
				b.Land[first+i] *= ramp(w, 0.4-float64(0.38*noise), 0)
			}
		}
	}
}

// isletNoise sets s.shaped to a noise within ±1, whose features are from about a size down to the posts.
func (c *Config) isletNoise(s *Scratch, size, finest float64) {
	// Wavelengths are powers of 2, and the first fades in, so the coast changes smoothly as a brush grows.
	fraction, exponent := math.Frexp(1.6 * size)
	sum, gain := s.points.zero(&s.plain), 2.0
	shortest := 2 * max(finest, c.shape.Spacing(c.shape.MaxLevel()))
	for k := 0; k < 16 && math.Ldexp(1, exponent-k) >= shortest; k++ {
		o := octave{lattice: kernel.NewLattice(exact.Hash(c.seed+isletStream, uint64(exponent-k)), math.Ldexp(1, exponent-k))}
		if k == 0 {
			s.points.add(sum, &o, float32(gain*(float64(2*fraction)-1)))
			continue
		}
		s.points.add(sum, &o, float32(gain*exact.Mix(1, 0.6, float64(2*fraction)-1)))
		gain *= 0.6
	}
	kernel.SoftClamp(s.points.n, s.shaped[:], sum, 1, 1)
}
