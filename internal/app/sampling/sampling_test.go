package sampling

import (
	"context"
	"errors"
	"slices"
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

func TestScatteredKeepsTheCallersOrder(t *testing.T) {
	settings := terrain.NewPlanet()
	settings.Radius, settings.Layers, settings.Drainage = 300, []terrain.Layer{terrain.NewLayer()}, new(terrain.NewDrainage())
	planet, err := ground.Compile(&settings, nil)
	if err != nil {
		t.Fatal(err)
	}
	s, err := planet.Exact(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, count := range []int{0, 1, 777} {
		points, got, want := make([]terrain.Vec, count), make([]ground.Sample, count), make([]ground.Sample, count)
		for i := range points {
			points[i] = s.Shape().Spread(i, count)
		}
		s.SamplePoints(points, 0, want)
		if err := Scattered(t.Context(), s, points, 0, got, nil); err != nil || !slices.Equal(got, want) {
			t.Errorf("%d points differ from SamplePoints: %v", count, err)
		}
		if err := Scattered(cancelled, s, points, 0, got, nil); !errors.Is(err, context.Canceled) {
			t.Errorf("%d points, cancelled: %v", count, err)
		}
	}
}
