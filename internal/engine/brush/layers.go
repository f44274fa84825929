package brush

import (
	"math"

	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/terrain"
)

// layers is the relief that a brush adds, times w.
type layers struct {
	settings   []terrain.Layer // for the cache and the hash
	planetSeed int64           // which those without a seed of their own follow
	compiled   []*layer.Layer
}

// newLayers returns nil for an empty list.
func newLayers(settings []terrain.Layer, planetSeed int64, shape *terrain.Shape) *layers {
	if len(settings) == 0 {
		return nil
	}
	return &layers{settings, planetSeed, procedural.CompileBiomeLayers(settings, planetSeed, shape)}
}

func (l *layers) apply(b *block, s *Scratch) {
	if s.layer == nil {
		s.layer = new(layer.Scratch)
	}
	sum := &s.layerSum
	clear(sum[:])
	for _, compiled := range l.compiled {
		compiled.AddLowPassed(sum[:b.N], b.points(), b.batch.Finest, s.LowPass, s.layer)
	}
	heights := b.heights()
	for i, h := range heights {
		if w := b.ClampedWeight(i); w != 0 {
			heights[i] = b.clamp(h + float64(sum[i]*w))
		}
	}
}

// maxChange returns the metres by which the layers can move the ground, which is infinite for an image.
func (l *layers) maxChange() (metres float64) {
	for i := range l.settings {
		if layer.ReadsImage(l.settings[i].Kind) {
			return math.Inf(1)
		}
		metres += l.settings[i].Amplitude
	}
	return metres
}
