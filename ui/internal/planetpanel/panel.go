// Package planetpanel is the Planet panel, and the commands that retune a planet under its brushes.
package planetpanel

import (
	"fmt"
	"reflect"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/tuning"
	"example.com/planetview/ui/internal/widget"
)

func init() {
	editor.AddPanel(editor.Panel{Name: "Planet", Dock: editor.Right, Order: 20, New: func() editor.Content { return editor.ContentFunc(draw) }})
}

func draw(e *editor.Editor) {
	settings(e, "name", "shape")
	radiusRow(e)
	settings(e, "length", "outside", "sea_level", "seed")
	if widget.Section("planet.section.continents", "Continents", true) {
		settings(e, "continents")
		commandButton(e, "planet.reroll_continents")
	}
	if widget.Section("planet.section.biome_map", "Biome map", true) {
		settings(e, "biome_map")
		commandButton(e, "planet.reroll_biomes")
	}
	if widget.Section("planet.section.layers", "Layers added everywhere", false) {
		tuning.LayerNotes(e, "planet", e.Planet().Settings().Layers)
		imgui.Indent()
		settings(e, "layer")
		commandButton(e, "planet.add_heightmap")
		imgui.Unindent()
	}
	if widget.Section("planet.section.sky", "Sky", false) {
		settings(e, "sky")
	}
	if widget.Section("planet.section.advanced", "Detail and position", false) {
		settings(e, "tile_size", "max_level")
		shape := e.Shape()
		widget.Paragraph(fmt.Sprintf("%d root chunks. At level %d, posts are %s apart.", len(shape.Roots()), shape.MaxLevel(),
			widget.Quantity(widget.Tidy(shape.Spacing(shape.MaxLevel())), "m")), widget.Faint)
		settings(e, "texture_clamp", "biome_index_in_red", "position")
	}
}

// settings shows some of the planet's settings. Structs among them show without a header.
func settings(e *editor.Editor, keys ...string) {
	form.Form[terrain.Planet]{
		Name: "planet", Host: e, Value: e.Planet().Settings(), Keys: keys, Inline: keys,
		Start: func(path string) (float64, bool) { return float64(e.Shape().MaxLevel()), path == "max_level" },
		OnChange: func(c form.Change) {
			tuning.Edit(e, c.Label, func(s *terrain.Planet) { *s = *form.Apply(c, s) })
		},
	}.Draw()
}

func radiusField() widget.Number {
	s := setting.Find(reflect.TypeFor[terrain.Planet](), "radius")
	return widget.Number{Unit: s.Unit, Low: s.Low, High: s.High}
}

func radiusRow(e *editor.Editor) {
	const tip, label = "Radius of the smooth surface. Changed here, hills and brushes keep their sizes.", "Resize…"
	form.Row("Radius", tip, func(width float32) {
		radius, gap := e.Planet().Settings().Radius, widget.Px(2)
		if radiusField().Draw("planet.radius", &radius, max(width+imgui.FrameHeight()-widget.ButtonWidth(label)-gap, 8)) {
			e.Edit("Resize planet", func(p *project.Planet) error { return p.Resize(radius, false) })
		}
		widget.Tip(tip)
		imgui.SameLineV(0, gap)
		if widget.Button("planet.resize.button", label) {
			e.Later(editor.FindCommand("planet.resize"))
		}
		widget.Tip("Change the radius, and choose whether everything scales with it.")
	})
}

// commandButton is a button for a command, while that is available.
func commandButton(e *editor.Editor, name string) {
	if c := editor.FindCommand(name); e.Can(c) && widget.WideButton(name+".button", c.Label, 0) {
		e.Later(c)
	}
}
