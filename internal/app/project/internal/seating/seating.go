// Package seating fits the absolute heights of a brush to the ground beneath it.
//
// A brush needs no fitting while it sits on its ground: its heights lie among those of the ground that it covers, and its water is held and does not climb.
//
// Heights are metres.
package seating

import (
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/terrain"
)

// HasAbsoluteHeights reports whether a brush names heights that do not follow the ground by themselves.
func HasAbsoluteHeights(b *brushes.Brush) bool {
	if b.HeightReference == brushes.FromGround || b.AffectHeight && b.Operation.IsEarthwork() {
		return false
	}
	return b.WaterLevel != nil || flattens(b)
}

func flattens(b *brushes.Brush) bool { return b.AffectHeight && b.Operation == brushes.Flatten }

func flattensToPath(b *brushes.Brush) bool {
	return flattens(b) && b.FlattenToPath && brush.HasHeights(b)
}

// Fit returns a brush that HasAbsoluteHeights if it sits on the ground, and otherwise a copy that does.
func Fit(b *brushes.Brush, beneath *ground.Snapshot) *brushes.Brush {
	s := site{beneath, beneath.Shape()}
	switch {
	case b.WaterLevel != nil && brush.HasHeights(b):
		return s.fitRiver(b)
	case b.WaterLevel != nil:
		return s.fitLake(b)
	case flattensToPath(b):
		return s.fitRoad(b)
	}
	return s.fitTerrace(b)
}

// SameHeights reports whether two versions of a brush name the same heights, wherever they lie.
func SameHeights(a, b *brushes.Brush) bool {
	same := func(a, b *float64) bool { return a == b || a != nil && b != nil && *a == *b }
	return a.FlattenHeight == b.FlattenHeight && same(a.WaterLevel, b.WaterLevel) && HasAbsoluteHeights(a) == HasAbsoluteHeights(b) &&
		slices.EqualFunc(a.Path, b.Path, func(p, q brushes.PathPoint) bool { return same(p.Height, q.Height) })
}

// Survey returns heights of the ground that a brush covers, which tell whether that has changed.
func Survey(b *brushes.Brush, beneath *ground.Snapshot) (heights []float64) {
	s := site{beneath, beneath.Shape()}
	for _, p := range points(b) {
		low, high := s.heightsAround(p.At, reach(b, p))
		heights = append(heights, low, high, beneath.Sample(p.At).Height)
	}
	return heights
}

// site is the ground beneath a brush.
type site struct {
	ground *ground.Snapshot
	shape  *terrain.Shape
}

func (s site) sample(points []terrain.Vec) []ground.Sample {
	samples := make([]ground.Sample, len(points))
	s.ground.SamplePoints(points, s.shape.MaxLevel(), samples)
	return samples
}

// heightsAround returns the lowest and the highest ground within a radius of a place.
func (s site) heightsAround(at terrain.Place, radius float64) (low, high float64) {
	const rings, bearings = 3, 16
	frame := s.shape.Frame(at)
	points := []terrain.Vec{frame.Origin}
	for i := range rings * bearings {
		east, north := exact.SinCosDegrees(360 * float64(i%bearings) / bearings)
		distance := radius * float64(1+i/bearings) / rings
		points = append(points, frame.At(east*distance, north*distance))
	}
	low, high = math.Inf(1), math.Inf(-1)
	for _, g := range s.sample(points) {
		low, high = min(low, g.Height), max(high, g.Height)
	}
	return low, high
}

// points returns a spline's points, or a stamp's centre as one.
func points(b *brushes.Brush) []brushes.PathPoint {
	if b.At != nil {
		return []brushes.PathPoint{brushes.NewPathPoint(*b.At)}
	}
	return b.Path
}

// reach is how far a brush's influence runs from one of its points.
func reach(b *brushes.Brush, p brushes.PathPoint) float64 {
	return float64(b.Radius*p.Width) + b.Border
}

// rounding is how far a height that a tool wrote may be from the ground that it read.
const rounding = 0.01

// fitTerrace moves a level that is above or below all the ground that it covers to the mean of the ground at its points.
func (s site) fitTerrace(b *brushes.Brush) *brushes.Brush {
	lowest, highest, sum := math.Inf(1), math.Inf(-1), 0.0
	for _, p := range points(b) {
		low, high := s.heightsAround(p.At, reach(b, p))
		lowest, highest, sum = min(lowest, low), max(highest, high), sum+s.ground.Sample(p.At).Height
	}
	if b.FlattenHeight >= lowest-rounding && b.FlattenHeight <= highest+rounding {
		return b
	}
	b = setting.Clone(b)
	b.FlattenHeight = millimetres(sum / float64(len(points(b))))
	return b
}

// fitRoad puts a path's points on the ground, or over any water. It leaves a path that has cuttings and embankments by
// design: a third of its points meet the ground within their reach, and none is farther from it than that reach.
func (s site) fitRoad(b *brushes.Brush) *brushes.Brush {
	const causeway = 1.5 // above the water
	fitted, count, meeting, sits := setting.Clone(b), 0, 0, true
	for i, p := range b.Path {
		if p.Height == nil {
			continue
		}
		g := s.ground.Sample(p.At)
		low, high := s.heightsAround(p.At, reach(b, p))
		if *fitted.Path[i].Height = g.Height; g.HasWater {
			*fitted.Path[i].Height, high = millimetres(g.Water+causeway), max(high, g.Water+causeway)
		}
		gap := max(low-*p.Height, *p.Height-high)
		if count++; gap <= rounding {
			meeting++
		}
		sits = sits && gap <= reach(b, p)
	}
	if sits && 3*meeting >= count {
		return b
	}
	return fitted
}

func millimetres(metres float64) float64 { return math.Round(metres*1000) / 1000 }

// indexed returns a copy of a brush in which each point's height is its index.
func indexed(b *brushes.Brush) *brushes.Brush {
	c := *b
	c.Path = slices.Clone(b.Path)
	for i := range c.Path {
		c.Path[i].Height = new(float64(i))
	}
	return &c
}
