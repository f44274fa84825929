package noise

import "example.com/planetview/internal/base/kernel"

// Octave is noise of one wavelength, strictly within ±1, with a mean of 0 and a standard deviation of about 0.26.
//
// Its lattice is rotated and translated at random, so no two octaves line up with each other or with the ground. It is
// smooth out to 10⁸ wavelengths from the origin, and stays within its bounds beyond.
type Octave struct{ lattice kernel.Lattice }

// NewOctave returns the noise whose lattice cells are wavelength metres wide.
func NewOctave(seed uint64, wavelength float64) Octave {
	return Octave{kernel.NewLattice(seed, wavelength)}
}

// Add adds gain × the noise at each point to dst. The points are in metres, and the four slices have one length.
func (o *Octave) Add(dst []float32, x, y, z []float64, gain float32) {
	whole := len(dst) &^ (kernel.Lanes - 1)
	kernel.Octave(whole, dst, x, y, z, &o.lattice, gain)
	if whole == len(dst) {
		return
	}
	var sum [kernel.Lanes]float32
	var restX, restY, restZ [kernel.Lanes]float64
	rest := copy(sum[:], dst[whole:])
	for i := range rest {
		restX[i], restY[i], restZ[i] = x[whole+i], y[whole+i], z[whole+i]
	}
	kernel.Octave(rest, sum[:], restX[:], restY[:], restZ[:], &o.lattice, gain)
	copy(dst[whole:], sum[:])
}
