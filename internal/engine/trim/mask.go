package trim

import (
	"math"
	"slices"
)

// Mask is an opening that is given as holes at the posts of a finer grid, whose cells are cut in the same way.
type Mask struct {
	Fineness int    // its cells along one of the grid's
	Side     int    // its posts along an edge
	Holes    []bool // row by row
	// Dilated opens every fine triangle that touches a hole. Otherwise the rim runs halfway between posts.
	Dilated bool
}

// hasHoleNear reports whether there is a hole within a cell of a rectangle of the grid, which is as far as Splits looks.
func (m *Mask) hasHoleNear(left, bottom, right, top int) bool {
	from, to := max((left-1)*m.Fineness, 0), min((right+1)*m.Fineness+1, m.Side)
	for j := max((bottom-1)*m.Fineness, 0); j < min((top+1)*m.Fineness+1, m.Side); j++ {
		if slices.Contains(m.Holes[j*m.Side+from:j*m.Side+to], true) {
			return true
		}
	}
	return false
}

// Contains interpolates the holes linearly over the fine triangle at a vertex.
func (m *Mask) Contains(v Vertex) bool {
	posts, weights := Barycentric(float64(v.I*float64(m.Fineness)), float64(v.J*float64(m.Fineness)), m.Side-1)
	share, threshold := 0.0, 0.5
	if m.Dilated {
		threshold = 0.01
	}
	for k, post := range posts {
		if m.Holes[post] {
			share += weights[k]
		}
	}
	return share > threshold
}

// Splits reports whether an edge is longer than a fine cell, and has both holes and ground in the square round it.
func (m *Mask) Splits(a, b Vertex) bool {
	fine := float64(m.Fineness)
	half := float64(max(math.Abs(a.I-b.I), math.Abs(a.J-b.J)) * fine * 0.5)
	if half <= 0.5 {
		return false
	}
	span := func(a, b float64) (from, to int) {
		middle := float64((a + b) * fine * 0.5)
		return max(int(middle-half), 0), min(int(math.Ceil(middle+half))+1, m.Side)
	}
	left, right := span(a.I, b.I)
	bottom, top := span(a.J, b.J)
	other := !m.Holes[bottom*m.Side+left]
	for j := bottom; j < top; j++ {
		if slices.Contains(m.Holes[j*m.Side+left:j*m.Side+right], other) {
			return true
		}
	}
	return false
}
