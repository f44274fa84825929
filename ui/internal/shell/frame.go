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

// frames is what one frame leaves for the next.
type frames struct {
	due    time.Time // when the next is wanted; zero for never
	camera render.Camera
	moved  time.Time // when the camera or a drag last changed the picture
	ui     render.UI
	// photograph, if set, is given the next frame's pixels.
	photograph func(*image.RGBA)
}

// restTime is how long the camera must be still before a software renderer draws at full resolution.
const restTime = 200 * time.Millisecond

func (s *Shell) frame() {
	e, f, start := s.editor, &s.frames, time.Now()
	e.Tick()
	for range 4 {
		if s.pass(); !s.theme.Unsettled() {
			break
		}
	}
	s.retitle()
	s.system.showCursor(imgui.MouseCursor())
	width, height := s.window.GetFramebufferSize()
	if width <= 0 || height <= 0 || s.window.GetAttrib(glfw.Iconified) == glfw.True {
		e.Loop.TakeFrameRequest()
		f.due = time.Time{}
		return
	}

	s.renderer.Begin(width, height, style.Chrome.RGBA())
	stats, rough := s.drawScene()
	s.renderer.DrawUI(s.drawLists())
	if f.photograph != nil {
		f.photograph(s.renderer.ReadPixels(image.Rect(0, 0, width, height)))
		f.photograph = nil
	}
	s.window.SwapBuffers()

	// The status bar has just shown the last frame's count.
	if stats.Again || stats.Pending == 0 && e.Frame.Pending != 0 {
		e.Loop.RequestFrame(0)
	}
	if rough {
		f.moved = f.moved.Add(time.Since(start))
		e.Loop.RequestFrame(time.Until(f.moved.Add(restTime)))
	}
	if due, waiting := s.theme.TipDue(); waiting {
		e.Loop.RequestFrame(time.Until(due))
	}
	spent := time.Since(start)
	e.Frame = sceneview.Frame{Stats: stats, Number: e.Frame.Number + 1, Time: spent, Device: s.renderer.Device()}
	f.due = e.Loop.TakeFrameRequest()
	// A slow frame must not part the two clicks of a double click.
	s.feed.clock = s.feed.clock.Add(max(0, spent-50*time.Millisecond))
}

// drawScene reports whether it drew at reduced resolution, to keep up with movement.
func (s *Shell) drawScene() (stats render.Stats, rough bool) {
	f, scene := &s.frames, s.editor.Scene()
	if scene.Viewport.Empty() {
		return stats, false
	}
	if s.editor.Frame.Number > 0 && (scene.Camera != f.camera || s.editor.Session.InGesture()) {
		f.moved = time.Now()
	}
	f.camera = scene.Camera
	scene.Options.Draft = s.renderer.Software() && time.Since(f.moved) < restTime
	return s.renderer.DrawScene(scene), scene.Options.Draft
}

// drawLists lends ImGui's buffers to the renderer.
func (s *Shell) drawLists() *render.UI {
	ui := &s.frames.ui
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
