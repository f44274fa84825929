//go:build cgo

package render

import (
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/render/internal/gpu"
)

// tintTexture is the GPU copy of the Tint that was last drawn on a world.
type tintTexture struct {
	of      *Tint
	texture *gpu.Texture
}

// drawTint draws a tint over f.color, if its planet is in the scene.
func (f *frame) drawTint(t *Tint) {
	w := f.worldOf[t.Planet]
	if w == nil || t.Size <= 0 || len(t.Coverage) != t.Size*t.Size {
		return
	}
	if w.tint.of != t {
		w.tint.texture.Delete()
		w.tint = tintTexture{t, gpu.NewTexture(gpu.R8, gpu.Linear, t.Size, t.Size, t.Coverage)}
	}
	f.color.Use(f.camera.size.X, f.camera.size.Y)
	defer gpu.With(gl.BLEND)()
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	p := f.use(w, "fullscreen.vert", "tint.frag")
	f.applyGBuffer(p)
	p.Texture("uCoverage", w.tint.texture)
	setVec(p, "uTintOrigin", t.Frame.Origin.Sub(w.cameraPos))
	setVec(p, "uTintEast", t.Frame.East)
	setVec(p, "uTintNorth", t.Frame.North)
	p.Float("uTintScale", t.Core, math.Asinh(t.Extent/t.Core))
	p.Float("uTintColor", float64(t.Color[0]), float64(t.Color[1]), float64(t.Color[2]), float64(t.Color[3]))
	f.drawFullScreen()
}
