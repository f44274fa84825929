//go:build cgo

package render

import (
	"image"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/render/internal/gpu"
)

// OnWake sets the function that is called, on any goroutine, when another frame would show more.
func (r *Renderer) OnWake(wake func()) { r.scene.onWake.Store(&wake) }

// OnPanic sets the function that is told, on a worker, that building a chunk panicked. The worker goes on.
// With none set, the panic ends the program.
func (r *Renderer) OnPanic(report func(value any, stack []byte)) { r.scene.onPanic.Store(&report) }

// DrawScene draws planets into the frame, with the chunks that are ready; it never waits for one. It draws nothing
// when the viewport is empty or there is no planet. On a software renderer, the lit view on low is first shown
// smaller, and its full picture takes several calls.
func (r *Renderer) DrawScene(scene *Scene) Stats {
	if scene.Viewport.Empty() {
		return Stats{}
	}
	s, start := r.scene, time.Now()
	if !s.shown.holdsStreamer(scene) {
		s.streamed = s.streamer.Update(scene.Planets, streamView(scene), start.Sub(s.streamedAt).Seconds())
		s.streamedAt = start
		s.note(s.streamed.Planets)
	}
	stats := statsOf(s.streamed)
	stats.Streaming = time.Since(start)
	if len(scene.Planets) == 0 {
		s.forgetAllBut(nil)
		s.shown = shown{}
		return stats
	}
	stats.Again = s.advance(scene, s.streamed) || stats.Again
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, 0)
	present(s.shown.target, r.flipped(scene.Viewport), scene.Options.View)
	return stats
}

// scaledSize returns the pixels to draw for a viewport: at least one, and no more than a texture holds.
func scaledSize(viewport image.Point, scale float64) image.Point {
	scale = min(scale, float64(gpu.Limit(gl.MAX_TEXTURE_SIZE))/float64(max(viewport.X, viewport.Y)))
	return image.Pt(max(int(float64(viewport.X)*scale), 1), max(int(float64(viewport.Y)*scale), 1))
}

// present stretches a picture over an area of the framebuffer that is drawn into.
func present(picture *gpu.Target, to image.Rectangle, view View) {
	filter := uint32(gl.LINEAR)
	if view == Coverage || to.Size() == image.Pt(picture.Width, picture.Height) {
		filter = gl.NEAREST
	}
	picture.Read()
	gl.BlitFramebuffer(0, 0, int32(picture.Width), int32(picture.Height),
		int32(to.Min.X), int32(to.Min.Y), int32(to.Max.X), int32(to.Max.Y), gl.COLOR_BUFFER_BIT, filter)
}
