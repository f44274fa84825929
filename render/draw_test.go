//go:build cgo

package render

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/xtest"
	"example.com/planetview/terrain"
)

// drawUntilIdle draws as the editor does: again when asked, and otherwise once woken. It returns the last frame.
func drawUntilIdle(t *testing.T, r *Renderer, scene *Scene, each func(*image.RGBA, Stats)) (*image.RGBA, Stats) {
	t.Helper()
	woken := make(chan struct{}, 1)
	r.OnWake(func() {
		select {
		case woken <- struct{}{}:
		default:
		}
	})
	for {
		picture, stats := drawFrame(r, scene)
		if each != nil {
			each(picture, stats)
		}
		switch {
		case stats.Again:
		case stats.Complete:
			return picture, stats
		default:
			select {
			case <-woken:
			case <-time.After(2 * time.Minute):
				t.Fatalf("never woken: %+v", stats)
			}
		}
	}
}

func TestTheFarPlanetSwapsWithoutPopping(t *testing.T) {
	for _, name := range []string{"terra", "ringworld", "rings"} {
		r, planets := newTestRenderer(t), preset(t, name)
		radius := planets[0].Snapshot().Shape().Radius()
		from := func(distance float64) *Scene {
			scene := shot{altitude: 1, pitch: -90}.of(planets...)
			if planets[0].Snapshot().Shape().Kind() != terrain.Sphere {
				scene.Camera.Forward, scene.Camera.Up = terrain.Vec{Y: -0.8, Z: 0.6}, terrain.Vec{Y: 1}
			}
			scene.Camera.Position, scene.Camera.FOV = scene.Camera.Forward.Scale(-distance*radius), 36
			return scene
		}
		still(t, r, from(8.5)) // bakes the far planet, and no chunk

		var frames []*image.RGBA
		var first Stats
		_, last := drawUntilIdle(t, r, from(3.7), func(picture *image.RGBA, stats Stats) {
			if frames = append(frames, picture); len(frames) == 1 {
				first = stats
			}
		})
		if !first.Planets[0].FarPlanet || first.ChunksDrawn > 0 || last.Planets[0].FarPlanet || last.ChunksDrawn == 0 {
			t.Fatalf("%s: no swap from %+v to %+v", name, first.Planets[0], last.Planets[0])
		}
		planetPixels, _ := still(t, r, withView(from(3.7), Coverage))
		worst := 0.0
		for i := range frames[1:] {
			worst = max(worst, difference(frames[i], frames[i+1], planetPixels))
		}
		t.Logf("%s: %d frames, worst step %.2f", name, len(frames), worst)
		if worst > 3 {
			t.Errorf("%s: consecutive frames differ by %.2f in 255", name, worst)
		}
	}
}

func recolored(p *ground.Planet, color [3]float64) *terrain.Planet {
	settings := *p.Snapshot().Settings()
	settings.Biomes = slices.Clone(settings.Biomes)
	settings.Biomes[0].Material.Color = color
	return &settings
}

func TestAMaterialShowsOnTheNextFrameWithNoChunkBuilt(t *testing.T) {
	for _, altitude := range []float64{200, 50000} {
		r, planet := newTestRenderer(t), plainPlanet(t, nil)
		scene := shot{altitude: altitude, pitch: -90}.of(planet)
		before, rest := drawUntilIdle(t, r, scene, nil)
		if err := planet.Recompile(recolored(planet, [3]float64{0.9, 0.1, 0.1}), nil); err != nil {
			t.Fatal(err)
		}
		next, _ := drawFrame(r, scene)
		_, after := drawUntilIdle(t, r, scene, nil)
		if was, is := middle(before), middle(next); was.r > was.g || is.r < 1.5*is.g || after.Built != rest.Built {
			t.Errorf("from %g m: %v became %v, and %d chunks were built", altitude, was, is, after.Built-rest.Built)
		}
	}
}

func TestTheFarPlanetFollowsEdits(t *testing.T) {
	r, planet := newTestRenderer(t), plainPlanet(t, func(p *terrain.Planet) { p.SeaLevel = new(50.0) })
	scene := shot{altitude: 50000, pitch: -90}.of(planet)
	sea, _ := drawUntilIdle(t, r, scene, nil)
	if err := planet.EditBrushes(nil, []*brushes.Brush{stamp(4000, func(b *brushes.Brush) { b.HeightDelta, b.Serial = 100, 1 })}); err != nil {
		t.Fatal(err)
	}
	if land, _ := drawUntilIdle(t, r, scene, nil); middle(sea).b < middle(sea).g || middle(land).b > middle(land).g {
		t.Errorf("%v became %v", middle(sea), middle(land))
	}
}

func TestASceneAtRestIsOnlyCopiedUntilTimeMoves(t *testing.T) {
	r := newTestRenderer(t)
	scene := shot{altitude: 25, pitch: -30}.of(flooded(t, 20))
	rest, _ := drawUntilIdle(t, r, scene, nil)
	xtest.Do(r.scene.gbuffer.Delete) // drawing would make it again
	if again, stats := drawFrame(r, scene); stats.Again || difference(rest, again, nil) != 0 || r.scene.gbuffer.Colors != nil {
		t.Errorf("an unchanged scene was drawn again: %+v", stats)
	}
	scene.Options.Time = 2
	if moved, _ := drawFrame(r, scene); difference(rest, moved, nil) < 0.5 {
		t.Error("the waves did not move")
	}
}

func TestFramesAtRestAreAveragedOnAGraphicsCard(t *testing.T) {
	r := newTestRenderer(t)
	r.scene.software, r.scene.pacing = false, newPacing()
	scene := shot{altitude: 30, pitch: -10}.of(plainPlanet(t, nil))
	scene.Options.Quality = Medium
	want, _ := still(t, r, scene)
	frames := 0
	got, _ := drawUntilIdle(t, r, scene, func(*image.RGBA, Stats) { frames++ })
	if d := difference(got, want, nil); d > 1 || frames < Medium.preset().idleSamples {
		t.Errorf("after %d frames the picture differs from a still by %.2f", frames, d)
	}
}

func TestTheSceneKeepsToItsViewportAtAnySize(t *testing.T) {
	r := newTestRenderer(t)
	scene := shot{altitude: 100, pitch: -90}.of(plainPlanet(t, nil))
	drawUntilIdle(t, r, scene, nil)
	for _, viewport := range []image.Rectangle{{}, image.Rect(9, 9, 9, 80), image.Rect(9, 9, 80, 9), image.Rect(3, 4, 4, 5), image.Rect(20, 10, 100, 50)} {
		for _, scene.Options.Draft = range []bool{false, true} {
			scene.Viewport = viewport
			picture, _ := drawFrame(r, scene)
			drawn := count(picture, func(c rgb) bool { return c != rgb{255, 0, 255} })
			corner := picture.RGBAAt(viewport.Min.X, viewport.Min.Y)
			if drawn != viewport.Dx()*viewport.Dy() || !viewport.Empty() && corner.G == 0 {
				t.Errorf("viewport %v with Draft %v: %d pixels drawn, and %v in its corner", viewport, scene.Options.Draft, drawn, corner)
			}
		}
	}
	scene.Planets = nil
	if _, stats := drawFrame(r, scene); stats.Resident != 0 {
		t.Errorf("with no planet, %d chunks are held", stats.Resident)
	}
}

func TestAStillInTilesIsTheSamePicture(t *testing.T) {
	r := newTestRenderer(t)
	scene := shot{altitude: 150, pitch: -20}.of(plainPlanet(t, nil, stamp(100, func(b *brushes.Brush) { b.At[0], b.HeightDelta = 3, 80 })))
	whole, _ := still(t, r, scene)
	var tiled *image.RGBA
	var err error
	xtest.Do(func() { tiled, _, err = r.still(t.Context(), scene, 70) })
	if err != nil {
		t.Fatal(err)
	}
	if d := difference(whole, tiled, nil); d > 0.6 {
		t.Errorf("they differ by %.2f", d)
	}
}

// On an Earth-sized planet far from the scene's origin, a step of a millimetre must move the picture by a millimetre.
func TestNothingJittersOnAnEarthSizedPlanet(t *testing.T) {
	r := newTestRenderer(t)
	earth := plainPlanet(t, func(p *terrain.Planet) { p.Radius, p.Position = 6.371e6, [3]float64{1e9, -2e9, 3e9} })
	for _, view := range []View{Lit, Wireframe} {
		scene := withView(shot{at: terrain.Place{31, 47}, altitude: 2, pitch: -90}.of(earth), view)
		start, _ := still(t, r, scene)
		const pixels = 8
		metresAPixel := 2 * newCamera(scene.Camera, smallPicture.Size()).pixelSlope
		scene.Camera.Position = scene.Camera.Position.Add(scene.Camera.Up.Scale(pixels * metresAPixel))
		moved, _ := still(t, r, scene)
		rows := func(picture *image.RGBA, first int) *image.RGBA {
			return &image.RGBA{Pix: picture.Pix[first*picture.Stride:][:100*picture.Stride]}
		}
		aligned, unaligned := difference(rows(start, 0), rows(moved, pixels), nil), difference(rows(start, 0), rows(moved, 0), nil)
		if aligned > 0.25*unaligned {
			t.Errorf("%s: the picture differs by %.2f when shifted with the camera, and by %.2f when not", view, aligned, unaligned)
		}
	}
}

func TestNearerPlanetsHideFartherOnes(t *testing.T) {
	r := newTestRenderer(t)
	colored := func(radius float64, position, color [3]float64) *ground.Planet {
		return plainPlanet(t, func(p *terrain.Planet) {
			p.Radius, p.Position, p.Sky.Air, p.Biomes[0].Material.Color = radius, position, 0, color
		})
	}
	moon, giant := colored(100, [3]float64{}, [3]float64{0.9, 0.1, 0.1}), colored(2e7, [3]float64{0, 0, -7e7}, [3]float64{0.1, 0.1, 0.9})
	for _, planets := range [][]*ground.Planet{{moon, giant}, {giant, moon}} {
		scene := shot{altitude: 900, pitch: -90, hour: 12}.of(moon)
		scene.Planets = planets
		picture, _ := still(t, r, scene)
		if near, far, space := middle(picture), around(picture, 105, 60), around(picture, 5, 60); near.r < 2*near.b || far.b < 2*far.r || space.b > 20 {
			t.Errorf("the moon is %v, the giant %v and space %v", near, far, space)
		}
	}
}

func TestFrozenKeepsTheChunksOfTheEarlierCamera(t *testing.T) {
	r, planet := newTestRenderer(t), plainPlanet(t, nil)
	_, near := drawUntilIdle(t, r, withView(shot{altitude: 500, pitch: -90}.of(planet), Coverage), nil)
	scene := withView(shot{altitude: 9000, pitch: -90}.of(planet), Coverage)
	scene.Options.Frozen = true
	picture, frozen := drawUntilIdle(t, r, scene, nil)
	if frozen.ChunksDrawn != near.ChunksDrawn || middle(picture).r < 254 || !isBlack(around(picture, 80, 25)) {
		t.Errorf("%d chunks became %d; %d pixels are covered", near.ChunksDrawn, frozen.ChunksDrawn, count(picture, isWhite))
	}
}

func TestContoursCrossASlopeAtTheirInterval(t *testing.T) {
	r := newTestRenderer(t)
	cone := plainPlanet(t, func(p *terrain.Planet) { p.Biomes[0].BaseHeight = 5 },
		stamp(100, func(b *brushes.Brush) { b.HeightDelta, b.InnerRatio, b.Falloff = 40, 0, "linear" }))
	scene := withView(shot{altitude: 200, pitch: -90}.of(cone), Colors)
	scene.Options.Contours = 10
	picture, _ := still(t, r, scene)
	lines := 0
	for x := 80; x < 159; x++ {
		if picture.RGBAAt(x, 60).R > 220 && picture.RGBAAt(x+1, 60).R <= 220 {
			lines++
		}
	}
	if lines != 4 {
		t.Errorf("%d lines between 5 m and 45 m, want 4", lines)
	}
}

func TestDepthSlicesCoverWhatIsNeededWithinTheirRatio(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var needed []interval
		for range 1 + random.IntN(5) {
			low := math.Pow(10, 12*random.Float64()-2)
			needed = append(needed, interval{low, low * math.Pow(10, 7*random.Float64())})
		}
		list := depthSlices(slices.Clone(needed))
		for i, s := range list {
			if s.high > 1.01*maxDepthRatio*s.low || i > 0 && s.low >= list[i-1].low {
				t.Fatalf("%v gave %v", needed, list)
			}
		}
		for _, in := range needed {
			depth := in.low * math.Pow(in.high/in.low, random.Float64())
			if !slices.ContainsFunc(list, interval{depth, depth}.overlaps) {
				t.Fatalf("%v gave %v, which leaves out %g", needed, list, depth)
			}
		}
	}
}
