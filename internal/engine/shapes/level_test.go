package shapes_test

import (
	"testing"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func TestLevelForIsTheCoarsestThatIsFineEnough(t *testing.T) {
	shape := terrain.NewShape(testworld.Level("sphere", 0))
	for spacing, want := range map[float64]int{1e9: 0, shape.Spacing(1): 1, 0.99 * shape.Spacing(1): 2, 0: shape.MaxLevel()} {
		if got := shapes.LevelFor(shape, spacing); got != want {
			t.Errorf("for %v m it is %d, want %d", spacing, got, want)
		}
	}
}
