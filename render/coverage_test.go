//go:build cgo

package render

import (
	"image"
	"math"
	"testing"

	"example.com/planetview/assets"
	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/xtest"
	"example.com/planetview/internal/thematic"
	"example.com/planetview/terrain"
)

func isBlack(c rgb) bool { return c == rgb{} }
func isWhite(c rgb) bool { return c == rgb{255, 255, 255} }

func withView(scene *Scene, view View) *Scene {
	changed := *scene
	changed.Options.View = view
	return &changed
}

func TestCoverageHasNoCrackAtCubeCornersEdgesOrPoles(t *testing.T) {
	r, planets := newTestRenderer(t), preset(t, "terra")
	corner := math.Atan(1/math.Sqrt2) * 180 / math.Pi
	for _, at := range []terrain.Place{{corner, 45}, {0, 45}, {90, 0}, {-90, 0}} {
		for _, altitude := range []float64{2, 300, 3000} {
			scene := withView(shot{at: at, altitude: altitude, heading: 20, pitch: -90}.of(planets...), Coverage)
			scene.Viewport.Max = scene.Viewport.Max.Mul(3)
			picture, stats := still(t, r, scene)
			if cracks := count(picture, func(c rgb) bool { return !isWhite(c) }); cracks > 0 || stats.Planets[0].FarPlanet {
				t.Errorf("%v from %g m: %d pixels are not white; stats %+v", at, altitude, cracks, stats.Planets[0])
			}
		}
	}
}

func TestCoverageIsThePlanetsOutlineInPureBlackAndWhite(t *testing.T) {
	r, planet := newTestRenderer(t), plainPlanet(t, func(p *terrain.Planet) { p.SeaLevel, p.Sky.Clouds = new(500.0), 0.5 })
	for _, test := range []struct {
		distance, radius float64
		far              bool
	}{{18000, 6000, false}, {48000, 6500, true}} {
		scene := withView(shot{altitude: test.distance - 6000, pitch: -90}.of(planet), Coverage)
		scene.Viewport.Max, scene.Options.Contours = scene.Viewport.Max.Mul(3), 10
		picture, stats := still(t, r, scene)
		white, black := count(picture, isWhite), count(picture, isBlack)
		if white+black != len(picture.Pix)/4 {
			t.Errorf("from %g m, %d pixels are neither white nor black", test.distance, len(picture.Pix)/4-white-black)
		}
		pixels := math.Tan(math.Asin(test.radius/test.distance)) / math.Tan(25*math.Pi/180) * 180
		if want := math.Pi * pixels * pixels; math.Abs(float64(white)/want-1) > 0.02 || stats.Planets[0].FarPlanet != test.far {
			t.Errorf("from %g m, %d pixels are white, want %.0f; stats %+v", test.distance, white, want, stats.Planets[0])
		}
	}
}

func TestACutoutIsBlackInCoverageAndDarkWhenLit(t *testing.T) {
	r := newTestRenderer(t)
	scene := shot{altitude: 300, pitch: -90}.of(plainPlanet(t, nil, stamp(60, func(b *brushes.Brush) { b.Operation = brushes.Cutout })))
	coverage, _ := still(t, r, withView(scene, Coverage))
	if !isBlack(middle(coverage)) || around(coverage, 10, 10).r < 254 {
		t.Errorf("coverage is %v in the hole and %v beside it", middle(coverage), around(coverage, 10, 10))
	}
	lit, _ := still(t, r, scene)
	if middle(lit).brightness() > 0.4*around(lit, 10, 10).brightness() {
		t.Errorf("the hole is %v and the ground %v", middle(lit), around(lit, 10, 10))
	}
}

func TestNoSkyOrSeaShowsThroughACaveMouth(t *testing.T) {
	mouth := stamp(25, func(b *brushes.Brush) { b.Operation, b.At[0] = brushes.Cutout, -0.75 })
	hill := plainPlanet(t, func(p *terrain.Planet) { p.SeaLevel, p.Biomes[0].BaseHeight = new(0.0), 5 },
		stamp(100, func(b *brushes.Brush) { b.HeightDelta = 60 }), mouth)
	picture, _ := still(t, newTestRenderer(t), shot{at: terrain.Place{-1.6, 0}, altitude: 32, pitch: -7}.of(hill))
	if c := middle(picture); c.brightness() > 30 {
		t.Errorf("the cave is %v", c)
	}
}

func TestTheSeaIsWholeOverACutout(t *testing.T) {
	deep := func(p *terrain.Planet) { p.SeaLevel, p.Biomes[0].BaseHeight = new(0.0), -60 }
	r, view := newTestRenderer(t), shot{altitude: 200, pitch: -90}
	whole, _ := still(t, r, view.of(plainPlanet(t, deep)))
	cut, _ := still(t, r, view.of(plainPlanet(t, deep, stamp(60, func(b *brushes.Brush) { b.Operation = brushes.Cutout }))))
	if got, want := middle(cut), middle(whole); got.b < 0.8*want.b || got.b > 1.1*want.b {
		t.Errorf("the sea is %v over a cutout, and %v without one", got, want)
	}
}

func TestRingsArchOverheadAndDiscsEnd(t *testing.T) {
	r := newTestRenderer(t)
	shaped := func(kind terrain.ShapeKind) *ground.Planet {
		return plainPlanet(t, func(p *terrain.Planet) { p.Shape, p.Radius, p.Length = kind, 2000, 800 })
	}
	overhead := shot{altitude: 2, pitch: 90, heading: 90}.of(shaped(terrain.Ring))
	ring, _ := still(t, r, withView(overhead, Coverage))
	if middle(ring).r < 254 || !isBlack(around(ring, 5, 60)) {
		t.Errorf("overhead on a ring is %v, and beside its arch %v", middle(ring), around(ring, 5, 60))
	}
	if lit, _ := still(t, r, overhead); middle(lit).g < 1.2*around(lit, 5, 60).g {
		t.Errorf("the arch is %v, no greener than the sky's %v", middle(lit), around(lit, 5, 60))
	}
	disc, _ := still(t, r, withView(shot{altitude: 6000, pitch: -90}.of(shaped(terrain.Flat)), Coverage))
	pixels := 2000.0 / 6000 / math.Tan(25*math.Pi/180) * 60
	if white := count(disc, isWhite); math.Abs(float64(white)/(math.Pi*pixels*pixels)-1) > 0.03 {
		t.Errorf("a disc covers %d pixels, want %.0f", white, math.Pi*pixels*pixels)
	}
}

func TestEachViewShowsItsData(t *testing.T) {
	r := newTestRenderer(t)
	planet := plainPlanet(t, func(p *terrain.Planet) { p.Biomes[0].VertexColor = [4]float64{0.2, 0.4, 0.6, 0.8} },
		stamp(100, func(b *brushes.Brush) { b.HeightDelta = 50 }))
	scene := shot{altitude: 300, pitch: -90}.of(planet)
	exact := map[View]rgb{
		Colors: {51, 102, 153}, Red: {51, 51, 51}, Green: {102, 102, 102}, Blue: {153, 153, 153}, Alpha: {204, 204, 204},
		Normals: {127.5, 127.5, 255}, Coverage: {255, 255, 255},
	}
	seen := map[string]View{}
	for _, view := range Views()[1:] {
		if thematic.Of(view).IsField() {
			continue // the planet has none; see thematic_test.go
		}
		picture, _ := still(t, r, withView(scene, view))
		if other, repeated := seen[string(picture.Pix)]; repeated {
			t.Errorf("%s is the same picture as %s", view, other)
		}
		seen[string(picture.Pix)] = view
		top, flank, plain := middle(picture), around(picture, 80+29, 60), around(picture, 5, 5)
		if want, ok := exact[view]; ok && math.Abs(top.r-want.r)+math.Abs(top.g-want.g)+math.Abs(top.b-want.b) > 3 {
			t.Errorf("%s shows %v, want %v", view, top, want)
		}
		if view == Height && top.brightness() < plain.brightness()+50 || view == Slope && flank.brightness() < top.brightness()+50 {
			t.Errorf("%s shows the top as %v, the flank as %v and the plain as %v", view, top, flank, plain)
		}
	}
}

func TestPostsShowDotsAndBlueBorders(t *testing.T) {
	r, planet := newTestRenderer(t), plainPlanet(t, nil)
	picture, _ := still(t, r, withView(shot{at: terrain.Place{0, 45}, altitude: 8, pitch: -90}.of(planet), Posts))
	blue := count(picture, func(c rgb) bool { return c.b > 200 && c.r < 40 })
	dots := count(picture, func(c rgb) bool { return c.r > 180 })
	if blue < smallPicture.Dy() || dots < 20 || dots > 1000 {
		t.Errorf("%d pixels are blue and %d white", blue, dots)
	}
}

func TestNoPresetDrawsHalfAMillionTrianglesOnLow(t *testing.T) {
	if testing.Short() {
		t.Skip("streams every preset")
	}
	for _, name := range assets.PresetNames() {
		r, planets := newTestRenderer(t), preset(t, name)
		for _, s := range []shot{{altitude: 2, heading: 90}, {altitude: 900, heading: 90, pitch: -20}, {altitude: 9000, pitch: -90}} {
			scene := withView(s.of(planets...), Coverage)
			scene.Viewport, scene.Camera.FOV = image.Rect(0, 0, 3840, 2160), 100
			var stats Stats
			xtest.Do(func() {
				if streamed, err := r.scene.streamer.Settle(t.Context(), planets, streamView(scene)); err == nil {
					stats = statsOf(streamed)
				}
			})
			if stats.Triangles == 0 || stats.Triangles > 500_000 {
				t.Errorf("%s from %g m: %d triangles", name, s.altitude, stats.Triangles)
			}
		}
	}
}

func TestTheWidestFOVDoesNotClipNearGround(t *testing.T) {
	scene := withView(shot{altitude: 0.1}.of(plainPlanet(t, nil)), Coverage)
	scene.Camera.FOV = 170
	if picture, _ := still(t, newTestRenderer(t), scene); around(picture, 80, 116).brightness() < 254 {
		t.Errorf("the bottom of the picture is %v", around(picture, 80, 116))
	}
}
