package ground_test

import (
	"math"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/testing/landform"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// A failure here means that the ground of released projects has moved.
func TestDrainedGroundIsFrozen(t *testing.T) {
	for name, c := range map[string]struct {
		settings *terrain.Planet
		want     uint64
	}{
		"6 km":  {drainable("sphere", 6000, 1, 32), 0xe03b30319d34c573},
		"Earth": {drainable("sphere", 6371e3, 15, 32), 0x1611c92efe5f1508},
		"ring":  {drainable("ring", 6000, 1, 32), 0xc07b0db851518b4d},
		"flat":  {drainable("flat", 6000, 1, 32), 0xcf06ff3a89f4f718},
	} {
		desert := testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) {
			b.Operation, b.Radius, b.RainFactor = brushes.Land, c.settings.Radius/3, 0.02
		})
		s := world(t, c.settings, desert)
		var hash uint64
		for k := range 12 {
			centre, finest := s.Shape().Spread(k, 12), s.Shape().MaxLevel()
			if k < 2 {
				centre = s.Shape().Point(terrain.Place{})
			}
			level := max(finest-k%4*finest/3, 0)
			for _, sample := range landform.SampleSquare(s, centre, 64*s.Shape().Spacing(level), 32, level).Samples {
				for _, value := range []float64{sample.Height, sample.Water, sample.Discharge} {
					hash = exact.Hash(hash, math.Float64bits(value))
				}
			}
		}
		if hash != c.want {
			t.Errorf("%s hashes to %#x, want %#x", name, hash, c.want)
		}
	}
}
