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
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/tuning"
	"example.com/planetview/ui/internal/widget"
	"example.com/planetview/ui/internal/worldmap"
)

func (p *panel) add(e *editor.Editor, label string, b terrain.Biome) {
	var name string
	if e.Edit(label, func(planet *project.Planet) (err error) {
		name, err = planet.AddBiome(b)
		return err
	}) {
		p.choose(name)
	}
}

func (p *panel) startRenaming() {
	p.reveal = true
	widget.StartTyping(renameField, p.name)
}

func (p *panel) rename(e *editor.Editor, to string) {
	from, wasSoloed := p.chosen(e).Name, soloed(e) == p.name
	if e.Edit("Rename biome", func(planet *project.Planet) error { return planet.RenameBiome(from, to) }) && wasSoloed {
		solo(e, p.chosen(e).Name)
	}
}

// move gives the chosen biome another index.
func (p *panel) move(e *editor.Editor, to int) {
	b := *p.chosen(e)
	tuning.Edit(e, "Reorder biomes", func(s *terrain.Planet) {
		s.Biomes = slices.Insert(slices.Delete(s.Biomes, p.index, p.index+1), to, b)
	})
	p.choose(b.Name)
}

// soloed returns the name of the biome that covers the planet, or "".
func soloed(e *editor.Editor) string {
	if _, name := e.Planet().Solo(); e.Planet().Settings().BiomeIndex(name) >= 0 {
		return name
	}
	return ""
}

// solo shows one biome over the whole planet, or all for "". A banner says so, since the panel may go out of sight.
func solo(e *editor.Editor, name string) {
	for _, planet := range e.Doc.Planets() {
		if _, other := planet.Solo(); other != "" && planet != e.Planet() {
			e.Check(planet.SoloBiome(""))
		}
	}
	if e.Withdraw("biome_solo"); e.Check(e.Planet().SoloBiome(name)) && name != "" {
		e.Announce(&editor.Banner{
			Name: "biome_solo", Text: "Solo: " + name + " covers the planet. Saves and exports are not affected.",
			Buttons: []editor.Button{{Label: "Show all biomes", Do: func() { solo(e, "") }}},
		})
	}
}

// askToDelete says what uses a biome, and asks what its brushes are to lay down instead.
func askToDelete(e *editor.Editor, b *terrain.Biome) {
	name, users := b.Name, e.Planet().BiomeUsers(b.Name)
	others := slices.DeleteFunc(slices.Clone(biomes(e)), func(other terrain.Biome) bool { return other.Name == name })
	if !slices.ContainsFunc(others, func(other terrain.Biome) bool { return other.Natural }) {
		e.Alert("The biome cannot be deleted", errors.New(name+" is the planet's only natural biome: make another natural first"))
		return
	}
	choices, replacement := []string{""}, ""
	for _, other := range others {
		choices = append(choices, other.Name)
	}
	shares, _ := landShares(e)
	d := &editor.Dialog{
		Name: "delete_biome", Title: "Delete " + name + "?", Text: describeUse(b, shares[name], users),
		Buttons: []editor.Button{{Label: "Delete", Do: func() {
			if soloed(e) == name {
				solo(e, "")
			}
			e.Edit("Delete biome "+name, func(p *project.Planet) error { return p.RemoveBiome(name, replacement) })
		}}, editor.Cancel},
	}
	if len(users) > 0 {
		d.Buttons = slices.Insert(d.Buttons, 1, editor.Button{Label: "Select the brushes", Do: func() { e.SelectBrushes(users) }})
		d.Draw = func() {
			form.Row("Replace it with", "The biome that takes its place in those brushes.", func(width float32) {
				widget.Choice("delete_biome.replacement", &replacement, choices, func(name string) string { return cmp.Or(name, "No biome") }, width)
			})
		}
	}
	e.Ask(d)
}

func describeUse(b *terrain.Biome, share float64, users []*brushes.Brush) string {
	const mostNamed = 5
	text := "It is not natural, so the biome map stays as it is."
	if b.Natural {
		text = "Its land goes to the other natural biomes."
	}
	if share > 0 {
		text = "It covers " + worldmap.Percent(share) + " of the land. " + text
	}
	if len(users) == 0 {
		return text + " No brush uses it."
	}
	var titles []string
	for _, user := range users[:min(len(users), mostNamed)] {
		titles = append(titles, brushinfo.Title(user))
	}
	if len(users) > mostNamed {
		titles = append(titles, fmt.Sprintf("and %d more", len(users)-mostNamed))
	}
	return fmt.Sprintf("%s\n\nIt is used by %s: %s.", text, brushinfo.Count(len(users), "brush"), strings.Join(titles, ", "))
}
