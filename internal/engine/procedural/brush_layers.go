package procedural

import (
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/terrain"
)

// CompileBiomeLayers compiles a brush's layers, to give the heights that the same list gives in a biome.
func CompileBiomeLayers(layers []terrain.Layer, planetSeed int64, shape *terrain.Shape) []*layer.Layer {
	g := Generator{planet: &terrain.Planet{Seed: planetSeed}, shape: shape}
	added, _ := g.compileLayers(layers, biomeLayerStream)
	return added
}

// LowPass returns the filter that LowPassed was given, or nil. A brush's layers must use it too.
func (g *Generator) LowPass() *layer.LowPass { return g.lowPass }
