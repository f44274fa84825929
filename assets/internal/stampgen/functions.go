package main

import (
	"math"
	"math/rand/v2"

	"github.com/aquilax/go-perlin"

	"example.com/planetview/internal/base/exact"
)

// noise returns Perlin fBm of about ±1. Each octave is rotated, so that none lines up with the grid.
func noise(seed int64, wavelength float64, octaves int) heightFunc {
	source := perlin.NewPerlin(2, 2, 1, seed)
	return func(x, y float64) float64 {
		x, y = x/wavelength, y/wavelength
		sum, gain := 0.0, 1.6
		for range octaves {
			x, y = 0.8*x-0.6*y+0.37, 0.6*x+0.8*y+0.71
			sum += gain * source.Noise2D(x, y)
			x, y, gain = 2*x, 2*y, gain/2
		}
		return sum
	}
}

// warped applies a domain warp: it offsets x and y by noise of amplitude reach.
func (f heightFunc) warped(seed int64, reach, wavelength float64, octaves int) heightFunc {
	east, south := noise(seed, wavelength, octaves), noise(seed+1000, wavelength, octaves)
	return func(x, y float64) float64 { return f(x+reach*east(x, y), y+reach*south(x, y)) }
}

// cone falls from 1 at distance 0 to nothing at distance 1. A power above 1 hollows its sides.
func cone(distance, power float64) float64 { return math.Pow(max(1-distance, 0), power) }

// gaussian returns exp(−x²).
func gaussian(x float64) float64 { return math.Exp(-x * x) }

// A profile is a function given by points of rising x, joined by straight lines and level past the ends.
type profile [][2]float64

func (p profile) at(x float64) float64 {
	for i := 1; i < len(p); i++ {
		if from, to := p[i-1], p[i]; x < to[0] {
			return exact.Mix(from[1], to[1], max(x-from[0], 0)/(to[0]-from[0]))
		}
	}
	return p[len(p)-1][1]
}

// A segment is a straight piece of a ridge line, or of a river when heights stand for depths.
type segment struct{ from, to point }

type point struct{ x, y, height float64 }

// nearest returns the distance to the segment, and its height at the nearest point.
func (s segment) nearest(x, y float64) (distance, height float64) {
	dx, dy := s.to.x-s.from.x, s.to.y-s.from.y
	x, y = x-s.from.x, y-s.from.y
	t := exact.Clamp((x*dx+y*dy)/(dx*dx+dy*dy), 0, 1)
	return exact.Hypot(x-t*dx, y-t*dy), exact.Mix(s.from.height, s.to.height, t)
}

func polyline(points ...point) (segments []segment) {
	for i := 1; i < len(points); i++ {
		segments = append(segments, segment{points[i-1], points[i]})
	}
	return segments
}

// ridgeField returns the maximum over the segments of height − slope × distance. It is not clamped at 0.
func ridgeField(segments []segment, slope float64) heightFunc {
	return func(x, y float64) float64 {
		top := math.Inf(-1)
		for _, s := range segments {
			distance, height := s.nearest(x, y)
			top = max(top, height-slope*distance)
		}
		return top
	}
}

// inDisc picks a place within radius of the centre.
func inDisc(random *rand.Rand, radius float64) (x, y float64) {
	sin, cos := math.Sincos(2 * math.Pi * random.Float64())
	radius *= math.Sqrt(random.Float64())
	return radius * cos, radius * sin
}
