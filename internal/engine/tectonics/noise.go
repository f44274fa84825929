package tectonics

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// random is a seeded sequence of numbers.
type random struct{ seed, drawn uint64 }

func (r *random) hash() uint64 {
	r.drawn++
	return exact.Hash(r.seed, r.drawn)
}

func (r *random) between(low, high float64) float64 {
	return exact.Mix(low, high, exact.Fraction(r.hash()))
}

// direction is uniform over the unit sphere.
func (r *random) direction() terrain.Vec {
	y := r.between(-1, 1)
	sin, cos := exact.SinCosDegrees(r.between(0, 360))
	across := math.Sqrt((1 - y) * (1 + y))
	return terrain.Vec{X: across * sin, Y: y, Z: across * cos}
}

// plane holds a value for each point of a cloud.
type plane [kernel.Batch]float32

// cloud is some points as the noise kernels take them.
type cloud struct {
	cells   kernel.Cells
	x, y, z [kernel.Batch]float64
	n       int
}

func (c *cloud) at(i int) terrain.Vec { return terrain.Vec{X: c.x[i], Y: c.y[i], Z: c.z[i]} }

func (c *cloud) set(i int, p terrain.Vec) { c.x[i], c.y[i], c.z[i] = p.X, p.Y, p.Z }

// load takes as many of a batch's points as it has room for, from one on, and returns how many.
func (c *cloud) load(b *batch.Batch, first int) int {
	copy(c.x[:], b.Points.X[first:])
	copy(c.y[:], b.Points.Y[first:])
	c.n = copy(c.z[:], b.Points.Z[first:])
	return c.n
}

func (c *cloud) list() shapes.Points { return shapes.Points{X: c.x[:c.n], Y: c.y[:c.n], Z: c.z[:c.n]} }

// bounds returns a ball round the points.
func (c *cloud) bounds() terrain.Ball { return batch.BoundPoints(c.list()) }

// zero sets the cloud's part of a plane to 0, and returns that part.
func (c *cloud) zero(p *plane) []float32 {
	used := p[:kernel.Padded(c.n)]
	clear(used)
	return used
}

// octave is one term of a fractal noise.
type octave struct {
	lattice    kernel.Lattice
	wavelength float64
	gain       float32
}

func (c *cloud) add(sum []float32, o *octave, gain float32) {
	c.cells.Octave(c.n, sum, c.x[:], c.y[:], c.z[:], &o.lattice, gain)
}

// fractal is fractional Brownian motion with a standard deviation of 1. Its octaves are coarsest first.
type fractal []octave

const lacunarity = 2.1

func newFractal(r *random, wavelength float64, octaves int, gain float64) fractal {
	f, amplitude, power := make(fractal, octaves), 1.0, 0.0
	for i := range f {
		f[i] = octave{kernel.NewLattice(r.hash(), wavelength), wavelength, float32(amplitude)}
		power += float64(amplitude * amplitude)
		wavelength, amplitude = wavelength/lacunarity, amplitude*gain
	}
	for i := range f {
		f[i].gain /= float32(kernel.Deviation * math.Sqrt(power))
	}
	return f
}

// fill sets a plane to the noise at each point.
func (f fractal) fill(p *plane, points *cloud) {
	values := points.zero(p)
	for i := range f {
		points.add(values, &f[i], f[i].gain)
	}
}

// warp displaces points over the unit sphere by vector noise.
type warp struct {
	axes      [3]fractal
	deviation float64
}

func newWarp(r *random, deviation, wavelength float64, octaves int, gain float64) *warp {
	w := &warp{deviation: deviation}
	for axis := range w.axes {
		w.axes[axis] = newFractal(r, wavelength, octaves, gain)
	}
	return w
}

// apply sets to to the displaced points.
func (w *warp) apply(to, from *cloud) {
	var shift [3]plane
	for axis, noise := range w.axes {
		noise.fill(&shift[axis], from)
	}
	to.n = from.n
	for i := range from.n {
		p, d := from.at(i), terrain.Vec{X: float64(shift[0][i]), Y: float64(shift[1][i]), Z: float64(shift[2][i])}.Scale(w.deviation)
		to.set(i, p.Scale(1-d.Dot(p)).Add(d).Unit())
	}
}

// sum adds terms in order. It rounds each first, so they may be products.
func sum(terms ...float64) (total float64) {
	for _, term := range terms {
		total += float64(term)
	}
	return total
}

// bump is 1 at 0, and falls smoothly to 0 at ±1.
func bump(t float64) float64 {
	rest := 1 - float64(t*t)
	if rest <= 0 {
		return 0
	}
	return float64(rest * rest)
}

// ramp rises smoothly from 0 at from to 1 at to, which may be the lesser.
func ramp(x, from, to float64) float64 {
	return exact.Smoothstep(float64((float64(x) - float64(from)) / (float64(to) - float64(from))))
}

// growth is a cheap stand-in for eˣ: it is positive and rising, and growth(−x) is 1 / growth(x).
func growth(x float64) float64 {
	root := float64(0.5*x) + math.Sqrt(1+float64(0.25*x*x))
	return float64(root * root)
}
