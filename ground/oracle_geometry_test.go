package ground_test

import (
	"math"

	"example.com/planetview/terrain"
)

// geometry is the textbook geometry of a world, in places and with the standard library's trigonometry.
type geometry struct{ *terrain.Planet }

const degree = math.Pi / 180

// offset returns the distance and bearing of one place from another, as metres east and north.
func (g geometry) offset(from, to terrain.Place) (east, north float64) {
	switch g.Shape {
	case terrain.Flat:
		return to[1] - from[1], to[0] - from[0]
	case terrain.Ring:
		return math.Remainder(to[1]-from[1], 360) * degree * g.Radius, to[0] - from[0]
	}
	sinA, cosA := math.Sincos(from[0] * degree)
	sinB, cosB := math.Sincos(to[0] * degree)
	sinLon, cosLon := math.Sincos((to[1] - from[1]) * degree)
	east, north = cosB*sinLon, cosA*sinB-sinA*cosB*cosLon
	arc := g.Radius * math.Atan2(math.Hypot(east, north), sinA*sinB+cosA*cosB*cosLon)
	sin, cos := math.Sincos(math.Atan2(east, north))
	return arc * sin, arc * cos
}

func (g geometry) distance(a, b terrain.Place) float64 { return math.Hypot(g.offset(a, b)) }

// between returns the place a share of the shortest way from a to b.
func (g geometry) between(a, b terrain.Place, t float64) terrain.Place {
	switch g.Shape {
	case terrain.Flat:
		return terrain.Place{mix(a[0], b[0], t), mix(a[1], b[1], t)}
	case terrain.Ring:
		return terrain.Place{mix(a[0], b[0], t), a[1] + t*math.Remainder(b[1]-a[1], 360)}
	}
	direction := func(at terrain.Place) terrain.Vec {
		lat, lon := at[0]*degree, at[1]*degree
		return terrain.Vec{X: math.Cos(lat) * math.Sin(lon), Y: math.Sin(lat), Z: math.Cos(lat) * math.Cos(lon)}
	}
	angle := g.distance(a, b) / g.Radius
	v := direction(a).Scale(math.Sin((1 - t) * angle)).Add(direction(b).Scale(math.Sin(t * angle)))
	return terrain.Place{math.Atan2(v.Y, math.Hypot(v.X, v.Z)) / degree, math.Atan2(v.X, v.Z) / degree}
}

// nearest returns the share of the way from a to b that comes nearest a place, by narrowing in on it.
func (g geometry) nearest(a, b, at terrain.Place) float64 {
	low, high := 0.0, 1.0
	for range 55 {
		if left, right := mix(low, high, 1.0/3), mix(low, high, 2.0/3); g.distance(g.between(a, b, left), at) < g.distance(g.between(a, b, right), at) {
			high = right
		} else {
			low = left
		}
	}
	if t := (low + high) / 2; math.Abs(t-math.Round(t)) > 1e-8 {
		return t
	}
	return math.Round(low)
}

// encloses applies the even-odd rule to a small polygon: it does if the bearings of the corners wind an odd
// number of times.
func (g geometry) encloses(corners []terrain.Place, at terrain.Place) bool {
	turned := 0.0
	for i, corner := range corners {
		turned += math.Remainder(math.Atan2(g.offset(at, corners[(i+1)%len(corners)]))-math.Atan2(g.offset(at, corner)), 2*math.Pi)
	}
	return int(math.Round(turned/(2*math.Pi)))%2 != 0
}

// planeHeight returns the height over a place of the plane that touches a height over another.
func (g geometry) planeHeight(touching terrain.Place, height float64, at terrain.Place) float64 {
	east, north := g.offset(touching, at)
	switch {
	case g.Shape == terrain.Flat:
		return height
	case g.Shape == terrain.Sphere:
		return (g.Radius+height)/math.Cos(math.Hypot(east, north)/g.Radius) - g.Radius
	case g.Outside:
		return (g.Radius+height)/math.Cos(east/g.Radius) - g.Radius
	}
	return g.Radius - (g.Radius-height)/math.Cos(east/g.Radius)
}

func mix(a, b, t float64) float64 { return a + (b-a)*t }

func clamp(x, low, high float64) float64 { return max(low, min(x, high)) }

func smooth(x float64) float64 {
	x = clamp(x, 0, 1)
	return x * x * (3 - 2*x)
}
