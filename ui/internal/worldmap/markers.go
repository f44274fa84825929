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
	lines [][2]uv // of a spline
}

// These limit what a pass draws, however many brushes there are.
const (
	markerGrid = 64 // cells along each side of the map; one brush shows in each
	maxLines   = 4000
	lineStep   = 0.01 // the shortest segment, as a fraction of the map
)

// markers returns a marker for the last enabled brush of the list in each cell of the marker grid.
func (p projection) markers(list []*brushes.Brush) (markers []marker) {
	var taken [markerGrid][markerGrid]bool
	lines := 0
	for _, b := range slices.Backward(list) {
		m := marker{brush: b, at: p.uv(brushinfo.Anchor(p.shape, b))}
		if !b.Enabled || min(m.at.x, m.at.y) < 0 || max(m.at.x, m.at.y) > 1 {
			continue
		}
		if cell := &taken[min(int(m.at.y*markerGrid), markerGrid-1)][min(int(m.at.x*markerGrid), markerGrid-1)]; !*cell {
			*cell = true
			m.lines = p.segments(b, maxLines-lines)
			markers, lines = append(markers, m), lines+len(m.lines)
		}
	}
	return markers
}

// segments joins a spline's points with a limited number of lines, skipping points closer than lineStep. A line that
// crosses the map's seam is emitted twice, once running off each edge.
func (p projection) segments(b *brushes.Brush, most int) (lines [][2]uv) {
	if len(b.Path) < 2 {
		return nil
	}
	from, last := p.uv(p.shape.Point(b.Path[0].At)), len(b.Path)-1
	if b.Closed {
		last++
	}
	for i := 1; i <= last && len(lines)+2 <= most; i++ {
		to := p.uv(p.shape.Point(b.Path[i%len(b.Path)].At))
		switch turn := math.Round(to.x - from.x); {
		case i < last && math.Hypot(to.x-from.x, to.y-from.y) < lineStep:
			continue
		case p.wraps() && turn != 0:
			lines = append(lines, [2]uv{from, {to.x - turn, to.y}}, [2]uv{{from.x + turn, from.y}, to})
		default:
			lines = append(lines, [2]uv{from, to})
		}
		from = to
	}
	return lines
}
