//go:build cgo

package main

import (
	"image"
	"math"
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

func snapshotOf(t *testing.T, kind terrain.ShapeKind) *ground.Snapshot {
	t.Helper()
	settings := terrain.NewPlanet()
	settings.Shape, settings.Biomes[0].BaseHeight = kind, 40
	planet, err := ground.Compile(&settings, nil)
	if err != nil {
		t.Fatal(err)
	}
	return planet.Snapshot()
}

func TestTheDefaultCameraFramesTheWholeWorld(t *testing.T) {
	for _, kind := range []terrain.ShapeKind{terrain.Sphere, terrain.Ring, terrain.Flat} {
		for _, size := range []image.Point{{1280, 720}, {300, 900}} {
			snapshot := snapshotOf(t, kind)
			c, _ := (&cameraFlags{FOV: 50}).camera(snapshot, size)
			tall, filled := math.Tan(25*exact.Degree), 0.0
			for i := range 2000 {
				p := snapshot.Shape().Spread(i, 2000).Sub(c.Position)
				x, y := p.Dot(c.Forward.Cross(c.Up))*float64(size.Y)/float64(size.X), p.Dot(c.Up)
				filled = max(filled, max(math.Abs(x), math.Abs(y))/p.Dot(c.Forward)/tall)
			}
			if filled < 0.8 || filled > 1 {
				t.Errorf("a %s reaches %.2f of the way to the edge of a %v picture", kind, filled, size)
			}
		}
	}
}

func TestTheCameraStandsAboveTheGroundAndTurnsClockwise(t *testing.T) {
	v := cameraFlags{At: &pair{0, 0}, Altitude: new(10.0), Heading: 90, Pitch: new(-30.0), FOV: 50}
	c, _ := v.camera(snapshotOf(t, terrain.Sphere), image.Pt(4, 3))
	position, forward := terrain.Vec{Z: 6050}, terrain.Vec{X: math.Sqrt(0.75), Z: -0.5}
	if c.Position.Sub(position).Len() > 1e-9 || c.Forward.Sub(forward).Len() > 1e-9 {
		t.Errorf("got %+v, want %v looking along %v", c, position, forward)
	}
}
