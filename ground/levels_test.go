package ground_test

import (
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func TestDetailLevelsAreWhereBrushesFirstShow(t *testing.T) {
	here, there := terrain.Place{10, 10}, terrain.Place{-40, 90}
	limited := func(at terrain.Place, levels int) *brushes.Brush {
		return testworld.Stamp(at, func(b *brushes.Brush) { b.LevelsFromMax = levels })
	}
	s := world(t, testworld.Level("sphere", 0), limited(here, 1), limited(here, 3), limited(here, 1), limited(there, 0), limited(there, 5))
	for at, want := range map[terrain.Place][]int{here: {2, 4}, there: nil} {
		if got := s.DetailLevels(terrain.Ball{Center: s.Shape().Point(at), Radius: 10}); !slices.Equal(got, want) {
			t.Errorf("at %v they are %v, want %v", at, got, want)
		}
	}
}
