package commands

import (
	"math"
	"slices"

	"example.com/planetview/assets"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/widget"
)

func init() {
	several := func(e *editor.Editor) bool { return len(e.Planets()) > 1 }
	editor.AddCommands(
		editor.Command{Name: "planet.visit", Menu: "Planet", Order: 0, Label: "Fly to", Viewing: true, Items: planets},
		editor.Command{
			Name: "planet.next", Menu: "Planet", Order: 1, Label: "Fly to the next", Shortcuts: editor.Keys("PageDown"), Viewing: true, Enabled: several,
			Run: func(e *editor.Editor) {
				list := e.Planets()
				e.Visit(list[(slices.Index(list, e.Ground())+1)%len(list)])
			},
		},
		editor.Command{Name: "planet.add", Menu: "Planet", Order: 100, Label: "Add a planet", Items: newPlanets},
		editor.Command{
			Name: "planet.remove", Menu: "Planet", Order: 101, Label: "Remove this planet", Enabled: several,
			Run: func(e *editor.Editor) {
				if name := e.Planet().Settings().Name; e.Check(e.Doc.RemovePlanet(e.Planet())) {
					e.Say("Removed " + name + ". Undo brings it back")
				}
			},
		},
	)
}

func planets(e *editor.Editor) (items []editor.Command) {
	for _, p := range e.Planets() {
		name := p.Snapshot().Settings().Name
		items = append(items, editor.Command{
			Name: name, Label: name,
			Checked: func(e *editor.Editor) bool { return e.Ground() == p },
			Run:     func(e *editor.Editor) { e.Visit(p) },
		})
	}
	return items
}

func newPlanets(*editor.Editor) (items []editor.Command) {
	for _, name := range assets.PresetNames() {
		items = append(items, editor.Command{Name: name, Label: form.Words(name), Run: func(e *editor.Editor) { e.Check(addPlanet(e, name)) }})
	}
	return items
}

// addPlanet adds the first planet of a preset, without its brushes, clear of the others.
func addPlanet(e *editor.Editor, preset string) error {
	source, err := project.New(preset, project.Options{})
	if err != nil {
		return err
	}
	defer source.Close()
	settings := setting.Clone(source.Planets()[0].Settings())
	edge := math.Inf(-1)
	for _, p := range e.Doc.Planets() {
		edge = max(edge, p.Settings().Position[0]+6*p.Settings().Radius)
	}
	settings.Position = [3]float64{widget.Tidy(edge + 6*settings.Radius), 0, 0}
	added, err := e.Doc.AddPlanet(settings)
	if err == nil {
		e.Visit(added.Ground())
	}
	return err
}
