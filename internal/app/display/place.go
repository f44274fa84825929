//go:build cgo

package display

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Place gives the window a size in screen units, as far as it fits the primary monitor, and moves it as little as brings
// its frame within that monitor's work area.
func (w *Window) Place(size image.Point) {
	position := image.Pt(w.GetPos())
	placed := image.Rectangle{position, position.Add(size)}
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		x, y, width, height := monitor.GetWorkarea()
		left, top, right, bottom := w.GetFrameSize()
		placed = fit(placed, image.Rectangle{image.Pt(x+left, y+top), image.Pt(x+width-right, y+height-bottom)})
	}
	w.SetSize(placed.Dx(), placed.Dy())
	if placed.Min != position {
		w.SetPos(placed.Min.X, placed.Min.Y)
	}
}

// fit shrinks and moves a rectangle to lie within the room, unless that is empty.
func fit(r, room image.Rectangle) image.Rectangle {
	if room.Empty() {
		return r
	}
	size := image.Pt(min(r.Dx(), room.Dx()), min(r.Dy(), room.Dy()))
	last := room.Max.Sub(size)
	corner := image.Pt(max(min(r.Min.X, last.X), room.Min.X), max(min(r.Min.Y, last.Y), room.Min.Y))
	return image.Rectangle{corner, corner.Add(size)}
}
