package outliner

import (
	"fmt"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/engine/prop"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/propinfo"
	"example.com/planetview/ui/internal/selection"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

// name is the name of a row's control.
func (r row) name() string {
	switch r.kind {
	case groupRow:
		return "outliner.group/" + r.group
	case strokesRow:
		return fmt.Sprint("outliner.strokes/", r.key())
	case propRow:
		return fmt.Sprint("outliner.prop/", r.prop.Serial)
	}
	return fmt.Sprint("outliner.brush/", r.key())
}

// serials returns those of a row's brushes and props.
func (r row) serials() []uint64 {
	if r.kind == propRow {
		return []uint64{r.prop.Serial}
	}
	return project.Items{Brushes: r.brushes, Props: r.props.Items()}.Serials()
}

func (r row) empty() bool { return r.kind != propRow && len(r.brushes)+r.props.Len() == 0 }

// all reports whether a row has items, and all of them pass their test.
func (r row) all(brushHas func(*brushes.Brush) bool, propHas func(*terrain.Prop) bool) bool {
	if r.kind == propRow {
		return propHas(r.prop)
	}
	return !r.empty() && !slices.ContainsFunc(r.brushes, func(b *brushes.Brush) bool { return !brushHas(b) }) &&
		(r.props.Len() == 0 || r.allProps(propHas))
}

func (r row) allProps(has func(*terrain.Prop) bool) bool {
	for e := range r.props.All() {
		if !has(e.Item) {
			return false
		}
	}
	return true
}

func (r row) selected(s *selection.Selection) bool {
	return r.all(func(b *brushes.Brush) bool { return s.Has(b.Serial) }, func(p *terrain.Prop) bool { return s.Has(p.Serial) })
}

func (o *outliner) drawRow(i int, r widget.Rect) {
	line, side, planet := o.rowList.at(i), r.Size().Y, o.Session.Planet()
	switch line.kind {
	case brushRow:
		if line.brushes = planet.Items(line.key()).Brushes; line.brushes == nil {
			return
		}
	case propRow:
		if line.prop = planet.Prop(line.prop.Serial); line.prop == nil {
			return
		}
	}
	name, hovered := line.name(), r.UnderPointer() && imgui.IsWindowHovered()
	switch {
	case line.selected(o.Selection):
		r.Fill(style.Selection)
	case hovered:
		r.Fill(style.Button)
	}
	hidden := line.all(func(b *brushes.Brush) bool { return !b.Enabled }, func(p *terrain.Prop) bool { return !p.Enabled })
	locked := line.all(func(b *brushes.Brush) bool { return b.Locked }, func(p *terrain.Prop) bool { return p.Locked })
	if !line.empty() {
		if toggle(name+".hide", r.CutRight(side), style.IconShown, style.IconHidden, hidden, true, "Hide or show") {
			o.Session.ToggleHidden(planet.Items(line.serials()...))
		}
		if toggle(name+".lock", r.CutRight(side), style.IconUnlocked, style.IconLocked, locked, hovered, "Lock or unlock") {
			o.Session.ToggleLocked(planet.Items(line.serials()...))
		}
	}
	r.CutLeft(widget.Px(2 + 24*float32(line.depth)))
	if line.kind == groupRow || line.kind == strokesRow {
		open := line.kind == groupRow && !o.collapsed[line.group] || line.kind == strokesRow && o.expanded[line.key()]
		if toggle(name+".fold", r.CutLeft(widget.Px(16)), style.IconFolded, style.IconUnfolded, open, true, "") {
			o.toggleCollapsed(line)
		}
	}
	if o.renaming.row == name && o.drawRenaming(line, r) {
		return
	}
	tip := o.addLabel(line, r, hidden)
	if o.drag.pressed && !r.UnderPointer() { // a row that is dragged stays ImGui's active item
		r.HitArea(name)
	} else if clicked, _ := r.PlainButton(name, tip); r.UnderPointer() {
		o.handleMouse(i, clicked)
	}
}

// toggle is a small switch within a row. While it is off, it is drawn only if shown is true.
func toggle(name string, r widget.Rect, off, on style.Icon, isOn, shown bool, tip string) bool {
	clicked, hovered := r.PlainButton(name, tip)
	icon, color := off, style.Text.Alpha(0.4)
	if isOn {
		icon, color = on, style.Text.Alpha(0.7)
	}
	if hovered {
		color = style.Text
	}
	if isOn || shown {
		r.Icon(icon, 14, color)
	}
	return clicked
}

// addLabel queues a row's label for drawLabels, and returns its tooltip.
func (o *outliner) addLabel(line row, r widget.Rect, hidden bool) string {
	icon, iconColor, color, text, tip := style.IconFolder, style.TextMuted, style.Text, line.group, ""
	if hidden {
		iconColor, color = style.TextDisabled, style.TextDisabled
	}
	switch line.kind {
	case groupRow:
		tip = propinfo.Count(len(line.brushes), line.props.Len()) + "."
		if file := o.files[line.group]; file != "" {
			icon, tip = style.IconFile, tip+" It is saved in "+file+"."
		}
		if line.group == o.Selection.Group {
			iconColor, color, tip = style.Highlight, style.Highlight, tip+" New brushes and props go here."
		}
	case strokesRow:
		icon, text = brushinfo.Icon(line.brushes[0]), format.Count(len(line.brushes), "stroke")
		if !sculpts(line.brushes[0]) {
			text = brushinfo.Title(line.brushes[0]) + ", " + text
		}
	case propRow:
		icon, text = style.IconProp, propinfo.Title(line.prop)
		if prop.Missing(line.prop) {
			icon, iconColor, tip = style.IconWarning, style.Error, "Its model, "+line.prop.Mesh+", cannot be read."
		}
	default:
		b := line.brushes[0]
		icon, text = brushinfo.Icon(b), brushinfo.Title(b)
		if b.Texture != "" && b.Mask == nil {
			icon, iconColor, tip = style.IconWarning, style.Error, "Its image, "+b.Texture+", cannot be read."
		}
	}
	iconRect := r.CutLeft(widget.Px(24))
	o.labels = append(o.labels, rowLabel{iconRect, r, icon, text, iconColor, color})
	return tip
}

// rowLabel is a row's icon and text. Each change of texture costs a draw call, so all the rows' are drawn together.
type rowLabel struct {
	iconRect, textRect widget.Rect
	icon               style.Icon
	text               string
	iconColor, color   style.Color
}

func (o *outliner) drawLabels() {
	for _, l := range o.labels {
		l.iconRect.Icon(l.icon, 16, l.iconColor)
	}
	for _, l := range o.labels {
		l.textRect.Text(l.text, l.color, widget.Left)
	}
	o.labels = o.labels[:0]
}

// handleMouse handles clicks on the row that was just drawn.
func (o *outliner) handleMouse(i int, clicked bool) {
	line := o.rowList.at(i)
	switch {
	case imgui.IsItemHovered() && imgui.IsMouseClicked(int(input.Right)):
		if !line.selected(o.Selection) {
			o.selectRow(i, 0)
		}
		o.menuRow, o.drag.menu = line, true
	case imgui.IsItemActivated() && imgui.IsMouseDoubleClicked(0) && o.Mods() == 0:
		o.drag = rowDrag{double: true}
	case imgui.IsItemActivated():
		o.drag = rowDrag{from: i, pressed: true}
	case clicked && o.drag.double:
		o.rename(line)
	case clicked && !o.drag.moving:
		o.selectRow(i, o.Mods())
	}
}

// selectRow selects a row's items and makes its group the active one. Ctrl adds or removes them instead, and Shift
// selects a range of rows.
func (o *outliner) selectRow(i int, mods input.Mods) {
	line := o.rowList.at(i)
	chosen := line.serials()
	switch {
	case mods.Has(input.Shift):
		from := min(o.anchor, o.rowList.lines-1)
		chosen = nil
		for k := min(from, i); k <= max(from, i); k++ {
			if r := o.rowList.at(k); r.kind != groupRow || o.collapsed[r.group] {
				chosen = append(chosen, r.serials()...)
			}
		}
	case mods.Has(input.Ctrl) && line.selected(o.Selection):
		dropped := map[uint64]bool{}
		for _, serial := range chosen {
			dropped[serial] = true
		}
		chosen = slices.DeleteFunc(o.Selection.Serials(), func(serial uint64) bool { return dropped[serial] })
	case mods.Has(input.Ctrl):
		chosen, o.anchor = slices.Concat(o.Selection.Serials(), chosen), i
	default:
		o.Selection.Group, o.anchor = line.group, i
	}
	o.Selection.Set(chosen...)
	o.seenSelection = o.Selection.Version()
}
