package editor

import (
	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/widget"
)

// Shortcut returns the command's first shortcut as the user reads it, or "".
func (c *Command) Shortcut() string {
	if len(c.Shortcuts) == 0 {
		return ""
	}
	return c.Shortcuts[0].String()
}

// Tip returns the command's label with its shortcut.
func (c *Command) Tip() string {
	if c.Shortcut() == "" {
		return c.Label
	}
	return c.Label + "  (" + c.Shortcut() + ")"
}

// MenuItem draws a command as a line of a menu, and runs it on a click.
func (e *Editor) MenuItem(c *Command) {
	widget.Disabled(!e.Can(c), func() {
		if c.Items == nil {
			if widget.MenuItem(c.Name, c.Label, c.Shortcut(), c.Checked != nil && c.Checked(e)) {
				e.Later(c)
			}
			return
		}
		widget.Submenu(c.Name, c.Label, func() {
			items := c.Items(e)
			for i := range items {
				items[i].Name, items[i].Viewing = c.Name+"/"+items[i].Name, c.Viewing
				imgui.PushIDInt(i)
				e.MenuItem(&items[i])
				imgui.PopID()
			}
			if len(items) == 0 {
				widget.Disabled(true, func() { widget.MenuItem(c.Name+"/none", "None", "", false) })
			}
		})
	})
}

// IconButton draws a command as a small button, and runs it on a click.
func (e *Editor) IconButton(name string, icon widget.Icon, command string) {
	c := FindCommand(command)
	widget.Disabled(!e.Can(c), func() {
		if widget.IconButton(name, icon, c.Tip(), c.Checked != nil && c.Checked(e)) {
			e.Later(c)
		}
	})
}

// Later runs a command once the pass is over, so that it may replace what is being drawn.
func (e *Editor) Later(c *Command) { e.Defer(func() { e.Run(c) }) }

// Defer calls f once the pass is over.
func (e *Editor) Defer(f func()) { e.deferred = append(e.deferred, f) }

// RunDeferred is called after each pass. It reports whether there was anything to do.
func (e *Editor) RunDeferred() bool {
	work := e.deferred
	e.deferred = nil
	for _, f := range work {
		f()
	}
	return len(work) > 0
}
