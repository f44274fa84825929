// Package command is the registry of the actions that menus, toolbar buttons and shortcuts run. The editor's general
// commands are in package menus; a panel registers its own.
package command

import (
	"cmp"
	"slices"

	"example.com/planetview/ui/internal/eventloop"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/session"
)

// Command is one action.
type Command struct {
	Name      string // such as "edit.undo"; also the name of its menu item
	Menu      string // one of Menus, or "Menu/Submenu"; "" leaves it out of the menus
	Order     int    // its position in the menu, which has a separator between hundreds
	Label     string
	Shortcuts []input.Shortcut
	Repeats   bool        // holding the key runs it again
	ReadOnly  bool        // it does not need the document, so it is available on a cache too
	Enabled   func() bool // nil means always
	Checked   func() bool // nil means never
	Run       func()
	// Items, set in place of Run, makes it a submenu whose commands are listed when it opens.
	Items func() []Command
}

// Menus lists the menu bar from left to right.
var Menus = []string{"File", "Edit", "Tools", "Planet", "View", "Window", "Help"}

// Keys lists shortcuts, leaving out empty ones.
func Keys(list ...input.Shortcut) []input.Shortcut {
	return slices.DeleteFunc(list, func(s input.Shortcut) bool { return s == "" })
}

// IsChecked reports whether the command is shown as switched on.
func (c *Command) IsChecked() bool { return c.Checked != nil && c.Checked() }

// Shortcut returns the command's first shortcut for display, or "".
func (c *Command) Shortcut() string {
	if len(c.Shortcuts) == 0 {
		return ""
	}
	return c.Shortcuts[0].String()
}

// Tip returns the command's label and shortcut, for a tooltip.
func (c *Command) Tip() string {
	if c.Shortcut() == "" {
		return c.Label
	}
	return c.Label + "  (" + c.Shortcut() + ")"
}

// Registry holds and runs commands.
type Registry struct {
	session   *session.Session
	loop      *eventloop.Loop
	beforeRun func()
	commands  []*Command
}

// NewRegistry returns an empty registry that calls beforeRun ahead of each command.
func NewRegistry(s *session.Session, loop *eventloop.Loop, beforeRun func()) *Registry {
	return &Registry{session: s, loop: loop, beforeRun: beforeRun}
}

// Add registers commands.
func (r *Registry) Add(list ...Command) {
	for _, c := range list {
		r.commands = append(r.commands, &c)
	}
	slices.SortStableFunc(r.commands, func(a, b *Command) int { return cmp.Compare(a.Order, b.Order) })
}

// All lists the commands by Order.
func (r *Registry) All() []*Command { return r.commands }

// Find returns the named command. It panics if there is none.
func (r *Registry) Find(name string) *Command {
	return r.commands[slices.IndexFunc(r.commands, func(c *Command) bool { return c.Name == name })]
}

// Available reports whether a command can run now.
func (r *Registry) Available(c *Command) bool {
	return (c.ReadOnly || r.session.Doc != nil) && (c.Enabled == nil || c.Enabled())
}

func (r *Registry) run(c *Command) {
	if r.Available(c) {
		r.beforeRun()
		c.Run()
		r.session.Refresh()
	}
}

// RunLater runs a command, if it is available, after the current UI pass: it may replace what is being drawn.
func (r *Registry) RunLater(c *Command) { r.loop.Defer(func() { r.run(c) }) }

// RunShortcut runs the command that is bound to a key, and reports whether there is one.
func (r *Registry) RunShortcut(key input.Event) bool {
	for _, c := range r.commands {
		if slices.Contains(c.Shortcuts, key.Shortcut()) {
			if c.Repeats || !key.Repeat {
				r.run(c)
			}
			return true
		}
	}
	return false
}
