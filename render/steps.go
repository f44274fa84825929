//go:build cgo

package render

import "image"

// step is some of the work of a picture. It sets up all that it needs of OpenGL, so that other drawing may come between
// one step and the next.
type step func()

// part is one of several even shares of a pass.
type part struct{ index, count int }

// parts returns the shares into which the frame's costly passes are cut.
func (f *frame) parts() []part {
	parts := make([]part, f.partCount)
	for i := range parts {
		parts[i] = part{i, f.partCount}
	}
	return parts
}

// dealer returns a function that is asked about each item of a list in turn, and reports whether it is this part's.
func (p part) dealer() func() bool {
	dealt := -1
	return func() bool {
		dealt++
		return dealt%p.count == p.index
	}
}

// band returns the part's columns of a picture. Unlike rows, they get even shares of sky and ground.
func (p part) band(size image.Point) image.Rectangle {
	return image.Rect(size.X*p.index/p.count, 0, size.X*(p.index+1)/p.count, size.Y)
}
