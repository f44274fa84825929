package generator

import (
	"cmp"
	"math"
	"slices"

	"example.com/planetview/terrain"
)

// siteTree is a k-d tree laid out in a slice: each span's middle element splits it, on X, Y and Z in turn.
type siteTree []treeSite

type treeSite struct {
	point terrain.Vec
	cell  int32
}

func along(a terrain.Vec, axis int) float64 { return [3]float64{a.X, a.Y, a.Z}[axis%3] }

func newSiteTree(sites []terrain.Vec) siteTree {
	t := make(siteTree, len(sites))
	for i, p := range sites {
		t[i] = treeSite{p, int32(i)}
	}
	t.build(0)
	return t
}

func (t siteTree) build(axis int) {
	if len(t) < 2 {
		return
	}
	slices.SortFunc(t, func(a, b treeSite) int { return cmp.Compare(along(a.point, axis), along(b.point, axis)) })
	t[:len(t)/2].build(axis + 1)
	t[len(t)/2+1:].build(axis + 1)
}

// within appends the sites in a ball, in no particular order.
func (t siteTree) within(dst []treeSite, b terrain.Ball, axis int) []treeSite {
	for ; len(t) > 0; axis++ {
		site := t[len(t)/2]
		if b.Touches(terrain.Ball{Center: site.point}) {
			dst = append(dst, site)
		}
		near, far, gap := t.sides(b.Center, axis)
		if gap <= b.Radius {
			dst = far.within(dst, b, axis+1)
		}
		t = near
	}
	return dst
}

// nearest returns the distance to the nearest site, or limit if that is less.
func (t siteTree) nearest(p terrain.Vec, limit float64, axis int) float64 {
	if len(t) == 0 {
		return limit
	}
	near, far, gap := t.sides(p, axis)
	limit = near.nearest(p, min(limit, t[len(t)/2].point.Sub(p).Len()), axis+1)
	if gap < limit {
		limit = far.nearest(p, limit, axis+1)
	}
	return limit
}

// sides returns the half that holds p, the other half, and p's distance from the plane between them.
func (t siteTree) sides(p terrain.Vec, axis int) (near, far siteTree, gap float64) {
	near, far = t[:len(t)/2], t[len(t)/2+1:]
	if gap = along(p, axis) - along(t[len(t)/2].point, axis); gap > 0 {
		near, far = far, near
	}
	return near, far, math.Abs(gap)
}
