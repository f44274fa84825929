package tools

import (
	"example.com/planetview/brushes"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tool"
)

// Road draws a road.
var Road = &tool.Tool{
	Name: "road", Label: "Road", Icon: style.IconRoad, Shortcut: "R", Group: drawGroup, Hint: penHint,
	New: func(c *tool.Context) tool.Handler {
		t := &road{maxGrade: brushes.New().MaxGrade}
		t.pen = newPen(newBrushSettings(c, 0.004, 0).withRadiusRange(3, 5), "road", t)
		return t
	},
}

type road struct {
	pen
	maxGrade float64
}

// begin paints the road with a road or gravel biome if the planet has one.
func (t *road) begin(b *brushes.Brush) {
	b.Operation, b.MaxGrade = brushes.Road, t.maxGrade
	var names []string
	for _, biome := range t.Session.Planet().Settings().Biomes {
		if !biome.Natural { // a natural one would hide the road where it crosses that biome
			names = append(names, biome.Name)
		}
	}
	if i := findBiome(names, "road", "gravel"); i >= 0 {
		b.Biome, b.InnerRatio = names[i], 0.8
	}
}

func (*road) extend(*brushes.Brush) {}

func (t *road) Options(bar tool.OptionsBar) {
	t.radiusOption(bar, "Half width")
	bar.Number("grade", tool.NumberField{Label: "Max grade", Tip: "The steepest that it climbs, as rise over run.", Max: 10, Width: 130}, &t.maxGrade)
	t.finishOption(bar)
}
