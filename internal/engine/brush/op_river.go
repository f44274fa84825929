package brush

import (
	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/earthwork"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

func init() {
	operations[brushes.River] = operation{
		compile: func(b *brushes.Brush) effect {
			return river{settings: earthwork.River{Depth: b.WaterDepth(), BankAngle: b.BankAngle, Meander: b.Meander}}
		},
		check: checkRiver, warn: warnOfLine,
	}
}

func checkRiver(b *brushes.Brush) []terrain.Problem {
	found := problems(checkLine(b))
	if b.Closed {
		found.add("closed", "a river runs from its first point to its last, and cannot be closed")
	}
	return found
}

// river cuts a channel whose water follows the ground down.
type river struct {
	planned
	settings earthwork.River
}

var riverKind = registerEffect(effectKind{code: 13, name: "river", writes: batch.Height, decode: func(r *serialization.Reader) effect {
	return river{settings: earthwork.River{Depth: r.Finite(), BankAngle: r.Finite(), Meander: r.Finite()}}
}})

func (river) kind() *effectKind { return riverKind }

func (e river) encode(w *serialization.Writer) {
	w.F64(e.settings.Depth, e.settings.BankAngle, e.settings.Meander)
}

func (e river) plan(p *Primitive, b *brushes.Brush, site *earthwork.Site, result *Baked) {
	result.line, result.Warnings = e.settings.Plan(site, p.course(b, site.Shape))
}

func (river) build(p *Primitive, b *earthwork.Block, parts Parts, s *Scratch) {
	if parts&Shaping != 0 {
		p.line.ApplyRiver(b, &s.earthwork)
	}
}
