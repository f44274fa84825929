package erosion

import (
	"fmt"
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/terrain"
)

// MaxDropletRadius is the largest radius within which a droplet erodes, in samples.
const MaxDropletRadius = 8

const (
	maxDroplets     = 70000
	maxDropletSteps = 128

	hydraulicIterations, hydraulicRadius = 14, 3 // for settings that are left out
)

// Hydraulic is particle-based hydraulic erosion: droplets run downhill, take up sediment while they have capacity for
// it, and deposit the rest. hydraulic_droplets.go simulates them.
var Hydraulic = register(&Filter{
	Operation: brushes.Hydraulic, Code: 12, run: hydraulicErosion,
	Check: func(f *brushes.Filter) []terrain.Problem {
		if f.Radius == nil || *f.Radius <= MaxDropletRadius {
			return nil
		}
		return []terrain.Problem{{
			Key:     "filter.radius",
			Message: fmt.Sprintf("%d is out of range: the limit for hydraulic erosion is 1 to %d samples", *f.Radius, MaxDropletRadius),
		}}
	},
	Warn: func(f *brushes.Filter) []terrain.Problem {
		count, capped := dropletCount(f)
		if !capped {
			return nil
		}
		return []terrain.Problem{{
			Key:     "filter.droplets_per_iteration",
			Message: fmt.Sprintf("iterations × droplets_per_iteration is capped at %d droplets", count),
		}}
	},
	Seconds: func(f *brushes.Filter, _ float64) float64 {
		const perStep = 1.5e-9 // for one sample of the square that a droplet erodes
		droplets, _ := dropletCount(f)
		side := 2*valueOr(f.Radius, hydraulicRadius) + 1
		return float64(float64(droplets) * float64(f.MaxLifetime*side*side) * perStep)
	},
})

// dropletCount returns how many droplets fall, and whether the settings asked for more.
func dropletCount(f *brushes.Filter) (count int, capped bool) {
	asked := int64(valueOr(f.Iterations, hydraulicIterations)) * int64(f.DropletsPerIteration)
	return int(min(asked, maxDroplets)), asked > maxDroplets
}

// Erosion is multi-scale, since droplets of one size cut gullies of one size. On a large grid the first ones run on
// downsampled copies of it, where they cut the main valleys, and the later ones cut tributaries into those.
const (
	coarsenAbove    = 4000 // samples
	maxCoarseLevels = 3
	coarseFraction  = 0.4 // of the droplets
	coarseDepth     = 0.6
)

// hydraulicRun is the state that the levels of one erosion share.
type hydraulicRun struct {
	*brushes.Filter
	step             stepFunc
	simulated, total int
	low, high        float32 // of the ground before; erosion stays between them
}

func hydraulicErosion(grid *paddedGrid, f *brushes.Filter, step stepFunc) error {
	total, _ := dropletCount(f)
	if total == 0 || grid.samples == 0 {
		return nil
	}
	// The depth of erosion follows the root of the number of droplets, so that a few already show. As a share of the
	// grid's width it is about the same on every grid.
	depth := 0.2 * math.Sqrt(float64(total)/maxDroplets*math.Sqrt(200000/float64(max(grid.samples, 1000))))
	s := hydraulicRun{Filter: f, step: step, total: total, low: math.MaxFloat32, high: -math.MaxFloat32}
	for _, r := range grid.runs {
		s.low, s.high = min(s.low, slices.Min(grid.heights[r.start:r.end])), max(s.high, slices.Max(grid.heights[r.start:r.end]))
	}
	return s.erode(grid, total, depth, 0)
}

// erode lets count droplets run on a grid and its downsampled copies.
func (s *hydraulicRun) erode(grid *paddedGrid, count int, depth float64, level uint64) error {
	if early := int(float64(count) * coarseFraction); early >= 100 && grid.samples > coarsenAbove && level < maxCoarseLevels {
		coarse := grid.downsampled()
		change := slices.Clone(coarse.heights)
		if err := s.erode(coarse, early, depth*coarseDepth, level+1); err != nil {
			return err
		}
		for i, before := range change {
			change[i] = (coarse.heights[i] - before) * coarse.mask[i]
		}
		grid.addUpsampled(coarse, change)
		count -= early
	}
	if grid.samples == 0 {
		return nil
	}
	droplets := newDropletSimulation(grid, s.Filter, exact.Hash(uint64(s.Seed), level), count, min(depth*float64(grid.samples)/float64(count), 1.5))
	banks := newBankLimiter(grid)
	for rounds := min(count/400+1, 14); rounds > 0; rounds-- {
		if err := s.step(s.simulated, s.total); err != nil {
			return err
		}
		round := count / rounds
		droplets.simulate(round)
		banks.relax(s.low, s.high)
		count, s.simulated = count-round, s.simulated+round
	}
	return nil
}

// bankLimiter runs thermal erosion on the change alone, which keeps the sides of gullies and fans about as steep as the
// land was. That widens slots into valleys with ridges between them, leaves no pit or spike, and spares the cliffs that
// were there before.
type bankLimiter struct {
	*paddedGrid
	before, change, spare []float32
	slope                 float64
}

func newBankLimiter(grid *paddedGrid) *bankLimiter {
	n := len(grid.heights)
	b := &bankLimiter{paddedGrid: grid, before: slices.Clone(grid.heights), change: make([]float32, n), spare: make([]float32, n)}
	rises, squares := 1e-30, 0.0
	for _, r := range grid.runs {
		for i := r.start; i < r.end; i++ {
			if h := grid.heights[i]; grid.cellInside(i) {
				rise := exact.Hypot(float64(grid.heights[i+1]-h), float64(grid.heights[i+grid.stride]-h))
				rises, squares = rises+rise, squares+float64(rise*rise)
			}
		}
	}
	// The mean is weighted by slope, so that a plain round a mountain does not count.
	b.slope = 0.7 * squares / rises / grid.spacing
	return b
}

func (b *bankLimiter) relax(low, high float32) {
	for _, r := range b.runs {
		kernel.AddScaledClamped(r.end-r.start, b.change[r.start:], b.heights[r.start:], b.before[r.start:], -1, low-high, high-low)
	}
	b.talusPass(b.change, b.spare, talusOffsets[8:], b.slope)
	for _, r := range b.runs {
		kernel.AddScaledClamped(r.end-r.start, b.heights[r.start:], b.before[r.start:], b.change[r.start:], 1, low, high)
	}
}
