package primitive

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/terrain"
)

// ShowsAt reports whether the primitive applies so many levels above the finest.
func (p *Primitive) ShowsAt(levelsAboveFinest int) bool {
	return p.effect.levels == 0 || levelsAboveFinest < int(p.effect.levels)
}

// ShapesLand reports whether the primitive has a part in ApplyLand.
func (p *Primitive) ShapesLand() bool { return p.effect.operation.shapesLand() }

// movesGround reports whether the primitive changes height, the replacing of cells aside.
func (p *Primitive) movesGround() bool { return p.effect.operation.movesGround() }

// ApplyLand does the work of a land or sea brush, between the generator's Begin and Finish.
func (p *Primitive) ApplyLand(b *procedural.Batch, shape *terrain.Shape, s *Scratch) {
	if !p.ShapesLand() {
		return
	}
	target := 0.0
	if p.effect.operation == opLand {
		target = 1
	}
	p.eachBlock(b, shape, s, func(from int, c *coverage) {
		for i, land := range b.Land[from:][:c.n] {
			b.Land[from+i] = exact.Mix(land, target, c.share(i))
		}
	})
}

// Apply does all the rest, on a batch that the generator has finished.
func (p *Primitive) Apply(b *procedural.Batch, shape *terrain.Shape, s *Scratch) {
	e := &p.effect
	paints := e.biomeAction == biomeReplace || e.biomeAction == biomeAdd
	shapes := e.operation != opNone && !e.operation.shapesLand()
	if !shapes && !paints && !e.hasWater && e.paints == 0 {
		return
	}
	p.eachBlock(b, shape, s, func(from int, c *coverage) {
		if e.operation == opCutout || e.operation == opFill {
			e.cut(b, from, c)
		} else if e.operation.isFilter() {
			p.bake.outcome.filter(b, from, e.amount, shape, s)
		} else if shapes {
			p.shapeHeight(b, from, shape, c)
		}
		if e.hasWater {
			p.flood(b.ScalarPlane(batch.Water)[from:], b.Height[from:], c)
		}
		if paints {
			e.paintBiome(b, from, c)
		}
		for channel := range e.color {
			if e.paints>>channel&1 != 0 {
				e.paintColor(b.ColorPlane(channel)[from:], channel, c)
			}
		}
	})
}

func (p *Primitive) shapeHeight(b *procedural.Batch, from int, shape *terrain.Shape, c *coverage) {
	e, heights := &p.effect, b.Height[from:][:c.n]
	low, high := shape.HeightLimits()
	for i, h := range heights {
		w := c.weight(i)
		if w == 0 {
			continue
		}
		switch e.operation {
		case opAdd:
			h += float64(e.amount * w)
		case opMultiply:
			h = exact.Mix(h, float64(h*e.amount), min(w, 1))
		case opFlatten:
			h = exact.Mix(h, e.amount, min(w, 1))
		case opFlattenPath:
			h = exact.Mix(h, c.height[i]+e.amount, min(w, 1))
		default:
			h = exact.Mix(h, exact.Clamp(p.planeHeight(b.Point(from+i), shape), low, high), min(w, 1))
		}
		heights[i] = exact.Clamp(h, low, high)
	}
}

// planeHeight returns the height at which the vertical through a point meets the brush's plane. A quarter of the way
// round the world it no longer does, and the height runs off to its limit.
func (p *Primitive) planeHeight(point terrain.Vec, shape *terrain.Shape) float64 {
	lean := max(shape.Up(point).Dot(p.frame.Up), 1e-12)
	return (p.effect.amount - point.Sub(p.frame.Origin).Dot(p.frame.Up)) / lean
}

func (e *effect) cut(b *procedural.Batch, from int, c *coverage) {
	holes := b.HolePlane()[from:]
	for i := range c.n {
		if w := c.weight(i); w > 0 && w >= e.amount {
			holes[i] = e.operation == opCutout
		}
	}
}

// flood sets the level of water, under the ground too, which carries its mesh into the shore. A lake drains no earlier
// water from ground that it does not cover. A river does, or the lake that it leaves would hang over its banks.
func (p *Primitive) flood(water, heights []float64, c *coverage) {
	river := p.curve != nil && p.curve.sloping
	for i := range c.n {
		level := p.effect.water + c.height[i]
		if drains := water[i] > heights[i] && level <= heights[i]; c.weight(i) > 0 && (river || !drains) {
			water[i] = level
		}
	}
}

// biomeWeight is the influence that paint and generation see.
func (e *effect) biomeWeight(c *coverage, i int) float64 {
	if e.masksBiome {
		return c.share(i)
	}
	return min(c.radial[i], 1)
}

func (e *effect) paintBiome(b *procedural.Batch, from int, c *coverage) {
	// Both modes are a mix toward the biome alone: adding k and dividing by 1 + k mixes by k / (1 + k).
	var shares [batch.BlockSize]float64
	for i := range c.n {
		k := float64(e.biomeWeight(c, i) * e.biomeAmount)
		if e.biomeAction == biomeAdd {
			k /= 1 + k
		}
		shares[i] = k
	}
	own := b.WeightPlane(e.biome)[from:]
	for _, plane := range b.Weights {
		for i, w := range plane[from:][:c.n] {
			// Thousands of coats would leave subnormal weights, which are very slow to multiply.
			if w *= 1 - shares[i]; w < 0x1p-200 {
				w = 0
			}
			plane[from+i] = w
		}
	}
	for i, k := range shares[:c.n] {
		own[i] += k
	}
}

func (e *effect) paintColor(plane []float64, channel int, c *coverage) {
	for i := range c.n {
		m := c.mask[i]
		if e.inverts>>channel&1 != 0 {
			m = 1 - m
		}
		plane[i] = exact.Mix(plane[i], e.color[channel], min(c.radial[i]*m, 1))
	}
}
