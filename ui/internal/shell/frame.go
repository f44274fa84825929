package shell

import (
	"image"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/render"
	"example.com/planetview/ui/internal/sceneview"
	"example.com/planetview/ui/internal/style"
)

// frameState is what one frame passes on to the next.
type frameState struct {
	due        time.Time // when the next frame is due; zero for never
	warmUpDue  time.Time // when to compile shaders ahead; zero for never
	camera     render.Camera
	size       image.Point   // of the viewport
	undrawable pictureChoice // the one that the device could not draw, with nothing to fall back to
	submitted  time.Time     // when the last frame's work was done, but for the swap
	lastMotion time.Time     // when the camera, a drag or a resize last changed the picture
	ui         render.UI
	// onScreenshot, if set, is given the next frame's pixels.
	onScreenshot func(*image.RGBA)
}

// draftTimeout is how long the camera must be still before a slow device returns to full resolution.
const draftTimeout = 200 * time.Millisecond

func (s *Shell) frame() {
	e, f, start := s.editor, &s.frameState, time.Now()
	e.Tick()
	for range 4 {
		if s.pass(); !s.gui.NeedsPass() {
			break
		}
	}
	s.updateTitle()
	s.system.showCursor(imgui.MouseCursor())
	width, height := s.input.size.X, s.input.size.Y
	if width <= 0 || height <= 0 || s.window.GetAttrib(glfw.Iconified) == glfw.True {
		e.Loop.TakeFrameRequest()
		f.due, f.warmUpDue = time.Time{}, time.Time{}
		return
	}

	s.renderer.Begin(width, height, style.Chrome.RGBA())
	stats, moving := s.drawScene()
	f.ui.Lists = appendDrawLists(f.ui.Lists[:0])
	s.renderer.DrawUI(&f.ui)
	if f.onScreenshot != nil {
		f.onScreenshot(s.renderer.ReadPixels(image.Rect(0, 0, width, height)))
		f.onScreenshot = nil
	}
	f.submitted = time.Now()
	s.window.SwapBuffers()
	if err := s.renderer.Err(); err != nil {
		s.recoverGraphics(err)
	}

	// The status bar shows the previous frame's count of pending chunks, so reaching 0 needs one more frame.
	if stats.Again || stats.Pending == 0 && e.Frame.Pending != 0 {
		e.Loop.RequestFrame(0)
	}
	if moving {
		if f.lastMotion.After(start) || !stats.Complete { // the frames that only finish a geomorph count as rest
			f.lastMotion = f.lastMotion.Add(time.Since(start))
		}
		e.Loop.RequestFrame(time.Until(f.lastMotion.Add(draftTimeout)))
	}
	if due, waiting := s.gui.TooltipDue(); waiting {
		e.Loop.RequestFrame(time.Until(due))
	}
	spent := time.Since(start)
	e.Frame = sceneview.Frame{Stats: stats, Number: e.Frame.Number + 1, Time: spent, Device: s.renderer.Device(), Quality: e.View.Quality}
	f.due, f.warmUpDue = e.Loop.TakeFrameRequest(), time.Time{}
	if stats.Complete && !stats.Again && !moving && !s.options.Steady {
		f.warmUpDue = time.Now().Add(warmUpDelay)
	}
	// Hide a slow frame's time from ImGui, so that it does not split a double click.
	s.input.clock = s.input.clock.Add(max(0, spent-50*time.Millisecond))
}

// drawScene also reports whether the picture is moving. Once it rests, an automatic quality follows what frames cost.
func (s *Shell) drawScene() (stats render.Stats, moving bool) {
	e, f, scene := s.editor, &s.frameState, s.editor.Scene()
	if scene.Viewport.Empty() || s.options.NoScene || s.pictureChoice() == f.undrawable {
		return stats, false
	}
	if e.Frame.Number > 0 && (scene.Camera != f.camera || scene.Viewport.Size() != f.size || e.Session.InGesture()) {
		f.lastMotion = time.Now()
	}
	f.camera, f.size = scene.Camera, scene.Viewport.Size()
	moving = time.Since(f.lastMotion) < draftTimeout
	if e.View.AutoQuality && !moving && !s.options.Steady {
		e.View.Quality = s.renderer.SuggestQuality(scene)
	}
	scene.Options.Moving, scene.Options.Quality = moving, e.View.Quality
	return s.renderer.DrawScene(scene), moving
}
