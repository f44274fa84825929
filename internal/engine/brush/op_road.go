package brush

import (
	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/earthwork"
	"example.com/planetview/internal/format/serialization"
)

func init() {
	operations[brushes.Road] = operation{
		compile: func(b *brushes.Brush) effect {
			e := road{settings: earthwork.Road{MaxGrade: b.MaxGrade, BankAngle: b.BankAngle}}
			if b.Biome == "" && b.Color == (brushes.Color{}) {
				e.tinted = 1<<len(roadTint) - 1
			}
			return e
		},
		check: checkLine, warn: warnOfLine,
	}
}

// road grades a surface that is level across, and clears it of foliage.
type road struct {
	planned
	settings earthwork.Road
	// tinted has a bit for each colour channel that takes roadTint, red lowest. A brush with paint of its own has none.
	tinted uint8
}

// roadTint is red, green and blue. Vertex colours multiply the ground's, so it darkens any ground, and browns it a little.
var roadTint = [3]float64{0.52, 0.42, 0.42}

var roadKind = registerEffect(effectKind{code: 15, name: "road", writes: batch.Height | batch.Cleared, decode: func(r *serialization.Reader) effect {
	return road{settings: earthwork.Road{MaxGrade: r.Finite(), BankAngle: r.Finite()}, tinted: r.U8()}
}})

func (road) kind() *effectKind { return roadKind }

func (e road) encode(w *serialization.Writer) {
	w.F64(e.settings.MaxGrade, e.settings.BankAngle)
	w.U8(e.tinted)
}

func (e road) plan(p *Primitive, b *brushes.Brush, site *earthwork.Site, result *Baked) {
	result.line, result.Warnings = e.settings.Plan(site, p.course(b, site.Shape))
}

func (e road) build(p *Primitive, b *earthwork.Block, parts Parts, s *Scratch) {
	if parts&Shaping != 0 {
		p.line.ApplyRoad(b, &s.earthwork)
	}
	if parts&Paint == 0 {
		return
	}
	p.line.PaveRoad(b, &s.earthwork, func(i int, cover float64, cleared bool) {
		if cleared {
			b.ScalarPlane(batch.Cleared)[i] = 1
		}
		for channel, tint := range roadTint {
			if e.tinted>>channel&1 != 0 {
				plane := b.ColorPlane(channel)
				plane[i] = exact.Mix(plane[i], tint, cover)
			}
		}
	})
}
