package flora

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

var (
	oakBark    = &surface{"bark", furrowedBark, false, &color{0.38, 0.36, 0.31}}
	spruceBark = &surface{"bark", furrowedBark, false, &color{0.33, 0.29, 0.25}}
	pineBark   = &surface{"bark", furrowedBark, false, &color{0.43, 0.36, 0.29}}
	paleBark   = &surface{"bark", furrowedBark, false, &color{0.45, 0.44, 0.38}}
	birchBark  = &surface{"bark", paperyBark, false, &color{0.76, 0.75, 0.70}}
	palmBark   = &surface{"bark", ringedBark, false, &color{0.50, 0.44, 0.35}}

	oakLeaves    = &surface{"leaves", lobedSpray, true, nil}
	smallLeaves  = &surface{"leaves", smallSpray, true, nil}
	largeLeaves  = &surface{"leaves", largeSpray, true, nil}
	narrowLeaves = &surface{"leaves", narrowSpray, true, nil}
	pineNeedles  = &surface{"needles", needleTufts, true, nil}
	spruceBoughs = &surface{"needles", needleBough, true, nil}
	palmFronds   = &surface{"fronds", palmFrond, true, nil}
)

// crown is an ellipsoid of lobes, each a cluster of leaf cards at the end of a limb.
type crown struct {
	center, radii vec
	lowest        float64 // the Y of the lowest lobe on the unit sphere
	lobes, cards  int     // cards in each lobe
	lobeRadii     vec
	cardSize      float64
	hang          float64 // how much the cards point down
	level         float64 // how much they face the sky
	leaves        *surface
}

// lobeCenter spreads the lobes over the crown on a jittered Fibonacci spiral, from the top down.
func (b *builder) lobeCenter(c *crown, k int) vec {
	y := exact.Mix(1, c.lowest, float64(k)/float64(c.lobes-1))
	d := horizontal(goldenTurn*float64(k) + b.random(-0.06, 0.06)).Scale(math.Sqrt(1 - y*y)).Add(vec{Y: y})
	return c.center.Add(stretched(d, c.radii.Sub(c.lobeRadii)).Scale(b.random(0.75, 1.12)))
}

func stretched(v, by vec) vec { return vec{X: v.X * by.X, Y: v.Y * by.Y, Z: v.Z * by.Z} }
func shrunk(v, by vec) vec    { return vec{X: v.X / by.X, Y: v.Y / by.Y, Z: v.Z / by.Z} }

// lobe adds a cluster of cards. Their normals are bent toward those of the lobe and the crown, and they are darker low down
// and deep inside, so that they shade as a volume.
func (b *builder) lobe(c *crown, center vec) {
	size, own := b.random(0.7, 1.25), b.random(0.88, 1.06)
	for range c.cards {
		out, shade := b.direction(-0.7), own*b.random(0.93, 1.05)
		along := out.Add(b.direction(-1).Scale(0.7)).Sub(vec{Y: c.hang})
		along.Y *= 1 - c.level
		facing := b.direction(-1).Scale(1 - c.level).Add(vec{Y: 0.3 + c.level}).Add(out.Scale(0.4))
		at := center.Add(stretched(out, c.lobeRadii).Scale(size * b.random(0.3, 0.8)))
		b.card(c.leaves, at, along.Unit(), facing, c.cardSize*b.random(0.8, 1.15), func(p vec) (vec, float64) {
			inCrown, inLobe := shrunk(p.Sub(c.center), c.radii), shrunk(p.Sub(center), c.lobeRadii)
			normal := inCrown.Scale(0.8).Add(inLobe.Unit().Scale(0.6)).Add(vec{Y: 0.45})
			return normal, shade * (0.54 + 0.36*min(inCrown.Len(), 1) + 0.12*exact.Clamp(inLobe.Y, -1, 1))
		})
	}
}

// trunk is a tapering stem with a flared foot.
type trunk struct {
	bark          *surface
	top           vec
	radius, flare float64 // at breast height; the foot's as a multiple of it
	fork          float64 // the share of its height at which limbs begin
	control       vec     // of its curve
	kinks         [6]vec  // offsets from that curve, at equal steps from foot to top
}

func (t *trunk) at(share float64) section {
	steps := share * float64(len(t.kinks)-1)
	k := min(int(steps), len(t.kinks)-2)
	kink := t.kinks[k].Add(t.kinks[k+1].Sub(t.kinks[k]).Scale(steps - float64(k)))
	return section{bezier(vec{}, t.control, t.top, share).Add(kink), t.radius * (1 - 0.45*share - 0.45*share*share)}
}

// trunk bends a trunk at random by up to bend metres, and adds it.
func (b *builder) trunk(t *trunk, bend float64) {
	t.control = t.top.Scale(0.5).Add(horizontal(b.random(0, 1)).Scale(bend * b.random(0.5, 1)))
	for k := 2; k < len(t.kinks)-1; k++ {
		t.kinks[k] = horizontal(b.random(0, 1)).Scale(bend * b.random(0.1, 0.35))
	}
	foot := t.radius * min(t.flare, 1.4) // the roots make the rest of the flare
	sections := []section{{vec{Y: -1}, 1.3 * foot}, {vec{}, foot}}
	for _, share := range []float64{0.07, 0.2, 0.4, 0.6, 0.8, 1} {
		sections = append(sections, t.at(share))
	}
	b.tube(t.bark, 10, sections...)
}

// tree adds a trunk, and a limb from it to each lobe of a crown.
func (b *builder) tree(t trunk, bend float64, c crown) {
	b.trunk(&t, bend)
	for k := range c.lobes {
		end := b.lobeCenter(&c, k)
		reach := math.Hypot(end.X-t.top.X, end.Z-t.top.Z)
		start := t.at(exact.Clamp((end.Y-b.random(0.6, 1.1)*reach)/t.top.Y, t.fork*b.random(1, 1.25), 0.92))
		span := end.Sub(start.at)
		control := start.at.Add(stretched(span, vec{X: 0.6, Y: 0.3, Z: 0.6})).Add(b.direction(-1).Scale(0.14 * span.Len()))
		b.bough(t.bark, start.at, control, end, min(0.6*start.radius, 0.035*span.Len()+0.02), c.lobeRadii)
		b.lobe(&c, end)
	}
	b.roots(&t)
}

// bough adds a limb with elbows, and from its outer half the branches that spread through a lobe.
func (b *builder) bough(s *surface, from, control, to vec, radius float64, lobe vec) {
	sections, crook := limbSections(from, control, to, radius), 0.06*to.Sub(from).Len()
	for k := 1; k < len(sections)-1; k++ {
		sections[k].at = sections[k].at.Add(b.direction(-1).Scale(crook))
	}
	b.tube(s, 5, sections...)
	for _, fork := range sections[2:4] {
		tip := to.Add(stretched(b.direction(-0.3), lobe))
		elbow := fork.at.Add(tip.Sub(fork.at).Scale(0.5)).Add(b.direction(-1).Scale(crook))
		if b.lod == Near {
			b.tube(s, 3, section{fork.at, 0.7 * fork.radius}, section{elbow, 0.45 * fork.radius}, section{tip, 0.1 * fork.radius})
		}
	}
}

// roots adds the ridges that run from a trunk's foot into the ground. With a wide flare they are buttresses.
func (b *builder) roots(t *trunk) {
	const count = 6
	for k := range count {
		out := horizontal((float64(k) + b.random(-0.25, 0.25)) / count)
		height, reach := t.radius*t.flare*t.flare*b.random(0.8, 1.2), t.radius*t.flare*b.random(1.9, 2.8)
		if b.lod == Near {
			start := t.at(height / t.top.Y).at.Add(out.Scale(0.3 * t.radius))
			b.tube(t.bark, 5, limbSections(start, out.Scale(0.5*t.radius*t.flare), out.Scale(reach).Sub(vec{Y: 0.25}), 0.7*t.radius)...)
		}
	}
}

// broadleaf is an oak 10 m tall: round, upright or spreading.
func broadleaf(b *builder) {
	radii := byForm(b, vec{X: 4.3, Y: 3.7, Z: 4.3}, vec{X: 3.5, Y: 4.2, Z: 3.7}, vec{X: 5, Y: 3.1, Z: 4.4})
	center := byForm(b, vec{Y: 6.2}, vec{X: 0.4, Y: 6.8}, vec{X: -0.5, Y: 5.8})
	b.tree(trunk{bark: oakBark, top: center.Add(vec{Y: 1.6}), radius: byForm(b, 0.26, 0.21, 0.3), flare: 1.45, fork: 0.28}, 0.6, crown{
		center: center, radii: radii, lowest: -0.65, lobes: 17, cards: 13, lobeRadii: vec{X: 1.4, Y: 1.1, Z: 1.4}, cardSize: 1.8, level: 0.15, leaves: oakLeaves,
	})
}

// birch is a slender tree 12 m tall, with white bark and hanging twigs.
func birch(b *builder) {
	center, width := byForm(b, vec{X: 0.3, Y: 7.8}, vec{X: -0.9, Y: 8.6}, vec{Z: 0.7, Y: 6.6}), byForm(b, 2.6, 2.2, 2.7)
	b.tree(trunk{bark: birchBark, top: center.Add(vec{Y: 3.4}), radius: 0.16, flare: 1.4, fork: 0.25}, 0.7, crown{
		center: center, radii: vec{X: width, Y: 4.4, Z: width}, lowest: -0.9, lobes: 16, cards: 10,
		lobeRadii: vec{X: 0.9, Y: 1.1, Z: 0.9}, cardSize: 1.5, hang: 0.9, leaves: smallLeaves,
	})
}

// pine is a Scots pine 16 m tall: a bare trunk under flat clusters of needles.
func pine(b *builder) {
	center, radii := byForm(b, vec{Y: 12}, vec{X: 0.8, Y: 13.8}, vec{Y: 9.5}), byForm(b, vec{X: 3.3, Y: 3.9, Z: 3.3}, vec{X: 3.7, Y: 2.8, Z: 3.2}, vec{X: 2.9, Y: 4.6, Z: 2.9})
	b.tree(trunk{bark: pineBark, top: center.Add(vec{Y: 0.8 * radii.Y}), radius: 0.24, flare: 1.3, fork: 0.35}, 0.45, crown{
		center: center, radii: radii, lowest: -0.85, lobes: 17, cards: 11, lobeRadii: vec{X: 1.2, Y: 0.55, Z: 1.2},
		cardSize: 1.55, hang: -0.4, level: 0.25, leaves: pineNeedles,
	})
}

// kapok is a rainforest tree 26 m tall: a pale, flared trunk under a wide dome.
func kapok(b *builder) {
	center, radii := byForm(b, vec{Y: 20}, vec{X: 1, Y: 23}, vec{Z: -1, Y: 16}), byForm(b, vec{X: 8.5, Y: 5.5, Z: 8.5}, vec{X: 9.5, Y: 4.5, Z: 8}, vec{X: 6.5, Y: 6, Z: 7})
	b.tree(trunk{bark: paleBark, top: center.Add(vec{Y: 2}), radius: byForm(b, 0.55, 0.65, 0.42), flare: 2.3, fork: 0.5}, 0.8, crown{
		center: center, radii: radii, lowest: -0.35, lobes: 17, cards: 15, lobeRadii: vec{X: 2.6, Y: 1.6, Z: 2.6}, cardSize: 3.1, level: 0.3, leaves: largeLeaves,
	})
}

// acacia is an umbrella thorn 7 m tall, which forks low under a flat crown.
func acacia(b *builder) {
	center, width := byForm(b, vec{Y: 5.9}, vec{X: 1.1, Y: 6.8}, vec{Z: 0.5, Y: 4.6}), byForm(b, 5.2, 4.6, 4.2)
	b.tree(trunk{bark: oakBark, top: center, radius: 0.22, flare: 1.3, fork: 0.3}, 0.8, crown{
		center: center, radii: vec{X: width, Y: 1.3, Z: width}, lowest: -0.35, lobes: 15, cards: 19, lobeRadii: vec{X: 1.6, Y: 0.55, Z: 1.6},
		cardSize: 1.7, level: 0.35, leaves: narrowLeaves,
	})
}

// conifer is a spruce 12 m tall: a spiral of boughs, which droop more the lower they are.
func conifer(b *builder) {
	height, width, bare := byForm(b, 12, 13, 10.8), byForm(b, 3.1, 2.6, 3.2), byForm(b, 2.9, 4.4, 2.2)
	stem := trunk{bark: spruceBark, top: vec{Y: height - 0.7}, radius: 0.16, flare: 1.4}
	b.trunk(&stem, 0.1)
	const boughs = 140
	for k := range boughs {
		t := float64(k) / (boughs - 1)
		length, own := exact.Mix(width, 0.45, math.Pow(t, 1.15))*b.random(0.55, 1.18), b.random(0.78, 1.08)
		b.frond(spruceBoughs, frond{
			root: vec{Y: exact.Mix(bare, height-0.55, t)}, out: horizontal(goldenTurn*float64(k) + b.random(-0.05, 0.05)),
			length: length, width: 0.35 + 0.36*length, rise: exact.Mix(-0.7, 0.15, t*t) + b.random(-0.2, 0.2), droop: -0.25, fold: 0.95, steps: 2,
		}, func(p vec) (vec, float64) {
			out := vec{X: p.X, Z: p.Z}.Scale(1 / length)
			return out.Add(vec{Y: 0.6}), own * (0.62 + 0.38*min(out.Len(), 1))
		})
	}
	for k := range 2 { // the leader
		b.cards = 0
		out := horizontal(float64(k) / 4)
		b.card(spruceBoughs, vec{Y: height - 0.45}, up, out, 0.9, func(vec) (vec, float64) { return up, 0.95 })
	}
}

// palm is a coconut palm 9 m tall, leaning a little.
func palm(b *builder) {
	top := byForm(b, vec{X: 1.3, Y: 8.2}, vec{X: 2.4, Y: 9}, vec{X: 0.4, Y: 6.4})
	stem := make([]section, 9)
	for k := range stem {
		t := float64(k) / float64(len(stem)-1)
		stem[k] = section{vec{X: top.X * t * (2 - t), Y: (top.Y+0.8)*t - 0.8}, 0.13 + 0.17*(1-t)*(1-t)*(1-t)}
	}
	b.tube(palmBark, 8, stem...)
	const fronds = 24
	for k := range fronds {
		age := float64(k) / (fronds - 1)
		rise, own := exact.Mix(1.9, -0.2, math.Sqrt(age)), b.random(0.9, 1.02)-0.15*age
		b.frond(palmFronds, frond{
			root: top, out: horizontal(goldenTurn * float64(k)), length: b.random(3.2, 3.8) - 0.9*math.Abs(rise), width: 1.3,
			rise: rise, droop: 0.6 + 0.2*rise, fold: 0.6, steps: 5,
		}, rosetteLighting(top, 3, own))
	}
}

// rosetteLighting shades leaves that spread from one point to a radius.
func rosetteLighting(center vec, radius, shade float64) lighting {
	return func(p vec) (vec, float64) {
		out := p.Sub(center).Scale(1 / radius)
		return out.Scale(0.6).Add(up), shade * (0.75 + 0.25*min(1.5*out.Len(), 1))
	}
}
