package outliner

import (
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/propinfo"
	"example.com/planetview/ui/internal/widget"
)

const renameField = "outliner.rename"

// renaming is the row whose name is being edited.
type renaming struct {
	row, text string
	started   bool
}

func (o *outliner) renameSelected() {
	line, _ := o.selectedRow()
	o.collapsed[line.group], o.listKey = false, listKey{}
	if o.rebuildRows(); o.rowList.lineOf(line) < 0 {
		o.search, o.kind = "", 0
		o.rebuildRows()
	}
	if r := o.rowList.at(o.rowList.lineOf(line)); r.kind == strokesRow {
		o.toggleCollapsed(r)
	}
	o.seenSelection = o.Selection.Version()
	o.rename(line)
}

func (o *outliner) rename(line row) {
	switch line.kind {
	case strokesRow:
		o.toggleCollapsed(line)
		return
	case groupRow:
		o.renaming = renaming{row: line.name(), text: line.group}
	case propRow:
		o.renaming = renaming{row: line.name(), text: propinfo.Title(line.prop)}
	default:
		o.renaming = renaming{row: line.name(), text: brushinfo.Title(line.brushes[0])}
	}
	o.scrollTo = &line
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
	case line.kind == propRow:
		o.Session.EditProps("Rename prop", []*terrain.Prop{line.prop}, func(p *terrain.Prop) { p.Name = text })
	case text == "":
	case line.empty() && o.files[line.group] == "",
		o.Session.Edit("Rename group", func(p *project.Planet) error { return p.RenameGroup(line.group, text) }):
		o.Selection.Group = text
	}
	return true
}
