package brush

import (
	"encoding/json"
	"sync"

	"example.com/planetview/internal/base/digest"
	"example.com/planetview/internal/base/exact"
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
	return digest.Of(w.Bytes)
}

func (p *Primitive) computeHash() {
	p.hash = p.encodedHash(true)
	if p.bake != nil { // the cache holds a filter's result and not its settings
		settings, _ := json.Marshal(p.bake.settings) // checked numbers always encode
		p.hash = exact.Hash(p.hash, digest.Of(settings))
		p.bake.settingsHash = p.hash
	}
}

// grownFrom returns spheres round the only segments in which a freehand stroke differs from its earlier version, if
// that is all that has changed. Sculpting then rebuilds the ground at the cursor and not the whole stroke.
func (p *Primitive) grownFrom(old *Primitive) (changed []terrain.Ball, ok bool) {
	if p.curve == nil || old.curve == nil || p.order != old.order || p.bake != nil || p.encodedHash(false) != old.encodedHash(false) {
		return nil, false
	}
	changed, ok = p.curve.GrownFrom(old.curve)
	for i := range changed {
		changed[i] = p.withEdge(changed[i])
	}
	return changed, ok
}
