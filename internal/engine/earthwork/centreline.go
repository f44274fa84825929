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

// Course is where a river or a road is to run.
type Course struct {
	// Path has two or more distinct points. A closed one ends with its first.
	Path   []Vertex
	Closed bool
	// Displaced, if it is not nil, returns where noise moves some points, leaving out detail finer than a length.
	Displaced func(points []terrain.Vec, finest float64) []terrain.Vec
}

// centreline takes only the sideways part of the noise, so that the line never doubles back.
func (course *Course) centreline(site *Site) *centreline {
	c := newCentreline(site, course.Path, course.Closed)
	if course.Displaced == nil {
		return c
	}
	points, widest := make([]terrain.Vec, len(c.stations)), 0.0
	for i, s := range c.stations {
		points[i], widest = s.Point, max(widest, s.HalfWidth)
	}
	path := make([]Vertex, len(points))
	for i, to := range course.Displaced(points, 4*widest) {
		path[i] = Vertex{moved(site.Shape, points[i], c.right[i], to.Sub(points[i]).Dot(c.right[i])), c.stations[i].HalfWidth, c.knots[i], c.pins[i]}
	}
	return newCentreline(site, path, course.Closed)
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
	knots    []bool     // by station
	// gaps is the distance from each station to the next, and along their sum from the first. Levels are worked out from
	// the gaps, whose rounding does not change with distant parts of the line.
	gaps, along []float64
	ahead       []terrain.Vec
	right       []terrain.Vec
	turns       []float64 // cosines, by station
	// sectionStep is the distance between cross-sections.
	sectionStep float64
}

// newCentreline puts a station on every knot and spaces others evenly between them, so that moving a knot leaves the
// stations of distant spans where they were.
func newCentreline(site *Site, path []Vertex, closed bool) *centreline {
	shape, post := site.Shape, postSpacing(site.Shape)
	lengths, total := make([]float64, len(path)-1), 0.0
	for i := range lengths {
		lengths[i] = shape.Distance(path[i].Point, path[i+1].Point)
		total += lengths[i]
	}
	c := &centreline{site: site, closed: closed, sectionStep: max(sectionPosts*post, total/maxSections)}
	add := func(v Vertex) {
		c.stations = append(c.stations, Station{Point: v.Point, HalfWidth: max(v.HalfWidth, minHalfWidth*post)})
		c.pins, c.knots = append(c.pins, v.Pin), append(c.knots, v.Knot)
	}
	add(path[0])
	for first, last := 0, 1; last < len(path); last++ {
		if !path[last].Knot {
			continue
		}
		length := 0.0
		for _, part := range lengths[first:last] {
			length += part
		}
		step := max(c.sectionStep, min(min(path[first].HalfWidth, path[last].HalfWidth)/3, length/8))
		pieces, k, passed := math.Ceil(length/step), first, 0.0
		for piece := 1.0; piece < pieces; piece++ {
			at := float64(length * (piece / pieces))
			for passed+lengths[k] < at {
				passed, k = passed+lengths[k], k+1
			}
			t := (at - passed) / lengths[k]
			add(Vertex{Point: between(shape, path[k].Point, path[k+1].Point, t), HalfWidth: exact.Mix(path[k].HalfWidth, path[k+1].HalfWidth, t)})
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
	c.gaps, c.along, c.ahead, c.right = make([]float64, n-1), make([]float64, n), make([]terrain.Vec, n), make([]terrain.Vec, n)
	c.turns = make([]float64, n)
	for i := range c.stations {
		if i > 0 {
			c.gaps[i-1] = c.stations[i].Point.Sub(c.stations[i-1].Point).Len()
			c.along[i] = c.along[i-1] + c.gaps[i-1]
		}
		in, out := directionsAt(c.stations, i, c.closed)
		if c.ahead[i], c.turns[i] = unit(in.Add(out)), in.Dot(out); c.turns[i] < reversal {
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

// hasFan reports whether a station is an end, or a corner with a round edge on its outside.
func (c *centreline) hasFan(i int) bool {
	const gentle = 0.97 // the cosine of a turn
	return !c.closed && (i == 0 || i == len(c.stations)-1) || c.turns[i] <= gentle
}

// fanDirections is how many a whole turn has.
const fanDirections = 24

// appendOutward appends the directions in which the line's edge lies from a station: left and right, and a fan round an
// end or the outside of a corner.
func (c *centreline) appendOutward(dst []terrain.Vec, i int) []terrain.Vec {
	if dst = append(dst, c.right[i], c.right[i].Scale(-1)); !c.hasFan(i) {
		return dst
	}
	in, out := directionsAt(c.stations, i, c.closed)
	if i == 0 && !c.closed {
		in = terrain.Vec{}
	} else if i == len(c.stations)-1 && !c.closed {
		out = terrain.Vec{}
	}
	for k := range fanDirections {
		sin, cos := exact.SinCosDegrees((float64(k) + 0.5) * (360.0 / fanDirections))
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
	point   terrain.Vec // its middle
	middle  *Sample
	// sides holds, for each outward direction, a sample of each lane.
	sides []Sample
}

// sectionsIn returns how many a segment of some length has, counting that of its first station.
func (c *centreline) sectionsIn(gap float64) int {
	return max(int(math.Ceil(gap/(1.01*c.sectionStep))), 1)
}

// survey samples a section at every station, and more between those that are far apart.
func (c *centreline) survey(lanes []lane) []section {
	const fans = 16 // for which there is room
	count := 1
	for _, gap := range c.gaps {
		count += c.sectionsIn(gap)
	}
	sections, starts := make([]section, 0, count), make([]int, 0, count+1)
	points := make([]terrain.Vec, 0, count*(1+2*len(lanes))+fans*fanDirections*len(lanes)/2)
	var outward []terrain.Vec
	add := func(i int, t float64, middle terrain.Vec, halfWidth float64) {
		sections, starts, points = append(sections, section{station: i, t: t, point: middle}), append(starts, len(points)), append(points, middle)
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
		next, pieces := c.stations[i+1], float64(c.sectionsIn(c.gaps[i]))
		if pieces == 1 {
			continue
		}
		right := unit(next.Point.Sub(s.Point).Cross(c.site.Shape.Up(s.Point)))
		outward = append(outward[:0], right, right.Scale(-1))
		for piece := 1.0; piece < pieces; piece++ {
			t := piece / pieces
			add(i, t, between(c.site.Shape, s.Point, next.Point, t), exact.Mix(s.HalfWidth, next.HalfWidth, t))
		}
	}
	samples := c.site.Read(points)
	starts = append(starts, len(points))
	for k := range sections {
		sections[k].middle, sections[k].sides = &samples[starts[k]], samples[starts[k]+1:starts[k+1]]
	}
	return sections
}

// line returns the stations as they now are, indexed.
func (c *centreline) line() *Line { return newLine(c.stations, c.closed, c.site.Shape) }
