package shell

import (
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/command"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/widget"
)

// menuBar draws the menu bar, and returns its height.
func menuBar(e *editor.Editor) (height float32) {
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, widget.Size(9, 4))
	if imgui.BeginMainMenuBar() {
		for _, name := range command.Menus {
			widget.Menu("menu."+name, name, func() { menu(e, name) })
		}
		height = imgui.WindowHeight()
		imgui.EndMainMenuBar()
	}
	imgui.PopStyleVar()
	return height
}

// menu draws the commands under a menu path. A submenu takes the position of its first command.
func menu(e *editor.Editor, path string) {
	listed := map[string]bool{}
	group := -1
	for _, c := range e.Commands.All() {
		submenu, nested := strings.CutPrefix(c.Menu, path+"/")
		if c.Menu != path && (!nested || listed[submenu]) {
			continue
		}
		if group >= 0 && c.Order/100 != group {
			imgui.Separator()
		}
		group = c.Order / 100
		if nested {
			listed[submenu] = true
			widget.Submenu("menu."+c.Menu, submenu, func() { menu(e, c.Menu) })
		} else {
			e.Commands.MenuItem(c)
		}
	}
}
