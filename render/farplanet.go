//go:build cgo

package render

import (
	"image"
	"math"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// farPlanet holds the GPU copy of a stream.FarPlanet, and the material atlas that is baked from it.
type farPlanet struct {
	source                                 *stream.FarPlanet
	heights, normals, paint, cover, colors *gpu.Texture
	vertices, indices, ribbons             *gpu.Buffer

	material    *gpu.Target
	materialKey *farMaterialKey // nil when the material atlas must be baked again
}

// farMaterialKey is what the material atlas depends on, besides the maps and the looks of biomes and materials.
type farMaterialKey struct {
	view      View
	low, high float64
}

func newFarPlanet() farPlanet {
	return farPlanet{material: gpu.NewTarget(gpu.Mipmaps, gpu.RGBA16F, gpu.RGBA16F, gpu.RGBA8, gpu.RGBA16F)}
}

func newFarLayout() *gpu.Layout {
	var v stream.FarVertex
	return gpu.NewLayout(gpu.Stream{Stride: unsafe.Sizeof(v), Attributes: []gpu.Attribute{
		{Location: 0, Count: 3, Type: gl.FLOAT, Offset: unsafe.Offsetof(v.Position)},
		{Location: 1, Count: 3, Type: gl.FLOAT, Offset: unsafe.Offsetof(v.Sunk)},
	}})
}

func (far *farPlanet) invalidateMaterial() { far.materialKey = nil }

func (far *farPlanet) deleteMaps() {
	for _, t := range []*gpu.Texture{far.heights, far.normals, far.paint, far.cover, far.colors} {
		t.Delete()
	}
}

func (far *farPlanet) delete() {
	far.deleteMaps()
	far.vertices.Delete()
	far.indices.Delete()
	far.ribbons.Delete()
	far.material.Delete()
}

// upload copies the mesh to the GPU, and the patches that changed since the last call.
func (far *farPlanet) upload(source *stream.FarPlanet) {
	old := far.source
	if source == old {
		return
	}
	far.source, far.materialKey = source, nil
	far.vertices.Delete()
	far.indices.Delete()
	far.vertices, far.indices = gpu.NewBuffer(gpu.Bytes(source.Mesh.Vertices)), gpu.NewBuffer(gpu.Bytes(source.Mesh.Indices))
	far.ribbons.Delete()
	if far.ribbons = nil; len(source.Ribbons) > 0 {
		far.ribbons = gpu.NewBuffer(gpu.Bytes(source.Ribbons))
	}

	resized := old == nil || old.Width != source.Width || old.Height != source.Height
	if resized {
		far.deleteMaps()
		plane := func(f gpu.Format, s gpu.Sampling) *gpu.Texture {
			return gpu.NewTexture(f, s, source.Width, source.Height, nil)
		}
		far.heights, far.normals = plane(gpu.RG32F, gpu.Linear), plane(gpu.RGBA8Signed, gpu.Nearest)
		far.paint, far.colors = plane(gpu.RG32UI, gpu.Nearest), plane(gpu.RGBA8, gpu.Nearest)
		far.cover = plane(gpu.RGBA32UI, gpu.Nearest)
	}
	for i, patch := range source.Patches {
		if !resized && patch == old.Patches[i] {
			continue
		}
		heights := make([][2]float32, len(patch.Heights))
		for k, height := range patch.Heights {
			heights[k][0] = height
		}
		for k, depth := range patch.WaterDepth {
			heights[k][1] = depth
		}
		area := image.Rect(patch.X, patch.Y, patch.X+patch.Size, patch.Y+patch.Size)
		far.heights.Write(area, gpu.Bytes(heights))
		far.normals.Write(area, gpu.Bytes(patch.Normals))
		far.paint.Write(area, gpu.Bytes(patch.Paint))
		far.cover.Write(area, gpu.Bytes(patch.Cover))
		far.colors.Write(area, gpu.Bytes(patch.Colors))
	}
}

func (w *world) showsFarPlanet() bool { return w.FarPlanet != nil && w.Sink < 1 }

// farTexelSize returns the width of the far planet's texels, in metres.
func (w *world) farTexelSize() float64 {
	return math.Sqrt(w.Shape.Area() / float64(w.FarPlanet.Width*w.FarPlanet.Height))
}

// dissolving reports whether the far planet and the chunks are cross-fading by screen-door transparency.
func (w *world) dissolving() bool {
	return w.showsFarPlanet() && w.Sink > 0 && w.cameraPos.Len() > 2*w.boundingRadius()
}

// atlasDefine returns the define that selects a shape's projection in faratlas.glsl.
func atlasDefine(shape *terrain.Shape) string { return "ATLAS_" + string(shape.Kind()) }

// bakeFarMaterial uploads the far planet, and bakes its material atlas if that is stale.
func (f *frame) bakeFarMaterial(w *world) {
	far, wanted := &w.far, farMaterialKey{f.options.View, w.Low, w.High}
	far.upload(w.FarPlanet)
	if far.materialKey != nil && *far.materialKey == wanted {
		return
	}
	far.materialKey = &wanted
	far.material.Use(far.source.Width, far.source.Height)
	p := f.useMaterials(w, "fullscreen.vert", "farmaterial.frag", atlasDefine(w.Shape))
	far.applyMaps(p, w.Shape)
	p.Texture("uNormals", far.normals)
	p.Texture("uPaint", far.paint)
	p.Texture("uFarCover", far.cover)
	p.Texture("uColors", far.colors)
	f.drawFullScreen()
	for _, t := range far.material.Colors {
		t.UpdateMipmaps()
	}
}

func (far *farPlanet) applyMaps(p *gpu.Program, shape *terrain.Shape) {
	p.Texture("uHeights", far.heights)
	p.Float("uRadius", shape.Radius())
}

// drawFarPlanet draws a world's far planet into one depth slice of the G-buffer.
func (f *frame) drawFarPlanet(w *world, depths interval) {
	p := f.useMaterials(w, "far.vert", "far.frag", atlasDefine(w.Shape))
	w.far.applyMaps(p, w.Shape)
	for i, name := range []string{"uLand", "uShore", "uWater", "uNormals"} {
		p.Texture(name, w.far.material.Colors[i])
	}
	p.Matrix("uProjection", f.camera.projection(depths))
	setVec(p, "uCenter", w.cameraPos.Scale(-1))
	p.Float("uTexelSize", w.farTexelSize())
	p.Bool("uDrawMesh", f.options.View == Coverage)
	f.farLayout.Use(w.far.vertices)
	draw := func(sink float64, pixels interval) {
		p.Float("uSink", sink)
		p.Float("uDissolve", pixels.low, pixels.high)
		gpu.InStrips(func() { w.far.indices.DrawTriangles(w.far.indices.Size() / 2) }) // each pixel marches a ray
	}
	// Flat ground would pop through the sinking mesh all at once. So from afar the mesh stays raised in a dithered
	// fraction 1 − Sink of the pixels, and sinks in the rest.
	sink, pixels := w.Sink, interval{0, 1}
	if w.dissolving() {
		draw(sink, interval{0, w.Sink})
		sink, pixels = 0, interval{w.Sink, 1}
	}
	draw(sink, pixels)
	if w.pastRim > 0 && f.options.View != Coverage { // for the rays that come in over the rim, under the mesh
		draw(1, pixels)
	}
}
