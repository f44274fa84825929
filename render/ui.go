//go:build cgo

package render

import (
	"image"
	"image/draw"
	"math"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/render/internal/gpu"
)

// Texture names an image that the widgets draw with. Zero names none.
type Texture uint32

// UI is the widgets of one frame, as triangles.
type UI struct {
	Lists []DrawList
}

// DrawList is triangles, and the commands that draw runs of them in order.
type DrawList struct {
	Vertices []UIVertex
	Indices  []uint16
	Commands []DrawCommand
}

// UIVertex is a corner of a widget, measured in pixels from the window's top left. It has the layout of Dear ImGui's.
type UIVertex struct {
	X, Y, U, V float32
	Color      [4]uint8
}

// DrawCommand draws a run of a list's indices.
type DrawCommand struct {
	Texture                       Texture
	Clip                          [4]float32 // left, top, right, bottom, in the units of the vertices
	FirstIndex, Count, BaseVertex int
}

type uiPass struct {
	layout            *gpu.Layout
	vertices, indices *gpu.Buffer
	textures          map[Texture]*gpu.Texture
}

func newUIPass() *uiPass {
	var v UIVertex
	return &uiPass{
		layout: gpu.NewLayout(gpu.Stream{Stride: unsafe.Sizeof(v), Attributes: []gpu.Attribute{
			{Location: 0, Count: 2, Type: gl.FLOAT, Offset: unsafe.Offsetof(v.X)},
			{Location: 1, Count: 2, Type: gl.FLOAT, Offset: unsafe.Offsetof(v.U)},
			{Location: 2, Count: 4, Type: gl.UNSIGNED_BYTE, Normalized: true, Offset: unsafe.Offsetof(v.Color)},
		}}),
		vertices: gpu.NewBuffer(nil),
		indices:  gpu.NewBuffer(nil),
		textures: map[Texture]*gpu.Texture{},
	}
}

func (u *uiPass) delete() {
	u.layout.Delete()
	u.vertices.Delete()
	u.indices.Delete()
	for _, t := range u.textures {
		t.Delete()
	}
}

// NewTexture uploads an image, to be read with a linear filter. (0, 0) is its top left corner.
func (r *Renderer) NewTexture(img *image.NRGBA) Texture {
	t := gpu.NewTexture(gpu.RGBA8, gpu.Linear, img.Rect.Dx(), img.Rect.Dy(), packedRows(img))
	r.ui.textures[Texture(t.ID())] = t
	return Texture(t.ID())
}

// DeleteTexture frees a texture.
func (r *Renderer) DeleteTexture(t Texture) {
	r.ui.textures[t].Delete()
	delete(r.ui.textures, t)
}

// packedRows returns the pixels with no gap between rows.
func packedRows(img *image.NRGBA) []byte {
	if img.Stride == 4*img.Rect.Dx() {
		return img.Pix
	}
	packed := image.NewNRGBA(img.Rect)
	draw.Draw(packed, img.Rect, img, img.Rect.Min, draw.Src)
	return packed.Pix
}

// DrawUI draws widgets over the frame.
func (r *Renderer) DrawUI(ui *UI) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.Viewport(box(image.Rectangle{Max: r.window}))
	defer gpu.With(gl.SCISSOR_TEST, gl.BLEND)()
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)

	p := r.programs.use("ui.vert", "ui.frag")
	p.Float("uSize", float64(r.window.X), float64(r.window.Y))
	for _, list := range ui.Lists {
		r.ui.vertices.Replace(gpu.Bytes(list.Vertices))
		r.ui.indices.Replace(gpu.Bytes(list.Indices))
		r.ui.layout.Use(r.ui.vertices)
		r.ui.indices.BindIndices()
		for _, c := range list.Commands {
			pixel := func(i int) int { return int(math.Round(float64(c.Clip[i]))) }
			clip := image.Rectangle{image.Pt(pixel(0), pixel(1)), image.Pt(pixel(2), pixel(3))}
			texture, ok := r.ui.textures[c.Texture]
			if !ok || clip.Empty() {
				continue
			}
			gpu.Scissor(r.flipped(clip))
			p.Texture("uImage", texture)
			gl.DrawElementsBaseVertexWithOffset(gl.TRIANGLES, int32(c.Count), gl.UNSIGNED_SHORT,
				uintptr(2*c.FirstIndex), int32(c.BaseVertex))
		}
	}
}
