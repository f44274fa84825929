package worldcheck

import (
	"fmt"
	"math"

	"example.com/planetview/internal/engine/dem"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/raster"
	"example.com/planetview/terrain"
)

// OfLayers lists what is doubtful about the images of a planet's, a biome's or a brush's layers.
func OfLayers(layers []terrain.Layer, shape *terrain.Shape, images Images) []terrain.Problem {
	var found problems
	for i := range layers {
		l := &layers[i]
		if !layer.ReadsImage(l.Kind) || l.File == "" {
			continue
		}
		key, traits := fmt.Sprintf("layer[%d].file", i), images(l.File, raster.OptionsOf(l))
		if l.Kind == terrain.DEM {
			found.addDEM(key, l, traits, shape)
		} else {
			found.addImage(key, traits, l.Scale)
			found.addHeightmap(key, l, traits, shape)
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
	if image.BetterLayout != "" {
		p.add(key, "its image has no header, looks like stripes or noise, and is smooth as another type of the same size: try raw = %s", image.BetterLayout)
	}
}

// addHeightmap names what a file says and a heightmap layer does not follow.
func (p *problems) addHeightmap(key string, l *terrain.Layer, image raster.Traits, shape *terrain.Shape) {
	const useDEM = "use kind = \"dem\", which `planetview import dem` adds"
	liesRight := image.GlobeWest != nil && math.Abs(math.Remainder(*image.GlobeWest-l.LeftLongitude, 360)) < 1e-3
	if image.IgnoresPlace && !liesRight && shapes.Of(shape).Axes().Geographic() {
		p.add(key, "a heightmap ignores the place that this file gives, and lays it over the whole globe or elsewhere: %s", useDEM)
	}
	// Another scale than 1 on unsigned samples, or than the file's own on any, may be meant as exaggeration.
	near := func(a, b float64) bool { return math.Abs(a-b) <= 1e-3*math.Abs(b) }
	if u := image.Units; u.Scale != 0 && !(near(l.Scale, u.Scale) && near(l.Offset, u.Offset)) && (image.StatesUnits || l.Scale == 1) {
		p.add(key, "a heightmap ignores this file's scale, offset and unit: for metres give it scale = %.8g and offset = %.8g, or %s", u.Scale, u.Offset, useDEM)
	}
	if image.IgnoresMask {
		p.add(key, "a heightmap ignores this file's mask, and takes what lies under it for heights: %s", useDEM)
	}
	switch {
	case l.Channel != "":
	case image.BetterChannel != "":
		p.add(key, "its heights are the image's %s, and %s is likelier to be meant: try channel = %q", image.TakenChannel, image.BetterChannel, image.BetterChannel)
	case image.MixesBands:
		p.add(key, "its first three bands are mixed as if they were colours: for the first alone, give channel = \"red\"")
	}
}

func (p *problems) addDEM(key string, l *terrain.Layer, image raster.Traits, shape *terrain.Shape) {
	for _, doubt := range image.Doubts {
		p.add(key, "%s", doubt)
	}
	if l.At == nil && l.HorizontalScale != 1 {
		p.add(key, "it keeps its size, because horizontal_scale acts only on a layer that is moved: give it `at`")
	}
	f, ok := dem.FootprintOf(l, shape)
	width, height := shapes.Of(shape).MapSize()
	if ok && f.Moved && shapes.Of(shape).Wraps() && (f.Width > 1.01*width || !shapes.Of(shape).HasRim() && f.Height > 2.02*height) {
		p.add(key, "it is %s by %s, so it goes all round this world and meets itself at a cliff: give it `at` and a horizontal_scale below 1", length(f.Width), length(f.Height))
	}
}
