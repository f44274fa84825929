//go:build cgo

package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/render/internal/gpu"
)

// postProcess draws the tint and contours and anti-aliases f.color, and returns the target that holds the result.
func (f *frame) postProcess() *gpu.Target {
	if f.options.Tint != nil && f.options.View != Coverage {
		f.drawTint(f.options.Tint)
	}
	if f.options.Contours > 0 && f.options.View != Coverage {
		f.drawContours()
	}
	if f.options.View != Lit || f.draft {
		return f.color
	}
	if f.offline || f.supersampled {
		f.accumulate()
	}
	if f.offline || f.sample > 0 {
		return f.accumulation
	}
	f.antialiased.Use(f.camera.size.X, f.camera.size.Y)
	f.programs.use("fullscreen.vert", "fxaa.frag").Texture("uSource", f.color.Colors[0])
	f.drawFullScreen()
	return f.antialiased
}

// accumulate blends f.color into the running mean of the samples.
func (f *frame) accumulate() {
	f.accumulation.Use(f.camera.size.X, f.camera.size.Y)
	if f.sample > 0 {
		defer gpu.With(gl.BLEND)()
		gl.BlendColor(0, 0, 0, 1/float32(f.sample+1))
		gl.BlendFunc(gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA)
	}
	f.programs.use("fullscreen.vert", "copy.frag").Texture("uSource", f.color.Colors[0])
	f.drawFullScreen()
}

// drawContours draws the nearest world's contour lines over f.color.
func (f *frame) drawContours() {
	defer gpu.With(gl.BLEND)()
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	p := f.use(f.worlds[0], "fullscreen.vert", "contours.frag")
	f.applyGBuffer(p)
	p.Float("uInterval", f.options.Contours)
	f.drawFullScreen()
}
