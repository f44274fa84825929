package worldcheck

import (
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/terrain"
)

// checkRim looks for a wall of the brush's own water where its influence ends, whichever brush left the ground low there.
func (e *examination) checkRim() {
	rim := brush.Rim(e.brush.Brush, e.shape)
	e.spent += rimCost * len(rim)
	var edges []terrain.Vec // in pairs: just inside, and just outside
	for _, p := range rim {
		edges = append(edges, p.Inside, p.Outside)
	}
	walls, sizes := e.walls(edges)
	before, _ := e.sampleBrush(e.brush.Brush, walls)
	for k, size := range sizes {
		// The ground before a geography brush cannot be sampled.
		if (wall(&before[2*k], &before[2*k+1]) <= WallTolerance || e.brush.beforeSurface) && size > e.spill.size {
			e.spill = fault{size, walls[2*k+1]}
		}
	}
}

// checkLevels follows the brush's own water along its curve, for a climb and for a sea that covers all of it.
func (e *examination) checkLevels() {
	const maxPoints = 2048
	var points []terrain.Vec
	for _, p := range spread(brush.Outline(e.brush.Brush, e.shape), maxPoints) {
		points = append(points, p.Point)
	}
	_, after := e.sampleBrush(e.brush.Brush, points)
	if brush.HasHeights(e.brush.Brush) {
		// A path does not say which end is its source, so the water climbs only if it does so both ways.
		e.climb = greatestClimb(points, after)
		slices.Reverse(points)
		slices.Reverse(after)
		if back := greatestClimb(points, after); back.size < e.climb.size {
			e.climb = back
		}
	}
	flooded := slices.IndexFunc(after, func(g ground.Sample) bool { return g.HasWater })
	if depth := e.sea - e.highestLevel(points); depth > climbTolerance && flooded >= 0 {
		e.drowned = fault{depth, points[flooded]}
	}
}

// highestLevel returns the greatest height of the water that the brush's water_level sets, given points of its curve.
func (e *examination) highestLevel([]terrain.Vec) float64 {
	highest := math.Inf(-1)
	for _, p := range e.brush.Path {
		if p.Height != nil {
			highest = max(highest, *p.Height)
		}
	}
	if !brush.HasHeights(e.brush.Brush) {
		highest = 0
	}
	return highest + *e.brush.WaterLevel
}

// greatestClimb returns the point at which water stands highest above some that comes before it.
func greatestClimb(points []terrain.Vec, samples []ground.Sample) (climb fault) {
	lowest := math.Inf(1)
	for i, g := range samples {
		if !g.HasWater {
			continue
		}
		if lowest = min(lowest, g.Water); g.Water-lowest > max(climb.size, climbTolerance) {
			climb = fault{g.Water - lowest, points[i]}
		}
	}
	return climb
}
