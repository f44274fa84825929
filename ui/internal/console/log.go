package console

import (
	"slices"
	"strings"
	"sync"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

// The log keeps the newest lines, and the start of each.
const (
	mostLines   = 2000
	longestLine = 2000 // bytes
)

type line struct {
	text  string
	color style.Color
}

// log is what was typed, printed and went wrong. Any goroutine may add to it.
type log struct {
	lock  sync.Mutex
	lines []line
	grown bool // since rows was made

	rows      []line // the lines, wrapped to so many columns
	columns   int
	height    float32
	scrolling int // passes for which to keep to the end, which ImGui finds one late
}

func (l *log) add(text string, c style.Color) {
	l.lock.Lock()
	defer l.lock.Unlock()
	for text := range strings.SplitSeq(text, "\n") {
		if len(text) > longestLine {
			text = text[:longestLine] + "…"
		}
		text = strings.ToValidUTF8(strings.ReplaceAll(text, "\t", "    "), "\ufffd")
		l.lines = append(l.lines[max(0, len(l.lines)+1-mostLines):], line{strings.Clone(text), c})
	}
	l.grown = true
}

func (l *log) clear() {
	l.lock.Lock()
	defer l.lock.Unlock()
	l.lines, l.grown = nil, true
}

func (l *log) text() string {
	l.lock.Lock()
	defer l.lock.Unlock()
	var all strings.Builder
	for _, line := range l.lines {
		all.WriteString(line.text + "\n")
	}
	return all.String()
}

// wrap brings rows up to date, and reports whether they changed.
func (l *log) wrap(columns int) bool {
	l.lock.Lock()
	defer l.lock.Unlock()
	if !l.grown && columns == l.columns {
		return false
	}
	l.rows, l.columns, l.grown = l.rows[:0], columns, false
	for _, whole := range l.lines {
		rest := []rune(whole.text)
		for len(rest) > columns {
			cut := columns
			for i, r := range slices.Backward(rest[columns/2 : columns]) {
				if r == ' ' {
					cut = columns/2 + i + 1
					break
				}
			}
			l.rows, rest = append(l.rows, line{string(rest[:cut]), whole.color}), rest[cut:]
		}
		l.rows = append(l.rows, line{string(rest), whole.color})
	}
	return true
}

// draw shows the log in the current font, which must be of fixed width. The height is as for widget.Scroll.
func (l *log) draw(height float32) {
	imgui.PushStyleColor(imgui.StyleColorChildBg, widget.Vec4(style.Field))
	defer imgui.PopStyleColor()
	widget.Scroll("console.log", height, func() {
		margin, rowHeight := widget.Px(6), imgui.FontSize()+widget.Px(2)
		const sample = "0123456789"
		room := imgui.WindowWidth() - 2*margin - widget.Px(10) // less a scroll bar
		if l.wrap(max(8, min(int(room/widget.Width(sample)*float32(len(sample))), 300))) || l.height != imgui.WindowHeight() {
			l.scrolling, l.height = 2, imgui.WindowHeight()
		}
		if len(l.rows) == 0 {
			imgui.Indent()
			widget.Label("Type Starlark below. help() lists the functions.", style.TextDisabled)
		}
		widget.Rows(len(l.rows), rowHeight, func(i int, r widget.Rect) {
			widget.Place("console.line/"+l.rows[i].text, r)
			r.Inset(margin, 0).Text(l.rows[i].text, l.rows[i].color, widget.Left)
		})
		if l.scrolling > 0 {
			l.scrolling--
			imgui.SetScrollY(float32(len(l.rows)) * rowHeight)
		}
	})
}
