package earthwork

import (
	"math"
	"math/bits"
	"slices"
	"sort"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// Station is a cross-section of a river or a road.
type Station struct {
	Point terrain.Vec // its middle
	// Level is the height of the water or of the road.
	Level, HalfWidth float64
	// Reach is how far past the edge its banks may run.
	Reach float64
	// contacts are those that bend the segment from here to the next station (junction.go).
	contacts []contact
}

func (s *Station) equal(to *Station) bool {
	return s.Point == to.Point && s.Level == to.Level && s.HalfWidth == to.HalfWidth && s.Reach == to.Reach && slices.Equal(s.contacts, to.contacts)
}

// Line is a planned river or road. It is immutable.
type Line struct {
	stations []Station
	closed   bool // the last station is the first again
	shape    *terrain.Shape
	// slope is that of the banks, depth a river's, twist a road's (junction.go), and sea the planet's level or −Inf.
	slope, depth, twist, sea float64

	length   float64
	segments []segment // segment i runs from station i to station i + 1
	// There are no bounds and groups while it is being planned.
	bounds []runBound // by segment
	groups []group
	// bvh bounds the segments and their reach, as a binary heap: sphere 1 holds all, and n has the children 2n and 2n + 1.
	bvh []terrain.Ball
}

// segment is the part of a line between two stations. It owns the ground between their mitres, the planes that halve
// the turns there, so that a level is continuous round a bend at any distance from the middle.
type segment struct {
	ball                 terrain.Ball // holds all that it changes
	ahead, right         terrain.Vec
	startMitre, endMitre terrain.Vec // the planes' unit normals, pointing ahead
	length, endOffset    float64     // endOffset is the end mitre's distance from the first station
	along                float64     // from the start of the line
	// skew weighs the distances from the two mitres, so that the level is linear along the middle.
	skew float64
	// A cap is an end with no segment beyond it, which owns the ground past its mitre too.
	startCap, endCap bool
}

// curvedStretch bounds how much longer a chord is than its shadow on a segment's plane, within maxSpan of the segment.
const curvedStretch = 1.1

func newLine(stations []Station, closed bool, shape *terrain.Shape) *Line {
	l := &Line{stations: stations, closed: closed, shape: shape, segments: make([]segment, len(stations)-1)}
	for i := range l.segments {
		a, b, s := &stations[i], &stations[i+1], &l.segments[i]
		chord := b.Point.Sub(a.Point)
		s.ahead, s.length = unit(chord), chord.Len()
		s.along, l.length = l.length, l.length+s.length
		s.ball = terrain.Ball{
			Center: a.Point.Add(chord.Scale(0.5)),
			Radius: float64(s.length*0.5) + float64(curvedStretch*(max(a.HalfWidth, b.HalfWidth)+max(a.Reach, b.Reach))),
		}
		s.right = unit(s.ahead.Cross(shape.Up(s.ball.Center)))
	}
	n := len(l.segments)
	for i := range l.segments {
		s := &l.segments[i]
		s.startMitre, s.startCap = mitre(s.ahead, l.segments[(i+n-1)%n].ahead, i == 0 && !closed)
		s.endMitre, s.endCap = mitre(s.ahead, l.segments[(i+1)%n].ahead, i == n-1 && !closed)
		if s.skew = 1; s.length > 1e-12 {
			s.skew = s.ahead.Dot(s.startMitre) / s.ahead.Dot(s.endMitre)
		}
		s.endOffset = float64(s.ahead.Dot(s.endMitre) * s.length)
	}
	l.bvh = make([]terrain.Ball, 2<<bits.Len(uint(n-1)))
	l.bound(1, 0, n)
	return l
}

func mitre(own, neighbour terrain.Vec, atEnd bool) (normal terrain.Vec, capped bool) {
	if atEnd || own.Dot(neighbour) < reversal {
		return own, true
	}
	return unit(own.Add(neighbour)), false
}

func (l *Line) bound(node, from, to int) terrain.Ball {
	if middle := (from + to) / 2; to-from == 1 {
		l.bvh[node] = l.segments[from].ball
	} else {
		l.bvh[node] = l.bound(2*node, from, middle).Union(l.bound(2*node+1, middle, to))
	}
	return l.bvh[node]
}

// walk descends the hierarchy in the order of the segments, into each node for which visit returns true.
func (l *Line) walk(node, from, to int, visit func(ball terrain.Ball, from, to int) bool) {
	if middle := (from + to) / 2; visit(l.bvh[node], from, to) && to-from > 1 {
		l.walk(2*node, from, middle, visit)
		l.walk(2*node+1, middle, to, visit)
	}
}

// appendNear appends, in rising order, the segments that can reach into a ball, and whose edge is within a distance of it.
func (l *Line) appendNear(dst []int32, ball terrain.Ball, distance float64) []int32 {
	return l.appendNearUnder(dst, 1, 0, len(l.segments), &ball, distance)
}

func (l *Line) appendNearUnder(dst []int32, node, from, to int, ball *terrain.Ball, distance float64) []int32 {
	own := &l.bvh[node]
	off := own.Center.Sub(ball.Center)
	square := off.Dot(off)
	within := func(radius float64) bool { return square <= (radius+ball.Radius)*(radius+ball.Radius) }
	if !within(own.Radius) {
		return dst
	}
	if middle := (from + to) / 2; to-from > 1 {
		return l.appendNearUnder(l.appendNearUnder(dst, 2*node, from, middle, ball, distance), 2*node+1, middle, to, ball, distance)
	}
	edge := max(l.stations[from].HalfWidth, l.stations[from+1].HalfWidth) + distance
	if within(float64(l.segments[from].length*0.5) + float64(curvedStretch*edge)) {
		dst = append(dst, int32(from))
	}
	return dst
}

// Length returns that of the middle line.
func (l *Line) Length() float64 { return l.length }

// Bounds returns a sphere that holds all the ground that the line changes, and all that its planning read.
func (l *Line) Bounds() terrain.Ball { return l.bvh[1] }

// Touches reports false only when the line changes nothing in a ball.
func (l *Line) Touches(ball terrain.Ball) (touches bool) {
	l.walk(1, 0, len(l.segments), func(node terrain.Ball, from, to int) bool {
		if touches || !node.Touches(ball) {
			return false
		}
		touches = to-from == 1
		return true
	})
	return touches
}

// AppendTightBounds appends spheres that hold what Bounds does, each round a run of segments about as long as it is wide.
func (l *Line) AppendTightBounds(dst []terrain.Ball) []terrain.Ball {
	return l.appendBoundsOf(dst, 0, len(l.segments), 1.5)
}

// appendBoundsOf is AppendTightBounds for the segments from one up to another, with spheres up to so many times as wide as
// one segment's.
func (l *Line) appendBoundsOf(dst []terrain.Ball, first, end int, looseness float64) []terrain.Ball {
	const maxParts = 1 << 12
	l.walk(1, 0, len(l.segments), func(node terrain.Ball, from, to int) bool {
		if to <= first || from >= end {
			return false
		}
		small := node.Radius <= looseness*l.segments[from].ball.Radius || to-from <= len(l.segments)/maxParts
		if small {
			dst = append(dst, node)
		}
		return !small
	})
	return dst
}

// EachPiece cuts the line into pieces of about a length, and visits in order the ends of those whose own width may touch a
// ball. The ends have no Reach.
func (l *Line) EachPiece(ball terrain.Ball, length float64, visit func(from, to Station)) {
	count, next := max(math.Round(l.length/length), 1), 0.0
	end := func(piece float64) Station {
		if piece == count {
			return l.stationAt(l.length)
		}
		return l.stationAt(float64(piece * length))
	}
	for _, k := range l.appendNear(nil, ball, 0) {
		s := &l.segments[k]
		first, last := min(math.Floor(s.along/length), count-1), min(math.Floor((s.along+s.length)/length), count-1)
		for piece := max(first, next); piece <= last; piece++ {
			visit(end(piece), end(piece+1))
		}
		next = last + 1
	}
}

// stationAt interpolates one at a distance along the line.
func (l *Line) stationAt(along float64) Station {
	k := sort.Search(len(l.segments)-1, func(k int) bool { return l.segments[k+1].along > along })
	a, b, t := &l.stations[k], &l.stations[k+1], 0.0
	if s := &l.segments[k]; s.length > 0 {
		t = min((along-s.along)/s.length, 1)
	}
	return Station{Point: between(l.shape, a.Point, b.Point, t), Level: exact.Mix(a.Level, b.Level, t), HalfWidth: exact.Mix(a.HalfWidth, b.HalfWidth, t)}
}

// Bytes returns the memory that the line holds.
func (l *Line) Bytes() int {
	bytes := len(l.stations) * 500
	for i := range l.stations {
		bytes += cap(l.stations[i].contacts) * contactBytes
	}
	return bytes
}

// levels returns the range of a segment's heights.
func (l *Line) levels(k int) (low, high float64) {
	a, b := &l.stations[k], &l.stations[k+1]
	low, high = min(a.Level, b.Level), max(a.Level, b.Level)
	for _, c := range a.contacts {
		low, high = min(low, c.level), max(high, c.level)
	}
	return low, high
}

// foot is where a point lies beside a segment, with the line's values there.
type foot struct {
	// distance is from the segment's middle line, and beyond is how far the point lies past the mitres.
	distance, beyond        float64
	level, halfWidth, reach float64
	// run is runFrom the edge, and is finite.
	run float64
}

// footOn reports false for a point that is out of a segment's reach.
func (l *Line) footOn(k int32, point terrain.Vec, f *foot, scratch *Scratch) bool {
	s, a, b := &l.segments[k], &l.stations[k], &l.stations[k+1]
	if off := point.Sub(s.ball.Center); off.Dot(off) >= s.ball.Radius*s.ball.Radius {
		return false
	}
	offset := point.Sub(a.Point)
	along, across := offset.Dot(s.ahead), offset.Dot(s.right)
	abreast := exact.Clamp(along, 0, s.length)
	along -= abreast
	f.distance, f.beyond = math.Sqrt(float64(along*along)+float64(across*across)), 0
	after, before, t := offset.Dot(s.startMitre), s.endOffset-offset.Dot(s.endMitre), 0.0
	switch {
	case after > 0 && before > 0:
		t = after / (after + float64(before*s.skew))
	case after < 0 && before < 0: // past where the mitres cross, inside a bend
		t = before / (after + before)
	case after > before:
		t = 1
	}
	if after < 0 && !s.startCap {
		f.beyond = -after
	}
	if -before > f.beyond && !s.endCap {
		f.beyond = -before
	}
	f.level, f.halfWidth = exact.Mix(a.Level, b.Level, t), exact.Mix(a.HalfWidth, b.HalfWidth, t)
	f.reach = exact.Mix(a.Reach, b.Reach, t)
	if f.run = f.runFrom(f.halfWidth, f.reach); math.IsInf(f.run, 1) {
		return false
	}
	if len(a.contacts) > 0 {
		if f.outside() > 0 { // a bank starts from the height of the edge
			share := f.halfWidth / f.distance
			point = a.Point.Add(s.ahead.Scale(abreast + float64(along*share))).Add(s.right.Scale(across * share))
		}
		f.level = twisted(f.level, point, a.contacts, l.twist, scratch)
	}
	return true
}

// nearerThan orders the feet of one point. Where two parts of a line overlap, it takes the one whose edge is farther.
func (f *foot) nearerThan(g *foot) bool {
	return f.run < g.run || f.run == g.run && f.outside() < g.outside()
}

// outside returns the distance past the edge, which is negative within it.
func (f *foot) outside() float64 { return f.distance - f.halfWidth }

const stationBytes, contactBytes = 6*8 + 4, 4 * 8

// Encode writes the line's record in the cache.
func (l *Line) Encode(w *serialization.Writer) {
	w.Bool(l.closed)
	w.F64(l.slope, l.depth, l.twist)
	encodeSea(w, l.sea)
	w.U32(len(l.stations))
	for _, s := range l.stations {
		w.Vec(s.Point)
		w.F64(s.Level, s.HalfWidth, s.Reach)
		w.U32(len(s.contacts))
		for _, c := range s.contacts {
			w.Vec(c.point)
			w.F64(c.level)
		}
	}
}

// DecodeLine reads what Encode wrote. After a fault, which is left in the reader, it returns nil.
func DecodeLine(r *serialization.Reader, shape *terrain.Shape) *Line {
	const limit = 1e12
	closed, slope, depth, twist, sea := r.Bool(), r.F64(0.01, 100), r.F64(0, limit), r.F64(0, math.MaxFloat64), decodeSea(r)
	stations := make([]Station, r.Count(stationBytes))
	for i := range stations {
		stations[i] = Station{r.Vec(), r.F64(-limit, limit), r.F64(1e-12, limit), r.F64(0, limit), make([]contact, r.Count(contactBytes))}
		for k := range stations[i].contacts {
			stations[i].contacts[k] = contact{r.Vec(), r.F64(-limit, limit)}
		}
	}
	if r.Require(len(stations) > 1, "a river or a road has fewer than two stations"); r.Err() != nil {
		return nil
	}
	l := newLine(stations, closed, shape)
	l.slope, l.depth, l.twist, l.sea = slope, depth, twist, sea
	l.groupSegments()
	return l
}
