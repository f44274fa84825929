package viewport_test

import (
	"math"
	"slices"
	"testing"

	"example.com/planetview/brushes"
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

func TestAHillHidesWhatLiesBehindIt(t *testing.T) {
	hill := testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) { b.Serial, b.Radius, b.HeightDelta = 1, 60, 50 })
	settings := terrain.NewPlanet()
	planet, err := ground.Compile(&settings, []*brushes.Brush{hill})
	if err != nil {
		t.Fatal(err)
	}
	s := session.New(&notify.Center{})
	s.Open(session.File{Cache: &ground.Scene{Planets: []*ground.Planet{planet}}})
	view, frame := viewport.New(s), s.Shape().Frame(terrain.Place{})
	view.Rect.Max = screen.Point{X: 800, Y: 600}
	view.Camera = camera.At(s.Shape(), frame.At(0, -200), s.Height(frame.At(0, -200))+30, 0, -10)
	view.DrawnHeight = func(_ *ground.Planet, point terrain.Vec) (float64, bool) { return s.Height(point), true }
	var positions []terrain.Vec
	for _, p := range view.ProjectAll([]terrain.Vec{frame.At(0, -80), frame.At(0, -45), frame.At(130, 80), frame.At(0, 80)}) {
		positions = append(positions, p.Position)
	}
	if got, want := view.BehindGround(positions), []bool{false, false, false, true}; !slices.Equal(got, want) {
		t.Errorf("before, on, beside and behind the hill, hidden is %v", got)
	}
}

func TestOutlinesLieOnTheDrawnMeshAndOnTheGroundWhereThereIsNone(t *testing.T) {
	planet, err := ground.Compile(testworld.Level("sphere", 12), nil)
	if err != nil {
		t.Fatal(err)
	}
	s := session.New(&notify.Center{})
	s.Open(session.File{Cache: &ground.Scene{Planets: []*ground.Planet{planet}}})
	view, frame := viewport.New(s), s.Shape().Frame(terrain.Place{})
	view.Rect.Max = screen.Point{X: 800, Y: 600}
	view.Camera = camera.At(s.Shape(), frame.Origin, 300, 0, -90)
	points := []terrain.Vec{frame.At(-20, 0), frame.At(0, 0), frame.At(20, 0)}
	view.DrawnHeight = func(_ *ground.Planet, point terrain.Vec) (float64, bool) { return 15, point != points[1] }
	for i, p := range view.Drape(points) {
		if _, height := s.Shape().Drop(p.Position); math.Abs(height-[]float64{15, 12, 15}[i]) > 0.01 {
			t.Errorf("point %d lies at %v m", i, height)
		}
	}
}
