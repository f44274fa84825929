package widget

import (
	"math"
	"strconv"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/style"
)

// Number is a float64 field. The user drags it sideways, with Shift for fine steps, or clicks it and types.
type Number struct {
	Label        string // inside the field, before the value
	Unit         string
	Min, Max     float64 // both 0: any finite number
	ExclusiveMin bool    // Min itself is out of range
	Integer      bool
	Multiplier   bool    // it is a logarithmic slider with 1 in the middle, which Min and Max must surround
	Step         float64 // the change per dp of dragging; 0 derives it from the range or the value
	Placeholder  string  // shown in place of the value: "mixed", "auto"
}

// numberDrag is the state of the Number that is being dragged.
type numberDrag struct {
	value float64 // unrounded
	lastX float32
	moved bool
}

// Draw shows the field, and reports a change. A value that the user has not edited keeps every bit.
func (n Number) Draw(name string, value *float64, width float32) bool {
	if n.Min == 0 && n.Max == 0 {
		n.Min, n.Max = -math.MaxFloat64, math.MaxFloat64
	}
	exact := strconv.FormatFloat(*value, 'f', -1, 64)
	if takesTabFocus() {
		BeginEdit(name, exact)
	}
	next, edited := *value, false
	if IsEditing(name) {
		if text, accepted := EditBox(name, width); accepted && (text != exact || n.Placeholder != "") {
			var err error
			if next, err = parseNumber(text, n.Unit); err != nil {
				current.parseError = err
			}
			edited = err == nil
		}
	} else {
		clicked := HitArea(name, imgui.Vec2{X: width, Y: imgui.FrameHeight()})
		next, edited = n.drag(*value)
		if clicked && !current.drag.moved {
			BeginEdit(name, exact)
		}
		n.paint(n.clamp(next))
	}
	if next = n.clamp(next); !edited || next == *value && n.Placeholder == "" {
		return false
	}
	*value = next
	return true
}

// TakeParseError returns and clears the error of the last text that a Number rejected.
func (t *Context) TakeParseError() (why error) {
	why, t.parseError = t.parseError, nil
	return why
}

func (n Number) drag(value float64) (float64, bool) {
	s, x := &current.drag, imgui.MousePos().X
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
	}
	if imgui.IsItemActivated() {
		*s = numberDrag{value: value, lastX: x}
	}
	pixels := float64((x - s.lastX) / current.scale)
	if !imgui.IsItemActive() || pixels == 0 || !s.moved && math.Abs(pixels) < 3 {
		return value, false
	}
	s.lastX, s.moved = x, true
	precision := 1.0
	if imgui.CurrentIO().KeyShiftPressed() {
		precision = 0.1
	}
	if n.Multiplier {
		s.value = n.multiplierAt(n.fraction(s.value) + pixels*precision/sliderTravel)
		return format.RoundToStep(s.value, precision*max(s.value, 1e-3)/50), true
	}
	// Integrate one pixel at a time, because the step grows with the value.
	for left := min(math.Abs(pixels), 4000); left > 0; left-- {
		s.value = max(n.Min, min(s.value+math.Copysign(min(left, 1), pixels)*precision*n.step(s.value), n.Max))
	}
	return format.RoundToStep(s.value, precision*n.step(s.value)), true
}

// sliderTravel is the dp of dragging that cross a slider.
const sliderTravel = 200

// fraction returns how far along a slider a value lies.
func (n Number) fraction(value float64) float64 {
	switch offset := n.multiplierOffset(); {
	case !n.Multiplier:
		return (value - n.Min) / (n.Max - n.Min)
	case value >= 1:
		return 0.5 + 0.5*math.Log(value)/math.Log(n.Max)
	default:
		return 0.5 * math.Log((value+offset)/(n.Min+offset)) / math.Log((1+offset)/(n.Min+offset))
	}
}

// multiplierAt is the inverse of fraction for a Multiplier.
func (n Number) multiplierAt(fraction float64) float64 {
	if fraction >= 0.5 {
		return math.Pow(n.Max, 2*min(fraction, 1)-1)
	}
	offset := n.multiplierOffset()
	return (n.Min+offset)*math.Pow((1+offset)/(n.Min+offset), 2*max(fraction, 0)) - offset
}

// multiplierOffset is added to the values below 1 before their logarithm is taken, so that a slider can reach 0.
func (n Number) multiplierOffset() float64 {
	if n.Min > 0 {
		return 0
	}
	return 0.1
}

// isSlider reports whether the range is short enough to draw as a bar and to cross in one drag. A unitless factor that
// may reach 100 is excluded: it is usually near 1, where such steps would be far too coarse.
func (n Number) isSlider() bool {
	factor := n.Unit == "" && !n.Integer
	return n.Multiplier || n.Max-n.Min <= 360 && !n.ExclusiveMin && n.Min > -100 && (!factor || n.Max < 100)
}

func (n Number) step(value float64) float64 {
	switch {
	case n.Step > 0:
		return n.Step
	case n.Integer && n.isSlider():
		return max((n.Max-n.Min)/300, 0.06)
	case n.isSlider():
		return (n.Max - n.Min) / sliderTravel
	case n.Unit == "°C":
		return 0.2
	case n.Unit == "°":
		return 0.5
	case n.Integer || n.Unit == "m" && !n.ExclusiveMin:
		return max(math.Abs(value)/150, 0.1)
	}
	return max(math.Abs(value)/150, 0.003)
}

func (n Number) clamp(x float64) float64 {
	if n.Integer {
		x = math.Round(x)
	}
	if n.ExclusiveMin && x <= n.Min {
		return n.Min + 0.001
	}
	return max(n.Min, min(x, n.Max))
}

func (n Number) paint(value float64) {
	r := ItemRect()
	r.Fill(style.Field)
	if bar := r; n.isSlider() && n.Placeholder == "" && value > n.Min {
		bar.CutLeft(r.Size().X * float32(n.fraction(value))).Fill(style.Selection.Alpha(0.75))
	}
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		r.Outline(style.Hover)
	}
	r = r.Inset(Px(4), 0)
	text, color, align := format.Quantity(value, n.Unit), style.Text, Center
	if n.Placeholder != "" {
		text, color = n.Placeholder, style.TextMuted
	}
	if n.Label != "" {
		r, align = r.Inset(Px(2), 0), Right
		r.CutLeft(TextWidth(n.Label)).Text(n.Label, style.TextMuted, Left)
	}
	r.Text(text, color, align)
}
