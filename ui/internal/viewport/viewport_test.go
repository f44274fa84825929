package viewport_test

import (
	"math"
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/notify"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/session"
	"example.com/planetview/ui/internal/viewport"
)

func TestCoarseSamplesOfDrainedGroundAreCloseEnoughForTheView(t *testing.T) {
	settings, hills := testworld.Level("sphere", 1000), terrain.NewLayer()
	settings.Radius, settings.MaxLevel, settings.TileSize = 1e6, nil, terrain.NewPlanet().TileSize
	hills.Wavelength, hills.Amplitude = 2e5, 1500
	settings.Layers, settings.Drainage = []terrain.Layer{hills}, new(terrain.NewDrainage())
	settings.Drainage.Resolution = new(32)
	planet, err := ground.Compile(settings, nil)
	if err == nil {
		_, err = planet.Exact(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	s := session.New(&notify.Center{})
	s.Open(session.File{Cache: &ground.Scene{Planets: []*ground.Planet{planet}}})
	view, rng, coarse := viewport.New(s), testworld.NewRand(1, settings), 0
	view.Rect.Max = screen.Point{X: 800, Y: 600}
	for range 10 {
		point := s.Shape().Point(rng.Place())
		for _, altitude := range []float64{2, 500, 1e4, 1e6} {
			view.Camera = camera.At(s.Shape(), point, s.Height(point)+altitude, 0, -90)
			if got := view.Altitude(); math.Abs(got-altitude) > altitude/200 {
				t.Errorf("an altitude of %v m reads as %v", altitude, got)
			}
			off := view.Project(point).Position.Sub(s.Shape().Lift(point, s.Height(point))).Len()
			if off > 4*view.PixelSize(altitude) {
				t.Errorf("from %v m, a point is drawn %v m off the ground", altitude, off)
			} else if off > 0.01 {
				coarse++
			}
		}
	}
	if coarse == 0 {
		t.Error("every point was sampled at the finest level")
	}
}
