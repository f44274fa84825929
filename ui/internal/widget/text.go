package widget

import (
	"sort"
	"strings"
	"unicode"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/style"
)

// Align places text within a rectangle.
type Align float32

// The alignments.
const (
	Left   Align = 0
	Center Align = 0.5
	Right  Align = 1
)

// oneLine returns the start of a text, with line breaks and other control characters replaced by spaces.
func oneLine(text string) []rune {
	const maxRunes = 300
	runes := []rune(text[:min(len(text), 4*maxRunes)])
	for i, r := range runes {
		if unicode.IsControl(r) {
			runes[i] = ' '
		}
	}
	return runes[:min(len(runes), maxRunes)]
}

// Ellipsize returns a text on one line, truncated with an ellipsis if it is wider than width.
func Ellipsize(text string, width float32) string {
	runes := oneLine(text)
	if whole := string(runes); TextWidth(whole) <= width+1 {
		return whole
	}
	n := sort.Search(len(runes), func(n int) bool { return TextWidth(string(runes[:n+1])+"…") > width })
	return strings.TrimRight(string(runes[:n]), " ") + "…"
}

// Text draws one line of text in the rectangle, cut short if need be.
func (r Rect) Text(text string, c style.Color, align Align) {
	text = Ellipsize(text, r.Size().X)
	x := r.Min.X
	if align != Left {
		x += max(0, r.Size().X-TextWidth(text)) * float32(align)
	}
	y := r.Center().Y - currentFont().size/2
	imgui.WindowDrawList().AddText(imgui.Vec2{X: float32(int(x)), Y: float32(int(y + 0.5))}, Packed(foreground(c)), text)
}

// Label is one line of text, level with the controls beside it.
func Label(text string, c style.Color) {
	imgui.Dummy(imgui.Vec2{X: min(TextWidth(string(oneLine(text))), imgui.ContentRegionAvail().X), Y: imgui.FrameHeight()})
	ItemRect().Text(text, c, Left)
}

// Heading is a line of bold text.
func Heading(text string) {
	PushFont(Bold)
	Label(text, style.Text)
	PopFont()
}

// BreakAtSpaces wraps text for the room that is left, at spaces only. ImGui would also break a number at its decimal point.
func BreakAtSpaces(text string) string {
	width := imgui.ContentRegionAvail().X - Px(2)
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		for i, word := range strings.Split(paragraph, " ") {
			if i > 0 && TextWidth(lines[len(lines)-1]+" "+word) <= width {
				lines[len(lines)-1] += " " + word
			} else {
				lines = append(lines, word)
			}
		}
	}
	return strings.Join(lines, "\n")
}

// Paragraph is text that wraps at the edge of the window.
func Paragraph(text string, c style.Color) {
	imgui.PushStyleColor(imgui.StyleColorText, Vec4(c))
	imgui.PushTextWrapPosV(0)
	imgui.Text(strings.ReplaceAll(text, "\x00", " "))
	imgui.PopTextWrapPos()
	imgui.PopStyleColor()
}

// Warning is a paragraph with a warning icon, in style.Warning or style.Error.
func Warning(name, text string, c style.Color) {
	imgui.BeginGroup()
	imgui.Dummy(imgui.Vec2{X: Px(16), Y: currentFont().size})
	ItemRect().Icon(style.IconWarning, 16, c)
	imgui.SameLine()
	Paragraph(BreakAtSpaces(text), c)
	imgui.EndGroup()
	NameItem(name)
}
