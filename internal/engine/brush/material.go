package brush

import (
	"fmt"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/builtin"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/material"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// roadMaterial is that of a road which names none.
const roadMaterial = "builtin:asphalt"

// materialPaint is the material that a brush lays down.
type materialPaint struct {
	index uint16 // in the palette
}

// compileMaterial is for a primitive that has its effect.
func (p *Primitive) compileMaterial(b *brushes.Brush, planet *terrain.Planet) error {
	name := b.Material
	if name == "" && p.effect.kind() == roadKind {
		name = roadMaterial
	}
	if name == "" || name == terrain.NoMaterial {
		return nil
	}
	index := material.Index(planet, name)
	if index < 0 {
		return fmt.Errorf("a brush uses the material %q, which planet %q does not have", name, planet.Name)
	}
	p.ownExtras().material = &materialPaint{uint16(index)}
	return nil
}

func (m *materialPaint) apply(b *block) {
	var mixes [batch.BlockSize]float64
	for i := range b.N {
		mixes[i] = b.ClampedWeight(i)
	}
	m.mixIn(b.batch, b.from, mixes[:b.N])
}

func (m *materialPaint) mixIn(b *batch.Batch, from int, mixes []float64) {
	own := b.PaintedPlane(m.index)
	mixToward(own, b.Painted, from, mixes)
}

// encode writes a built-in material by its name, since a later release may have more of them, and any other by its place
// among the planet's.
func (m *materialPaint) encode(w *serialization.Writer) {
	if own := int(m.index) - len(builtin.Materials); own >= 0 {
		w.Blob(nil)
		w.U32(own)
		return
	}
	w.Blob([]byte(builtin.Materials[m.index].Name))
}

func decodeMaterialPaint(r *serialization.Reader, planet *terrain.Planet) *materialPaint {
	if name := r.Blob(); len(name) > 0 {
		index, err := builtin.Index(string(name))
		r.Fail(err)
		return &materialPaint{uint16(index)}
	}
	own := r.U32()
	r.Require(own < len(planet.Materials), "a brush uses a material that the planet does not have")
	return &materialPaint{uint16(len(builtin.Materials) + own)}
}

// OnlyPaintsMaterial reports whether a query that does not read materials can leave the primitive out.
func (p *Primitive) OnlyPaintsMaterial() bool {
	return p.extras.material != nil && p.writes == 0 && !p.Shapes() && p.biome.action == biomeNone && p.color.painted == 0 && !p.extras.clears
}

// PaintsMaterial reports whether any primitive lays down an entry of the palette.
func (s *Set) PaintsMaterial(index int) bool { return s.materials[uint16(index)] > 0 }
