// Package noise is 3D gradient noise over batches of points.
//
// Every processor and vector path gives the same bits, and a point's value does not depend on the batch that holds it.
package noise

import (
	"math"

	"example.com/planetview/internal/exact"
)

// Deviation is the standard deviation of an octave's values.
const Deviation = 0.26

// Points is a batch of positions in metres. Its slices have one length.
type Points struct{ X, Y, Z []float64 }

// Slice returns the points from low up to, but not including, high.
func (p Points) Slice(low, high int) Points {
	return Points{p.X[low:high], p.Y[low:high], p.Z[low:high]}
}

// Octave is noise of one wavelength, strictly within ±1 and with a mean of 0.
//
// Its lattice is turned and shifted at random, so no two octaves line up with each other or with the ground. It is
// smooth out to 10⁸ wavelengths from the origin, and stays within its bounds beyond.
type Octave struct {
	// rows map a position to each lattice coordinate: three factors, then an offset that includes fixedPoint.
	rows [3][4]float64
}

// fixedPoint, added to a lattice coordinate, leaves its fraction in the low 24 bits of the float64 and its cell,
// modulo 256, in the 8 above. The lattice thus repeats, but a surface cuts it askew and so does not.
const fixedPoint = 0x1.8p28

// NewOctave returns the noise whose lattice cells are wavelength metres wide.
func NewOctave(seed uint64, wavelength float64) Octave {
	var o Octave
	frequency := 1 / max(wavelength, 1e-9)
	for i, axis := range Rotation(seed) {
		offset := float64(256 * exact.Fraction(exact.Hash(^seed, uint64(i))))
		o.rows[i] = [4]float64{axis[0] * frequency, axis[1] * frequency, axis[2] * frequency, fixedPoint + offset}
	}
	return o
}

// Rotation returns three perpendicular unit vectors drawn from the seed. None comes within 17° of a coordinate axis or
// 10° of a coordinate plane, so a lattice along them is askew to a flat world too.
func Rotation(seed uint64) [3][3]float64 {
	for draw := uint64(0); ; draw += 4 {
		var q [4]float64
		norm := 0.0
		for i := range q {
			q[i] = exact.Fraction(exact.Hash(seed, draw+uint64(i))) - 0.5
			norm += float64(q[i] * q[i])
		}
		if norm > 0.25 || norm < 0.01 {
			continue
		}
		m := func(i, j int) float64 { return float64(2 * q[i] * q[j] / norm) }
		axes := [3][3]float64{
			{1 - m(2, 2) - m(3, 3), m(1, 2) - m(0, 3), m(1, 3) + m(0, 2)},
			{m(1, 2) + m(0, 3), 1 - m(1, 1) - m(3, 3), m(2, 3) - m(0, 1)},
			{m(1, 3) - m(0, 2), m(2, 3) + m(0, 1), 1 - m(1, 1) - m(2, 2)},
		}
		least := 1.0
		for _, axis := range axes {
			least = min(least, math.Abs(axis[0]), math.Abs(axis[1]), math.Abs(axis[2]))
		}
		if least > 0.21 {
			return axes
		}
	}
}

// Add adds gain × the noise at each point to dst, which has the points' length.
func (o *Octave) Add(dst []float32, p Points, gain float32) {
	p = p.Slice(0, len(dst))
	for i := range dst {
		dst[i] += float32(gain * o.at(p.X[i], p.Y[i], p.Z[i]))
	}
}
