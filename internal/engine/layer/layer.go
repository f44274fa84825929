// Package layer evaluates the layers whose sum is the height of a planet or a biome. Each terrain.LayerKind is one file,
// which registers itself. Domain warping and terracing apply to every kind.
package layer

import (
	"iter"
	"math"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// heightFunction is a compiled layer of one kind, before warping and terracing.
type heightFunction interface {
	// heights sets dst to the height in metres at each point, of which there are at most kernel.Batch. It may leave out
	// detail narrower than twice finest. Warped points lie near the smooth surface, not on it. All the slices have the
	// capacity for whole SIMD vectors.
	heights(dst []float64, p shapes.Points, finest float64, s *Scratch)
	// bound returns the metres above and below zero that no height exceeds.
	bound() float64
	// heightRange and variation are Layer.Range and Layer.Variation.
	heightRange(ball terrain.Ball, step float64) (low, high float64)
	variation(ball terrain.Ball, step float64) float64
	// warpWavelength returns the wavelength, in metres, of the noise that warps the layer.
	warpWavelength() float64
	// approximate reports whether the heights come from a placeholder for data that is still loading.
	approximate() bool
}

// kind is what the file of a terrain.LayerKind registers.
type kind struct {
	compile    func(l *terrain.Layer, seed uint64, shape *terrain.Shape) heightFunction
	readsImage bool // its heights come from the layer's File and not from its seed
}

var kinds = map[terrain.LayerKind]kind{}

// ReadsImage reports whether layers of a kind take their heights from their File, and not from seeded noise.
func ReadsImage(k terrain.LayerKind) bool { return kinds[k].readsImage }

// Each use of a layer's seed hashes it with its own number. The numbers below these belong to the octaves.
const (
	warpStream = 100 + iota
	landformStream
	windStream
)

// Layer is a terrain.Layer compiled for a shape. It is immutable.
type Layer struct {
	function heightFunction
	warp     *domainWarp // nil for none
	terraces terraces
	means    *means // nil for an image, whose mip levels are means already
}

// New compiles a layer whose settings are within their ranges.
func New(l *terrain.Layer, seed uint64, shape *terrain.Shape) *Layer {
	return newLayer(kinds[l.Kind].compile(l, seed, shape), l, seed, shape)
}

func newLayer(f heightFunction, l *terrain.Layer, seed uint64, shape *terrain.Shape) *Layer {
	compiled := &Layer{f, newDomainWarp(l.Warp, f.warpWavelength(), seed, shape), terraces{l.Terraces, l.TerraceSharpness, f.bound()}, nil}
	if !ReadsImage(l.Kind) {
		compiled.means = &means{shape: shape}
	}
	return compiled
}

// Add adds the layer's height at each point to dst. Detail narrower than twice finest may be left out.
func (l *Layer) Add(dst []float64, p shapes.Points, finest float64, s *Scratch) {
	_, weighted := l.function.(*elevation)
	for low, heights := range l.batches(p.Slice(0, len(dst)), finest, s) {
		if weighted {
			kernel.AddProduct(len(heights), dst[low:], heights, s.coverage[:])
		} else {
			kernel.AddScaled(len(heights), dst[low:], heights, 1)
		}
	}
}

// batches yields the heights of each run of at most kernel.Batch points, with the index of its first.
func (l *Layer) batches(p shapes.Points, finest float64, s *Scratch) iter.Seq2[int, []float64] {
	return func(yield func(int, []float64) bool) {
		for low := 0; low < len(p.X); low += kernel.Batch {
			if !yield(low, l.evaluate(p.Slice(low, min(low+kernel.Batch, len(p.X))), finest, s)) {
				return
			}
		}
	}
}

// evaluate returns the heights at no more than kernel.Batch points. They are stored in s.
func (l *Layer) evaluate(p shapes.Points, finest float64, s *Scratch) []float64 {
	n := len(p.X)
	if n != kernel.Padded(n) {
		copy(s.x[:], p.X)
		copy(s.y[:], p.Y)
		copy(s.z[:], p.Z)
		p = s.points(n)
	}
	if l.warp != nil {
		p = l.warp.apply(p, s)
	}
	heights := s.heights[:n]
	l.function.heights(heights, p, finest, s)
	l.terraces.apply(heights)
	return heights
}

// Extremes returns small balls round the places where an image that covers a part of the world is lowest and highest, which
// a search of the whole world would miss.
func (l *Layer) Extremes() []terrain.Ball {
	if image, ok := l.function.(interface{ extremes() []terrain.Ball }); ok {
		return image.extremes()
	}
	return nil
}

// Amplitude returns the metres above and below zero within which noise stays. It is 0 for an image.
func (l *Layer) Amplitude() float64 {
	if bound := l.function.bound(); !math.IsInf(bound, 1) {
		return bound
	}
	return 0
}

// Approximate reports whether the heights come from a placeholder for an image that is still loading.
func (l *Layer) Approximate() bool { return l.function.approximate() }
