package tools

import (
	"example.com/planetview/brushes"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/widget"
)

func init() {
	editor.AddTool(editor.Tool{
		Name: "road", Label: "Road", Icon: widget.IconRoad, Shortcut: "R", Order: 104, Hint: splineHint,
		New: func() editor.Handler {
			t := &road{}
			t.pen = pen{kit: newKit(0.009, 0), begin: t.begin, extend: t.extend}
			return t
		},
	})
}

// road is a pen that levels the ground to its points, which start at the ground's height.
type road struct{ pen }

// begin surfaces the road with a biome made for that, if the planet has one, and otherwise with a dark tint.
func (t *road) begin(e *editor.Editor, b *brushes.Brush) {
	b.Operation, b.FlattenToPath, b.InnerRatio = brushes.Flatten, true, 0.6
	if i := biomeLike(e, "road", "gravel"); i >= 0 {
		b.Biome = e.BiomeNames()[i]
	} else {
		t.paint(b, [4]float64{0.62, 0.45, 0.42})
	}
}

func (t *road) extend(e *editor.Editor, b *brushes.Brush) {
	const causeway = 1.5 // metres above the sea
	last := &b.Path[len(b.Path)-1]
	last.Height = new(widget.Centimetres(max(e.Height(e.Shape().Point(last.At)), seaLevel(e)+causeway)))
}

func (t *road) Options(e *editor.Editor) {
	title(e)
	t.sizeOption(e, "Half width")
	t.finishOption(e)
}
