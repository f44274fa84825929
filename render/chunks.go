//go:build cgo

package render

import (
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// drawChunks draws one part of a world's chunks. In a draft, chunks with tiny triangles get one tint per triangle
// (FLAT_MATERIAL), which saves a software renderer the setup and interpolation.
func (f *frame) drawChunks(w *world, depths interval, part part) {
	const flatBelowPixels = 5
	blended, flat := f.blendedChunks[:0], f.flatChunks[:0]
	inPart, allowFlat := part.roundRobin(), f.draft && f.options.View == Lit
	for i := range w.Chunks {
		d := &w.Chunks[i]
		bounds := terrain.Ball{Center: d.Bounds.Center, Radius: d.Bounds.Radius + float64(d.Skirt)}
		switch {
		case d.Hidden || !f.depthRange(w, bounds).overlaps(depths) || !inPart():
		case allowFlat && postSpacing(d) < flatBelowPixels*f.camera.pixelSlope*d.Distance:
			flat = append(flat, d)
		default:
			blended = append(blended, d)
		}
	}
	f.blendedChunks, f.flatChunks = blended, flat
	f.drawGround(w, depths, blended)
	f.drawGround(w, depths, flat, "FLAT_MATERIAL")
}

// postSpacing returns about how many metres lie between a chunk's posts.
func postSpacing(d *stream.Draw) float64 { return math.Sqrt2 * d.Bounds.Radius / float64(d.Cells) }

// drawGround draws chunks with one variant of the ground shaders.
func (f *frame) drawGround(w *world, depths interval, chunks []*stream.Draw, defines ...string) {
	if len(chunks) == 0 {
		return
	}
	if w.dissolving() {
		defines = append(defines, "DISSOLVING")
	}
	if f.hasNormalMaps() {
		defines = append(defines, "NORMAL_MAPS")
	}
	p := f.useMaterials(w, "ground.vert", "ground.frag", defines...)
	p.Texture("uNormalMap", f.meshes.noNormalMap)
	p.Bool("uAnisotropic", f.anisotropic)
	p.Float("uDissolve", 0, w.Sink)
	p.Matrix("uProjection", f.camera.projection(depths))

	under := f.undersideOf(w)
	if !under.area.Empty() {
		// Under the ground there is nothing to see. So first draw the chunks without their holes, just behind where the
		// ground will be, as a dark backdrop. It has the ground's distance and height, so water lies over it as over ground.
		restore := gpu.With(gl.SCISSOR_TEST, gl.POLYGON_OFFSET_FILL)
		gpu.Scissor(under.area)
		p.Bool("uBackdrop", true)
		gl.PolygonOffset(2, 16)
		for _, d := range chunks {
			if hasHoles(*d) && w.insideRim(d.Bounds) {
				f.meshes.drawWithoutHoles(f.placeChunk(p, w, d), 1)
			}
		}
		p.Bool("uBackdrop", false)
		restore()
	}
	defer gpu.Switch(gl.CULL_FACE, true)
	view := f.camera.frustum()
	for _, d := range chunks {
		// Through a hole, back faces are needed to hide what lies beyond the hill.
		bounds := terrain.Ball{Center: d.Bounds.Center.Sub(w.cameraPos), Radius: d.Bounds.Radius + float64(d.Skirt)}
		throughHole := under.mayShow(&f.camera, bounds)
		gpu.Switch(gl.CULL_FACE, !throughHole)
		placed := f.placeChunk(p, w, d)
		if d.NormalMap.Buffer != 0 {
			p.Texture("uNormalMap", f.meshes.byHandle[d.NormalMap.Buffer].normalMap)
		}
		hidden := w.occluded[d.Buffer]
		if throughHole {
			hidden = 0
		}
		f.meshes.drawBlocks(placed, w.cameraPos, hidden, &view, f.camera.forward, depths)
	}
}

// hasNormalMaps reports whether chunks may be lit with the normals of finer levels.
func (f *frame) hasNormalMaps() bool {
	return f.quality.stream.NormalMapPixels > 0 && f.options.View == Lit
}

// placedChunk is a chunk whose uniforms are set, and its mesh.
type placedChunk struct {
	*stream.Draw
	stored *mesh
}

// placeChunk sets the uniforms of placement.glsl.
func (f *frame) placeChunk(p *gpu.Program, w *world, d *stream.Draw) placedChunk {
	stored := f.meshes.byHandle[d.Buffer]
	origin, first := d.Origin.Sub(w.cameraPos), stored.cover.firstCell(d.Morph)
	normalMorph := d.Morph
	if d.NormalMap.InParent {
		normalMorph = 0
	}
	p.Vec4s("uPlacement", [][4]float32{
		{float32(origin.X), float32(origin.Y), float32(origin.Z), normalMorph},
		{d.Morph, d.Morph * d.MorphScale, d.Skirt, float32(d.Chunk.Level)},
		{float32(d.Cells), float32(first & (1<<24 - 1)), float32(first >> 24), d.NormalMap.Weight},
	})
	return placedChunk{d, stored}
}

// drawLakes renders the distance to a world's lakes and rivers into f.lakes.
func (f *frame) drawLakes(w *world) {
	f.lakes.Use(f.camera.size.X, f.camera.size.Y)
	gl.ClearBufferfv(gl.COLOR, 0, &(&[4]float32{1e30})[0])
	defer gpu.With(gl.BLEND, gl.DEPTH_CLAMP)()
	gl.BlendEquation(gl.MIN)
	defer gl.BlendEquation(gl.FUNC_ADD)
	p := f.use(w, "lake.vert", "lake.frag")
	p.Matrix("uProjection", f.camera.projection(f.visibleDepthRange(w)))
	for i := range w.Chunks {
		if d := &w.Chunks[i]; !d.Hidden && d.WaterIndexCount > 0 {
			f.meshes.drawWater(f.placeChunk(p, w, d))
		}
	}
}
