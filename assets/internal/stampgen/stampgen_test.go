package main

import (
	"maps"
	"math"
	"slices"
	"testing"

	"example.com/planetview/assets"
)

// pitted is rough ground, full of hollows, that stays above 0.
func pitted() *grid {
	bumps := noise(1, 0.3, 4)
	return heightFunc(func(x, y float64) float64 { return 1 + 0.3*bumps(x, y) }).sample(48)
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

func TestAllRainReachesTheEdge(t *testing.T) {
	g := pitted()
	arrived := 0.0
	for i, area := range routeFlow(g).area {
		if g.onEdge(i) {
			arrived += area
		}
	}
	if fallen := math.Pow(float64(g.side-2)*g.cell(), 2); !(math.Abs(arrived-fallen) < 1e-9) {
		t.Errorf("the rain of an area of %g reached the edge, of %g", arrived, fallen)
	}
}

func TestScreeIsKeptAndSlopesEase(t *testing.T) {
	tower := heightFunc(func(x, y float64) float64 { return gaussian(math.Hypot(x, y) / 0.15) }).sample(48)
	heap := tower.thermalEroded(1, 400)
	if before, after := sum(tower.values), sum(heap.values); math.Abs(before-after) > 1e-9 {
		t.Errorf("the volume went from %g to %g", before, after)
	}
	if steepest := slices.Max(heap.slopes().values); steepest > 1.1 {
		t.Errorf("a slope of %g still stands", steepest)
	}
}

func TestEveryStampHasARecipe(t *testing.T) {
	if names := slices.Sorted(maps.Keys(recipes)); !slices.Equal(names, assets.StampNames()) {
		t.Errorf("the recipes are %v, and the stamps %v", names, assets.StampNames())
	}
}

// Rivers magnify the last bit of a sum, which differs between processors, so only stamps without them are compared.
func TestRecipesMakeTheCommittedPixels(t *testing.T) {
	for _, name := range []string{"atoll", "crater"} {
		made := toImage(recipes[name]())
		stamp, _ := assets.Stamp(name)
		for i, value := range stamp.Values() {
			if got, want := float64(made.Gray16At(i%side, i/side).Y), float64(value)*math.MaxUint16; math.Abs(got-want) > 1.5 {
				t.Fatalf("%s: texel %d is %g, and committed as %g", name, i, got, want)
			}
		}
	}
}
