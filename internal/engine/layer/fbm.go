package layer

import (
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// fbm is fractional Brownian motion, the plain sum of the octaves: rolling ground.
type fbm struct{ *fractal }

func init() {
	kinds[terrain.FBM] = kind{compile: func(l *terrain.Layer, seed uint64, _ *terrain.Shape) heightFunction {
		return fbm{newFractal(l, seed)}
	}}
}

// NewFBM returns a layer of fractional Brownian motion within ±amplitude, with the default lacunarity and gain.
func NewFBM(seed uint64, amplitude, wavelength float64, octaves int, shape *terrain.Shape) *Layer {
	l := terrain.NewLayer()
	l.Amplitude, l.Wavelength, l.Octaves = amplitude, wavelength, octaves
	return New(&l, seed, shape)
}

func (f fbm) heights(dst []float64, p shapes.Points, finest float64, s *Scratch) {
	sum, octaves := zeros(&s.sum, len(dst)), f.resolved(finest)
	for i := range octaves {
		octaves[i].add(sum, p, octaves[i].gain, s)
	}
	f.toMetres(dst, s, 0.35/kernel.Deviation)
}
