//go:build cgo

package gpu

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/base/glcount"
)

// Target is a framebuffer and the textures in which it keeps its colours and depth.
type Target struct {
	Width, Height int
	Colors        []*Texture
	Depth         *Texture // or nil

	id       uint32
	sampling Sampling
	formats  []Format
}

// NewTarget describes a target with a texture of each format. It takes no memory until it is first used.
func NewTarget(s Sampling, formats ...Format) *Target { return &Target{sampling: s, formats: formats} }

// Use makes it the framebuffer drawn into, at that size. A change of size loses its contents.
func (t *Target) Use(width, height int) {
	if t.id == 0 || width != t.Width || height != t.Height {
		t.allocate(width, height)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.id)
	current.targetSize = image.Pt(width, height)
	gl.Viewport(0, 0, int32(width), int32(height))
}

func (t *Target) allocate(width, height int) {
	t.Delete()
	t.Width, t.Height = width, height
	gl.GenFramebuffers(1, &t.id)
	glcount.Live++
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.id)
	attachments := []uint32{}
	for _, f := range t.formats {
		texture, attachment := NewTexture(f, t.sampling, width, height, nil), uint32(gl.DEPTH_ATTACHMENT)
		if f == Depth {
			t.Depth = texture
		} else {
			attachment = gl.COLOR_ATTACHMENT0 + uint32(len(t.Colors))
			t.Colors, attachments = append(t.Colors, texture), append(attachments, attachment)
		}
		gl.FramebufferTexture(gl.FRAMEBUFFER, attachment, texture.id, 0)
	}
	if len(attachments) == 0 {
		gl.DrawBuffer(gl.NONE)
		gl.ReadBuffer(gl.NONE)
	} else {
		gl.DrawBuffers(int32(len(attachments)), &attachments[0])
	}
	if gl.CheckFramebufferStatus(gl.FRAMEBUFFER) != gl.FRAMEBUFFER_COMPLETE ||
		Faults.MaxTargetPixels > 0 && width*height > Faults.MaxTargetPixels {
		allocationFailed = true
	}
}

// Read makes it the framebuffer that is read or copied from.
func (t *Target) Read() { gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.id) }

// CopyOf makes it a copy of the colours of the target in use, which stays in use.
func (t *Target) CopyOf(used *Target) {
	t.Use(used.Width, used.Height)
	used.Read()
	width, height := int32(t.Width), int32(t.Height)
	gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	used.Use(used.Width, used.Height)
}

// Delete frees its memory. It may be used again.
func (t *Target) Delete() {
	if t.id == 0 {
		return
	}
	for _, texture := range t.Colors {
		texture.Delete()
	}
	t.Depth.Delete()
	gl.DeleteFramebuffers(1, &t.id)
	glcount.Live--
	t.id, t.Colors, t.Depth = 0, nil, nil
}
