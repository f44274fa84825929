//go:build cgo

package render

import (
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
)

func newRibbonLayout() *gpu.Layout {
	var r stream.Ribbon
	return gpu.NewLayout(gpu.Stream{Stride: unsafe.Sizeof(r), PerInstance: true, Attributes: []gpu.Attribute{
		{Location: 0, Count: 3, Type: gl.FLOAT, Offset: unsafe.Offsetof(r.From)},
		{Location: 1, Count: 3, Type: gl.FLOAT, Offset: unsafe.Offsetof(r.To)},
		{Location: 2, Count: 2, Type: gl.FLOAT, Offset: unsafe.Offsetof(r.Morph)},
		{Location: 3, Count: 4, Type: gl.FLOAT, Offset: unsafe.Offsetof(r.Width)},
		{Location: 4, Count: 3, Type: gl.FLOAT, Offset: unsafe.Offsetof(r.Current)},
	}})
}

func newFlowLayout() *gpu.Layout {
	var v stream.FlowVertex
	return gpu.NewLayout(gpu.Stream{Stride: unsafe.Sizeof(v), Attributes: []gpu.Attribute{
		{Location: 0, Count: 4, Type: gl.FLOAT, Offset: unsafe.Offsetof(v.Position)},
		{Location: 1, Count: 4, Type: gl.FLOAT, Offset: unsafe.Offsetof(v.Share)},
		{Location: 2, Count: 3, Type: gl.FLOAT, Offset: unsafe.Offsetof(v.Current)},
	}})
}

// hasRivers reports whether the world has rivers, and the camera is not under water. It does not depend on what is in
// view, so that the shaders stay the same during a flight.
func (w *world) hasRivers() bool { return w.HasRivers && !w.submerged }

// drawRivers renders a world's river buffer, which river.glsl describes, into f.rivers. It reads the G-buffer and f.lakes.
// A fragment's depth is its priority, so where rivers overlap, the one that covers most of the pixel wins.
func (f *frame) drawRivers(w *world) {
	f.rivers.Use(f.camera.size.X, f.camera.size.Y)
	for attachment := range f.rivers.Colors {
		gl.ClearBufferfv(gl.COLOR, int32(attachment), &new([4]float32)[0])
	}
	gl.ClearBufferfv(gl.DEPTH, 0, new(float32(1)))
	defer gpu.With(gl.DEPTH_TEST, gl.DEPTH_CLAMP)()
	gl.DepthFunc(gl.LESS)
	f.drawFlow(w)
	f.drawRibbons(w)
}

func (f *frame) useRiverPass(w *world, name string) *gpu.Program {
	p := f.use(w, name+".vert", name+".frag")
	f.applyGBuffer(p)
	p.Matrix("uProjection", f.camera.projection(f.visibleDepthRange(w)))
	return p
}

func (f *frame) drawFlow(w *world) {
	hasFlow := func(d stream.Draw) bool { return !d.Hidden && d.FlowIndexCount > 0 }
	if !slices.ContainsFunc(w.Chunks, hasFlow) {
		return
	}
	p := f.useRiverPass(w, "flow")
	p.Texture("uLakes", f.lakes.Colors[0])
	for i := range w.Chunks {
		if d := &w.Chunks[i]; hasFlow(*d) {
			stored := f.placeChunk(p, w, d).stored
			p.Float("uSpacing", vertexSpacing(w, d))
			f.meshes.flowLayout.Use(stored.flow)
			stored.flowIndices.DrawTriangles(d.FlowIndexCount)
		}
	}
}

func (f *frame) drawRibbons(w *world) {
	p := f.useRiverPass(w, "ribbon")
	p.Float("uRiverLOD", f.fullSizePixelSlope, f.quality.stream.PostPixels, w.Shape.Spacing(0))
	p.Bool("uSolid", f.options.View == Flow)
	draw := func(ribbons *gpu.Buffer, count int) {
		f.meshes.ribbonLayout.Use(ribbons)
		gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(count))
	}
	// Each is at full strength for half of the far planet's cross-fade.
	if w.showsFarPlanet() && len(w.FarPlanet.Ribbons) > 0 {
		setVec(p, "uOrigin", w.cameraPos.Scale(-1))
		p.Float("uRibbons", 0, min(2-2*w.Sink, 1), w.farTexelSize(), float64(w.FarPlanet.RiverSpacing))
		draw(w.far.ribbons, len(w.FarPlanet.Ribbons))
	}
	for i := range w.Chunks {
		d := &w.Chunks[i]
		opacity := min(2*w.Sink, 1)
		if int(d.Chunk.Level) == w.Shape.MaxLevel() && d.FlowIndexCount > 0 { // the water mesh takes over
			opacity *= float64(d.Morph)
		}
		if !d.Hidden && d.RibbonCount > 0 && opacity > 0 {
			setVec(p, "uOrigin", d.Origin.Sub(w.cameraPos))
			p.Float("uRibbons", float64(d.Morph), opacity, vertexSpacing(w, d), float64(d.RiverSpacing))
			draw(f.meshes.byHandle[d.Buffer].ribbons, d.RibbonCount)
		}
	}
}

// vertexSpacing returns the usual distance between a chunk's vertices along the ground, in metres.
func vertexSpacing(w *world, d *stream.Draw) float64 {
	return w.Shape.Spacing(int(d.Chunk.Level)) * blockedCells / float64(d.Cells)
}

// applyRivers sets the uniforms of riverread.glsl.
func (f *frame) applyRivers(p *gpu.Program) {
	p.Texture("uRiverCurrent", f.rivers.Colors[0])
	p.Texture("uRiverChannel", f.rivers.Colors[1])
}
