// Package layer evaluates the layers whose sum is the height of a planet or a biome. Each terrain.LayerKind is one file,
// which registers itself. Domain warping and terracing apply to every kind.
package layer

import (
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
	lowPass  *lowPass // nil for an image, whose mip levels are means already
}

// New compiles a layer whose settings are within their ranges.
func New(l *terrain.Layer, seed uint64, shape *terrain.Shape) *Layer {
	f := kinds[l.Kind].compile(l, seed, shape)
	compiled := &Layer{f, newDomainWarp(l.Warp, f.warpWavelength(), seed, shape), terraces{l.Terraces, l.TerraceSharpness, f.bound()}, nil}
	if !ReadsImage(l.Kind) {
		compiled.lowPass = &lowPass{shape: shape}
	}
	return compiled
}

// Add adds the layer's height at each point to dst. Detail narrower than twice finest may be left out.
func (l *Layer) Add(dst []float64, p shapes.Points, finest float64, s *Scratch) {
	for low := 0; low < len(dst); low += kernel.Batch {
		n := min(kernel.Batch, len(dst)-low)
		part := p.Slice(low, low+n)
		if n != kernel.Padded(n) {
			copy(s.x[:], part.X)
			copy(s.y[:], part.Y)
			copy(s.z[:], part.Z)
			part = s.points(n)
		}
		if l.warp != nil {
			part = l.warp.apply(part, s)
		}
		heights := s.heights[:n]
		l.function.heights(heights, part, finest, s)
		l.terraces.apply(heights)
		kernel.AddScaled(n, dst[low:], heights, 1)
	}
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
