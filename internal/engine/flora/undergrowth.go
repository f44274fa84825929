package flora

import "example.com/planetview/internal/base/exact"

var (
	cactusSkin  = &surface{"skin", ribbedSkin, false, nil}
	deadWood    = &surface{"bark", furrowedBark, false, nil}
	fernFronds  = &surface{"fronds", fernFrond, true, nil}
	grassBlades = &surface{"blades", greenBlades, true, nil}
	dryBlades   = &surface{"blades", seedingBlades, true, nil}
	flowerStems = &surface{"stems", flowerStalks, true, &color{0.36, 0.50, 0.22}}
	petals      = &surface{"petals", flowerHeads, true, nil}
)

// cactus is a saguaro 4.5 m tall, with one to four arms.
func cactus(b *builder) {
	height := byForm(b, 4.5, 4.9, 3.4)
	b.tube(cactusSkin, 12, withDome(section{vec{Y: -0.5}, 0.19}, section{vec{X: 0.03, Y: 0.7}, 0.23}, section{vec{X: 0.05, Y: 0.3 * height}, 0.29},
		section{vec{Y: 0.5 * height}, 0.31}, section{vec{Z: 0.04, Y: 0.7 * height}, 0.27}, section{vec{Z: 0.05, Y: height - 0.25}, 0.23})...)
	for k := range byForm(b, 2, 4, 1) {
		out, from, to := horizontal(0.25+0.44*float64(k)), height*b.random(0.34, 0.52), height*b.random(0.62, 0.88)
		root, reach, arm := vec{Y: from}, b.random(0.7, 1), make([]section, 8)
		for n := range arm {
			t := float64(n) / float64(len(arm)-1)
			arm[n] = section{bezier(root, root.Add(out.Scale(1.1*reach)).Sub(vec{Y: 0.25}), out.Scale(reach).Add(vec{Y: to}), t), 0.11 + 0.25*t - 0.19*t*t}
		}
		b.tube(cactusSkin, 10, withDome(arm...)...)
	}
}

// withDome closes an upright tube with a hemisphere.
func withDome(sections ...section) []section {
	end := sections[len(sections)-1]
	for _, ring := range [][2]float64{{0.5, 0.87}, {0.87, 0.5}, {1, 0}} {
		sections = append(sections, section{end.at.Add(vec{Y: ring[0] * end.radius}), ring[1] * end.radius})
	}
	return sections
}

// shrub adds a crown whose stems come from the ground.
func (b *builder) shrub(c crown) {
	for k := range c.lobes {
		end := b.lobeCenter(&c, k)
		b.tube(oakBark, 3, section{vec{Y: -0.3}, 0.025}, section{stretched(end, vec{X: 0.4, Y: 0.45, Z: 0.4}), 0.016}, section{end, 0.006})
		b.lobe(&c, end)
	}
}

// bush is a leafy shrub 1.3 m tall.
func bush(b *builder) {
	radii := byForm(b, vec{X: 1.1, Y: 0.85, Z: 1.1}, vec{X: 0.85, Y: 1.1, Z: 0.9}, vec{X: 1.3, Y: 0.65, Z: 1})
	b.shrub(crown{
		center: vec{Y: 0.45}, radii: radii, lowest: -0.2, lobes: 9, cards: 7, lobeRadii: vec{X: 0.42, Y: 0.36, Z: 0.42}, cardSize: 0.72, leaves: smallLeaves,
	})
}

// sagebrush is an open, grey shrub of dry country, 0.9 m tall.
func sagebrush(b *builder) {
	radii := byForm(b, vec{X: 0.75, Y: 0.55, Z: 0.75}, vec{X: 0.6, Y: 0.7, Z: 0.6}, vec{X: 0.95, Y: 0.42, Z: 0.7})
	b.shrub(crown{
		center: vec{Y: 0.3}, radii: radii, lowest: -0.1, lobes: 8, cards: 5, lobeRadii: vec{X: 0.26, Y: 0.2, Z: 0.26}, cardSize: 0.55, hang: -0.9, leaves: narrowLeaves,
	})
}

// fern is a rosette of fronds, 0.6 m tall and 1.7 m wide.
func fern(b *builder) {
	root, fronds := vec{Y: -0.06}, byForm(b, 11, 8, 13)
	for k := range fronds {
		rise := exact.Mix(2.6, 1, float64(k)/float64(fronds))
		b.frond(fernFronds, frond{
			root: root, out: horizontal(goldenTurn * float64(k)), length: b.random(1, 1.25) - 0.22*rise, width: 0.36,
			rise: rise, droop: 0.45 + 0.35*rise, fold: 0.2, steps: 4,
		}, rosetteLighting(root, 0.9, b.random(0.88, 1.02)))
	}
}

// tuft is upright cards that lean outward, so that they show from above too.
type tuft struct {
	cards                 int
	spread, width, height float64
	lean                  float64 // the most, as a slope
}

// tuft adds one, with a card of each surface in the same places. Its normals point nearly up, so that it is lit as the
// ground under it is.
func (b *builder) tuft(t tuft, surfaces ...*surface) {
	for k := range t.cards {
		out := horizontal(goldenTurn * float64(k))
		facing := horizontal(goldenTurn*float64(k) + b.random(-0.15, 0.15))
		root, height := out.Scale(t.spread*b.random(0.1, 1)).Sub(vec{Y: 0.08}), t.height*b.random(0.7, 1.1)
		lean, own, mirrored := b.random(0.2, 1)*t.lean, b.random(0.86, 1.04), b.random(-1, 1) < 0
		if float64(k) >= float64(t.cards)*byLOD(b, 1, 0.7, 0.4) {
			continue
		}
		for _, s := range surfaces {
			for _, corner := range [4][2]float64{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
				u, rise := corner[0], corner[1]
				at := root.Add(up.Cross(facing).Scale(t.width * (u - 0.5))).Add(up.Add(facing.Scale(lean)).Scale(rise * (height + 0.08)))
				if mirrored {
					u = 1 - u
				}
				b.vertex(at, up.Add(out.Scale(0.5)), u, 1-rise, own*(0.9+0.1*rise))
			}
			b.grid(s, 2, 2)
		}
	}
}

// grass is a tuft half a metre tall.
func grass(b *builder) { b.tuft(tuft{7, 0.3, 0.72, byForm(b, 0.5, 0.36, 0.44), 0.7}, grassBlades) }

// dryGrass is a tuft 0.8 m tall, with seed heads.
func dryGrass(b *builder) { b.tuft(tuft{7, 0.28, 0.8, byForm(b, 0.8, 0.55, 0.68), 0.55}, dryBlades) }

// reed is a stand 2 m tall.
func reed(b *builder) { b.tuft(tuft{9, 0.45, 1, byForm(b, 2, 1.6, 2.3), 0.2}, dryBlades) }

// flowers is a clump 0.6 m tall. The tint is that of its petals.
func flowers(b *builder) {
	b.tuft(tuft{4, 0.3, 0.6, byForm(b, 0.6, 0.5, 0.66), 0.5}, flowerStems, petals)
}

// fallenLog is a trunk 4 m long that lies half sunk, with the stubs of its limbs.
func fallenLog(b *builder) {
	half, radius, bend := byForm(b, 2, 2.5, 1.3), byForm(b, 0.26, 0.2, 0.33), b.random(-0.2, 0.2)
	at := func(t float64) vec { return vec{X: half * t, Y: 0.4 * radius, Z: bend * t * t} }
	b.tube(deadWood, 10, section{at(-1), 0.16}, section{at(-0.99), 1.2 * radius}, section{at(-0.8), 1.05 * radius}, section{at(-0.4), radius},
		section{at(0.3), 0.9 * radius}, section{at(0.7), 0.85 * radius}, section{at(0.97), 0.75 * radius}, section{at(1), 0.3 * radius}, section{at(1.04), 0})
	b.tube(deadWood, 10, section{at(-0.99), 0.2}, section{at(-1.03), 0})
	for range 4 {
		from, along := at(b.random(-0.5, 0.9)), b.direction(0.2).Add(vec{X: 0.5})
		b.tube(deadWood, 5, section{from, 0.07}, section{from.Add(along.Scale(0.4)), 0.045}, section{from.Add(along.Scale(b.random(0.5, 0.8))), 0})
	}
}
