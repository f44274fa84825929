package export

import (
	"image"
	"slices"

	"example.com/planetview/internal/base/exact"
)

// contourGrid holds samples whose positive parts are outlined by marching squares. A value of 0, as all are at first
// and past the grid's edge, is outside and says nothing of how far: the outline then passes halfway to it.
type contourGrid struct {
	width, height int
	values        []float32
}

// crossingMargin is the least distance of an outline from a sample, in samples. It keeps rings from touching.
const crossingMargin = 0.05

// sides are the steps to a sample's four neighbours, anticlockwise with Y up.
var sides = [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

func newContourGrid(width, height int) *contourGrid {
	return &contourGrid{width, height, make([]float32, width*height)}
}

func (g *contourGrid) index(p image.Point) int     { return p.Y*g.width + p.X }
func (g *contourGrid) set(x, y int, value float64) { g.values[y*g.width+x] = float32(value) }

func (g *contourGrid) at(p image.Point) float64 {
	if !p.In(image.Rect(0, 0, g.width, g.height)) {
		return 0
	}
	return float64(g.values[g.index(p)])
}

// polygons outlines each part that has at least so many samples, joined side to side. A polygon is closed rings of
// (x, y): an anticlockwise one, then its holes, which are clockwise.
func (g *contourGrid) polygons(minSamples int) (polygons [][][][2]float64) {
	seen, crossed := make([]bool, len(g.values)), make([]uint8, len(g.values)) // crossed has a bit for each side
	var part []image.Point
	for first, value := range g.values {
		if value <= 0 || seen[first] {
			continue
		}
		part, seen[first] = append(part[:0], image.Pt(first%g.width, first/g.width)), true
		for k := 0; k < len(part); k++ {
			for _, step := range sides {
				if next := part[k].Add(step); g.at(next) > 0 && !seen[g.index(next)] {
					part, seen[g.index(next)] = append(part, next), true
				}
			}
		}
		if len(part) < minSamples {
			continue
		}
		// Nothing of the part lies below its first sample, so the ring across that side is the outer one.
		var rings [][][2]float64
		for _, p := range part {
			for side, step := range slices.Backward(sides[:]) {
				if g.at(p.Add(step)) <= 0 && crossed[g.index(p)]>>side&1 == 0 {
					rings = append(rings, g.follow(p, side, crossed))
				}
			}
		}
		polygons = append(polygons, rings)
	}
	return polygons
}

// follow traces the ring that crosses one side of a positive sample, keeping the positive ones on its left.
func (g *contourGrid) follow(p image.Point, side int, crossed []uint8) (ring [][2]float64) {
	for crossed[g.index(p)]>>side&1 == 0 {
		crossed[g.index(p)] |= 1 << side
		out, ahead, t := sides[side], sides[(side+1)%4], 0.5
		if inside, outside := g.at(p), g.at(p.Add(out)); outside < 0 {
			t = exact.Clamp(inside/(inside-outside), crossingMargin, 1-crossingMargin)
		}
		ring = append(ring, [2]float64{float64(p.X) + float64(t*float64(out.X)), float64(p.Y) + float64(t*float64(out.Y))})
		switch {
		case g.at(p.Add(ahead)) <= 0:
			side = (side + 1) % 4
		case g.at(p.Add(ahead).Add(out)) <= 0:
			p = p.Add(ahead)
		default:
			p, side = p.Add(ahead).Add(out), (side+3)%4
		}
	}
	return append(ring, ring[0])
}
