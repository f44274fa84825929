package tectonics

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/facegrid"
	"example.com/planetview/internal/base/kernel"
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

// samples holds a sample for each point of a cloud, with room for a kernel to run past any of them.
type samples struct {
	level, roughness, fabric [kernel.Batch + kernel.Lanes]float64
	x, y                     [kernel.Batch + kernel.Lanes]float64 // on the face of the first point
}

func (s *samples) set(i int, own sample) {
	s.level[i], s.roughness[i], s.fabric[i] = own.level, own.roughness, own.fabric
}

// atAll is at for all the points of a cloud, with the same bits. It is quickest for runs of points that share a cell.
func (c *Crust) atAll(s *samples, points *cloud) {
	const shortestRun = 6 // that is worth the kernel's overhead
	face, _, _ := c.grid.Locate(points.at(0))
	c.grid.LocateAllOn(face, points.list(), s.x[:], s.y[:])
	normal, outward := [3]*[kernel.Batch]float64{&points.x, &points.y, &points.z}[face/2], facegrid.Cube[face].N.Sign
	last := float64(c.grid.Columns) - 0.5
	for i := 0; i < points.n; {
		x, y := s.x[i], s.y[i]
		if !(x >= 0.5 && y >= 0.5 && x < last && y < last && normal[i]*outward > 0) {
			s.set(i, c.at(points.at(i)))
			i++
			continue
		}
		column, row, first := c.patchAt(face, x, y)
		end := i + 1
		for end < points.n && s.x[end] >= column && s.x[end] < column+1 && s.y[end] >= row && s.y[end] < row+1 && normal[end]*outward > 0 {
			end++
		}
		if end-i < shortestRun {
			for ; i < end; i++ {
				s.set(i, c.onPatch(first, s.x[i]-column, s.y[i]-row))
			}
			continue
		}
		var level, roughness, fabric [16]float64
		for k := range level {
			n := &c.nodes[first+k/4*c.stride()+k%4]
			level[k], roughness[k], fabric[k] = float64(n.level), float64(n.roughness), float64(n.fabric)
		}
		kernel.BSpline(end-i, s.level[i:], s.x[i:], s.y[i:], &level, column, row)
		kernel.BSpline(end-i, s.roughness[i:], s.x[i:], s.y[i:], &roughness, column, row)
		kernel.BSpline(end-i, s.fabric[i:], s.x[i:], s.y[i:], &fabric, column, row)
		i = end
	}
}

// onFace evaluates one face's spline, at most half a cell past its edges.
func (c *Crust) onFace(face int, x, y float64) sample {
	column, row, first := c.patchAt(face, x, y)
	return c.onPatch(first, x-column, y-row)
}

// patchAt returns the centre of the cell below and to the left of a point, and the first of the 4 × 4 nodes round it.
func (c *Crust) patchAt(face int, x, y float64) (column, row float64, first int) {
	left, below, stride := math.Floor(x-0.5), math.Floor(y-0.5), c.stride()
	return left + 0.5, below + 0.5, (face*stride+int(below)+apron-1)*stride + int(left) + apron - 1
}

// onPatch rounds as kernel.BSpline does.
func (c *Crust) onPatch(first int, x, y float64) sample {
	w0, w1, w2, w3 := splineWeights(x)
	var down [4]float64
	down[0], down[1], down[2], down[3] = splineWeights(y)
	var s sample
	stride := c.stride()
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
	return expand(c.at(p).level) > -0.25*earthOceanDepth
}
