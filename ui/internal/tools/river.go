package tools

import (
	"example.com/planetview/brushes"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/widget"
)

func init() {
	editor.AddTool(editor.Tool{
		Name: "river", Label: "River", Icon: widget.IconRiver, Shortcut: "I", Order: 105, Hint: splineHint,
		New: func() editor.Handler {
			t := &river{}
			t.pen = pen{kit: newKit(0.014, 0.25), begin: t.begin, extend: t.extend}
			return t
		},
	})
}

// river is a pen that digs a bed under its points and fills it. Its points' heights are those of the water.
type river struct{ pen }

func (t *river) begin(e *editor.Editor, b *brushes.Brush) {
	b.Operation, b.FlattenToPath, b.InnerRatio = brushes.Flatten, true, 0.3
	b.FlattenHeight, b.WaterLevel = -t.height(e), new(0.0)
}

// extend sets the water a little under the banks, or level with the lake or sea that the point is in. The river keeps
// running the way that it began, uphill or down.
func (t *river) extend(e *editor.Editor, b *brushes.Brush) {
	n := len(b.Path)
	ground := e.Sample(e.Shape().Point(b.Path[n-1].At))
	level := max(ground.Height+0.4*b.FlattenHeight, seaLevel(e))
	if ground.HasWater {
		level = ground.Water
	}
	if first, previous := b.Path[0].Height, b.Path[max(n-2, 0)].Height; first != nil && previous != nil {
		if *previous < *first {
			level = min(level, *previous)
		} else if *previous > *first {
			level = max(level, *previous)
		}
	}
	b.Path[n-1].Height = new(widget.Centimetres(level))
}

func (t *river) Options(e *editor.Editor) {
	title(e)
	t.sizeOption(e)
	t.heightOption(e, "Depth")
	t.finishOption(e)
}
