package procedural_test

import (
	"math"
	"slices"
	"testing"

	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func generate(g *procedural.Generator, points []terrain.Vec) *procedural.Batch {
	b := new(procedural.Batch)
	b.Reset(len(points), 0)
	for i, point := range points {
		b.SetPoint(i, point)
	}
	b.Bound()
	b.Clear(b.Len())
	g.BiomeWeights(b)
	g.Continents(b)
	g.Heights(b)
	g.Colors(b)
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

// The walks cross biome borders, coasts, cube edges and corners, the poles and a ring's seam.
func TestHeightIsContinuous(t *testing.T) {
	testworld.EachShape(t, func(t *testing.T, p *terrain.Planet, s *terrain.Shape, _ *testworld.Rand) {
		const step, steepest = 0.25, 8
		p.Biomes[2].Water.Lakes = 0.3
		g, borders := procedural.New(p, nil), 0
		for _, at := range testworld.Landmarks(p) {
			frame, points := s.Frame(at), make([]terrain.Vec, 12_000)
			for i := range points {
				along := step * float64(i-len(points)/2)
				points[i] = frame.At(0.8*along, 0.6*along)
			}
			b := generate(g, points)
			borders += len(b.Biomes) - 1
			for i := 1; i < len(points); i++ {
				if rise := math.Abs(b.Height[i] - b.Height[i-1]); !(rise < step*steepest) {
					t.Fatalf("a step of %v m at %v", rise, s.Place(points[i]))
				}
			}
		}
		if borders == 0 {
			t.Error("the walks crossed no biome border")
		}
	})
}

func TestHeightMixesTheSeaFloorWithWeightedBiomes(t *testing.T) {
	p := testworld.Varied("sphere")
	for i := range p.Biomes {
		p.Biomes[i].Layers = nil
	}
	points := spread(terrain.NewShape(p), 3000)
	b, coast := generate(procedural.New(p, nil), points), 0
	for i, land := range b.Land {
		inland := 0.0
		for k := range p.Biomes {
			inland += weightOf(b, k, i) * p.Biomes[k].BaseHeight
		}
		if want := -150 + (inland+150)*land; math.Abs(b.Height[i]-want) > 1e-6 {
			t.Fatalf("height %v, want %v", b.Height[i], want)
		}
		if land > 0 && land < 1 {
			coast++
		}
	}
	if coast == 0 || !slices.Contains(b.Land, 0) || !slices.Contains(b.Land, 1) {
		t.Error("want sea, coast and land")
	}
}

func TestLakesCoverTheirFractionOfABiome(t *testing.T) {
	for _, share := range []float64{0, 0.1, 0.5, 1} {
		p := testworld.Level("sphere", 60)
		p.SeaLevel, p.Biomes[0].Water.Lakes = new(15.0), share
		g := procedural.New(p, nil)
		dry := slices.DeleteFunc(generate(g, spread(g.Shape(), 5000)).Height, func(h float64) bool { return h < 15 })
		if got := 1 - float64(len(dry))/5000; math.Abs(got-share) > 0.03 {
			t.Errorf("lakes = %v sinks %v", share, got)
		}
	}
}

func TestASeedOfItsOwnRerollsOnePartAlone(t *testing.T) {
	points := spread(terrain.NewShape(testworld.Varied("sphere")), 500)
	before := generate(procedural.New(testworld.Varied("sphere"), nil), points)
	for name, c := range map[string]struct {
		reroll       func(*terrain.Planet)
		land, biomes bool
	}{
		"planet":     {func(p *terrain.Planet) { p.Seed++ }, true, true},
		"continents": {func(p *terrain.Planet) { p.Continents.Seed = new(int64(5)) }, true, false},
		"biome map":  {func(p *terrain.Planet) { p.BiomeMap.Seed = new(int64(5)) }, false, true},
		"layer":      {func(p *terrain.Planet) { p.Biomes[1].Layers[0].Seed = new(int64(5)) }, false, false},
	} {
		p := testworld.Varied("sphere")
		c.reroll(p)
		after := generate(procedural.New(p, nil), points)
		land, biomes := !slices.Equal(after.Land, before.Land), !slices.EqualFunc(after.Weights, before.Weights, slices.Equal)
		if land != c.land || biomes != c.biomes || slices.Equal(after.Height, before.Height) {
			t.Errorf("rerolling the %s moves land: %v, biomes: %v", name, land, biomes)
		}
	}
}
