package flora

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

var (
	darkBark = vertexMaterial{color: color{0.30, 0.22, 0.16}}
	greyBark = vertexMaterial{color: color{0.36, 0.29, 0.22}}
	palmBark = vertexMaterial{color: color{0.50, 0.41, 0.30}}
)

// conifer is a spruce 12 m tall: tiers of drooping, pointed boughs.
func conifer(b *builder, tint color, lod LOD) {
	if lod == Far {
		b.tube(3, 0, darkBark, section{vec{Y: -1.5}, 0.42, 0.8}, section{vec{Y: 5}, 0, 0.7})
		b.cone(tint.shaded(0.86), 5, 1.7, 8.2, 2.7, false)
		b.cone(tint.shaded(0.96), 5, 5.6, 12, 1.75, false)
		return
	}
	b.tube(5, 0, darkBark, section{vec{Y: -1}, 0.4, 0.8}, section{vec{Y: 0.6}, 0.26, 1}, section{vec{Y: 4}, 0.18, 0.6})
	const tiers = 7
	for k := range tiers {
		t := float64(k) / (tiers - 1)
		bottom := exact.Mix(1.9, 10.1, t)
		b.cone(tint.shaded(0.9+0.18*t), 14-2*(k/2), bottom, bottom+exact.Mix(3.1, 1.9, t), exact.Mix(2.8, 0.72, t), true)
	}
}

// cone adds one tier of a conifer's boughs. A ragged one has a rim of tips and notches, and a concave underside.
func (b *builder) cone(tint color, points int, bottom, top, radius float64, ragged bool) {
	apex := b.vertex(vec{Y: top}, up, vertexMaterial{tint.shaded(0.8), true})
	twist, first := b.random(0, 1), apex+1
	for k := range points {
		out := horizontal(twist + (float64(k)+b.random(-0.2, 0.2))/float64(points))
		extent, y, brightness := radius*b.random(0.9, 1.1), bottom+radius*b.random(-0.12, 0.04), b.random(1.05, 1.22)
		if ragged && k%2 == 1 {
			extent, y, brightness = 0.62*extent, y+0.17*(top-bottom), 0.74
		}
		b.vertex(out.Scale(extent).Add(vec{Y: y}), out.Add(up.Scale(0.6)), vertexMaterial{tint.shaded(brightness), true})
	}
	var hollow uint32
	if ragged {
		hollow = b.vertex(vec{Y: exact.Mix(bottom, top, 0.3)}, vec{Y: -1}, vertexMaterial{tint.shaded(0.45), true})
	}
	for k := range uint32(points) {
		a, next := first+k, first+(k+1)%uint32(points)
		b.triangle(apex, a, next)
		if ragged {
			b.triangle(hollow, next, a)
		} else if k > 0 && k < uint32(points)-1 {
			b.triangle(first, next, a)
		}
	}
}

// broadleaf is an oak 10 m tall: a forked trunk under a crown of leaf clusters.
func broadleaf(b *builder, tint color, lod LOD) {
	crown := terrain.Ball{Center: vec{Y: 6.4}, Radius: 3.8}
	if lod == Far {
		b.tube(3, 0, greyBark, section{vec{Y: -1.5}, 0.6, 0.85}, section{vec{Y: 7}, 0, 0.6})
		b.leafCluster(ellipsoid{crown.Center, vec{X: 4.1, Y: 3.4, Z: 4.1}, 6, 2, 0.13}, crown, tint.shaded(0.95))
		return
	}
	fork := vec{X: 0.15, Y: 2.7}
	b.tube(6, 0, greyBark, section{vec{Y: -1}, 0.66, 0.75}, section{vec{Y: 0.5}, 0.38, 1}, section{fork, 0.3, 0.9}, section{vec{Y: 7}, 0, 0.5})
	b.leafCluster(ellipsoid{vec{X: 0.2, Y: 7.9}, vec{X: 2.4, Y: 2, Z: 2.4}, 7, 3, 0.16}, crown, tint)
	const limbs = 7
	for k := range limbs {
		high := float64(k % 2)
		end := horizontal((float64(k) + b.random(-0.15, 0.15)) / limbs).Scale(b.random(2.1, 2.6) - 0.3*high).Add(vec{Y: b.random(4.8, 5.3) + 1.5*high})
		size := b.random(1.55, 1.95)
		b.leafCluster(ellipsoid{end, vec{X: size, Y: 0.82 * size, Z: size}, 6, 3, 0.18}, crown, tint)
		if k%2 == 0 {
			b.tube(3, 0, greyBark, section{fork.Sub(vec{Y: 0.3}), 0.24, 0.9}, section{end, 0.08, 0.55})
		}
	}
}

// palm is a coconut palm 9 m tall, leaning a little.
func palm(b *builder, tint color, lod LOD) {
	sides, segments, fronds, steps := 5, 7, 13, 4
	if lod == Far {
		sides, segments, fronds, steps = 3, 2, 6, 2
	}
	trunk := make([]section, segments+1)
	for k := range trunk {
		t := float64(k) / float64(segments)
		trunk[k] = section{vec{X: 1.3 * t * t, Y: 9*t - 0.8}, 0.15 + 0.17*(1-t)*(1-t), 1 - 0.2*float64(k%2)}
	}
	b.tube(sides, 0, palmBark, trunk...)
	for k := range fronds {
		rise := []float64{0.15, 1.25, 0.65}[k%3]
		out := horizontal((float64(k) + b.random(-0.25, 0.25)) / float64(fronds))
		b.frond(trunk[segments].at, out, b.random(3.1, 3.8)-0.5*rise, rise, steps, tint.shaded(0.82+0.2*rise))
	}
}

// frond adds an arching leaf, folded along its rib unless it has only two steps.
func (b *builder) frond(root, out vec, length, rise float64, steps int, tint color) {
	rib := func(t float64) vec {
		return root.Add(out.Scale(length * t)).Add(up.Scale(length * t * (rise - (0.65+0.4*rise)*t)))
	}
	normal, side := up.Add(out.Scale(0.4)), up.Cross(out)
	last := b.vertex(root, up, vertexMaterial{tint.shaded(0.65), true})
	lastEdges := [2]uint32{last, last}
	for k := 1; k < steps; k++ {
		t := float64(k) / float64(steps)
		var edges [2]uint32
		for e, sign := range [2]float64{-1, 1} {
			width := 2.1 * t * (1 - t)
			at := rib(t).Add(side.Scale(sign * width)).Sub(up.Scale(0.5 * width * float64(min(steps-2, 1))))
			edges[e] = b.vertex(at, normal.Add(side.Scale(0.5*sign)), vertexMaterial{tint.shaded(0.8 + 0.2*t), true})
		}
		if steps == 2 {
			b.doubleSided(last, edges[0], edges[1])
			b.doubleSided(b.vertex(rib(1), normal, vertexMaterial{tint.shaded(1.15), true}), edges[0], edges[1])
			return
		}
		middle := b.vertex(rib(t), normal, vertexMaterial{tint.shaded(1 + 0.15*t), true})
		for e := range edges {
			b.doubleSided(last, middle, edges[e])
			if k > 1 {
				b.doubleSided(last, edges[e], lastEdges[e])
			}
		}
		last, lastEdges = middle, edges
	}
	tip := b.vertex(rib(1), normal, vertexMaterial{tint.shaded(1.2), true})
	b.doubleSided(last, tip, lastEdges[0])
	b.doubleSided(last, tip, lastEdges[1])
}
