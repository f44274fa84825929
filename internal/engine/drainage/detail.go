package drainage

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
)

// detailOctave is noise that is finer than the finest valleys.
type detailOctave struct {
	lattice    kernel.Lattice
	wavelength float64
	// stretch is how far the noise is drawn out down the fall line, from 0 to 1. That makes it ribs and rills.
	stretch float64
}

func (c *Config) detailOctaves() (octaves []detailOctave) {
	wavelength := 0.55 * c.cellWidth(c.finestLevel)
	for k := 0; wavelength >= 2*c.postSpacing && k < 8; k++ {
		stretch := max(0.6-float64(0.14*float64(k*k)/2), 0)
		octaves = append(octaves, detailOctave{kernel.NewLattice(exact.Hash(c.seed, uint64(64+k)), wavelength), wavelength, stretch})
		wavelength /= 2.3
	}
	return octaves
}

type detailScratch struct {
	x, y, z     [batch.BlockSize]float64
	octave, sum [batch.BlockSize]float32
}

// addDetail roughens the valleys' sides. The noise scales with their slope and fades toward the beds, so that it dams nothing.
func (n *Network) addDetail(b *batch.Batch, s *Scratch) {
	g, d, sums := &s.group, &s.detail, &s.sums
	var perWeight [batch.BlockSize]float32
	for k := range g.n {
		perWeight[k] = 1 / max(sums.Weight[k], 1e-30)
	}
	clear(d.sum[:])
	stretch := math.NaN()
	for o := range n.detail {
		octave := &n.detail[o]
		if octave.wavelength < 2*b.Finest {
			break
		}
		if octave.stretch != stretch {
			stretch = octave.stretch
			for k, i := range g.indices[:g.n] {
				back := stretch * float64(perWeight[k])
				d.x[k], d.y[k], d.z[k] = b.Points.X[i]-float64(back*float64(sums.OffsetX[k])), b.Points.Y[i]-float64(back*float64(sums.OffsetY[k])), b.Points.Z[i]-float64(back*float64(sums.OffsetZ[k]))
			}
		}
		clear(d.octave[:])
		kernel.Octave(g.n, d.octave[:], d.x[:], d.y[:], d.z[:], &octave.lattice, 1)
		gain := float32(octave.wavelength)
		for k, value := range d.octave[:g.n] {
			if stretch > 0 { // folded, for sharp rills between round ribs, and about a mean of 0
				value = 1.3 * (max(value, -value) - 0.21)
			}
			d.sum[k] += float32(gain * value)
		}
	}
	for k := range g.n {
		slope, age := float64(sums.Slope[k]*perWeight[k]), float64(sums.Age[k]*perWeight[k])
		// The weight grows without bound toward a bed.
		offBed := 1 / (1 + float64(sums.Weight[k])/200)
		g.height[k] += float64(float64(d.sum[k]) * 0.4 * slope * offBed * (1 - float64(0.5*age)))
	}
}
