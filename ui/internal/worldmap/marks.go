package worldmap

import (
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/ui/internal/brushinfo"
)

// mark is a brush on the map.
type mark struct {
	brush *brushes.Brush
	at    spot
	lines [][2]spot // of a spline
}

// These bound what a pass draws, however many brushes there are.
const (
	markGrid  = 64 // cells along each side of the map; one brush shows in each
	mostLines = 4000
	lineStep  = 0.01 // of the map
)

// marks returns the brushes that show. Where several fall together, the last of the list does.
func (p projection) marks(list []*brushes.Brush) (marks []mark) {
	var taken [markGrid][markGrid]bool
	lines := 0
	for _, b := range slices.Backward(list) {
		m := mark{brush: b, at: p.spot(brushinfo.Anchor(p.shape, b))}
		if !b.Enabled || min(m.at.x, m.at.y) < 0 || max(m.at.x, m.at.y) > 1 {
			continue
		}
		if cell := &taken[min(int(m.at.y*markGrid), markGrid-1)][min(int(m.at.x*markGrid), markGrid-1)]; !*cell {
			*cell = true
			m.lines = p.trace(b, mostLines-lines)
			marks, lines = append(marks, m), lines+len(m.lines)
		}
	}
	return marks
}

// trace joins a spline's points with at most so many lines, leaving out points too close to see apart. A line across
// the map's seam is there twice, running off each edge.
func (p projection) trace(b *brushes.Brush, most int) (lines [][2]spot) {
	if len(b.Path) < 2 {
		return nil
	}
	from, last := p.spot(p.shape.Point(b.Path[0].At)), len(b.Path)-1
	if b.Closed {
		last++
	}
	for i := 1; i <= last && len(lines)+2 <= most; i++ {
		to := p.spot(p.shape.Point(b.Path[i%len(b.Path)].At))
		switch turn := math.Round(to.x - from.x); {
		case i < last && math.Hypot(to.x-from.x, to.y-from.y) < lineStep:
			continue
		case p.wraps() && turn != 0:
			lines = append(lines, [2]spot{from, {to.x - turn, to.y}}, [2]spot{{from.x + turn, from.y}, to})
		default:
			lines = append(lines, [2]spot{from, to})
		}
		from = to
	}
	return lines
}
