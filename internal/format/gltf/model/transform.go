package model

import (
	"github.com/qmuntal/gltf"

	"example.com/planetview/internal/base/vector"
	"example.com/planetview/terrain"
)

// transform is where the three axes and the origin go. Vec's arithmetic is never fused, so a mesh, and the cache that
// holds it, has the same bits on every processor.
type transform struct{ x, y, z, origin terrain.Vec }

var identity = transform{x: terrain.Vec{X: 1}, y: terrain.Vec{Y: 1}, z: terrain.Vec{Z: 1}}

func nodeTransform(n *gltf.Node) transform {
	if m := n.MatrixOrDefault(); m != gltf.DefaultMatrix {
		column := func(k int) terrain.Vec { return vector.Of([3]float64(m[4*k:])) }
		return transform{column(0), column(1), column(2), column(3)}
	}
	q, scale := n.RotationOrDefault(), n.ScaleOrDefault()
	axis := vector.Of([3]float64(q[:3]))
	turn := func(v terrain.Vec) terrain.Vec {
		twice := axis.Cross(v).Scale(2)
		return v.Add(twice.Scale(q[3])).Add(axis.Cross(twice))
	}
	return transform{
		turn(identity.x).Scale(scale[0]), turn(identity.y).Scale(scale[1]), turn(identity.z).Scale(scale[2]),
		vector.Of(n.Translation),
	}
}

func (t transform) direction(v terrain.Vec) terrain.Vec {
	return t.x.Scale(v.X).Add(t.y.Scale(v.Y)).Add(t.z.Scale(v.Z))
}

func (t transform) point(v terrain.Vec) terrain.Vec { return t.direction(v).Add(t.origin) }

func (t transform) after(inner transform) transform {
	return transform{t.direction(inner.x), t.direction(inner.y), t.direction(inner.z), t.point(inner.origin)}
}

func (t transform) mirrors() bool { return t.x.Cross(t.y).Dot(t.z) < 0 }

// normal uses the cofactors, which keep a normal square to its face under an uneven scale.
func (t transform) normal(v terrain.Vec) terrain.Vec {
	n := transform{x: t.y.Cross(t.z), y: t.z.Cross(t.x), z: t.x.Cross(t.y)}.direction(v).Unit()
	if t.mirrors() {
		return n.Scale(-1)
	}
	return n
}
