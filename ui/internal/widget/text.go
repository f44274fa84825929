package widget

import (
	"sort"
	"strings"
	"time"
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

// Width returns how wide text is in the current font.
func Width(text string) float32 { return imgui.CalcTextSize(text, false, 0).X }

// oneLine returns the start of text with its line breaks and other controls as spaces.
func oneLine(text string) []rune {
	const longest = 300
	runes := []rune(text[:min(len(text), 4*longest)])
	for i, r := range runes {
		if unicode.IsControl(r) {
			runes[i] = ' '
		}
	}
	return runes[:min(len(runes), longest)]
}

// Fit returns text on one line, cut short with an ellipsis if it is wider than width.
func Fit(text string, width float32) string {
	runes := oneLine(text)
	if whole := string(runes); Width(whole) <= width+1 {
		return whole
	}
	n := sort.Search(len(runes), func(n int) bool { return Width(string(runes[:n+1])+"…") > width })
	return strings.TrimRight(string(runes[:n]), " ") + "…"
}

// Text draws one line of text in the rectangle, cut short if need be.
func (r Rect) Text(text string, c style.Color, align Align) {
	text = Fit(text, r.Size().X)
	x := r.Min.X + max(0, r.Size().X-Width(text))*float32(align)
	y := r.Center().Y - imgui.FontSize()/2
	imgui.WindowDrawList().AddText(imgui.Vec2{X: float32(int(x)), Y: float32(int(y + 0.5))}, Packed(ink(c)), text)
}

// Label is one line of text, level with the controls beside it.
func Label(text string, c style.Color) {
	imgui.Dummy(imgui.Vec2{X: min(Width(string(oneLine(text))), imgui.ContentRegionAvail().X), Y: imgui.FrameHeight()})
	Item().Text(text, c, Left)
}

// Heading is a line of bold text.
func Heading(text string) {
	imgui.PushFont(Bold)
	Label(text, style.Text)
	imgui.PopFont()
}

// Paragraph is text that wraps at the edge of the window.
func Paragraph(text string, c style.Color) {
	imgui.PushStyleColor(imgui.StyleColorText, Vec4(c))
	imgui.PushTextWrapPosV(0)
	imgui.Text(strings.ReplaceAll(text, "\x00", " "))
	imgui.PopTextWrapPos()
	imgui.PopStyleColor()
}

// Note is a paragraph behind a warning sign, in Caution or Danger.
func Note(name, text string, c style.Color) {
	imgui.BeginGroup()
	imgui.Dummy(imgui.Vec2{X: Px(16), Y: imgui.FontSize()})
	Item().Icon(style.IconWarning, 16, c)
	imgui.SameLine()
	Paragraph(text, c)
	imgui.EndGroup()
	Name(name)
}

const tipDelay = 450 * time.Millisecond

type tipTimer struct {
	over             Rect
	since            time.Time
	hovered, waiting bool
}

// Tip explains the last control once the pointer has rested on it.
func Tip(text string) {
	if text == "" || imgui.IsAnyMouseDown() || imgui.IsAnyItemActive() || !imgui.IsItemHoveredV(imgui.HoveredFlagsAllowWhenDisabled) {
		return
	}
	t := &current.tip
	if t.over != Item() {
		*t = tipTimer{over: Item(), since: time.Now()}
	}
	t.hovered, t.waiting = true, time.Since(t.since) < tipDelay
	if !t.waiting {
		imgui.BeginTooltip()
		imgui.PushTextWrapPosV(Px(320))
		imgui.Text(text)
		imgui.PopTextWrapPos()
		imgui.EndTooltip()
	}
}

// TipDue returns when a tip will want drawing, if one is waiting.
func (t *Theme) TipDue() (time.Time, bool) { return t.tip.since.Add(tipDelay), t.tip.waiting }
