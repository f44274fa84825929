package flora

import (
	"math"

	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// Footprint estimates the area in m² that a rule's mesh hides from above, at scale 1, and its mean linear colour. Its
// triangles are taken to overlap at random within the disc that has their moment of inertia. It paints no texture.
func Footprint(rule *terrain.Foliage) (area float64, linear terrain.Vec) {
	model := rule.Model
	if s := speciesOf(rule); s != nil {
		shape := s.shape(0, Near)
		model = &terrain.Model{Positions: shape.mesh.Positions, Indices: shape.mesh.Indices, Colors: shape.colors(s.tintOf(rule))}
	}
	if model == nil {
		return 0, linear
	}
	var seen, moment float64
	for k := 0; k+2 < len(model.Indices); k += 3 {
		at := func(corner int) vec { return vector.FromFloat32(model.Positions[model.Indices[k+corner]]) }
		own, middle := math.Abs(at(1).Sub(at(0)).Cross(at(2).Sub(at(0))).Y)/2, at(0).Add(at(1)).Add(at(2)).Scale(1.0/3)
		c := model.Colors[model.Indices[k]]
		seen, moment = seen+own, moment+own*(middle.X*middle.X+middle.Z*middle.Z)
		linear = linear.Add(vec{X: linearOf[c[0]], Y: linearOf[c[1]], Z: linearOf[c[2]]}.Scale(own))
	}
	if moment == 0 {
		return 0, vec{}
	}
	const opacity = 0.5 // a solid has two sides, and a card is about half cut away
	disc := 2 * math.Pi * moment / seen
	return disc * (1 - math.Exp(-opacity*seen/disc)), linear.Scale(1 / seen)
}
