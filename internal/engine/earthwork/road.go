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
	// A tight bend climbs less, since its inner edge has less room to. These are how many times as steep as the greatest
	// grade that edge may be: as a rule, and to reach a level that is given.
	const usualInner, mostInner = 2, 6
	g = &grading{rises: make([]float64, len(c.gaps))}
	var level, overlapping []bool
	g.tied, level, overlapping = c.levelStretches()
	runs, longest := make([]float64, len(c.gaps)), make([]float64, len(c.gaps))
	for i, gap := range c.gaps {
		if inner := gap - float64(c.stations[i].HalfWidth*c.right[i+1].Sub(c.right[i]).Len()); !level[i] {
			runs[i], longest[i] = exact.Clamp(inner*usualInner, 0, gap), exact.Clamp(inner*mostInner, 0, gap)
		}
		if overlapping[i] {
			runs[i] = 0
		}
		g.rises[i] = float64(gradeShare * r.MaxGrade * runs[i])
	}
	steepest = r.MaxGrade
	previous, before, run, longestRun := -1, 0.0, 0.0, 0.0
	for i, height := range pinned {
		if i > 0 {
			run, longestRun = run+runs[i-1], longestRun+longest[i-1]
		}
		if junctions[i].middle.onRoad() {
			height = junctions[i].level
		}
		if math.IsInf(height, 1) {
			continue
		}
		rise, stretch := math.Abs(height-before), 0.0
		if longestRun > run {
			stretch = exact.Clamp((rise/float64(gradeShare*r.MaxGrade)-run)/(longestRun-run), 0, 1)
		}
		for k := previous; previous >= 0 && rise > 0 && longestRun > 0 && k < i; k++ {
			g.rises[k] = max(g.rises[k], float64(rise/exact.Mix(run, longestRun, stretch)*exact.Mix(runs[k], longest[k], stretch)))
			if c.gaps[k] > 0 {
				steepest = max(steepest, g.rises[k]/c.gaps[k])
			}
		}
		previous, before, run, longestRun = i, height, 0, 0
	}
	return g, steepest
}

// levelStretches returns the stations that must have one level, both ways, and the segments that this keeps level.
// overlapping marks the other segments of a corner whose inner edge overlaps itself. They climb only to reach a given level.
func (c *centreline) levelStretches() (tied map[int][]int, level, overlapping []bool) {
	const noRoom = 0.05
	last := len(c.stations) - 1
	tied, level, overlapping = map[int][]int{}, make([]bool, last), make([]bool, last)
	join := func(i, j int) { tied[i], tied[j] = append(tied[i], j), append(tied[j], i) }
	// markCorner marks the segments between two stations, and reports true, if they are near enough to be of one corner.
	markCorner := func(segments []bool, first, second int) bool {
		if c.along[second]-c.along[first] >= math.Pi*c.stations[first].HalfWidth {
			return false
		}
		for k := first; k < second; k++ {
			segments[k] = true
		}
		return true
	}
	levelOverlap := func(i, segment int) {
		if c.overlaps(i, segment) && !markCorner(overlapping, min(i, segment), max(i, segment+1)) {
			join(i, segment)
			join(i, segment+1)
			level[segment] = true
		}
	}
	c.eachNearPair(0, func(i, j int, way float64) {
		levelOverlap(i, j-1)
		levelOverlap(j, i)
		if c.touches(i, j, way, 0, noRoom) {
			join(i, j)
			markCorner(level, i, j)
		}
	})
	if c.closed {
		join(0, last)
	}
	return tied, level, overlapping
}

func (r Road) warnings(c *centreline, sections []section, contacts [][]contact, twist float64) (list []Warning) {
	const bent = 0.004 // metres of rounding, and of a cone's tip that pokes through between two stations
	var steep, pin fault
	var scratch Scratch
	sections = c.finerAtJunctions(sections)
	levels, post := make([]float64, len(sections)), postSpacing(c.site.Shape)
	for k := range sections {
		s := &sections[k]
		level := c.middleLevel(s, twist, &scratch)
		from, run := k, 0.0
		for from > 0 && run < 0.75*post { // the posts show no grade over a shorter way
			from, run = from-1, run+sections[from].point.Sub(sections[from-1].point).Len()
		}
		if levels[k] = level; run > 0 && math.Abs(level-levels[from]) > float64(r.MaxGrade*run)+bent {
			steep.note(math.Abs(level-levels[from])/run, s.point)
		}
		if s.t == 0 && c.pins[s.station] != nil {
			pin.note(math.Abs(level-*c.pins[s.station]), s.point)
		}
	}
	list = steep.appendWarning(list, r.MaxGrade+0.001, "max_grade", "the road is too steep: its pinned points, or the roads that it meets, need a grade of %.3g")
	across := c.steepestJunction(contacts)
	list = across.appendWarning(list, max(twist, 2*r.MaxGrade)+0.03, "path", "the road touches roads of different heights, and its surface slopes by %.2g between them")
	return pin.appendWarning(list, 0.1, "path", "the road misses a pinned height by %.1f m, to stay above water or to meet a road at one height")
}
