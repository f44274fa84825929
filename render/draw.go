//go:build cgo

package render

import (
	"cmp"
	"image"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/ground"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/terrain"
)

// OnWake sets the function that is called, on any goroutine, when streaming has progressed and another frame is due.
func (r *Renderer) OnWake(wake func()) { r.scene.onWake.Store(&wake) }

// OnPanic sets the function that is called on a worker when building a chunk panics. The worker then continues. With
// none set, the panic ends the program.
func (r *Renderer) OnPanic(report func(value any, stack []byte)) { r.scene.onPanic.Store(&report) }

// DrawnHeight is stream.Streamer.DrawnHeight for the last scene that was drawn.
func (r *Renderer) DrawnHeight(planet *ground.Planet, point terrain.Vec) (height float64, ok bool) {
	return r.scene.streamer.DrawnHeight(planet, point)
}

// DrawScene draws the scene's planets with the chunks that are ready; it never waits for one. It draws nothing when the
// viewport is empty or there is no planet. Where frames are measured to be slow, the lit view is first shown as a
// low-resolution draft, and the full image is rendered progressively over several calls: see Stats.Again.
func (r *Renderer) DrawScene(scene *Scene) Stats {
	if scene.Viewport.Empty() {
		return Stats{}
	}
	s, start := r.scene, time.Now()
	if !s.cached.pausesStreaming(scene) {
		view := streamView(scene)
		view.StandIn = true
		s.streamer.SetMemoryBudget(scene.Options.Quality.preset().memory)
		s.streamed = s.streamer.Update(scene.Planets, view, start.Sub(s.streamedAt).Seconds())
		s.streamedAt = start
		s.trackContent(s.streamed.Planets)
	}
	stats := statsOf(s.streamed)
	if pending := s.updateAtlases(scene) + s.updateMaps(scene, s.streamed); pending > 0 {
		stats.Pending, stats.Complete = stats.Pending+pending, false
	}
	s.updateCloudiness(scene)
	stats.Streaming = time.Since(start)
	if len(scene.Planets) == 0 {
		s.deleteWorldsExcept(nil)
		s.cached = cachedImage{}
		return stats
	}
	s.collectTimings()
	stats.Again = s.advance(scene, s.streamed) || stats.Again
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, 0)
	present(s.cached.target, r.flipped(scene.Viewport), scene.Options.View)
	stats.Scale = float64(s.cached.target.Height) / float64(scene.Viewport.Dy())
	r.err = cmp.Or(r.err, gpu.TakeError())
	return stats
}

// scaledSize returns a viewport's size times a scale, clamped between one pixel and s.maxSide.
func (s *scenePass) scaledSize(viewport image.Point, scale float64) image.Point {
	scale = min(scale, float64(s.maxSide)/float64(max(viewport.X, viewport.Y)))
	return image.Pt(max(int(float64(viewport.X)*scale), 1), max(int(float64(viewport.Y)*scale), 1))
}

// present blits an image into an area of the bound draw framebuffer, scaling it to fit.
func present(source *gpu.Target, to image.Rectangle, view View) {
	filter := uint32(gl.LINEAR)
	if view == Coverage || to.Size() == image.Pt(source.Width, source.Height) {
		filter = gl.NEAREST
	}
	source.Read()
	gl.BlitFramebuffer(0, 0, int32(source.Width), int32(source.Height),
		int32(to.Min.X), int32(to.Min.Y), int32(to.Max.X), int32(to.Max.Y), gl.COLOR_BUFFER_BIT, filter)
}
