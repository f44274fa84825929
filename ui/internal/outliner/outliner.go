// Package outliner is the list of a planet's brushes, and the list of the edits that can be undone.
package outliner

import (
	"fmt"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/widget"
)

const panelName = "Brushes"

func init() {
	editor.AddPanel(editor.Panel{Name: panelName, Dock: editor.Left, New: func() editor.Content {
		return &outliner{view: view{folded: map[string]bool{}, unfolded: map[uint64]bool{}}}
	}})
	shown := func(e *editor.Editor) *outliner {
		e.ShowPanel(panelName)
		return e.Content(panelName).(*outliner)
	}
	editor.AddCommands(
		editor.Command{
			Name: "edit.find", Menu: "Edit", Order: 202, Label: "Find a brush", Shortcuts: editor.Keys("Ctrl+F"),
			Run: func(e *editor.Editor) { shown(e).finding = true },
		},
		editor.Command{
			Name: "edit.rename", Menu: "Edit", Order: 300, Label: "Rename", Shortcuts: editor.Keys("F2"),
			Enabled: func(e *editor.Editor) bool { return e.Only() != nil },
			Run:     func(e *editor.Editor) { shown(e).renameSelected(e) },
		},
		editor.Command{
			Name: "edit.group", Menu: "Edit", Order: 400, Label: "New group", Shortcuts: editor.Keys("Ctrl+G"),
			Run: func(e *editor.Editor) { shown(e).newGroup(e) },
		},
	)
}

type outliner struct {
	view
	list  []row
	built builtFor
	files map[string]string // of the groups that have one

	finding  bool   // the search field is to take the keyboard
	revealed uint64 // the version of the selection that was last scrolled to
	reveal   func(row) bool
	anchor   int // the row from which Shift+click selects
	renaming renaming
	drag     drag
	menu     row // whose menu is open
}

// builtFor is what the list was made from.
type builtFor struct {
	planet        *project.Planet
	revision      uint64
	count, kind   int
	search, group string
}

func (o *outliner) Draw(e *editor.Editor) {
	o.filters(e)
	o.follow(e)
	o.build(e)
	imgui.PushStyleColor(imgui.StyleColorChildBg, widget.Well.Vec4())
	widget.Scroll("outliner.list", -(imgui.FrameHeight() + widget.Px(4)), func() { o.drawList(e) })
	imgui.PopStyleColor()
	o.footer(e)
}

func (o *outliner) filters(e *editor.Editor) {
	if o.finding {
		widget.FocusNext()
		o.finding = false
	}
	width := widget.Px(74)
	widget.LiveText("outliner.search", "Search", &o.search, imgui.ContentRegionAvail().X-width-widget.Px(4))
	imgui.SameLineV(0, widget.Px(4))
	names := make([]string, len(kinds))
	for i, k := range kinds {
		names[i] = k.name
	}
	if name := names[o.kind]; widget.Choice("outliner.kind", &name, names, form.Words, width) {
		o.kind = slices.Index(names, name)
	}
	widget.Tip("Show one kind of brush.")
	if serials, _ := e.Planet().Solo(); len(serials) > 0 && widget.WideButton("outliner.unsolo", "End the solo of "+brushinfo.Count(len(serials), "brush"), 0) {
		e.Later(editor.FindCommand("edit.solo"))
	}
}

// follow arranges for a brush that was selected elsewhere to be scrolled to.
func (o *outliner) follow(e *editor.Editor) {
	if o.revealed == e.SelectionVersion() {
		return
	}
	o.revealed = e.SelectionVersion()
	if b := e.Only(); b != nil {
		if o.folded[b.Group] {
			o.fold(row{kind: groupRow, group: b.Group})
		}
		o.reveal = func(r row) bool {
			return r.kind != groupRow && slices.ContainsFunc(r.brushes, func(other *brushes.Brush) bool { return other.Serial == b.Serial })
		}
	}
}

// build makes the list again if need be. While a drag only changes brushes it keeps the old one, which is why a row
// looks its brushes up by their serials.
func (o *outliner) build(e *editor.Editor) {
	p := e.Planet()
	now := builtFor{p, e.Doc.Revision(), p.BrushCount(), o.kind, o.search, e.Group}
	if e.Editing() {
		now.revision = o.built.revision
	}
	if now == o.built {
		return
	}
	o.built, o.files = now, map[string]string{}
	groups := []string{e.Group}
	for _, g := range p.Groups() {
		groups, o.files[g.Name] = append(groups, g.Name), g.File
	}
	o.list = o.rows(o.list[:0], p.Brushes(), groups)
}

func (o *outliner) fold(r row) {
	if r.kind == groupRow {
		o.folded[r.group] = !o.folded[r.group]
	} else {
		o.unfolded[r.key()] = !o.unfolded[r.key()]
	}
	o.built = builtFor{}
}

func (o *outliner) drawList(e *editor.Editor) {
	height := imgui.FrameHeight()
	if o.reveal != nil {
		if i := slices.IndexFunc(o.list, o.reveal); i >= 0 {
			widget.ScrollTo(i, height)
			o.anchor = i
		}
		o.reveal = nil
	}
	if len(o.list) == 0 {
		text := "No brushes yet. Pick a tool above, and click the ground."
		if o.narrowed() {
			text = "No brush matches."
		}
		imgui.SetCursorPos(widget.Size(8, 8))
		widget.Paragraph(text, widget.Faint)
		return
	}
	corner := imgui.CursorScreenPos()
	widget.Rows(len(o.list), height, func(i int, r widget.Rect) { o.drawRow(e, i, r) })
	o.dragRows(e, corner, height)
	if imgui.IsWindowHovered() && imgui.IsMouseClicked(0) && imgui.MousePos().Y > corner.Y+float32(len(o.list))*height {
		e.Select()
		e.Group = ""
	}
	widget.Popup(rowMenu, func() { o.drawMenu(e) })
}

func (o *outliner) footer(e *editor.Editor) {
	for _, b := range []struct {
		icon    widget.Icon
		command string
	}{{widget.IconFolder, "edit.group"}, {widget.IconCopy, "edit.duplicate"}, {widget.IconSolo, "edit.solo"}, {widget.IconTrash, "edit.delete"}} {
		e.IconButton("outliner."+b.command, b.icon, b.command)
		imgui.SameLineV(0, widget.Px(2))
	}
	text := brushinfo.Count(e.Planet().BrushCount(), "brush")
	if n := len(e.Selected()); n > 1 {
		text = fmt.Sprintf("%d of %d", n, e.Planet().BrushCount())
	}
	imgui.Dummy(imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: imgui.FrameHeight()})
	imgui.PushFont(widget.Small)
	widget.Item().Text(text, widget.Faint, widget.Right)
	imgui.PopFont()
}
