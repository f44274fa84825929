package planetpanel

import (
	"fmt"

	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/internal/format/raster"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/widget"
)

func init() {
	editor.AddCommands(
		editor.Command{
			Name: "planet.reroll_continents", Menu: "Planet", Order: 200, Label: "Reroll the continents",
			Enabled: func(e *editor.Editor) bool { return e.Planet().Settings().Continents != nil },
			Run:     func(e *editor.Editor) { e.Edit("Reroll continents", (*project.Planet).RerollContinents) },
		},
		editor.Command{
			Name: "planet.reroll_biomes", Menu: "Planet", Order: 201, Label: "Reroll the biome map",
			Run: func(e *editor.Editor) { e.Edit("Reroll biome map", (*project.Planet).RerollBiomeMap) },
		},
		editor.Command{Name: "planet.reroll_layer", Menu: "Planet", Order: 202, Label: "Reroll one layer", Items: layers},
		editor.Command{Name: "planet.resize", Menu: "Planet", Order: 300, Label: "Resize…", Run: askToResize},
		editor.Command{Name: "planet.add_heightmap", Menu: "Planet", Order: 301, Label: "Add a heightmap file…", Run: func(e *editor.Editor) {
			e.ChooseReference("file", func(reference string) { addHeightmap(e, reference) })
		}},
		editor.Command{
			Name: "planet.reseat", Menu: "Planet", Order: 400, Label: "Re-seat the selected brushes on the ground",
			Enabled: func(e *editor.Editor) bool { return len(e.Unlocked()) > 0 }, Run: reseat,
		},
	)
}

// layers lists a command for each layer of noise, the planet's own first.
func layers(e *editor.Editor) (items []editor.Command) {
	add := func(owner string, biome int, list []terrain.Layer) {
		for i, l := range list {
			if layer.ReadsImage(l.Kind) {
				continue
			}
			label := fmt.Sprintf("%s, layer %d", owner, i+1)
			items = append(items, editor.Command{
				Name: label, Label: label + "  ·  " + form.Words(string(l.Kind)),
				Run: func(e *editor.Editor) {
					e.Edit("Reroll "+label, func(p *project.Planet) error { return p.RerollLayer(biome, i) })
				},
			})
		}
	}
	s := e.Planet().Settings()
	add("Everywhere", -1, s.Layers)
	for i, b := range s.Biomes {
		add(b.Name, i, b.Layers)
	}
	return items
}

func askToResize(e *editor.Editor) {
	const scale, keep = "Scale everything", "Keep sizes"
	meanings := map[string]string{
		scale: "The same world at another size: every width and height changes in step, in the brushes too.",
		keep:  "Hills, continents and brushes keep their sizes. Brushes keep their places, and the land between them changes.",
	}
	radius, mode := e.Planet().Settings().Radius, scale
	e.Ask(&editor.Dialog{
		Name: "resize", Title: "Resize " + e.Planet().Settings().Name, Submits: true,
		Draw: func() {
			form.Row("Radius", "Type km for kilometres.", func(width float32) { radiusField().Draw("resize.radius", &radius, width) })
			form.Row("What is on it", meanings[mode], func(width float32) { widget.Choice("resize.mode", &mode, []string{scale, keep}, nil, width) })
			widget.Paragraph(meanings[mode], widget.Faint)
		},
		Buttons: []editor.Button{{Label: "Resize", Do: func() {
			e.Edit("Resize planet", func(p *project.Planet) error { return p.Resize(radius, mode == scale) })
		}}, editor.Cancel},
	})
}

// addHeightmap adds a layer. An image of shares, not of metres, gets a scale at which it shows.
func addHeightmap(e *editor.Editor, reference string) {
	const label = "Add heightmap"
	e.Edit(label, func(p *project.Planet) error {
		s, layer := setting.Clone(p.Settings()), terrain.NewLayer()
		layer.Kind, layer.File = terrain.Heightmap, reference
		s.Layers = append(s.Layers, layer)
		if err := p.SetSettings(label, s); err != nil {
			return err
		}
		last := len(s.Layers) - 1
		loaded := p.Settings().Layers[last].Image
		if loaded == nil {
			return nil // the panel says why, and a headerless file may only lack its layout
		}
		inMetres := raster.ReadEndings(func(f *raster.Format) bool { return f.Metres })
		if low, high := loaded.Range(); low >= 0 && high <= 1 && !editor.HasEnding(reference, inMetres) {
			s.Layers[last].Scale = widget.Tidy(min(s.Radius/20, 10000))
		}
		return p.SetSettings(label, s)
	})
	e.ShowPanel("Planet")
}

func reseat(e *editor.Editor) {
	before := e.Unlocked()
	if !e.Edit("Re-seat brushes", func(p *project.Planet) error { return p.Reseat(editor.Serials(before)...) }) {
		return
	}
	moved := 0
	for _, b := range before {
		if !setting.Equal(b, e.Planet().Brush(b.Serial)) {
			moved++
		}
	}
	if moved == 0 {
		e.Say("Nothing to re-seat: these brushes name no height, or stand on the ground already")
	} else {
		e.Say("Re-seated " + brushinfo.Count(moved, "brush"))
	}
}
