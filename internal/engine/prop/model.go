package prop

import (
	"path"
	"strings"
	"sync"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// Missing reports whether a prop names a file that could not be read, or a built-in mesh that does not exist.
func Missing(p *terrain.Prop) bool { return Model(p) == nil }

// MeshName returns a prop's mesh without its folder, which is all that a cache keeps of the path.
func MeshName(p *terrain.Prop) string { return path.Base(p.Mesh) }

// Model returns a prop's own model or its built-in one, or nil if it has neither.
func Model(p *terrain.Prop) *terrain.Model {
	if p.Model != nil || !strings.HasPrefix(p.Mesh, setting.Builtin) {
		return p.Model
	}
	return flora.Model(&terrain.Foliage{Mesh: p.Mesh}, flora.Near)
}

// AsFoliage returns the foliage rule whose instances look as a prop does, so that the two share levels of detail and one
// way of drawing. A prop whose file is missing looks like a placeholder.
func AsFoliage(p *terrain.Prop) terrain.Foliage {
	rule := terrain.Foliage{Mesh: p.Mesh, Model: p.Model, Scale: [2]float64{p.Scale, p.Scale}}
	if Missing(p) {
		rule.Model = placeholder()
	}
	return rule
}

// Size returns the radius in metres, about its origin, of a prop's bounding sphere.
func Size(p *terrain.Prop) float64 { return flora.Reach(new(AsFoliage(p))) }

// placeholder returns a magenta octahedron, 4 m tall, that stands on its tip.
var placeholder = sync.OnceValue(func() *terrain.Model {
	m := new(terrain.Model)
	waist := [4]terrain.Vec{{X: 1.25, Y: 2.5}, {Y: 2.5, Z: -1.25}, {X: -1.25, Y: 2.5}, {Y: 2.5, Z: 1.25}}
	for k, a := range waist {
		b := waist[(k+1)%len(waist)]
		for _, face := range [2][3]terrain.Vec{{a, b, {Y: 4}}, {b, a, {}}} {
			normal := face[1].Sub(face[0]).Cross(face[2].Sub(face[0])).Unit()
			for _, corner := range face {
				m.Indices = append(m.Indices, uint32(len(m.Positions)))
				m.Positions, m.Normals = append(m.Positions, vector.ToFloat32(corner)), append(m.Normals, vector.ToFloat32(normal))
				m.Colors = append(m.Colors, [4]uint8{255, 40, 220, 0})
			}
		}
	}
	return m
})
