package main

import (
	"maps"
	"math"
	"slices"
	"testing"

	"example.com/planetview/assets"
	"example.com/planetview/internal/base/builtin"
)

func TestEveryMaterialHasARecipe(t *testing.T) {
	if names := slices.Sorted(maps.Keys(recipes)); !slices.Equal(names, slices.Sorted(slices.Values(assets.MaterialNames()))) {
		t.Errorf("the recipes are %v, and the materials %v", names, assets.MaterialNames())
	}
}

func TestNormalsPointAwayFromABump(t *testing.T) {
	c := newCanvas(builtin.Material{Size: 1}, 32)
	c.addPit(0.5, 0.5, 0.2, -0.5, 0, 0)
	right, up := c.normals()
	if east, west, north, south := right.at(20, 16), right.at(12, 16), up.at(16, 12), up.at(16, 20); min(east, north) < 0.6 || max(west, south) > 0.4 {
		t.Errorf("x is %.2f right of it and %.2f left; y is %.2f above it and %.2f below", east, west, north, south)
	}
}

// Where the horizon is 45° up on every side, half of the cosine-weighted sky is left.
func TestOcclusionAtTheBottomOfACone(t *testing.T) {
	cone := newField(128)
	for i := range cone.values {
		cone.values[i] = math.Hypot(float64(i%128-64), float64(i/128-64))
	}
	if open := occlusion(cone, 1).at(64, 64); math.Abs(open-0.5) > 1e-9 {
		t.Errorf("it sees %g of the sky", open)
	}
}
