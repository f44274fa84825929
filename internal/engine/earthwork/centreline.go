package earthwork

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// Vertex is a point of the polyline that a river or a road is to follow.
type Vertex struct {
	Point     terrain.Vec
	HalfWidth float64
	// Knot is set at the points of the brush's path, the first and the last among them, and Pin is such a point's height, or nil.
	Knot bool
	Pin  *float64
}

const (
	// sectionPosts is the distance between surveyed cross-sections, in post spacings. No natural stream fits between two.
	sectionPosts = 1.5
	// maxSections bounds the work of one survey. A longer line has its sections farther apart.
	maxSections = 1 << 17
	// minHalfWidth is in post spacings. Every point of a line lies within 0.71 of some post.
	minHalfWidth = 0.75
)

// centreline is a Line that is being planned.
type centreline struct {
	site     *Site
	stations []Station
	closed   bool       // the last station is the first again
	pins     []*float64 // by station
	along    []float64  // the distance from the first station
	ahead    []terrain.Vec
	right    []terrain.Vec
	// sectionStep is the distance between cross-sections.
	sectionStep float64
}

// newCentreline puts a station on every knot and spaces others evenly between them, so that moving a knot leaves the
// stations of distant spans where they were.
func newCentreline(site *Site, path []Vertex, closed bool) *centreline {
	shape, post := site.Shape, postSpacing(site.Shape)
	along := make([]float64, len(path))
	for i := 1; i < len(path); i++ {
		along[i] = along[i-1] + shape.Distance(path[i-1].Point, path[i].Point)
	}
	c := &centreline{site: site, closed: closed, sectionStep: max(sectionPosts*post, along[len(path)-1]/maxSections)}
	add := func(v Vertex) {
		c.stations = append(c.stations, Station{Point: v.Point, HalfWidth: max(v.HalfWidth, minHalfWidth*post)})
		c.pins = append(c.pins, v.Pin)
	}
	add(path[0])
	for first, last := 0, 1; last < len(path); last++ {
		if !path[last].Knot {
			continue
		}
		length := along[last] - along[first]
		step := max(c.sectionStep, min(min(path[first].HalfWidth, path[last].HalfWidth)/3, length/8))
		pieces, k := math.Ceil(length/step), first
		for piece := 1.0; piece < pieces; piece++ {
			at := along[first] + float64(length*(piece/pieces))
			for along[k+1] < at {
				k++
			}
			t := (at - along[k]) / (along[k+1] - along[k])
			add(Vertex{Point: shape.Between(path[k].Point, path[k+1].Point, t), HalfWidth: exact.Mix(path[k].HalfWidth, path[k+1].HalfWidth, t)})
		}
		add(path[last])
		first = last
	}
	c.measure()
	return c
}

// measure derives the distances and directions from the stations' points.
func (c *centreline) measure() {
	n := len(c.stations)
	c.along, c.ahead, c.right = make([]float64, n), make([]terrain.Vec, n), make([]terrain.Vec, n)
	for i := range c.stations {
		if i > 0 {
			c.along[i] = c.along[i-1] + c.stations[i].Point.Sub(c.stations[i-1].Point).Len()
		}
		in, out := directionsAt(c.stations, i, c.closed)
		if c.ahead[i] = unit(in.Add(out)); in.Dot(out) < reversal {
			c.ahead[i] = in
		}
		c.right[i] = unit(c.ahead[i].Cross(c.site.Shape.Up(c.stations[i].Point)))
	}
}

// reversal is the cosine of a turn so sharp that it has no mitre, and the line ends and begins again there.
const reversal = -0.9

// directionsAt returns the unit directions in which a line enters and leaves a station. At an end they are the same.
func directionsAt(stations []Station, i int, closed bool) (in, out terrain.Vec) {
	last := len(stations) - 1
	before, after := max(i-1, 0), min(i, last-1)
	if closed && (i == 0 || i == last) {
		before, after = last-1, 0
	}
	direction := func(k int) terrain.Vec { return unit(stations[k+1].Point.Sub(stations[k].Point)) }
	return direction(before), direction(after)
}

// unit gives the zero vector for one without a direction.
func unit(v terrain.Vec) terrain.Vec {
	if length := v.Len(); length > 1e-12 {
		return v.Scale(1 / length)
	}
	return terrain.Vec{}
}

// gap returns the distance from a station to the next.
func (c *centreline) gap(i int) float64 { return c.along[i+1] - c.along[i] }

// appendOutward appends the directions in which the line's edge lies from a station: left and right, and a fan round an
// end or the outside of a corner.
func (c *centreline) appendOutward(dst []terrain.Vec, i int) []terrain.Vec {
	const fan, gentle = 24, 0.97 // directions in a whole turn; the cosine of a turn that needs none of them
	dst = append(dst, c.right[i], c.right[i].Scale(-1))
	in, out := directionsAt(c.stations, i, c.closed)
	switch {
	case i == 0 && !c.closed:
		in = terrain.Vec{}
	case i == len(c.stations)-1 && !c.closed:
		out = terrain.Vec{}
	case in.Dot(out) > gentle:
		return dst
	}
	for k := range fan {
		sin, cos := exact.SinCosDegrees((float64(k) + 0.5) * (360.0 / fan))
		if d := c.ahead[i].Scale(cos).Add(c.right[i].Scale(sin)); d.Dot(in) >= 0 && d.Dot(out) <= 0 {
			dst = append(dst, d)
		}
	}
	return dst
}

// lane is a line along an earthwork, on each side of it: so many half-widths and then so many metres from the middle.
type lane struct{ halfWidths, metres float64 }

// section is the ground across the line, at a share t of the way from a station to the next.
type section struct {
	station int
	t       float64
	middle  *Sample
	// sides holds, for each outward direction, a sample of each lane.
	sides []Sample
}

// survey samples a section at every station, and more between those that are far apart.
func (c *centreline) survey(lanes []lane) []section {
	var sections []section
	var points, outward []terrain.Vec
	var starts []int
	add := func(i int, t float64, middle terrain.Vec, halfWidth float64) {
		sections, starts, points = append(sections, section{station: i, t: t}), append(starts, len(points)), append(points, middle)
		for _, direction := range outward {
			for _, l := range lanes {
				points = append(points, moved(c.site.Shape, middle, direction, float64(l.halfWidths*halfWidth)+l.metres))
			}
		}
	}
	for i, s := range c.stations {
		outward = c.appendOutward(outward[:0], i)
		if add(i, 0, s.Point, s.HalfWidth); i == len(c.stations)-1 {
			break
		}
		next, pieces := c.stations[i+1], math.Ceil(c.gap(i)/(1.01*c.sectionStep))
		right := unit(next.Point.Sub(s.Point).Cross(c.site.Shape.Up(s.Point)))
		outward = append(outward[:0], right, right.Scale(-1))
		for piece := 1.0; piece < pieces; piece++ {
			t := piece / pieces
			add(i, t, c.site.Shape.Between(s.Point, next.Point, t), exact.Mix(s.HalfWidth, next.HalfWidth, t))
		}
	}
	samples := c.site.Read(points)
	starts = append(starts, len(points))
	for k := range sections {
		sections[k].middle, sections[k].sides = &samples[starts[k]], samples[starts[k]+1:starts[k+1]]
	}
	return sections
}

// tie is two stations, in order, whose cross-sections touch: in a tight bend, or where the line meets itself. They must
// have one level.
type tie struct{ first, second int }

// ties finds them, for cross-sections that run a margin past the line's edges.
func (c *centreline) ties(margin float64) (list []tie) {
	// Round a bend of radius r, the inner ends of two sections are 1 − halfWidth/r as far apart as their stations.
	const tightBend = 0.3
	index, last := c.line(), len(c.stations)-1
	var near []int32
	for i, s := range c.stations[:last] {
		near = index.appendNear(near[:0], terrain.Ball{Center: s.Point, Radius: s.HalfWidth + float64(2*margin) + c.gap(i)}, 0)
		for _, k := range near {
			j := int(k) + 1
			if j <= i {
				continue
			}
			way := c.along[j] - c.along[i]
			if c.closed {
				way = min(way, c.along[last]-way)
			}
			if c.sectionDistance(i, j, margin) < min(tightBend*way, max(c.gap(i), c.gap(j-1))) {
				list = append(list, tie{i, j})
			}
		}
	}
	return list
}

// sectionDistance returns the least distance between two stations' cross-sections.
func (c *centreline) sectionDistance(i, j int, margin float64) float64 {
	a, b := &c.stations[i], &c.stations[j]
	fromEnds := func(from, to int) (distance float64, straddles bool) {
		offset, half := c.stations[from].Point.Sub(c.stations[to].Point), c.right[from].Scale(c.stations[from].HalfWidth+margin)
		distance = math.Inf(1)
		ends := [2]terrain.Vec{offset.Add(half), offset.Sub(half)}
		for _, end := range ends {
			distance = min(distance, exact.Hypot(end.Dot(c.ahead[to]), max(math.Abs(end.Dot(c.right[to]))-c.stations[to].HalfWidth-margin, 0)))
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

// line returns the stations as they now are, indexed.
func (c *centreline) line() *Line { return newLine(c.stations, c.closed, c.site.Shape) }
