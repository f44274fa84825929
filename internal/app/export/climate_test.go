package export

import (
	"path/filepath"
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

func TestMapsOfTheClimateAreItsSamples(t *testing.T) {
	settings := hills(terrain.Sphere)
	settings.Climate = new(terrain.NewPlanetClimate())
	planet := must(ground.Compile(settings, nil))
	o := MapOptions{Job: into(t, "maps"), At: &site, Extent: 300, Size: blockColumns + 5, NoFoliage: true}
	must(Maps(t.Context(), planet, nil, o))
	s, places := planet.Snapshot(), regionPlaces(terrain.Sphere, o.Extent, o.Size)
	temperatures := readHeights(filepath.Join(o.Output, "temperature.exr"), nil).Values()
	rains := readHeights(filepath.Join(o.Output, "rain.exr"), nil).Values()
	for i := 0; i < o.Size*o.Size; i += 7 {
		at := places(i%o.Size, i/o.Size)
		want := s.Climates([]terrain.Vec{s.Shape().Point(at)}, []float64{s.Sample(at).Height})[0]
		if !near(float64(temperatures[i]), want.Temperature, 1e-3) || !near(float64(rains[i]), want.Rain, 1e-2) {
			t.Fatalf("pixel %d has %v °C and %v mm, unlike %+v", i, temperatures[i], rains[i], want)
		}
	}
}
