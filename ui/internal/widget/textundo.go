package widget

import (
	"unicode/utf8"

	"github.com/inkyblackness/imgui-go/v4"
)

// TextBoxFlags must be among the flags of every ImGui text box, whose callback must call UndoTyping.
//
// ImGui's own undo is turned off. It keeps its steps when the text is changed by a callback or between two edits, and
// replaying them then writes outside the text's buffer.
const TextBoxFlags = imgui.InputTextFlagsNoUndoRedo | imgui.InputTextFlagsCallbackAlways

// textHistory is the versions that the text of the last active box has had.
type textHistory struct {
	name     string
	versions []string // oldest first
	shown    int
}

// UndoTyping records the text of the named box, and applies the keys for undo and redo to it.
func UndoTyping(name string, data imgui.InputTextCallbackData) {
	const maxVersions = 256
	h, text := &current.typing, string(data.Buffer())
	if h.name != name {
		*h = textHistory{name: name, versions: []string{text}}
	}
	if text != h.versions[h.shown] {
		h.versions = append(h.versions[max(h.shown+2-maxVersions, 0):h.shown+1], text)
		h.shown = len(h.versions) - 1
	}
	io, z := imgui.CurrentIO(), KeyPressed(imgui.KeyZ)
	switch {
	case !io.KeyCtrlPressed() && !io.KeySuperPressed():
	case KeyPressed(imgui.KeyY) || z && io.KeyShiftPressed():
		h.shown = min(h.shown+1, len(h.versions)-1)
	case z:
		h.shown = max(h.shown-1, 0)
	}
	if restored := h.versions[h.shown]; restored != text {
		ReplaceText(data, restored)
		data.SetCursorPos(endOfChange(text, restored))
		data.SetSelectionStart(data.CursorPos())
		data.SetSelectionEnd(data.CursorPos())
	}
}

// endOfChange returns the offset in after from which on it ends as before does.
func endOfChange(before, after string) int {
	for after != "" {
		_, size := utf8.DecodeLastRuneInString(after)
		if len(before) < size || before[len(before)-size:] != after[len(after)-size:] {
			break
		}
		before, after = before[:len(before)-size], after[:len(after)-size]
	}
	return len(after)
}

// ReplaceText sets the text of a box from within its callback. If that changes it, the cursor goes to the end.
func ReplaceText(data imgui.InputTextCallbackData, text string) {
	if text != string(data.Buffer()) {
		data.DeleteBytes(0, len(data.Buffer()))
		data.InsertBytes(0, []byte(text))
	}
}

// KeyPressed reports whether one of ImGui's keys, such as imgui.KeyEnter, went down in this pass.
func KeyPressed(key int) bool { return imgui.IsKeyPressed(imgui.KeyIndex(key)) }

// undoable returns the callback of a text box that needs nothing else.
func undoable(name string) imgui.InputTextCallback {
	return func(data imgui.InputTextCallbackData) int32 {
		UndoTyping(name, data)
		return 0
	}
}
