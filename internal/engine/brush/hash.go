package brush

import (
	"math"
	"sync"

	"example.com/planetview/internal/base/digest"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

var hashBuffers = sync.Pool{New: func() any { return new(serialization.Writer) }}

// encodedHash hashes the primitive's record in the cache, with or without its curve, and the content of its images.
func (p *Primitive) encodedHash(withCurve bool) uint64 {
	w := hashBuffers.Get().(*serialization.Writer)
	defer hashBuffers.Put(w)
	w.Bytes = w.Bytes[:0]
	p.encodeSettings(w, func(*field.Field) int { return 0 })
	if withCurve && p.curve != nil {
		p.curve.Encode(w)
	}
	if p.mask != nil {
		content := p.mask.Field.Hash()
		w.Bytes = append(w.Bytes, content[:]...)
	}
	if l := p.extras.layers; l != nil {
		w.U64(uint64(l.planetSeed))
		for i := range l.settings {
			if image := l.settings[i].Image; image != nil {
				content := image.Hash()
				w.Bytes = append(w.Bytes, content[:]...)
			}
		}
	}
	if c := p.extras.where; c != nil {
		c.encodeContext(w)
	}
	return digest.Of(w.Bytes)
}

func (p *Primitive) computeHash() {
	unpainted := *p
	unpainted.biome, unpainted.color = biomePaint{}, colorPaint{}
	if p.extras.material != nil {
		unpainted.extras = new(*p.extras)
		unpainted.extras.material = nil
	}
	p.hash = unpainted.encodedHash(true)
	if p.bake != nil {
		p.hash = exact.Hash(p.hash, p.hashSettings())
		p.bake.settingsHash = p.hash
	}
}

// withPaint adds the primitive's biome, colour and material to a hash. Its own hash leaves them out, so that a change of paint, or of
// the list of biomes, bakes nothing that reads only heights.
func (p *Primitive) withPaint(hash uint64) uint64 {
	if b := &p.biome; b.action != biomeNone {
		hash = exact.Hash(exact.Hash(hash, uint64(b.action)<<16|uint64(b.index)<<8|uint64(kernel.Flag(b.masked))), math.Float64bits(b.amount))
	}
	if c := &p.color; c.painted != 0 {
		hash = exact.Hash(hash, uint64(c.painted)<<8|uint64(c.inverted))
		for _, value := range c.values {
			hash = exact.Hash(hash, math.Float64bits(value))
		}
	}
	if m := p.extras.material; m != nil {
		hash = exact.Hash(hash, 1<<32|uint64(m.index))
	}
	return hash
}

// grownFrom returns spheres round the only segments in which a freehand stroke differs from its earlier version, if
// that is all that has changed. Sculpting then rebuilds the ground at the cursor and not the whole stroke.
func (p *Primitive) grownFrom(old *Primitive) (changed []terrain.Ball, ok bool) {
	if p.curve == nil || old.curve == nil || p.order != old.order || p.bake != nil || p.section != nil || p.encodedHash(false) != old.encodedHash(false) {
		return nil, false
	}
	changed, ok = p.curve.GrownFrom(old.curve)
	for i := range changed {
		changed[i] = p.withEdge(changed[i])
	}
	return changed, ok
}
