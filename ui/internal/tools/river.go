package tools

import (
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/drape"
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
type river struct {
	pen
	brims []float64 // for each point, the highest level at which the water stays within its banks
}

func (t *river) begin(e *editor.Editor, b *brushes.Brush) {
	b.Operation, b.FlattenToPath, b.InnerRatio = brushes.Flatten, true, 0.3
	b.FlattenHeight, b.WaterLevel = -t.height(e), new(0.0)
}

// extend gives every point a level, so that the water runs from the higher end to the lower and never climbs.
func (t *river) extend(e *editor.Editor, b *brushes.Brush) {
	s, n := e.Shape(), len(b.Path)
	for len(t.brims) < n { // points may have been inserted by their handles
		t.brims = append(t.brims, brim(e, b, s.Point(b.Path[len(t.brims)].At)))
	}
	t.brims = append(t.brims[:n-1], brim(e, b, s.Point(b.Path[n-1].At)))
	if n > 1 {
		// Where the ground dips between the last two points, both go down by as much.
		const steps = 10
		var excess float64
		for i, point := range drape.Way(s, s.Point(b.Path[n-2].At), s.Point(b.Path[n-1].At), steps) {
			excess = max(excess, t.brims[n-2]+(t.brims[n-1]-t.brims[n-2])*float64(i)/steps-brim(e, b, point))
		}
		for i := n - 2; i < n; i++ {
			if !e.Sample(s.Point(b.Path[i].At)).HasWater || i > 0 && i < n-1 {
				t.brims[i] = max(t.brims[i]-excess, seaLevel(e))
			}
		}
	}
	downstream, level := slices.All(t.brims), math.Inf(1)
	if t.brims[n-1] > t.brims[0] {
		downstream = slices.Backward(t.brims)
	}
	for i, brim := range downstream {
		level = min(level, brim)
		b.Path[i].Height = new(widget.Centimetres(level))
	}
}

// brim is the level of the water that a point is in, or else a little under the lowest bank round it.
func brim(e *editor.Editor, b *brushes.Brush, point terrain.Vec) float64 {
	if ground := e.Sample(point); ground.HasWater {
		return ground.Water
	}
	return max(lowestRound(e, point, b.Radius)+0.2*b.FlattenHeight, seaLevel(e))
}

func (t *river) Options(e *editor.Editor) {
	title(e)
	t.sizeOption(e, "Half width")
	t.heightOption(e, "Depth")
	t.finishOption(e)
}
