package widget

import (
	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/style"
)

// typing is the one field that has the keyboard, and its text so far.
type typing struct {
	name, text string
	passes     int  // since it asked for the keyboard, which takes ImGui a pass or two to hand over
	missed     int  // passes in which the field was not drawn
	had        bool // it has had the keyboard
	next       bool // Tab was pressed: the next field that is drawn takes over
}

// StartTyping gives the keyboard to the field of that name, with a text selected in it.
func StartTyping(name, text string) { current.typing = typing{name: name, text: text} }

// Typing reports whether the field of that name has the keyboard.
func Typing(name string) bool { return current.typing.name == name }

// Entry is the text box of the field that StartTyping named. It returns the text once Enter, Tab or a click
// elsewhere has accepted it; Esc drops it.
func Entry(name string, width float32) (text string, accepted bool) {
	t := &current.typing
	if t.passes == 0 {
		imgui.SetKeyboardFocusHere()
	}
	t.passes++
	imgui.SetNextItemWidth(width)
	imgui.InputTextV("##entry "+name, &t.text, imgui.InputTextFlagsAutoSelectAll, nil)
	Name(name)
	Item().Outline(style.Accent)
	active, tabbed := imgui.IsItemActive(), imgui.IsKeyPressed(imgui.KeyIndex(imgui.KeyTab))
	t.had = t.had || active
	if active && !tabbed || !t.had && t.passes < 4 {
		return "", false
	}
	if active {
		imgui.ClearActiveID()
	}
	text, accepted = t.text, t.had && !imgui.IsKeyPressed(imgui.KeyIndex(imgui.KeyEscape))
	*t = typing{next: tabbed}
	return text, accepted
}

// takesOver reports whether Tab has just left the field before this one.
func takesOver() bool { return current.typing.next && current.disabled == 0 }

// TextField edits a text, which changes only when the typing is accepted. The hint shows while it is empty.
func TextField(name, hint string, value *string, width float32) (changed bool) {
	if takesOver() {
		StartTyping(name, *value)
	}
	if Typing(name) {
		text, accepted := Entry(name, width)
		if changed = accepted && text != *value; changed {
			*value = text
		}
		return changed
	}
	if Area(name, imgui.Vec2{X: width, Y: imgui.FrameHeight()}) {
		StartTyping(name, *value)
	}
	if imgui.IsItemHovered() {
		imgui.SetMouseCursor(imgui.MouseCursorTextInput)
	}
	Item().Fill(style.Field)
	if r := Item().Inset(Px(6), 0); *value == "" {
		r.Text(hint, style.TextDisabled, Left)
	} else {
		r.Text(*value, style.Text, Left)
	}
	return false
}

// FocusNext gives the keyboard to the next of ImGui's own text boxes, such as a LiveText.
func FocusNext() {
	imgui.SetKeyboardFocusHere()
	current.owed = 3
}

// LiveText edits a text that changes with each key, as a search does.
func LiveText(name, hint string, value *string, width float32) bool {
	imgui.SetNextItemWidth(width)
	changed := imgui.InputTextWithHintV("##"+name, hint, value, imgui.InputTextFlagsAutoSelectAll, nil)
	Name(name)
	return changed
}
