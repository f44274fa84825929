package biome

import (
	"cmp"
	"math"
	"slices"

	"example.com/planetview/terrain"
)

// kdTree is a k-d tree laid out in a slice: each span's middle element splits it, on X, Y and Z in turn.
type kdTree []site

// site is the point that defines a Voronoi cell.
type site struct {
	point terrain.Vec
	cell  int32
}

func coordinate(a terrain.Vec, axis int) float64 { return [3]float64{a.X, a.Y, a.Z}[axis%3] }

func newKDTree(sites []terrain.Vec) kdTree {
	t := make(kdTree, len(sites))
	for i, p := range sites {
		t[i] = site{p, int32(i)}
	}
	t.build(0)
	return t
}

func (t kdTree) build(axis int) {
	if len(t) < 2 {
		return
	}
	slices.SortFunc(t, func(a, b site) int { return cmp.Compare(coordinate(a.point, axis), coordinate(b.point, axis)) })
	t[:len(t)/2].build(axis + 1)
	t[len(t)/2+1:].build(axis + 1)
}

// within appends the sites in a ball, in no particular order.
func (t kdTree) within(dst []site, b terrain.Ball, axis int) []site {
	for ; len(t) > 0; axis++ {
		median := t[len(t)/2]
		if b.Touches(terrain.Ball{Center: median.point}) {
			dst = append(dst, median)
		}
		near, far, planeDistance := t.sides(b.Center, axis)
		if planeDistance <= b.Radius {
			dst = far.within(dst, b, axis+1)
		}
		t = near
	}
	return dst
}

// nearest returns the distance to the nearest site, or limit if that is less.
func (t kdTree) nearest(p terrain.Vec, limit float64, axis int) float64 {
	if len(t) == 0 {
		return limit
	}
	near, far, planeDistance := t.sides(p, axis)
	limit = near.nearest(p, min(limit, t[len(t)/2].point.Sub(p).Len()), axis+1)
	if planeDistance < limit {
		limit = far.nearest(p, limit, axis+1)
	}
	return limit
}

// sides returns the half that holds p, the other half, and p's distance from the plane between them.
func (t kdTree) sides(p terrain.Vec, axis int) (near, far kdTree, planeDistance float64) {
	near, far = t[:len(t)/2], t[len(t)/2+1:]
	if planeDistance = coordinate(p, axis) - coordinate(t[len(t)/2].point, axis); planeDistance > 0 {
		near, far = far, near
	}
	return near, far, math.Abs(planeDistance)
}
