package ground_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/testing/landform"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func tectonicPlanet(radius, land float64) *terrain.Planet {
	p := new(terrain.NewPlanet())
	p.Radius, p.TileSize, p.Tectonics = radius, radius/2, new(terrain.NewTectonics())
	p.Tectonics.Land = land
	return p
}

func bakedTectonics(t *testing.T, p *terrain.Planet, list ...*brushes.Brush) (*ground.Planet, *ground.Snapshot) {
	t.Helper()
	planet, err := ground.Compile(p, testworld.InFileOrder(list...))
	if err != nil {
		t.Fatal(err)
	}
	s, err := planet.Exact(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return planet, s
}

func pointsAllOver(s *ground.Snapshot, n int) []terrain.Vec {
	points := make([]terrain.Vec, n)
	for i := range points {
		points[i] = s.Shape().Spread(i, n)
	}
	return points
}

func samplesAllOver(s *ground.Snapshot) []ground.Sample {
	samples := make([]ground.Sample, 3000)
	s.SamplePoints(pointsAllOver(s, len(samples)), s.Shape().MaxLevel(), samples)
	return samples
}

func drawnStamp(operation brushes.Operation, at terrain.Place, radius float64) *brushes.Brush {
	return testworld.Stamp(at, func(b *brushes.Brush) { b.Operation, b.Radius = operation, radius })
}

func TestTectonicsAreForSpheresWithoutContinents(t *testing.T) {
	for want, change := range map[string]func(p *terrain.Planet){
		"[planet.continents]: remove":                   func(p *terrain.Planet) { p.Continents = testworld.Varied("sphere").Continents },
		`for spheres, and this world's shape is "ring"`: func(p *terrain.Planet) { p.Shape = terrain.Ring },
		`for spheres, and this world's shape is "flat"`: func(p *terrain.Planet) { p.Shape = terrain.Flat },
	} {
		p := tectonicPlanet(6000, 0.3)
		change(p)
		if _, err := ground.Compile(p, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheSeaDefaultsToZeroAndLayersAndBiomesAddToTheCrust(t *testing.T) {
	p := tectonicPlanet(6000, 0.3)
	_, plain := bakedTectonics(t, p)
	if p.SeaLevel != nil || plain.Settings().SeaLevel != nil {
		t.Error("the settings were changed")
	}
	raised := tectonicPlanet(6000, 0.3)
	raised.SeaLevel, raised.Biomes[0].BaseHeight = new(100.0), 40
	_, other := bakedTectonics(t, raised)
	low, high := plain.HeightRange()
	lifted, inland := samplesAllOver(other), 0
	for i, s := range samplesAllOver(plain) {
		added := lifted[i].Height - 100 - s.Height
		if s.HasWater != (s.Height < 0) || s.Water != 0 || s.Height < low || s.Height > high || added < -0.002 || added > 40.002 || s.HasWater && added > 0.002 {
			t.Fatalf("%+v, within %v to %v, became %+v", s, low, high, lifted[i])
		}
		if added > 39.99 {
			inland++
		}
	}
	if inland < len(lifted)/5 {
		t.Errorf("only %d points have the biome's whole height", inland)
	}
}

func TestADrawnCoastIsRaggedAndStaysNearItsOutline(t *testing.T) {
	const radius = 6000
	for side, operation := range []brushes.Operation{brushes.Land, brushes.Sea} {
		var list []*brushes.Brush
		for k, size := range []float64{12, 60, 150, 230, 270, 330, 500, 900, 2000} { // the grid's cells are 91 m wide
			list = append(list, drawnStamp(operation, terrain.Place{float64(20 - 40*(k%2)), float64(40 * k)}, size))
		}
		_, s := bakedTectonics(t, tectonicPlanet(radius, float64(side)), list...)
		for _, b := range list {
			frame := s.Shape().FrameAt(s.Shape().Point(*b.At))
			var coast []float64
			for turn := range 48 {
				sin, cos := math.Sincos(float64(turn) * math.Pi / 24)
				points, samples := make([]terrain.Vec, 75), make([]ground.Sample, 75)
				for i := range points {
					points[i] = frame.At(sin*b.Radius*float64(i)/50, cos*b.Radius*float64(i)/50)
				}
				beyond := 1.15*b.Radius + 136 // a cell and a half more
				points[74] = frame.At(sin*beyond, cos*beyond)
				s.SamplePoints(points, s.Shape().MaxLevel(), samples)
				drawn := func(s ground.Sample) bool { return s.HasWater == (operation == brushes.Sea) }
				first := slices.IndexFunc(samples, func(s ground.Sample) bool { return !drawn(s) })
				if coast = append(coast, float64(first)/50); first < 15 || drawn(samples[74]) {
					t.Fatalf("a %s brush of %v m has a coast at %v of its radius, or reaches too far", operation, b.Radius, coast[turn])
				}
			}
			if slices.Max(coast)-slices.Min(coast) < 0.12 {
				t.Errorf("a %s brush of %v m is round: its coast lies from %v to %v of its radius", operation, b.Radius, slices.Min(coast), slices.Max(coast))
			}
		}
	}
}

func TestADrawnContinentHasAShelfAndAnInteriorAndLeavesOthersAlone(t *testing.T) {
	p := tectonicPlanet(6000, 0.15)
	_, natural := bakedTectonics(t, p)
	before, points := samplesAllOver(natural), pointsAllOver(natural, 3000)
	// The point farthest from any land.
	var centre terrain.Vec
	farthest := 0.0
	for _, candidate := range points {
		nearest := math.Inf(1)
		for i, point := range points {
			if before[i].Height > -20 {
				nearest = min(nearest, point.Sub(candidate).Len())
			}
		}
		if nearest > farthest {
			centre, farthest = candidate, nearest
		}
	}
	frame, corners := natural.Shape().FrameAt(centre), []terrain.Place{}
	for _, c := range [][2]float64{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		corners = append(corners, natural.Shape().Place(frame.At(900*c[0], 900*c[1])))
	}
	_, s := bakedTectonics(t, p, testworld.Spline(corners, func(b *brushes.Brush) {
		b.Operation, b.Closed, b.Filled, b.Radius = brushes.Land, true, true, 20
	}))
	for i, after := range samplesAllOver(s) {
		if points[i].Sub(centre).Len() > 5000 && after != before[i] {
			t.Fatalf("far away, %+v became %+v", before[i], after)
		}
	}
	var shelf, land []float64
	for _, h := range landform.SampleSquare(s, centre, 4000, 100, s.Shape().MaxLevel()).Heights() {
		if h > 0 {
			land = append(land, h)
		} else if h > -25 {
			shelf = append(shelf, h)
		}
	}
	if slices.Sort(land); len(land) < 1500 || len(shelf) < len(land)/5 || land[len(land)/4] > land[len(land)-1]/3 {
		t.Errorf("%d points of land, from %v to %v m, and %d of shelf", len(land), land[0], land[len(land)-1], len(shelf))
	}
}

func TestALaterBrushCoversAnIsletAndAWholePlanetMayBeDrawn(t *testing.T) {
	at := terrain.Place{10, 10}
	_, s := bakedTectonics(t, tectonicPlanet(6000, 0), drawnStamp(brushes.Sea, at, 30), drawnStamp(brushes.Land, at, 1e5))
	if i := slices.IndexFunc(append(samplesAllOver(s), s.Sample(at)), func(s ground.Sample) bool { return s.HasWater || s.Height > 400 }); i >= 0 {
		t.Errorf("point %d is wet, or too high", i)
	}
}

func TestOnlyLandAndSeaBrushesRebakeTheCrustAndHistoryLeavesNoTrace(t *testing.T) {
	p := tectonicPlanet(6000, 0.3)
	list := testworld.InFileOrder(drawnStamp(brushes.Land, terrain.Place{0, 0}, 1500), drawnStamp(brushes.Sea, terrain.Place{0, 3}, 50),
		testworld.Stamp(terrain.Place{5, 5}, func(b *brushes.Brush) { b.Stage, b.Radius = brushes.Geography, 900 }))
	planet, err := ground.Compile(p, nil)
	if err != nil {
		t.Fatal(err)
	}
	if s := planet.Snapshot(); !s.Approximate() || !s.Sample(terrain.Place{}).HasWater || len(s.Plates(pointsAllOver(s, 5))) != 5 {
		t.Error("before its bake the planet is not an approximate sea")
	}
	for _, b := range list {
		if _, err = planet.Exact(t.Context()); err == nil {
			err = planet.EditBrushes(nil, []*brushes.Brush{b})
		}
		if pending := planet.Snapshot().Approximate(); err != nil || pending != (b.Stage != brushes.Geography) {
			t.Fatalf("after a %s brush, pending is %v: %v", b.Operation, pending, err)
		}
	}
	var file bytes.Buffer
	if err = (&ground.Scene{Planets: []*ground.Planet{planet}}).Write(t.Context(), &file); err != nil {
		t.Fatal(err)
	}
	scene, err := ground.Read(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	_, fresh := bakedTectonics(t, p, list...)
	for _, s := range []*ground.Snapshot{planet.Snapshot(), scene.Planets[0].Snapshot()} {
		if s.Approximate() || !slices.Equal(samplesAllOver(s), samplesAllOver(fresh)) || s.Sample(*list[1].At) != fresh.Sample(*list[1].At) {
			t.Error("the edited planet, or its cache, differs from one compiled afresh")
		}
	}
}

func TestPlatesCoverThePlanetAndMoveAlongIt(t *testing.T) {
	_, s := bakedTectonics(t, tectonicPlanet(6000, 0.3))
	points, samples := pointsAllOver(s, 3000), samplesAllOver(s)
	var areas [12]int
	for i, plate := range s.Plates(points) {
		areas[plate.Index]++
		h := samples[i].Height
		if plate.Velocity.Len() > 1 || math.Abs(plate.Velocity.Dot(points[i])) > 1e-6 || h > 5 && !plate.Continental || h < -100 && plate.Continental {
			t.Fatalf("%+v lies under %v m", plate, h)
		}
	}
	if _, plain := bakedTectonics(t, new(terrain.NewPlanet())); slices.Contains(areas[:], 0) || plain.Plates(points) != nil {
		t.Errorf("the plates hold %v points, or a planet without tectonics has some", areas)
	}
}

func TestDrainedPlanetsOfEarthsSizeHavePlainsAndMountains(t *testing.T) {
	if testing.Short() {
		t.Skip("it bakes a planet of Earth's size")
	}
	p := tectonicPlanet(6371e3, 0.3)
	p.Seed, p.Drainage = 77, new(terrain.NewDrainage())
	_, s := bakedTectonics(t, p)
	points, level := pointsAllOver(s, 400), 0
	for s.Shape().Spacing(level) > 90 {
		level++
	}
	overview := make([]ground.Sample, len(points))
	s.SampleOverview(points, 20, overview)
	var tiles, plains, mountains float64
	for k, point := range points {
		if overview[k].HasWater {
			continue
		}
		const side = 24
		h, slopes := landform.SampleSquare(s, point, 90*side, side, level).Heights(), []float64{}
		for i := side; i < len(h)-side; i++ {
			if i%side > 0 && i%side < side-1 {
				slopes = append(slopes, math.Hypot(h[i+1]-h[i-1], h[i+side]-h[i-side])/180)
			}
		}
		slices.Sort(slopes)
		tiles++
		if degrees := math.Atan(slopes[len(slopes)/2]) * 180 / math.Pi; degrees < 1.5 {
			plains++
		} else if degrees > 10 {
			mountains++
		}
	}
	if plains < tiles/4 || mountains < tiles/20 {
		t.Errorf("of %v tiles, %v are plain and %v mountain", tiles, plains, mountains)
	}
	wantRangesAtTheirHeight(t, s)
}

// wantRangesAtTheirHeight checks the mean over four cells in the mountains, whose peaks and ridges are finer than the grid.
func wantRangesAtTheirHeight(t *testing.T, s *ground.Snapshot) {
	t.Helper()
	_, base := bakedTectonics(t, undrained(s.Settings()))
	points, width := pointsAllOver(s, 4000), 4*s.DrainageCellWidth()
	overview := make([]ground.Sample, len(points))
	base.SampleOverview(points, 20, overview)
	var misses []float64
	for k, point := range points {
		if overview[k].Height > 2000 {
			drained := landform.SampleSquare(s, point, width, 32, shapes.LevelFor(s.Shape(), width/32))
			misses = append(misses, landform.MeanError(drained, landform.SampleSquare(base, point, width, 48, s.Shape().MaxLevel())))
		}
	}
	slices.Sort(misses)
	if n := len(misses); n < 40 || misses[0] < -1 || misses[n-1] > 1 || math.Abs(misses[n/2]) > 0.1 {
		t.Errorf("the means are off by so much of the bound: %.2f", misses)
	}
}

// A failure here means that the ground of released projects has moved.
func TestTectonicsAreFrozen(t *testing.T) {
	for radius, want := range map[float64]uint64{6000: 0x651b1ead3da31f85, 6371e3: 0xf0722aabf2dabe3} {
		p := tectonicPlanet(radius, 0.3)
		if radius < 1e4 {
			p.Tectonics = &terrain.Tectonics{Seed: new(int64(5)), Plates: 20, Land: 0.4, MountainHeight: new(400.0), OceanDepth: new(90.0)}
		}
		islet := terrain.Place{0, 90}
		_, s := bakedTectonics(t, p, drawnStamp(brushes.Land, terrain.Place{}, 0.3*radius), drawnStamp(brushes.Sea, islet, 0.2*radius), drawnStamp(brushes.Land, islet, 0.01*radius))
		var hash uint64
		for _, sample := range append(samplesAllOver(s), s.Sample(islet)) {
			hash = exact.Hash(hash, math.Float64bits(sample.Height))
		}
		if hash != want {
			t.Errorf("at a radius of %v the heights hash to %#x, want %#x", radius, hash, want)
		}
	}
}

func TestHeightsAndSeaLevelChangeWithoutABakeAndMoveNoCoast(t *testing.T) {
	planet, before := bakedTectonics(t, tectonicPlanet(6000, 0.3))
	p := tectonicPlanet(6000, 0.3)
	p.SeaLevel, p.Tectonics.MountainHeight, p.Tectonics.OceanDepth = new(-30.0), new(600.0), new(20.0)
	if err := planet.Recompile(p, nil); err != nil {
		t.Fatal(err)
	}
	_, fresh := bakedTectonics(t, p)
	after, moved := samplesAllOver(planet.Snapshot()), 0
	for i, s := range samplesAllOver(before) {
		if s.HasWater != after[i].HasWater {
			moved++
		}
	}
	low, high := planet.Snapshot().HeightRange()
	if planet.Snapshot().Approximate() || !slices.Equal(after, samplesAllOver(fresh)) || moved > len(after)/200 || low < -90 || high < 500 || high > 900 {
		t.Errorf("it awaits a bake, or differs from a fresh one; %d points changed sides, and it runs from %v to %v m", moved, low, high)
	}
}
