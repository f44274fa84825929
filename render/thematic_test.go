//go:build cgo

package render

import (
	"image"
	"math"
	"testing"
	"time"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/thematic"
	"example.com/planetview/terrain"
)

// climatePlanet is level land under a mountain at 0,0 that reaches the ice.
func climatePlanet(t *testing.T) *ground.Planet {
	return plainPlanet(t, func(p *terrain.Planet) {
		p.Climate = new(terrain.NewPlanetClimate())
		p.Climate.HeightScale = new(100.0)
	}, stamp(400, func(b *brushes.Brush) { b.HeightDelta = 70 }))
}

func wantColor(t *testing.T, what string, picture *image.RGBA, x, y int, want thematic.Color) {
	t.Helper()
	if got := picture.RGBAAt(x, y); math.Abs(float64(got.R)-255*want[0])+math.Abs(float64(got.G)-255*want[1])+math.Abs(float64(got.B)-255*want[2]) > 9 {
		t.Errorf("%s is %v, want %.2f", what, got, want)
	}
}

func colorAt(theme thematic.Theme, s *ground.Snapshot, at terrain.Place) thematic.Color {
	reading := theme.Read(s, []terrain.Vec{s.Shape().Point(at)}, []float64{s.Sample(at).Height})[0]
	return theme.Palette(s.Settings())[max(int(reading.Class), 0)]
}

func TestClimateViewsShowTheLegendsColourForTheGroundsHeight(t *testing.T) {
	r, planet := newTestRenderer(t), climatePlanet(t)
	s := planet.Snapshot()
	for _, theme := range []thematic.Theme{thematic.Temperature, thematic.Rain, thematic.Koppen} {
		for _, from := range []shot{
			{altitude: 30}, {at: terrain.Place{0, 20}, altitude: 30}, {at: terrain.Place{-52, -100}, altitude: 9000}, {at: terrain.Place{66, 170}, altitude: 2e5},
		} {
			from.pitch = -90
			scene := withView(from.of(planet), View(theme))
			scene.Camera.FOV = min(50, 1e6/from.altitude)
			picture, _ := still(t, r, scene)
			wantColor(t, string(theme), picture, 80, 60, colorAt(theme, s, from.at))
		}
		if theme != thematic.Rain && colorAt(theme, s, terrain.Place{}) == colorAt(theme, s, terrain.Place{0, 20}) {
			t.Errorf("the summit has the plain's %s", theme)
		}
	}
}

func TestAViewFollowsAnEditInTheBackground(t *testing.T) {
	r, planet := newTestRenderer(t), climatePlanet(t)
	at := terrain.Place{0, 20}
	scene := withView(shot{at: at, altitude: 300, pitch: -90}.of(planet), Temperature)
	before := colorAt(thematic.Temperature, planet.Snapshot(), at)
	still(t, r, scene)
	cooler := stamp(2000, func(b *brushes.Brush) { b.At, b.Serial, b.AffectHeight, b.Warming = &at, 2, false, -20 })
	if err := planet.EditBrushes(nil, []*brushes.Brush{cooler}); err != nil {
		t.Fatal(err)
	}
	picture, stats := drawFrame(r, scene)
	wantColor(t, "while the atlas is pending, the ground", picture, 80, 60, before)
	for ; stats.Pending > 0 || stats.Again; time.Sleep(10 * time.Millisecond) {
		picture, stats = drawFrame(r, scene)
	}
	after := colorAt(thematic.Temperature, planet.Snapshot(), at)
	if wantColor(t, "the cooled ground", picture, 80, 60, after); after == before {
		t.Error("the brush cools nothing")
	}
}

func TestWindArrowsPointDownwind(t *testing.T) {
	r, planet := newTestRenderer(t), climatePlanet(t)
	s, err := planet.Preview(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, at := range []terrain.Place{{48, 60}, {-15, 100}} {
		picture, _ := still(t, r, withView(shot{at: at, altitude: 20, pitch: -90}.of(planet), Wind))
		// An arrow's head outweighs its tail, so its ink lies downwind of its middle. Rows count from the bottom.
		x, y := 2*fieldArrowPixels, smallPicture.Dy()-1-fieldArrowPixels/2
		var east, north float64
		for k := range 31 * 31 {
			ink := float64(picture.RGBAAt(x+15, y-15).G) - float64(picture.RGBAAt(x+k%31-15, y-k/31+15).G)
			east, north = east+ink*float64(k%31-15), north+ink*float64(k/31-15)
		}
		frame := s.Shape().Frame(at)
		wind := s.Climates([]terrain.Vec{frame.Origin}, []float64{0})[0].Wind
		if drawn := frame.East.Scale(east).Add(frame.North.Scale(north)); !(drawn.Unit().Dot(wind.Unit()) > 0.9) {
			t.Errorf("at %v the arrow points to %v, and the wind is %v", at, drawn.Unit(), wind)
		}
	}
}

func TestTheBiomesViewHasTheSharedColoursAndTheCoast(t *testing.T) {
	r := newTestRenderer(t)
	planet := plainPlanet(t, func(p *terrain.Planet) {
		p.SeaLevel = new(5.0)
		p.Biomes = append(p.Biomes, terrain.NewBiome())
		p.Biomes[1].Name, p.Biomes[1].Natural = "Twin", false
	}, stamp(100, func(b *brushes.Brush) { b.HeightDelta, b.Biome = 10, "Twin" }))
	scene := shot{altitude: 300, pitch: -90}.of(planet)
	picture, _ := still(t, r, withView(scene, Biomes))
	wantColor(t, "the island", picture, 80, 60, thematic.BiomeColors(planet.Snapshot().Settings())[1])
	if sea := around(picture, 5, 5); sea.b < sea.g || sea.brightness() > 80 {
		t.Errorf("the sea is %v", sea)
	}
	picture, _ = still(t, r, withView(scene, Rain))
	wantColor(t, "without a climate, the sea", picture, 5, 5, thematic.SeaColor)
	if coast := count(picture, func(c rgb) bool { return c.b < 65 }); coast < 100 || coast > 400 {
		t.Errorf("the coast has %d pixels", coast)
	}
}
