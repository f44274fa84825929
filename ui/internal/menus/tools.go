package menus

import (
	"example.com/planetview/ui/internal/command"
	"example.com/planetview/ui/internal/tool"
)

// Tools is the Tools menu: a command for each tool that has an icon.
type Tools struct{ Box *tool.Box }

// Register adds the commands.
func (m Tools) Register(r *command.Registry) {
	for i, t := range m.Box.All() {
		if t.Icon != "" {
			r.Add(command.Command{
				Name: "tool." + t.Name, Menu: "Tools", Order: 100*t.Group + i, Label: t.Label, Shortcuts: command.Keys(t.Shortcut), ReadOnly: t.ReadOnly,
				Checked: func() bool { return m.Box.Active() == t },
				Run:     func() { m.Box.Activate(t) },
			})
		}
	}
}
