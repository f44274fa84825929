package brush

import (
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/spline"
	"example.com/planetview/terrain"
)

// RimPoint is a place where a brush's influence ends, and so where its water must have met the ground.
type RimPoint struct {
	// Inside has some influence and Outside has none. They are centimetres apart.
	Inside, Outside terrain.Vec
	// PathHeight is the height of the path at Inside, in metres, or 0 if it has none.
	PathHeight float64
}

// Rim returns points all round the edge of a brush's influence, as its mask and its edge noise leave that. It bisects
// rays from the centre or the curve, of which there are at most about two thousand.
func Rim(b *brushes.Brush, shape *terrain.Shape) (rim []RimPoint) {
	const steps, bisections = 6, 14
	f := newFootprint(b, shape)
	var points []terrain.Vec
	for _, r := range f.rays(shape) {
		for k := range steps + 1 {
			points = append(points, r.frame.At(r.east*float64(k)/steps, r.north*float64(k)/steps))
		}
	}
	weights, heights := f.weigh(shape, points)
	for i := range points {
		if i%(steps+1) < steps && weights[i] > 0 && weights[i+1] == 0 {
			rim = append(rim, RimPoint{points[i], points[i+1], heights[i]})
		}
	}
	points = points[:len(rim)]
	for range bisections {
		for i, p := range rim {
			points[i] = shape.Between(p.Inside, p.Outside, 0.5)
		}
		weights, heights = f.weigh(shape, points)
		for i, point := range points {
			if weights[i] > 0 {
				rim[i].Inside, rim[i].PathHeight = point, heights[i]
			} else {
				rim[i].Outside = point
			}
		}
	}
	return rim
}

// ray runs from a frame's origin to an offset, in metres, that is past the footprint's reach.
type ray struct {
	frame       *terrain.Frame
	east, north float64
}

// rays fan out from a stamp, and from a curve's ends and corners, and leave the rest of a curve at right angles.
func (f *footprint) rays(shape *terrain.Shape) (rays []ray) {
	const maxStations, maxFans, cornerCosine, overshoot = 512, 32, 0.9, 1.02
	fan := func(point terrain.Vec, width float64, count int) {
		frame, reach := shape.FrameAt(point), overshoot*f.reach(width)
		for i := range count {
			east, north := exact.SinCosDegrees(360 * float64(i) / float64(count))
			rays = append(rays, ray{&frame, east * reach, north * reach})
		}
	}
	if f.curve == nil {
		fan(f.frame.Origin, 1, 128)
		return rays
	}
	vertices := f.curve.Vertices()
	last := vertices[len(vertices)-1]
	step := max(f.reach(1)/8, last.Along/maxStations)
	var heading terrain.Vec
	next, fans := 0.0, 0
	for i, to := range vertices[1:] {
		from := vertices[i]
		direction := to.Point.Sub(from.Point).Unit()
		if direction.Dot(heading) < cornerCosine && fans < maxFans {
			fan(from.Point, from.Width, 32)
			fans++
		}
		for heading = direction; next < to.Along; next += step {
			v := vertexAlong(from, to, next, shape)
			frame, reach := shape.FrameAt(v.Point), overshoot*f.reach(v.Width)
			east, north := reach*direction.Dot(frame.North), -reach*direction.Dot(frame.East)
			rays = append(rays, ray{&frame, east, north}, ray{&frame, -east, -north})
		}
	}
	fan(last.Point, last.Width, 32)
	return rays
}

// vertexAlong returns the point and the width of a curve so many metres along it, which is between two vertices.
func vertexAlong(from, to spline.Vertex, along float64, shape *terrain.Shape) spline.Vertex {
	t := (along - from.Along) / max(to.Along-from.Along, math.SmallestNonzeroFloat64)
	return spline.Vertex{Point: shape.Between(from.Point, to.Point, t), Width: exact.Mix(from.Width, to.Width, t)}
}

// HasHeights reports whether any point of a brush's path has a height.
func HasHeights(b *brushes.Brush) bool {
	return slices.ContainsFunc(b.Path, func(p brushes.PathPoint) bool { return p.Height != nil })
}
