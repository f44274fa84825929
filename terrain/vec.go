package terrain

import "math"

// Vec is a point or a direction in a planet's own space: metres from its centre, right-handed, +Y through the north
// pole. Its arithmetic is never fused, so it gives the same bits on every processor.
type Vec struct{ X, Y, Z float64 }

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a − b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a × k.
func (a Vec) Scale(k float64) Vec { return Vec{float64(a.X * k), float64(a.Y * k), float64(a.Z * k)} }

// Dot returns a · b.
func (a Vec) Dot(b Vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z) }

// Cross returns a × b.
func (a Vec) Cross(b Vec) Vec {
	return Vec{
		float64(a.Y*b.Z) - float64(a.Z*b.Y),
		float64(a.Z*b.X) - float64(a.X*b.Z),
		float64(a.X*b.Y) - float64(a.Y*b.X),
	}
}

// Len returns the length of a.
func (a Vec) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns a at length 1. The zero vector stays zero.
func (a Vec) Unit() Vec {
	if l := a.Len(); l > 0 {
		return a.Scale(1 / l)
	}
	return a
}

// Ball is a bounding sphere: the points within a straight-line distance of a centre, inclusive. A chord is never longer
// than the path over the surface, so a ball of radius r holds every place within r of its centre on every shape.
type Ball struct {
	Center Vec
	Radius float64
}

// Touches reports whether two balls share a point.
func (a Ball) Touches(b Ball) bool {
	d, r := a.Center.Sub(b.Center), a.Radius+b.Radius
	return d.Dot(d) <= r*r
}

// Union returns the smallest ball that holds both.
func (a Ball) Union(b Ball) Ball {
	d := b.Center.Sub(a.Center)
	l := d.Len()
	switch {
	case l+b.Radius <= a.Radius:
		return a
	case l+a.Radius <= b.Radius:
		return b
	}
	r := float64((l + a.Radius + b.Radius) * 0.5)
	return Ball{a.Center.Add(d.Scale((r - a.Radius) / l)), r}
}

// Place is a place as users write it: latitude and longitude on a sphere, metres along the axis and degrees round it
// on a ring, metres north and east on a disc.
type Place [2]float64
