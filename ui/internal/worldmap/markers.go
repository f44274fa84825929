package worldmap

import (
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/ui/internal/brushinfo"
)

// marker is a brush on the map.
type marker struct {
	brush *brushes.Brush
	at    uv
	lines [][2]uv // of a spline; each goes the short way round
}

// These limit what a pass draws, however many brushes there are.
const (
	markerGrid = 64 // cells along each side of the window; one brush shows in each
	maxLines   = 4000
	lineStep   = 0.01 // the shortest segment, as a fraction of the window
)

// markers returns a marker for the last enabled brush of the list in each cell of a window's marker grid, and for the
// splines that reach into the window from outside. Positions are the copies nearest the window.
func (p projection) markers(list []*brushes.Brush, w window) (markers []marker) {
	var taken [markerGrid][markerGrid]bool
	lines := 0
	for _, b := range slices.Backward(list) {
		if !b.Enabled {
			continue
		}
		m := marker{brush: b, at: p.nearest(p.uv(brushinfo.Anchor(p.shape, b)), w.center)}
		f := w.fraction(m.at)
		if f.within() {
			cell := &taken[min(int(f.y*markerGrid), markerGrid-1)][min(int(f.x*markerGrid), markerGrid-1)]
			if *cell {
				continue
			}
			*cell = true
		}
		if m.lines = p.segments(b, w, maxLines-lines); f.within() || len(m.lines) > 0 {
			markers, lines = append(markers, m), lines+len(m.lines)
		}
	}
	return markers
}

// segments joins a spline's points with a limited number of lines, skipping points closer than lineStep and lines that
// miss the window. A line that crosses the window's seam is emitted twice, once running off each edge.
func (p projection) segments(b *brushes.Brush, w window, most int) (lines [][2]uv) {
	if len(b.Path) < 2 {
		return nil
	}
	add := func(from, to uv) {
		f, t := w.fraction(from), w.fraction(to)
		if max(f.x, t.x) >= 0 && min(f.x, t.x) <= 1 && max(f.y, t.y) >= 0 && min(f.y, t.y) <= 1 {
			lines = append(lines, [2]uv{from, to})
		}
	}
	position := func(i int) uv { return p.nearest(p.uv(p.shape.Point(b.Path[i%len(b.Path)].At)), w.center) }
	from, last := position(0), len(b.Path)-1
	if b.Closed {
		last++
	}
	for i := 1; i <= last && len(lines)+2 <= most; i++ {
		to := position(i)
		if i < last && math.Hypot(to.x-from.x, to.y-from.y) < lineStep*w.size.x {
			continue
		}
		if add(from, p.nearest(to, from)); p.nearest(to, from) != to {
			add(p.nearest(from, to), to)
		}
		from = to
	}
	return lines
}
