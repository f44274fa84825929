package biome_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func weigh(g *procedural.Generator, points []terrain.Vec) *procedural.Batch {
	b := new(procedural.Batch)
	b.Reset(len(points), 0)
	for i, point := range points {
		b.SetPoint(i, point)
	}
	b.Bound()
	b.Clear(b.Len())
	g.BiomeWeights(b)
	return b
}

func weightOf(b *procedural.Batch, biome, point int) float64 {
	if k := slices.Index(b.Biomes, uint8(biome)); k >= 0 {
		return b.Weights[k][point]
	}
	return 0
}

func spread(s *terrain.Shape, n int) (points []terrain.Vec) {
	for i := range n {
		points = append(points, s.Spread(i, n))
	}
	return points
}

func smoothstep(x float64) float64 {
	x = max(0, min(x, 1))
	return x * x * (3 - 2*x)
}

func TestRingWeightsEqualTheFormula(t *testing.T) {
	testworld.EachShape(t, func(t *testing.T, p *terrain.Planet, s *terrain.Shape, rng *testworld.Rand) {
		p.BiomeMap.Layout, p.BiomeMap.Center, p.Biomes[1].Natural = terrain.Rings, terrain.Place{30, 170}, false
		for i, edge := range [][2]float64{{800, 300}, {1, 1}, {1000, 400}, {2000, 0}, {2600, 100}, {5, 5}} {
			p.Biomes[i].RingRadius, p.Biomes[i].BlendRadius = &edge[0], edge[1]
		}
		points := make([]terrain.Vec, 2000)
		for i := range points {
			points[i] = s.Point(rng.Near(p.BiomeMap.Center, 3200))
		}
		batch := weigh(procedural.New(p, nil), points)
		for i, point := range points {
			distance, left := s.Distance(s.Point(p.BiomeMap.Center), point), 1.0
			for k, b := range p.Biomes {
				want := left * smoothstep((*b.RingRadius+b.BlendRadius-distance)/(2*b.BlendRadius))
				if !b.Natural {
					want = 0
				} else if k == len(p.Biomes)-1 {
					want = left
				}
				if left -= want; math.Abs(weightOf(batch, k, i)-want) > 1e-9 {
					t.Fatalf("%v m out, %s weighs %v, want %v", distance, b.Name, weightOf(batch, k, i), want)
				}
			}
		}
	})
}

func TestEdgeNoiseMovesARingsEdgeByAtMostItsMetres(t *testing.T) {
	p := testworld.Level("flat", 0)
	p.BiomeMap.Layout, p.BiomeMap.EdgeNoise, p.Biomes[0].RingRadius, p.Biomes[1].Natural = terrain.Rings, 200, new(3000.0), true
	g := procedural.New(p, nil)
	points, farthest := spread(g.Shape(), 20_000), 0.0
	batch := weigh(g, points)
	for i, point := range points {
		if (point.Len() < 3000) != (weightOf(batch, 0, i) == 1) {
			farthest = max(farthest, math.Abs(point.Len()-3000))
		}
	}
	if farthest < 40 || farthest > 200 {
		t.Errorf("the edge moves by up to %v m", farthest)
	}
}

func TestCellWeightsEqualABruteForceSumOverAllSites(t *testing.T) {
	testworld.EachShape(t, func(t *testing.T, p *terrain.Planet, s *terrain.Shape, rng *testworld.Rand) {
		for _, transition := range []float64{0, 0.3, 2} {
			p.BiomeMap.Warp, p.BiomeMap.Transition = 0, transition
			g := procedural.New(p, nil)
			sites, _, cells := g.Cells()
			points := spread(s, 128)
			for range 6 {
				at := rng.Place()
				for range batch.BlockSize {
					points = append(points, s.Point(rng.Near(at, 150)))
				}
			}
			batch, width := weigh(g, points), transition*p.Radius*math.Pi/16
			for i, point := range points {
				distances, want, sum := make([]float64, len(sites)), make([]float64, len(p.Biomes)), 0.0
				for cell, site := range sites {
					distances[cell] = site.Sub(point).Len()
				}
				nearest := slices.Min(distances)
				for cell, distance := range distances {
					w := 1.0
					if distance > nearest {
						w = smoothstep(1 - (distance-nearest)/width)
					}
					want[cells[cell]], sum = want[cells[cell]]+w, sum+w
				}
				for biome := range want {
					if got := weightOf(batch, biome, i); math.Abs(got-want[biome]/sum) > 1e-9 {
						t.Fatalf("transition %v, point %d: biome %d weighs %v, want %v", transition, i, biome, got, want[biome]/sum)
					}
				}
			}
		}
	})
}

func TestACellHasNoWeightOutsideItsReach(t *testing.T) {
	testworld.EachShape(t, func(t *testing.T, p *terrain.Planet, s *terrain.Shape, rng *testworld.Rand) {
		p.BiomeMap.Blend = []terrain.Blend{terrain.NearestBlend, terrain.SmoothBlend}[rng.IntN(2)]
		g, points := procedural.New(p, nil), spread(s, 4000)
		sites, _, _ := g.Cells()
		for range 8 {
			cell, cells := rng.IntN(len(sites)), make([]uint8, len(sites))
			cells[cell] = 1
			batch := weigh(g.WithCells(cells), points)
			for i, point := range points {
				if weightOf(batch, 1, i) > 0 && !g.CellReach(cell).Touches(terrain.Ball{Center: point}) {
					t.Fatalf("cell %d counts %v m from its site", cell, point.Sub(sites[cell]).Len())
				}
			}
		}
	})
}

func TestCellsTakeTheNearestNaturalClimateAndShareTies(t *testing.T) {
	p := testworld.Varied("sphere")
	for i, temperature := range []float64{0, 0.6, 0.6, 0.61, 0, 0} {
		p.Biomes[i].Climate, p.Biomes[i].Natural = terrain.Climate{Temperature: temperature, Moisture: 0.5}, i < 3
	}
	g := procedural.New(p, nil)
	sites, _, cells := g.Cells()
	counts := make([]int, len(p.Biomes))
	for cell, biome := range cells {
		counts[biome]++
		latitude := math.Abs(g.Shape().Place(sites[cell])[0])
		if latitude > 70 && biome != 0 || latitude < 15 && biome == 0 || (g.Climate(cell).Temperature < 0.3) != (biome == 0) {
			t.Errorf("a cell at latitude %v with climate %v has biome %d", latitude, g.Climate(cell), biome)
		}
	}
	if len(cells) != 6*8*8 || min(counts[1], counts[2]) < 100 || counts[3]+counts[4]+counts[5] > 0 {
		t.Errorf("cells by biome: %v", counts)
	}
}

func TestSmoothWeightsEqualAProductOverAllSites(t *testing.T) {
	testworld.EachShape(t, func(t *testing.T, p *terrain.Planet, s *terrain.Shape, rng *testworld.Rand) {
		for _, transition := range []float64{0, 0.3, 2} {
			p.BiomeMap.Blend, p.BiomeMap.Warp, p.BiomeMap.Transition = terrain.SmoothBlend, 0, transition
			g := procedural.New(p, nil)
			sites, _, cells := g.Cells()
			points := spread(s, batch.BlockSize)
			for at := rng.Place(); len(points) < 2*batch.BlockSize; {
				points = append(points, s.Point(rng.Near(at, 400)))
			}
			all, width := weigh(g, points), transition*p.Radius*math.Pi/16
			for i, point := range points {
				want, sum, alone := make([]float64, len(p.Biomes)), 0.0, weigh(g, points[i:i+1])
				for cell, site := range sites {
					w := 1.0
					for _, other := range sites {
						if other != site && w > 0 {
							w *= smoothstep(0.5 + point.Sub(site.Add(other).Scale(0.5)).Dot(site.Sub(other).Unit())/min(width, g.CellWidth()))
						}
					}
					if transition > 1 {
						w += 16 * math.Pow((transition-1)*max(1-math.Pow(point.Sub(site).Len()/(0.75*width), 2), 0), 3)
					}
					want[cells[cell]], sum = want[cells[cell]]+w, sum+w
				}
				for biome := range want {
					if got := weightOf(all, biome, i); math.Abs(got-want[biome]/sum) > 1e-9 || got != weightOf(alone, biome, 0) {
						t.Fatalf("transition %v, point %d: biome %d weighs %v, and %v alone, want %v", transition, i, biome, got, weightOf(alone, biome, 0), want[biome]/sum)
					}
				}
			}
		}
	})
}

func TestOnlyTheSmoothBlendIsSteepestOnTheBorder(t *testing.T) {
	for blend, want := range map[terrain.Blend]bool{terrain.NearestBlend: false, terrain.SmoothBlend: true} {
		p := testworld.Level("flat", 0)
		p.BiomeMap.Blend, p.BiomeMap.Warp = blend, 0
		g := procedural.New(p, nil)
		sites, _, _ := g.Cells()
		own := g.CellsIn(terrain.Ball{Radius: g.CellWidth()})[0]
		nearest := slices.MinFunc(slices.Delete(slices.Clone(sites), own, own+1), func(a, b terrain.Vec) int {
			return cmp.Compare(a.Sub(sites[own]).Len(), b.Sub(sites[own]).Len())
		})
		cells := make([]uint8, len(sites))
		cells[own] = 1
		fallAt := func(metres float64) float64 {
			way := nearest.Sub(sites[own]).Unit()
			at := nearest.Add(sites[own]).Scale(0.5).Add(way.Scale(metres))
			b := weigh(g.WithCells(cells), []terrain.Vec{at, at.Add(way)})
			return weightOf(b, 1, 0) - weightOf(b, 1, 1)
		}
		if got := fallAt(0) > max(fallAt(-60), fallAt(60)); got != want {
			t.Errorf("%s falls by %v, %v and %v a metre", blend, fallAt(-60), fallAt(0), fallAt(60))
		}
	}
}
