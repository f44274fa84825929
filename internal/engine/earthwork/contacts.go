package earthwork

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// contact is a point on the edge of an earlier road, with that road's height there.
type contact struct {
	point terrain.Vec
	level float64
}

const (
	// contactPosts is the spacing of the grid on which contacts are looked for, in post spacings. Between two, the
	// surface may stand off the earlier road by the twist times half of that.
	contactPosts = 0.2
	// maxContactSamples bounds that grid, which is coarser for a very wide or long junction.
	maxContactSamples = 1 << 17
)

// findContacts returns, for each segment, where the lines of a fine grid on its surface cross the edge of an earlier road.
// An edge that all but touches the surface counts too.
func (c *centreline) findContacts(sections []section) [][]contact {
	margin := float64(c.sectionStep * 0.5)
	halfWidth := func(k int) float64 { return max(c.stations[k].HalfWidth, c.stations[k+1].HalfWidth) + margin }
	near, area := c.segmentsNearRoads(sections), 0.0
	for _, k := range near {
		area += float64(2 * halfWidth(k) * (c.gaps[k] + c.overhang(k, halfWidth(k)) + c.overhang(k+1, halfWidth(k))))
	}
	step := max(float64(contactPosts*postSpacing(c.site.Shape)), math.Sqrt(area/maxContactSamples))

	type link struct{ segment, from, to int } // a step of the grid, as indices of its points
	var points []terrain.Vec
	var links []link
	for _, k := range near {
		start, half := c.stations[k].Point, halfWidth(k)
		ahead := unit(c.stations[k+1].Point.Sub(start))
		right := unit(ahead.Cross(c.site.Shape.Up(start)))
		first, last := -c.overhang(k, half), c.gaps[k]+c.overhang(k+1, half)
		rows, columns := max(int(math.Ceil((last-first)/step)), 1), int(math.Ceil(2*half/step))
		for row := range rows + 1 {
			middle := start.Add(ahead.Scale(exact.Mix(first, last, float64(row)/float64(rows))))
			for column := range columns + 1 {
				if column > 0 {
					links = append(links, link{k, len(points) - 1, len(points)})
				}
				if row > 0 {
					links = append(links, link{k, len(points) - columns - 1, len(points)})
				}
				points = append(points, moved(c.site.Shape, middle, right, exact.Mix(-half, half, float64(column)/float64(columns))))
			}
		}
	}
	samples := c.site.Read(points)
	var crossings []crossing
	for _, l := range links {
		on, off := l.from, l.to
		if samples[off].onRoad() {
			on, off = off, on
		}
		if samples[on].onRoad() && !samples[off].onRoad() {
			crossings = append(crossings, crossing{l.segment, contact{points[on], samples[on].RoadLevel}, points[off]})
		}
	}
	c.site.bisect(crossings)
	contacts := make([][]contact, len(c.gaps))
	for _, x := range crossings {
		if c.distanceToMiddle(x.on.point, x.segment) <= halfWidth(x.segment) {
			contacts[x.segment] = append(contacts[x.segment], x.on)
		}
	}
	return contacts
}

// segmentsNearRoads lists, in order, those that an earlier road may touch, between the survey's samples too.
func (c *centreline) segmentsNearRoads(sections []section) (near []int) {
	for _, s := range sections {
		gap := s.middle.RoadGap
		for k := range s.sides {
			gap = min(gap, s.sides[k].RoadGap)
		}
		if gap > float64(c.stations[s.station].HalfWidth*0.25)+float64(2*c.sectionStep) {
			continue
		}
		first := s.station
		if s.t == 0 {
			first--
		}
		for k := max(first, 0); k <= min(s.station, len(c.gaps)-1); k++ {
			if len(near) == 0 || near[len(near)-1] < k {
				near = append(near, k)
			}
		}
	}
	return near
}

// overhang returns how far the surface of a segment with some half-width runs on past one of its stations.
func (c *centreline) overhang(i int, halfWidth float64) float64 {
	if c.hasFan(i) {
		return halfWidth
	}
	in, out := directionsAt(c.stations, i, c.closed)
	return float64(0.55 * halfWidth * out.Sub(in).Len()) // no less than to the mitre, in a gentle turn
}

// distanceToMiddle returns that of a point from a segment's middle line.
func (c *centreline) distanceToMiddle(point terrain.Vec, k int) float64 {
	offset, ahead := point.Sub(c.stations[k].Point), unit(c.stations[k+1].Point.Sub(c.stations[k].Point))
	return offset.Sub(ahead.Scale(exact.Clamp(offset.Dot(ahead), 0, c.gaps[k]))).Len()
}

// crossing is two points, with the edge of a road between them.
type crossing struct {
	segment int
	on      contact
	off     terrain.Vec
}

// bisect brings the two points of each crossing together.
func (s *Site) bisect(crossings []crossing) {
	const halvings = 3
	middles := make([]terrain.Vec, len(crossings))
	for range halvings {
		for i, x := range crossings {
			middles[i] = between(s.Shape, x.on.point, x.off, 0.5)
		}
		for i, ground := range s.Read(middles) {
			if ground.onRoad() {
				crossings[i].on = contact{middles[i], ground.RoadLevel}
			} else {
				crossings[i].off = middles[i]
			}
		}
	}
}
