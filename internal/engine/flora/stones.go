package flora

import "example.com/planetview/internal/base/exact"

var stoneFace = &surface{"stone", mottledStone, false, nil}

// rock is a stone 2 m wide, half sunk, with smaller ones at its foot.
func rock(b *builder) {
	radii := byForm(b, vec{X: 1.2, Y: 0.9, Z: 0.95}, vec{X: 1.3, Y: 0.6, Z: 1.1}, vec{X: 0.95, Y: 1.05, Z: 0.8})
	b.stone(vec{Y: 0.2}, radii, byLOD(b, 8, 4, 2))
	if b.lod != Far {
		b.stone(vec{X: 0.95, Z: 0.55}, radii.Scale(0.42), byLOD(b, 3, 2, 0))
		b.stone(vec{X: -0.7, Z: 0.85}, radii.Scale(0.25), byLOD(b, 2, 1, 0))
	}
}

// boulder is a block 5 m wide, sunk deep enough to stand on a steep slope.
func boulder(b *builder) {
	radii := byForm(b, vec{X: 2.9, Y: 2.4, Z: 2.3}, vec{X: 3.3, Y: 1.8, Z: 2.6}, vec{X: 2.2, Y: 2.9, Z: 2})
	b.stone(vec{Y: 0.3}, radii, byLOD(b, 10, 4, 2))
	if b.lod != Far {
		b.stone(vec{X: 1.9, Y: -0.3, Z: 1.4}, radii.Scale(0.5), byLOD(b, 5, 2, 0))
	}
}

// stone adds an ellipsoid that random planes have chipped. It is a cube's faces, each of cells × cells, moved onto that.
func (b *builder) stone(center, radii vec, cells int) {
	var planes [24]vec // each is its normal over its distance from the centre
	for k := range planes {
		planes[k] = b.direction(-1).Scale(1 / b.random(0.58, 0.85))
	}
	// The surface is where the 48-norm of the planes' distances is 1, which rounds the edges between them.
	point := func(direction vec) vec {
		d, sum := direction.Unit(), 1.0
		for _, plane := range planes {
			x := max(d.Dot(plane), 0)
			x *= x * x
			x *= x
			x *= x
			x *= x
			sum += x * x
		}
		return stretched(d.Scale(exact.Pow(sum, -1.0/48)), radii.Scale(1.12))
	}
	axes, repeats := [3]vec{{X: 1}, {Y: 1}, {Z: 1}}, 0.4+0.25*radii.X
	for face := range 6 {
		sign := float64(1 - 2*(face/3))
		out, right, above := axes[face%3].Scale(sign), axes[(face+1)%3].Scale(sign), axes[(face+2)%3]
		for row := range cells + 1 {
			for column := range cells + 1 {
				u, v := 2*float64(column)/float64(cells)-1, 2*float64(row)/float64(cells)-1
				d := out.Add(right.Scale(u)).Add(above.Scale(v))
				p := point(d)
				normal := point(d.Add(right.Scale(0.01))).Sub(p).Cross(point(d.Add(above.Scale(0.01))).Sub(p))
				b.vertex(center.Add(p), normal, u*repeats, v*repeats, min(0.92+0.14*p.Y/radii.Y, 1))
			}
		}
		b.grid(stoneFace, cells+1, cells+1)
	}
}
