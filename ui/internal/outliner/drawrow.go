package outliner

import (
	"fmt"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/input"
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
	}
	return fmt.Sprint("outliner.brush/", r.key())
}

// current returns the latest versions of a row's brushes.
func (r row) current(planet *project.Planet) (list []*brushes.Brush) {
	for _, was := range r.brushes {
		if b := planet.Brush(was.Serial); b != nil {
			list = append(list, b)
		}
	}
	return list
}

// all reports whether a row has brushes, and all of them pass a test.
func (r row) all(has func(*brushes.Brush) bool) bool {
	return len(r.brushes) > 0 && !slices.ContainsFunc(r.brushes, func(b *brushes.Brush) bool { return !has(b) })
}

func (r row) selected(s *selection.Selection) bool {
	return r.all(func(b *brushes.Brush) bool { return s.Has(b.Serial) })
}

func (o *outliner) drawRow(i int, r widget.Rect) {
	line, side := o.rowList[i], r.Size().Y
	if line.kind == brushRow {
		if line.brushes = line.current(o.Session.Planet()); line.brushes == nil {
			return
		}
	}
	name, hovered := line.name(), imgui.IsWindowHovered() && r.Contains(imgui.MousePos())
	switch {
	case line.selected(o.Selection):
		r.Fill(style.Selection)
	case hovered:
		r.Fill(style.Button)
	}
	hidden := line.all(func(b *brushes.Brush) bool { return !b.Enabled })
	locked := line.all(func(b *brushes.Brush) bool { return b.Locked })
	if len(line.brushes) > 0 {
		if toggle(name+".hide", r.CutRight(side), style.IconShown, style.IconHidden, hidden, true, "Hide or show") {
			o.Session.ToggleHidden(line.current(o.Session.Planet()))
		}
		if toggle(name+".lock", r.CutRight(side), style.IconUnlocked, style.IconLocked, locked, hovered, "Lock or unlock") {
			o.Session.ToggleLocked(line.current(o.Session.Planet()))
		}
	}
	r.CutLeft(widget.Px(2 + 24*float32(line.depth)))
	if line.kind != brushRow {
		open := line.kind == groupRow && !o.collapsed[line.group] || line.kind == strokesRow && o.expanded[line.key()]
		if toggle(name+".fold", r.CutLeft(widget.Px(16)), style.IconFolded, style.IconUnfolded, open, true, "") {
			o.toggleCollapsed(line)
		}
	}
	if o.renaming.row == name && o.drawRenaming(line, r) {
		return
	}
	clicked := r.HitArea(name)
	o.drawLabel(line, r, hidden)
	o.handleMouse(i, clicked)
}

// toggle is a small switch within a row. While it is off, it is drawn only if shown is true.
func toggle(name string, r widget.Rect, off, on style.Icon, isOn, shown bool, tip string) bool {
	clicked := r.HitArea(name)
	widget.Tooltip(tip)
	icon, color := off, style.Text.Alpha(0.4)
	if isOn {
		icon, color = on, style.Text.Alpha(0.7)
	}
	if imgui.IsItemHovered() {
		color = style.Text
	}
	if isOn || shown {
		r.Icon(icon, 14, color)
	}
	return clicked
}

func (o *outliner) drawLabel(line row, r widget.Rect, hidden bool) {
	icon, iconColor, color, text, tip := style.IconFolder, style.TextMuted, style.Text, line.group, ""
	if hidden {
		iconColor, color = style.TextDisabled, style.TextDisabled
	}
	switch line.kind {
	case groupRow:
		tip = format.Count(len(line.brushes), "brush") + "."
		if file := o.files[line.group]; file != "" {
			icon, tip = style.IconFile, tip+" It is saved in "+file+"."
		}
		if line.group == o.Selection.Group {
			iconColor, color, tip = style.Highlight, style.Highlight, tip+" New brushes go here."
		}
	case strokesRow:
		icon, text = brushinfo.Icon(line.brushes[0]), format.Count(len(line.brushes), "stroke")
		if !sculpts(line.brushes[0]) {
			text = brushinfo.Title(line.brushes[0]) + ", " + text
		}
	default:
		b := line.brushes[0]
		icon, text = brushinfo.Icon(b), brushinfo.Title(b)
		if b.Texture != "" && b.Mask == nil {
			icon, iconColor, tip = style.IconWarning, style.Error, "Its image, "+b.Texture+", cannot be read."
		}
	}
	widget.Tooltip(tip)
	r.CutLeft(widget.Px(24)).Icon(icon, 16, iconColor)
	r.Text(text, color, widget.Left)
}

// handleMouse handles clicks on the row that was just drawn.
func (o *outliner) handleMouse(i int, clicked bool) {
	line := o.rowList[i]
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

// selectRow selects a row's brushes and makes its group the active one. Ctrl adds or removes them instead, and Shift
// selects a range of rows.
func (o *outliner) selectRow(i int, mods input.Mods) {
	line := o.rowList[i]
	chosen := line.brushes
	switch {
	case mods.Has(input.Shift):
		from := min(o.anchor, len(o.rowList)-1)
		chosen = nil
		for _, r := range o.rowList[min(from, i) : max(from, i)+1] {
			if r.kind != groupRow || o.collapsed[r.group] {
				chosen = append(chosen, r.brushes...)
			}
		}
	case mods.Has(input.Ctrl) && line.selected(o.Selection):
		dropped := map[uint64]bool{}
		for _, b := range line.brushes {
			dropped[b.Serial] = true
		}
		chosen = slices.DeleteFunc(slices.Clone(o.Selection.Brushes()), func(b *brushes.Brush) bool { return dropped[b.Serial] })
	case mods.Has(input.Ctrl):
		chosen, o.anchor = slices.Concat(o.Selection.Brushes(), chosen), i
	default:
		o.Selection.Group, o.anchor = line.group, i
	}
	o.Selection.SetBrushes(chosen)
	o.seenSelection = o.Selection.Version()
}
