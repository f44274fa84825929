package procedural

import (
	"iter"
	"slices"
	"sync"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// depthWithoutContinents is the metres of ocean depth on a planet without continents, where only a brush makes sea.
const depthWithoutContinents = 150

// Undrawn is the Land of a planet with tectonics before any brush. It lies halfway, so that their bake can tell land that
// was drawn from sea that was, and both from the rest.
const Undrawn = 0.5

// Continents writes a batch's Land.
func (g *Generator) Continents(b *Batch) {
	n := b.Len()
	if g.planet.Tectonics != nil {
		b.Land = batch.Filled(b.Land, n, Undrawn)
		return
	}
	if g.continents == nil {
		b.Land = batch.Filled(b.Land, n, 1)
		return
	}
	b.Land = batch.Filled(b.Land, n, 0)
	g.continents.Add(b.Land, b.Points, b.Finest, &b.scratch.Layers)
	threshold, blend := g.planet.Continents.Threshold, g.planet.Continents.Blend
	kernel.Smoothstep(n, b.Land, blend-threshold, kernel.Steepness(blend))
}

// Heights writes the Height of a batch that has its biome weights and its Land. With tectonics, it adds to theirs.
func (g *Generator) Heights(b *Batch) {
	if b.crust = b.crust[:0]; g.planet.Tectonics != nil {
		b.crust = append(b.crust, b.Height...)
		clear(b.Height)
	}
	for k, biome := range b.Biomes {
		g.addBiome(b, biome, b.Weights[k])
	}
	depth := float64(depthWithoutContinents)
	if c := g.planet.Continents; c != nil {
		depth = c.OceanDepth
	}
	if len(b.crust) > 0 {
		kernel.AddProduct(b.Len(), b.crust, b.Height, b.Land)
		copy(b.Height, b.crust)
	} else {
		kernel.BlendSeaFloor(b.Len(), b.Height, b.Land, -depth)
	}
	g.addLayers(b, g.layers, b.Height, b.Points)
	g.replace(b)
	low, high := g.shape.HeightLimits()
	kernel.Clamp(b.Len(), b.Height, low, high)
}

// HasReplacingLayers reports whether any dem layer replaces the ground.
func (g *Generator) HasReplacingLayers() bool { return g.replacing != nil }

// Replaces reports false only if batch.Replaced is 0 throughout a ball.
func (g *Generator) Replaces(ball terrain.Ball) bool {
	return slices.ContainsFunc(g.replacing, func(l *layer.Layer) bool { return l.Reaches(ball) })
}

// MostReplaced returns the greatest batch.Replaced on a square of 3 × 3 points round one, which are a step apart. finest is as
// in batch.Batch.
func (g *Generator) MostReplaced(point terrain.Vec, step, finest float64) float64 {
	b := spareBatches.Get().(*Batch)
	defer spareBatches.Put(b)
	b.Reset(9, finest)
	compass := shapes.NewCompass(g.shape, step)
	east, west, north, south := compass.Around(point)
	for i, column := range [3]terrain.Vec{west, point, east} {
		for j, row := range [3]terrain.Vec{south, point, north} {
			b.SetPoint(3*j+i, column.Add(row.Sub(point)))
		}
	}
	b.Clear(9)
	g.replace(b)
	return slices.Max(b.ScalarPlane(batch.Replaced))
}

var spareBatches = sync.Pool{New: func() any { return new(Batch) }}

func (g *Generator) replace(b *Batch) {
	for _, l := range g.replacing {
		l.Replace(b.Height, func() []float64 { return b.ScalarPlane(batch.Replaced) }, b.Points, b.Finest, &b.scratch.Layers)
	}
}

func (g *Generator) addLayers(b *Batch, layers []*layer.Layer, dst []float64, points shapes.Points) {
	for _, l := range layers {
		l.AddLowPassed(dst, points, b.Finest, g.lowPass, &b.scratch.Layers)
	}
}

// addBiome adds weight × a biome's height. It evaluates only the runs of blocks in which the biome has weight on land.
func (g *Generator) addBiome(b *Batch, biome uint8, weights []float64) {
	compiled := &g.biomes[biome]
	for from, to := range runsWhereBothPositive(b, b.Land, weights) {
		points := b.Points.Slice(from, to)
		b.biomeHeight = batch.Filled(b.biomeHeight, to-from, g.planet.Biomes[biome].BaseHeight)
		g.addLayers(b, compiled.layers, b.biomeHeight, points)
		if compiled.lakes != nil {
			compiled.lakes.carveOnCrust(b, points, from)
		}
		kernel.AddProduct(to-from, b.Height[from:], weights[from:], b.biomeHeight)
	}
}

// runsWhereBothPositive yields the points from..to of each run of blocks that have a point at which two planes are above 0.
func runsWhereBothPositive(b *Batch, first, second []float64) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		counts := func(block int) bool {
			from, to := b.Span(block)
			for i, value := range first[from:to] {
				if value > 0 && second[from+i] > 0 {
					return true
				}
			}
			return false
		}
		for block := 0; block < len(b.Blocks); block++ {
			if !counts(block) {
				continue
			}
			from, _ := b.Span(block)
			for block+1 < len(b.Blocks) && counts(block+1) {
				block++
			}
			if _, to := b.Span(block); !yield(from, to) {
				return
			}
		}
	}
}
