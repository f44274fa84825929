package model

import (
	"github.com/qmuntal/gltf"

	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// transform is an affine transform, stored as the images of the three axes and of the origin. Vec's arithmetic is never
// fused, so a mesh, and the cache that holds it, has the same bits on every processor.
type transform struct{ x, y, z, origin terrain.Vec }

var identity = transform{x: terrain.Vec{X: 1}, y: terrain.Vec{Y: 1}, z: terrain.Vec{Z: 1}}

func nodeTransform(n *gltf.Node) transform {
	if m := n.MatrixOrDefault(); m != gltf.DefaultMatrix {
		column := func(k int) terrain.Vec { return vector.Of([3]float64(m[4*k:])) }
		return transform{column(0), column(1), column(2), column(3)}
	}
	q, scale := n.RotationOrDefault(), n.Scale // ScaleOrDefault would show a node that a scale of 0 hides
	axis := vector.Of([3]float64(q[:3]))
	rotate := func(v terrain.Vec) terrain.Vec {
		twice := axis.Cross(v).Scale(2)
		return v.Add(twice.Scale(q[3])).Add(axis.Cross(twice))
	}
	return transform{
		rotate(identity.x).Scale(scale[0]), rotate(identity.y).Scale(scale[1]), rotate(identity.z).Scale(scale[2]),
		vector.Of(n.Translation),
	}
}

func (t transform) direction(v terrain.Vec) terrain.Vec {
	return t.x.Scale(v.X).Add(t.y.Scale(v.Y)).Add(t.z.Scale(v.Z))
}

func (t transform) point(v terrain.Vec) terrain.Vec { return t.direction(v).Add(t.origin) }

// after returns the transform that applies inner, then t.
func (t transform) after(inner transform) transform {
	return transform{t.direction(inner.x), t.direction(inner.y), t.direction(inner.z), t.point(inner.origin)}
}

// plus adds a multiple of another transform.
func (t transform) plus(u transform, k float64) transform {
	return transform{t.x.Add(u.x.Scale(k)), t.y.Add(u.y.Scale(k)), t.z.Add(u.z.Scale(k)), t.origin.Add(u.origin.Scale(k))}
}

func (t transform) mirrors() bool { return t.x.Cross(t.y).Dot(t.z) < 0 }

// normal transforms a normal by the cofactor matrix (the inverse transpose, up to scale), which keeps it perpendicular
// under non-uniform scaling.
func (t transform) normal(v terrain.Vec) terrain.Vec {
	n := transform{x: t.y.Cross(t.z), y: t.z.Cross(t.x), z: t.x.Cross(t.y)}.direction(v).Unit()
	if t.mirrors() {
		return n.Scale(-1)
	}
	return n
}
