//go:build cgo

package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// interval is a closed range of numbers.
type interval struct{ low, high float64 }

func (a interval) overlaps(b interval) bool { return a.low <= b.high && b.low <= a.high }

// basisMatrix returns the matrix whose rows are x, y and z.
func basisMatrix(x, y, z terrain.Vec) mgl64.Mat4 {
	row := func(v terrain.Vec) mgl64.Vec4 { return mgl64.Vec4{v.X, v.Y, v.Z, 0} }
	return mgl64.Mat4FromRows(row(x), row(y), row(z), mgl64.Vec4{0, 0, 0, 1})
}

// smoothRamp is smoothstep from a to b, where a may exceed b.
func smoothRamp(a, b, x float64) float64 {
	return exact.Smoothstep((x - a) / (b - a))
}

// orthonormalBasis returns two unit vectors perpendicular to a unit direction, with right × up = direction.
func orthonormalBasis(direction terrain.Vec) (right, up terrain.Vec) {
	right = terrain.Vec{X: 0.013, Y: 1, Z: 0.007}.Cross(direction).Unit()
	return right, direction.Cross(right)
}

func fract(x float64) float64 { return x - math.Floor(x) }
