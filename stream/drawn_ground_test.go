package stream

import (
	"math"
	"testing"

	"example.com/planetview/terrain"
)

func TestDrawnHeightIsThatOfTheMeshOnTheScreen(t *testing.T) {
	for _, kind := range allShapes {
		p, other := compile(t, hills(kind)), compile(t, hills(kind))
		shape, r := p.Snapshot().Shape(), newHarness(t, Config{}, p)
		frame := shape.Frame(terrain.Place{})
		if _, ok := r.DrawnHeight(p, frame.Origin); ok {
			t.Errorf("%s: there is a height before the first frame", kind)
		}
		view := viewFrom(p, terrain.Place{}, 60, 0, -35)
		view.NoFoliage, view.Quality.PostPixels = true, 16
		f := r.settle(view)
		for k := range 10 {
			point, _ := shape.Drop(frame.At(float64(3+k), float64(50+11*k)))
			height, ok := r.DrawnHeight(p, point)
			if above, on := r.heightAboveDrawn(f, shape.Lift(point, height)); !ok || on == nil || math.Abs(above) > 0.05 {
				t.Errorf("%s: point %d is %.3f m above the mesh, found: %v", kind, k, above, ok)
			}
		}
		if _, ok := r.DrawnHeight(other, frame.Origin); ok {
			t.Errorf("%s: a planet that is not streamed has a height", kind)
		}
	}
}
