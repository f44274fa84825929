// Package generator works out the ground before any brush, a batch of points at a time: the biome map, the layers' height
// and the biomes' colour.
package generator

import (
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

// Each use of the planet's seed has its own stream.
const (
	seedOfContinents = iota + 1
	seedOfBiomeMap
	seedOfPlanetLayers
	seedOfBiomeLayers
	seedOfLakes
	seedOfWarp
	seedOfRingEdges
)

// depthWithoutContinents is how deep a sea brush digs on a planet that is otherwise all land.
const depthWithoutContinents = 150

// Generator works out the ground before any brush. It is immutable.
type Generator struct {
	planet *terrain.Planet
	shape  *terrain.Shape

	cells      *cellMap
	natural    []uint8 // each cell's biome by climate, or ByRings
	composed   []uint8 // the same after generation brushes
	alike      bool    // every composed cell is the same
	warp       [3]*relief
	rings      *ringMap
	continents *relief
	layers     []*relief
	biomes     []biomeRelief
}

type biomeRelief struct {
	layers []*relief
	lakes  *lakes
}

// New compiles settings that pass Check. It borrows what it can from an earlier generator, which may be nil.
func New(p *terrain.Planet, earlier *Generator) *Generator {
	g := &Generator{planet: p, shape: terrain.NewShape(p)}
	seed := seedOr(p.BiomeMap.Seed, p.Seed, seedOfBiomeMap)
	if earlier != nil && earlier.shape.Equal(g.shape) {
		g.shape = earlier.shape
		if earlier.cells.seed == seed && earlier.planet.BiomeMap.CellResolution == p.BiomeMap.CellResolution {
			g.cells = earlier.cells
		}
	}
	if g.cells == nil {
		g.cells = newCellMap(g.shape, p.BiomeMap.CellResolution, seed)
	}
	if p.BiomeMap.Layout == terrain.Rings {
		g.natural, g.rings = batch.Filled(nil, len(g.cells.sites), uint8(ByRings)), newRingMap(g, seed)
	} else {
		g.natural = g.cells.natural(p.Biomes)
	}
	for axis := range g.warp {
		g.warp[axis] = g.fractal(exact.Hash(seed, seedOfWarp+uint64(axis)<<8), p.BiomeMap.Warp*g.cells.width, 1.2*g.cells.width, 4)
	}
	if c := p.Continents; c != nil {
		g.continents = g.fractal(seedOr(c.Seed, p.Seed, seedOfContinents), 1, c.Wavelength, 7)
	}
	g.layers = g.compileLayers(p.Layers, seedOfPlanetLayers)
	for i := range p.Biomes {
		b := &p.Biomes[i]
		g.biomes = append(g.biomes, biomeRelief{g.compileLayers(b.Layers, seedOfBiomeLayers), newLakes(g, b.Water.Lakes)})
	}
	return g.WithCells(g.natural)
}

// seedOr gives a part's own seed, or else its stream of the planet's.
func seedOr(own *int64, planet int64, stream uint64) uint64 {
	if own != nil {
		return exact.Hash(0, uint64(*own))
	}
	return exact.Hash(exact.Hash(0, uint64(planet)), stream)
}

// compileLayers seeds a layer by its place in its list and not by its biome, so that renaming or reordering biomes
// moves no ground.
func (g *Generator) compileLayers(layers []terrain.Layer, stream uint64) []*relief {
	compiled := make([]*relief, len(layers))
	for i := range layers {
		compiled[i] = newRelief(&layers[i], seedOr(layers[i].Seed, g.planet.Seed, stream+uint64(i)<<8), g.shape)
	}
	return compiled
}

func (g *Generator) fractal(seed uint64, amplitude, wavelength float64, octaves int) *relief {
	l := terrain.NewLayer()
	l.Amplitude, l.Wavelength, l.Octaves = amplitude, wavelength, octaves
	return newRelief(&l, seed, g.shape)
}

// WithCells returns the generator with other biomes in its cells. The list must not change afterwards.
func (g *Generator) WithCells(biomes []uint8) *Generator {
	next := *g
	next.composed = biomes
	next.alike = !slices.ContainsFunc(biomes, func(b uint8) bool { return b != biomes[0] })
	return &next
}

// Planet returns the settings.
func (g *Generator) Planet() *terrain.Planet { return g.planet }

// Shape returns the geometry.
func (g *Generator) Shape() *terrain.Shape { return g.shape }

// Cells returns each cell's site, its biome before generation brushes and its biome now. The lists are shared.
func (g *Generator) Cells() (sites []terrain.Vec, natural, composed []uint8) {
	return g.cells.sites, g.natural, g.composed
}

// Climate returns a cell's climate.
func (g *Generator) Climate(cell int) terrain.Climate { return g.cells.climates[cell] }

// CellsIn lists the cells whose sites lie in a ball.
func (g *Generator) CellsIn(b terrain.Ball) (cells []int) {
	for _, site := range g.cells.tree.within(nil, b, 0) {
		cells = append(cells, int(site.cell))
	}
	return cells
}

// CellReach returns a ball outside which a cell has no weight.
func (g *Generator) CellReach(cell int) terrain.Ball {
	// The warp moves a point by up to √3 of its amplitude, both away from its nearest site and back toward this one.
	m := &g.planet.BiomeMap
	return terrain.Ball{Center: g.cells.sites[cell], Radius: g.cells.gap + float64(g.cells.width*(m.Transition+float64(3.5*m.Warp)))}
}

// Approximate reports whether a layer answers from a stand-in for its image.
func (g *Generator) Approximate() bool {
	return slices.ContainsFunc(g.layers, (*relief).approximate) || slices.ContainsFunc(g.biomes, func(b biomeRelief) bool {
		return slices.ContainsFunc(b.layers, (*relief).approximate)
	})
}
