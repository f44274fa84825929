package biomepanel

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/notify"
	"example.com/planetview/ui/internal/widget"
)

func (p *panel) add(label string, b terrain.Biome) {
	var name string
	if p.Session.Edit(label, func(planet *project.Planet) (err error) {
		name, err = planet.AddBiome(b)
		return err
	}) {
		p.selectBiome(name)
	}
}

func (p *panel) startRenaming() {
	p.scrollToSelected = true
	widget.BeginEdit(renameField, p.name)
}

func (p *panel) rename(to string) {
	from, wasSoloed := p.selected().Name, p.soloed() == p.name
	if p.Session.Edit("Rename biome", func(planet *project.Planet) error { return planet.RenameBiome(from, to) }) && wasSoloed {
		p.solo(p.selected().Name)
	}
}

// move gives the selected biome another index.
func (p *panel) move(to int) {
	b := *p.selected()
	p.Session.EditSettings("Reorder biomes", func(s *terrain.Planet) {
		s.Biomes = slices.Insert(slices.Delete(s.Biomes, p.index, p.index+1), to, b)
	})
	p.selectBiome(b.Name)
}

// soloed returns the name of the biome that covers the planet, or "".
func (p *panel) soloed() string {
	if _, name := p.Session.Planet().Solo(); p.Session.Planet().Settings().BiomeIndex(name) >= 0 {
		return name
	}
	return ""
}

// solo shows one biome over the whole planet, or ends that for "". A banner says so, because the panel may be hidden.
func (p *panel) solo(name string) {
	for _, planet := range p.Session.Doc.Planets() {
		if _, other := planet.Solo(); other != "" && planet != p.Session.Planet() {
			p.Notices.Check(planet.SoloBiome(""))
		}
	}
	if p.Notices.CloseBanner("biome_solo"); p.Notices.Check(p.Session.Planet().SoloBiome(name)) && name != "" {
		p.Notices.ShowBanner(&notify.Banner{
			Name: "biome_solo", Text: "Solo: " + name + " covers the planet. Saves and exports are not affected.",
			Buttons: []notify.Button{{Label: "Show all biomes", Do: func() { p.solo("") }}},
		})
	}
}

// askToDelete says what uses a biome, and asks which biome its brushes and rules should use instead.
func (p *panel) askToDelete(b *terrain.Biome) {
	name, users := b.Name, p.Session.Planet().BiomeUsers(b.Name)
	others := slices.DeleteFunc(slices.Clone(p.biomes()), func(other terrain.Biome) bool { return other.Name == name })
	if !slices.ContainsFunc(others, func(other terrain.Biome) bool { return other.Natural }) {
		p.Notices.Alert("The biome cannot be deleted", errors.New(name+" is the planet's only natural biome: make another natural first"))
		return
	}
	choices, replacement := []string{""}, ""
	for _, other := range others {
		choices = append(choices, other.Name)
	}
	shares, _ := p.landCoverage()
	d := &notify.Dialog{
		Name: "delete_biome", Title: "Delete " + name + "?", Text: describeUse(b, shares[name], users),
		Buttons: []notify.Button{{Label: "Delete", Do: func() {
			if p.soloed() == name {
				p.solo("")
			}
			p.Session.Edit("Delete biome "+name, func(p *project.Planet) error { return p.RemoveBiome(name, replacement) })
		}}, notify.Cancel},
	}
	rules := rulesThatTest(name, others)
	if rules > 0 {
		d.Text += "\n\nOther biomes have a condition on it in " + format.Count(rules, "rule") + ". With no replacement, those apply without that condition."
	}
	if len(users) > 0 {
		d.Buttons = slices.Insert(d.Buttons, 1, notify.Button{Label: "Select the brushes", Do: func() { p.Selection.SetBrushes(users) }})
	}
	if len(users)+rules > 0 {
		d.Draw = func() {
			form.Row("Replace it with", "The biome that takes its place in those brushes and rules.", func(width float32) {
				widget.Choice("delete_biome.replacement", &replacement, choices, func(name string) string { return cmp.Or(name, "No biome") }, width)
			})
		}
	}
	p.Notices.ShowDialog(d)
}

// rulesThatTest counts the surfaces and foliage rules of some biomes that have a condition on another.
func rulesThatTest(name string, biomes []terrain.Biome) (rules int) {
	count := func(where []terrain.Condition) {
		if slices.ContainsFunc(where, func(c terrain.Condition) bool { return c.By == terrain.ByBiome && c.Biome == name }) {
			rules++
		}
	}
	for _, b := range biomes {
		for _, s := range b.Surfaces {
			count(s.Where)
		}
		for _, f := range b.Foliage {
			count(f.Conditions())
		}
	}
	return rules
}

func describeUse(b *terrain.Biome, share float64, users []*brushes.Brush) string {
	const maxNamed = 5
	text := "It is not natural, so the biome map stays as it is."
	if b.Natural {
		text = "Its land goes to the other natural biomes."
	}
	if share > 0 {
		text = "It covers " + format.Percent(share) + " of the land. " + text
	}
	if len(users) == 0 {
		return text + " No brush uses it."
	}
	var titles []string
	for _, user := range users[:min(len(users), maxNamed)] {
		titles = append(titles, brushinfo.Title(user))
	}
	if len(users) > maxNamed {
		titles = append(titles, fmt.Sprintf("and %d more", len(users)-maxNamed))
	}
	return fmt.Sprintf("%s\n\nIt is used by %s: %s.", text, format.Count(len(users), "brush"), strings.Join(titles, ", "))
}
