package ground_test

import (
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func TestABrushClearsJustTheFoliageUnderHalfItsInfluence(t *testing.T) {
	settings, at := planted(testworld.Level("sphere", 5), asItIs), terrain.Place{20, 30}
	clearing := testworld.Stamp(at, func(b *brushes.Brush) { b.AffectHeight, b.ClearFoliage, b.Radius = false, true, 60 })
	planet := compile(t, settings, clearing)
	s := baked(t, planet)
	all := plantsAround(t, world(t, settings), at, 80)
	want := slices.DeleteFunc(slices.Clone(all), func(plant ground.Instance) bool {
		point, _ := s.Shape().Drop(plant.Position)
		return brush.Influence(clearing, s.Shape(), []terrain.Vec{point})[0] >= 0.5
	})
	for _, s := range []*ground.Snapshot{s, reopen(t, cacheOf(t, planet)).Snapshot()} {
		if got := plantsAround(t, s, at, 80); !slices.Equal(got, want) || len(want) == len(all) {
			t.Errorf("%d of %d instances are left, want %d", len(got), len(all), len(want))
		}
	}
}
