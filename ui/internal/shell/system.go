package shell

import (
	"context"
	"image"
	"sync"
	"sync/atomic"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/internal/app/display"
	"example.com/planetview/render"
)

// system implements editor.System and widget.Textures on the GLFW window.
type system struct {
	window   *display.Window
	renderer *render.Renderer
	woken    atomic.Bool
	captured bool
	cursors  map[glfw.StandardCursor]*glfw.Cursor
	cursor   glfw.StandardCursor

	lock     sync.RWMutex // keeps workers from calling GLFW before it has started or after it has ended
	attached bool
}

func (s *system) Wake() {
	if !s.woken.Swap(true) {
		s.interrupt()
	}
}

// interrupt ends the window thread's wait for events.
func (s *system) interrupt() {
	s.lock.RLock()
	defer s.lock.RUnlock()
	if s.attached {
		glfw.PostEmptyEvent()
	}
}

func (s *system) attach(window *display.Window, renderer *render.Renderer) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.window, s.renderer, s.attached = window, renderer, true
}

func (s *system) detach() {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.attached = false
	for _, c := range s.cursors {
		c.Destroy()
	}
}

func (s *system) Upload(picture *image.NRGBA) imgui.TextureID {
	return imgui.TextureID(s.renderer.NewTexture(picture))
}

func (s *system) Free(id imgui.TextureID) { s.renderer.DeleteTexture(render.Texture(id)) }

func (s *system) Text() string { return s.window.GetClipboardString() }

func (s *system) SetText(text string) { s.window.SetClipboardString(text) }

func (s *system) CapturePointer(on bool) {
	if on == s.captured {
		return
	}
	s.captured = on
	mode := glfw.CursorNormal
	if on {
		mode = glfw.CursorDisabled
	}
	s.window.SetInputMode(glfw.CursorMode, mode)
}

var cursorShapes = map[imgui.MouseCursorID]glfw.StandardCursor{
	imgui.MouseCursorTextInput: glfw.IBeamCursor, imgui.MouseCursorResizeEW: glfw.HResizeCursor,
	imgui.MouseCursorResizeNS: glfw.VResizeCursor, imgui.MouseCursorHand: glfw.HandCursor, imgui.MouseCursorResizeAll: glfw.HandCursor,
}

func (s *system) showCursor(id imgui.MouseCursorID) {
	shape := cursorShapes[id]
	if shape == s.cursor {
		return
	}
	if s.cursor = shape; shape != 0 && s.cursors[shape] == nil {
		if s.cursors == nil {
			s.cursors = map[glfw.StandardCursor]*glfw.Cursor{}
		}
		s.cursors[shape] = glfw.CreateStandardCursor(shape)
	}
	s.window.SetCursor(s.cursors[shape])
}

// imguiClipboard adapts the system's clipboard to ImGui's interface.
type imguiClipboard struct{ *system }

func (c imguiClipboard) Text() (string, error) { return c.system.Text(), nil }

func (s *system) Still(scene *render.Scene) (*image.RGBA, error) {
	picture, _, err := s.renderer.Still(context.Background(), scene)
	return picture, err
}
