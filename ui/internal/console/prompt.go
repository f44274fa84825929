package console

import (
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

const promptName = "console.input"

// prompt is the input box. While it has the keyboard focus, ImGui owns its text, which can then be changed only within
// a callback.
type prompt struct {
	history *[]string // oldest first

	text   string
	cursor int // in bytes, at the end of the last pass

	historyDepth int    // how many entries back in the history the text is from
	draft        string // what was typed before going back

	submit, newLine bool // Enter was pressed in this pass, to run the text or to start a line
	wantsFocus      bool
}

func (p *prompt) height() float32 {
	const maxShown = 6
	return imgui.FrameHeight() + widget.Px(3) + float32(min(strings.Count(p.text, "\n"), maxShown-1))*imgui.FontSize()
}

// draw returns the text that Enter has just finished, or "".
func (p *prompt) draw(width float32) (entered string) {
	const flags = widget.TextBoxFlags | imgui.InputTextFlagsCallbackCharFilter | imgui.InputTextFlagsAllowTabInput
	text := p.text
	p.submit, p.newLine = false, false
	if p.wantsFocus {
		p.wantsFocus = false
		widget.FocusNext()
	}
	imgui.InputTextMultilineV("##"+promptName, &text, imgui.Vec2{X: max(width, 1), Y: p.height()}, flags, func(data imgui.InputTextCallbackData) int32 {
		if data.EventFlag() == imgui.InputTextFlagsCallbackCharFilter {
			return p.filter(data)
		}
		widget.UndoTyping(promptName, data)
		p.text = string(data.Buffer())
		before, after := p.text[:min(p.cursor, len(p.text))], p.text[min(p.cursor, len(p.text)):]
		switch {
		case p.submit:
			entered = p.take()
			widget.ReplaceText(data, "")
		case p.newLine:
			data.InsertBytes(data.CursorPos(), []byte(indentAfter(p.text[:max(data.CursorPos()-1, 0)])))
		case widget.KeyPressed(imgui.KeyUpArrow) && (!strings.Contains(before, "\n") || p.recalled()):
			widget.ReplaceText(data, p.recall(1))
		case widget.KeyPressed(imgui.KeyDownArrow) && !strings.Contains(after, "\n"):
			widget.ReplaceText(data, p.recall(-1))
		}
		p.cursor = data.CursorPos()
		return 0
	})
	p.text = text
	if widget.NameItem(promptName); imgui.IsItemActive() {
		widget.ItemRect().Outline(style.Accent)
	}
	return entered
}

// filter swallows the line break of an Enter that finishes the text. Pasted line breaks pass.
func (p *prompt) filter(data imgui.InputTextCallbackData) (drop int32) {
	if data.EventChar() != '\n' || !widget.KeyPressed(imgui.KeyEnter) {
		return 0
	}
	if p.newLine = imgui.CurrentIO().KeyShiftPressed() || isIncomplete(p.text); p.newLine {
		return 0
	}
	p.submit = true
	return 1
}

// take empties the box, adds its text to the history, and returns it.
func (p *prompt) take() string {
	const maxEntries, maxEntryBytes = 200, 1 << 14
	text := strings.TrimSpace(p.text)
	p.text, p.historyDepth = "", 0
	if history := p.history; text != "" && len(text) <= maxEntryBytes {
		*history = append(slices.DeleteFunc(*history, func(old string) bool { return old == text }), text)
		*history = (*history)[max(0, len(*history)-maxEntries):]
	}
	return text
}

// recalled reports whether the text is an entry of the history, untouched and with the cursor still at its end.
func (p *prompt) recalled() bool {
	history := *p.history
	return p.historyDepth > 0 && p.cursor == len(p.text) && p.text == history[len(history)-p.historyDepth]
}

// recall moves a number of entries back in the history, or forward if negative, and returns the text there.
func (p *prompt) recall(steps int) string {
	history := *p.history
	if p.historyDepth == 0 {
		p.draft = p.text
	}
	if p.historyDepth = max(0, min(p.historyDepth+steps, len(history))); p.historyDepth == 0 {
		return p.draft
	}
	return history[len(history)-p.historyDepth]
}

func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }

// indentAfter returns the indentation for the line that follows a text.
func indentAfter(text string) string {
	line := lastLine(text)
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	if strings.HasSuffix(strings.TrimSpace(line), ":") {
		indent += "    "
	}
	return indent
}

// isIncomplete reports whether a text has an open bracket or an open block. Only a blank line ends a block.
func isIncomplete(text string) bool {
	if strings.TrimSpace(lastLine(text)) == "" {
		return false
	}
	depth, block := 0, false
	for line := range strings.Lines(text) {
		var quote, last rune
		escaped := false
		for _, r := range line {
			if quote == 0 && r == '#' {
				break
			}
			switch {
			case escaped:
				escaped = false
			case r == '\\':
				escaped = true
			case r == quote:
				quote = 0
			case quote != 0:
			case r == '"' || r == '\'':
				quote = r
			case strings.ContainsRune("([{", r):
				depth++
			case strings.ContainsRune(")]}", r):
				depth--
			}
			if r > ' ' {
				last = r
			}
		}
		block = block || last == ':' && depth == 0 && quote == 0
	}
	return block || depth > 0
}
