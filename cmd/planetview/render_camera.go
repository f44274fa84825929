//go:build cgo

package main

import (
	"image"
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/render"
	"example.com/planetview/terrain"
)

// imageSize is a flag such as 1280x720.
type imageSize image.Point

func (s *imageSize) UnmarshalText(text []byte) error {
	size, err := parseIntPair(text, sizeSeparators, "1280x720")
	*s = imageSize{size[0], size[1]}
	return err
}

// cameraFlags is the flags that place render's camera.
type cameraFlags struct {
	At       *pair    `placeholder:"A,B" help:"The place under the camera (default: 0,0)."`
	Altitude *float64 `placeholder:"M" help:"Metres above the ground (default: far enough to see the whole planet)."`
	Heading  float64  `placeholder:"DEG" help:"Clockwise from north (default: 0)."`
	Pitch    *float64 `placeholder:"DEG" help:"0 is level and -90 looks down (default: down from afar, at the horizon from near)."`
	FOV      float64  `name:"fov" default:"50" placeholder:"DEG" help:"Vertical field of view (default: ${default})."`
}

func (v *cameraFlags) checkPlace(shape *terrain.Shape) error {
	if v.At != nil {
		if err := shape.CheckPlace(terrain.Place(*v.At)); err != nil {
			return usagef("--at: %w", err)
		}
	}
	return nil
}

// camera returns the camera, and the place whose time of day it shows.
func (v *cameraFlags) camera(snapshot *ground.Snapshot, size image.Point) (render.Camera, terrain.Place) {
	var place terrain.Place
	if v.At != nil {
		place = terrain.Place(*v.At)
	}
	shape := snapshot.Shape()
	frame := shape.Frame(place)
	low, high := snapshot.HeightRange()
	// framing is the distance at which the world's bounding sphere just fits the image.
	narrowest := math.Atan(math.Tan(v.FOV*exact.Degree/2) * min(float64(size.X)/float64(size.Y), 1))
	framing := 1.06 * (shapes.Of(shape).BoundingRadius() + max(high, -low)) / math.Sin(narrowest)

	c := render.Camera{FOV: v.FOV}
	aim := func(pitch float64) {
		c.Forward, c.Up = direction(frame, v.Heading, pitch), direction(frame, v.Heading, pitch+90)
	}
	switch {
	case v.Altitude != nil:
		const minAltitude = 0.1 // metres; keeps the camera out of the ground
		c.Position = shape.Lift(frame.Origin, snapshot.Sample(place).Height+max(*v.Altitude, minAltitude))
		aim(v.pitchOr(horizonPitch(shape, *v.Altitude, v.FOV)))
	case !shapes.Of(shape).HasRim():
		c.Position = frame.Up.Scale(framing)
		aim(v.pitchOr(-90))
	default: // a ring or disc is seen aslant, with the place on its far side
		aim(v.pitchOr(-42))
		c.Position = c.Forward.Scale(-rimFraming(shape, c, size))
	}
	c.Position = c.Position.Add(vector.Of(snapshot.Settings().Position))
	return c, place
}

// rimFraming returns how far from the centre a camera that looks at it must be to see the whole of a ring or disc.
func rimFraming(shape *terrain.Shape, c render.Camera, size image.Point) (distance float64) {
	const margin = 1.12
	tall := math.Tan(c.FOV*exact.Degree/2) / margin
	wide, right := tall*float64(size.X)/float64(size.Y), c.Forward.Cross(c.Up)
	for k := range 720 {
		sin, cos := math.Sincos(float64(k/2) * exact.Degree)
		p := terrain.Vec{X: sin * shape.Radius(), Y: (float64(k%2) - 0.5) * shape.Length(), Z: cos * shape.Radius()}
		distance = max(distance, max(math.Abs(p.Dot(right))/wide, math.Abs(p.Dot(c.Up))/tall)-p.Dot(c.Forward))
	}
	return distance
}

func (v *cameraFlags) pitchOr(otherwise float64) float64 {
	if v.Pitch != nil {
		return *v.Pitch
	}
	return otherwise
}

// horizonPitch puts the horizon in the upper part of the picture, or looks straight down from half a radius up.
func horizonPitch(shape *terrain.Shape, altitude, fov float64) float64 {
	if altitude >= shape.Radius()/2 {
		return -90
	}
	return max(-shapes.Of(shape).HorizonDip(altitude)/exact.Degree-fov/6, -90)
}

// direction returns the unit vector at a bearing and an elevation, in degrees.
func direction(frame terrain.Frame, bearing, elevation float64) terrain.Vec {
	level := frame.North.Scale(math.Cos(bearing * exact.Degree)).Add(frame.East.Scale(math.Sin(bearing * exact.Degree)))
	sin, cos := math.Sincos(elevation * exact.Degree)
	return level.Scale(cos).Add(frame.Up.Scale(sin))
}
