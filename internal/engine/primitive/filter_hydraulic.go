package primitive

import (
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
)

const (
	maxDroplets      = 70000
	maxDropletRadius = 8
	maxDropletSteps  = 128
)

// dropletCount returns how many droplets fall, and whether the settings asked for more.
func dropletCount(f *brushes.Filter) (count int, capped bool) {
	asked := int64(valueOr(f.Iterations, hydraulicIterations)) * int64(f.DropletsPerIteration)
	return int(min(asked, maxDroplets)), asked > maxDroplets
}

// Droplets that all dig alike cut gullies that are all alike. So on a large grid the first ones fall on coarser copies
// of it, where they cut the main valleys, and the later ones cut tributaries into those.
const (
	coarsenAbove  = 4000 // samples
	coarserCopies = 3
	coarserShare  = 0.4 // of the droplets
	coarserDepth  = 0.6
)

// A storm is one run of the hydraulic filter.
type storm struct {
	*brushes.Filter
	step          stepFunc
	fallen, total int
	low, high     float32 // of the ground before; erosion stays between them
}

func rainOnGrid(w *workGrid, f *brushes.Filter, step stepFunc) error {
	total, _ := dropletCount(f)
	if total == 0 || w.samples == 0 {
		return nil
	}
	// The depth of erosion follows the root of the number of droplets, so that a few already show. As a share of the
	// grid's width it is about the same on every grid.
	depth := 0.2 * math.Sqrt(float64(total)/maxDroplets*math.Sqrt(200000/float64(max(w.samples, 1000))))
	s := storm{Filter: f, step: step, total: total, low: math.MaxFloat32, high: -math.MaxFloat32}
	for _, r := range w.runs {
		s.low, s.high = min(s.low, slices.Min(w.heights[r.start:r.end])), max(s.high, slices.Max(w.heights[r.start:r.end]))
	}
	return s.erode(w, total, depth, 0)
}

// erode lets count droplets fall on a grid and its coarser copies.
func (s *storm) erode(w *workGrid, count int, depth float64, level uint64) error {
	if early := int(float64(count) * coarserShare); early >= 100 && w.samples > coarsenAbove && level < coarserCopies {
		coarse := w.coarser()
		change := slices.Clone(coarse.heights)
		if err := s.erode(coarse, early, depth*coarserDepth, level+1); err != nil {
			return err
		}
		for i, before := range change {
			change[i] = (coarse.heights[i] - before) * coarse.mask[i]
		}
		w.addEnlarged(coarse, change)
		count -= early
	}
	if w.samples == 0 {
		return nil
	}
	rain := newRain(w, s.Filter, exact.Hash(uint64(s.Seed), level), count, min(depth*float64(w.samples)/float64(count), 1.5))
	banks := newBanks(w)
	for showers := min(count/400+1, 14); showers > 0; showers-- {
		if err := s.step(s.fallen, s.total); err != nil {
			return err
		}
		shower := count / showers
		rain.fall(shower)
		banks.slump(s.low, s.high)
		count, s.fallen = count-shower, s.fallen+shower
	}
	return nil
}

// banks keeps the sides of what droplets dig and heap about as steep as the land was. That widens slots into valleys
// with ridges between them, leaves no pit or spike, and spares the cliffs that were there before.
type banks struct {
	*workGrid
	before, change, spare []float32
	slope                 float64
}

func newBanks(w *workGrid) *banks {
	b := &banks{workGrid: w, before: slices.Clone(w.heights), change: make([]float32, len(w.heights)), spare: make([]float32, len(w.heights))}
	rises, squares := 1e-30, 0.0
	for _, r := range w.runs {
		for i := r.start; i < r.end; i++ {
			if h := w.heights[i]; w.cellInside(i) {
				rise := exact.Hypot(float64(w.heights[i+1]-h), float64(w.heights[i+w.stride]-h))
				rises, squares = rises+rise, squares+float64(rise*rise)
			}
		}
	}
	// The mean is weighted by slope, so that a plain round a mountain does not count.
	b.slope = 0.7 * squares / rises / w.spacing
	return b
}

func (b *banks) slump(low, high float32) {
	for _, r := range b.runs {
		kernel.AddScaledClamped(r.end-r.start, b.change[r.start:], b.heights[r.start:], b.before[r.start:], -1, low-high, high-low)
	}
	b.slide(b.change, b.spare, slideOffsets[8:], b.slope)
	for _, r := range b.runs {
		kernel.AddScaledClamped(r.end-r.start, b.heights[r.start:], b.before[r.start:], b.change[r.start:], 1, low, high)
	}
}
