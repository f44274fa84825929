package ground_test

import (
	"math"
	"reflect"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// strain moves about one number in four, among the settings under v, to an end of its range.
func strain(rng *testworld.Rand, v reflect.Value, s *setting.Setting) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			strain(rng, v.Elem(), s)
		}
	case reflect.Struct:
		for _, inner := range setting.Of(v.Type()) {
			// These make work, and no arithmetic of their own.
			if inner.Key != "at" && inner.Key != "iterations" && inner.Key != "droplets_per_iteration" && inner.Key != "cell_resolution" {
				strain(rng, v.Field(inner.Index), &inner)
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			strain(rng, v.Index(i), s)
		}
	case reflect.Float64, reflect.Int:
		ends := []float64{s.Low, s.Low, s.High, s.High}
		if s.AboveLow {
			ends[0], ends[1] = math.SmallestNonzeroFloat64, 1e-9
		}
		if k := rng.IntN(4 * len(ends)); k < len(ends) && v.CanFloat() {
			v.SetFloat(ends[k])
		} else if k < len(ends) {
			v.SetInt(int64(ends[k]))
		}
	}
}

func strained(seed uint64) (*terrain.Planet, []*brushes.Brush) {
	settings := testworld.Varied(testworld.Shapes[seed%4])
	rng := testworld.NewRand(seed, settings)
	kinds := []terrain.LayerKind{terrain.FBM, terrain.Ridged, terrain.Billow, terrain.Eroded, terrain.Dunes, terrain.Craters}
	for i, kind := range kinds {
		settings.Biomes[i].Layers[0].Kind = kind
	}
	if seed%3 == 0 {
		settings.BiomeMap.Layout = terrain.Rings
	}
	strain(rng, reflect.ValueOf(settings), nil)
	settings.BiomeMap.Center = terrain.Place{}
	shape, rng := terrain.NewShape(settings), testworld.NewRand(seed, settings)
	var list []*brushes.Brush
	for _, b := range append(roll(30, rng.Brush), rng.Filter()) {
		if b.Path != nil {
			b.Accumulate, b.Curve = rng.IntN(2) == 0, []string{"smooth", "straight"}[rng.IntN(2)]
			if rng.IntN(3) == 0 {
				b.Texture, b.Mask = "mask.png", rng.Mask()
			}
		}
		if rng.IntN(3) == 0 {
			b.EdgeNoise, b.Layers = b.Radius, []terrain.Layer{noiseLayer(kinds[rng.IntN(len(kinds))], 100, 500)}
		}
		if strain(rng, reflect.ValueOf(b), nil); ground.CheckBrush(b, settings, shape) == nil {
			list = append(list, b)
		}
	}
	return settings, list
}

func TestSettingsAtTheEndsOfTheirRangesGiveFiniteGroundAndAReadableCache(t *testing.T) {
	for seed := range uint64(24) {
		settings, list := strained(seed)
		planet := compile(t, settings, list...)
		scene, err := ground.Read(cacheOf(t, planet))
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		s, opened := planet.Snapshot(), scene.Planets[0].Snapshot()
		low, high := s.Shape().HeightLimits()
		for _, b := range list {
			at := b.At
			if at == nil {
				at = &b.Path[0].At
			}
			for _, at := range []terrain.Place{*at, {at[0], at[1] + 0.001}} {
				got, weight := s.Sample(at), 0
				for _, pair := range got.Paint {
					weight += int(pair.Weight)
				}
				if !(low <= got.Height && got.Height <= high) || weight != 255 || got != opened.Sample(at) {
					t.Fatalf("seed %d: at %v the project gives %+v and its cache %+v", seed, at, got, opened.Sample(at))
				}
			}
		}
		for _, normal := range s.Posts(chunkAt(s, terrain.Place{}, 0)).Mesh().Normals {
			if !(math.Abs(vector.FromFloat32(normal).Len()-1) < 1e-3) {
				t.Fatalf("seed %d: a normal is %v", seed, normal)
			}
		}
	}
}
