// Package earthwork plans and shapes rivers, lakes and roads, whose heights come from the ground beneath them.
//
// Planning reads the ground through a Site, once for each change to it. river.go and road.go survey cross-sections along
// a centreline (centreline.go), choose a level for each station, and find how far the banks reach (reach.go). A road
// also meets earlier ones (contacts.go and junction.go). Their result is a Line, which shapes any point without reading
// its neighbours (line.go, gather.go, banks.go and apply_*.go). brim.go and lake.go do both for a Basin.
//
// Lengths are metres, and slopes and grades are tangents.
package earthwork

import (
	"fmt"
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

// Sample is the ground at a point, as the brushes before an earthwork leave it.
type Sample struct {
	Height float64
	// Water is the level of the sea, a lake or a river, or −Inf. It runs on a little under the shore.
	Water float64
	// Running is set in a river.
	Running bool
	// RoadGap is the distance to the edge of the nearest road, or +Inf, and RoadLevel is that road's height.
	RoadGap, RoadLevel float64
}

// SampleOf reads one point of a batch. sea is −Inf on a planet without one.
func SampleOf(g *batch.Ground, i int, sea float64) Sample {
	s := Sample{Height: g.Height[i], Water: sea, RoadGap: math.Inf(1)}
	if water := g.Scalar(batch.Water); len(water) > 0 && water[i] > sea {
		s.Water, s.Running = water[i], isPositive(g, batch.Discharge, i) || isPositive(g, batch.DrawnRiver, i)
	}
	if gaps := g.Scalar(batch.RoadGap); len(gaps) > 0 {
		s.RoadGap, s.RoadLevel = gaps[i], g.Scalar(batch.RoadLevel)[i]
	}
	return s
}

// ReadSamples is SampleOf for as many of a batch's first points as dst holds.
func ReadSamples(dst []Sample, g *batch.Ground, sea float64) {
	if len(g.Scalar(batch.Water)) > 0 || len(g.Scalar(batch.RoadGap)) > 0 {
		for i := range dst {
			dst[i] = SampleOf(g, i, sea)
		}
		return
	}
	for i := range dst {
		s := &dst[i]
		s.Height, s.Water, s.Running, s.RoadGap, s.RoadLevel = g.Height[i], sea, false, math.Inf(1), 0
	}
}

func isPositive(g *batch.Ground, c batch.Channels, i int) bool {
	plane := g.Scalar(c)
	return len(plane) > 0 && plane[i] > 0
}

func (s *Sample) wet() bool { return s.Water > s.Height }

func (s *Sample) onRoad() bool { return s.RoadGap == 0 }

// Site is the ground on which an earthwork is planned.
type Site struct {
	Shape *terrain.Shape
	// Sea is its level, or −Inf.
	Sea float64
	// Read samples the finest level. It is quickest when neighbours in the list lie close together.
	Read func(points []terrain.Vec) []Sample
}

// postSpacing returns that of the finest level.
func postSpacing(shape *terrain.Shape) float64 { return shape.Spacing(shape.MaxLevel()) }

// moved returns the point of the surface at an offset from another, in the plane that touches it there.
func moved(shape *terrain.Shape, point, direction terrain.Vec, distance float64) terrain.Vec {
	point, _ = shape.Drop(point.Add(direction.Scale(distance)))
	return point
}

// between is Shape.Between for two points so near that their chord stays close to the surface, and is far quicker.
func between(shape *terrain.Shape, from, to terrain.Vec, t float64) terrain.Vec {
	return moved(shape, from, to.Sub(from), t)
}

// slopeOf returns the tangent of an angle in degrees.
func slopeOf(degrees float64) float64 {
	sin, cos := exact.SinCosDegrees(degrees)
	return sin / cos
}

// Warning is a rule that could not be kept, with the point where it is broken worst.
type Warning struct {
	terrain.Problem
	Point terrain.Vec
}

// fault collects the worst breach of one rule.
type fault struct {
	size  float64
	point terrain.Vec
}

func (f *fault) note(size float64, point terrain.Vec) {
	if size > f.size {
		*f = fault{size, point}
	}
}

// appendWarning appends one if the fault's size, which the format is given, passes a tolerance.
func (f *fault) appendWarning(list []Warning, tolerance float64, key, format string) []Warning {
	if f.size <= tolerance {
		return list
	}
	return append(list, Warning{terrain.Problem{Key: key, Message: fmt.Sprintf(format, f.size)}, f.point})
}
