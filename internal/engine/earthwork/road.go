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
	contacts := c.findContacts(sections)
	junctions := c.findJunctions(sections, contacts)
	caps := batch.Filled(nil, n, math.Inf(1))
	for i, pin := range c.pins {
		if j := &junctions[i]; j.touches {
			floors[i] = min(floors[i], j.level) // the earlier road is clear of the water already
		} else if pin != nil {
			if *pin >= floors[i]-(waterClearance-0.5) { // a pin may use the room that waterClearance keeps in hand
				floors[i] = *pin
			}
			caps[i] = floors[i]
		}
	}
	g, steepest := r.grading(c, caps, junctions)
	twist := steepest + twistGrade
	floors, caps = c.meetJunctions(g, junctions, contacts, twist, floors, caps)
	for i, level := range g.fit(c.smoothed(ground), floors, caps) {
		// Rounding takes out the last bits, which follow distant parts of the line, so that a drag changes only its own part.
		c.stations[i].Level = math.Round(level*0x1p14) * 0x1p-14
	}
	c.shareContacts(g, contacts, twist)
	slope := slopeOf(r.BankAngle)
	c.setReaches(slope, true, nil)
	warnings := r.warnings(c, sections, contacts, twist)
	line := c.finish(slope)
	line.twist = twist
	return line, warnings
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

// grading returns the limits on the levels, and the steepest grade that they allow. pinned is +Inf where there is no
// pin. Between two levels that are too steep, of pins or of earlier roads, they allow an even grade.
func (r Road) grading(c *centreline, pinned []float64, junctions []junction) (g *grading, steepest float64) {
	last := len(c.stations) - 1
	g = &grading{rises: make([]float64, last), tied: map[int][]int{}}
	// A tight bend climbs less, since its inner edge has less room to, and one that has none is level.
	const noRoom = 0.05
	const innerGrade = 0.5 // the greatest grade, over that of the inner edge
	ties, runs := c.ties(0, noRoom), make([]float64, last)
	for i, gap := range c.gaps {
		inner := gap - float64(c.stations[i].HalfWidth*c.right[i+1].Sub(c.right[i]).Len())
		runs[i] = exact.Clamp(inner/innerGrade, 0, gap)
	}
	for _, t := range ties {
		// In a corner, the segments outside two cross-sections that touch overlap as well.
		if t.first > 0 && t.second < last && c.sectionDistance(t.first, t.second, 0) == 0 && noRoom*(c.along[t.second]-c.along[t.first]) < c.gaps[t.first] {
			runs[t.first-1], runs[t.second] = 0, 0
		}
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
	steepest = r.MaxGrade
	previous, before, run := -1, 0.0, 0.0
	for i, height := range pinned {
		if i > 0 {
			run += runs[i-1]
		}
		if junctions[i].middle.onRoad() {
			height = junctions[i].level
		}
		if math.IsInf(height, 1) {
			continue
		}
		for k := previous; previous >= 0 && run > 0 && k < i; k++ {
			g.rises[k] = max(g.rises[k], float64(math.Abs(height-before)/run*runs[k]))
			if c.gaps[k] > 0 {
				steepest = max(steepest, g.rises[k]/c.gaps[k])
			}
		}
		previous, before, run = i, height, 0
	}
	return g, steepest
}

func (r Road) warnings(c *centreline, sections []section, contacts [][]contact, twist float64) (list []Warning) {
	const bent = 0.004 // metres of rounding, and of a cone's tip that pokes through between two stations
	var steep, pin fault
	var scratch Scratch
	var before float64
	for k := range sections {
		s := &sections[k]
		level := c.middleLevel(s, twist, &scratch)
		if run := s.point.Sub(sections[max(k-1, 0)].point).Len(); run > 0 {
			steep.note((math.Abs(level-before)-bent)/run, s.point)
		}
		if before = level; s.t == 0 && c.pins[s.station] != nil {
			pin.note(math.Abs(level-*c.pins[s.station]), s.point)
		}
	}
	list = steep.appendWarning(list, r.MaxGrade+0.001, "max_grade", "the road is too steep: its pinned points, or the roads that it meets, need a grade of %.3g")
	across := c.steepestJunction(contacts)
	list = across.appendWarning(list, max(twist, 2*r.MaxGrade)+0.03, "path", "the road touches roads of different heights, and its surface slopes by %.2g between them")
	return pin.appendWarning(list, 0.1, "path", "the road misses a pinned height by %.1f m, to stay above water or to meet a road at one height")
}
