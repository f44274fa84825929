package outliner

import (
	"fmt"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/internal/app/project"
	"example.com/planetview/ui/internal/widget"
)

const rowMenu = "outliner.menu"

func (o *outliner) drawMenu() {
	line := o.menuRow
	if line.kind == groupRow {
		o.groupMenu(line.group)
		imgui.Separator()
	}
	for _, name := range []string{
		"view.frame", "edit.rename", "edit.duplicate", "edit.copy", "edit.paste", "edit.hide", "edit.lock", "edit.solo",
		"edit.group", "edit.to_group", "edit.to_planet", "edit.delete",
	} {
		if line.kind == brushRow || line.kind == propRow || name != "edit.rename" {
			o.Commands.MenuItem(o.Commands.Find(name))
		}
	}
}

func (o *outliner) groupMenu(group string) {
	if widget.MenuItem("group.rename", "Rename the group", "", false) {
		o.rename(o.menuRow)
	}
	if hasFile := o.files[group] != ""; widget.MenuItem("group.file", "Keep it in a file of its own", "", hasFile) {
		o.Session.Edit("Change the file of "+group, func(p *project.Planet) error {
			if hasFile {
				return p.DropGroupFile(group)
			}
			return p.GiveGroupFile(group)
		})
	}
	if widget.MenuItem("group.dissolve", "Ungroup", "", false) {
		o.Session.Edit("Ungroup "+group, func(p *project.Planet) error {
			if o.files[group] != "" {
				if err := p.DropGroupFile(group); err != nil {
					return err
				}
			}
			return p.RenameGroup(group, "")
		})
		o.Selection.Group = ""
	}
}

// newGroup makes a group of the selected items, or an empty one, which then takes new ones.
func (o *outliner) newGroup() {
	groups, name := o.Session.Planet().Groups(), ""
	for n := 1; name == "" || slices.ContainsFunc(groups, func(g project.Group) bool { return g.Name == name }); n++ {
		name = fmt.Sprint("Group ", n)
	}
	if serials := o.Selection.Serials(); len(serials) > 0 {
		o.Session.Edit("New group", func(p *project.Planet) error { return p.SetGroup(name, serials...) })
	}
	o.Selection.Group, o.search, o.kind, o.seenSelection = name, "", 0, o.Selection.Version()
	o.rename(row{kind: groupRow, group: name})
}
