package export

import (
	"testing"

	"example.com/planetview/terrain"
)

func BenchmarkHeightmap(b *testing.B) {
	settings, layer := terrain.NewPlanet(), terrain.NewLayer()
	layer.Octaves = 8
	settings.Biomes[0].Layers = []terrain.Layer{layer}
	planet := compile(&settings, nil)
	for _, extension := range []string{"r16", "png", "tif", "exr"} {
		b.Run(extension, func(b *testing.B) {
			o := MapOptions{Job: into(b, "out."+extension), Size: 4096}
			for b.Loop() {
				must(Heightmap(b.Context(), planet, o))
			}
		})
	}
}
