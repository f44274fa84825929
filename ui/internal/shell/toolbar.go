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

func toolbar(e *editor.Editor, r widget.Rect) {
	widget.Window("toolbar", r, style.Chrome, imgui.Vec2{}, barFlags, func() {
		r = r.Inset(widget.Px(6), widget.Px(3))
		buttons, gap, gaps := toolbarButtons(e.Tools), widget.Px(13), float32(0)
		for i := 1; i < len(buttons); i++ {
			if buttons[i].group != buttons[i-1].group {
				gaps += gap
			}
		}
		width := float32(int(min(widget.Px(54), (r.Size().X-gaps)/float32(len(buttons)))))
		imgui.PushFont(widget.Small)
		iconsOnly := slices.ContainsFunc(buttons, func(b toolbarButton) bool { return widget.TextWidth(b.label) > width })
		imgui.PopFont()
		for i, b := range buttons {
			if iconsOnly {
				b.label = ""
			}
			if i > 0 && b.group != buttons[i-1].group {
				line := r.CutLeft(gap).Inset(float32(int(gap/2)), widget.Px(6))
				imgui.WindowDrawList().AddRectFilled(line.Min, imgui.Vec2{X: line.Min.X + widget.Px(1), Y: line.Max.Y}, widget.Packed(style.Border))
			}
			place, c := r.CutLeft(width), e.Commands.Find(b.command)
			imgui.SetCursorScreenPos(place.Min)
			widget.Disabled(!e.Commands.Available(c), func() {
				if widget.ToolButton("toolbar."+b.command, b.icon, b.label, c.Tip(), c.IsChecked(), place.Size()) {
					e.Commands.RunLater(c)
				}
			})
		}
	})
}
