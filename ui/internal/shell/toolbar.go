package shell

import (
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tool"
	"example.com/planetview/ui/internal/widget"
)

// toolbarButton is a command on the toolbar. There is a separator between groups.
type toolbarButton struct {
	command, label string
	icon           style.Icon
	group          int
}

func toolbarButtons(box *tool.Box) []toolbarButton {
	var tools []toolbarButton
	for _, t := range box.All() {
		if t.Icon != "" {
			tools = append(tools, toolbarButton{"tool." + t.Name, t.Label, t.Icon, t.Group})
		}
	}
	const files, views = -1, -2
	return slices.Concat([]toolbarButton{
		{"file.save", "Save", style.IconSave, files},
		{"edit.undo", "Undo", style.IconUndo, files},
		{"edit.redo", "Redo", style.IconRedo, files},
	}, tools, []toolbarButton{
		{"view.frame", "Frame", style.IconFrame, views},
		{"view.whole", "Planet", style.IconPlanet, views},
		{"view.walk", "Walk", style.IconWalk, views},
	})
}

// toolbarWidths shares out a width in pixels. The buttons are equal, except those whose labels need more. If the labels do not
// fit with a margin between them, there are none.
func toolbarWidths(buttons []toolbarButton, room float32) (widths []float32, labelled bool) {
	widths, needed := make([]float32, len(buttons)), make([]float32, len(buttons))
	for i, b := range buttons {
		needed[i] = widget.TextWidth(b.label) + widget.Px(10)
	}
	for least := widget.Px(54); least >= widget.Px(30); least-- {
		var total float32
		for i := range buttons {
			widths[i] = max(least, needed[i])
			total += widths[i]
		}
		if total <= room {
			return widths, true
		}
	}
	return slices.Repeat([]float32{float32(int(min(widget.Px(54), room/float32(len(buttons)))))}, len(buttons)), false
}

func toolbar(e *editor.Editor, r widget.Rect) {
	widget.Window("toolbar", r, style.Chrome, imgui.Vec2{}, barFlags, func() {
		r = r.Inset(widget.Px(6), widget.Px(3))
		buttons, gap, gaps := toolbarButtons(e.Tools), widget.Px(13), float32(0)
		for i := 1; i < len(buttons); i++ {
			if buttons[i].group != buttons[i-1].group {
				gaps += gap
			}
		}
		widget.PushFont(widget.Small)
		defer widget.PopFont()
		widths, labelled := toolbarWidths(buttons, r.Size().X-gaps)
		for i, b := range buttons {
			if i > 0 && b.group != buttons[i-1].group {
				line := r.CutLeft(gap).Inset(float32(int(gap/2)), widget.Px(6))
				imgui.WindowDrawList().AddRectFilled(line.Min, imgui.Vec2{X: line.Min.X + widget.Px(1), Y: line.Max.Y}, widget.Packed(style.Border))
			}
			place, c := r.CutLeft(widths[i]), e.Commands.Find(b.command)
			off := !e.Commands.Available(c)
			if labelled { // after all the icons
				defer widget.Disabled(off, func() { place.ToolLabel(b.label, c.IsChecked()) })
			}
			tip := ""
			if place.UnderPointer() {
				tip = c.Tip()
			}
			widget.Disabled(off, func() {
				if place.ToolButton("toolbar."+b.command, b.icon, tip, c.IsChecked(), labelled) {
					e.Commands.RunLater(c)
				}
			})
		}
	})
}
