package materialpanel

import (
	"slices"
	"strings"

	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/builtin"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/materialview"
	"example.com/planetview/ui/internal/notify"
)

// reveal chooses a material, and brings its tile into view.
func (p *panel) reveal(name string) {
	p.choose(name)
	p.search, p.scrollToChosen = "", true
}

func (p *panel) add(label string, m terrain.GroundMaterial) {
	var name string
	if p.Session.Edit(label, func(planet *project.Planet) (err error) {
		name, err = planet.AddMaterial(m)
		return err
	}) {
		p.reveal(name)
	}
}

// copyChosen gives the copy of a built-in material that one as its base, and its mean colour to be changed.
func (p *panel) copyChosen() {
	m := terrain.NewGroundMaterial()
	if own := p.chosen(); own != nil {
		m = *setting.Clone(own)
	} else if i, err := builtin.Index(p.name); err == nil {
		m.Name, m.Base, m.MeanColor = format.Material(p.name), p.name, new(builtin.Materials[i].Color)
	}
	p.add("Copy material", m)
}

func (p *panel) rename(to string) {
	from := p.name
	if p.Session.Edit("Rename material", func(planet *project.Planet) error { return planet.RenameMaterial(from, to) }) {
		p.choose(p.chosen().Name)
	}
}

// describeUse says which biomes and how many brushes lay a material, or returns "" if none does.
func (p *panel) describeUse(name string) string {
	const maxNamed = 6
	var users []string
	for _, b := range p.settings().Biomes {
		if slices.ContainsFunc(b.Surfaces, func(s terrain.Surface) bool { return s.Material == name }) {
			users = append(users, b.Name)
		}
	}
	if len(users) > maxNamed {
		users = append(users[:maxNamed], format.Count(len(users)-maxNamed, "more biome"))
	}
	if brushes := p.Session.Planet().MaterialUsers(name); len(brushes) > 0 {
		users = append(users, format.Count(len(brushes), "brush"))
	}
	if len(users) == 0 {
		return ""
	}
	return "Used by " + strings.Join(users, ", ") + "."
}

// askToDelete deletes a material at once if nothing uses it, and otherwise asks what should take its place.
func (p *panel) askToDelete(name string) {
	replacement := ""
	remove := func() {
		p.Session.Edit("Delete material "+name, func(planet *project.Planet) error { return planet.RemoveMaterial(name, replacement) })
	}
	use := p.describeUse(name)
	if use == "" {
		remove()
		return
	}
	d := &notify.Dialog{
		Name: "delete_material", Title: "Delete " + name + "?", Text: use,
		Buttons: []notify.Button{{Label: "Delete", Do: remove, Enabled: func() bool { return replacement != name }}, notify.Cancel},
		Draw: func() {
			form.Row("Replace it with", "With nothing, its surfaces are removed and its brushes paint no material.", func(width float32) {
				p.Materials.Pick(materialview.Picker{Name: "delete_material.replacement", Others: []materialview.Other{{Label: "Nothing"}}}, &replacement, width)
			})
		},
	}
	if brushes := p.Session.Planet().MaterialUsers(name); len(brushes) > 0 {
		d.Buttons = slices.Insert(d.Buttons, 1, notify.Button{Label: "Select the brushes", Do: func() { p.Selection.SetBrushes(brushes) }})
	}
	p.Notices.ShowDialog(d)
}
