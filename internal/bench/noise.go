package bench

import (
	"math"
	"time"

	"github.com/aquilax/go-perlin"

	"example.com/planetview/internal/kernel"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/noise"
)

const (
	octaves    = 8
	ringedSide = terrain.ChunkPosts + 2
)

// timePerlin measures P.
func (s *session) timePerlin() time.Duration {
	const bands, step = 6, 0.0113
	baseline := perlin.NewPerlin(2, 2, octaves, 1)
	return total(steadyTimes(s.count(41), bands, func(band int) {
		for row := band; row < ringedSide; row += bands {
			for column := range ringedSide {
				baseline.Noise3D(1+step*float64(column), 1+step*float64(row), 0.7)
			}
		}
	}))
}

// noiseTargets are how many times as fast as go-perlin FastNoise2's Perlin noise is.
var noiseTargets = map[kernel.Path]*Target{kernel.AVX2: atLeast(37), kernel.AVX512: atLeast(107)}

func (s *session) noise() error {
	p, err := s.preset("terra")
	if err != nil {
		return err
	}
	shape := p.Shape()
	chunks := spreadChunks(shape, s.count(40), func(i int) int { return i % (shape.MaxLevel() + 1) })
	grids := make([]terrain.ChunkPoints, len(chunks))
	for i, c := range chunks {
		shape.ChunkPoints(c, &grids[i])
	}
	var fractal [octaves]noise.Octave
	for i := range fractal {
		fractal[i] = noise.NewOctave(uint64(i), math.Ldexp(terrain.NewLayer().Wavelength, -i))
	}
	var sum [kernel.Batch]float32
	evaluate := func(chunk int) {
		all := noise.Points{X: grids[chunk].X[:], Y: grids[chunk].Y[:], Z: grids[chunk].Z[:]}
		for from := 0; from < len(all.X); from += kernel.Batch {
			part := all.Slice(from, min(from+kernel.Batch, len(all.X)))
			clear(sum[:])
			for i := range fractal {
				fractal[i].Add(sum[:len(part.X)], part, 1/float32(int(1)<<i))
			}
		}
	}
	for _, path := range kernel.Paths() {
		rounds := s.count(21)
		if path == kernel.Scalar {
			rounds = 1
		}
		restore := kernel.Use(path)
		took := mean(steadyTimes(rounds, len(chunks), evaluate))
		restore()
		s.addRatio(path.String(), "speed of 8 octaves over chunks of terra at mixed levels, beside go-perlin", ratio(s.p, took), noiseTargets[path])
	}
	return nil
}
