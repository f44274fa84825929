package generator

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// A reliefKind computes one kind of layer, before warp and terraces.
type reliefKind interface {
	// heights sets dst to the height in metres at each point, of which there are at most kernel.Batch. It may leave out
	// detail narrower than twice finest. Warped points lie near the smooth surface, not on it. All the slices have the
	// capacity for whole vectors.
	heights(dst []float64, p shapes.Points, finest float64, s *reliefScratch)
}

// reliefScratch is working memory for one goroutine. Its zero value is ready.
type reliefScratch struct {
	cells                    kernel.Cells
	up, slope                kernel.Vectors
	sum, noise, weight, mood [kernel.Batch]float32
	heights, x, y, z         [kernel.Batch]float64
}

func (s *reliefScratch) points(n int) shapes.Points {
	return shapes.Points{X: s.x[:n], Y: s.y[:n], Z: s.z[:n]}
}

// whole returns the coordinates padded to whole vectors, as the kernels take them.
func whole(p shapes.Points) (x, y, z []float64) {
	p = p.Slice(0, kernel.Padded(len(p.X)))
	return p.X, p.Y, p.Z
}

// cleared zeroes as much of a plane as n points use, and returns that.
func cleared(plane *[kernel.Batch]float32, n int) []float32 {
	used := plane[:kernel.Padded(n)]
	clear(used)
	return used
}

// filled is cleared with ones.
func filled(plane *[kernel.Batch]float32, n int) []float32 {
	used := plane[:kernel.Padded(n)]
	used[0] = 1
	for done := 1; done < len(used); done *= 2 {
		copy(used[done:], used[:done])
	}
	return used
}

// upward sets s.up to the vertical at each point, up to a sign.
func (s *reliefScratch) upward(shape *terrain.Shape, p shapes.Points) {
	x, y, z := whole(p)
	scaleX, scaleY, offsetY := shapes.Vertical(shape)
	kernel.Up(len(p.X), &s.up, x, y, z, float32(scaleX), float32(scaleY), float32(offsetY))
}

// relief is a Layer ready to evaluate. It is immutable.
type relief struct {
	kind     reliefKind
	warp     *layerWarp
	terraces terraces
}

func newRelief(l *terrain.Layer, seed uint64, shape *terrain.Shape) *relief {
	r := &relief{warp: newLayerWarp(l, seed, shape), terraces: terraces{l.Terraces, l.TerraceSharpness, l.Amplitude}}
	switch l.Kind {
	case terrain.Ridged:
		r.kind = ridged{newFractal(l, seed)}
	case terrain.Billow:
		r.kind = billow{newFractal(l, seed)}
	case terrain.Eroded:
		r.kind = newEroded(l, seed, shape)
	case terrain.Dunes:
		r.kind = newDunes(l, seed, shape)
	case terrain.Craters:
		r.kind = newCraters(l, seed, shape)
	case terrain.Heightmap:
		r.kind = newHeightmap(l, shape)
	default:
		r.kind = fbm{newFractal(l, seed)}
	}
	if l.Kind == terrain.Heightmap {
		r.terraces.limit = math.Inf(1)
	}
	return r
}

// add adds the layer's height at each point to dst. Detail narrower than twice finest may be left out.
func (r *relief) add(dst []float64, p shapes.Points, finest float64, s *reliefScratch) {
	for low := 0; low < len(dst); low += kernel.Batch {
		n := min(kernel.Batch, len(dst)-low)
		part := p.Slice(low, low+n)
		if n != kernel.Padded(n) {
			copy(s.x[:], part.X)
			copy(s.y[:], part.Y)
			copy(s.z[:], part.Z)
			part = s.points(n)
		}
		if r.warp != nil {
			part = r.warp.move(part, s)
		}
		heights := s.heights[:n]
		r.kind.heights(heights, part, finest, s)
		r.terraces.cut(heights)
		kernel.AddScaled(n, dst[low:], heights, 1)
	}
}

// approximate reports whether the layer answers from data that is not final.
func (r *relief) approximate() bool {
	source, ok := r.kind.(interface{ approximate() bool })
	return ok && source.approximate()
}

// Each use of a layer's seed has a stream of its own, numbered past the octaves.
const (
	warpStream = 100 + iota
	landformStream
	windStream
)

// layerWarp pushes points sideways by two octaves of noise.
type layerWarp struct {
	lattices [3][2]kernel.Lattice // for x, y and z
	reach    float32
	shape    *terrain.Shape
}

func newLayerWarp(l *terrain.Layer, seed uint64, shape *terrain.Shape) *layerWarp {
	if l.Warp == 0 {
		return nil
	}
	wavelength := l.Wavelength
	if l.Kind == terrain.Heightmap {
		wavelength = 4 * l.Warp
	}
	w := &layerWarp{reach: float32(l.Warp), shape: shape}
	seed = exact.Hash(seed, warpStream)
	for axis := range w.lattices {
		w.lattices[axis][0] = kernel.NewLattice(exact.Hash(seed, uint64(2*axis)), wavelength)
		w.lattices[axis][1] = kernel.NewLattice(exact.Hash(seed, uint64(2*axis+1)), wavelength*0.43)
	}
	return w
}

// move returns the warped points, which lie in s.
func (w *layerWarp) move(p shapes.Points, s *reliefScratch) shapes.Points {
	n := len(p.X)
	x, y, z := whole(p)
	for axis := range w.lattices {
		push := cleared(&s.slope[axis], n)
		s.cells.Octave(n, push, x, y, z, &w.lattices[axis][0], w.reach)
		s.cells.Octave(n, push, x, y, z, &w.lattices[axis][1], w.reach*0.3)
	}
	s.upward(w.shape, p)
	kernel.Warp(n, s.x[:], s.y[:], s.z[:], x, y, z, &s.slope, &s.up)
	return s.points(n)
}

// terraces gathers heights toward the multiples of a step, without passing ±limit.
type terraces struct{ step, sharpness, limit float64 }

func (t terraces) cut(heights []float64) {
	if t.step < 1e-6 || t.sharpness == 0 {
		return
	}
	// The riser stands halfway between two levels. It keeps a little width, since posts cannot show a vertical wall.
	steepness := 1 / max(1-t.sharpness, 0.02)
	kernel.Terrace(len(heights), heights, t.step, steepness, float64(t.sharpness*(2-t.sharpness)), t.limit)
}
