package procedural

import (
	"math"
	"slices"
	"sync"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// HiddenSlope foretells the square of the slope that a coarse level's posts are too far apart to show:
//
//	PerBending × (the sum of the squares of their second derivatives) + Everywhere
//
// Fine relief goes with coarse relief, so the first term finds the rough places, and leaves level what a brush has
// levelled. The second is for layers of which the posts show nothing at all.
type HiddenSlope struct{ PerBending, Everywhere float64 }

// HiddenSlopes measures each biome's HiddenSlope when it is first asked for, from the layers alone, so that it follows
// from the settings and no brush changes it. It is safe for concurrent use.
type HiddenSlopes struct {
	generator *Generator
	measured  sync.Map // hiddenKey → func() HiddenSlope
}

type hiddenKey struct {
	biome     uint8
	doublings int
}

// NewHiddenSlopes returns one that has measured nothing.
func (g *Generator) NewHiddenSlopes() *HiddenSlopes { return &HiddenSlopes{generator: g} }

// Of returns a biome's, for posts whose spacing is the finest doubled so many times.
func (h *HiddenSlopes) Of(biome uint8, doublings int) HiddenSlope {
	key := hiddenKey{biome, doublings}
	measure, known := h.measured.Load(key)
	if !known {
		measure, _ = h.measured.LoadOrStore(key, sync.OnceValue(func() HiddenSlope { return h.generator.measureHiddenSlope(key) }))
	}
	return measure.(func() HiddenSlope)()
}

// measureHiddenSlope gives the estimate the mean square slope that the finest posts have, over places spread at random.
func (g *Generator) measureHiddenSlope(key hiddenKey) HiddenSlope {
	const (
		places = 256
		// usualGain is PerBending over the square of the spacing, for each doubling, on ground as rough at every scale. It
		// is the answer where the layers have nothing to say.
		usualGain, mostGain = 0.15, 1.1
		// The spread that a condition gives a hidden slope supplies the rest of the mean square. So does the scatter of the
		// bending, which Everywhere has none of.
		meanShare, evenShare = 0.66, 0.74
		slightBending        = 1e-5 * places
	)
	shape := g.shape
	finest := shape.Spacing(shape.MaxLevel())
	spacing := math.Ldexp(finest, key.doublings)
	layers := slices.Concat(g.layers, g.biomes[key.biome].layers)
	centres, roots := make([]terrain.Vec, places), shape.Roots()
	for i := range centres {
		hash := exact.Hash(0, uint64(i))
		centres[i] = shape.PostPoint(roots[hash>>32%uint64(len(roots))], int(hash%terrain.ChunkCells), int(hash>>16%terrain.ChunkCells))
	}
	fine, _ := sumSquares(layers, centres, shape, finest, 0)
	coarse, bending := sumSquares(layers, centres, shape, spacing, min(spacing, shape.Spacing(0)))
	lacking, doublings := float64(meanShare*max(fine-coarse, 0)), float64(key.doublings)
	gain := min((lacking+float64(usualGain*doublings*slightBending))/(bending+slightBending), mostGain*doublings)
	return HiddenSlope{PerBending: gain * spacing * spacing, Everywhere: max(lacking-float64(gain*bending), 0) * (evenShare / meanShare / places)}
}

// sumSquares sums, over some places, the squares of the slope that some layers have between points a distance to either
// side, and the squares of the changes of slope there.
func sumSquares(layers []*layer.Layer, centres []terrain.Vec, shape *terrain.Shape, distance, finest float64) (slopes, bends float64) {
	var b Batch
	b.Reset(5*len(centres), finest)
	compass := shapes.NewCompass(shape, distance)
	for i, centre := range centres {
		east, west, north, south := compass.Around(centre)
		for k, point := range [5]terrain.Vec{east, west, north, south, centre} {
			b.SetPoint(5*i+k, point)
		}
	}
	heights := batch.Filled([]float64(nil), b.Len(), 0)
	for _, l := range layers {
		l.Add(heights, b.Points, finest, &b.scratch.Layers)
	}
	for h := range slices.Chunk(heights, 5) {
		for k := 0; k < 4; k += 2 {
			slope, bend := (h[k]-h[k+1])/(2*distance), (h[k]-h[4]+(h[k+1]-h[4]))/distance
			slopes, bends = slopes+float64(slope*slope), bends+float64(bend*bend)
		}
	}
	return slopes, bends
}
