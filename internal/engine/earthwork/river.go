package earthwork

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

// River holds a river's settings. BankAngle is in degrees.
type River struct{ Depth, BankAngle, Meander float64 }

const (
	// freeboard is how far the water lies below its lower bank, unless a lake or the sea holds it higher.
	freeboard = 0.6
	// outflowGrade is the fall by which a river that leaves a lake regains its freeboard, and eases down to one that it enters.
	outflowGrade = 0.02
	// bermPosts is the width, in post spacings, of the ground beside the water that must hold it: to the first dry post.
	bermPosts = 1.5
	// levelTolerance is the greatest difference between two waters that are taken to meet at one level.
	levelTolerance = 0.3
)

// Plan finds the level of a river, whose course is open and starts at its source.
func (r River) Plan(site *Site, course Course) (*Line, []Warning) {
	c := course.centreline(site)
	berm := float64(bermPosts * postSpacing(site.Shape))
	if r.Meander > 0 {
		c = c.meandering(r.Meander, berm)
	}
	banks := c.surveyBanks(berm)
	for i, level := range c.waterLevels(banks, berm) {
		c.stations[i].Level = level
	}
	var shore fault
	slope := slopeOf(r.BankAngle)
	c.setReaches(slope, false, func(point terrain.Vec, ground *Sample, bank float64) {
		if ground.wet() && !ground.Running {
			shore.note(ground.Water-bank, point)
		}
	})
	warnings := c.riverWarnings(banks, shore)
	line := c.finish(slope)
	line.depth = r.Depth
	return line, warnings
}

// meandering returns the centreline swung from side to side, by a sine whose phase and height wander so that no two bends
// are alike. Its ends stay. The wavelength is the 11 widths that Leopold and Wolman found in rivers of all sizes.
func (c *centreline) meandering(amount, berm float64) *centreline {
	const halfWidthsPerWave, swing = 22, 0.14 // swing is in wavelengths
	last := len(c.stations) - 1
	waves := make([]float64, len(c.stations))
	wavelength := func(i int) float64 { return float64(halfWidthsPerWave * max(c.stations[i].HalfWidth, berm)) }
	for i := range last {
		waves[i+1] = waves[i] + c.gaps[i]/wavelength(i)
	}
	sine := func(turns float64) float64 {
		sin, _ := exact.SinCosDegrees(float64(turns * 360))
		return sin
	}
	path := make([]Vertex, len(c.stations))
	before, after := 0, 0 // stations a quarter of a wave away, between which a corner is rounded
	for i, s := range c.stations {
		for waves[before] < waves[i]-0.25 && before < i-1 {
			before++
		}
		for after < last && (waves[after] < waves[i]+0.25 || after <= i) {
			after++
		}
		right := unit(c.stations[after].Point.Sub(c.stations[before].Point).Cross(c.site.Shape.Up(s.Point)))
		phase := waves[i] + float64(0.13*sine(waves[i]*0.371)) + float64(0.21*sine(waves[i]*0.137))
		height := (1 + float64(0.35*sine(float64(waves[i]*0.293)+0.4))) * exact.Smoothstep(2*min(waves[i], waves[last]-waves[i]))
		offset := exact.Clamp(float64(amount*swing*wavelength(i)*height*sine(phase)), -MaxSpan(c.site.Shape), MaxSpan(c.site.Shape))
		path[i] = Vertex{Point: moved(c.site.Shape, s.Point, right, offset), HalfWidth: s.HalfWidth, Knot: i == 0 || i == last}
	}
	return newCentreline(c.site, path, false)
}

// bank is what the ground allows at a station.
type bank struct {
	// brim is the highest level that it holds, and level the one that leaves a freeboard.
	brim, level float64
	// joined is the lowest water that the channel touches here, or nil.
	joined *Sample
}

func (c *centreline) surveyBanks(berm float64) []bank {
	lanes := []lane{{halfWidths: 0.5}, {halfWidths: 1}, {halfWidths: 1, metres: berm}}
	margin := freeboard + float64(0.05*(c.sectionStep-float64(sectionPosts*postSpacing(c.site.Shape))))
	bankOf := func(s *section) bank {
		b := bank{brim: math.Inf(1), level: math.Inf(1)}
		include := func(ground *Sample, holds bool) {
			switch {
			case ground.wet():
				b.brim, b.level = min(b.brim, ground.Water), min(b.level, ground.Water)
				if b.joined == nil || ground.Water < b.joined.Water {
					b.joined = ground
				}
			case holds:
				b.brim, b.level = min(b.brim, ground.Height), min(b.level, ground.Height-margin)
			}
		}
		include(s.middle, false)
		for k := range s.sides {
			include(&s.sides[k], lanes[k%len(lanes)].halfWidths == 1)
		}
		return b
	}
	banks, sections := make([]bank, len(c.stations)), c.survey(lanes)
	for _, s := range sections {
		if s.t == 0 {
			banks[s.station] = bankOf(&s)
		}
	}
	for _, s := range sections {
		if s.t == 0 {
			continue
		}
		// The water is straight between two stations, so a dip in the bank between them lowers both.
		between, a, b := bankOf(&s), &banks[s.station], &banks[s.station+1]
		brim, level := max(exact.Mix(a.brim, b.brim, s.t)-between.brim, 0), max(exact.Mix(a.level, b.level, s.t)-between.level, 0)
		if a.joined == nil {
			a.brim, a.level = a.brim-brim, a.level-level
		}
		if b.joined == nil {
			b.brim, b.level = b.brim-brim, b.level-level
		}
	}
	return banks
}

// waterLevels returns the highest levels that never climb and that the banks hold with a freeboard. They give that up
// where it would put the river below the water that it is about to join, or has just left.
func (c *centreline) waterLevels(banks []bank, berm float64) []float64 {
	n := len(banks)
	brims, levels, floors := make([]float64, n), make([]float64, n), batch.Filled(nil, n, c.site.Sea)
	brim, level, left := math.Inf(1), math.Inf(1), math.Inf(-1)
	for i, b := range banks {
		brim, level = min(brim, b.brim), min(level, b.level)
		if b.joined != nil {
			left = brim
		} else if i > 0 {
			left -= float64(outflowGrade * c.gaps[i-1])
		}
		brims[i], levels[i] = brim, max(level, left)
	}
	for i := n - 1; i >= 0; i-- {
		if banks[i].joined != nil {
			floors[i] = brims[i]
		} else if i < n-1 {
			floors[i] = floors[i+1]
		}
		levels[i] = max(min(max(levels[i], floors[i]), brims[i]), c.site.Sea)
	}
	for i := 1; i < n; i++ {
		levels[i] = min(levels[i], levels[i-1])
	}
	for i := range n - 1 { // the shore lies somewhere before the first station that touches it
		if banks[i].joined == nil && banks[i+1].joined != nil {
			levels[i] = levels[i+1]
			c.easeMouth(levels[:i+1], banks)
		}
	}
	c.pool(levels, berm)
	return levels
}

// easeMouth spreads the last fall of some levels, which end at a shore, over the reach above it. Otherwise a river that
// crosses a beach would drop its freeboard, and the beach's height, in one step. A higher fall stays a waterfall.
func (c *centreline) easeMouth(levels []float64, banks []bank) {
	const deepest = 1.3 // metres by which it may lower the water
	mouth := len(levels) - 1
	if mouth == 0 {
		return
	}
	first, length, cut := mouth, 0.0, min(levels[mouth-1]-levels[mouth], deepest)
	for first > 0 && banks[first].joined == nil && float64(outflowGrade*length) < cut {
		first--
		length += c.gaps[first]
	}
	passed := 0.0
	for i := first + 1; i < mouth; i++ {
		passed += c.gaps[i-1]
		levels[i] -= float64(cut * (passed / length))
	}
}

// pool lowers a river's levels so that where it touches itself, all of it between is one pool. Rapids lead down to that.
func (c *centreline) pool(levels []float64, berm float64) {
	const rapids = 0.3               // the grade that they add
	tied := make([]int, len(levels)) // the farthest station that each is tied to
	for _, t := range c.ties(berm, tightBend) {
		tied[t.first] = max(tied[t.first], t.second)
	}
	falls, end := make([]float64, len(c.gaps)), 0
	for i, gap := range c.gaps {
		if end = max(end, tied[i]); i >= end {
			falls[i] = levels[i] - levels[i+1] + float64(rapids*gap)
		}
	}
	for i, fall := range slices.Backward(falls) {
		levels[i] = min(levels[i], levels[i+1]+fall)
	}
}

func (c *centreline) riverWarnings(banks []bank, shore fault) (list []Warning) {
	var lake, river, uphill fault
	for i, b := range banks {
		s := &c.stations[i]
		switch {
		case b.joined == nil:
		case b.joined.Running:
			river.note(b.joined.Water-s.Level, s.Point)
		case lake.size <= levelTolerance && !leaves(banks, i, c.stations): // the place is where it arrives
			lake.note(b.joined.Water-s.Level, s.Point)
		default:
			shore.note(b.joined.Water-s.Level, s.Point)
		}
	}
	list = lake.appendWarning(list, levelTolerance, "path", "the river reaches a lake from below, %.1f m under its level")
	if list == nil {
		list = shore.appendWarning(list, 1, "path", "the river cuts the shore of a lake to %.1f m below its level")
	}
	list = river.appendWarning(list, 1, "path", "the river meets another from below, %.1f m under its level")
	last := len(banks) - 1
	uphill.note(banks[last].brim-banks[0].brim, c.stations[last].Point)
	return uphill.appendWarning(list, 5, "path", "the river ends on ground %.0f m higher than its source, so it cuts a canal: its path must run downstream")
}

// leaves reports whether the river has been at the level of the lake that a station touches.
func leaves(banks []bank, i int, stations []Station) bool {
	lake := banks[i].joined.Water
	for k := i - 1; k >= 0 && stations[k].Level <= lake; k-- {
		if banks[k].joined != nil && stations[k].Level >= lake-levelTolerance {
			return true
		}
	}
	return false
}
