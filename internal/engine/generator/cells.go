package generator

import (
	"math"

	"github.com/aquilax/go-perlin"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// ByRings stands in a list of the cells' biomes for a cell that the rings layout decides.
const ByRings = 255

// cellMap is the Voronoi cells of a world. It does not depend on the biomes, so tuning those keeps it.
type cellMap struct {
	width    float64 // of a usual cell
	gap      float64 // no point of the world is farther than this from a site
	seed     uint64
	sites    []terrain.Vec
	climates []terrain.Climate
	tree     siteTree
}

func newCellMap(shape *terrain.Shape, resolution int, seed uint64) *cellMap {
	const jitterSpan = 0.8 // cells; less than 1 keeps the sites apart
	drawn := uint64(0)
	m := &cellMap{width: shapes.CellWidth(shape.Radius(), resolution), seed: seed}
	m.sites = shapes.Of(shape).JitteredGrid(resolution, func() float64 {
		drawn++
		return float64((exact.Fraction(exact.Hash(seed, drawn)) - 0.5) * jitterSpan)
	})
	m.tree = newSiteTree(m.sites)
	m.gap = 2.5 * max(m.width, shape.Area()/float64(len(m.sites))/m.width) // a very long ring has stretched cells
	if !shapes.Of(shape).Overhangs() {
		m.gap *= 0.6 // only a disc lacks the sites past its rim
	}

	warmth, rain := newClimateField(seed, 1), newClimateField(seed, 2)
	m.climates = make([]terrain.Climate, len(m.sites))
	for i, site := range m.sites {
		cold, at := shapes.Of(shape).Coldness(site), site.Scale(1/shape.Radius())
		sway := 0.4 * (1 - float64(cold*cold)) // none at the poles, which so keep their caps
		m.climates[i] = terrain.Climate{
			Temperature: exact.Clamp(1-cold+float64(sway*warmth.at(at)), 0, 1),
			Moisture:    exact.Clamp(0.5+rain.at(at), 0, 1),
		}
	}
	return m
}

// natural gives each cell the natural biome whose climate is nearest its own.
func (m *cellMap) natural(biomes []terrain.Biome) []uint8 {
	const tie = 1e-12 // in squared distance
	chosen := make([]uint8, len(m.sites))
	var nearest []uint8
	for cell, climate := range m.climates {
		least := math.Inf(1)
		for i := range biomes {
			if !biomes[i].Natural {
				continue
			}
			dt, dm := biomes[i].Climate.Temperature-climate.Temperature, biomes[i].Climate.Moisture-climate.Moisture
			if d := float64(dt*dt) + float64(dm*dm); d < least-tie {
				least, nearest = d, append(nearest[:0], uint8(i))
			} else if d <= least+tie {
				nearest = append(nearest, uint8(i))
			}
		}
		chosen[cell] = nearest[exact.Hash(^m.seed, uint64(cell))%uint64(len(nearest))]
	}
	return chosen
}

// climateField is slow noise of about ±0.5 over coordinates in radii.
type climateField struct{ noise *perlin.Perlin }

func newClimateField(seed, which uint64) climateField {
	return climateField{perlin.NewPerlin(2, 2, 3, int64(exact.Hash(which, seed)>>1))}
}

func (f climateField) at(p terrain.Vec) float64 {
	// go-perlin turns two-dimensional below zero and repeats every 256, so its input is wrapped into that span.
	wrap := func(x float64) float64 {
		x = float64(x*1.7) + 100.37
		return x - float64(256*math.Floor(x/256))
	}
	// Its sums may be fused, so the last bits are dropped to let processors agree.
	return float64(math.Round(f.noise.Noise3D(wrap(p.X), wrap(p.Y), wrap(p.Z))*4096) / 4096)
}
