package command

import (
	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

// MenuItem draws a command as an item of a menu, and runs it on a click.
func (r *Registry) MenuItem(c *Command) {
	widget.Disabled(!r.Available(c), func() {
		if c.Items == nil {
			if widget.MenuItem(c.Name, c.Label, c.Shortcut(), c.IsChecked()) {
				r.RunLater(c)
			}
			return
		}
		widget.Submenu(c.Name, c.Label, func() {
			items := c.Items()
			for i := range items {
				items[i].Name, items[i].ReadOnly = c.Name+"/"+items[i].Name, c.ReadOnly
				imgui.PushIDInt(i)
				r.MenuItem(&items[i])
				imgui.PopID()
			}
			if len(items) == 0 {
				widget.Disabled(true, func() { widget.MenuItem(c.Name+"/none", "None", "", false) })
			}
		})
	})
}

// IconButton draws the named command as a small button, and runs it on a click.
func (r *Registry) IconButton(name string, icon style.Icon, commandName string) {
	c := r.Find(commandName)
	widget.Disabled(!r.Available(c), func() {
		if widget.IconButton(name, icon, c.Tip(), c.IsChecked()) {
			r.RunLater(c)
		}
	})
}
