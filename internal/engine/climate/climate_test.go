package climate

import (
	"context"
	"errors"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// relief gives the height in a direction, which is a unit vector.
type relief func(d terrain.Vec) float64

// continents has no symmetry. About a third of it is above 0, and up to 3 km high.
func continents(d terrain.Vec) float64 {
	wave := func(x float64) float64 { sin, _ := exact.SinCosDegrees(x); return sin }
	broad := wave(float64(210*d.X)+float64(90*d.Y)+20) + float64(wave(float64(170*d.Z)-float64(140*d.Y))*wave(float64(260*d.X)+50))
	return float64(1400*broad) + float64(500*wave(float64(1500*d.Z)+float64(700*d.X))) - 700
}

func level(height float64) relief { return func(terrain.Vec) float64 { return height } }

// testPlanet is a baked sphere.
type testPlanet struct {
	*Config
	normals *Normals
	shape   *terrain.Shape
	ground  relief
}

func bake(t testing.TB, r Resolution, ground relief, change func(*terrain.Planet)) *testPlanet {
	t.Helper()
	p := terrain.NewPlanet()
	p.Radius, p.SeaLevel, p.Climate = 6371e3, new(0.0), new(terrain.NewPlanetClimate())
	if change != nil {
		change(&p)
	}
	c := NewConfig(&p)
	n, err := Bake(t.Context(), c, r, func(points []terrain.Vec, _ float64, heights []float64) {
		for i, point := range points {
			heights[i] = ground(point.Scale(1 / p.Radius))
		}
	}, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	return &testPlanet{c, n, terrain.NewShape(&p), ground}
}

func (p *testPlanet) at(latitude, longitude float64) Local {
	point := p.shape.Point(terrain.Place{latitude, longitude})
	return p.At(p.normals, point, p.ground(point.Scale(1/p.radius)), 0, 1)
}

// eachPlace visits places that are spread evenly over the sphere.
func (p *testPlanet) eachPlace(visit func(latitude, longitude float64)) (count float64) {
	const places = 4000
	for i := range places {
		at := p.shape.Place(p.shape.Spread(i, places))
		visit(at[0], at[1])
	}
	return places
}

// difference returns the mean difference in °C, and that of log₂(rain + 50 mm), from another climate.
func (p *testPlanet) difference(other func(latitude, longitude float64) Local) (temperature, rain float64) {
	count := p.eachPlace(func(latitude, longitude float64) {
		a, b := p.at(latitude, longitude), other(latitude, longitude)
		temperature, rain = temperature+math.Abs(a.Temperature-b.Temperature), rain+math.Abs(math.Log2((a.Rain+50)/(b.Rain+50)))
	})
	return temperature / count, rain / count
}

func TestEveryKindOfPlanetMeetsItsMeanTemperatureAndIsSound(t *testing.T) {
	noSea := func(p *terrain.Planet) { p.SeaLevel = nil }
	for name, c := range map[string]struct {
		ground              relief
		change              func(*terrain.Planet)
		leastRain, mostRain float64 // the planet's mean
	}{
		"Earth's settings": {continents, nil, 800, 1400},
		"all sea":          {level(-100), nil, 800, 1600},
		"awash":            {level(0), nil, 400, 1400},
		"no sea":           {continents, noSea, 400, 1400},
		"high and no sea":  {level(9000), noSea, 400, 1400},
		"no tilt":          {continents, func(p *terrain.Planet) { p.Climate.AxialTilt = 0 }, 700, 1600},
		"on its side":      {continents, func(p *terrain.Planet) { p.Climate.AxialTilt = 90 }, 400, 1600},
		"frozen":           {continents, func(p *terrain.Planet) { p.Climate.Temperature = -100 }, 1, 200},
		"boiling":          {continents, func(p *terrain.Planet) { p.Climate.Temperature = 100 }, 2000, 20000},
		"no rain":          {continents, func(p *terrain.Planet) { p.Climate.Rainfall = 0 }, 0, 0},
		"heights of 0":     {continents, func(p *terrain.Planet) { p.Climate.HeightScale = new(0.0) }, 800, 1600},
		"cliffs to space":  {continents, func(p *terrain.Planet) { p.Climate.HeightScale = new(1000.0) }, 100, 5000},
	} {
		p := bake(t, Preview, c.ground, c.change)
		var temperature, rain float64
		count := p.eachPlace(func(latitude, longitude float64) {
			l := p.at(latitude, longitude)
			temperature, rain = temperature+l.Temperature, rain+l.Rain
			if !(l.Rain >= 0 && math.Abs(l.Temperature-p.meanTemperature) < 130 && l.Wind.Len() < 40 && slices.Contains(KoppenClasses(), l.Koppen)) {
				t.Fatalf("%s has %+v", name, l)
			}
		})
		if temperature, rain = temperature/count, rain/count; math.Abs(temperature-p.meanTemperature) > 0.3 || rain < c.leastRain || rain > c.mostRain {
			t.Errorf("%s has a mean of %.2f °C and %.0f mm", name, temperature, rain)
		}
	}
}

func TestAnOceanHasBeltsOfWindAndRain(t *testing.T) {
	p := bake(t, Preview, level(-100), nil)
	for _, sign := range []float64{1, -1} {
		equator, trades, subtropics, westerlies := p.at(0, 0), p.at(15*sign, 0), p.at(25*sign, 0), p.at(48*sign, 0)
		if trades.Wind.X > -3 || trades.Wind.Y*sign > -1 || westerlies.Wind.X < 3 { // at longitude 0, east is +X
			t.Errorf("the trades blow %v, and the westerlies %v", trades.Wind, westerlies.Wind)
		}
		if equator.Rain < 4*subtropics.Rain || westerlies.Rain < 2*subtropics.Rain {
			t.Errorf("the belts have %.0f, %.0f and %.0f mm", equator.Rain, subtropics.Rain, westerlies.Rain)
		}
	}
}

func TestAContinentsCoastsDiffer(t *testing.T) {
	p := bake(t, Preview, func(d terrain.Vec) float64 { return 1000 * (min(d.Z-math.Abs(d.X), 0.01) - 0.001) }, nil) // 45° each way
	for _, c := range []struct {
		latitude, longitude float64
		class               string
	}{{0, 30, "Af"}, {24, -40, "BW"}, {38, -44, "Cs"}, {30, 43, "C"}, {55, 20, "D"}, {88, 0, "E"}} {
		if got := p.at(c.latitude, c.longitude); got.Koppen[:len(c.class)] != c.class {
			t.Errorf("%+v has %+v", c, got)
		}
	}
	if west, east := p.at(30, -48), p.at(30, 48); west.Temperature > east.Temperature-2 {
		t.Errorf("the sea is at %.1f °C off the west coast, and at %.1f °C off the east", west.Temperature, east.Temperature)
	}
}

func TestTiltMovesWarmthToThePoles(t *testing.T) {
	last := math.Inf(1)
	for _, tilt := range []float64{0, 23.4, 45, 90} {
		p := bake(t, Preview, level(-100), func(p *terrain.Planet) { p.Climate.AxialTilt = tilt })
		contrast := p.at(0, 0).Temperature - p.at(90, 0).Temperature
		if contrast >= last || contrast < 0 != (tilt == 90) {
			t.Errorf("at a tilt of %v° the equator is %.1f °C warmer than the pole", tilt, contrast)
		}
		last = contrast
	}
}

func TestTheClimateFollowsThePatternAlone(t *testing.T) {
	p := bake(t, Preview, continents, nil)
	mirrored := bake(t, Preview, func(d terrain.Vec) float64 { return continents(terrain.Vec{X: -d.X, Y: d.Y, Z: d.Z}) },
		func(p *terrain.Planet) { p.Climate.Retrograde = true })
	flipped := bake(t, Preview, func(d terrain.Vec) float64 { return continents(terrain.Vec{X: d.X, Y: -d.Y, Z: d.Z}) }, nil)
	turned := bake(t, Preview, func(d terrain.Vec) float64 { return continents(terrain.Vec{X: -d.Z, Y: d.Y, Z: d.X}) }, nil)
	small := bake(t, Preview, func(d terrain.Vec) float64 { return continents(d) / 8 },
		func(p *terrain.Planet) { p.Radius, p.Climate.HeightScale = 1000, new(8.0) })
	for name, c := range map[string]struct {
		other             func(latitude, longitude float64) Local
		temperature, rain float64
	}{
		"mirrored": {func(a, b float64) Local { return mirrored.at(a, -b) }, 1e-9, 1e-9},
		"turned":   {func(a, b float64) Local { return turned.at(a, b+90) }, 1e-4, 1e-4},
		"small":    {small.at, 1e-4, 1e-4},
		"flipped":  {func(a, b float64) Local { return flipped.at(-a, b) }, 0.1, 0.03}, // the solver's sweeps start in the north
		"finer":    {bake(t, Final, continents, nil).at, 0.5, 0.2},
	} {
		if temperature, rain := p.difference(c.other); temperature > c.temperature || rain > c.rain {
			t.Errorf("the %s planet differs by %.2g °C and %.2g doublings of rain", name, temperature, rain)
		}
	}
	if a, b := p.at(45, 0).Wind, mirrored.at(45, 0).Wind; a.X <= 0 || a.X != -b.X || a.Y != b.Y {
		t.Errorf("the wind %v is mirrored as %v", a, b)
	}
}

func TestTheFieldsHaveNoStepOrCrease(t *testing.T) {
	const step = 0.002 // degrees
	p := bake(t, Preview, continents, nil)
	p.ground = level(0)
	// The paths cross both poles, the map's seam, and the latitudes and longitudes at which mapPosition changes its formula.
	for name, path := range map[string]func(degrees float64) terrain.Place{
		"meridian": func(d float64) terrain.Place { return terrain.Place{d, 31} },
		"parallel": func(d float64) terrain.Place { return terrain.Place{40, d} },
	} {
		var last [3][2]float64
		for k := range int(362 / step) {
			point, year := p.shape.Point(path(float64(k)*step)), yearLookup{Normals: p.normals, rainfall: 1}
			last[0], last[1] = last[1], last[2]
			last[2][0], last[2][1] = year.at(mapPosition(point))
			for field, limit := range [2]float64{2e-5, 4e-3} {
				if bend := last[0][field] - 2*last[1][field] + last[2][field]; k >= 2 && math.Abs(bend) > limit {
					t.Fatalf("field %d bends by %g at %v° along the %s", field, bend, float64(k)*step, name)
				}
			}
		}
	}
}

func TestHalfTurnsIsTheArctangent(t *testing.T) {
	for degrees := -179.9; degrees < 180; degrees += 0.1 {
		sin, cos := math.Sincos(degrees * exact.Degree)
		u, _ := mapPosition(terrain.Vec{X: sin, Z: cos})
		if got := u - 1; math.Abs(got-degrees/180) > 1e-5 {
			t.Fatalf("it makes %v° of %v°", 180*got, degrees)
		}
	}
}

// chunkOfPoints returns a batch with the posts of a finest chunk.
func chunkOfPoints(shape *terrain.Shape) *batch.Batch {
	const side = terrain.ChunkPosts
	c, _, _ := shape.Locate(shape.Point(terrain.Place{40, 20}), shape.MaxLevel())
	b := new(batch.Batch)
	b.Reset(side*side, 0)
	for i := range b.Len() {
		b.SetPoint(i, shape.PostPoint(c, i%side, i/side))
	}
	b.Clear(b.Len())
	return b
}

func TestAPointInABatchHasTheClimateThatItHasAlone(t *testing.T) {
	p := bake(t, Preview, continents, nil)
	b := chunkOfPoints(p.shape)
	for i := range b.Len() {
		b.SetPoint(i, p.shape.Point(terrain.Place{float64(i) / 30, float64(i) / 7}))
		b.ScalarPlane(batch.Warming)[i], b.ScalarPlane(batch.Wetting)[i] = float64(i%5), float64(i%3)
	}
	p.Apply(p.normals, b, batch.SeaLevelTemperature)
	alone := slices.Clone(b.Scalar(batch.SeaLevelTemperature))
	if p.Apply(p.normals, b, batch.Rain); !slices.Equal(alone, b.Scalar(batch.SeaLevelTemperature)) {
		t.Error("the temperatures differ when the rain is not wanted")
	}
	for i := range b.Len() {
		want := p.At(p.normals, b.Point(i), 0, float64(i%5), float64(i%3))
		if temperature, rain := b.Scalar(batch.SeaLevelTemperature)[i], b.Scalar(batch.Rain)[i]; temperature != want.Temperature || rain != want.Rain {
			t.Fatalf("point %d has %v °C and %v mm, and alone %+v", i, temperature, rain, want)
		}
	}
}

func TestTransportSolvesItsEquation(t *testing.T) {
	rng, m := rand.New(rand.NewPCG(1, 2)), newMesh(grid{rows: 8})
	solver, flow, x := newTransport(m), m.newVectorField(), m.newField()
	for i := range x {
		flow.east[i], flow.north[i], solver.decay[i], solver.source[i] = 5*rng.NormFloat64(), 5*rng.NormFloat64(), 0.5+rng.Float64(), rng.Float64()
	}
	solver.setFlow(flow, func(int) float64 { return 2 })
	solver.solve(x, 200)
	for i, l := range solver.links {
		west, east := m.beside(i, i%m.columns())
		p := m.parallels[i/m.columns()]
		gain := l.west*(x[west]-x[i]) + l.east*(x[east]-x[i]) + l.north*(x[i+p.north]-x[i]) + l.south*(x[i+p.south]-x[i])
		if residual := gain + solver.source[i] - solver.decay[i]*x[i]; math.Abs(residual) > 1e-10 {
			t.Fatalf("cell %d is out of balance by %g", i, residual)
		}
	}
}

func TestTheSphereGetsAQuarterOfTheSolarConstantInEverySeason(t *testing.T) {
	for _, sinDeclination := range []float64{0, 0.4, -0.8, 1} {
		var sum float64
		for _, p := range newMesh(grid{rows: 180}).parallels {
			sum += p.share * insolation(&p, sinDeclination)
		}
		if math.Abs(sum-solarConstant/4) > 0.1 {
			t.Errorf("with the sun at a sine of %v, it gets %v W/m²", sinDeclination, sum)
		}
	}
}

func TestKoppenClassifiesAYearInEitherHemisphere(t *testing.T) {
	for class, c := range map[string]struct{ coldest, warmest, winterRain, summerRain float64 }{
		"Af": {26, 27, 150, 200}, "Am": {24, 28, 30, 400}, "Aw": {22, 28, 5, 200},
		"BWh": {14, 33, 5, 1}, "BWk": {-8, 24, 2, 15}, "BSh": {18, 30, 2, 80}, "BSk": {-2, 22, 20, 35},
		"Csa": {9, 25, 110, 5}, "Csb": {9, 18, 110, 5}, "Cwa": {12, 28, 10, 300}, "Cfa": {5, 27, 90, 110}, "Cfb": {4, 18, 60, 50}, "Cfc": {0, 11, 90, 60},
		"Dfa": {-5, 24, 60, 90}, "Dfb": {-9, 19, 40, 80}, "Dfc": {-25, 14, 20, 60}, "Dwd": {-45, 15, 3, 60}, "Dsb": {-6, 19, 100, 10},
		"ET": {-25, 6, 10, 20}, "EF": {-60, -25, 2, 2},
	} {
		for _, january := range []float64{0, math.Pi} {
			var celsius, rain [months]float64
			for m := range months {
				summer := 0.5 - 0.5*math.Cos(january+2*math.Pi*float64(m)/months)
				celsius[m], rain[m] = exact.Mix(c.coldest, c.warmest, summer), exact.Mix(c.winterRain, c.summerRain, summer)
			}
			if got := koppen(&celsius, &rain); got != class {
				t.Errorf("%+v is %s, want %s", c, got, class)
			}
		}
	}
}

func TestRunoffIsWhatEvaporationLeaves(t *testing.T) {
	for _, celsius := range []float64{-273, -20, 0, 10, 28, 100} {
		demand := PotentialEvaporation(celsius)
		if !(demand > 0 && demand < PotentialEvaporation(celsius+1)) {
			t.Errorf("%v mm could evaporate at %v °C", demand, celsius)
		}
		if none, dry, wet := Runoff(celsius, 0), Runoff(celsius, demand/10), Runoff(celsius, 20*demand); none != 0 || dry > demand/1000 || math.Abs(wet/demand-19) > 0.01 {
			t.Errorf("at %v °C the runoffs are %v, %v and %v mm", celsius, none, dry, wet)
		}
	}
}

func encoded(n *Normals) []byte {
	var w serialization.Writer
	n.Encode(&w)
	return w.Bytes
}

func TestDecodeReadsWhatEncodeWroteAndSurvivesDamage(t *testing.T) {
	p := bake(t, Preview, continents, nil)
	data := encoded(p.normals)
	if r := serialization.NewReader(data); !reflect.DeepEqual(Decode(r), p.normals) || r.Left() != 0 {
		t.Error("the normals came back changed")
	}
	for name, damaged := range map[string][]byte{
		"empty": nil, "short": data[:len(data)-1], "without rows": slices.Concat(make([]byte, 4), data[4:]),
		"with too many rows": slices.Concat([]byte{255, 255, 255, 127}, data[4:]),
	} {
		r := serialization.NewReader(damaged)
		if Decode(r); r.Err() == nil {
			t.Errorf("a section that is %s was taken", name)
		}
	}
	const header = 16
	_, _ = rand.NewChaCha8([32]byte{}).Read(data[header:])
	p.normals = Decode(serialization.NewReader(data))
	p.eachPlace(func(latitude, longitude float64) {
		if l := p.at(latitude, longitude); !(l.Rain >= 0 && l.Rain < 1e7 && math.Abs(l.Temperature) < 1e3) || l.Koppen == "" {
			t.Fatalf("random bytes give %+v", l)
		}
	})
}

func TestABakeStopsWhenItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p := terrain.NewPlanet()
	p.Climate = new(terrain.NewPlanetClimate())
	if _, err := Bake(ctx, NewConfig(&p), Final, func([]terrain.Vec, float64, []float64) { cancel() }, func(float64) {}); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

// Biomes and rivers follow the climate, so a change here moves released ground.
func TestTheClimateIsFrozen(t *testing.T) {
	p, hash := bake(t, Final, continents, nil), fnv.New64a()
	w := serialization.Writer{Bytes: encoded(p.normals)}
	for k := range 1000 {
		l := p.at(float64(k%179-89), float64(7*k))
		w.F64(l.Temperature, l.Rain, l.Wind.X, Runoff(l.Temperature, l.Rain))
		w.Blob([]byte(l.Koppen))
	}
	w.F64(DefaultHeightScale(6000))
	if _, _ = hash.Write(w.Bytes); hash.Sum64() != 0x678b4d0b0e8bf115 {
		t.Errorf("the hash is %#x", hash.Sum64())
	}
}

func BenchmarkChunk(b *testing.B) {
	p := bake(b, Preview, continents, nil)
	chunk := chunkOfPoints(p.shape)
	for b.Loop() {
		p.Apply(p.normals, chunk, batch.Rain)
	}
}
