//go:build cgo

package render

import "slices"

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
	p.Bool("uHillshade", slices.Contains([]View{Biomes, Levels, Wireframe, Posts}, f.options.View))
	f.drawFullScreen()
}
