package thematic

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

func TestBiomesOfOneColourAreToldApart(t *testing.T) {
	for _, c := range []struct {
		count int
		least float64
	}{{2, minContrast}, {24, minContrast}, {255, 0.02}} {
		settings := terrain.NewPlanet()
		settings.Biomes = slices.Repeat(settings.Biomes, c.count)
		colors := BiomeColors(&settings)
		if colors[0] != settings.Biomes[0].Material.Color {
			t.Errorf("the first biome is %v, and not its own colour", colors[0])
		}
		for i, color := range colors {
			for _, other := range append(slices.Clone(colors[:i]), SeaColor) {
				if d := perceived(color).Sub(perceived(other)).Len(); d < c.least {
					t.Fatalf("of %d biomes, number %d is %.3f from another", c.count, i, d)
				}
			}
		}
		fewer := settings
		fewer.Biomes = fewer.Biomes[:c.count-1]
		if !slices.Equal(BiomeColors(&fewer), colors[:c.count-1]) {
			t.Error("adding a biome changed the others' colours")
		}
	}
}

func TestEveryKoppenClassHasAColourOfItsOwn(t *testing.T) {
	seen := map[uint32]bool{}
	for _, name := range ground.KoppenClasses() {
		class, known := koppenClasses[name]
		if !known || seen[class.color] {
			t.Errorf("%s has none", name)
		}
		seen[class.color] = true
	}
	if len(seen) > 1<<classBits {
		t.Errorf("%d classes do not fit a column's entries", len(seen))
	}
}

func TestAValueFallsInTheBandBetweenItsEdges(t *testing.T) {
	for _, s := range []scale{temperatureScale, rainScale, windScale} {
		for k, edge := range s.edges {
			if below, above := int(s.position(edge-0.01)), int(s.position(edge+0.01)); below != k || above != k+1 {
				t.Errorf("round %v lie bands %d and %d", edge, below, above)
			}
		}
	}
	for _, celsius := range []float64{-80, -12, 3, 60} {
		if step := temperatureScale.position(celsius+temperatureBand) - temperatureScale.position(celsius); math.Abs(step-1) > 1e-12 {
			t.Errorf("at %v °C a band is %v", celsius, step)
		}
	}
}

func TestCompassPoints(t *testing.T) {
	shape := terrain.NewShape(new(terrain.NewPlanet()))
	f := shape.Frame(terrain.Place{30, 40})
	var got []string
	for _, direction := range []terrain.Vec{f.North, f.East, f.North.Scale(-1), f.North.Sub(f.East)} {
		got = append(got, compassPoint(shape, f.Origin, direction))
	}
	if fmt.Sprint(got) != "[N E S NW]" {
		t.Errorf("got %v", got)
	}
}

func TestColumnsGiveTheClassAtTheHeightOfTheGround(t *testing.T) {
	for _, sea := range []*float64{nil, new(-300.0)} {
		settings, hills := terrain.NewPlanet(), terrain.NewLayer()
		hills.Wavelength, hills.Amplitude = 2e5, 4000
		settings.Radius, settings.TileSize, settings.SeaLevel = 2e6, 4e5, sea
		settings.Layers, settings.Climate = []terrain.Layer{hills}, new(terrain.NewPlanetClimate())
		planet, err := ground.Compile(&settings, nil)
		if err != nil {
			t.Fatal(err)
		}
		s, classes := planet.Snapshot(), map[int]bool{}
		a := &Atlas{Theme: Koppen, Snapshot: s}
		a.setLapse()
		points, samples := make([]terrain.Vec, tileSide*tileSide), make([]ground.Sample, tileSide*tileSide)
		for k := range points {
			points[k] = s.Shape().Point(terrain.Place{20 + float64(k/tileSide), float64(k % tileSide)})
		}
		s.SampleOverview(points, tileSide, samples)
		for k, column := range a.columns(points) {
			step := int(math.Round((samples[k].Height - a.Datum) * a.Lapse))
			got, want := 0, Koppen.Read(s, points[k:k+1], []float64{a.Datum + float64(step)/a.Lapse})[0].Class
			for i := range columnDepth {
				if entry := int(column[i/2] >> (16 * (i % 2)) & 0xffff); entry>>classBits <= datumStep+step {
					got = entry & (1<<classBits - 1)
				}
			}
			if classes[got] = true; got != int(want) {
				t.Fatalf("at %v m the column has class %d, want %v", samples[k].Height, got, want)
			}
		}
		if len(classes) < 3 {
			t.Errorf("the hills have only the classes %v", classes)
		}
	}
}
