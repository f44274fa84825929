package overlay

import (
	"cmp"
	"slices"

	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/propinfo"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/viewport"
)

// PropOutline draws the corners of a prop's bounding box, and a line down to the ground if it has an offset.
func (o *Painter) PropOutline(p *terrain.Prop, c style.Color) {
	const cornerShare = 0.25 // of an edge
	placed, box := o.session.Place(p), propinfo.Box(p)
	space := propinfo.SpaceOf(placed)
	corner := func(k int) terrain.Vec {
		return space.Position(terrain.Vec{X: box[k&1].X, Y: box[k>>1&1].Y, Z: box[k>>2].Z})
	}
	var lines [][]viewport.Projection
	add := func(from, to terrain.Vec) {
		lines = append(lines, []viewport.Projection{o.view.ProjectPosition(from), o.view.ProjectPosition(to)})
	}
	for k := range 8 {
		for axis := range 3 {
			add(corner(k), corner(k).Add(corner(k^1<<axis).Sub(corner(k)).Scale(cornerShare)))
		}
	}
	if s := o.session.Shape(); p.Offset != 0 {
		add(placed.Position, s.Lift(s.Point(p.At), placed.Height-p.Offset))
	}
	o.stroke(lines, c, 1.5)
}

// PropPreview draws a prop that is not in the scene: flat-shaded in its vertex colours, back to front, with its outline.
func (o *Painter) PropPreview(p *terrain.Prop) {
	const maxTriangles = 2000
	model := propinfo.Model(p, flora.Near)
	if len(model.Indices) > 3*maxTriangles {
		model = propinfo.Model(p, flora.Far)
	}
	space, eye := propinfo.SpaceOf(o.session.Place(p)), o.view.Camera.Eye
	up := space.Direction(terrain.Vec{Y: 1})
	type face struct {
		corners  [3]screen.Point
		color    style.Color
		distance float64
	}
	var faces []face
	for indices := range slices.Chunk(model.Indices[:min(len(model.Indices), 3*maxTriangles)], 3) {
		f, visible := face{}, true
		var positions [3]terrain.Vec
		for k, index := range indices {
			at := o.view.ProjectPosition(space.Position(vector.FromFloat32(model.Positions[index])))
			f.corners[k], positions[k], visible = at.Pixel, at.Position, visible && at.Visible
			f.distance += at.Position.Sub(eye).Len()
		}
		normal, toEye := positions[1].Sub(positions[0]).Cross(positions[2].Sub(positions[0])).Unit(), eye.Sub(positions[0]).Unit()
		if normal.Dot(toEye) < 0 {
			normal, f.corners[1], f.corners[2] = normal.Scale(-1), f.corners[2], f.corners[1]
		}
		light, rgb := (0.6+0.3*normal.Dot(toEye)+0.25*normal.Dot(up))/255, model.Colors[indices[0]]
		if f.color = style.RGB([3]float64{light * float64(rgb[0]), light * float64(rgb[1]), light * float64(rgb[2])}); visible {
			faces = append(faces, f)
		}
	}
	slices.SortFunc(faces, func(a, b face) int { return cmp.Compare(b.distance, a.distance) })
	for _, f := range faces {
		o.Triangle(f.corners, f.color.Alpha(0.85))
	}
	o.PropOutline(p, style.White)
}
