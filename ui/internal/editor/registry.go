package editor

import (
	"cmp"
	"slices"

	"example.com/planetview/ui/internal/input"
)

// Command is something that a menu or a shortcut does.
type Command struct {
	Name      string // such as "edit.undo"; its menu item has this name too
	Menu      string // one of Menus, or "Menu/Submenu"; "" keeps it out of the menus
	Order     int    // in its menu; a line parts each hundred from the next
	Label     string
	Shortcuts []input.Shortcut
	Repeats   bool // holding the key runs it again
	Viewing   bool // it works while a cache is being viewed too
	Enabled   func(*Editor) bool
	Checked   func(*Editor) bool
	Run       func(*Editor)
	// Items, in place of Run, makes it a submenu of commands that are worked out as it opens.
	Items func(*Editor) []Command
}

// Menus lists the menu bar from the left.
var Menus = []string{"File", "Edit", "Tools", "Planet", "View", "Window", "Help"}

// Dock is a side of the window that holds panels as tabs.
type Dock int

// The docks. The bottom one starts closed.
const (
	Left Dock = iota
	Right
	Bottom
)

// Panel is a tab of a dock. It gets an entry in the Window menu.
type Panel struct {
	Name     string // its tab is named "tab." + Name
	Dock     Dock
	Order    int
	Shortcut input.Shortcut
	Viewing  bool // it works while a cache is being viewed too
	// New makes its state, afresh for each file that is opened. Content with a Close(*Editor) method is told of its end.
	New func() Content
}

// Content draws into the current ImGui window, several times for each frame. If it has a method
// Focus(*Editor), that is called when its shortcut or the Window menu opens it.
type Content interface{ Draw(*Editor) }

// ContentFunc is Content that has no state.
type ContentFunc func(*Editor)

// Draw calls f.
func (f ContentFunc) Draw(e *Editor) { f(e) }

var (
	commands []*Command
	panels   []*Panel
	tools    []*Tool
	openers  []func(e *Editor, path string) bool
)

func insert[T any](list *[]*T, item *T, order func(*T) int) {
	*list = append(*list, item)
	slices.SortStableFunc(*list, func(a, b *T) int { return cmp.Compare(order(a), order(b)) })
}

// AddCommands registers commands. Like AddPanel and AddTool, it is for init functions.
func AddCommands(list ...Command) {
	for _, c := range list {
		insert(&commands, &c, func(c *Command) int { return c.Order })
	}
}

// AddPanel registers a panel.
func AddPanel(p Panel) {
	insert(&panels, &p, func(p *Panel) int { return p.Order })
	AddCommands(Command{
		Name: "window." + p.Name, Menu: "Window", Order: 100*int(p.Dock) + p.Order, Label: p.Name, Viewing: true,
		Shortcuts: Keys(p.Shortcut),
		Checked:   func(e *Editor) bool { return e.showing(p.Name) },
		Run: func(e *Editor) {
			if p.Dock == Bottom && e.showing(p.Name) {
				e.Prefs.Docks[Bottom].Closed = true
				return
			}
			e.ShowPanel(p.Name)
			if c, ok := e.Content(p.Name).(interface{ Focus(*Editor) }); ok {
				c.Focus(e)
			}
		},
	})
}

// AddOpener registers a use for files that are dropped on the window. It reports whether it took the file.
func AddOpener(open func(e *Editor, path string) bool) { openers = append(openers, open) }

// Dropped opens the first of the files that were dropped on the window. What no opener takes is read as a project.
func (e *Editor) Dropped(paths []string) {
	if len(paths) == 0 || e.Dialog() != nil {
		return
	}
	if !slices.ContainsFunc(openers, func(open func(*Editor, string) bool) bool { return open(e, paths[0]) }) {
		e.OpenAsking(paths[0])
	}
}

// Keys lists shortcuts, leaving out empty ones.
func Keys(list ...input.Shortcut) []input.Shortcut {
	return slices.DeleteFunc(list, func(s input.Shortcut) bool { return s == "" })
}

// Commands lists every command in order.
func Commands() []*Command { return commands }

// Panels lists the panels of a dock in order.
func Panels(d Dock) []*Panel {
	return slices.DeleteFunc(slices.Clone(panels), func(p *Panel) bool { return p.Dock != d })
}

// FindCommand returns the command of a name. An unknown name is a bug.
func FindCommand(name string) *Command {
	return commands[slices.IndexFunc(commands, func(c *Command) bool { return c.Name == name })]
}

// Can reports whether a command is available now.
func (e *Editor) Can(c *Command) bool {
	return (c.Viewing || e.Doc != nil) && (c.Enabled == nil || c.Enabled(e))
}

// Run runs a command if it is available, after finishing any drag.
func (e *Editor) Run(c *Command) {
	if !e.Can(c) {
		return
	}
	e.FinishDrag()
	c.Run(e)
	e.follow()
}

// Shortcut runs the command that has a shortcut, and reports whether there is one.
func (e *Editor) Shortcut(key input.Event) bool {
	for _, c := range commands {
		if slices.Contains(c.Shortcuts, key.Shortcut()) {
			if c.Repeats || !key.Repeat {
				e.Run(c)
			}
			return true
		}
	}
	return false
}

func findPanel(name string) *Panel {
	return panels[slices.IndexFunc(panels, func(p *Panel) bool { return p.Name == name })]
}

// ShowPanel brings a panel to the front of its dock, and opens the dock.
func (e *Editor) ShowPanel(name string) {
	dock := &e.Prefs.Docks[findPanel(name).Dock]
	dock.Tab, dock.Closed = name, false
}

// showing reports whether a panel is in sight.
func (e *Editor) showing(name string) bool {
	p := findPanel(name)
	return !e.Prefs.Docks[p.Dock].Closed && e.FrontPanel(p.Dock) == p
}

// FrontPanel returns the panel whose tab is chosen, or nil for a dock that has none.
func (e *Editor) FrontPanel(d Dock) (front *Panel) {
	for _, p := range panels {
		if p.Dock == d && (front == nil || p.Name == e.Prefs.Docks[d].Tab) {
			front = p
		}
	}
	return front
}

// Content returns the state of the panel of a name.
func (e *Editor) Content(name string) Content {
	p := findPanel(name)
	if e.panels[p] == nil {
		e.panels[p] = p.New()
	}
	return e.panels[p]
}

func (e *Editor) closePanels() {
	for _, content := range e.panels {
		if c, ok := content.(interface{ Close(*Editor) }); ok {
			c.Close(e)
		}
	}
	clear(e.panels)
}
