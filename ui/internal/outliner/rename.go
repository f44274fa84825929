package outliner

import (
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/widget"
)

const renameField = "outliner.rename"

// renaming is the row whose name is being edited.
type renaming struct {
	row, text string
	started   bool
}

func (o *outliner) renameSelected() {
	b := o.Selection.Single()
	if !o.matcher()(b) {
		o.search, o.kind = "", 0
	}
	o.collapsed[b.Group], o.listKey = false, listKey{}
	o.rebuildRows()
	for _, r := range o.rowList {
		if r.kind == strokesRow && slices.Contains(r.brushes, b) && !o.expanded[r.key()] {
			o.toggleCollapsed(r)
		}
	}
	o.seenSelection = o.Selection.Version()
	o.rename(row{brushes: []*brushes.Brush{b}})
}

func (o *outliner) rename(line row) {
	switch line.kind {
	case strokesRow:
		o.toggleCollapsed(line)
		return
	case groupRow:
		o.renaming = renaming{row: line.name(), text: line.group}
	default:
		o.renaming = renaming{row: line.name(), text: brushinfo.Title(line.brushes[0])}
	}
	o.scrollTo = func(r row) bool { return r.kind == line.kind && r.name() == line.name() }
}

// drawRenaming reports whether it has drawn the field in place of the row's label.
func (o *outliner) drawRenaming(line row, r widget.Rect) bool {
	if !o.renaming.started {
		o.renaming.started = true
		widget.BeginEdit(renameField, o.renaming.text)
	}
	if !widget.IsEditing(renameField) {
		o.renaming = renaming{}
		return false
	}
	imgui.SetCursorScreenPos(r.Min)
	text, accepted := widget.EditBox(renameField, r.Size().X)
	switch text = strings.TrimSpace(text); {
	case !accepted || text == o.renaming.text:
	case line.kind == brushRow:
		o.Session.EditBrushes("Rename brush", line.brushes, func(b *brushes.Brush) { b.Name = text })
	case text == "":
	case len(line.brushes) == 0 && o.files[line.group] == "",
		o.Session.Edit("Rename group", func(p *project.Planet) error { return p.RenameGroup(line.group, text) }):
		o.Selection.Group = text
	}
	return true
}
