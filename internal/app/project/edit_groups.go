package project

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/planetview/internal/app/project/internal/library"
)

// Group is the brushes and props that share a value of `group`, which in an include file is the file's name unless they say.
type Group struct {
	Name           string
	File           string // to which its new items go, from the project's folder; "" for the project itself
	Brushes, Props int
}

// Groups lists the groups by name, those that are only an empty file too. It looks at every brush.
func (p *Planet) Groups() []Group {
	counts := map[string]int{}
	for _, inc := range p.last.includes {
		counts[inc.group] = 0
	}
	for e := range p.last.brushes.All() {
		counts[e.Item.Group]++
	}
	props := p.PropsByGroup()
	for name := range props {
		counts[name] += 0
	}
	delete(counts, "")
	var groups []Group
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		g := Group{Name: name, Brushes: counts[name], Props: props[name].Len()}
		if i := p.last.includeOf(name); i >= 0 {
			g.File = library.FolderOf(p.doc.storage.path).Reference(p.doc.storage.pathOf(p.last.includes[i]))
		}
		groups = append(groups, g)
	}
	return groups
}

// SetGroup moves brushes and props to a group, and so to its file, or out of any for "".
func (p *Planet) SetGroup(group string, serials ...uint64) error {
	list := p.Items(serials...)
	return p.change(list.undoLabel("Group"), func(ps *planetState) error {
		return cmp.Or(ps.brushEditor().setGroup(list.Brushes, group), ps.propEditor().setGroup(list.Props, group))
	})
}

// RenameGroup renames a group, or merges it into another. Its file keeps its name.
func (p *Planet) RenameGroup(from, to string) error {
	to = normalizeName(to)
	return p.change("Rename group", func(ps *planetState) error {
		if i := ps.includeOf(from); i >= 0 && to != "" && ps.includeOf(to) < 0 {
			renamed := *ps.includes[i]
			renamed.group = to
			ps.includes = slices.Clone(ps.includes)
			ps.includes[i] = &renamed
		}
		return cmp.Or(ps.brushEditor().renameGroup(from, to), ps.propEditor().renameGroup(from, to))
	})
}

// GiveGroupFile moves a group to an include file of its own, which the next save writes beside the project.
func (p *Planet) GiveGroupFile(group string) error {
	group = normalizeName(group)
	return p.change("Give group a file", func(ps *planetState) error {
		if group == "" {
			return errors.New("a group needs a name to have a file")
		} else if ps.includeOf(group) >= 0 {
			return fmt.Errorf("the group %q has a file already", group)
		}
		inc := &include{id: p.doc.nextID(), group: group, sourceFile: sourceFile{path: p.doc.folder.Resolve(fileName(group) + ".toml")}}
		ps.includes = append(slices.Clone(ps.includes), inc)
		ps.moveToFile(func(own string, _ int) bool { return own == group }, inc.id)
		return nil
	})
}

// DropGroupFile brings the items of a group's file into the project itself. The file stays on the disk.
func (p *Planet) DropGroupFile(group string) error {
	return p.change("Drop group's file", func(ps *planetState) error {
		i := ps.includeOf(group)
		if i < 0 {
			return fmt.Errorf("the group %q has no file", group)
		}
		ps.moveToFile(func(_ string, fileID int) bool { return fileID == ps.includes[i].id }, 0)
		ps.includes = slices.Delete(slices.Clone(ps.includes), i, i+1)
		return nil
	})
}

func (ps *planetState) moveToFile(moves func(group string, fileID int) bool, fileID int) {
	ps.brushEditor().moveToFile(moves, fileID)
	ps.propEditor().moveToFile(moves, fileID)
}
