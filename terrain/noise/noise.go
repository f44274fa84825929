// Package noise is 3D gradient noise over batches of points.
//
// Every processor and vector path gives the same bits, and a point's value does not depend on the batch that holds it.
package noise

import "example.com/planetview/internal/kernel"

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
type Octave struct{ lattice kernel.Lattice }

// NewOctave returns the noise whose lattice cells are wavelength metres wide.
func NewOctave(seed uint64, wavelength float64) Octave {
	return Octave{kernel.NewLattice(seed, wavelength)}
}

// Add adds gain × the noise at each point to dst, which has the points' length.
func (o *Octave) Add(dst []float32, p Points, gain float32) {
	whole := len(dst) &^ (kernel.Lanes - 1)
	kernel.Octave(whole, dst, p.X, p.Y, p.Z, &o.lattice, gain)
	if whole == len(dst) {
		return
	}
	var sum [kernel.Lanes]float32
	var x, y, z [kernel.Lanes]float64
	rest := copy(sum[:], dst[whole:])
	for i := range rest {
		x[i], y[i], z[i] = p.X[whole+i], p.Y[whole+i], p.Z[whole+i]
	}
	kernel.Octave(rest, sum[:], x[:], y[:], z[:], &o.lattice, gain)
	copy(dst[whole:], sum[:])
}
