package console

import (
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

const promptName = "console.input"

// prompt is the box that is typed in. While it has the keyboard ImGui owns its text, which can then be changed only
// from within a callback.
type prompt struct {
	history *[]string // oldest first

	text   string
	cursor int // in bytes, at the end of the last pass

	back  int    // how many entries back in the history the text is from
	draft string // what was typed before going back

	entering, breaking bool // Enter has been pressed in this pass: to run, or for a new line
	wantsKeyboard      bool
}

func (p *prompt) height() float32 {
	const mostShown = 6
	return imgui.FrameHeight() + widget.Px(3) + float32(min(strings.Count(p.text, "\n"), mostShown-1))*imgui.FontSize()
}

func pressed(key int) bool { return imgui.IsKeyPressed(imgui.KeyIndex(key)) }

// draw returns the text that Enter has just finished, or "".
func (p *prompt) draw(width float32) (entered string) {
	const flags = imgui.InputTextFlagsCallbackAlways | imgui.InputTextFlagsCallbackCharFilter | imgui.InputTextFlagsAllowTabInput
	text := p.text
	p.entering, p.breaking = false, false
	if p.wantsKeyboard {
		p.wantsKeyboard = false
		widget.FocusNext()
	}
	imgui.InputTextMultilineV("##"+promptName, &text, imgui.Vec2{X: max(width, 1), Y: p.height()}, flags, func(data imgui.InputTextCallbackData) int32 {
		if data.EventFlag() == imgui.InputTextFlagsCallbackCharFilter {
			return p.filter(data)
		}
		p.text = string(data.Buffer())
		before, after := p.text[:min(p.cursor, len(p.text))], p.text[min(p.cursor, len(p.text)):]
		switch {
		case p.entering:
			entered = p.take()
			replace(data, "")
		case p.breaking:
			data.InsertBytes(data.CursorPos(), []byte(indentAfter(p.text[:max(data.CursorPos()-1, 0)])))
		case pressed(imgui.KeyUpArrow) && (!strings.Contains(before, "\n") || p.recalled()):
			replace(data, p.recall(1))
		case pressed(imgui.KeyDownArrow) && !strings.Contains(after, "\n"):
			replace(data, p.recall(-1))
		}
		p.cursor = data.CursorPos()
		return 0
	})
	p.text = text
	if widget.Name(promptName); imgui.IsItemActive() {
		widget.Item().Outline(style.Accent)
	}
	return entered
}

// filter swallows the line break of an Enter that finishes the text. Pasted line breaks pass.
func (p *prompt) filter(data imgui.InputTextCallbackData) (drop int32) {
	if data.EventChar() != '\n' || !pressed(imgui.KeyEnter) {
		return 0
	}
	if p.breaking = imgui.CurrentIO().KeyShiftPressed() || unfinished(p.text); p.breaking {
		return 0
	}
	p.entering = true
	return 1
}

func replace(data imgui.InputTextCallbackData, text string) {
	if text != string(data.Buffer()) {
		data.DeleteBytes(0, len(data.Buffer()))
		data.InsertBytes(0, []byte(text))
	}
}

// take empties the box, and returns what it held, which joins the history.
func (p *prompt) take() string {
	const mostKept, longestKept = 200, 1 << 14
	text := strings.TrimSpace(p.text)
	p.text, p.back = "", 0
	if history := p.history; text != "" && len(text) <= longestKept {
		*history = append(slices.DeleteFunc(*history, func(old string) bool { return old == text }), text)
		*history = (*history)[max(0, len(*history)-mostKept):]
	}
	return text
}

// recalled reports whether the text is an entry of the history, untouched and with the cursor still at its end.
func (p *prompt) recalled() bool {
	history := *p.history
	return p.back > 0 && p.cursor == len(p.text) && p.text == history[len(history)-p.back]
}

// recall goes so many entries further back in the history, and returns the text there.
func (p *prompt) recall(steps int) string {
	history := *p.history
	if p.back == 0 {
		p.draft = p.text
	}
	if p.back = max(0, min(p.back+steps, len(history))); p.back == 0 {
		return p.draft
	}
	return history[len(history)-p.back]
}

func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }

// indentAfter returns the start of the line that follows some text.
func indentAfter(text string) string {
	line := lastLine(text)
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	if strings.HasSuffix(strings.TrimSpace(line), ":") {
		indent += "    "
	}
	return indent
}

// unfinished reports whether a text has an open bracket or a block, which only a blank line ends.
func unfinished(text string) bool {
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
