package shell

import (
	"fmt"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/notify"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

// dialogs draws the topmost dialog. Modal dialogs all share one ImGui popup.
func dialogs(e *editor.Editor) {
	const popup = "dialog"
	d, screen := e.Notices.TopDialog(), imgui.MainViewport().Size()
	var width float32
	if d != nil {
		width = widget.Px(420)
		if d.Width > 0 {
			width = widget.Px(d.Width)
		}
		width = max(min(width, screen.X-widget.Px(16)), 1)
	}
	modal := d != nil && !d.Modeless
	if modal && !imgui.IsPopupOpen(popup) {
		imgui.OpenPopup(popup)
	}
	if d != nil && d.Modeless {
		corner := imgui.Vec2{X: screen.X - widget.Px(4), Y: e.Viewport.Rect.Min.Y + widget.Px(4)}
		imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, widget.Px(1))
		imgui.PushStyleColor(imgui.StyleColorBorder, widget.Vec4(style.Accent))
		widget.Floating(d.Name, corner, imgui.Vec2{X: 1}, width, style.Panel, imgui.WindowFlagsNone, func() { dialog(e, d) })
		imgui.PopStyleColor()
		imgui.PopStyleVar()
	}

	imgui.SetNextWindowPosV(screen.Times(0.5), imgui.ConditionAlways, imgui.Vec2{X: 0.5, Y: 0.5})
	imgui.SetNextWindowSizeConstraints(imgui.Vec2{X: width}, imgui.Vec2{X: width, Y: screen.Y})
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, widget.Size(16, 12))
	open := imgui.BeginPopupModalV(popup, nil, imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsAlwaysAutoResize|
		imgui.WindowFlagsNoMove|imgui.WindowFlagsNoBackground)
	imgui.PopStyleVar()
	if !open {
		return
	}
	if modal {
		// ImGui's own dimming fades in, which would need extra frames.
		r, list := widget.RectAt(imgui.WindowPos(), imgui.WindowSize()), imgui.WindowDrawList()
		list.PushClipRectV(imgui.Vec2{}, screen, false)
		list.AddRectFilled(imgui.Vec2{}, screen, widget.Packed(style.Black.Alpha(0.5)))
		r.Fill(style.Panel)
		r.Outline(style.Hover)
		list.PopClipRect()
		widget.NameRect(d.Name, r)
		dialog(e, d)
	} else {
		imgui.CloseCurrentPopup()
	}
	imgui.EndPopup()
}

func dialog(e *editor.Editor, d *notify.Dialog) {
	imgui.PushID(d.Name)
	widget.Heading(d.Title)
	if d.Text != "" {
		widget.Paragraph(truncate(d.Text, 16), style.Text)
	}
	if d.Draw != nil {
		d.Draw()
	}
	imgui.Dummy(widget.Size(0, 4))
	buttons(e, d.Name, d.Buttons)
	imgui.PopID()
}

// buttons draws the buttons of a dialog or a banner, aligned to the right.
func buttons(e *editor.Editor, name string, list []notify.Button) {
	gap := imgui.CurrentStyle().ItemSpacing().X
	width := -gap
	for _, b := range list {
		width += widget.ButtonWidth(b.Label) + gap
	}
	imgui.SetCursorPos(imgui.CursorPos().Plus(imgui.Vec2{X: max(0, imgui.ContentRegionAvail().X-width)}))
	for i, b := range list {
		draw := widget.PrimaryButton
		if i > 0 {
			draw = widget.Button
			imgui.SameLine()
		}
		widget.Disabled(b.Enabled != nil && !b.Enabled(), func() {
			if draw(name+"."+b.Label, b.Label) {
				e.Loop.Defer(func() { e.Notices.Press(name, b) })
			}
		})
	}
}

// truncate limits a message to a number of lines, and says how many it left out.
func truncate(text string, limit int) string {
	const maxBytes = 4000
	lines := strings.Split(text, "\n")
	if len(lines) > limit {
		text = strings.Join(lines[:limit-1], "\n") + fmt.Sprintf("\n… and %d more lines", len(lines)-limit+1)
	}
	if len(text) > maxBytes {
		text = strings.ToValidUTF8(text[:maxBytes], "") + "…"
	}
	return text
}
