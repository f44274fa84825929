package assets_test

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/assets"
	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// A world is one planet of a preset, baked.
type world struct {
	*ground.Snapshot
	brushes []*brushes.Brush
}

func bake(t *testing.T, settings *terrain.Planet, list []*brushes.Brush) world {
	t.Helper()
	planet, err := ground.Compile(settings, list)
	if err != nil {
		t.Fatal(err)
	}
	snapshot, err := planet.Exact(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return world{snapshot, list}
}

// opened keeps each preset's worlds, since drainage takes seconds to bake.
var opened = map[string][]world{}

func open(t *testing.T, preset string) (worlds []world) {
	t.Helper()
	if worlds, ok := opened[preset]; ok {
		return worlds
	}
	doc, err := project.New(preset, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(doc.Close)
	for _, planet := range doc.Planets() {
		worlds = append(worlds, bake(t, planet.Settings(), planet.Brushes()))
	}
	opened[preset] = worlds
	return worlds
}

func eachWorld(t *testing.T, check func(t *testing.T, w world)) {
	for _, preset := range assets.PresetNames() {
		for _, w := range open(t, preset) {
			t.Run(w.Settings().Name, func(t *testing.T) { check(t, w) })
		}
	}
}

func (w world) samples(points []terrain.Vec) []ground.Sample {
	return w.samplesAt(points, w.Shape().MaxLevel())
}

// samplesAt suits points all over a drained world, where the finest level would take a tile for each.
func (w world) samplesAt(points []terrain.Vec, level int) []ground.Sample {
	samples := make([]ground.Sample, len(points))
	w.SamplePoints(points, level, samples)
	return samples
}

// spread returns points all over the world.
func (w world) spread(count int) []terrain.Vec {
	points := make([]terrain.Vec, count)
	for i := range points {
		points[i] = w.Shape().Spread(i, count)
	}
	return points
}

// square returns side × side points, row by row, that reach so many metres each way from a centre.
func (w world) square(centre terrain.Vec, reach float64, side int) []terrain.Vec {
	frame, step := w.Shape().FrameAt(centre), 2*reach/float64(side-1)
	points := make([]terrain.Vec, side*side)
	for i := range points {
		points[i] = frame.At(float64(i%side)*step-reach, float64(i/side)*step-reach)
	}
	return points
}

// under returns side × side points over all that a brush reaches.
func (w world) under(b *brushes.Brush, side int) []terrain.Vec {
	if b.At != nil {
		return w.square(w.Shape().Point(*b.At), 1.05*(b.Radius+b.Border), side)
	}
	centre, reach := w.Shape().Point(b.Path[len(b.Path)/2].At), 0.0
	for _, p := range b.Path {
		reach = max(reach, w.Shape().Distance(centre, w.Shape().Point(p.At))+b.Radius*p.Width+b.Border)
	}
	return w.square(centre, 1.05*reach, side)
}

func TestEveryPresetFileIsListed(t *testing.T) {
	files, err := filepath.Glob("presets/*.toml")
	if err != nil || len(files) != len(assets.PresetNames()) {
		t.Errorf("the files are %v (%v), and the presets %v", files, err, assets.PresetNames())
	}
}

func TestUnknownPresetSuggestsTheNearest(t *testing.T) {
	if _, err := assets.Preset("tera"); err == nil || !strings.Contains(err.Error(), `"terra"`) {
		t.Errorf("the error is %v", err)
	}
}

func TestPresetsHaveTheirShapes(t *testing.T) {
	for preset, want := range map[string]struct {
		shape   terrain.ShapeKind
		radius  float64
		planets int
		airless bool
	}{
		"terra":      {terrain.Sphere, 6000, 1, false},
		"giant":      {terrain.Sphere, 50_000, 1, false},
		"moon":       {terrain.Sphere, 4000, 1, true},
		"desert":     {terrain.Sphere, 8000, 1, false},
		"earth-size": {terrain.Sphere, 6_371_000, 1, false},
		"ringworld":  {terrain.Ring, 3000, 1, false},
		"rings":      {terrain.Flat, 5000, 1, false},
		"system":     {terrain.Sphere, 5000, 3, false},
		"blank":      {terrain.Sphere, 6_371_000, 1, false},
	} {
		worlds := open(t, preset)
		if p := worlds[0].Settings(); p.Shape != want.shape || p.Radius != want.radius || len(worlds) != want.planets || (p.Sky.Air == 0) != want.airless {
			t.Errorf("%s has %d planets, the first a %s of %g m with air %g; want %+v", preset, len(worlds), p.Shape, p.Radius, p.Sky.Air, want)
		}
	}
}

func TestRingsRunOutwardWithPostsFourMetresApart(t *testing.T) {
	w := open(t, "rings")[0]
	if spacing := w.Shape().Spacing(w.Shape().MaxLevel()); math.Abs(spacing-4) > 0.2 {
		t.Errorf("posts are %g m apart", spacing)
	}
	var met []uint8
	for east := 0.0; east < 5000; east += 50 {
		met = append(met, w.Sample(terrain.Place{0, east}).Paint[0].Biome)
	}
	if met = slices.Compact(met); !slices.Equal(met, []uint8{0, 1, 2, 3, 4, 5}) {
		t.Errorf("a walk east meets the biomes %v", met)
	}
}

func TestMoonsAreSmallAndClearOfTheirPlanet(t *testing.T) {
	worlds := open(t, "system")
	planet := worlds[0].Settings()
	for _, w := range worlds[1:] {
		moon := w.Settings()
		distance := vector.Of(moon.Position).Len()
		if moon.Radius > planet.Radius/2 || distance < 1.5*(planet.Radius+moon.Radius) {
			t.Errorf("%s has a radius of %g m, and is %g m away", moon.Name, moon.Radius, distance)
		}
	}
}

func TestEveryNaturalBiomeGetsAShare(t *testing.T) {
	const count = 4000
	eachWorld(t, func(t *testing.T, w world) {
		places := make([]int, len(w.Settings().Biomes))
		samples := make([]ground.Sample, count)
		if w.Settings().Drainage == nil {
			samples = w.samples(w.spread(count))
		} else { // the finest valleys at so many places would take a minute
			w.SampleOverview(w.spread(count), count, samples)
		}
		byClimate, counted := w.Settings().BiomeMap.Layout == terrain.ClimateLayout, 0
		for _, s := range samples {
			if !byClimate || !s.HasWater { // the sea has a climate too, but shows no biome
				places[s.Paint[0].Biome]++
				counted++
			}
		}
		for i, biome := range w.Settings().Biomes {
			if biome.Natural && biome.Where == nil && places[i] < counted/100 {
				t.Errorf("%s has %d of %d places", biome.Name, places[i], counted)
			}
		}
	})
}

func TestBlankIsAllSeaWithEveryStageOn(t *testing.T) {
	w := open(t, "blank")[0]
	if p := w.Settings(); p.Tectonics == nil || p.Climate == nil || p.Drainage == nil {
		t.Errorf("it lacks a stage: %+v", p)
	}
	if slices.ContainsFunc(w.samples(w.spread(5000)), func(s ground.Sample) bool { return !s.HasWater }) {
		t.Error("it has land")
	}
}

func TestFirstViewIsDryLandWithFoliage(t *testing.T) {
	for _, preset := range assets.PresetNames() {
		if preset == "blank" {
			continue
		}
		w := open(t, preset)[0]
		if s := w.Sample(terrain.Place{}); s.HasWater || s.Hole {
			t.Errorf("%s: the ground at 0,0 is %+v", preset, s)
		}
		instances, err := w.FoliageWithin(terrain.Ball{Center: w.Shape().Point(terrain.Place{}), Radius: 150})
		if err != nil || len(instances) == 0 {
			t.Errorf("%s: nothing stands near 0,0 (%v)", preset, err)
		}
	}
}

func TestEveryBrushShows(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		undrained := w
		if settings := *w.Settings(); settings.Drainage != nil && w.brushes != nil {
			settings.Drainage = nil
			undrained = bake(t, &settings, w.brushes)
		}
		for i, b := range w.brushes {
			w := w
			if b.AffectHeight || b.Biome != "" { // it shows without drainage, which would be baked again for each brush
				w = undrained
			}
			without := bake(t, w.Settings(), slices.Delete(slices.Clone(w.brushes), i, i+1))
			if points := w.under(b, 40); slices.Equal(w.samples(points), without.samples(points)) {
				t.Errorf("%q changes nothing", b.Name)
			}
		}
	})
}

// Water ends where its brush does, so a lake or a river without banks would stand as a wall.
func TestLakesAndRiversHaveBanks(t *testing.T) {
	const side = 500
	const leeway = 0.5 // metres; on rapids, a dry neighbour downstream is lower than the water here
	eachWorld(t, func(t *testing.T, w world) {
		for _, b := range w.brushes {
			if b.WaterLevel == nil {
				continue
			}
			points := w.under(b, side)
			samples := w.samples(points)
			for i, s := range samples {
				for _, next := range beside(i, side) {
					if bank := samples[next]; s.HasWater && !bank.HasWater && bank.Height < s.Water-leeway {
						t.Fatalf("%q: at %.2f water at %.2f m meets dry ground at %.2f m", b.Name, w.Shape().Place(points[i]), s.Water, bank.Height)
					}
				}
			}
		}
	})
}

// beside lists the neighbours of an element of a side × side grid.
func beside(i, side int) (neighbours []int) {
	for _, step := range [][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		if x, y := i%side+step[0], i/side+step[1]; min(x, y) >= 0 && max(x, y) < side {
			neighbours = append(neighbours, y*side+x)
		}
	}
	return neighbours
}

func TestEveryBiomeIsCoveredByTexturedMaterials(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		for i, m := range w.Palette() {
			if own := !strings.HasPrefix(m.Name, "builtin:"); own && (m.Builtin == "" || !w.MaterialUsed(i)) {
				t.Errorf("%s has no maps, or nothing lays it", m.Name)
			}
		}
	})
}

// Valleys run on under the sea with their deposits. A floodplain's biome there would draw them in mud across the shallows.
func TestFloodplainBiomesEndAtTheShore(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		for _, biome := range w.Settings().Biomes {
			by := func(measure string) bool {
				return slices.ContainsFunc(biome.Where, func(c terrain.Condition) bool { return string(c.By) == measure })
			}
			if w.Settings().Sea() != nil && by("deposit") && !by("height") {
				t.Errorf("%s follows the deposits to any depth", biome.Name)
			}
		}
	})
}
