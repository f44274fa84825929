//go:build cgo

package render

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/render/internal/gpu"
)

// Renderer draws frames. A frame is Begin, DrawScene and DrawUI.
type Renderer struct {
	device   string
	window   image.Point // size of the framebuffer, in pixels
	programs programCache
	ui       *uiPass
	scene    *scenePass
	err      error // a lack of memory
}

// New returns a renderer for the current context. With PLANETVIEW_GL_CHECK set in the environment, any OpenGL call
// that fails panics where it was made.
func New() (*Renderer, error) {
	device, err := gpu.Start()
	if err != nil {
		return nil, err
	}
	if os.Getenv("PLANETVIEW_GL_CHECK") != "" {
		gpu.CheckEveryCall(func(message string) { panic("OpenGL: " + message) })
	}
	r := &Renderer{device: device, ui: newUIPass()}
	r.scene = newScenePass(&r.programs, r.Software())
	r.programs.use("ui.vert", "ui.frag")
	if err := r.Err(); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close frees everything that the renderer made.
func (r *Renderer) Close() {
	r.scene.delete()
	r.ui.delete()
	r.programs.delete()
}

// Err returns the first failure of the device, if any: a shader that it refused, or a lack of memory. Frames lack what
// could not be drawn. See Recover.
func (r *Renderer) Err() error {
	if err := cmp.Or(r.err, r.programs.err); err != nil {
		return fmt.Errorf("%s: %w", r.device, err)
	}
	return nil
}

// Device returns the driver's GL_RENDERER string.
func (r *Renderer) Device() string { return r.device }

// Driver returns the vendor of the driver, and its version of OpenGL.
func (r *Renderer) Driver() string { return gpu.Driver() }

// Software reports whether the device is a software rasteriser, such as llvmpipe.
func (r *Renderer) Software() bool { return gpu.IsSoftware(r.device) }

// DefaultQuality returns the quality to start with, before any frame is measured: see SuggestQuality.
func (r *Renderer) DefaultQuality() Quality {
	if r.Software() {
		return Low
	}
	return High
}

// Begin starts a frame in the window, whose framebuffer has that size in pixels.
func (r *Renderer) Begin(width, height int, background Color) {
	r.window = image.Pt(width, height)
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.ClearBufferfv(gl.COLOR, 0, &background[0])
}

// ReadPixels returns part of the frame being drawn. The origin is the window's top left corner.
func (r *Renderer) ReadPixels(area image.Rectangle) *image.RGBA {
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	return readPixels(r.flipped(area))
}

// flipped converts between rectangles measured from the top of the window and from its bottom.
func (r *Renderer) flipped(area image.Rectangle) image.Rectangle {
	return image.Rect(area.Min.X, r.window.Y-area.Max.Y, area.Max.X, r.window.Y-area.Min.Y)
}

// readPixels returns part of the bound framebuffer, opaque and top row first.
func readPixels(area image.Rectangle) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: area.Size()})
	if area.Empty() {
		return img
	}
	x, y, width, height := box(area)
	gl.ReadPixels(x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(img.Pix))
	rows := slices.Collect(slices.Chunk(img.Pix, img.Stride))
	slices.Reverse(rows)
	img.Pix = slices.Concat(rows...)
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 255
	}
	return img
}

// box returns a rectangle as the arguments of gl.Viewport and gl.ReadPixels.
func box(area image.Rectangle) (x, y, width, height int32) {
	return int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy())
}
