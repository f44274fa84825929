package tools

import (
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/worldcheck"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tool"
)

// River draws a river from either end. The higher one is its source.
var River = &tool.Tool{
	Name: "river", Label: "River", Icon: style.IconRiver, Shortcut: "I", Group: drawGroup, Hint: penHint,
	New: func(c *tool.Context) tool.Handler {
		t := &river{}
		t.pen = newPen(newBrushSettings(c, 0.006, 0).withRadiusRange(2, 25).withDepth(brushes.DefaultRiverDepth), "river", t)
		t.neverCloses = true
		return t
	},
}

type river struct {
	pen
	meander float64
}

func (t *river) begin(b *brushes.Brush) {
	b.Operation, b.Depth, b.Meander = brushes.River, t.depth(brushes.DefaultRiverDepth), t.meander
}

// extend puts the source first, judging the two ends by the ground as it is without the river.
func (t *river) extend(b *brushes.Brush) {
	s := t.Session.Shape()
	ends := []terrain.Vec{s.Point(b.Path[0].At), s.Point(b.Path[len(b.Path)-1].At)}
	if before := t.Session.SampleBeneath(b, ends); worldcheck.Surface(&before[1]) > worldcheck.Surface(&before[0]) {
		slices.Reverse(b.Path)
	}
}

func (t *river) Options(bar tool.OptionsBar) {
	t.radiusOption(bar, "Half width")
	t.depthOption(bar)
	bar.Number("meander", tool.NumberField{Label: "Meander", Tip: "0 keeps to the path, and 1 winds as a lowland river does.", Max: 10, Width: 110}, &t.meander)
	t.finishOption(bar)
}
