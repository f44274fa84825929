package export

import (
	"path/filepath"
	"slices"
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/terrain"
)

func TestMaterialMapsAndAlbedoEqualSample(t *testing.T) {
	settings := hills(terrain.Sphere)
	for k, name := range []string{"../Rock: wet", "builtin sand", "???"} {
		m := terrain.NewGroundMaterial()
		m.Name, m.Color = name, [3]float64{0.9, 0.3 * float64(k), 0.1}
		settings.Materials = append(settings.Materials, m)
	}
	settings.Biomes[0].Surfaces = []terrain.Surface{
		{Material: "builtin:sand", Opacity: 1},
		{Material: "../Rock: wet", Opacity: 1, Where: []terrain.Condition{{By: terrain.BySlope, Range: [2]float64{15, 90}, Fade: 15}}},
	}
	settings.Biomes = settings.Biomes[:1]
	planet, o := compile(settings, nil), MapOptions{Job: into(t, "maps"), At: &site, Extent: 250, Size: 20, NoFoliage: true}
	must(Maps(t.Context(), planet, nil, o))
	var files []string
	weights := map[string]func(x, y int) [4]uint8{}
	for _, entry := range readJSON[mapsManifest](t, filepath.Join(o.Output, "manifest.json")).Maps {
		if entry.Map == "material" {
			files, weights[*entry.Material] = append(files, entry.File), readPixels(o.Output, entry.File)
		}
	}
	if want := []string{"material_Rock_wet.png", "material_builtin_sand.png", "material_material.png", "material_builtin_sand-2.png"}; !slices.Equal(files, want) {
		t.Fatalf("the files are %q", files)
	}
	s, albedo, blends := planet.Snapshot(), readPixels(o.Output, "albedo.png"), 0
	palette, places := s.Palette(), regionPlaces(terrain.Sphere, 250, 20)
	for i := range 20 * 20 {
		x, y, cover, green := i%20, i/20, make([]ground.Cover, 1), 0.0
		s.SampleCover([]terrain.Vec{s.Shape().Point(places(x, y))}, 0, s.Shape().MaxLevel(), make([]ground.Sample, 1), cover)
		for _, pair := range cover[0][:cover[0].Pairs()] {
			m := palette[pair.Material]
			if green += m.Mean[1] * float64(pair.Weight) / 255; weights[m.Name](x, y)[0] != pair.Weight {
				t.Fatalf("pixel (%d, %d) of %s is %d, and a sample has %v", x, y, m.Name, weights[m.Name](x, y)[0], cover[0])
			}
		}
		if blends += cover[0].Pairs() - 1; albedo(x, y)[1] != srgb.EncodeByte(green) {
			t.Fatalf("the albedo at (%d, %d) is %v for %v", x, y, albedo(x, y), cover[0])
		}
	}
	if blends < 20 {
		t.Errorf("only %d pixels have two materials", blends)
	}
}
