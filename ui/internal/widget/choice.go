package widget

import (
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/style"
)

// menuStyle draws content with the spacing of menus. Esc closes a menu.
func menuStyle(begin func() bool, end, content func()) {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, Size(7, 8))
	open := begin()
	imgui.PopStyleVar()
	if !open {
		return
	}
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, Size(6, 8))
	content()
	imgui.PopStyleVar()
	if KeyPressed(imgui.KeyEscape) {
		imgui.CloseCurrentPopup()
	}
	current.popups++
	end()
}

// Popup draws content in the popup of that name while it is open. imgui.OpenPopup opens it.
func Popup(name string, content func()) {
	menuStyle(func() bool { return imgui.BeginPopup(name) }, imgui.EndPopup, content)
}

// Menu is an entry of the menu bar.
func Menu(name, label string, content func()) {
	place := RectAt(imgui.CursorScreenPos(), imgui.Vec2{X: TextWidth(label), Y: imgui.FrameHeight()})
	NameRect(name, place)
	menuStyle(func() bool { return imgui.BeginMenu(label) }, imgui.EndMenu, content)
}

// Submenu is a menu item that opens another menu. ImGui parses its label, so that must not be a user's text.
func Submenu(name, label string, content func()) {
	NameRect(name, RectAt(imgui.CursorScreenPos(), imgui.Vec2{X: Px(22) + TextWidth(label), Y: imgui.FontSize()}))
	indent := strings.Repeat(" ", int(Px(23)/TextWidth("          ")*10+0.5))
	menuStyle(func() bool { return imgui.BeginMenuV(indent+label, current.disabled == 0) }, imgui.EndMenu, content)
}

// MenuItem is an item of a menu or a popup. A click closes the menu.
func MenuItem(name, label, shortcut string, checked bool) bool {
	label = Ellipsize(label, Px(420))
	width := Px(34) + TextWidth(label)
	if shortcut != "" {
		width += Px(28) + TextWidth(shortcut)
	}
	// A blank Selectable spans the popup but claims no width of its own.
	corner := imgui.CursorScreenPos()
	imgui.Dummy(imgui.Vec2{X: width})
	imgui.SetCursorScreenPos(corner)
	clicked := imgui.Selectable("##" + name)
	NameItem(name)
	r := ItemRect().Inset(Px(4), 0)
	if mark := r.CutLeft(Px(22)); checked {
		mark.Icon(style.IconCheck, 14, style.Text)
	}
	r.CutRight(Px(4))
	r.Text(label, style.Text, Left)
	r.Text(shortcut, style.TextMuted, Right)
	return clicked
}

// MenuOpen reports whether the last pass showed a menu or a popup.
func (t *Context) MenuOpen() bool { return t.popups > 0 }

// Dropdown is a field that shows a text and opens a popup with content.
func Dropdown(name, shown string, width float32, content func()) {
	if HitArea(name, imgui.Vec2{X: width, Y: imgui.FrameHeight()}) {
		imgui.OpenPopup(name)
	}
	ItemRect().paintBackground(style.Button)
	field := ItemRect()
	r := field
	r.CutRight(Px(20)).Icon(style.IconUnfolded, 14, style.TextMuted)
	r.CutLeft(Px(6))
	r.Text(shown, style.Text, Left)
	if imgui.IsPopupOpen(name) {
		room := imgui.MainViewport().Size()
		corner, pivot := imgui.Vec2{X: field.Min.X, Y: field.Max.Y}, imgui.Vec2{}
		tallest := room.Y - field.Max.Y
		if field.Min.Y > room.Y/2 {
			corner.Y, pivot.Y, tallest = field.Min.Y, 1, field.Min.Y
		}
		if field.Max.X > room.X*0.8 {
			corner.X, pivot.X = field.Max.X, 1
		}
		imgui.SetNextWindowPosV(corner, imgui.ConditionAlways, pivot)
		imgui.SetNextWindowSizeConstraints(imgui.Vec2{X: width}, imgui.Vec2{X: max(room.X, width), Y: max(tallest-Px(8), 1)})
		Popup(name, content)
	}
}

// Choice is a drop-down list, and reports a pick. Each option is named name + "/" + option. Label, which may be nil,
// gives an option's text.
func Choice(name string, value *string, options []string, label func(string) string, width float32) (picked bool) {
	if label == nil {
		label = func(option string) string { return option }
	}
	Dropdown(name, label(*value), width, func() {
		for i, option := range options {
			imgui.PushIDInt(i)
			if MenuItem(name+"/"+option, label(option), "", option == *value) {
				*value, picked = option, true
			}
			imgui.PopID()
		}
	})
	return picked
}

// ColorField edits three or four sRGB channels in 0..1, and reports a change. Channels that the user did not move
// keep their exact value.
func ColorField(name string, channels []float64, width float32) (changed bool) {
	if HitArea(name, imgui.Vec2{X: width, Y: imgui.FrameHeight()}) {
		imgui.OpenPopup(name)
	}
	ItemRect().Fill(style.RGB([3]float64(channels)))
	ItemRect().Outline(style.Hover)
	Popup(name, func() {
		before := [4]float32{3: 1}
		for i, c := range channels {
			before[i] = float32(c)
		}
		after := before
		flags := imgui.ColorPickerFlagsNoSidePreview | imgui.ColorPickerFlagsNoLabel |
			imgui.ColorPickerFlagsRGB | imgui.ColorPickerFlagsHEX | imgui.ColorPickerFlagsAlphaBar
		if len(channels) == 3 {
			flags |= imgui.ColorPickerFlagsNoAlpha
		}
		imgui.SetNextItemWidth(Px(230))
		imgui.ColorPicker4V("##picker", &after, flags)
		NameItem(name + "/picker")
		for i := range channels {
			if after[i] != before[i] {
				channels[i], changed = format.RoundToStep(max(0, min(float64(after[i]), 1)), 0.001), true
			}
		}
	})
	return changed
}
