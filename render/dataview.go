//go:build cgo

package render

import (
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/thematic"
	"example.com/planetview/render/internal/gpu"
)

// flowArrowPixels is the distance between the flow view's arrows.
const flowArrowPixels = 32

// drawDataView renders a view other than Lit from the G-buffer into f.color.
func (f *frame) drawDataView() {
	f.color.Use(f.camera.size.X, f.camera.size.Y)
	p := f.programs.use("fullscreen.vert", "unlit.frag")
	f.camera.apply(p)
	f.applyGBuffer(p)
	p.Float("uBackground", 0.055, 0.06, 0.075)
	if f.options.View == Coverage {
		p.Float("uBackground", 0, 0, 0)
	}
	p.Bool("uHillshade", slices.Contains([]View{Levels, Wireframe, Posts, Flow}, f.options.View))
	f.drawFullScreen()
	for _, w := range slices.Backward(f.worlds) {
		if theme := thematic.Of(f.options.View); theme != "" {
			f.drawTheme(w, theme)
		} else if f.options.View == Flow {
			f.drawFlowView(w)
		} else if f.options.View == Materials {
			p := f.use(w, "fullscreen.vert", "materialsview.frag")
			f.applyGBuffer(p)
			f.applyCover(p, w)
			f.drawFullScreen()
		}
	}
}

// drawFlowView draws a world's sea, lakes and rivers over f.color, and arrows along the rivers.
func (f *frame) drawFlowView(w *world) {
	f.drawLakes(w)
	f.drawRivers(w)
	f.color.Use(f.camera.size.X, f.camera.size.Y)
	defer gpu.With(gl.BLEND)()
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	p := f.use(w, "fullscreen.vert", "flowview.frag")
	f.applyGBuffer(p)
	f.applyRivers(p)
	p.Texture("uLakes", f.lakes.Colors[0])
	f.drawFullScreen()

	p = f.use(w, "flowarrow.vert", "flowarrow.frag")
	f.applyRivers(p)
	columns, rows := f.camera.size.X/flowArrowPixels+1, f.camera.size.Y/flowArrowPixels+1
	p.Int("uCellPixels", flowArrowPixels)
	p.Int("uColumns", columns)
	gl.DrawArraysInstanced(gl.TRIANGLES, 0, 3, int32(columns*rows))
}
