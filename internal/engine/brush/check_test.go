package brush_test

import (
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

type verdict struct {
	brush      *brushes.Brush
	key, words string
}

func stamp(change func(*brushes.Brush)) *brushes.Brush {
	return testworld.Stamp(terrain.Place{}, change)
}

func wantVerdicts(t *testing.T, judge func(*brushes.Brush) []terrain.Problem, verdicts []verdict) {
	t.Helper()
	if got := judge(stamp(func(*brushes.Brush) {})); got != nil {
		t.Errorf("a default stamp gives %v", got)
	}
	for _, v := range verdicts {
		if got := judge(v.brush); len(got) != 1 || got[0].Key != v.key || !strings.Contains(got[0].Message, v.words) {
			t.Errorf("got %v, want one word on %s with %q", got, v.key, v.words)
		}
	}
}

func TestCheckNamesTheKeyAndTheCause(t *testing.T) {
	planet := testworld.Level("sphere", 0)
	line := []terrain.Place{{0, 0}, {0, 1}, {0, 1}}
	wantVerdicts(t, func(b *brushes.Brush) []terrain.Problem { return brush.Check(b, planet, terrain.NewShape(planet)) }, []verdict{
		{stamp(func(b *brushes.Brush) { b.At = nil }), "at", "needs at"},
		{stamp(func(b *brushes.Brush) { b.At[0] = 90.5 }), "at", "latitude"},
		{stamp(func(b *brushes.Brush) { b.Radius = 0 }), "radius", "above 0"},
		{stamp(func(b *brushes.Brush) { b.Biome = "Tundra" }), "biome", "Tundra"},
		{stamp(func(b *brushes.Brush) { b.Texture, b.Radius = "mask.png", 9500 }), "radius", "90°"},
		{stamp(func(b *brushes.Brush) { b.Operation, b.Border = brushes.Thermal, 9400 }), "radius", "90°"},
		{stamp(func(b *brushes.Brush) { b.Operation, b.Filter.Spacing = brushes.Smooth, new(0.04) }), "filter.spacing", "4096"},
		{stamp(func(b *brushes.Brush) { b.Operation, b.Filter.Radius = brushes.Smooth, new(33) }), "filter.radius", "32"},
		{stamp(func(b *brushes.Brush) { b.Operation, b.Filter.Radius = brushes.Hydraulic, new(9) }), "filter.radius", "8"},
		{stamp(func(b *brushes.Brush) { b.Filter.MaxLifetime = 129 }), "filter.max_lifetime", "128"},
		{stamp(func(b *brushes.Brush) { b.TextureRange = &[2]float64{3, 3} }), "texture_range", "differ"},
		{stamp(func(b *brushes.Brush) {
			b.Operation, b.HeightReference, b.WaterLevel = brushes.Sea, brushes.FromGround, new(2.0)
		}), "height_reference", "a brush of its own"},
		{stamp(func(b *brushes.Brush) {
			b.Layers = []terrain.Layer{terrain.NewLayer(), terrain.NewLayer()}
			b.Layers[1].Kind = terrain.Heightmap
		}), "layer[1].file", "needs a file"},
		{testworld.Spline(line, func(b *brushes.Brush) { b.At = &line[0] }), "at", "not both"},
		{testworld.Spline(line, func(b *brushes.Brush) { b.Closed = true }), "closed", "three"},
		{testworld.Spline(line, func(b *brushes.Brush) { b.Filled = true }), "filled", "closed"},
		{testworld.Spline([]terrain.Place{{10, 20}, {-10, -160}}, func(*brushes.Brush) {}), "path[1].at", "opposite"},
	})
}

func TestWarningsTellOfABrushThatMayDoNothing(t *testing.T) {
	planet := testworld.Level("flat", 0)
	shape := terrain.NewShape(planet)
	wantVerdicts(t, func(b *brushes.Brush) []terrain.Problem { return brush.Warnings(b, planet, shape) }, []verdict{
		{stamp(func(b *brushes.Brush) { b.Radius = 0.1 }), "radius", "between posts"},
		{stamp(func(b *brushes.Brush) { b.Mask = field.New(2, 1, []float32{1, 1}) }), "texture_channel", "everywhere"},
		{stamp(func(b *brushes.Brush) { b.At[1] = 7000 }), "at", "past the edge"},
		{stamp(func(b *brushes.Brush) { b.Warming = -3 }), "warming", "[planet.climate]"},
		{stamp(func(b *brushes.Brush) { b.RainFactor = 0 }), "rain_factor", "[planet.climate]"},
		{stamp(func(b *brushes.Brush) { b.Operation, b.Filter.Iterations = brushes.Hydraulic, new(15) }), "filter.droplets_per_iteration", "70000"},
	})
}
