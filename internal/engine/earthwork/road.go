package earthwork

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
)

// Road holds a road's settings. BankAngle is in degrees.
type Road struct{ MaxGrade, BankAngle float64 }

const (
	// waterClearance is how far a road stays above water: the half metre that is promised, and some for what lies between samples.
	waterClearance = 0.55
	// gradeShare is the share of the greatest grade that is used, so that heights rounded to the millimetre keep to it too.
	gradeShare = 0.985
	// junctionStations is over how many a road twists from an earlier road's surface to being level across.
	junctionStations = 3
)

// Plan grades a road.
func (r Road) Plan(site *Site, course Course) (*Line, []Warning) {
	c := course.centreline(site)
	n := len(c.stations)
	ground, floors := make([]float64, n), batch.Filled(nil, n, math.Inf(-1))
	sections := c.survey([]lane{{halfWidths: 0.5}, {halfWidths: 1}})
	for _, s := range sections {
		water := s.middle.Water
		for _, side := range s.sides {
			water = max(water, side.Water)
		}
		first := s.station
		if s.t == 0 {
			ground[s.station], first = s.middle.Height, max(s.station-1, 0)
		}
		for i := first; i <= min(s.station+1, n-1); i++ {
			floors[i] = max(floors[i], water+waterClearance)
		}
	}
	pins := c.pinJunctions(sections)
	caps := batch.Filled(nil, n, math.Inf(1))
	for i, pin := range pins {
		if pin != nil {
			// A pin may use the room that waterClearance keeps in hand, and an earlier road is clear of the water already.
			if *pin >= floors[i]-(waterClearance-0.5) || c.stations[i].Junction > 0 {
				floors[i] = *pin
			}
			caps[i] = floors[i]
		}
	}
	for i, level := range r.grading(c, caps).fit(c.smoothed(ground), floors, caps) {
		// Rounding takes out the last bits, which follow distant parts of the line, so that a drag changes only its own part.
		c.stations[i].Level = math.Round(level*0x1p14) * 0x1p-14
	}
	slope := slopeOf(r.BankAngle)
	c.setReaches(slope, true, nil)
	warnings := r.warnings(c, pins)
	return c.finish(slope), warnings
}

// smoothed takes out bumps a few stations long, and leaves an even slope as it is.
func (c *centreline) smoothed(heights []float64) []float64 {
	for range 2 {
		before := slices.Clone(heights)
		for i := 1; i < len(heights)-1; i++ {
			if span := c.gaps[i-1] + c.gaps[i]; span > 0 {
				heights[i] = exact.Mix(before[i], exact.Mix(before[i-1], before[i+1], c.gaps[i-1]/span), 0.5)
			}
		}
	}
	return heights
}

// pinJunctions sets each station's Junction. It returns the path's pins, with the stations at a junction pinned to the
// earlier road instead.
func (c *centreline) pinJunctions(sections []section) []*float64 {
	pins, levels := slices.Clone(c.pins), make([]*float64, len(c.stations))
	for _, s := range sections {
		if s.t != 0 {
			continue
		}
		nearest := s.middle
		for k := range s.sides {
			if s.sides[k].RoadGap < nearest.RoadGap {
				nearest = &s.sides[k]
			}
		}
		if s.middle.RoadGap < junctionGap {
			levels[s.station] = &s.middle.RoadLevel
		} else if nearest.RoadGap < junctionGap {
			levels[s.station] = &nearest.RoadLevel
		}
		if nearest.RoadGap > c.sectionStep/2 {
			continue
		}
		for i := max(s.station-junctionStations, 0); i <= min(s.station+junctionStations, len(c.stations)-1); i++ {
			share := min(float64(junctionStations+1-max(i-s.station, s.station-i))/junctionStations, 1)
			c.stations[i].Junction = max(c.stations[i].Junction, share)
		}
	}
	// The station past the last of a junction is pinned too, so that all of the twist lies between pins.
	last := len(c.stations) - 1
	for i, level := range levels {
		if level != nil && c.stations[max(i-1, 0)].Junction+c.stations[min(i+1, last)].Junction > 0 {
			pins[i] = level
		}
	}
	return pins
}

// grading returns the limits on the levels. Between two pinned levels that are too steep, they allow an even grade.
func (r Road) grading(c *centreline, pinned []float64) *grading {
	last := len(c.stations) - 1
	g := &grading{rises: make([]float64, last), tied: map[int][]int{}}
	// A tight bend climbs less, since its inner edge has less room to, and one that has none is level.
	const noRoom = 0.05
	ties, runs := c.ties(0, noRoom), make([]float64, last)
	for i, gap := range c.gaps {
		inner := gap - float64(c.stations[i].HalfWidth*c.right[i+1].Sub(c.right[i]).Len())
		runs[i] = exact.Clamp(inner/tightBend, 0, gap)
	}
	if c.closed {
		ties = append(ties, tie{0, last})
	}
	for _, t := range ties {
		g.tied[t.first], g.tied[t.second] = append(g.tied[t.first], t.second), append(g.tied[t.second], t.first)
		if c.along[t.second]-c.along[t.first] < math.Pi*c.stations[t.first].HalfWidth {
			clear(runs[t.first:t.second])
		}
	}
	for i := range g.rises {
		g.rises[i] = float64(gradeShare * r.MaxGrade * runs[i])
	}
	previous, run := -1, 0.0
	for i, height := range pinned {
		if i > 0 {
			run += runs[i-1]
		}
		if math.IsInf(height, 1) {
			continue
		}
		for k := previous; previous >= 0 && run > 0 && k < i; k++ {
			g.rises[k] = max(g.rises[k], float64(math.Abs(height-pinned[previous])/run*runs[k]))
		}
		previous, run = i, 0
	}
	return g
}

func (r Road) warnings(c *centreline, pins []*float64) (list []Warning) {
	var steep, pin, junction fault
	for i, s := range c.stations {
		if i > 0 && c.gaps[i-1] > 0 {
			steep.note((math.Abs(s.Level-c.stations[i-1].Level)-0x1p-14)/c.gaps[i-1], s.Point)
		}
		if c.pins[i] != nil {
			pin.note(math.Abs(s.Level-*c.pins[i]), s.Point)
		}
		if pins[i] != c.pins[i] {
			junction.note(math.Abs(s.Level-*pins[i]), s.Point)
		}
	}
	list = steep.appendWarning(list, r.MaxGrade+0.001, "max_grade", "the road is too steep: its pinned points, or the roads that it meets, need a grade of %.3g")
	list = pin.appendWarning(list, 0.1, "path", "the road misses a pinned height by %.1f m, to stay above water or to meet a road at one height")
	return junction.appendWarning(list, 0.25, "path", "the road misses the height of a road that it meets by %.1f m")
}
