package console

import (
	"slices"
	"strings"
	"sync"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

// The log keeps the newest lines, and truncates long ones.
const (
	maxLines     = 2000
	maxLineBytes = 2000 // bytes
)

type line struct {
	text  string
	color style.Color
}

// log is the console's input, output and errors. Any goroutine may add to it.
type log struct {
	lock  sync.Mutex
	lines []line
	dirty bool // lines has changed since rows was built

	rows         []line // the lines, wrapped to columns
	columns      int
	height       float32
	scrollPasses int // passes left in which to scroll to the end; ImGui learns the content's height one pass late
}

func (l *log) add(text string, c style.Color) {
	l.lock.Lock()
	defer l.lock.Unlock()
	for text := range strings.SplitSeq(text, "\n") {
		if len(text) > maxLineBytes {
			text = text[:maxLineBytes] + "…"
		}
		text = strings.ToValidUTF8(strings.ReplaceAll(text, "\t", "    "), "\ufffd")
		l.lines = append(l.lines[max(0, len(l.lines)+1-maxLines):], line{strings.Clone(text), c})
	}
	l.dirty = true
}

func (l *log) clear() {
	l.lock.Lock()
	defer l.lock.Unlock()
	l.lines, l.dirty = nil, true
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
	if !l.dirty && columns == l.columns {
		return false
	}
	l.rows, l.columns, l.dirty = l.rows[:0], columns, false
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
	widget.ScrollRegion("console.log", height, func() {
		margin, rowHeight := widget.Px(6), imgui.FontSize()+widget.Px(2)
		const sample = "0123456789"
		room := imgui.WindowWidth() - 2*margin - widget.Px(10) // less a scroll bar
		if l.wrap(max(8, min(int(room/widget.TextWidth(sample)*float32(len(sample))), 300))) || l.height != imgui.WindowHeight() {
			l.scrollPasses, l.height = 2, imgui.WindowHeight()
		}
		if len(l.rows) == 0 {
			imgui.Indent()
			widget.Label("Type Starlark below. help() lists the functions.", style.TextDisabled)
		}
		widget.VirtualList(len(l.rows), rowHeight, func(i int, r widget.Rect) {
			widget.NameRect("console.line/"+l.rows[i].text, r)
			r.Inset(margin, 0).Text(l.rows[i].text, l.rows[i].color, widget.Left)
		})
		if l.scrollPasses > 0 {
			l.scrollPasses--
			imgui.SetScrollY(float32(len(l.rows)) * rowHeight)
		}
	})
}
