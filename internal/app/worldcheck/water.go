package worldcheck

import (
	"math"
	"slices"

	"example.com/planetview/brushes"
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
	before, after := e.sampleBrush(e.brush.Brush, points)
	if e.followsPath() {
		// A path does not say which end is its source, so the water climbs only if it does so both ways.
		e.climb = greatestClimb(points, after)
		slices.Reverse(points)
		slices.Reverse(after)
		if back := greatestClimb(points, after); back.size < e.climb.size {
			e.climb = back
		}
	}
	flooded := slices.IndexFunc(after, func(g ground.Sample) bool { return g.HasWater })
	if depth := e.sea - e.highestLevel(before); depth > climbTolerance && flooded >= 0 {
		e.drowned = fault{depth, points[flooded]}
	}
}

// followsPath reports whether the brush's water_level is added to the heights of its points.
func (e *examination) followsPath() bool {
	return brush.HasHeights(e.brush.Brush) && !isEarthwork(e.brush.Brush)
}

// highestLevel returns the greatest height of the water that the brush's water_level sets, given the ground along its curve.
func (e *examination) highestLevel(beneath []ground.Sample) float64 {
	b, base := e.brush.Brush, 0.0
	fromGround := b.HeightReference == brushes.FromGround
	if e.followsPath() {
		var points []terrain.Vec
		var heights []float64
		for _, p := range b.Path {
			if p.Height != nil {
				points, heights = append(points, e.shape.Point(p.At)), append(heights, *p.Height)
			}
		}
		if fromGround {
			beneath, _ = e.sampleBrush(b, points)
			for i := range heights {
				heights[i] += beneath[i].Height
			}
		}
		base = slices.Max(heights)
	} else if fromGround {
		for _, g := range beneath {
			base += g.Height / float64(len(beneath))
		}
	}
	return base + *b.WaterLevel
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
