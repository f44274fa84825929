package ground_test

import (
	"bytes"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// mappedEarth returns a planet of Earth's size with the default climate, a sea at 0, and its heights from a map.
func mappedEarth(heights *field.Field) *terrain.Planet {
	p, layer := terrain.NewPlanet(), terrain.NewLayer()
	layer.Kind, layer.File, layer.Image, layer.Scale = terrain.Heightmap, "map.tif", &field.Map{Field: heights}, 1
	p.Radius, p.SeaLevel, p.Layers, p.Climate = 6371e3, new(0.0), []terrain.Layer{layer}, new(terrain.NewPlanetClimate())
	return &p
}

// oneContinent has level land from 10° to 70° north and from 40° west to 40° east.
func oneContinent() *terrain.Planet {
	const width, height = 180, 90
	heights := slices.Repeat([]float32{-100}, width*height)
	for y := 10; y < 40; y++ {
		for x := 70; x < 110; x++ {
			heights[y*width+x] = 100
		}
	}
	return mappedEarth(field.New(width, height, heights))
}

func climatesOf(s *ground.Snapshot, points []terrain.Vec) ([]ground.Sample, []ground.Climate) {
	samples, heights := samplesOf(s, points, s.Shape().MaxLevel()), make([]float64, len(points))
	for i, sample := range samples {
		heights[i] = sample.Height
	}
	return samples, s.Climates(points, heights)
}

func climateAt(s *ground.Snapshot, at terrain.Place) ground.Climate {
	_, climates := climatesOf(s, []terrain.Vec{s.Shape().Point(at)})
	return climates[0]
}

func sameClimate(a, b *ground.Snapshot) bool {
	points := spreadOver(a.Shape(), 500)
	_, first := climatesOf(a, points)
	_, second := climatesOf(b, points)
	return slices.Equal(first, second)
}

// meridianRange is 3 km high, and runs along a meridian from 30° to 60° north.
func meridianRange(longitude, width float64) *brushes.Brush {
	return testworld.Spline([]terrain.Place{{30, longitude}, {60, longitude}}, func(b *brushes.Brush) {
		b.Stage, b.Radius, b.HeightDelta = brushes.Geography, width/2, 3000
	})
}

func TestARangeAcrossTheWesterliesCastsARainShadow(t *testing.T) {
	for _, c := range []struct{ longitude, width float64 }{{-32, 100e3}, {0, 400e3}, {32, 1000e3}} {
		s := world(t, oneContinent(), meridianRange(c.longitude, c.width))
		for _, latitude := range []float64{40, 45, 50, 55} {
			foot := c.width / 2 / 111.2e3 / math.Cos(latitude*math.Pi/180)
			windward, lee := climateAt(s, terrain.Place{latitude, c.longitude - foot}), climateAt(s, terrain.Place{latitude, c.longitude + foot})
			if windward.Rain < 2*lee.Rain || windward.Rain < 300 {
				t.Errorf("at %v° the range %+v has %.0f mm to windward and %.0f mm in its lee", latitude, c, windward.Rain, lee.Rain)
			}
		}
	}
}

func TestTheClimateHasTheSameBitsFromACacheWithAnyWorkersAndAfterAnyEdits(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	settings, list := oneContinent(), testworld.InFileOrder(meridianRange(0, 400e3))
	direct := compile(t, settings, list...)
	cache := cacheOf(t, direct)
	if read := reopen(t, cache); read.Snapshot().Approximate() || !sameClimate(read.Snapshot(), direct.Snapshot()) {
		t.Error("the cache does not answer as its project")
	}

	runtime.GOMAXPROCS(5)
	edited := compile(t, settings)
	level := baked(t, edited)
	must(t, edited.EditBrushes(nil, list))
	if !bytes.Equal(cacheOf(t, edited), cache) || sameClimate(edited.Snapshot(), level) {
		t.Error("adding the range did not give the climate of a planet that always had it")
	}
	must(t, edited.EditBrushes(list, nil))
	if s := edited.Snapshot(); s.Approximate() || !sameClimate(s, level) {
		t.Error("the undo did not bring the climate back at once")
	}
}

func TestRainfallAndSurfaceBrushesChangeTheClimateWithoutABake(t *testing.T) {
	peak, sea := terrain.Place{45, 0}, terrain.Place{45, 90}
	planet, settings := compile(t, oneContinent()), oneContinent()
	if s := planet.Snapshot(); !s.Approximate() || climateAt(s, terrain.Place{}).Koppen != "Af" || climateAt(s, terrain.Place{90, 0}).Koppen != "EF" {
		t.Error("before the first bake, the climate does not follow the latitude")
	}
	before := baked(t, planet)
	settings.Climate.Rainfall = 0.5
	must(t, planet.Recompile(settings, testworld.InFileOrder(
		testworld.Stamp(peak, func(b *brushes.Brush) { b.Radius, b.HeightDelta = 1e6, 4000 }),
		testworld.Stamp(sea, func(b *brushes.Brush) { b.Radius, b.HeightDelta, b.Warming, b.RainFactor = 1e6, -500, 20, 0.02 }),
	)))
	after := planet.Snapshot()
	if after.Approximate() {
		t.Error("a bake is pending")
	}
	if was, is := climateAt(before, peak), climateAt(after, peak); math.Abs(was.Temperature-is.Temperature-22) > 0.01 || is.Rain != was.Rain/2 || is.Koppen[0] != 'E' {
		t.Errorf("4 km up and with half the rain, %+v became %+v", was, is)
	}
	if was, is := climateAt(before, sea), climateAt(after, sea); math.Abs(is.Temperature-was.Temperature-20) > 0.01 || math.Abs(is.Rain-was.Rain/100) > 0.01 || is.Koppen != "BWh" {
		t.Errorf("over a deeper sea that is warmed and dried, %+v became %+v", was, is)
	}
}

func TestADraggedSettingOfTheClimateIsPreviewed(t *testing.T) {
	planet := compile(t, oneContinent())
	changed := changesOf(planet)
	planet.SetDragging(true)
	for _, temperature := range []float64{0, 30} {
		settings := oneContinent()
		settings.Climate.Temperature = temperature
		planet.BakeInBackground(false)
		must(t, planet.Recompile(settings, nil))
		stale := planet.Snapshot()
		for planet.BakeInBackground(true); planet.Snapshot() == stale; {
			<-changed
		}
		s, mean := planet.Snapshot(), 0.0
		_, climates := climatesOf(s, spreadOver(s.Shape(), 1000))
		for _, c := range climates {
			mean += c.Temperature / 1000
		}
		if !s.Approximate() || math.Abs(mean-temperature) > 0.2 || climateAt(s, terrain.Place{45, 90}).Wind.Len() < 1 {
			t.Errorf("no preview shows at %v °C: the mean is %.1f °C", temperature, mean)
		}
	}
	planet.BakeInBackground(false)
}

func TestOnlyASphereHasAClimate(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		settings := testworld.Level(shape, 0)
		if world(t, settings).Climates([]terrain.Vec{{Z: settings.Radius}}, []float64{0}) != nil {
			t.Error("a planet without the table has a climate")
		}
		settings.Climate = new(terrain.NewPlanetClimate())
		if _, err := ground.Compile(settings, nil); (err == nil) != (shape == "sphere") || err != nil && !strings.Contains(err.Error(), "for spheres") {
			t.Errorf("the error is %v", err)
		}
	})
}
