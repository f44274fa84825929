// Package vector converts between terrain.Vec and the arrays in which settings and meshes store vectors.
package vector

import "example.com/planetview/terrain"

// Of returns the vector whose X, Y and Z an array holds.
func Of(v [3]float64) terrain.Vec { return terrain.Vec{X: v[0], Y: v[1], Z: v[2]} }

// Array is the inverse of Of.
func Array(v terrain.Vec) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

// ToFloat32 rounds a vector to the float32 of a mesh.
func ToFloat32(v terrain.Vec) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

// FromFloat32 converts a mesh's vector, without rounding.
func FromFloat32(v [3]float32) terrain.Vec {
	return terrain.Vec{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}
