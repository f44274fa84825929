package biome

import (
	"math"

	"github.com/aquilax/go-perlin"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// voronoi is the cells of a biome map and their climates. It does not depend on the biomes, so an edit to those reuses it.
type voronoi struct {
	width          float64 // of a nominal cell
	coveringRadius float64 // no point of the world is farther than this from a site
	seed           uint64
	sites          []terrain.Vec
	climates       []terrain.Climate
	tree           kdTree
}

func newVoronoi(shape *terrain.Shape, resolution int, seed uint64) *voronoi {
	const jitterSpan = 0.8 // cells; less than 1 keeps the sites apart
	draws := uint64(0)
	v := &voronoi{width: shapes.CellWidth(shape.Radius(), resolution), seed: seed}
	v.sites = shapes.Of(shape).JitteredGrid(resolution, func() float64 {
		draws++
		return float64((exact.Fraction(exact.Hash(seed, draws)) - 0.5) * jitterSpan)
	})
	v.tree = newKDTree(v.sites)
	v.coveringRadius = 2.5 * max(v.width, shape.Area()/float64(len(v.sites))/v.width) // a very long ring has stretched cells
	if !shapes.Of(shape).Overhangs() {
		v.coveringRadius *= 0.6 // an overhanging grid lacks the sites past the rim, and needs the wider bound
	}

	temperature, moisture := newClimateNoise(seed, 1), newClimateNoise(seed, 2)
	v.climates = make([]terrain.Climate, len(v.sites))
	for i, site := range v.sites {
		cold, at := shapes.Of(shape).Coldness(site), site.Scale(1/shape.Radius())
		noiseAmplitude := 0.4 * (1 - float64(cold*cold)) // 0 at the poles, so that they are always cold
		v.climates[i] = terrain.Climate{
			Temperature: exact.Clamp(1-cold+float64(noiseAmplitude*temperature.at(at)), 0, 1),
			Moisture:    exact.Clamp(0.5+moisture.at(at), 0, 1),
		}
	}
	return v
}

// naturalBiomes gives each cell the natural biome whose climate is nearest its own. A hash of the cell breaks ties.
func (v *voronoi) naturalBiomes(biomes []terrain.Biome) []uint8 {
	const tie = 1e-12 // in squared distance
	chosen := make([]uint8, len(v.sites))
	var nearest []uint8
	for cell, climate := range v.climates {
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
		chosen[cell] = nearest[exact.Hash(^v.seed, uint64(cell))%uint64(len(nearest))]
	}
	return chosen
}

// climateNoise is low-frequency Perlin noise of about ±0.5, over points divided by the radius.
type climateNoise struct{ noise *perlin.Perlin }

func newClimateNoise(seed, stream uint64) climateNoise {
	return climateNoise{perlin.NewPerlin(2, 2, 3, int64(exact.Hash(stream, seed)>>1))}
}

func (f climateNoise) at(p terrain.Vec) float64 {
	// go-perlin gives 2D noise for z < 0 and repeats every 256, so its input is wrapped into that span.
	wrap := func(x float64) float64 {
		x = float64(x*1.7) + 100.37
		return x - float64(256*math.Floor(x/256))
	}
	// The compiler may fuse its multiply-adds, so the result is rounded to 1/4096, on which processors agree.
	return float64(math.Round(f.noise.Noise3D(wrap(p.X), wrap(p.Y), wrap(p.Z))*4096) / 4096)
}
