package flora

import "example.com/planetview/terrain"

// cactus is a saguaro 4.5 m tall, with two arms.
func cactus(b *builder, tint color, lod LOD) {
	skin := vertexMaterial{color: tint}
	arms := [2]struct{ side, from, to float64 }{{1, 1.7, 3.5}, {-0.9, 2.2, 3.8}}
	if lod == Far {
		b.tube(3, 0, skin, section{vec{Y: -0.6}, 0.36, 0.75}, section{vec{Y: 4.2}, 0.34, 0.95}, section{vec{Y: 4.5}, 0, 1.05})
		for _, a := range arms {
			b.tube(3, 0, skin, section{vec{Y: a.from}, 0.2, 0.8}, section{vec{X: 0.85 * a.side, Y: a.from + 0.2}, 0.3, 0.9}, section{vec{X: 0.9 * a.side, Y: a.to + 0.2}, 0, 1})
		}
		return
	}
	b.tube(12, 0.22, skin, section{vec{Y: -0.5}, 0.28, 0.75}, section{vec{Y: 2}, 0.35, 1}, section{vec{Y: 4.1}, 0.31, 1.08},
		section{vec{Y: 4.4}, 0.2, 1.15}, section{vec{Y: 4.5}, 0, 1.2})
	for _, a := range arms {
		at := func(out, y float64) vec { return vec{X: out * a.side, Y: y} }
		b.tube(8, 0.2, skin, section{at(0.1, a.from), 0.17, 0.75}, section{at(0.62, a.from+0.05), 0.21, 0.9}, section{at(0.88, a.from+0.45), 0.23, 1},
			section{at(0.9, a.to-0.18), 0.21, 1.1}, section{at(0.9, a.to), 0, 1.2})
	}
}

// bush is a shrub 1.3 m tall.
func bush(b *builder, tint color, lod LOD) {
	crown := terrain.Ball{Center: vec{Y: 0.4}, Radius: 1}
	if lod == Far {
		b.leafCluster(ellipsoid{vec{Y: 0.35}, vec{X: 1.2, Y: 0.95, Z: 1.2}, 6, 1, 0.15}, crown, tint)
		return
	}
	b.leafCluster(ellipsoid{vec{Y: 0.6}, vec{X: 0.7, Y: 0.72, Z: 0.7}, 6, 3, 0.22}, crown, tint)
	for k := range 4 {
		size := b.random(0.42, 0.6)
		b.leafCluster(ellipsoid{horizontal(float64(k)/4 + b.random(0, 0.1)).Scale(0.62).Add(vec{Y: 0.25}), vec{X: size, Y: size, Z: size}, 6, 2, 0.24}, crown, tint)
	}
}

// rock is a boulder 2 m wide, half sunk, with smaller ones at its foot.
func rock(b *builder, tint color, lod LOD) {
	size := vec{X: 1.1, Y: 0.8, Z: 0.85}
	if lod == Far {
		b.stone(ellipsoid{vec{Y: 0.2}, size, 4, 2, 0.15}, tint)
		return
	}
	b.stone(ellipsoid{vec{Y: 0.2}, size, 7, 3, 0.17}, tint)
	b.stone(ellipsoid{vec{X: 0.95, Z: 0.55}, size.Scale(0.42), 5, 2, 0.2}, tint)
	b.stone(ellipsoid{vec{X: -0.7, Z: 0.85}, size.Scale(0.25), 4, 2, 0.2}, tint)
}

// stone adds an ellipsoid with flat facets, darker toward the ground.
func (b *builder) stone(l ellipsoid, tint color) {
	points, triangles := b.tessellate(l)
	for _, t := range triangles {
		normal := points[t[1]].Sub(points[t[0]]).Cross(points[t[2]].Sub(points[t[0]])).Unit()
		facet := b.random(0.92, 1)
		corner := func(k int) uint32 {
			out := points[k].Sub(l.center)
			return b.vertex(points[k], normal.Add(out.Unit().Scale(0.3)), vertexMaterial{color: tint.shaded(facet * min(0.86+0.2*out.Y/l.size.Y, 1))})
		}
		b.triangle(corner(t[0]), corner(t[1]), corner(t[2]))
	}
}

// grass is a tuft half a metre tall. Its normals point nearly up, so that it is lit as the ground under it is.
func grass(b *builder, tint color, lod LOD) {
	blades, width := 11, 0.028
	if lod == Far {
		blades, width = 4, 0.06
	}
	for k := range blades {
		out := horizontal(0.382 * float64(k))
		root, height, lean := out.Scale(b.random(0.03, 0.3)), b.random(0.3, 0.58), b.random(0.15, 0.6)
		side, normal := horizontal(0.382*float64(k)+b.random(0.15, 0.35)).Scale(width), up.Add(out.Scale(0.3))
		own := tint.shaded(b.random(0.92, 1.08))
		point := func(t, across, brightness float64) uint32 {
			at := root.Add(vec{Y: (height+0.08)*t - 0.08}).Add(out.Scale(lean * height * t * t)).Add(side.Scale(across))
			return b.vertex(at, normal, vertexMaterial{own.shaded(brightness), true})
		}
		if lod == Far {
			b.doubleSided(point(0, -1, 0.75), point(0, 1, 0.75), point(1, 0, 1.2))
			continue
		}
		left, right := point(0.45, -1, 0.95), point(0.45, 1, 0.95)
		b.doubleSided(point(0, 0, 0.65), left, right)
		b.doubleSided(point(1, 0, 1.25), left, right)
	}
}
