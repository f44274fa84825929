package earthwork

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

// A road that meets an earlier one has that road's surface where they overlap. The rest of its surface is a Lipschitz
// extension of that: it keeps within a cone that opens from each contact (contacts.go) at a grade called the twist. So it
// is continuous however many legs it meets, and takes no notice of one that it only passes. Planning keeps the middle of
// the road inside the cones, so that only its sides are bent.

// twistGrade is by how much the twist exceeds the road's own steepest grade, so that its sides catch up with its middle.
const twistGrade = 0.08

// twisted returns the height of a road's surface at a point, where it would have some level without its contacts. Between
// contacts that are too steep for the twist it is an even slope.
func twisted(level float64, point terrain.Vec, contacts []contact, twist float64, s *Scratch) float64 {
	const shortest = 1e-6 // keeps the slope between two contacts finite
	bends := func(c contact) bool {
		off, rise := point.Sub(c.point), c.level-level
		return float64(rise*rise) > float64(twist*twist*off.Dot(off))
	}
	if !slices.ContainsFunc(contacts, bends) {
		return level
	}
	s.cones = s.cones[:0]
	for _, c := range contacts {
		run := point.Sub(c.point).Len() + shortest
		s.cones = append(s.cones, edge{c.level, run, run})
	}
	_, low, high := sharedSlope(s.cones, twist)
	return max(min(level, high), low)
}

// junction is how a station lies to the earlier roads.
type junction struct {
	middle *Sample
	// touches is set if its part of the road reaches one, and level is then the height at which it would be level with that.
	touches bool
	level   float64
}

// findJunctions returns one for each station.
func (c *centreline) findJunctions(sections []section, contacts [][]contact) []junction {
	junctions := make([]junction, len(c.stations))
	for _, s := range sections {
		if s.t != 0 {
			continue
		}
		j, nearest := junction{s.middle, s.middle.onRoad(), s.middle.RoadLevel}, math.Inf(1)
		for k := max(s.station-1, 0); k <= min(s.station, len(contacts)-1) && !s.middle.onRoad(); k++ {
			for _, at := range contacts[k] {
				if distance := at.point.Sub(c.stations[s.station].Point).Len(); distance < nearest {
					j.touches, j.level, nearest = true, at.level, distance
				}
			}
		}
		if s.middle.RoadGap <= c.stations[s.station].HalfWidth {
			j.touches, j.level = true, s.middle.RoadLevel
		}
		junctions[s.station] = j
	}
	return junctions
}

// meetJunctions narrows the bounds on the levels: first to the cones, and then, as far as those allow, to being level
// with the earlier roads where it touches them.
func (c *centreline) meetJunctions(g *grading, junctions []junction, contacts [][]contact, twist float64, floors, caps []float64) (_, _ []float64) {
	if !slices.ContainsFunc(junctions, func(j junction) bool { return j.touches }) {
		return floors, caps
	}
	n := len(junctions)
	low, high := batch.Filled(nil, n, math.Inf(-1)), batch.Filled(nil, n, math.Inf(1))
	keepWithin := func(i int, level, run float64) {
		low[i], high[i] = max(low[i], level-float64(twist*run)), min(high[i], level+float64(twist*run))
	}
	for k, own := range contacts {
		for _, at := range own {
			// Farther along than this, the road's own grade keeps it inside the cone.
			reach := float64(4 * c.distanceToMiddle(at.point, k))
			for i := k; i >= 0 && c.along[k]-c.along[i] <= reach; i-- {
				keepWithin(i, at.level, max(at.point.Sub(c.stations[i].Point).Len(), c.along[k]-c.along[i]))
			}
			for i := k + 1; i < n && c.along[i]-c.along[k+1] <= reach; i++ {
				keepWithin(i, at.level, max(at.point.Sub(c.stations[i].Point).Len(), c.along[i]-c.along[k+1]))
			}
		}
	}
	for i, j := range junctions {
		// The road is straight between two stations, and must be inside the cones there too.
		gap := min(j.middle.RoadGap, junctions[max(i-1, 0)].middle.RoadGap, junctions[min(i+1, n-1)].middle.RoadGap)
		if gap == 0 && j.touches {
			low[i], high[i] = j.level, j.level
		} else if j.middle.RoadGap <= c.stations[i].HalfWidth {
			keepWithin(i, j.level, gap)
		}
	}
	floors, caps = g.narrowed(floors, caps, low, high)
	for i, j := range junctions {
		if j.touches {
			low[i], high[i] = j.level, j.level
		}
	}
	return g.narrowed(floors, caps, low, high)
}

// shareContacts gives each segment the contacts that bend it, once the stations have their levels. A contact acts along
// the road, and across to the legs that are tied to it, up to the first cross-section that lies wholly inside its cone.
func (c *centreline) shareContacts(g *grading, contacts [][]contact, twist float64) {
	n := len(c.stations)
	low, high := make([]float64, n), make([]float64, n) // the range of each cross-section's heights
	for i, s := range c.stations {
		low[i], high[i] = s.Level, s.Level
	}
	// The first pass finds how far the cross-sections are bent, which may take them out of other contacts' cones.
	seen, visits := make([]int, n), 0
	var queue []int
	for pass := range 2 {
		lowBefore, highBefore := slices.Clone(low), slices.Clone(high)
		for k, own := range contacts {
			for _, at := range own {
				visits++
				give := func(segment int) {
					if pass == 0 || segment < 0 || segment == n-1 {
						return
					}
					if list := &c.stations[segment].contacts; len(*list) == 0 || (*list)[len(*list)-1] != at {
						*list = append(*list, at)
					}
				}
				give(k)
				for queue = append(queue[:0], k, k+1); len(queue) > 0; {
					i := queue[len(queue)-1]
					if queue = queue[:len(queue)-1]; i < 0 || i == n || seen[i] == visits {
						continue
					}
					seen[i] = visits
					room := float64(twist * c.distanceToSurface(at.point, i))
					if at.level-room <= lowBefore[i] && highBefore[i] <= at.level+room {
						continue
					}
					low[i], high[i] = min(low[i], at.level+room), max(high[i], at.level-room)
					give(i - 1)
					give(i)
					queue = append(append(queue, i-1, i+1), g.tied[i]...)
				}
			}
		}
	}
}

// distanceToSurface returns that of a point from a station's cross-section, or from its round edge if it has one.
func (c *centreline) distanceToSurface(point terrain.Vec, i int) float64 {
	offset := point.Sub(c.stations[i].Point)
	if c.hasFan(i) {
		return max(offset.Len()-c.stations[i].HalfWidth, 0)
	}
	return c.distanceToSection(offset, i, 0)
}

// steepestJunction returns the steepest slope that the surface takes between two contacts.
func (c *centreline) steepestJunction(contacts [][]contact) (steepest fault) {
	post := postSpacing(c.site.Shape)
	for k, own := range contacts {
		for _, a := range own {
			for _, b := range c.stations[k].contacts {
				// A step that is narrower than a post shows as a slope across one.
				steepest.note(math.Abs(a.level-b.level)/max(a.point.Sub(b.point).Len(), post), a.point)
			}
		}
	}
	return steepest
}

// middleLevel returns the height of the road in the middle of a section.
func (c *centreline) middleLevel(at *section, twist float64, s *Scratch) float64 {
	if at.middle.onRoad() {
		return at.middle.RoadLevel
	}
	k := min(at.station, len(c.gaps)-1)
	a, b := &c.stations[k], &c.stations[k+1]
	return twisted(exact.Mix(a.Level, b.Level, at.t+float64(at.station-k)), at.point, a.contacts, twist, s)
}

// junctionParts is into how many parts finerAtJunctions cuts the way between two sections.
const junctionParts = 3

// finerAtJunctions returns the sections with more between them wherever the surface may be bent, since a bend can be
// shorter than their spacing. The new ones have only a middle.
func (c *centreline) finerAtJunctions(sections []section) []section {
	var all []section
	var added []int
	var points []terrain.Vec
	for k, s := range sections {
		if all = append(all, s); k+1 == len(sections) || len(c.stations[s.station].contacts) == 0 {
			continue
		}
		next := &sections[k+1]
		for part := 1; part < junctionParts; part++ {
			share := float64(part) / junctionParts
			point := between(c.site.Shape, s.point, next.point, share)
			added, points = append(added, len(all)), append(points, point)
			all = append(all, section{station: s.station, t: exact.Mix(s.t, next.t+float64(next.station-s.station), share), point: point})
		}
	}
	if points != nil {
		samples := c.site.Read(points)
		for i, k := range added {
			all[k].middle = &samples[i]
		}
	}
	return all
}
