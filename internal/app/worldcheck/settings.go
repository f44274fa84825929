package worldcheck

import (
	"fmt"
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/internal/format/raster"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// Images gives the traits of an image that a setting names, or none if it cannot be read or is built in.
type Images func(reference string, raw *field.Raw) raster.Traits

type problems []terrain.Problem

func (p *problems) add(key, format string, args ...any) {
	*p = append(*p, terrain.Problem{Key: key, Message: fmt.Sprintf(format, args...)})
}

// OfSettings lists why a valid brush may have no effect, or an unexpected one. It reads no ground, and is quick enough
// for every frame.
func OfSettings(b *brushes.Brush, planet *terrain.Planet, shape *terrain.Shape, images Images) []terrain.Problem {
	found := problems(brush.Warnings(b, planet, shape))
	if b.Texture != "" {
		metres := 0.0
		if b.AffectHeight && (b.Operation == brushes.Add || b.Operation == brushes.Subtract) {
			metres = math.Abs(b.HeightDelta) * b.Opacity
		}
		if r := b.TextureRange; r != nil {
			metres /= math.Abs(r[1] - r[0])
		}
		found.addImage("texture", images(b.Texture, b.Raw), metres)
	}
	found = append(found, OfLayers(b.Layers, images)...)
	switch {
	case b.Opacity == 0:
		found.add("opacity", "its opacity is 0, so it does nothing")
	case changesNothing(b):
		found.add("affect_height", "it changes neither height, biome, material, colour, foliage, water nor climate")
	case b.AffectHeight && b.Operation == brushes.Sea && planet.Sea() == nil:
		found.add("operation", "the planet has no sea level, so the basin stays dry")
	}
	return found
}

func changesNothing(b *brushes.Brush) bool {
	return !b.AffectHeight && b.Biome == "" && b.WaterLevel == nil && b.Erosion == nil && !b.ChangesClimate() && len(b.Layers) == 0 &&
		b.Color == brushes.Color{} && !b.ClearFoliage && (b.Material == "" || b.Material == terrain.NoMaterial)
}

// OfLayers lists what is doubtful about the images of a planet's, a biome's or a brush's layers.
func OfLayers(layers []terrain.Layer, images Images) []terrain.Problem {
	var found problems
	for i := range layers {
		if l := &layers[i]; layer.ReadsImage(l.Kind) && l.File != "" {
			found.addImage(fmt.Sprintf("layer[%d].file", i), images(l.File, l.Raw), l.Scale)
		}
	}
	return found
}

// addImage judges an image in which a value of 1 is so many metres.
func (p *problems) addImage(key string, image raster.Traits, metres float64) {
	const visibleStep = 0.1
	if step := metres * image.Step; image.Bits <= 8 && step > visibleStep {
		p.add(key, "its image has %d bits, which will show as terraces %s high: use a 16-bit one", image.Bits, length(step))
	}
	if image.BetterByteOrder != "" {
		p.add(key, "its image looks like noise, and is smooth in the other byte order: try byte_order = %q in raw", image.BetterByteOrder)
	}
}
