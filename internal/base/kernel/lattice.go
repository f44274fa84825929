package kernel

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// Lattice is a grid of cubic cells, rotated and translated at random. The kernels depend on its layout.
type Lattice struct {
	// rows map a position to each lattice coordinate: three factors, then an offset that includes fixedPoint.
	rows [3][4]float64
	axes [3][3]float32
}

// fixedPoint, added to a lattice coordinate, leaves its fraction in the low 24 bits of the float64 and its cell,
// modulo 256, in the 8 above. The lattice thus repeats, but a surface cuts it obliquely, so noise on the surface does not.
const fixedPoint = 0x1.8p28

// NewLattice returns a lattice whose cells are width metres wide.
func NewLattice(seed uint64, width float64) Lattice {
	var l Lattice
	frequency := 1 / max(width, 1e-9)
	for i, axis := range Rotation(seed) {
		l.rows[i] = [4]float64{axis[0] * frequency, axis[1] * frequency, axis[2] * frequency}
		l.axes[i] = [3]float32{float32(axis[0]), float32(axis[1]), float32(axis[2])}
	}
	return l.Translated(seed)
}

// Translated returns the lattice with its origin drawn from another seed, which gives unrelated noise.
func (l Lattice) Translated(seed uint64) Lattice {
	for i := range l.rows {
		l.rows[i][3] = fixedPoint + float64(256*exact.Fraction(exact.Hash(^seed, uint64(i))))
	}
	return l
}

// Rotation returns three perpendicular unit vectors drawn from the seed. None comes within 12° of a coordinate plane,
// so a lattice along them is oblique to a flat world too.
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

// Coordinates returns where a position lies in the lattice, in cells, wrapped into 0..256.
func (l *Lattice) Coordinates(x, y, z float64) (u, v, w float64) {
	along := func(row *[4]float64) float64 {
		sum := float64(row[0]*x) + float64(row[1]*y) + float64(row[2]*z) + row[3]
		return float64(float64(uint32(math.Float64bits(sum))) * 0x1p-24)
	}
	return along(&l.rows[0]), along(&l.rows[1]), along(&l.rows[2])
}
