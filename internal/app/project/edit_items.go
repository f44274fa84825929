package project

import (
	"fmt"
	"slices"
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project/internal/itemtable"
	"example.com/planetview/terrain"
)

// Items is some of a planet's brushes and props, for reading only. No brush has the serial of a prop.
type Items struct {
	Brushes []*brushes.Brush
	Props   []*terrain.Prop
}

// Len counts both kinds.
func (list Items) Len() int { return len(list.Brushes) + len(list.Props) }

// Serials returns those of the brushes, and then those of the props.
func (list Items) Serials() []uint64 {
	return slices.Concat(itemtable.Serials(list.Brushes), itemtable.Serials(list.Props))
}

// undoLabel gives such labels as "Delete brush" and "Paste 2 brushes and 3 props".
func (list Items) undoLabel(verb string) string {
	var parts []string
	add := func(count int, noun, plural string) {
		if count == 1 {
			parts = append(parts, noun)
		} else if count > 1 {
			parts = append(parts, fmt.Sprint(count, " ", plural))
		}
	}
	add(len(list.Brushes), "brush", "brushes")
	add(len(list.Props), "prop", "props")
	return verb + " " + strings.Join(parts, " and ")
}

// Items returns the brushes of some serials in the order in which they apply, and the props in file order. Serials that
// name neither are passed over.
func (p *Planet) Items(serials ...uint64) Items {
	return Items{p.inOrder(serials), itemsOf(p.last.props, serials, compareSerials)}
}

// Remove deletes brushes and props.
func (p *Planet) Remove(serials ...uint64) error {
	list := p.Items(serials...)
	return p.change(list.undoLabel("Delete"), func(ps *planetState) error {
		ps.remove(list)
		return nil
	})
}

func (ps *planetState) remove(list Items) {
	ps.brushEditor().remove(list.Brushes)
	ps.propEditor().remove(list.Props)
}

// add adds copies of items, the brushes on top of all others, and returns them.
func (ps *planetState) add(list Items) (added Items, err error) {
	if added.Brushes, err = ps.insertOnTop(list.Brushes); err == nil {
		added.Props, err = ps.propEditor().insert(list.Props)
	}
	return added, err
}

// AddItems adds copies of brushes, on top of all others, and of props, and returns the copies. One without an id, or
// with one that is taken, gets a random id.
func (p *Planet) AddItems(label string, list Items) (added Items, err error) {
	err = p.change(label, func(ps *planetState) (err error) {
		added, err = ps.add(list)
		return err
	})
	if err != nil {
		return Items{}, err
	}
	return added, nil
}

// Duplicate adds copies of brushes and props, as AddItems does.
func (p *Planet) Duplicate(serials ...uint64) (Items, error) {
	list := p.Items(serials...)
	return p.AddItems(list.undoLabel("Duplicate"), list)
}

// MoveTo takes brushes and props to the same places on another planet, and returns them as they are there. A biome that
// they need goes with them, as one that is not natural.
func (p *Planet) MoveTo(to *Planet, serials ...uint64) (Items, error) {
	list := p.Items(serials...)
	if to == p || list.Len() == 0 {
		return list, nil
	}
	from, err := p.editableCopy()
	if err != nil {
		return Items{}, err
	}
	target, err := to.editableCopy()
	if err != nil {
		return Items{}, err
	}
	for _, b := range list.Brushes {
		if _, unknown := findBiome(target.settings, b.Biome); b.Biome != "" && unknown != nil {
			if _, err := target.addBiome(from.settings.Biomes[from.settings.BiomeIndex(b.Biome)]); err != nil {
				return Items{}, err
			}
		}
	}
	moved, err := target.add(list)
	if err != nil {
		return Items{}, err
	}
	from.remove(list)
	return moved, p.doc.edit(list.undoLabel("Move")+" to "+target.settings.Name, p.doc.current.with(from, target))
}
