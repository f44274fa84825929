package shell

import (
	"image"
	"time"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/render"
	"example.com/planetview/ui/internal/sceneview"
	"example.com/planetview/ui/internal/style"
)

// frameState is what one frame passes on to the next.
type frameState struct {
	due        time.Time // when the next frame is due; zero for never
	camera     render.Camera
	lastMotion time.Time // when the camera or a drag last changed the picture
	ui         render.UI
	// onScreenshot, if set, is given the next frame's pixels.
	onScreenshot func(*image.RGBA)
}

// draftTimeout is how long the camera must be still before a software renderer returns to full resolution.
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
	width, height := s.window.GetFramebufferSize()
	if width <= 0 || height <= 0 || s.window.GetAttrib(glfw.Iconified) == glfw.True {
		e.Loop.TakeFrameRequest()
		f.due = time.Time{}
		return
	}

	s.renderer.Begin(width, height, style.Chrome.RGBA())
	stats, draft := s.drawScene()
	s.renderer.DrawUI(s.drawLists())
	if f.onScreenshot != nil {
		f.onScreenshot(s.renderer.ReadPixels(image.Rect(0, 0, width, height)))
		f.onScreenshot = nil
	}
	s.window.SwapBuffers()

	// The status bar shows the previous frame's count of pending chunks, so reaching 0 needs one more frame.
	if stats.Again || stats.Pending == 0 && e.Frame.Pending != 0 {
		e.Loop.RequestFrame(0)
	}
	if draft {
		f.lastMotion = f.lastMotion.Add(time.Since(start))
		e.Loop.RequestFrame(time.Until(f.lastMotion.Add(draftTimeout)))
	}
	if due, waiting := s.gui.TooltipDue(); waiting {
		e.Loop.RequestFrame(time.Until(due))
	}
	spent := time.Since(start)
	e.Frame = sceneview.Frame{Stats: stats, Number: e.Frame.Number + 1, Time: spent, Device: s.renderer.Device()}
	f.due = e.Loop.TakeFrameRequest()
	// Hide a slow frame's time from ImGui, so that it does not split a double click.
	s.input.clock = s.input.clock.Add(max(0, spent-50*time.Millisecond))
}

// drawScene reports whether it drew in draft resolution, which a software renderer uses during movement.
func (s *Shell) drawScene() (stats render.Stats, draft bool) {
	f, scene := &s.frameState, s.editor.Scene()
	if scene.Viewport.Empty() {
		return stats, false
	}
	if s.editor.Frame.Number > 0 && (scene.Camera != f.camera || s.editor.Session.InGesture()) {
		f.lastMotion = time.Now()
	}
	f.camera = scene.Camera
	scene.Options.Draft = s.renderer.Software() && time.Since(f.lastMotion) < draftTimeout
	return s.renderer.DrawScene(scene), scene.Options.Draft
}

// drawLists wraps ImGui's vertex and index buffers for the renderer, without copying them.
func (s *Shell) drawLists() *render.UI {
	ui := &s.frameState.ui
	ui.Lists = ui.Lists[:0]
	for _, list := range imgui.RenderedDrawData().CommandLists() {
		vertices, vertexBytes := list.VertexBuffer()
		indices, indexBytes := list.IndexBuffer()
		out := render.DrawList{
			Vertices: unsafe.Slice((*render.UIVertex)(vertices), vertexBytes/int(unsafe.Sizeof(render.UIVertex{}))),
			Indices:  unsafe.Slice((*uint16)(indices), indexBytes/2),
		}
		for _, c := range list.Commands() {
			clip := c.ClipRect()
			out.Commands = append(out.Commands, render.DrawCommand{
				Texture: render.Texture(c.TextureID()), Clip: [4]float32{clip.X, clip.Y, clip.Z, clip.W},
				FirstIndex: c.IndexOffset(), Count: c.ElementCount(), BaseVertex: c.VertexOffset(),
			})
		}
		ui.Lists = append(ui.Lists, out)
	}
	return ui
}
