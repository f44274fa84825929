package earthwork

import (
	"math"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// MaxSpan returns the greatest half-width of a river or a road on a world, which is also the greatest reach of its
// banks. Farther round a curved one, the plane of a segment is too distorted.
func MaxSpan(shape *terrain.Shape) float64 {
	if shapes.Of(shape).Curvature().Flat() {
		return math.Inf(1)
	}
	return float64(shape.Radius() / 3)
}

// leastReach is that of any bank. It holds a culvert's embankment, and the gap at which a later road looks for a junction.
func leastReach(shape *terrain.Shape) float64 {
	return min(max(16, 8*postSpacing(shape)), MaxSpan(shape))
}

// probe walks out from the edge of a station until its bank meets the ground.
type probe struct {
	station   int
	direction terrain.Vec
	run       float64
	// limit is the run at which it gives up: the ground is as steep as the bank.
	limit float64
}

// setReaches gives each station the reach of its banks, which only cut unless fills is set. It tells seen the ground that
// each bank covers, and the bank's height there. The stations must have their levels.
func (c *centreline) setReaches(slope float64, fills bool, seen func(point terrain.Vec, ground *Sample, bank float64)) {
	const growth = 1.3
	least := leastReach(c.site.Shape)
	probes := c.startProbes(least)
	var points []terrain.Vec
	for len(probes) > 0 {
		points = points[:0]
		for _, p := range probes {
			s := &c.stations[p.station]
			points = append(points, moved(c.site.Shape, s.Point, p.direction, s.HalfWidth+p.run))
		}
		going := probes[:0]
		for k, ground := range c.site.Read(points) {
			p := probes[k]
			s := &c.stations[p.station]
			s.Reach = max(s.Reach, min(p.run*(1.2/plainReach), MaxSpan(c.site.Shape)))
			rise := ground.Height - s.Level
			if fills {
				rise = math.Abs(rise)
			}
			bank := float64(slope * p.run)
			if rise <= bank {
				continue
			}
			if seen != nil {
				seen(points[k], &ground, s.Level+bank)
			}
			if p.limit == 0 {
				p.limit = min(float64(16*least)+float64(8*(rise/slope)), float64(plainReach*MaxSpan(c.site.Shape)))
			}
			if p.run < p.limit {
				p.run = min(max(p.run*growth, rise/slope), p.limit)
				going = append(going, p)
			}
		}
		probes = going
	}
	c.spreadReaches(least)
}

// finish returns the line of stations that have their levels and reaches. The centreline is of no more use.
func (c *centreline) finish(slope float64) *Line {
	c.thin()
	c.reachOtherLegs(slope)
	c.spreadReaches(0)
	line := c.line()
	line.slope, line.sea = slope, c.site.Sea
	line.groupSegments()
	return line
}

// startProbes returns probes about half the least reach apart, and all round each end and corner.
func (c *centreline) startProbes(least float64) (probes []probe) {
	var outward []terrain.Vec
	since := 0.0
	for i := range c.stations {
		if i > 0 {
			since += c.gaps[i-1]
		}
		if outward = c.appendOutward(outward[:0], i); len(outward) > 2 || c.knots[i] || since >= least/2 {
			since = 0
			for _, direction := range outward {
				probes = append(probes, probe{station: i, direction: direction, run: least / 2})
			}
		}
	}
	return probes
}

// spreadReaches lets the reach change only slowly along the line, which also covers the stations between two probes.
func (c *centreline) spreadReaches(least float64) {
	const taper = 0.5
	last := len(c.stations) - 1
	for range 2 { // the second lap is for a closed line
		c.stations[0].Reach = max(c.stations[0].Reach, least)
		for i := range last {
			c.stations[i+1].Reach = max(c.stations[i+1].Reach, least, c.stations[i].Reach-float64(taper*c.gaps[i]))
		}
		for i := last - 1; i >= 0; i-- {
			c.stations[i].Reach = max(c.stations[i].Reach, c.stations[i+1].Reach-float64(taper*c.gaps[i]))
		}
		if !c.closed {
			return
		}
		c.stations[0].Reach = max(c.stations[0].Reach, c.stations[last].Reach)
		c.stations[last].Reach = c.stations[0].Reach
	}
}

// reachOtherLegs extends each station's reach to the legs whose banks would run into it, so that the two share the slope.
func (c *centreline) reachOtherLegs(slope float64) {
	index := c.line()
	var near []int32
	reaches := make([]float64, len(c.stations))
	for i, s := range c.stations {
		reaches[i] = s.Reach
		near = index.appendNear(near[:0], terrain.Ball{Center: s.Point, Radius: s.HalfWidth}, math.Inf(1))
		for _, k := range near {
			other := &c.stations[k]
			gap := other.Point.Sub(s.Point).Len() - s.HalfWidth - other.HalfWidth
			if gap < other.Reach && math.Abs(other.Level-s.Level) > slope*gap {
				reaches[i] = max(reaches[i], min(gap/plainReach, MaxSpan(c.site.Shape)))
			}
		}
	}
	for i := range c.stations {
		c.stations[i].Reach = reaches[i]
	}
}
