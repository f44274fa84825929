package form

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/conditionview"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

// openEnd is the value that stands for an end of a range without a limit.
const openEnd = 1e15

// A brush's new aspect condition is measured over its radius divided by aspectScales, and at most so many metres.
const aspectScales, maxAspectScale = 10, 1000

// measureControls gives each measure the range and fade that a condition starts with, the limits of its values, and their
// change for a dp of dragging.
var measureControls = map[terrain.Measure]struct{ low, high, fade, least, most, step float64 }{
	terrain.ByHeight:      {0, 1000, 0, -openEnd, openEnd, 0},
	terrain.ByLatitude:    {-30, 30, 5, -90, 90, 0},
	terrain.BySlope:       {30, 90, 5, 0, 90, 0},
	terrain.ByAspect:      {315, 45, 20, 0, 360, 1},
	terrain.ByCurvature:   {0, openEnd, 0, -openEnd, openEnd, 0.02},
	terrain.ByDeposit:     {1, openEnd, 0.5, 0, openEnd, 0.02},
	terrain.ByFlow:        {1, openEnd, 0, 0, openEnd, 0},
	terrain.ByWater:       {0, 100, 50, 0, openEnd, 0},
	terrain.ByTemperature: {0, 20, 2, -openEnd, openEnd, 0.1},
	terrain.ByRain:        {500, openEnd, 100, 0, openEnd, 5},
	terrain.ByBiome:       {0.5, 1, 0.2, 0, 1, 0},
	terrain.ByNoise:       {0, 0.5, 0.1, 0, 1, 0},
}

// drawConditionKey draws those settings of a terrain.Condition that depend on its measure, and reports whether n is one.
func (n node) drawConditionKey() bool {
	c, isCondition := reflect.TypeAssert[terrain.Condition](n.owners[0])
	if !isCondition {
		return false
	}
	controls := measureControls[c.By]
	field := widget.Number{Unit: c.By.Unit(), Min: controls.least, Max: controls.most, Step: controls.step}
	switch n.setting.Key {
	case "by":
		Row("By", n.tip(), func(width float32) { n.chooseMeasure(c, width) })
	case "range":
		n.rangeEnd(c, 0, "From", field)
		n.rangeEnd(c, 1, "To", field)
	case "fade":
		field.Min = 0
		n.row(func(width float32) {
			if field.Draw(n.control(), &c.Fade, width) {
				setTo(n, c.Fade)
			}
		})
	default:
		return false
	}
	return true
}

// chooseMeasure also gives the condition a range that suits the new measure.
func (n node) chooseMeasure(c terrain.Condition, width float32) {
	choices := n.setting.Choices
	if len(n.owners) > 1 && n.owners[1].Type() == reflect.TypeFor[terrain.Biome]() {
		choices = slices.DeleteFunc(slices.Clone(choices), func(by string) bool { return by == string(terrain.ByBiome) })
	}
	if by := string(c.By); widget.Choice(n.control(), &by, choices, format.Key, width) {
		controls := measureControls[terrain.Measure(by)]
		c = terrain.Condition{By: terrain.Measure(by), Range: [2]float64{controls.low, controls.high}, Fade: controls.fade}
		if c.By == terrain.ByBiome {
			c.Biome = n.host.BiomeNames()[0]
		}
		// Without a scale, every boulder on a south face would have a north face of its own.
		if brush := n.subject().Beneath; c.By == terrain.ByAspect && brush != nil {
			c.Scale = new(format.RoundSignificant(min(max(brush.Radius/aspectScales, 1), maxAspectScale)))
		}
		n.indices = n.indices[:len(n.indices)-1]
		n.set(reflect.ValueOf(c))
	}
}

// rangeEnd shows one end of a range, which pushes the other ahead of it. If the measure has no limit on that side, a
// checkbox opens the end.
func (n node) rangeEnd(c terrain.Condition, end int, label string, field widget.Number) {
	name, value, limit := fmt.Sprintf("%s[%d]", n.control(), end), c.Range[end], [2]float64{field.Min, field.Max}[end]
	set := func() {
		if c.Range[end] = value; c.Range[0] > c.Range[1] && c.By != terrain.ByAspect {
			c.Range[1-end] = value
		}
		setTo(n, c.Range)
	}
	Row(label, n.setting.Help+"\n\nKey: range", func(width float32) {
		if limited := value != limit; math.Abs(limit) == openEnd {
			if widget.Checkbox(name+".on", "", &limited) {
				if value = limit; limited {
					value = math.Mod(c.Range[1-end], openEnd) // the other end, or 0 if that is open too
				}
				set()
			}
			imgui.SameLineV(0, widget.Px(2))
			width = max(width-imgui.FrameHeight()-widget.Px(2), 8)
		}
		if math.Abs(value) == openEnd {
			field.Placeholder, value = "no limit", min(max(0, c.Range[0]), c.Range[1])
		}
		if field.Draw(name, &value, width) {
			set()
		}
		view := n.host.Conditions
		imgui.SameLineV(0, 0)
		if widget.IconButton(name+".pick", style.IconPick, "Pick it from the ground", view.Picking(name)) {
			view.TogglePick(name)
		}
		if view.Picking(name) {
			if picked, done := view.Picked(n.subject(c)); done {
				value = picked
				set()
			}
		}
	})
}

// subject pairs conditions with the brush that the form shows, if it shows one.
func (n node) subject(where ...terrain.Condition) conditionview.Subject {
	brush, _ := reflect.TypeAssert[*brushes.Brush](n.owners[len(n.owners)-1].Addr())
	return conditionview.Subject{Where: where, Beneath: brush}
}

// drawTintSwitch draws the checkbox above a list of conditions, which tints the ground where they hold.
func (n node) drawTintSwitch() {
	where, _ := reflect.TypeAssert[[]terrain.Condition](n.value)
	if len(where) == 0 {
		return
	}
	view := n.host.Conditions
	on := view.Tinted == n.control()
	if widget.Checkbox(n.control()+".tint", "Tint the ground where they hold", &on) {
		if view.Tinted = ""; on {
			view.Tinted = n.control()
		}
	}
	if on {
		view.Show(n.subject(where...))
	}
}

// conditionSummary puts a condition in a few words: "Slope 30° to 90°".
func conditionSummary(c terrain.Condition) string {
	low, high := format.Quantity(c.Range[0], c.By.Unit()), format.Quantity(c.Range[1], c.By.Unit())
	span := low + " to " + high
	switch openBelow, openAbove := c.Range[0] == -openEnd, c.Range[1] == openEnd; {
	case openBelow && openAbove:
		span = "any"
	case openBelow:
		span = "up to " + high
	case openAbove:
		span = "from " + low
	}
	if c.Invert {
		span = "not " + span
	}
	return format.Key(string(c.By)) + " " + span
}
