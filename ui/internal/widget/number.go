package widget

import (
	"math"
	"strconv"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/round"
	"example.com/planetview/ui/internal/style"
)

// Number is a float64 field: drag it sideways, with Shift for fine steps, or click it and type.
type Number struct {
	Label     string // inside the field, before the value
	Unit      string
	Low, High float64 // both 0: any finite number
	AboveLow  bool    // Low itself is out of range
	Whole     bool
	Step      float64 // a pixel of dragging; 0 works it out from the range or the value
	Text      string  // shown in place of the value: "mixed", "auto"
}

// scrub is the drag of a number.
type scrub struct {
	value float64 // unrounded
	lastX float32
	moved bool
}

// Draw shows the field, and reports a change. A value that the user has not edited keeps every bit.
func (n Number) Draw(name string, value *float64, width float32) bool {
	if n.Low == 0 && n.High == 0 {
		n.Low, n.High = -math.MaxFloat64, math.MaxFloat64
	}
	exact := strconv.FormatFloat(*value, 'f', -1, 64)
	if takesOver() {
		StartTyping(name, exact)
	}
	next, edited := *value, false
	if Typing(name) {
		if text, accepted := Entry(name, width); accepted && (text != exact || n.Text != "") {
			var err error
			if next, err = parseNumber(text, n.Unit); err != nil {
				current.refusal = err
			}
			edited = err == nil
		}
	} else {
		clicked := Area(name, imgui.Vec2{X: width, Y: imgui.FrameHeight()})
		next, edited = n.drag(*value)
		if clicked && !current.scrub.moved {
			StartTyping(name, exact)
		}
		n.paint(n.hold(next))
	}
	if next = n.hold(next); !edited || next == *value && n.Text == "" {
		return false
	}
	*value = next
	return true
}

// TakeRefusal returns, once, why the last thing typed into a number was not taken.
func (t *Theme) TakeRefusal() (why error) {
	why, t.refusal = t.refusal, nil
	return why
}

func (n Number) drag(value float64) (float64, bool) {
	s, x := &current.scrub, imgui.MousePos().X
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
	}
	if imgui.IsItemActivated() {
		*s = scrub{value: value, lastX: x}
	}
	pixels := float64((x - s.lastX) / current.scale)
	if !imgui.IsItemActive() || pixels == 0 || !s.moved && math.Abs(pixels) < 3 {
		return value, false
	}
	s.lastX, s.moved = x, true
	fineness := 1.0
	if imgui.CurrentIO().KeyShiftPressed() {
		fineness = 0.1
	}
	// A pixel at a time, since the step grows with the value.
	for left := min(math.Abs(pixels), 4000); left > 0; left-- {
		s.value = max(n.Low, min(s.value+math.Copysign(min(left, 1), pixels)*fineness*n.step(s.value), n.High))
	}
	return round.ToStep(s.value, fineness*n.step(s.value)), true
}

// bounded reports whether the range is short enough to show as a bar and cross in one drag. A plain factor that may
// reach 100 is usually near 1, where such steps would be far too coarse.
func (n Number) bounded() bool {
	factor := n.Unit == "" && !n.Whole
	return n.High-n.Low <= 360 && !n.AboveLow && n.Low > -100 && (!factor || n.High < 100)
}

func (n Number) step(value float64) float64 {
	switch {
	case n.Step > 0:
		return n.Step
	case n.Whole && n.bounded():
		return max((n.High-n.Low)/300, 0.06)
	case n.bounded():
		return (n.High - n.Low) / 200
	case n.Unit == "°":
		return 0.5
	case n.Whole || n.Unit == "m" && !n.AboveLow:
		return max(math.Abs(value)/150, 0.1)
	}
	return max(math.Abs(value)/150, 0.003)
}

func (n Number) hold(x float64) float64 {
	if n.Whole {
		x = math.Round(x)
	}
	if n.AboveLow && x <= n.Low {
		return n.Low + 0.001
	}
	return max(n.Low, min(x, n.High))
}

func (n Number) paint(value float64) {
	r := Item()
	r.Fill(style.Field)
	if bar := r; n.bounded() && n.Text == "" && value > n.Low {
		bar.CutLeft(r.Size().X * float32((value-n.Low)/(n.High-n.Low))).Fill(style.Selection.Alpha(0.75))
	}
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		r.Outline(style.Hover)
	}
	r = r.Inset(Px(4), 0)
	text, color, align := format.Quantity(value, n.Unit), style.Text, Center
	if n.Text != "" {
		text, color = n.Text, style.TextMuted
	}
	if n.Label != "" {
		r, align = r.Inset(Px(2), 0), Right
		r.CutLeft(Width(n.Label)).Text(n.Label, style.TextMuted, Left)
	}
	r.Text(text, color, align)
}
