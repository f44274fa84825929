package conditionview

import (
	"math"

	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/overlay"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tool"
)

// pick is a value that a control awaits from the ground.
type pick struct {
	control string // "" if none does
	subject Subject
	drawn   bool // in this frame
	value   *float64
}

// Picking reports whether a control awaits a value.
func (v *View) Picking(control string) bool { return v.pick.control == control }

// TogglePick makes the next click on the ground give a control its value, or calls that off.
func (v *View) TogglePick(control string) {
	if v.Picking(control) {
		v.endPick()
		return
	}
	if v.picker == nil {
		v.picker = &tool.Tool{
			Name: "pick_value", Label: "Pick a value", Hint: "Click the ground to take its value  ·  Esc cancels",
			New: func(*tool.Context) tool.Handler { return picker{view: v} },
		}
	}
	if v.Tools.Active() != v.picker {
		v.lastTool = v.Tools.Active()
	}
	v.Tools.Activate(v.picker)
	v.pick = pick{control: control, drawn: true}
}

// Picked is called in each frame that draws the control that is Picking, with its one condition. It returns the value once
// the ground has been clicked.
func (v *View) Picked(s Subject) (value float64, done bool) {
	if v.pick.subject, v.pick.drawn = s, true; v.pick.value == nil {
		return 0, false
	}
	value = *v.pick.value
	v.endPick()
	return value, true
}

func (v *View) endPick() {
	if v.pick = (pick{}); v.Tools.Active() == v.picker {
		v.Tools.Activate(v.lastTool)
	}
}

// measure returns the awaited value under the pointer, rounded as a person would type it. It reports false if there is none.
func (v *View) measure(p tool.Pointer) (float64, bool) {
	if !p.OnGround || len(v.pick.subject.Where) == 0 {
		return 0, false
	}
	c, shape := v.pick.subject.Where[0], v.Session.Shape()
	// Water is looked for only as far as the range runs, and the nearer search is the more exact.
	for _, posts := range []float64{24, 200, 2000} {
		c.Range = [2]float64{0, 1}
		if c.By == terrain.ByWater {
			c.Range[1] = posts * shape.Spacing(shape.MaxLevel())
		}
		values, err := v.Session.Snapshot().Measure(c, v.pick.subject.Beneath, []terrain.Vec{p.Point})
		if err != nil || math.IsNaN(values[0]) {
			break
		}
		if !math.IsInf(values[0], 0) {
			return format.RoundToStep(values[0], min(max(math.Abs(values[0])/100, 0.001), 1)), true
		}
	}
	return 0, false
}

// picker is the tool's handler.
type picker struct {
	tool.Base
	view *View
}

func (k picker) Click(p tool.Pointer) {
	if value, found := k.view.measure(p); found {
		k.view.pick.value = &value
	}
}

func (k picker) Draw(o *overlay.Painter, p tool.Pointer) {
	if !p.Hovering || !p.OnGround || len(k.view.pick.subject.Where) == 0 {
		return
	}
	by, text := k.view.pick.subject.Where[0].By, "none here"
	if value, found := k.view.measure(p); found {
		text = format.Quantity(value, by.Unit())
	}
	o.Dot(p.Pixel, 3, style.White)
	o.Caption(p.Pixel, format.Key(string(by))+" "+text)
}

func (k picker) Deactivate() { k.view.pick = pick{} }
