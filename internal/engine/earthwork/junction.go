package earthwork

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
)

// A road that meets an earlier one has that road's surface where they overlap. Beside it, its own surface keeps within a
// wedge that opens from the earlier road's edge at a grade called the twist. Planning keeps the middle of the road inside
// that wedge, so that only its sides are bent.

const (
	// junctionGap is how far from an earlier road's edge its height still draws a road that meets it.
	junctionGap = 11.0
	// junctionStations is over how many the wedge lets go of a road that no longer touches the earlier one.
	junctionStations = 3
	// twistGrade is by how much the twist exceeds the road's own steepest grade, so that its sides catch up with its middle.
	twistGrade = 0.08
)

// drawnToRoad returns a road's level at the sample, given its Station.Junction there and its twist.
func (s *Sample) drawnToRoad(level, junction, twist float64) float64 {
	if s.RoadGap >= junctionGap {
		return level
	}
	room, nearness := float64(twist*s.RoadGap), exact.Smoothstep((junctionGap-s.RoadGap)/(0.5*junctionGap))
	return exact.Mix(level, exact.Clamp(level, s.RoadLevel-room, s.RoadLevel+room), float64(nearness*junction))
}

// junction is how a station lies to the earlier roads.
type junction struct {
	middle *Sample
	// touches is set if its cross-section reaches one, and level is then the height at which it would be level with that.
	touches bool
	level   float64
}

// findJunctions returns one for each station, and sets the stations' Junction.
func (c *centreline) findJunctions(sections []section) []junction {
	junctions := make([]junction, len(c.stations))
	for _, s := range sections {
		if s.t != 0 {
			continue
		}
		nearest, j := s.middle, &junctions[s.station]
		for k := range s.sides {
			if s.sides[k].RoadGap < nearest.RoadGap {
				nearest = &s.sides[k]
			}
		}
		if *j = (junction{s.middle, nearest.RoadGap <= c.sectionStep/2, nearest.RoadLevel}); !j.touches {
			continue
		}
		if s.middle.RoadGap < junctionGap {
			j.level = s.middle.RoadLevel
		}
		for i := max(s.station-junctionStations, 0); i <= min(s.station+junctionStations, len(c.stations)-1); i++ {
			share := min(float64(junctionStations+1-max(i-s.station, s.station-i))/junctionStations, 1)
			c.stations[i].Junction = max(c.stations[i].Junction, share)
		}
	}
	return junctions
}

// meetJunctions narrows the bounds on the levels: first to the wedges, and then, as far as those allow, to being level
// with the earlier roads where it touches them.
func (c *centreline) meetJunctions(g *grading, junctions []junction, twist float64, floors, caps []float64) (_, _ []float64) {
	n, meets := len(junctions), false
	low, high := batch.Filled(nil, n, math.Inf(-1)), batch.Filled(nil, n, math.Inf(1))
	for i, j := range junctions {
		before, after := max(i-1, 0), min(i+1, n-1)
		if j.middle.RoadGap < junctionGap && c.stations[before].Junction+c.stations[after].Junction > 0 {
			// The road is straight between two stations, and must be inside the wedge there too.
			gap := min(j.middle.RoadGap, junctions[before].middle.RoadGap, junctions[after].middle.RoadGap)
			low[i], high[i] = j.middle.RoadLevel-float64(twist*gap), j.middle.RoadLevel+float64(twist*gap)
		} else if j.touches {
			room := float64(twist * c.stations[i].HalfWidth)
			low[i], high[i] = j.level-room, j.level+room
		}
		meets = meets || j.touches
	}
	if !meets {
		return floors, caps
	}
	floors, caps = g.narrowed(floors, caps, low, high)
	for i, j := range junctions {
		if j.touches {
			low[i], high[i] = j.level, j.level
		}
	}
	return g.narrowed(floors, caps, low, high)
}
