package model

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// faceNormal is as long as twice the triangle's area.
func (m *triangles) faceNormal(triangle []uint32) terrain.Vec {
	a := m.vertices[triangle[0]].position
	return m.vertices[triangle[1]].position.Sub(a).Cross(m.vertices[triangle[2]].position.Sub(a))
}

// splitVertices gives each triangle's vertices a value, through set. A vertex that would get several is copied.
func splitVertices[T comparable](m *triangles, valueOf func(triangle []uint32) T, set func(*vertex, T)) {
	type use struct {
		vertex uint32
		value  T
	}
	taken, copies := make([]bool, len(m.vertices)), map[use]uint32{}
	for triangle := range slices.Chunk(m.corners, 3) {
		value := valueOf(triangle)
		for k, corner := range triangle {
			index, known := copies[use{corner, value}]
			if !known {
				if index = corner; taken[corner] {
					index, m.vertices = uint32(len(m.vertices)), append(m.vertices, m.vertices[corner])
				}
				taken[corner], copies[use{corner, value}] = true, index
				set(&m.vertices[index], value)
			}
			triangle[k] = index
		}
	}
}

// setFlatNormals gives each triangle its own normal, as glTF asks of a primitive that has none.
func (m *triangles) setFlatNormals() {
	splitVertices(m, func(triangle []uint32) [3]float32 { return vector.ToFloat32(m.faceNormal(triangle).Unit()) },
		func(v *vertex, normal [3]float32) { v.normal = vector.FromFloat32(normal) })
}

func isUnit(v terrain.Vec) bool { return math.Abs(v.Len()-1) < 1e-3 }

// mendNormals replaces those that are zero or not finite by a triangle's.
func (m *triangles) mendNormals() {
	for triangle := range slices.Chunk(m.corners, 3) {
		for _, corner := range triangle {
			if v := &m.vertices[corner]; !isUnit(v.normal) {
				if v.normal = m.faceNormal(triangle).Unit(); !isUnit(v.normal) {
					v.normal = terrain.Vec{Y: 1}
				}
			}
		}
	}
}

// across returns the unit vector nearest v that is perpendicular to a unit normal, or zero.
func across(v, normal terrain.Vec) terrain.Vec { return v.Sub(normal.Scale(v.Dot(normal))).Unit() }

// completeTangents computes the tangents for a set of texture coordinates, unless the file gave them. As in MikkTSpace, a
// vertex takes the mean of its triangles', weighted by their angles there, and is split where the texture is mirrored.
func (m *triangles) completeTangents(set int) {
	if m.vertices[0].handedness == 0 {
		splitVertices(m, func(triangle []uint32) float64 {
			_, handedness := m.faceTangent(triangle, set)
			return handedness
		}, func(v *vertex, handedness float64) { v.handedness = handedness })
		for triangle := range slices.Chunk(m.corners, 3) {
			tangent, _ := m.faceTangent(triangle, set)
			for k, corner := range triangle {
				v := &m.vertices[corner]
				a, b := m.vertices[triangle[(k+1)%3]].position.Sub(v.position), m.vertices[triangle[(k+2)%3]].position.Sub(v.position)
				v.tangent = v.tangent.Add(across(tangent, v.normal).Scale(exact.Atan2(a.Cross(b).Len(), a.Dot(b))))
			}
		}
	}
	for i := range m.vertices {
		v := &m.vertices[i]
		for _, candidate := range []terrain.Vec{v.tangent, {X: 1}, {Z: 1}} {
			if v.tangent = across(candidate, v.normal); isUnit(v.tangent) {
				break
			}
		}
	}
}

// faceTangent returns the direction in which u grows on a triangle. handedness is 1 if the image, whose v runs down, is
// the right way round from the front.
func (m *triangles) faceTangent(triangle []uint32, set int) (tangent terrain.Vec, handedness float64) {
	a, b, c := &m.vertices[triangle[0]], &m.vertices[triangle[1]], &m.vertices[triangle[2]]
	from := func(v *vertex, axis int) float64 {
		return float64(v.texCoords[set][axis]) - float64(a.texCoords[set][axis])
	}
	if handedness = 1; float64(from(b, 0)*from(c, 1)) > float64(from(c, 0)*from(b, 1)) {
		handedness = -1
	}
	tangent = c.position.Sub(a.position).Scale(from(b, 1)).Sub(b.position.Sub(a.position).Scale(from(c, 1)))
	return tangent.Scale(handedness).Unit(), handedness
}
