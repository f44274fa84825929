// Package procedural evaluates the ground before any brush, a batch of points at a time. It combines the biome map of
// package biome and the layers of package layer:
//
//	height = mix(−ocean depth, Σ weight × (the biome's base height + its layers, less its lakes), land) + the planet's layers
//
// where land, in 0..1, is the continents' noise put through a threshold. With tectonics, which give land and a
// height of their own, the mix is replaced by that height + land × the sum. Last, dem layers whose mode is replace take the
// place of all that, where they lie.
package procedural

import (
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/biome"
	"example.com/planetview/internal/engine/condition"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/terrain"
)

// Each use of the planet's seed hashes it with its own number.
const (
	continentStream = iota + 1
	biomeMapStream
	planetLayerStream
	biomeLayerStream
	lakeStream
)

// Generator is a planet's settings, compiled. It is immutable.
type Generator struct {
	*biome.Map
	planet *terrain.Planet
	shape  *terrain.Shape

	// These are nil unless that is the layout, and reliefMap also if no biome has layers.
	climateMap, reliefMap *biome.ClimateMap

	continents  *layer.Layer // nil if all is land
	layers      []*layer.Layer
	replacing   []*layer.Layer // the dem layers that replace all else
	biomes      []biomeRelief
	lowPass     *layer.LowPass // nil for the real heights
	approximate bool
}

// LowPassed returns the generator with heights that are local means: see layer.Layer.AddLowPassed.
func (g *Generator) LowPassed(filter layer.LowPass) *Generator {
	filtered := *g
	filtered.lowPass = &filter
	return &filtered
}

// biomeRelief is what one biome adds to its base height.
type biomeRelief struct {
	layers []*layer.Layer
	lakes  *lakes // nil for none
}

// Batch is a batch with the generator's scratch memory. The zero value is ready for Reset.
type Batch struct {
	scratch biome.Scratch // first, for the alignment of its arrays
	batch.Batch
	biomeHeight, lakeNoise []float64
	crust                  []float64 // the heights that tectonics gave, or empty
	relief, bound, room    []float64 // for AddBiomeRelief
}

// New compiles settings that pass Check. It reuses what it can of an earlier generator, which may be nil.
func New(p *terrain.Planet, earlier *Generator) *Generator {
	g := &Generator{planet: p, shape: terrain.NewShape(p)}
	var earlierMap *biome.Map
	if earlier != nil && earlier.shape.Equal(g.shape) {
		g.shape, earlierMap = earlier.shape, earlier.Map
	}
	mapSeed := seedOr(p.BiomeMap.Seed, p.Seed, biomeMapStream)
	if g.Map = biome.NewMap(p, g.shape, mapSeed, earlierMap); p.BiomeMap.Layout == terrain.ClimateLayout {
		g.climateMap = biome.NewClimateMap(p, g.shape, mapSeed)
		if slices.ContainsFunc(p.Biomes, func(b terrain.Biome) bool { return len(b.Layers) > 0 }) {
			g.reliefMap = g.climateMap.ForRelief(p, g.shape)
		}
	}
	if c := p.Continents; c != nil {
		g.continents = layer.NewFBM(seedOr(c.Seed, p.Seed, continentStream), 1, c.Wavelength, 7, g.shape)
	}
	g.layers, g.replacing = g.compileLayers(p.Layers, planetLayerStream)
	for i := range p.Biomes {
		b := &p.Biomes[i]
		layers, _ := g.compileLayers(b.Layers, biomeLayerStream)
		g.biomes = append(g.biomes, biomeRelief{layers, newLakes(g, b.Water.Lakes)})
	}
	g.approximate = slices.ContainsFunc(g.allLayers(), (*layer.Layer).Approximate)
	return g
}

// seedOr hashes a part's own seed or, if it has none, the planet's with the part's stream.
func seedOr(own *int64, planet int64, stream uint64) uint64 {
	if own != nil {
		return exact.Hash(0, uint64(*own))
	}
	return exact.Hash(exact.Hash(0, uint64(planet)), stream)
}

// compileLayers seeds a layer by its index in its list and not by its biome, so that renaming or reordering biomes
// moves no ground.
func (g *Generator) compileLayers(layers []terrain.Layer, stream uint64) (added, replacing []*layer.Layer) {
	return layer.NewList(layers, func(i int) uint64 { return seedOr(layers[i].Seed, g.planet.Seed, stream+uint64(i)<<8) }, g.shape)
}

// allLayers lists the planet's layers and the biomes'.
func (g *Generator) allLayers() []*layer.Layer {
	all := slices.Concat(g.layers, g.replacing)
	for _, b := range g.biomes {
		all = append(all, b.layers...)
	}
	return all
}

// ExtremeCandidates returns balls round the lowest and highest ground of the images that cover a part of the world.
func (g *Generator) ExtremeCandidates() (balls []terrain.Ball) {
	for _, l := range g.allLayers() {
		balls = append(balls, l.Extremes()...)
	}
	return balls
}

// WithCells returns the generator with other biomes in its cells. The list must not change afterwards.
func (g *Generator) WithCells(biomes []uint8) *Generator {
	next := *g
	next.Map = g.Map.WithCells(biomes)
	return &next
}

// Shape returns the geometry.
func (g *Generator) Shape() *terrain.Shape { return g.shape }

// Planet returns the settings, for reading only.
func (g *Generator) Planet() *terrain.Planet { return g.planet }

// BiomeWeights writes a batch's biome weights, which sum to 1 at each point.
func (g *Generator) BiomeWeights(b *Batch) { g.Weights(&b.Batch, &b.scratch) }

// ClimateMap returns the biome map of the climate layout, and nil with any other.
func (g *Generator) ClimateMap() *biome.ClimateMap { return g.climateMap }

// ReliefMap returns the map that weighs the biomes' layers under the climate layout, and nil if there are none to weigh.
func (g *Generator) ReliefMap() *biome.ClimateMap { return g.reliefMap }

// WeighBy is BiomeWeights for a map of the climate layout. The batch has that map's Inputs.
func (b *Batch) WeighBy(m *biome.ClimateMap, ground condition.Ground) {
	m.Weights(&b.Batch, ground, &b.scratch)
}

// Colors writes the vertex colours of a batch that has its biome weights.
func (g *Generator) Colors(b *Batch) { biome.Colors(g.planet, &b.Batch) }

// Approximate reports whether a layer reads a placeholder for an image that is still loading.
func (g *Generator) Approximate() bool { return g.approximate }
