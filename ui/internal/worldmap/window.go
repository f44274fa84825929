package worldmap

import "math"

// window is the part of the map that shows. On a map that wraps, it may reach over the seam.
type window struct{ center, size uv }

var wholeMap = window{uv{0.5, 0.5}, uv{1, 1}}

// at returns the position on the map at fractions of the window. Its x may lie beyond the seam.
func (w window) at(fraction uv) uv {
	return uv{w.center.x + (fraction.x-0.5)*w.size.x, w.center.y + (fraction.y-0.5)*w.size.y}
}

// fraction is the inverse of at.
func (w window) fraction(at uv) uv {
	return uv{0.5 + (at.x-w.center.x)/w.size.x, 0.5 + (at.y-w.center.y)/w.size.y}
}

func (at uv) within() bool { return min(at.x, at.y) >= 0 && max(at.x, at.y) <= 1 }

// nearest returns the copy of a position that is nearest another, on a map that wraps.
func (p projection) nearest(at, to uv) uv {
	if p.wraps() {
		at.x -= math.Round(at.x - to.x)
	}
	return at
}

// fit moves a window the least that keeps it on the map.
func (p projection) fit(w window) window {
	clamp := func(center, size float64) float64 { return max(size/2, min(center, 1-size/2)) }
	if w.center.y = clamp(w.center.y, w.size.y); p.wraps() {
		w.center.x -= math.Floor(w.center.x)
	} else {
		w.center.x = clamp(w.center.x, w.size.x)
	}
	return w
}
