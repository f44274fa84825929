package brush

import (
	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/earthwork"
	"example.com/planetview/internal/format/serialization"
)

func init() {
	operations[brushes.Road] = operation{
		compile: func(b *brushes.Brush) effect {
			return road{settings: earthwork.Road{MaxGrade: b.MaxGrade, BankAngle: b.BankAngle}}
		},
		check: checkLine, warn: warnOfLine,
	}
}

// road grades a surface that is level across, paves it with the brush's material, and clears it of foliage.
type road struct {
	planned
	settings earthwork.Road
}

var roadKind = registerEffect(effectKind{code: 15, name: "road", writes: batch.Height | batch.Cleared, decode: func(r *serialization.Reader) effect {
	return road{settings: earthwork.Road{MaxGrade: r.Finite(), BankAngle: r.Finite()}}
}})

func (road) kind() *effectKind { return roadKind }

func (e road) encode(w *serialization.Writer) {
	w.F64(e.settings.MaxGrade, e.settings.BankAngle)
}

func (e road) plan(p *Primitive, b *brushes.Brush, site *earthwork.Site, result *Baked) {
	result.line, result.Warnings = e.settings.Plan(site, p.course(b, site.Shape))
}

func (e road) build(p *Primitive, b *earthwork.Block, parts Parts, s *Scratch) {
	if parts&Shaping != 0 {
		p.line.ApplyRoad(b, &s.earthwork)
	}
	material := p.extras.material
	paves := parts&Materials != 0 && material != nil
	if parts&Paint == 0 && !paves {
		return
	}
	var mixes [batch.BlockSize]float64
	p.line.PaveRoad(b, &s.earthwork, func(i int, cover float64, cleared bool) {
		if mixes[i-b.From] = cover; cleared && parts&Paint != 0 {
			b.ScalarPlane(batch.Cleared)[i] = 1
		}
	})
	if paves && mixes != [batch.BlockSize]float64{} {
		material.mixIn(b.Batch, b.From, mixes[:b.To-b.From])
	}
}
