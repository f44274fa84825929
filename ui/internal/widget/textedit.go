package widget

import (
	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/style"
)

// textEdit is the state of the one field that has the keyboard focus.
type textEdit struct {
	name, text   string
	passes       int  // since it requested the focus, which takes ImGui one or two passes to grant
	hiddenPasses int  // passes in which the field was not drawn
	hadFocus     bool // ImGui has granted the focus
	tabbed       bool // Tab was pressed, so the next field that is drawn takes the focus
}

// BeginEdit gives the keyboard focus to the named field, with a text selected in it.
func BeginEdit(name, text string) {
	current.edit, current.typing = textEdit{name: name, text: text}, textHistory{}
}

// IsEditing reports whether the named field has the keyboard focus.
func IsEditing(name string) bool { return current.edit.name == name }

// EditBox draws the text box of the field that BeginEdit named. It returns the text once Enter, Tab or a click
// elsewhere has accepted it; Esc discards it.
func EditBox(name string, width float32) (text string, accepted bool) {
	t := &current.edit
	if t.passes == 0 {
		imgui.SetKeyboardFocusHere()
	}
	t.passes++
	imgui.SetNextItemWidth(width)
	imgui.InputTextV("##entry "+name, &t.text, imgui.InputTextFlagsAutoSelectAll|TextBoxFlags, undoable(name))
	NameItem(name)
	ItemRect().Outline(style.Accent)
	active, tabbed := imgui.IsItemActive(), KeyPressed(imgui.KeyTab)
	t.hadFocus = t.hadFocus || active
	if active && !tabbed || !t.hadFocus && t.passes < 4 {
		return "", false
	}
	if active {
		imgui.ClearActiveID()
	}
	text, accepted = t.text, t.hadFocus && !KeyPressed(imgui.KeyEscape)
	*t = textEdit{tabbed: tabbed}
	return text, accepted
}

// takesTabFocus reports whether Tab has just left the previous field, so that this one should take the focus.
func takesTabFocus() bool { return current.edit.tabbed && current.disabled == 0 }

// TextField edits a text, which changes only when the typing is accepted. The hint shows while it is empty.
func TextField(name, hint string, value *string, width float32) (changed bool) {
	if takesTabFocus() {
		BeginEdit(name, *value)
	}
	if IsEditing(name) {
		text, accepted := EditBox(name, width)
		if changed = accepted && text != *value; changed {
			*value = text
		}
		return changed
	}
	if HitArea(name, imgui.Vec2{X: width, Y: imgui.FrameHeight()}) {
		BeginEdit(name, *value)
	}
	if imgui.IsItemHovered() {
		imgui.SetMouseCursor(imgui.MouseCursorTextInput)
	}
	ItemRect().Fill(style.Field)
	if r := ItemRect().Inset(Px(6), 0); *value == "" {
		r.Text(hint, style.TextDisabled, Left)
	} else {
		r.Text(*value, style.Text, Left)
	}
	return false
}

// FocusNext gives the keyboard focus to the next of ImGui's own text boxes, such as a SearchField.
func FocusNext() {
	imgui.SetKeyboardFocusHere()
	current.pendingPasses = 3
}

// SearchField edits a text, and updates it at every key press.
func SearchField(name, hint string, value *string, width float32) bool {
	imgui.SetNextItemWidth(width)
	changed := imgui.InputTextWithHintV("##"+name, hint, value, imgui.InputTextFlagsAutoSelectAll|TextBoxFlags, undoable(name))
	NameItem(name)
	return changed
}
