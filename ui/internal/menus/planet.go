package menus

import (
	"math"
	"slices"

	"example.com/planetview/assets"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/ui/internal/command"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/navigation"
	"example.com/planetview/ui/internal/notify"
	"example.com/planetview/ui/internal/session"
)

// Planet is the part of the Planet menu that visits, adds and removes planets.
type Planet struct {
	Session   *session.Session
	Navigator *navigation.Navigator
	Notices   *notify.Center
}

// Register adds the commands.
func (m Planet) Register(r *command.Registry) {
	hasSeveral := func() bool { return len(m.Session.Planets()) > 1 }
	r.Add(
		command.Command{Name: "planet.visit", Menu: "Planet", Order: 0, Label: "Fly to", ReadOnly: true, Items: m.planets},
		command.Command{
			Name: "planet.next", Menu: "Planet", Order: 1, Label: "Fly to the next", Shortcuts: command.Keys("PageDown"), ReadOnly: true,
			Enabled: hasSeveral,
			Run: func() {
				list := m.Session.Planets()
				m.Navigator.FlyToPlanet(list[(slices.Index(list, m.Session.Ground())+1)%len(list)])
			},
		},
		command.Command{Name: "planet.add", Menu: "Planet", Order: 100, Label: "Add a planet", Items: m.newPlanets},
		command.Command{
			Name: "planet.remove", Menu: "Planet", Order: 101, Label: "Remove this planet", Enabled: hasSeveral,
			Run: func() {
				if name := m.Session.Planet().Settings().Name; m.Notices.Check(m.Session.Doc.RemovePlanet(m.Session.Planet())) {
					m.Notices.ShowToast("Removed " + name + ". Undo brings it back")
				}
			},
		},
	)
}

func (m Planet) planets() (items []command.Command) {
	for _, p := range m.Session.Planets() {
		name := p.Snapshot().Settings().Name
		items = append(items, command.Command{
			Name: name, Label: name,
			Checked: func() bool { return m.Session.Ground() == p },
			Run:     func() { m.Navigator.FlyToPlanet(p) },
		})
	}
	return items
}

func (m Planet) newPlanets() (items []command.Command) {
	for _, name := range assets.PresetNames() {
		items = append(items, command.Command{Name: name, Label: format.Key(name), Run: func() { m.Notices.Check(m.addPlanet(name)) }})
	}
	return items
}

// addPlanet adds the first planet of a preset, without its brushes, well apart from the others along +X.
func (m Planet) addPlanet(preset string) error {
	source, err := project.New(preset, project.Options{})
	if err != nil {
		return err
	}
	defer source.Close()
	settings := setting.Clone(source.Planets()[0].Settings())
	edge := math.Inf(-1)
	for _, p := range m.Session.Doc.Planets() {
		edge = max(edge, p.Settings().Position[0]+6*p.Settings().Radius)
	}
	settings.Position = [3]float64{format.RoundSignificant(edge + 6*settings.Radius), 0, 0}
	added, err := m.Session.Doc.AddPlanet(settings)
	if err == nil {
		m.Navigator.FlyToPlanet(added.Ground())
	}
	return err
}
