//go:build cgo

package render

import "image"

// step is a unit of rendering work; a progressive image runs a few per frame. It sets all the OpenGL state that it needs,
// so other drawing may come between steps.
type step func()

// part is one of count equal portions of a pass.
type part struct{ index, count int }

// parts returns the portions into which the frame's costly passes are split.
func (f *frame) parts() []part {
	parts := make([]part, f.partCount)
	for i := range parts {
		parts[i] = part{i, f.partCount}
	}
	return parts
}

// roundRobin returns a function to call once for each item of a list, which reports whether the item is this part's.
func (p part) roundRobin() func() bool {
	item := -1
	return func() bool {
		item++
		return item%p.count == p.index
	}
}

// band returns the part's columns of an image. Columns, unlike rows, get similar amounts of sky and ground.
func (p part) band(size image.Point) image.Rectangle {
	return image.Rect(size.X*p.index/p.count, 0, size.X*(p.index+1)/p.count, size.Y)
}
