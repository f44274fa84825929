package biome

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// raggedness displaces a place's point on the climate chart, which makes the borders of biomes ragged. It has two parts.
// Fractal noise, from a sixteenth of the radius down to the posts, breaks a border into bays and patches. And valleys
// count as wetter and warmer than the ridges between them, so that one biome runs up them into the next.
type raggedness struct {
	octaves []raggedOctave // coarsest first
	// The octaves from firstFine on are no wider than a hillside. perFine scales their sum to a deviation of ½.
	firstFine int
	perFine   float64
	// reach is the most by which a point moves along either axis of the chart.
	reach       float64
	postSpacing float64
	// shallow and deep are the depths of valley, in metres, that count by half in a plain and in mountains.
	shallow, deep float64
}

type raggedOctave struct {
	warmth, wetness kernel.Lattice
	wavelength      float64
	gain            float32 // in units of the reach
}

const (
	reachPerWarp = 0.75
	// noiseDeviation is the standard deviation of the noise along each axis, and valleyWetness and valleyWarmth the most
	// that a valley adds. They are in units of the reach.
	noiseDeviation, valleyWetness, valleyWarmth = 0.4, 0.55, 0.25
)

func newRaggedness(warp float64, shape *terrain.Shape, seed uint64) raggedness {
	const lacunarity = 2.4
	// The octaves weaken slowly down to the size of a copse, so that a border is as ragged from 10 km as from orbit.
	const coarseGain, fineGain, copse = 0.82, 0.6, 250
	const hillside = 1500
	size := math.Sqrt(shape.Radius() / shapes.EarthRadius)
	r := raggedness{reach: reachPerWarp * warp, postSpacing: shape.Spacing(shape.MaxLevel()), shallow: 8 * size, deep: 150 * size}
	gain, power := 1.0, 0.0
	for wavelength := shape.Radius() / 16; wavelength >= 3 && warp > 0; wavelength /= lacunarity {
		hash := exact.Hash(exact.Hash(seed, raggedStream), uint64(len(r.octaves)))
		r.octaves = append(r.octaves, raggedOctave{
			warmth: kernel.NewLattice(hash, wavelength), wetness: kernel.NewLattice(^hash, wavelength), wavelength: wavelength, gain: float32(gain),
		})
		if wavelength > hillside*size {
			r.firstFine++
		}
		if power += float64(gain * gain); wavelength > copse*math.Sqrt(size) {
			gain *= coarseGain
		} else {
			gain *= fineGain
		}
	}
	for i := range r.octaves {
		r.octaves[i].gain *= float32(noiseDeviation / (kernel.Deviation * math.Sqrt(power)))
	}
	r.perFine = 0.5 / max(deviationOf(r.octaves[r.firstFine:]), 1e-9)
	return r
}

// deviationOf returns the standard deviation of the sum of some octaves.
func deviationOf(octaves []raggedOctave) float64 {
	power := 0.0
	for _, o := range octaves {
		power += float64(float64(o.gain) * float64(o.gain))
	}
	return kernel.Deviation * math.Sqrt(power)
}

// resolved returns how many octaves posts so far apart can show.
func (r *raggedness) resolved(spacing float64) int {
	n := len(r.octaves)
	for n > 0 && r.octaves[n-1].wavelength < 2*spacing {
		n--
	}
	return n
}

// blur returns the half-width of blend, on the chart, that stands in for the patches that such posts cannot show.
func (r *raggedness) blur(spacing float64) float64 {
	const widthPerDeviation = 1.8
	return widthPerDeviation * deviationOf(r.octaves[r.resolved(spacing):r.resolved(r.postSpacing)]) * r.reach
}

// widen returns a box that holds the points of another, however they are displaced.
func (r *raggedness) widen(b chartBox) chartBox {
	return chartBox{chartPoint{b.low.warmth - r.reach, b.low.wetness - r.reach}, chartPoint{b.high.warmth + r.reach, b.high.wetness + r.reach}}
}

// displacement is that of each point of a span.
type displacement struct {
	warmth, wetness [spanSize]float64

	cells   kernel.Cells
	x, y, z [spanSize]float64
	// These are the sums of the coarse octaves and of the fine ones, for warmth and for wetness.
	coarse, fine [2][spanSize]float32
}

// displace fills d for the points of a batch that start at from, and have these temperatures.
func (r *raggedness) displace(d *displacement, b *batch.Batch, from int, celsius []float64, spacing float64) {
	// On a mountain the climate changes within a hillside, so the fine octaves must be stronger there to bend a tree line.
	// They gain half of mountainGain where the height has cooled the ground by so many °C.
	const mountainGain, mountainCooling = 4, 5
	n := len(celsius)
	copy(d.x[:n], b.Points.X[from:])
	copy(d.y[:n], b.Points.Y[from:])
	copy(d.z[:n], b.Points.Z[from:])
	d.coarse, d.fine = [2][spanSize]float32{}, [2][spanSize]float32{}
	for i := range r.resolved(spacing) {
		o, sums := &r.octaves[i], &d.coarse
		if i >= r.firstFine {
			sums = &d.fine
		}
		d.cells.Octave(n, sums[0][:], d.x[:], d.y[:], d.z[:], &o.warmth, o.gain)
		d.cells.Octave(n, sums[1][:], d.x[:], d.y[:], d.z[:], &o.wetness, o.gain)
	}
	base, seaLevel := b.ScalarPlane(batch.BaseHeight)[from:], b.ScalarPlane(batch.SeaLevelTemperature)[from:]
	for i, height := range b.Height[from:][:n] {
		depth, cooling := base[i]-height, math.Abs(seaLevel[i]-celsius[i])
		valley := float64(0.5 * (depth/(math.Abs(depth)+r.shallow) + depth/(math.Abs(depth)+r.deep)))
		fineGain := 1 + mountainGain*cooling/(cooling+mountainCooling)
		along := func(axis int, perValley float64) float64 {
			return r.reach * saturate(float64(d.coarse[axis][i])+float64(fineGain*float64(d.fine[axis][i]))+float64(perValley*valley))
		}
		d.warmth[i], d.wetness[i] = along(0, valleyWarmth), along(1, valleyWetness)
	}
}

// saturate is near x for a small x, and levels off at ±1.
func saturate(x float64) float64 {
	x = exact.Clamp(x, -1.5, 1.5)
	return float64(x * (1 - float64(4.0/27*x*x)))
}

// grain returns noise within ±1 for the gates at a point of a span. The fine octaves count in it as much as the rest.
func (r *raggedness) grain(d *displacement, i int) float64 {
	return saturate(float64(d.coarse[1][i]) + float64(r.perFine*float64(d.fine[0][i])))
}
