package worldmap

import (
	"image"
	"math"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/internal/thematic"
	"example.com/planetview/terrain"
)

func compile(t *testing.T, settings *terrain.Planet, list ...*brushes.Brush) *ground.Planet {
	t.Helper()
	planet, err := ground.Compile(settings, testworld.InFileOrder(list...))
	if err != nil {
		t.Fatal(err)
	}
	return planet
}

func wholeGrid(t *testing.T, s *ground.Snapshot, pixels int, previous *sampleGrid) *sampleGrid {
	return newSampleGrid(t.Context(), s, wholeMap, gridSize(s.Shape(), pixels), previous)
}

func eachShape(t *testing.T, test func(t *testing.T, shape string)) {
	for _, shape := range testworld.Shapes {
		t.Run(shape, func(t *testing.T) { test(t, shape) })
	}
}

func TestNorthIsUpAndEastIsRight(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		p := newProjection(terrain.NewShape(testworld.Level(shape, 0)))
		at := uv{0.3, 0.4}
		frame := p.shape.FrameAt(p.point(at))
		if back := p.uv(frame.Origin); math.Hypot(back.x-at.x, back.y-at.y) > 1e-9 {
			t.Errorf("%v comes back as %v", at, back)
		}
		if north, east := p.uv(frame.At(0, 50)), p.uv(frame.At(50, 0)); north.y >= at.y || east.x <= at.x {
			t.Errorf("from %v, north is at %v and east at %v", at, north, east)
		}
	})
}

func TestAnIncrementalUpdateEqualsAFullResample(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		settings := testworld.Varied(shape)
		planet, rng := compile(t, settings), testworld.NewRand(7, settings)
		first := wholeGrid(t, planet.Snapshot(), draftPixels, nil)
		kept := first
		for serial := range uint64(12) {
			b := rng.Brush()
			b.Serial = serial + 1
			if err := planet.EditBrushes(nil, []*brushes.Brush{b}); err != nil {
				t.Fatal(err)
			}
			kept = wholeGrid(t, planet.Snapshot(), draftPixels, kept)
			if !slices.Equal(kept.samples, wholeGrid(t, planet.Snapshot(), draftPixels, nil).samples) {
				t.Fatalf("the sample grid is stale after brush %d", b.Serial)
			}
		}
		if slices.Equal(kept.samples, first.samples) {
			t.Fatal("no brush shows on the map")
		}
	})
}

func TestCoverageIsByAreaAndLeavesOutTheSea(t *testing.T) {
	settings := testworld.Level("sphere", 10)
	settings.SeaLevel = new(0.0)
	polarCap := func(latitude, degrees float64, change func(*brushes.Brush)) *brushes.Brush {
		return testworld.Stamp(terrain.Place{latitude, 0}, func(b *brushes.Brush) {
			b.Radius, b.InnerRatio = settings.Radius*degrees*math.Pi/180, 1
			change(b)
		})
	}
	// A cap of 60° is a quarter of a sphere, though it is a third of the map.
	planet := compile(t, settings,
		polarCap(90, 60, func(b *brushes.Brush) { b.Biome, b.AffectHeight = "Desert", false }),
		polarCap(-90, 60, func(b *brushes.Brush) { b.HeightDelta = -50 }))
	coverage := wholeGrid(t, planet.Snapshot(), fullPixels, nil).coverage()
	if math.Abs(coverage.Land-0.75) > 0.005 || math.Abs(coverage.Biomes["Desert"]-1.0/3) > 0.005 {
		t.Errorf("got %+v, want three quarters land and a third of that desert", coverage)
	}
}

func TestMarkersAreBoundedAndShowTheTopBrush(t *testing.T) {
	settings := testworld.Level("sphere", 0)
	p, rng := newProjection(terrain.NewShape(settings)), testworld.NewRand(1, settings)
	var list []*brushes.Brush
	for range 20000 {
		list = append(list, testworld.Spline([]terrain.Place{rng.Place(), rng.Place(), rng.Place()}, func(*brushes.Brush) {}))
	}
	markers, lines := p.markers(list, wholeMap), 0
	for _, m := range markers {
		lines += len(m.lines)
	}
	if len(markers) > markerGrid*markerGrid || lines == 0 || lines > maxLines || markers[0].brush != list[len(list)-1] {
		t.Errorf("%d marks with %d lines", len(markers), lines)
	}
}

func TestASplineAcrossTheSeamRunsOffBothEdges(t *testing.T) {
	p := newProjection(terrain.NewShape(testworld.Level("sphere", 0)))
	lines := p.segments(testworld.Spline([]terrain.Place{{0, 170}, {0, -170}}, func(*brushes.Brush) {}), wholeMap, maxLines)
	if len(lines) != 2 || lines[0][1].x <= 1 || lines[1][0].x >= 0 {
		t.Errorf("got %v", lines)
	}
}

func TestTheGreatestRiverIsAnUnbrokenLineAndFollowsABake(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		settings, hills := testworld.Level(shape, 100), terrain.NewLayer()
		hills.Wavelength, hills.Amplitude = settings.Radius, settings.Radius/20
		settings.Layers, settings.Drainage = []terrain.Layer{hills}, new(terrain.NewDrainage())
		settings.Drainage.Resolution, settings.Drainage.Lakes = new(32), false
		planet := compile(t, settings)
		unbaked := wholeGrid(t, planet.Snapshot(), draftPixels, nil)
		snapshot, err := planet.Exact(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		s := wholeGrid(t, snapshot, draftPixels, unbaked)
		if unbaked.rivers != nil || s.rivers == nil {
			t.Fatal("the rivers did not appear with the bake")
		}
		rivers, _ := snapshot.Rivers(t.Context(), ground.RiverQuery{})
		vertices := rivers[0].Vertices
		for _, v := range vertices[len(vertices)/2:] {
			if at := s.uv(v.Point); s.rivers[s.index(int(at.x*float64(s.width)), int(at.y*float64(s.height)))] == 0 {
				t.Fatalf("the greatest river is missing at %v", at)
			}
		}
		plain := *s
		plain.rivers = nil
		with, without, tinted := s.paint(thematic.Biomes, "").image.Pix, plain.paint(thematic.Biomes, "").image.Pix, 0
		for i := 0; i < len(with); i += 4 {
			if !slices.Equal(with[i:i+4], without[i:i+4]) {
				tinted++
			}
		}
		if tinted == 0 || tinted > len(s.samples)/4 {
			t.Errorf("rivers cover %d of %d pixels", tinted, len(s.samples))
		}
	})
}

func TestARiverAcrossTheSeamGoesTheShortWay(t *testing.T) {
	s := &sampleGrid{projection: newProjection(terrain.NewShape(testworld.Level("sphere", 0))), window: wholeMap, width: 8, height: 1}
	pixels := make([]float32, 8)
	if s.drawLine(pixels, uv{0.8, 0.5}, uv{0.1, 0.5}, 1); !slices.Equal(pixels, []float32{1, 0, 0, 0, 0, 0, 1, 1}) {
		t.Errorf("got %v", pixels)
	}
}

func TestZoomKeepsTheGroundUnderThePointerAndPanFollowsIt(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		proj, room, pointer := newProjection(terrain.NewShape(testworld.Level(shape, 0))), uv{}, uv{40, -12}
		room.x, room.y = 100*proj.aspect(), 100
		var p pane
		p.showWhole()
		under := func(offset uv) uv {
			w, size := p.layout(proj, room)
			return proj.nearest(w.at(uv{0.5 + offset.x/size.x, 0.5 + offset.y/size.y}), wholeMap.center)
		}
		want := under(pointer)
		check := func(what string, got uv) {
			if math.Hypot(got.x-want.x, got.y-want.y) > 1e-9 {
				t.Errorf("after %s, the pointer is on %v and not %v", what, got, want)
			}
		}
		for range 4 {
			p.zoomAbout(proj, room, pointer, 2)
			check("a zoom", under(pointer))
		}
		if w, _ := p.layout(proj, room); math.Abs(w.size.x-1.0/16) > 1e-9 {
			t.Errorf("the window is %v", w)
		}
		p.pan(proj, room, uv{-30, 20})
		check("a pan", under(uv{pointer.x - 30, pointer.y + 20}))
		if p.pan(proj, room, uv{0, 1e6}); math.Abs(under(uv{0, -50}).y) > 1e-9 {
			t.Error("a pan left the top of the map")
		}
		if p.zoomAbout(proj, room, pointer, 1e12); p.zoom > 1e4 {
			t.Errorf("the zoom went on to %v", p.zoom)
		}
		if p.zoomAbout(proj, room, pointer, 1e-12); !p.showsWhole() {
			t.Error("zooming out does not show the whole")
		}
	})
}

func TestAWindowOverTheSeamShowsWhatTheWholeIsTooCoarseFor(t *testing.T) {
	settings := testworld.Level("sphere", 10)
	at := terrain.Place{10.35, -179.99}
	spot := testworld.Stamp(at, func(b *brushes.Brush) { b.Radius, b.Biome, b.AffectHeight = settings.Radius/400, "Desert", false })
	s := compile(t, settings, spot).Snapshot()
	proj := newProjection(s.Shape())
	w := window{uv{0.999, proj.uv(s.Shape().Point(at)).y}, uv{0.01, 0.01}}
	for _, grid := range []*sampleGrid{wholeGrid(t, s, draftPixels, nil), newSampleGrid(t.Context(), s, w, image.Pt(96, 48), nil)} {
		pixel, within := grid.pixelAt(proj.uv(s.Shape().Point(at)))
		if desert := int(grid.samples[pixel].Paint[0].Biome) == settings.BiomeIndex("Desert"); !within || desert != (grid.window == w) {
			t.Errorf("in %v: within %v, desert %v", grid.window, within, desert)
		}
	}
	far := testworld.Stamp(terrain.Place{}, func(*brushes.Brush) {})
	passing := testworld.Spline([]terrain.Place{{10.35, 100}, {10.35, 150}, {10.35, -150}}, func(*brushes.Brush) {})
	markers := proj.markers([]*brushes.Brush{spot, far, passing}, w)
	if len(markers) != 2 || len(markers[0].lines) != 1 || math.Abs(w.fraction(markers[1].at).x-0.603) > 0.001 {
		t.Errorf("the markers are %+v", markers)
	}
}

func TestATemperatureMapHasThePalettesColours(t *testing.T) {
	settings := testworld.Level("sphere", 10)
	settings.Climate = new(terrain.NewPlanetClimate())
	grid := wholeGrid(t, compile(t, settings).Snapshot(), draftPixels, nil)
	p, legend := grid.paint(thematic.Temperature, ""), thematic.Temperature.Legend(settings)
	for y := range grid.height {
		celsius := grid.snapshot.Climates([]terrain.Vec{grid.point(grid.pixelUV(3, y))}, []float64{10})[0].Temperature
		band, _ := slices.BinarySearch(legend.Edges, celsius)
		if got, want := p.image.NRGBAAt(3, y), legend.Entries[band].Color; math.Abs(float64(got.R)-255*want[0])+math.Abs(float64(got.B)-255*want[2]) > 2 {
			t.Fatalf("%.1f °C is drawn as %v, and its legend is %v", celsius, got, want)
		}
	}
}
