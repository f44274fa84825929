package flora

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

var (
	darkBark = paint{color: color{0.30, 0.22, 0.16}}
	greyBark = paint{color: color{0.36, 0.29, 0.22}}
	palmBark = paint{color: color{0.50, 0.41, 0.30}}
)

// conifer is a spruce 12 m tall: tiers of drooping, pointed boughs.
func conifer(b *builder, tint color, lod LOD) {
	if lod == Far {
		b.limb(3, 0, darkBark, joint{vec{Y: -1.5}, 0.42, 0.8}, joint{vec{Y: 5}, 0, 0.7})
		b.boughs(tint.lit(0.86), 5, 1.7, 8.2, 2.7, false)
		b.boughs(tint.lit(0.96), 5, 5.6, 12, 1.75, false)
		return
	}
	b.limb(5, 0, darkBark, joint{vec{Y: -1}, 0.4, 0.8}, joint{vec{Y: 0.6}, 0.26, 1}, joint{vec{Y: 4}, 0.18, 0.6})
	const tiers = 7
	for k := range tiers {
		share := float64(k) / (tiers - 1)
		bottom := exact.Mix(1.9, 10.1, share)
		b.boughs(tint.lit(0.9+0.18*share), 14-2*(k/2), bottom, bottom+exact.Mix(3.1, 1.9, share), exact.Mix(2.8, 0.72, share), true)
	}
}

// boughs adds a cone. A ragged one has a rim of tips and notches, and an underside.
func (b *builder) boughs(tint color, points int, bottom, top, radius float64, ragged bool) {
	apex := b.vertex(vec{Y: top}, up, paint{tint.lit(0.8), true})
	twist, first := b.random(0, 1), apex+1
	for k := range points {
		out := bearing(twist + (float64(k)+b.random(-0.2, 0.2))/float64(points))
		reach, y, light := radius*b.random(0.9, 1.1), bottom+radius*b.random(-0.12, 0.04), b.random(1.05, 1.22)
		if ragged && k%2 == 1 {
			reach, y, light = 0.62*reach, y+0.17*(top-bottom), 0.74
		}
		b.vertex(out.Scale(reach).Add(vec{Y: y}), out.Add(up.Scale(0.6)), paint{tint.lit(light), true})
	}
	var hollow uint32
	if ragged {
		hollow = b.vertex(vec{Y: exact.Mix(bottom, top, 0.3)}, vec{Y: -1}, paint{tint.lit(0.45), true})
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

// broadleaf is an oak 10 m tall: a forked trunk under a crown of clumps.
func broadleaf(b *builder, tint color, lod LOD) {
	crown := terrain.Ball{Center: vec{Y: 6.4}, Radius: 3.8}
	if lod == Far {
		b.limb(3, 0, greyBark, joint{vec{Y: -1.5}, 0.6, 0.85}, joint{vec{Y: 7}, 0, 0.6})
		b.clump(lump{crown.Center, vec{X: 4.1, Y: 3.4, Z: 4.1}, 6, 2, 0.13}, crown, tint.lit(0.95))
		return
	}
	fork := vec{X: 0.15, Y: 2.7}
	b.limb(6, 0, greyBark, joint{vec{Y: -1}, 0.66, 0.75}, joint{vec{Y: 0.5}, 0.38, 1}, joint{fork, 0.3, 0.9}, joint{vec{Y: 7}, 0, 0.5})
	b.clump(lump{vec{X: 0.2, Y: 7.9}, vec{X: 2.4, Y: 2, Z: 2.4}, 7, 3, 0.16}, crown, tint)
	const limbs = 7
	for k := range limbs {
		high := float64(k % 2)
		end := bearing((float64(k) + b.random(-0.15, 0.15)) / limbs).Scale(b.random(2.1, 2.6) - 0.3*high).Add(vec{Y: b.random(4.8, 5.3) + 1.5*high})
		size := b.random(1.55, 1.95)
		b.clump(lump{end, vec{X: size, Y: 0.82 * size, Z: size}, 6, 3, 0.18}, crown, tint)
		if k%2 == 0 {
			b.limb(3, 0, greyBark, joint{fork.Sub(vec{Y: 0.3}), 0.24, 0.9}, joint{end, 0.08, 0.55})
		}
	}
}

// palm is a coconut palm 9 m tall, leaning a little.
func palm(b *builder, tint color, lod LOD) {
	sides, segments, fronds, steps := 5, 7, 13, 4
	if lod == Far {
		sides, segments, fronds, steps = 3, 2, 6, 2
	}
	trunk := make([]joint, segments+1)
	for k := range trunk {
		share := float64(k) / float64(segments)
		trunk[k] = joint{vec{X: 1.3 * share * share, Y: 9*share - 0.8}, 0.15 + 0.17*(1-share)*(1-share), 1 - 0.2*float64(k%2)}
	}
	b.limb(sides, 0, palmBark, trunk...)
	for k := range fronds {
		rise := []float64{0.15, 1.25, 0.65}[k%3]
		out := bearing((float64(k) + b.random(-0.25, 0.25)) / float64(fronds))
		b.frond(trunk[segments].at, out, b.random(3.1, 3.8)-0.5*rise, rise, steps, tint.lit(0.82+0.2*rise))
	}
}

// frond adds an arching leaf, folded along its rib unless it has only two steps.
func (b *builder) frond(root, out vec, length, rise float64, steps int, tint color) {
	rib := func(share float64) vec {
		return root.Add(out.Scale(length * share)).Add(up.Scale(length * share * (rise - (0.65+0.4*rise)*share)))
	}
	normal, side := up.Add(out.Scale(0.4)), up.Cross(out)
	last := b.vertex(root, up, paint{tint.lit(0.65), true})
	lastEdges := [2]uint32{last, last}
	for k := 1; k < steps; k++ {
		share := float64(k) / float64(steps)
		var edges [2]uint32
		for e, sign := range [2]float64{-1, 1} {
			width := 2.1 * share * (1 - share)
			at := rib(share).Add(side.Scale(sign * width)).Sub(up.Scale(0.5 * width * float64(min(steps-2, 1))))
			edges[e] = b.vertex(at, normal.Add(side.Scale(0.5*sign)), paint{tint.lit(0.8 + 0.2*share), true})
		}
		if steps == 2 {
			b.sheet(last, edges[0], edges[1])
			b.sheet(b.vertex(rib(1), normal, paint{tint.lit(1.15), true}), edges[0], edges[1])
			return
		}
		middle := b.vertex(rib(share), normal, paint{tint.lit(1 + 0.15*share), true})
		for e := range edges {
			b.sheet(last, middle, edges[e])
			if k > 1 {
				b.sheet(last, edges[e], lastEdges[e])
			}
		}
		last, lastEdges = middle, edges
	}
	tip := b.vertex(rib(1), normal, paint{tint.lit(1.2), true})
	b.sheet(last, tip, lastEdges[0])
	b.sheet(last, tip, lastEdges[1])
}
