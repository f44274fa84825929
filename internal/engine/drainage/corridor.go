package drainage

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// corridor is the convex quadrilateral that a valley keeps to however it bends: where a wedge that opens from its first
// node overlaps one that opens from its last. The wedges of the valleys that meet at a node do not overlap, so those
// cannot cross. The zero value leaves a valley free.
type corridor struct {
	// from and to are the ends of a piece, in a frame in which the whole valley runs from (0, 0) to (1, 0), with y to the left.
	from, to [2]float32
	// wedges are those of the first node and the last.
	wedges [2]wedge
}

// wedge holds the slopes of its two sides against the valley's chord, in units of 1/wedgeUnit. They are to the left and
// the right as the water flows.
type wedge struct{ left, right uint8 }

const wedgeUnit = 64

var widestWedge = wedge{255, 255}

func newCorridor(first, last wedge) corridor {
	return corridor{to: [2]float32{1, 0}, wedges: [2]wedge{first, last}}
}

// narrow makes room for another valley at the same node. side is the sine of the angle to it, positive to the left.
// share, in 0..1, is this valley's part of what both drain: the greater gets more of the angle, and some is left to neither.
func (w *wedge) narrow(side, cosine, share float64) {
	limit := &w.left
	if side < 0 {
		limit, side = &w.right, -side
	}
	slope := (0.3 + float64(1.1*share)) * side / max(1+cosine, 1e-9) // a multiple of the tangent of half the angle
	*limit = uint8(exact.Clamp(wedgeUnit*slope, 1, float64(*limit)))
}

// turnInto returns a direction of flow, turned if need be to lie well within the wedge. ahead and left are the unit
// vectors along the chord and across it.
func (w wedge) turnInto(tangent vec32, ahead, left terrain.Vec) vec32 {
	const used = 0.8 / wedgeUnit
	t := vector.FromFloat32(tangent)
	along, across := max(t.Dot(ahead), 1e-3), t.Dot(left)
	if limited := exact.Clamp(across, -used*float64(w.right)*along, used*float64(w.left)*along); limited != across {
		return vector.ToFloat32(ahead.Scale(along).Add(left.Scale(limited)).Unit())
	}
	return tangent
}

// split takes the way that a piece's middle would move, as fractions of its length. It returns the part of that move
// which keeps the middle well inside the corridor, and the middle's place in the corridor's frame.
func (c *corridor) split(sideways, forward float64) (part float64, middle [2]float32) {
	const used = 0.7 // of the way to the corridor's side
	if c.wedges[0].left == 0 {
		return 1, middle
	}
	alongX, alongY := float64(c.to[0]-c.from[0]), float64(c.to[1]-c.from[1])
	x, y := float64(c.from[0])+float64(0.5*alongX), float64(c.from[1])+float64(0.5*alongY)
	dx, dy := float64(forward*alongX)-float64(sideways*alongY), float64(forward*alongY)+float64(sideways*alongX)
	part = 1
	// keepUnder keeps y + dy under a line through the origin.
	keepUnder := func(slope uint8, x, y, dx, dy float64) {
		s := float64(slope) / wedgeUnit
		if room, step := max(used*(float64(s*x)-y), 0), dy-float64(s*dx); part*step > room {
			part = room / step
		}
	}
	keepUnder(c.wedges[0].left, x, y, dx, dy)
	keepUnder(c.wedges[0].right, x, -y, dx, -dy)
	keepUnder(c.wedges[1].left, 1-x, y, -dx, dy)
	keepUnder(c.wedges[1].right, 1-x, -y, -dx, -dy)
	return part, [2]float32{float32(x + float64(part*dx)), float32(y + float64(part*dy))}
}
