package ground_test

import (
	"math"
	"slices"
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

const earthDegree = 6371e3 * math.Pi / 180

func level(metres float64) func(terrain.Place) float64 {
	return func(terrain.Place) float64 { return metres }
}

func withLayers(t *testing.T, p *terrain.Planet, layers ...terrain.Layer) *ground.Planet {
	t.Helper()
	p.Layers = append(p.Layers, layers...)
	return compile(t, p)
}

func earthWith(t *testing.T, base float64, layers ...terrain.Layer) *ground.Snapshot {
	t.Helper()
	p := testworld.Level("sphere", base)
	p.Radius = 6371e3
	return withLayers(t, p, layers...).Snapshot()
}

// wantHeights takes a latitude, a longitude and a height for each place.
func wantHeights(t *testing.T, s *ground.Snapshot, places ...[3]float64) {
	t.Helper()
	for _, p := range places {
		if got := s.Sample(terrain.Place{p[0], p[1]}).Height; !(math.Abs(got-p[2]) <= 0.1) {
			t.Errorf("the height at %v, %v is %v, want %v", p[0], p[1], got, p[2])
		}
	}
}

func TestADEMLiesAtItsCoordinates(t *testing.T) {
	ramp := func(at terrain.Place) float64 { return at[1] + 10*at[0] }
	across := testworld.DEM(terrain.Place{10, 178}, 0.5, 9, 9, ramp)
	wantHeights(t, earthWith(t, 5, across), [3]float64{8, 179, 264}, [3]float64{8, -179, 266}, [3]float64{8, 177.7, 5}, [3]float64{10.3, 179, 5}, [3]float64{-8, 0, 5})

	wave := func(at terrain.Place) float64 { return 100 + (90-at[0])*math.Sin(at[1]*math.Pi/180) }
	polar := testworld.DEM(terrain.Place{89.5, 0.5}, 1, 360, 10, wave)
	wantHeights(t, earthWith(t, 0, polar), [3]float64{90, 0, 100}, [3]float64{85, -90, 95}, [3]float64{85, 0, 100}, [3]float64{79, 0, 0})
	polar.At = &terrain.Place{}
	wantHeights(t, earthWith(t, 0, polar), [3]float64{0, 0, 100}, [3]float64{0, 5, 105}, [3]float64{0, 11, 0})

	turned := testworld.DEM(terrain.Place{}, 1, 9, 9, ramp)
	turned.Image.Elevation.PerColumn, turned.Image.Elevation.PerRow = [2]float64{0.6, 0.8}, [2]float64{-0.8, 0.6}
	wantHeights(t, earthWith(t, 0, turned), [3]float64{5*0.6 - 2*0.8, 5*0.8 + 2*0.6, 5 - 20}, [3]float64{4, 1, 0})
}

func TestAMovedDEMKeepsItsTrueSizeOnEveryShape(t *testing.T) {
	// It rises by 0.1 eastward and 0.2 northward, on a body of half Earth's radius, and is 400 m wide and 800 m long.
	const metres = earthDegree / 2
	l := testworld.DEM(terrain.Place{60 + 390/metres, 20 - 390/metres}, 20/metres, 40, 40, func(at terrain.Place) float64 {
		return 0.1*(at[1]-20)*metres/2 + 0.2*(at[0]-60)*metres + 100
	})
	l.Image.Elevation.BodyRadius /= 2
	for _, shape := range testworld.Shapes {
		for _, scale := range []float64{1, 0.5} {
			l.At, l.HorizontalScale = &terrain.Place{30, 170}, scale
			s := withLayers(t, testworld.Level(shape, 0), l).Snapshot()
			frame := s.Shape().Frame(*l.At)
			for _, c := range [][3]float64{{0, 0, 100}, {150, -300, 55}, {-100, 200, 130}, {220, 0, 0}, {0, 420, 0}} {
				if got := heightAt(s, frame.At(c[0]*scale, c[1]*scale)); math.Abs(got-c[2]) > 0.1 {
					t.Errorf("on %s at a scale of %v the height at %v is %v", shape, scale, c, got)
				}
			}
		}
	}
}

func TestTilesJoinWithoutASeamAndFadeAtTheirOutline(t *testing.T) {
	for _, mode := range []terrain.DEMMode{terrain.DEMAdd, terrain.DEMReplace} {
		var tiles []terrain.Layer
		for _, first := range []terrain.Place{{1, 179}, {0, -180}, {1, -180}} { // an L, whose rows and columns are shared
			l := testworld.DEM(first, 0.01, 101, 101, level(1000))
			l.Mode, l.Feather = mode, 0.2*earthDegree
			tiles = append(tiles, l)
		}
		top := map[terrain.DEMMode]float64{terrain.DEMAdd: 900, terrain.DEMReplace: 1000}[mode]
		s := earthWith(t, -100, tiles...)
		wantHeights(t, s, [3]float64{0.5, 180, top}, [3]float64{0, -179.5, top}, [3]float64{0.905, 180, (top - 100) / 2}, [3]float64{-0.5, 179.5, -100})
		coarse := make([]ground.Sample, 1)
		if s.SamplePoints([]terrain.Vec{s.Shape().Point(terrain.Place{0.5, 180})}, 1, coarse); math.Abs(coarse[0].Height-top) > 1 {
			t.Errorf("with %s a coarse level has %v on the seam", mode, coarse[0].Height)
		}
	}
	twice := testworld.DEM(terrain.Place{1, 1}, 0.1, 5, 5, level(7))
	wantHeights(t, earthWith(t, 0, twice, twice), [3]float64{0.8, 1.2, 14})
}

func withVoid(l terrain.Layer, pixel int) terrain.Layer {
	width, height := l.Image.Size()
	covered := slices.Repeat([]float32{1}, width*height)
	covered[pixel] = 0
	l.Image.Elevation.Coverage = field.New(width, height, covered)
	return l
}

func TestNoDataIsEmptyOrFilled(t *testing.T) {
	l := withVoid(testworld.DEM(terrain.Place{2, 0}, 1, 5, 5, level(300)), 12)
	wantHeights(t, earthWith(t, 5, l), [3]float64{0, 2, 5}, [3]float64{0, 3, 305}, [3]float64{1.5, 3.5, 305})
	l.NoData = terrain.NoDataFill
	wantHeights(t, earthWith(t, 5, l), [3]float64{0, 2, 305})
}

func TestASmallHighTileIsInTheRangeAndNoSpike(t *testing.T) {
	s := earthWith(t, 0, testworld.DEM(terrain.Place{35.31, 138.71}, 0.001, 21, 21, level(3000)))
	if _, high := s.HeightRange(); high < 3000 {
		t.Errorf("the planet's highest ground is %v", high)
	}
	centre, coarse := s.Shape().Point(terrain.Place{35.3, 138.72}), make([]ground.Sample, 1)
	wantBounded(t, s, centre)
	s.SamplePoints([]terrain.Vec{centre}, 0, coarse)
	width := 0.021 * earthDegree / s.Shape().Spacing(0)
	if mean := 3000 * width * width * math.Cos(35.3*math.Pi/180); coarse[0].Height > 1.1*mean {
		t.Errorf("the coarsest level has %v, and the mean over a post's cell is %v", coarse[0].Height, mean)
	}
}

func TestReplaceOutlastsLaterLayersAndDrainageAndACache(t *testing.T) {
	l := withVoid(testworld.DEM(terrain.Place{0.01, -0.01}, 0.0005, 41, 41, func(at terrain.Place) float64 { return 150 + 4000*at[1] }), 0)
	l.Mode, l.Feather, l.At = terrain.DEMReplace, 200, &terrain.Place{10, 10}
	l.Image.Elevation.Inset = field.New(1, 1, []float32{5000})
	settings := drainedHills(16)
	settings.MaxLevel = new(3)
	planet := withLayers(t, settings, l, terrain.NewLayer())
	s := baked(t, planet)
	scene, err := ground.Read(cacheOf(t, planet))
	if err != nil {
		t.Fatal(err)
	}
	cached := scene.Planets[0].Snapshot()
	frame := s.Shape().Frame(*l.At)
	for k := range 100 {
		east, north := float64(k%10-5)*213, float64(k/10-5)*213
		at := s.Shape().Place(frame.At(east, north))
		got := s.Sample(at)
		if max(math.Abs(east), math.Abs(north)) < 900 && (math.Abs(got.Height-150-4000*east/earthDegree) > 0.01 || got.Discharge != 0) {
			t.Fatalf("at %v, %v the ground is %+v", east, north, got)
		}
		if cached.Sample(at).Height != got.Height {
			t.Fatalf("at %v, %v the cache differs", east, north)
		}
	}
	rivers, err := s.Rivers(t.Context(), ground.RiverQuery{Bounds: terrain.Ball{Center: frame.Origin, Radius: 2500}, Spacing: 100})
	if err != nil || len(rivers) == 0 {
		t.Fatalf("%d rivers, %v", len(rivers), err)
	}
	for _, r := range rivers {
		for _, v := range r.Vertices {
			if s.Shape().Distance(v.Point, frame.Origin) < 900 {
				t.Fatal("a river is listed where there is none")
			}
		}
	}
}

func TestNaturalWaterIsHeldBesideALowerReplacingLayer(t *testing.T) {
	settings := drainable("sphere", 6000, 1, 64)
	natural := world(t, settings)
	rivers, err := natural.Rivers(t.Context(), ground.RiverQuery{Spacing: 20})
	must(t, err)
	for k, feather := range []float64{0, 0, 0, 3, 10, 40} {
		v := rivers[k].Vertices[len(rivers[k].Vertices)/2]
		l := testworld.DEM(terrain.Place{}, 0.0001, 12, 12, func(terrain.Place) float64 { return v.Level - 30 })
		l.Mode, l.Feather, l.At = terrain.DEMReplace, feather, new(natural.Shape().Place(v.Point))
		sunken := *settings
		sunken.SeaLevel, sunken.Layers = nil, append(slices.Clone(settings.Layers), l)
		patch := newPlot(&sunken, *l.At).patch(world(t, &sunken), 120)
		if !slices.ContainsFunc(patch.samples, func(s ground.Sample) bool { return s.HasWater }) {
			t.Fatalf("no water is near layer %d", k)
		}
		patch.wantNoWall(t)
	}
}
