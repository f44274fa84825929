package condition

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// noise is the measure of that name: fractal noise whose values are spread about evenly over 0..1, so that a range's
// width is the share of the ground that it takes.
type noise struct {
	fractal *layer.Layer
	scale   float64
	hash    uint64 // equal for conditions that read the same values
	// meanFactor is the condition's over all the ground.
	meanFactor float64
}

// defaultNoiseScale is in metres.
const defaultNoiseScale = 100

// noiseReach is such that a smoothstep from −noiseReach to noiseReach is close to the fractal's cumulative distribution.
const noiseReach = 0.72

// noiseStream keeps the noise apart from the other uses of the planet's seed.
const noiseStream = 0x636f6e64

// newNoise has octaves down to the finest posts, but no more than seven.
func newNoise(planetSeed, seed int64, scale float64, shape *terrain.Shape, v *interval) *noise {
	const maxOctaves = 7
	octaves := 1
	for wavelength := scale; octaves < maxOctaves && wavelength >= 4*shape.Spacing(shape.MaxLevel()); wavelength /= 2 {
		octaves++
	}
	hash := exact.Hash(exact.Hash(exact.Hash(uint64(planetSeed), noiseStream), uint64(seed)), math.Float64bits(scale))
	return &noise{fractal: layer.NewFBM(hash, 1, scale, octaves, shape), scale: scale, hash: hash, meanFactor: meanOverNoise(v)}
}

// meanOverNoise returns the mean factor of values that are spread evenly over 0..1.
func meanOverNoise(v *interval) (mean float64) {
	const steps = 256
	for k := range steps {
		mean += v.at(float64(float64(k)+0.5) / steps)
	}
	return mean / steps
}

// NoiseShare returns the share of the ground that a list's conditions on noise let through, if their noises are unrelated.
func NoiseShare(where []terrain.Condition) float64 {
	share := 1.0
	for _, c := range where {
		if c.By != terrain.ByNoise {
			continue
		}
		mean := float64(meanOverNoise(&interval{c.Range[0], c.Range[1], c.Fade, c.Fade}))
		if c.Invert {
			mean = 1 - mean
		}
		share *= mean
	}
	return share
}

// values has every octave on every level, so the share of the points that meet a condition is the same on each.
func (n *noise) values(dst []float64, points shapes.Points, s *layer.Scratch) {
	clear(dst)
	n.fractal.Add(dst, points, 0, s)
	for i, value := range dst {
		dst[i] = exact.Smoothstep(0.5 + float64(value*(0.5/noiseReach)))
	}
}

// unresolved runs from 0 where posts so far apart show the noise's features, to 1 where they would show only speckle.
func (n *noise) unresolved(finest float64) float64 {
	return exact.Smoothstep(float64(4*finest/n.scale)/3 - 1.0/3)
}

// finestShown returns the spacing for which a PostProbe evaluates the fractal on posts so far apart. The octaves that it
// leaves out would only alias, and hold under a fiftieth of the variance.
func (n *noise) finestShown(finest float64) float64 { return min(finest, n.scale/12) }
