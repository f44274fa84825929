package tectonics

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// sample is a node between the nodes.
type sample struct{ level, roughness, fabric float64 }

// blend is a weighted mean of samples.
type blend struct {
	sum    sample
	weight float64
}

func (b *blend) add(s sample, weight float64) {
	b.sum = sample{b.sum.level + float64(s.level*weight), b.sum.roughness + float64(s.roughness*weight), b.sum.fabric + float64(s.fabric*weight)}
	b.weight += float64(weight)
}

func (b *blend) mean() sample {
	return sample{b.sum.level / b.weight, b.sum.roughness / b.weight, b.sum.fabric / b.weight}
}

// at interpolates the crust at a point of the smooth surface. Within half a cell of a cube's edge it blends the splines
// of the faces that meet there, so its slope is continuous everywhere.
func (c *Crust) at(p terrain.Vec) sample {
	face, x, y := c.grid.Locate(p)
	n := float64(c.grid.Columns)
	if x >= 0.5 && y >= 0.5 && x <= n-0.5 && y <= n-0.5 {
		return c.onFace(face, x, y)
	}
	var sum blend
	for axis, along := range [3]float64{p.X, p.Y, p.Z} {
		if face = 2 * axis; along < 0 {
			face++
		}
		x, y := c.grid.LocateOn(face, p)
		if weight := exact.Smoothstep(0.5+min(x, n-x)) * exact.Smoothstep(0.5+min(y, n-y)); weight > 0 {
			sum.add(c.onFace(face, x, y), weight)
		}
	}
	if sum.weight == 0 { // the point is the planet's centre, or not a number
		return c.onFace(0, 1, 1)
	}
	return sum.mean()
}

// onFace evaluates one face's spline, at most half a cell past its edges.
func (c *Crust) onFace(face int, x, y float64) sample {
	x, y = x+(apron-1.5), y+(apron-1.5)
	column, row, stride := int(x), int(y), c.stride()
	w0, w1, w2, w3 := splineWeights(x - float64(column))
	var down [4]float64
	down[0], down[1], down[2], down[3] = splineWeights(y - float64(row))
	var s sample
	first := (face*stride+row)*stride + column
	for _, weight := range &down {
		n := (*[4]node)(c.nodes[first:])
		s.level += float64(weight * (float64(w0*float64(n[0].level)) + float64(w1*float64(n[1].level)) + (float64(w2*float64(n[2].level)) + float64(w3*float64(n[3].level)))))
		s.roughness += float64(weight * (float64(w0*float64(n[0].roughness)) + float64(w1*float64(n[1].roughness)) + (float64(w2*float64(n[2].roughness)) + float64(w3*float64(n[3].roughness)))))
		s.fabric += float64(weight * (float64(w0*float64(n[0].fabric)) + float64(w1*float64(n[1].fabric)) + (float64(w2*float64(n[2].fabric)) + float64(w3*float64(n[3].fabric)))))
		first += stride
	}
	return s
}

// splineWeights returns those of a uniform cubic B-spline, a fraction t of the way from its second node to its third.
// None is negative, so the spline stays within the range of its nodes.
func splineWeights(t float64) (w0, w1, w2, w3 float64) {
	u := 1 - t
	w0, w3 = float64(u*u*u*(1.0/6)), float64(t*t*t*(1.0/6))
	return w0, 2.0/3 - float64(t*t) + float64(3*w3), 2.0/3 - float64(u*u) + float64(3*w0), w3
}

// Continental reports whether the crust at a point is a continent's, its shelf included.
func (c *Crust) Continental(p terrain.Vec) bool {
	return c.expand(c.at(p).level) > -math.Max(0.25*c.oceanDepth, 0.04*c.shelfHeight)
}
