package drainage

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
)

// detailOctave is one term of the noise that is finer than the finest valleys.
type detailOctave struct {
	lattice    kernel.Lattice
	wavelength float64
}

// detailNoise is all that noise. The lists are coarsest first.
type detailNoise struct {
	// rills run down the slope, and branch from each other. bumps have no direction.
	rills, bumps []detailOctave
	// The peaks of outcrops stand out as knolls and crags.
	outcrops detailOctave
	// crestsOnly, in 0..1, keeps outcrops off the hillsides, where those smaller than the valleys would look like blisters.
	crestsOnly float64
}

const mostCrestsOnly = 0.85

func (c *Config) newDetailNoise() (d detailNoise) {
	stream := uint64(64)
	octave := func(wavelength float64) detailOctave {
		stream++
		return detailOctave{kernel.NewLattice(exact.Hash(c.seed, stream), wavelength), wavelength}
	}
	cell, post := c.cellWidth(c.finestLevel), c.postSpacing
	d.outcrops = octave(max(min(2*cell, 25+float64(0.6*cell)), 16*post))
	d.crestsOnly = exact.Clamp(float64(1.2*cell/d.outcrops.wavelength)-0.7, 0, mostCrestsOnly)
	for wavelength := 0.3 * cell; wavelength >= 3*post && len(d.rills) < 3; wavelength /= 2.2 {
		d.rills = append(d.rills, octave(wavelength))
	}
	for wavelength := min(0.4*d.outcrops.wavelength, 20*post); wavelength >= 2*post; wavelength /= 2.5 {
		d.bumps = append(d.bumps, octave(wavelength))
	}
	return d
}

type detailScratch struct {
	x, y, z                [batch.BlockSize]float64
	rills, bumps, outcrops [batch.BlockSize]float32
	// These are the state of kernel.Gully.
	mask, previous [batch.BlockSize]float32
	uphill, up     kernel.Vectors
}

// addDetail roughens the valleys' sides. The noise scales with their slope and fades toward the beds, so that it dams nothing.
func (n *Network) addDetail(b *batch.Batch, s *Scratch) {
	g, d, sums := &s.group, &s.detail, &s.sums
	var perWeight, hillside [batch.BlockSize]float32
	for k, i := range g.indices[:g.n] {
		d.x[k], d.y[k], d.z[k] = b.Points.X[i], b.Points.Y[i], b.Points.Z[i]
		perWeight[k] = 1 / (sums.Weight[k] + 1e-30)
		x, y, z := sums.UphillX[k]*perWeight[k], sums.UphillY[k]*perWeight[k], sums.UphillZ[k]*perWeight[k]
		steepness := float32(math.Sqrt(float64(float32(x*x)+float32(y*y)+float32(z*z)))) + 1e-9
		d.uphill[0][k], d.uphill[1][k], d.uphill[2][k] = x/steepness, y/steepness, z/steepness
		// On a crest the ways uphill cancel, and rills end.
		d.mask[k] = steepness / (steepness + float32(0.3*sums.Slope[k]*perWeight[k]))
		hillside[k] = d.mask[k]
	}
	d.evaluate(g.n, n.Config, b.Finest)
	for k := range g.n {
		slope, age, weight := float64(sums.Slope[k]*perWeight[k]), float64(sums.Age[k]*perWeight[k]), float64(sums.Weight[k])
		// The weight grows without bound toward a bed, and is least on a crest.
		offBed, onCrest := 300/(300+weight), 4900/(4900+float64(weight*weight))
		onCrest *= 1 - float64(n.detail.crestsOnly*exact.Smoothstep((float64(hillside[k])-0.5)/0.3))
		rough, rock := float64(0.12*float64(d.bumps[k])), 0.0
		if peak := float64(float64(d.outcrops[k])*onCrest) - 0.04 - float64(0.1*age); peak > 0 {
			peak *= peak / (peak + 0.03 + float64(0.15*age)) // an old one has a rounded foot
			rock = float64(min(8*peak, 1) * (1 - float64(0.8*age)) * 4 * rough)
			rock += 2.2 * peak * n.detail.outcrops.wavelength / (1 + n.detail.outcrops.wavelength/100) / (1 + float64(0.25*slope))
		}
		rills := float64(float64(d.rills[k]) * (0.15 - float64(0.11*age)))
		g.height[k] += float64(slope * (float64(offBed*(rills+rough)) + rock))
	}
}

// evaluate sums the octaves that posts so far apart resolve, each times its wavelength but for the outcrops'.
func (d *detailScratch) evaluate(n int, c *Config, spacing float64) {
	d.rills, d.bumps, d.outcrops, d.previous = [batch.BlockSize]float32{}, [batch.BlockSize]float32{}, [batch.BlockSize]float32{}, [batch.BlockSize]float32{}
	x, y, z := d.x[:], d.y[:], d.z[:]
	scaleXZ, scaleY, offsetY := shapes.Vertical(c.shape)
	kernel.Vertical(n, &d.up, x, y, z, float32(scaleXZ), float32(scaleY), float32(offsetY))
	for i := range c.detail.rills {
		if o := &c.detail.rills[i]; o.wavelength >= 2*spacing {
			kernel.Gully(n, d.rills[:], &d.uphill, d.mask[:], d.previous[:], &d.up, x, y, z, &o.lattice, float32(o.wavelength))
		}
	}
	for i := range c.detail.bumps {
		if o := &c.detail.bumps[i]; o.wavelength >= 2*spacing {
			kernel.Octave(n, d.bumps[:], x, y, z, &o.lattice, float32(o.wavelength))
		}
	}
	if o := &c.detail.outcrops; o.wavelength >= 2*spacing {
		kernel.Octave(n, d.outcrops[:], x, y, z, &o.lattice, 1)
	}
}
