package drainage

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// The regional fields, which give the landscape its variety. Each is a stream of the seed.
const (
	reliefField = iota + 1
	lakeField
	estuaryField
	ageField
	ageDetailField
	plainField
)

// regional is value noise in about −1..1, with a standard deviation of 0.4, whose features are so many coarse cells wide.
func (c *Config) regional(field uint64, point terrain.Vec, cells float64) float64 {
	return valueNoise(exact.Hash(c.seed, field), point.Scale(1/(cells*c.grid.CellWidth)))
}

// noiseAxes tilt the lattice, so that it lines up with no axis of a flat world.
var noiseAxes = [3]terrain.Vec{{X: 0.8, Y: 0.36, Z: -0.48}, {X: -0.6, Y: 0.48, Z: -0.64}, {Y: 0.8, Z: 0.6}}

func valueNoise(seed uint64, p terrain.Vec) float64 {
	var ease [3]float64
	strides := [3]uint64{0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f, 0x165667b19e3779f9}
	for k, axis := range noiseAxes {
		x := p.Dot(axis)
		whole := math.Floor(x)
		seed, ease[k] = seed+uint64(int64(whole))*strides[k], exact.Smoothstep(x-whole)
	}
	corner := func(h uint64) float64 { return signed((h^h>>32)*0xd6e8feb86659fd93, 3) }
	edge := func(h uint64) float64 { return exact.Mix(corner(h), corner(h+strides[0]), ease[0]) }
	face := func(h uint64) float64 { return exact.Mix(edge(h), edge(h+strides[1]), ease[1]) }
	return exact.Mix(face(seed), face(seed+strides[2]), ease[2])
}

// age runs from 0 for young land, which is finely dissected into sharp ridges, to 1 for old land with rounded hills.
func (c *Config) age(point terrain.Vec) float64 {
	return exact.Clamp(0.55+float64(1.1*c.regional(ageField, point, 5))+float64(0.6*c.regional(ageDetailField, point, 0.6)), 0, 1)
}
