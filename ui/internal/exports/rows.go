package exports

import (
	"fmt"
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tools"
	"example.com/planetview/ui/internal/widget"
)

// row is a form.Row with no reset button, and with the tooltip on the control too.
func row(label, tip string, control func(width float32)) {
	form.Row(label, tip, func(width float32) { control(width + imgui.FrameHeight()) })
	widget.Tooltip(tip)
}

// choiceRow is a drop-down list of values, and reports a pick. Text gives each value's label.
func choiceRow[T comparable](name, label, tip string, value *T, values []T, text func(T) string) (picked bool) {
	row(label, tip, func(width float32) {
		widget.Dropdown("export."+name, text(*value), width, func() {
			for _, v := range values {
				if widget.MenuItem(fmt.Sprintf("export.%s/%v", name, v), text(v), "", v == *value) {
					*value, picked = v, true
				}
			}
		})
	})
	return picked
}

func checkRow(name, label, tip string, on *bool) (changed bool) {
	row(label, tip, func(float32) { changed = widget.Checkbox("export."+name, "", on) })
	return changed
}

func numberRow[T int | float64](name, label, tip string, value *T, field widget.Number) {
	row(label, tip, func(width float32) {
		if x := float64(*value); field.Draw("export."+name, &x, width) {
			*value = T(x)
		}
	})
}

// footnote is a line of small print under a row.
func footnote(format string, args ...any) {
	widget.PushFont(widget.Small)
	widget.Paragraph(fmt.Sprintf(format, args...), style.TextMuted)
	widget.PopFont()
}

func metres(length float64) string { return format.Quantity(format.RoundSignificant(length), "m") }

// areaRows choose between the whole world and a region, and give the region's numbers.
func (d *dialog) areaRows() {
	a := d.area
	if choiceRow("region", "Area", "All of the world, or a square that you pick on the ground.", &a.region, []bool{false, true}, func(region bool) string {
		return map[bool]string{false: "The whole world", true: "A region"}[region]
	}) {
		d.areaChanged()
	}
	if !a.region {
		return
	}
	axes := shapes.Of(d.Session.Shape()).Axes()
	for i, name := range []string{"north", "east"} {
		field := widget.Number{Unit: axes[i].Unit()}
		if axes[i].Angular {
			field.Step = a.Extent / d.Session.Shape().Radius() * 180 / math.Pi / 200
		}
		if i == 0 && axes.Geographic() {
			field.Min, field.Max = -90, 90
		}
		numberRow(name, axes[i].Label, "The middle of the region.", &a.At[i], field)
	}
	numberRow("extent", "Width", "The length of each side of the square.", &a.Extent, widget.Number{Unit: "m", Min: 1, Max: maxExtent(d.Session.Shape())})
	half := (imgui.ContentRegionAvail().X - imgui.CurrentStyle().ItemSpacing().X) / 2
	widget.Disabled(d.Tools.Active() == tools.ExportRegion, func() {
		if widget.WideButton("export.pick", "Pick on the ground", half) {
			d.setRegionTool(true)
		}
	})
	imgui.SameLine()
	if widget.WideButton("export.frame", "Fly to the region", half) {
		d.Navigator.Frame(d.Session.Shape().Point(a.At), a.Extent)
	}
}

func (d *dialog) levelRow(label string, level *int) {
	const regionPosts = 256 // along its side, at least, until the user chooses a level
	if !d.levelChosen {
		if *level = 0; d.area.region {
			*level = shapes.LevelFor(d.Session.Shape(), d.area.Extent/regionPosts)
		}
	}
	levels := make([]int, d.Session.Shape().MaxLevel()+1)
	for i := range levels {
		levels[i] = i
	}
	d.levelChosen = choiceRow("level", label, "Each level has posts half as far apart as the last, and four times the triangles.", level, levels, func(level int) string {
		return fmt.Sprintf("%d  ·  posts %s apart", level, metres(d.Session.Shape().Spacing(level)))
	}) || d.levelChosen
}

func paintedRow(on *bool) {
	checkRow("painted", "Painted colours", "Puts the painted vertex colours in COLOR_0, in place of the ground's own colour.", on)
}
