package bench

import (
	"math"
	"slices"
	"time"

	"github.com/aquilax/go-perlin"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

const (
	octaves       = 8
	sideWithApron = terrain.ChunkPosts + 2
)

// timePerlin measures P.
func (s *session) timePerlin() time.Duration {
	const bands, step = 22, 0.0113
	baseline := perlin.NewPerlin(2, 2, octaves, 1)
	return total(medianTimes(s.count(41), bands, func(band int) {
		for row := band; row < sideWithApron; row += bands {
			for column := range sideWithApron {
				baseline.Noise3D(1+step*float64(column), 1+step*float64(row), 0.7)
			}
		}
	}))
}

// noiseTargets are FastNoise2's speeds beside go-perlin on the machine where the targets were set.
var noiseTargets = map[kernel.Path]*Target{kernel.AVX2: atLeast(37), kernel.AVX512: atLeast(107)}

func (s *session) noise() error {
	p, err := s.preset("terra")
	if err != nil {
		return err
	}
	shape := p.Shape()
	chunks := spreadChunks(shape, s.count(40), func(i int) int { return i % (shape.MaxLevel() + 1) })
	grids := make([]paddedPoints, len(chunks))
	for i, c := range chunks {
		grids[i] = newPaddedPoints(shape, c)
	}
	var fractal [octaves]kernel.Lattice
	for i := range fractal {
		fractal[i] = kernel.NewLattice(uint64(i), math.Ldexp(terrain.NewLayer().Wavelength, -i))
	}
	sum, cells := make([]float32, kernel.Batch), new(kernel.Cells)
	evaluate := func(chunk int) { // as an fbm layer does
		for from, p := 0, &grids[chunk]; from < sideWithApron*sideWithApron; from += kernel.Batch {
			clear(sum)
			for i := range fractal {
				cells.Octave(min(kernel.Batch, sideWithApron*sideWithApron-from), sum, p[0][from:], p[1][from:], p[2][from:], &fractal[i], 1/float32(int(1)<<i))
			}
		}
	}
	for _, path := range kernel.Paths() {
		rounds := s.count(21)
		if path == kernel.Scalar {
			rounds = 1
		}
		restore := kernel.Use(path)
		var times []time.Duration
		for chunk := range chunks { // one after another, since the product's points are fresh in the cache too
			times = append(times, medianTimes(rounds, 1, func(int) { evaluate(chunk) })...)
		}
		restore()
		s.addRatio(path.String(), "speed of 8 octaves over chunks of terra at mixed levels, beside go-perlin", ratio(s.p, mean(times)), noiseTargets[path])
	}
	return nil
}

// paddedPoints is the x, y and z of a chunk's 66 × 66 points, with the last repeated up to whole vectors.
type paddedPoints [3][]float64

func newPaddedPoints(shape *terrain.Shape, c terrain.ChunkID) (p paddedPoints) {
	var grid shapes.ChunkPoints
	grid.Fill(shape, c)
	for axis, plane := range [][]float64{grid.X[:], grid.Y[:], grid.Z[:]} {
		p[axis] = slices.Concat(plane, slices.Repeat(plane[len(plane)-1:], kernel.Lanes))
	}
	return p
}
