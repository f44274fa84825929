package stats

import (
	"fmt"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/sceneview"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

// plot is a bar chart of one value per frame, with the newest at the right.
type plot struct {
	label  string
	value  func(sceneview.Frame) float64
	format func(float64) string
}

func integer(x float64) string { return groupThousands(int(x)) }

var plots = []plot{
	{"Frame time", func(f sceneview.Frame) float64 { return f.Time.Seconds() }, milliseconds},
	{"Triangles", func(f sceneview.Frame) float64 { return float64(f.Triangles) }, integer},
	{"Chunks pending", func(f sceneview.Frame) float64 { return float64(f.Pending) }, integer},
	{"Chunk memory", func(f sceneview.Frame) float64 { return float64(f.Bytes) }, func(x float64) string { return fmt.Sprintf("%.0f MB", x/1e6) }},
}

// draw draws the chart, labelled with the value of the newest frame or of the one under the pointer. Frames must not be
// empty.
func (p plot) draw(r widget.Rect, frames []sceneview.Frame) {
	r.HitArea("stats." + p.label)
	r.Fill(style.Field)
	r = r.Inset(widget.Px(6), widget.Px(3))
	title, scale := r.CutTop(widget.Px(17)), r.CutTop(widget.Px(14))
	step := r.Size().X / historyLength
	left := r.Max.X - step*float32(len(frames))
	shown, peak := len(frames)-1, 0.0
	if x := imgui.MousePos().X; imgui.IsItemHovered() && x >= left {
		shown = min(shown, int((x-left)/step))
	}
	for _, f := range frames {
		peak = max(peak, p.value(f))
	}
	title.Text(p.label, style.TextMuted, widget.Left)
	title.Text(p.format(p.value(frames[shown])), style.Text, widget.Right)
	scale.Text("top: "+p.format(peak), style.TextDisabled, widget.Left)

	list := imgui.WindowDrawList()
	list.AddLine(r.Min, imgui.Vec2{X: r.Max.X, Y: r.Min.Y}, widget.Packed(style.Border))
	for i, f := range frames {
		height, color := widget.Px(1), style.Accent
		if peak > 0 {
			height = max(height, r.Size().Y*float32(p.value(f)/peak))
		}
		if i == shown {
			color = style.Text
		}
		x := left + float32(i)*step
		list.AddRectFilled(imgui.Vec2{X: x, Y: r.Max.Y - height}, imgui.Vec2{X: x + step, Y: r.Max.Y}, widget.Packed(color))
	}
}
