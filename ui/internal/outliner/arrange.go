package outliner

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

const (
	rowMenu     = "outliner.menu"
	renameField = "outliner.rename"
)

// drag is what a press on a row has become.
type drag struct {
	from                          int
	pressed, moving, double, menu bool
}

// dragRows carries the selected rows to another place in the order, or into a group.
func (o *outliner) dragRows(corner imgui.Vec2, height float32) {
	d := &o.drag
	if d.menu {
		imgui.OpenPopup(rowMenu)
		d.menu = false
	}
	if d.pressed && !d.moving && imgui.IsMouseDragging(0, float64(widget.Px(5))) && d.from < len(o.list) {
		if d.moving = true; !o.list[d.from].selected(o.Selection) {
			o.choose(d.from, 0)
		}
	}
	window, mouse := widget.RectAt(imgui.WindowPos(), imgui.WindowSize()), imgui.MousePos()
	rows := (mouse.Y - corner.Y) / height
	i := max(0, min(int(rows), len(o.list)-1))
	target, below := o.list[i], rows-float32(i) > 0.5
	if int(rows) >= len(o.list) && target.group != "" {
		target = row{kind: groupRow} // past the end is out of every group
	}
	switch {
	case !imgui.IsMouseDown(0):
		if d.moving && window.Contains(mouse) {
			o.drop(target, below)
		}
		d.pressed, d.moving = false, false
	case d.moving:
		mark := widget.RectAt(imgui.Vec2{X: corner.X, Y: corner.Y + float32(i)*height}, imgui.Vec2{X: window.Size().X, Y: height})
		if target.kind == groupRow && target.group != "" {
			mark.Outline(style.Highlight)
		} else if below {
			mark.CutBottom(widget.Px(2)).Fill(style.Highlight)
		} else {
			mark.CutTop(widget.Px(2)).Fill(style.Highlight)
		}
		if past := max(0, mouse.Y-window.Max.Y+height) + min(0, mouse.Y-window.Min.Y-height); past != 0 {
			imgui.SetScrollY(imgui.ScrollY() + past/4)
			o.Loop.RequestFrame(30 * time.Millisecond)
		}
	}
}

// drop puts the selected brushes in a row's group and, unless it is a header, just above or below it.
func (o *outliner) drop(target row, below bool) {
	serials := o.Selection.Serials()
	if len(serials) == 0 || target.kind != groupRow && target.selected(o.Selection) {
		return
	}
	o.Selection.Group = target.group
	o.Session.Edit("Rearrange "+format.Count(len(serials), "brush"), func(p *project.Planet) error {
		if err := p.SetGroup(target.group, serials...); err != nil || target.kind == groupRow {
			return err
		}
		// Lower in the list is earlier in the order.
		all, neighbour := p.Brushes(), target.brushes[0]
		if below {
			neighbour = target.brushes[len(target.brushes)-1]
		}
		next := slices.IndexFunc(all, func(b *brushes.Brush) bool { return b.Serial == neighbour.Serial })
		if !below {
			next++
		}
		for _, b := range all[max(next, 0):] {
			if !o.Selection.Has(b.Serial) {
				return p.Reorder(serials, b.Serial)
			}
		}
		return p.Reorder(serials, 0)
	})
}

func (o *outliner) drawMenu() {
	line := o.menu
	if line.kind == groupRow {
		o.groupMenu(line.group)
		imgui.Separator()
	}
	for _, name := range []string{
		"view.frame", "edit.rename", "edit.duplicate", "edit.copy", "edit.paste", "edit.hide", "edit.lock", "edit.solo",
		"edit.group", "edit.to_group", "edit.to_planet", "edit.delete",
	} {
		if line.kind == brushRow || name != "edit.rename" {
			o.Commands.MenuItem(o.Commands.Find(name))
		}
	}
}

func (o *outliner) groupMenu(group string) {
	if widget.MenuItem("group.rename", "Rename the group", "", false) {
		o.rename(o.menu)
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

// newGroup makes a group of the selected brushes, or an empty one, which then takes new brushes.
func (o *outliner) newGroup() {
	groups, name := o.Session.Planet().Groups(), ""
	for n := 1; name == "" || slices.ContainsFunc(groups, func(g project.Group) bool { return g.Name == name }); n++ {
		name = fmt.Sprint("Group ", n)
	}
	if serials := o.Selection.Serials(); len(serials) > 0 {
		o.Session.Edit("New group", func(p *project.Planet) error { return p.SetGroup(name, serials...) })
	}
	o.Selection.Group, o.search, o.kind, o.revealed = name, "", 0, o.Selection.Version()
	o.rename(row{kind: groupRow, group: name})
}

// renaming is the row whose name is being typed.
type renaming struct {
	row, text string
	started   bool
}

func (o *outliner) renameSelected() {
	b := o.Selection.Single()
	if !o.matcher()(b) {
		o.search, o.kind = "", 0
	}
	o.folded[b.Group], o.built = false, builtFor{}
	o.build()
	for _, r := range o.list {
		if r.kind == strokesRow && slices.Contains(r.brushes, b) && !o.unfolded[r.key()] {
			o.fold(r)
		}
	}
	o.revealed = o.Selection.Version()
	o.rename(row{brushes: []*brushes.Brush{b}})
}

func (o *outliner) rename(line row) {
	switch line.kind {
	case strokesRow:
		o.fold(line)
		return
	case groupRow:
		o.renaming = renaming{row: line.name(), text: line.group}
	default:
		o.renaming = renaming{row: line.name(), text: brushinfo.Title(line.brushes[0])}
	}
	o.reveal = func(r row) bool { return r.kind == line.kind && r.name() == line.name() }
}

// drawRenaming reports whether it has drawn the field in place of the row's label.
func (o *outliner) drawRenaming(line row, r widget.Rect) bool {
	if !o.renaming.started {
		o.renaming.started = true
		widget.StartTyping(renameField, o.renaming.text)
	}
	if !widget.Typing(renameField) {
		o.renaming = renaming{}
		return false
	}
	imgui.SetCursorScreenPos(r.Min)
	text, accepted := widget.Entry(renameField, r.Size().X)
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
