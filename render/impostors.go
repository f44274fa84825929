//go:build cgo

package render

import (
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// maxGroveTrees is the most impostors that are drawn for one grove.
const maxGroveTrees = 16

// impostorTextures is the GPU copy of a flora.Impostor.
type impostorTextures struct {
	color, shape *gpu.Texture
	idleFrames   int
}

// impostors caches impostors on the GPU.
type impostors struct {
	layout   *gpu.Layout
	quads    *gpu.Buffer // the indices of maxGroveTrees
	textures map[*flora.Impostor]*impostorTextures
}

func newImpostors() impostors {
	var indices []uint16
	for quad := range uint16(maxGroveTrees) {
		indices = append(indices, 4*quad, 4*quad+1, 4*quad+3, 4*quad, 4*quad+3, 4*quad+2)
	}
	return impostors{gpu.NewLayout(instanceStream()), gpu.NewBuffer(gpu.Bytes(indices)), map[*flora.Impostor]*impostorTextures{}}
}

func (all *impostors) of(source *flora.Impostor) *impostorTextures {
	upload := func(format gpu.Format, levels []*terrain.Texture) *gpu.Texture {
		t := gpu.NewTexture(format, gpu.Mipmaps, 1, 1, whiteTexture.RGBA)
		for level, texture := range levels {
			t.SetLevel(level, texture.Width, texture.Height, texture.RGBA)
		}
		return t
	}
	t := all.textures[source]
	if t == nil {
		t = &impostorTextures{color: upload(gpu.SRGBA8, source.Color), shape: upload(gpu.RGBA8, source.Shape)}
		all.textures[source] = t
	}
	t.idleFrames = 0
	return t
}

func (all *impostors) evictIdle(maxIdleFrames int) {
	for key, t := range all.textures {
		if t.idleFrames++; t.idleFrames > maxIdleFrames {
			t.color.Delete()
			t.shape.Delete()
			delete(all.textures, key)
		}
	}
}

func (all *impostors) delete() {
	all.evictIdle(0)
	all.layout.Delete()
	all.quads.Delete()
}

// isGroundCover reports whether a rule's plants are as small as grass.
func isGroundCover(rule *terrain.Foliage) bool {
	return flora.Reach(rule) < 1.7 && flora.ImpostorOf(rule).Leafy
}

// drawImpostors draws a list of camera-relative instances, and whole batches, all of which are like d.
func (f *foliageDrawer) drawImpostors(d *stream.FoliageDraw, list []stream.Instance, whole []*stream.FoliageDraw) {
	p, trees := f.useImpostors(d)
	draw := func(instances *gpu.Buffer, count int, origin terrain.Vec, fade float32) {
		p.Float("uBatch", origin.X, origin.Y, origin.Z, float64(fade))
		f.foliage.impostors.layout.Use(instances)
		f.foliage.impostors.quads.BindIndices()
		gl.DrawElementsInstanced(gl.TRIANGLES, int32(6*trees), gl.UNSIGNED_SHORT, nil, int32(count))
	}
	gpu.Switch(gl.CULL_FACE, false)
	if len(list) > 0 {
		draw(f.upload(list), len(list), terrain.Vec{}, 1)
	}
	for _, d := range whole {
		draw(f.meshes.byHandle[d.Buffer].vertices, d.Count, d.Origin.Sub(f.world.cameraPos), d.Fade)
	}
}

// useImpostors sets up impostor.vert for batches like d, and returns how many trees it draws for each instance. A grove
// that has more than maxGroveTrees, or than the pixels can show, gets wider ones, which hide as much ground: a canopy of the same height.
func (f *foliageDrawer) useImpostors(d *stream.FoliageDraw) (p *gpu.Program, trees int) {
	if f.impostorProgram == nil {
		if f.shadows() {
			f.impostorProgram = f.use(f.world, "impostor.vert", "impostorcaster.frag")
		} else {
			f.impostorProgram = f.useRelief(f.world, "impostor.vert", "impostor.frag")
		}
		f.impostorProgram.Matrix("uProjection", f.projection)
		f.impostorProgram.Float("uFoliageRange", f.quality.stream.FoliageRange)
		f.impostorProgram.Float("uViewer", f.sun.X, f.sun.Y, f.sun.Z, f.texel)
	}
	p = f.impostorProgram
	p.Use()
	im := flora.ImpostorOf(d.Rule)
	textures, tint := f.foliage.impostors.of(im), im.Tint(d.Rule)
	p.Texture("uImpostorColor", textures.color)
	p.Texture("uImpostorShape", textures.shape)
	p.Float("uBounds", im.HalfWidth, im.HalfHeight, im.Radius, float64(im.Forms))
	p.Float("uCrown", im.HalfWidth, 2*im.HalfHeight)
	shade := 1.0
	if isGroundCover(d.Rule) { // its meshes shade each other, and its impostors cast no shadows
		shade = 0.84
	}
	p.Float("uTint", shade*tint[0], shade*tint[1], shade*tint[2])
	p.Bool("uLeafy", im.Leafy)
	p.Bool("uScattered", true)
	p.Float("uRange", d.Range)
	if d.Grove.Size == 0 {
		p.Float("uGrove", 0, 0, 1, 0)
		return p, 1
	}
	// The narrowest crown, in pixels in the middle of the groves' range. A small world has few groves in view, and can
	// afford crowns that do not look like blobs.
	narrowest := exact.Mix(f.quality.narrowestCrown, 3, smoothRamp(10e3, 50e3, f.world.Shape.Radius()))
	pixels := math.Sqrt(im.HalfWidth*im.HalfHeight) * (d.Rule.Scale[0] + d.Rule.Scale[1]) / (f.fullSizePixelSlope * math.Sqrt(d.Grove.Start*d.Range))
	trees = int(min(math.Ceil(d.Grove.Size*min(pixels*pixels/(narrowest*narrowest), 1)), maxGroveTrees))
	// The disc has the area of the grove's trees, and a little more, so that neighbours merge.
	radius := 1.25 * math.Sqrt((d.Grove.Size-1)*1e4/d.Rule.Density/math.Pi)
	p.Float("uGrove", float64(trees), radius, d.Grove.Size/float64(trees), d.Grove.Start)
	farthest := 0.0
	if d.Range >= f.quality.stream.GroveReach(f.world.Settings, d.Rule) {
		farthest = 1
	}
	p.Float("uScales", d.Rule.Scale[0], d.Rule.Scale[1], farthest)
	return p, trees
}
