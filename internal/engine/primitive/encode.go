package primitive

import (
	"encoding/json"
	"hash/maphash"
	"sync"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/format/wire"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// The records written here are laid out in docs/cache-format.md.

const (
	flagLinear = 1 << iota
	flagWater
	flagMasksBiome
	flagMask
	flagMaskFlip
	flagCurve
)

const (
	flagClosed = 1 << iota
	flagFilled
	flagAccumulate
	flagOddOutside
)

// flags sets bit k for each true at position k.
func flags(set ...bool) (bits uint8) {
	for k, on := range set {
		if on {
			bits |= 1 << k
		}
	}
	return bits
}

// encode writes all but a filter's outcome. fieldIndex numbers the mask.
func (p *Primitive) encode(w *wire.Writer, fieldIndex func(*field.Field) int) {
	e := &p.effect
	w.U8(flags(e.linear, e.hasWater, e.masksBiome, p.mask != nil, p.mask != nil && p.mask.flip, p.curve != nil))
	w.Bytes = append(w.Bytes, e.levels, uint8(e.operation), uint8(e.biomeAction), e.biome, e.paints, e.inverts)
	w.F64(p.at[0], p.at[1], e.radius, e.innerRatio, e.border, e.opacity, e.amount, e.height, e.water, e.biomeAmount)
	for channel, value := range e.color {
		if e.paints>>channel&1 != 0 {
			w.F64(value)
		}
	}
	if m := p.mask; m != nil {
		w.U32(fieldIndex(m.field))
		w.F64(m.sin, m.cos, m.scale)
	}
	if c := p.curve; c != nil {
		w.U8(flags(c.closed, c.filled, c.accumulate, c.oddOutside))
		w.F64(c.endFalloff)
		w.U32(len(c.vertices))
		for _, v := range c.vertices {
			w.F64(v.point.X, v.point.Y, v.point.Z, v.along, v.width, v.strength, v.height, v.dwell)
		}
	}
}

var (
	hashSeed    = maphash.MakeSeed()
	hashBuffers = sync.Pool{New: func() any { return new(wire.Writer) }}
)

// seal gives a new primitive its key.
func (p *Primitive) seal() {
	w := hashBuffers.Get().(*wire.Writer)
	defer hashBuffers.Put(w)
	w.Bytes = w.Bytes[:0]
	p.encode(w, func(*field.Field) int { return 0 })
	p.key = maphash.Bytes(hashSeed, w.Bytes)
	if p.mask != nil {
		p.key = exact.Hash(p.key, maphash.Comparable(hashSeed, p.mask.field.Hash()))
	}
	if p.bake != nil {
		settings, _ := json.Marshal(p.bake.settings) // checked numbers always encode
		p.key = exact.Hash(p.key, maphash.Bytes(hashSeed, settings))
		p.bake.own = p.key
	}
}

func (o *Outcome) encode(w *wire.Writer) {
	w.F64(o.spacing, o.base)
	for _, n := range []int{o.x, o.y, o.columns, o.rows} {
		w.U32(n)
	}
	for _, tile := range o.tiles {
		if w.Bool(tile != nil); tile != nil {
			w.Planes(tile[:])
		}
	}
}

// Encode writes a set with no pending filter. The index is built afresh, so the bytes do not depend on the edits that
// led to the set.
func (s *Set) Encode(w *wire.Writer, fieldIndex func(*field.Field) int) {
	all := s.Near(nil, everywhere)
	numbers := make(map[*Primitive]int, len(all))
	fresh := NewSet(s.shape).editor()
	w.U32(len(all))
	for i, p := range all {
		numbers[p] = i
		fresh.insert(p)
		if p.encode(w, fieldIndex); p.bake != nil {
			p.bake.outcome.encode(w)
		}
	}
	if fresh.root != nil {
		fresh.root.encode(w, numbers)
	}
}

func (n *node) encode(w *wire.Writer, numbers map[*Primitive]int) {
	w.U32(len(n.entries))
	for _, e := range n.entries {
		w.U32(numbers[e.primitive])
		encodeBall(w, e.ball)
	}
	var present [8]bool
	for octant, child := range n.children {
		present[octant] = child != nil
	}
	w.U8(flags(present[:]...))
	for _, child := range n.children {
		if child != nil {
			child.encode(w, numbers)
		}
	}
}

func encodeBall(w *wire.Writer, b terrain.Ball) { w.F64(b.Center.X, b.Center.Y, b.Center.Z, b.Radius) }
