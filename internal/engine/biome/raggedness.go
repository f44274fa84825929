package biome

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

// raggedness displaces a place's point on the climate chart, which makes the borders of biomes ragged. It has two parts.
// Fractal noise, from a sixteenth of the radius down to the posts, breaks a border into bays and patches. And valleys
// count as wetter and warmer than the ridges between them, so that one biome runs up them into the next.
type raggedness struct {
	octaves []raggedOctave // coarsest first
	// reach is the most by which a point moves along either axis of the chart.
	reach       float64
	postSpacing float64
	// shallow and deep are the depths of valley, in metres, that count by half in a plain and in mountains.
	shallow, deep float64
}

type raggedOctave struct {
	warmth, wetness kernel.Lattice
	wavelength      float64
	// gain is in units of the reach. grain is the same for a gate's threshold.
	gain, grain float32
}

const (
	reachPerWarp = 0.6
	// noiseDeviation is the standard deviation of the noise along each axis, and valleyWetness and valleyWarmth the most
	// that a valley adds. They are in units of the reach.
	noiseDeviation, valleyWetness, valleyWarmth = 0.36, 0.7, 0.35
)

func newRaggedness(warp float64, shape *terrain.Shape, seed uint64) raggedness {
	const lacunarity, earthRadius = 2.4, 6371e3
	// The octaves weaken slowly down to the size of a copse, so that a border is as ragged from 10 km as from orbit.
	const coarseGain, fineGain, copse = 0.86, 0.6, 250
	size := math.Sqrt(shape.Radius() / earthRadius)
	r := raggedness{reach: reachPerWarp * warp, postSpacing: shape.Spacing(shape.MaxLevel()), shallow: 8 * size, deep: 150 * size}
	gain, power := 1.0, 0.0
	for wavelength := shape.Radius() / 16; wavelength >= 3 && warp > 0; wavelength /= lacunarity {
		hash := exact.Hash(exact.Hash(seed, raggedStream), uint64(len(r.octaves)))
		r.octaves = append(r.octaves, raggedOctave{
			warmth: kernel.NewLattice(hash, wavelength), wetness: kernel.NewLattice(^hash, wavelength), wavelength: wavelength, gain: float32(gain),
		})
		if power += float64(gain * gain); wavelength > copse*math.Sqrt(size) {
			gain *= coarseGain
		} else {
			gain *= fineGain
		}
	}
	for i := range r.octaves {
		r.octaves[i].gain *= float32(noiseDeviation / (kernel.Deviation * math.Sqrt(power)))
	}
	return r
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
	const widthPerDeviation = 1.2
	power := 0.0
	for _, o := range r.octaves[r.resolved(spacing):r.resolved(r.postSpacing)] {
		power += float64(float64(o.gain) * float64(o.gain))
	}
	return widthPerDeviation * kernel.Deviation * math.Sqrt(power) * r.reach
}

// widen returns a box that holds the points of another, however they are displaced.
func (r *raggedness) widen(b chartBox) chartBox {
	return chartBox{chartPoint{b.low.warmth - r.reach, b.low.wetness - r.reach}, chartPoint{b.high.warmth + r.reach, b.high.wetness + r.reach}}
}

// displacement is that of each point of a span.
type displacement struct {
	warmth, wetness [spanSize]float64
	// grain is noise within ±1 that has only the finer octaves.
	grain [spanSize]float64

	cells   kernel.Cells
	x, y, z [spanSize]float64
	sums    [2][spanSize]float32
}

// displace fills d for the points from..to of a batch.
func (r *raggedness) displace(d *displacement, b *batch.Batch, from, to int, spacing float64) {
	n := to - from
	copy(d.x[:], b.Points.X[from:to])
	copy(d.y[:], b.Points.Y[from:to])
	copy(d.z[:], b.Points.Z[from:to])
	d.sums = [2][spanSize]float32{}
	for i := range r.octaves[:r.resolved(spacing)] {
		o := &r.octaves[i]
		d.cells.Octave(n, d.sums[0][:], d.x[:], d.y[:], d.z[:], &o.warmth, o.gain)
		d.cells.Octave(n, d.sums[1][:], d.x[:], d.y[:], d.z[:], &o.wetness, o.gain)
	}
	base := b.ScalarPlane(batch.BaseHeight)[from:to]
	for i, height := range b.Height[from:to] {
		depth := base[i] - height
		valley := float64(0.5 * (depth/(math.Abs(depth)+r.shallow) + depth/(math.Abs(depth)+r.deep)))
		warmth, wetness := float64(d.sums[0][i]), float64(d.sums[1][i])
		d.warmth[i] = r.reach * saturate(warmth+float64(valleyWarmth*valley))
		d.wetness[i] = r.reach * saturate(wetness+float64(valleyWetness*valley))
		d.grain[i] = saturate(float64(1.5 * (warmth - wetness)))
	}
}

// saturate is near x for a small x, and stays within ±1.
func saturate(x float64) float64 {
	square := float64(x * x)
	return x / math.Sqrt(math.Sqrt(1+float64(square*square)))
}
