// Package biomepanel is the Biomes panel: the list of a planet's biomes, and the settings of the chosen one.
package biomepanel

import (
	"fmt"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/tuning"
	"example.com/planetview/ui/internal/widget"
	"example.com/planetview/ui/internal/worldmap"
)

func init() {
	editor.AddPanel(editor.Panel{Name: "Biomes", Dock: editor.Right, Order: 10, New: func() editor.Content { return &panel{} }})
}

type panel struct {
	// The chosen biome is known by its name, or by its place in the list once an undo has taken the name away.
	name  string
	index int

	reveal bool // the list is to scroll to the chosen biome
	moving bool // a row is being dragged
	page   int
	chart  chart
}

// pages divide a biome's settings.
var pages = []struct {
	name string
	draw func(*panel, *editor.Editor)
}{
	{"Place", (*panel).place}, {"Relief", (*panel).relief}, {"Look", (*panel).look}, {"Foliage", (*panel).foliage},
}

func biomes(e *editor.Editor) []terrain.Biome { return e.Planet().Settings().Biomes }

// chosen returns the chosen biome, for reading only, and brings its index up to date.
func (p *panel) chosen(e *editor.Editor) *terrain.Biome {
	list := biomes(e)
	if i := e.Planet().Settings().BiomeIndex(p.name); i >= 0 {
		p.index = i
	}
	p.index = min(p.index, len(list)-1)
	p.name = list[p.index].Name
	return &list[p.index]
}

func (p *panel) choose(name string) { p.name, p.reveal = name, true }

func (p *panel) Draw(e *editor.Editor) {
	worldmap.Of(e).Outlined = p.chosen(e).Name
	p.list(e)
	p.buttons(e)

	names := make([]string, len(pages))
	for i, page := range pages {
		names[i] = page.name
	}
	strip := widget.RectAt(imgui.CursorScreenPos(), imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: widget.Px(25)})
	strip.Fill(widget.Chrome)
	strip.CutTop(widget.Px(2))
	p.page = widget.Tabs("biomes.page.", strip.Inset(widget.Px(2), 0), names, p.page)
	imgui.PushIDInt(p.page)
	widget.Scroll("biomes.page", 0, func() { pages[p.page].draw(p, e) })
	imgui.PopID()
}

// settings shows some of the chosen biome's settings. Structs among them show without a header.
func (p *panel) settings(e *editor.Editor, keys ...string) {
	b := p.chosen(e)
	form.Form[terrain.Biome]{
		Name: "biome", Host: e, Value: b, Keys: keys, Inline: keys,
		Start: func(path string) (float64, bool) { return startValue(e, path) },
		OnChange: func(c form.Change) {
			edit(e, b.Name, c.Label, func(b *terrain.Biome) { *b = *form.Apply(c, b) })
		},
	}.Draw()
}

// edit changes the biome of a name, if it is still there: a file dialog answers late.
func edit(e *editor.Editor, name, label string, change func(*terrain.Biome)) {
	tuning.Edit(e, label+" of "+name, func(s *terrain.Planet) {
		if i := s.BiomeIndex(name); i >= 0 {
			change(&s.Biomes[i])
		}
	})
}

// startValue gives optional settings a first value that suits the planet.
func startValue(e *editor.Editor, path string) (float64, bool) {
	switch path {
	case "ring_radius":
		return widget.Tidy(e.Shape().Radius() / 2), true
	case "material.snow_line":
		_, peak := e.Snapshot().HeightRange()
		return widget.Tidy(0.5 * peak), true
	}
	return 0, false
}

func (p *panel) place(e *editor.Editor) {
	rings, tallest := e.Planet().Settings().BiomeMap.Layout == terrain.Rings, widget.Px(260)
	if !rings { // the chart and three rows need their room first
		spare := imgui.ContentRegionAvail().Y - widget.Px(leastChart+10) - 3*imgui.FrameHeightWithSpacing()
		tallest = max(widget.Px(110), min(spare, tallest))
	}
	worldmap.Of(e).Show(e, "biomes.map", tallest)
	p.settings(e, "natural")
	if !p.chosen(e).Natural {
		widget.Paragraph("It takes no land of its own. Paint it (the tree button above), or make it natural.", widget.Faint)
	}
	if rings {
		p.settings(e, "ring_radius", "blend_radius")
		widget.Paragraph("The natural biomes lie in rings, from the top of the list outward.", widget.Faint)
		return
	}
	p.chart.draw(e, p)
	p.settings(e, "climate")
}

func (p *panel) relief(e *editor.Editor) {
	tuning.LayerNotes(e, "biome", p.chosen(e).Layers)
	p.settings(e, "base_height", "layer")
}

func (p *panel) look(e *editor.Editor) {
	tuning.FileNote(e, "biome.material.albedo", p.chosen(e).Material.Albedo)
	p.settings(e, "material")
	widget.Heading("Water")
	p.settings(e, "water")
	widget.Heading("For the game")
	p.settings(e, "ground_class", "vertex_color")
}

func (p *panel) foliage(e *editor.Editor) {
	rules := p.chosen(e).Foliage
	for i, rule := range rules {
		tuning.FileNote(e, fmt.Sprintf("biome.foliage[%d]", i), rule.Mesh)
	}
	if !e.View.Foliage && slices.ContainsFunc(rules, func(f terrain.Foliage) bool { return f.Density > 0 }) {
		widget.Note("biome.foliage.hidden", "Foliage is switched off in the View menu.", widget.Caution)
	}
	p.settings(e, "foliage")
}
