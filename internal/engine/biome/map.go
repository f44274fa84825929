// Package biome evaluates a planet's biome map: the weight of each biome at a point, and the vertex colour that follows.
//
// The map is a Voronoi diagram of jittered sites, whose borders are domain-warped and blended. With the cells layout a
// cell takes the natural biome nearest its climate. With the rings layout it defers to concentric rings round a centre.
// Generation brushes then replace the biomes of whole cells.
//
// The climate layout has no cells, and its own map: ClimateMap.
package biome

import (
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/terrain"
)

// ByRings takes the place of a biome's index for a cell that the rings layout decides.
const ByRings = 255

// Each use of the map's seed hashes it with its own number. The project format fixes them.
const (
	warpStream     = 6
	ringEdgeStream = 7
	raggedStream   = 8
)

// Map is a compiled biome map. It is immutable.
type Map struct {
	planet *terrain.Planet
	shape  *terrain.Shape

	cells    *voronoi
	natural  []uint8 // each cell's biome by climate, or ByRings
	composed []uint8 // the same after generation brushes
	uniform  bool    // every composed cell has the same biome
	warp     [3]*layer.Layer
	rings    *ringMap // nil with the cells layout
}

// NewMap compiles the biome map of a planet that passes Check. It reuses the cells of an earlier map, which may be
// nil, if they would be the same.
func NewMap(p *terrain.Planet, shape *terrain.Shape, seed uint64, earlier *Map) *Map {
	m := &Map{planet: p, shape: shape}
	resolution := p.BiomeMap.CellResolution
	if earlier != nil && earlier.shape.Equal(shape) && earlier.cells.seed == seed && earlier.planet.BiomeMap.CellResolution == resolution {
		m.cells = earlier.cells
	} else {
		m.cells = newVoronoi(shape, resolution, seed)
	}
	if p.BiomeMap.Layout == terrain.Rings {
		m.natural, m.rings = batch.Filled(nil, len(m.cells.sites), uint8(ByRings)), newRingMap(p, shape, exact.Hash(seed, ringEdgeStream))
	} else {
		m.natural = m.cells.naturalBiomes(p.Biomes)
	}
	for axis := range m.warp {
		m.warp[axis] = layer.NewFBM(exact.Hash(seed, warpStream+uint64(axis)<<8), p.BiomeMap.Warp*m.cells.width, 1.2*m.cells.width, 4, shape)
	}
	return m.WithCells(m.natural)
}

// WithCells returns the map with other biomes in its cells. The list must not change afterwards.
func (m *Map) WithCells(biomes []uint8) *Map {
	next := *m
	next.composed = biomes
	next.uniform = !slices.ContainsFunc(biomes, func(b uint8) bool { return b != biomes[0] })
	return &next
}

// Cells returns each cell's site, its biome before generation brushes and its biome after them. The lists are shared.
func (m *Map) Cells() (sites []terrain.Vec, natural, composed []uint8) {
	return m.cells.sites, m.natural, m.composed
}

// CellWidth returns the nominal width of a cell, in metres.
func (m *Map) CellWidth() float64 { return m.cells.width }

// Climate returns a cell's climate.
func (m *Map) Climate(cell int) terrain.Climate { return m.cells.climates[cell] }

// CellsIn lists the cells whose sites lie in a ball.
func (m *Map) CellsIn(b terrain.Ball) (cells []int) {
	for _, site := range m.cells.tree.within(nil, b, 0) {
		cells = append(cells, int(site.cell))
	}
	return cells
}

// CellReach returns a ball outside which a cell has no weight.
func (m *Map) CellReach(cell int) terrain.Ball {
	// The warp moves a point by up to √3 of its amplitude, both away from its nearest site and back toward this one.
	settings := &m.planet.BiomeMap
	blend := float64(m.cells.width * (settings.Transition + float64(3.5*settings.Warp)))
	return terrain.Ball{Center: m.cells.sites[cell], Radius: m.cells.coveringRadius + blend}
}
