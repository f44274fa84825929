// Package overlay draws lines, handles and brush footprints over the viewport, projected onto the ground. They are 2D
// drawing on top of the scene, so moving the pointer does not need the scene to be rendered again.
package overlay

import (
	"image"
	"iter"

	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/style"
)

// Canvas is a 2D drawing surface. The window implements it with ImGui; tests record the calls. Positions and sizes are
// framebuffer pixels, except where stated.
type Canvas interface {
	Line(from, to screen.Point, c style.Color, width float32)
	Disc(center screen.Point, radius float32, c style.Color)
	// Triangle fills one whose corners are in anticlockwise order.
	Triangle(corners [3]screen.Point, c style.Color)
	Box(r screen.Rect, fill, border style.Color)
	// Icon draws an icon of a size in dp at the centre of a rectangle.
	Icon(r screen.Rect, icon style.Icon, size float32, c style.Color)
	// Caption draws a short label to the lower right of a pixel.
	Caption(at screen.Point, text string)
	// TexturedQuads draws parts of an image. Paint is called only when the key has no texture yet.
	TexturedQuads(key MaskKey, paint func() *image.NRGBA, quads iter.Seq[Quad], tint style.Color)
	SetCursor(Cursor)
	// NameRect records a rectangle under a name, by which tests find it.
	NameRect(name string, r screen.Rect)
}

// Quad is four corners in clockwise order, with their texture coordinates in 0..1.
type Quad struct{ Corners, UV [4]screen.Point }

// Cursor is a shape of the mouse pointer.
type Cursor int

// The cursors.
const (
	CursorHand Cursor = iota
	CursorMove
)
