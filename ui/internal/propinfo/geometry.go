package propinfo

import (
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/lru"
	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/internal/engine/prop"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// Model returns what is drawn for a prop, which is a placeholder if its file cannot be read.
func Model(p *terrain.Prop, lod flora.LOD) *terrain.Model {
	return flora.Model(new(prop.AsFoliage(p)), lod)
}

// Space is a placed prop's model space, within the planet's.
type Space struct {
	origin terrain.Vec
	axes   [3]terrain.Vec // of unit length
	scale  float64
}

// SpaceOf returns a placed prop's.
func SpaceOf(p *ground.PlacedProp) Space { return Space{p.Position, prop.Axes(p.Rotation), p.Scale} }

// Direction turns a direction of the model into the planet's space.
func (s *Space) Direction(v terrain.Vec) terrain.Vec {
	return s.axes[0].Scale(v.X).Add(s.axes[1].Scale(v.Y)).Add(s.axes[2].Scale(v.Z))
}

// Position takes a position of the model into the planet's space.
func (s *Space) Position(v terrain.Vec) terrain.Vec {
	return s.origin.Add(s.Direction(v).Scale(s.scale))
}

// toModel takes a displacement in the planet's space into the model's.
func (s *Space) toModel(v terrain.Vec) terrain.Vec {
	return terrain.Vec{X: v.Dot(s.axes[0]), Y: v.Dot(s.axes[1]), Z: v.Dot(s.axes[2])}.Scale(1 / s.scale)
}

var boxes = lru.New[*terrain.Model, [2]terrain.Vec](256) // each counts as 1

// Box returns the low and the high corner of the bounding box of a prop's model, in its own space.
func Box(p *terrain.Prop) [2]terrain.Vec {
	model := Model(p, flora.Near)
	return boxes.GetOrPut(model, func() (box [2]terrain.Vec) {
		for i, position := range model.Positions {
			v := vector.FromFloat32(position)
			if i == 0 {
				box = [2]terrain.Vec{v, v}
			}
			box[0] = terrain.Vec{X: min(box[0].X, v.X), Y: min(box[0].Y, v.Y), Z: min(box[0].Z, v.Z)}
			box[1] = terrain.Vec{X: max(box[1].X, v.X), Y: max(box[1].Y, v.Y), Z: max(box[1].Z, v.Z)}
		}
		return box
	}, 1)
}

// Raycast returns how far along a ray, whose direction is of unit length, it first meets either side of a prop's
// triangles, or +Inf. It is the Möller–Trumbore test.
func Raycast(p *ground.PlacedProp, origin, direction terrain.Vec) float64 {
	space, model, nearest := SpaceOf(p), Model(p.Prop, flora.Near), math.Inf(1)
	origin, direction = space.toModel(origin.Sub(p.Position)), space.toModel(direction)
	corner := func(k int) terrain.Vec { return vector.FromFloat32(model.Positions[model.Indices[k]]) }
	for k := 0; k < len(model.Indices); k += 3 {
		a := corner(k)
		ab, ac, from := corner(k+1).Sub(a), corner(k+2).Sub(a), origin.Sub(a)
		across, along := direction.Cross(ac), from.Cross(ab)
		determinant := ab.Dot(across)
		u, v, distance := from.Dot(across)/determinant, direction.Dot(along)/determinant, ac.Dot(along)/determinant
		if u >= 0 && v >= 0 && u+v <= 1 && distance > 0 {
			nearest = min(nearest, distance)
		}
	}
	return nearest
}
