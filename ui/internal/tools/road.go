package tools

import (
	"example.com/planetview/brushes"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tool"
)

// Road draws a spline that flattens the ground to its points, each of which starts at the ground's height.
var Road = &tool.Tool{
	Name: "road", Label: "Road", Icon: style.IconRoad, Shortcut: "R", Group: drawGroup, Hint: penHint,
	New: func(c *tool.Context) tool.Handler {
		t := &road{}
		t.pen = newPen(newBrushSettings(c, 0.009, 0), "road", t)
		return t
	},
}

type road struct{ pen }

// begin paints the road with a road or gravel biome if the planet has one, and otherwise with a dark vertex colour.
func (t *road) begin(b *brushes.Brush) {
	b.Operation, b.FlattenToPath, b.InnerRatio = brushes.Flatten, true, 0.6
	names := t.Session.BiomeNames()
	if i := findBiome(names, "road", "gravel"); i >= 0 {
		b.Biome = names[i]
	} else {
		t.setColor(b, [4]float64{0.62, 0.45, 0.42})
	}
}

func (t *road) extend(b *brushes.Brush) {
	const seaClearance = 1.5 // metres; over the sea the road is a causeway
	last := &b.Path[len(b.Path)-1]
	last.Height = new(format.RoundCentimetre(max(t.Session.Height(t.Session.Shape().Point(last.At)), seaLevel(t.Session)+seaClearance)))
}

func (t *road) Options(bar tool.OptionsBar) {
	t.radiusOption(bar, "Half width")
	t.finishOption(bar)
}
