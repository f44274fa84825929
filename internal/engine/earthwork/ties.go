package earthwork

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// tie is two stations, in order, whose cross-sections touch: in a tight bend, or where the line meets itself. They must
// have one level.
type tie struct{ first, second int }

// tightBend is the least share of their stations' distance that two cross-sections keep in an ordinary bend. Round one of
// radius r, their inner ends keep 1 − halfWidth/r.
const tightBend = 0.3

// eachNearPair visits stations, in order, whose cross-sections may come within a gap of each other when they run a margin
// past the line's edges. way is the distance between them along the line.
func (c *centreline) eachNearPair(margin float64, visit func(i, j int, way float64)) {
	const run = 8 // stations that share a search
	index, last := c.line(), len(c.stations)-1
	var near []int32
	for i, s := range c.stations[:last] {
		if i%run == 0 {
			ball := terrain.Ball{Center: s.Point}
			for k := i; k < min(i+run, last); k++ {
				ball.Radius = max(ball.Radius, c.stations[k].Point.Sub(s.Point).Len()+c.stations[k].HalfWidth+float64(2*margin)+c.gaps[k])
			}
			near = index.appendNear(near[:0], ball, 0)
		}
		for _, k := range near {
			if j := int(k) + 1; j > i {
				way := c.along[j] - c.along[i]
				if c.closed {
					way = min(way, c.along[last]-way)
				}
				visit(i, j, way)
			}
		}
	}
}

// touches reports whether two cross-sections, which run a margin past the line's edges, keep less than a share of the way between them.
func (c *centreline) touches(i, j int, way, margin, share float64) bool {
	a, b := &c.stations[i], &c.stations[j]
	limit := min(float64(share*way), max(c.gaps[i], c.gaps[j-1]))
	ahead := math.Abs(b.Point.Sub(a.Point).Dot(c.ahead[i])) - math.Abs(float64(c.right[j].Dot(c.ahead[i])*(b.HalfWidth+margin)))
	apart := way > 2*(a.HalfWidth+b.HalfWidth+float64(2*margin))
	return ahead < limit && c.sectionDistance(i, j, margin) < limit || apart && min(c.fanDistance(i, j, margin), c.fanDistance(j, i, margin)) < limit
}

// ties finds the stations whose cross-sections touch.
func (c *centreline) ties(margin, share float64) (list []tie) {
	c.eachNearPair(margin, func(i, j int, way float64) {
		if c.touches(i, j, way, margin, share) {
			list = append(list, tie{i, j})
		}
	})
	return list
}

// overlaps reports whether a station's cross-section, or its round edge, lies on the surface of a segment that is not its own.
func (c *centreline) overlaps(i, segment int) bool {
	last := len(c.stations) - 1
	if i == segment || i == segment+1 || c.closed && (i == 0 && segment == last-1 || i == last && segment == 0) {
		return false
	}
	own, a, b := &c.stations[i], &c.stations[segment], &c.stations[segment+1]
	covers := func(point terrain.Vec) bool {
		return point.Sub(a.Point).Dot(c.ahead[segment]) > 0 && point.Sub(b.Point).Dot(c.ahead[segment+1]) < 0 &&
			c.distanceToMiddle(point, segment) < max(a.HalfWidth, b.HalfWidth)
	}
	var room [2 + fanDirections]terrain.Vec
	return covers(own.Point) || slices.ContainsFunc(c.appendOutward(room[:0], i), func(outward terrain.Vec) bool {
		return covers(own.Point.Add(outward.Scale(own.HalfWidth)))
	})
}

// fanDistance returns the distance from the round edge at an end or a corner to another station's cross-section. It is
// infinite for a station that is neither.
func (c *centreline) fanDistance(fan, to int, margin float64) float64 {
	if !c.hasFan(fan) {
		return math.Inf(1)
	}
	return c.distanceToSection(c.stations[fan].Point.Sub(c.stations[to].Point), to, margin) - c.stations[fan].HalfWidth - margin
}

// distanceToSection takes a point as its offset from the section's station.
func (c *centreline) distanceToSection(offset terrain.Vec, to int, margin float64) float64 {
	return exact.Hypot(offset.Dot(c.ahead[to]), max(math.Abs(offset.Dot(c.right[to]))-c.stations[to].HalfWidth-margin, 0))
}

// sectionDistance returns the least distance between two stations' cross-sections.
func (c *centreline) sectionDistance(i, j int, margin float64) float64 {
	a, b := &c.stations[i], &c.stations[j]
	fromEnds := func(from, to int) (distance float64, straddles bool) {
		offset, half := c.stations[from].Point.Sub(c.stations[to].Point), c.right[from].Scale(c.stations[from].HalfWidth+margin)
		distance = math.Inf(1)
		ends := [2]terrain.Vec{offset.Add(half), offset.Sub(half)}
		for _, end := range ends {
			distance = min(distance, c.distanceToSection(end, to, margin))
		}
		return distance, ends[0].Dot(c.ahead[to])*ends[1].Dot(c.ahead[to]) < 0
	}
	if a.Point.Sub(b.Point).Len() > 2*(a.HalfWidth+b.HalfWidth+float64(2*margin)) {
		return math.Inf(1)
	}
	first, firstStraddles := fromEnds(i, j)
	second, secondStraddles := fromEnds(j, i)
	if firstStraddles && secondStraddles {
		return 0
	}
	return min(first, second)
}
