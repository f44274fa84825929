// Package dock is the registry of panels, which are the tabs of the three docks around the viewport.
package dock

import (
	"cmp"
	"slices"

	"example.com/planetview/ui/internal/command"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/prefs"
)

// Side identifies a dock. It indexes prefs.Prefs.Docks.
type Side int

// The docks.
const (
	Left Side = iota
	Right
	Bottom
)

// Panel describes a tab of a dock.
type Panel struct {
	Name     string // its tab is named "tab." + Name, and its command "window." + Name
	Side     Side
	Order    int     // its position among the dock's tabs, 0..99
	MinSize  float32 // dp to which Show grows the dock
	Shortcut input.Shortcut
	ReadOnly bool // it does not need the document, so it is available on a cache too
	// New creates the panel's state, once for each file that is opened.
	New func() Content
}

// Content is a panel's state. Draw draws into the current ImGui window, and is called several times for each frame.
type Content interface{ Draw() }

// Focuser is Content that takes the keyboard focus when its command opens it.
type Focuser interface{ Focus() }

// Closer is Content that must be told when its file is closed.
type Closer interface{ Close() }

// Manager holds the panels and the state of each. The layout is stored in the preferences.
type Manager struct {
	prefs    *prefs.Prefs
	commands *command.Registry
	panels   []*Panel
	contents map[*Panel]Content
}

// NewManager returns a manager with no panels.
func NewManager(p *prefs.Prefs, commands *command.Registry) *Manager {
	return &Manager{prefs: p, commands: commands, contents: map[*Panel]Content{}}
}

// Add registers a panel, and its item in the Window menu.
func (m *Manager) Add(p Panel) {
	m.panels = append(m.panels, &p)
	slices.SortStableFunc(m.panels, func(a, b *Panel) int { return cmp.Compare(a.Order, b.Order) })
	visible := func() bool { return !m.prefs.Docks[p.Side].Closed && m.Front(p.Side) == &p }
	m.commands.Add(command.Command{
		Name: "window." + p.Name, Menu: "Window", Order: 100*int(p.Side) + p.Order, Label: p.Name, ReadOnly: true,
		Shortcuts: command.Keys(p.Shortcut), Checked: visible,
		Run: func() {
			if p.Side == Bottom && visible() {
				m.prefs.Docks[Bottom].Closed = true
				return
			}
			m.Show(p.Name)
			if c, ok := m.Content(p.Name).(Focuser); ok {
				c.Focus()
			}
		},
	})
}

func (m *Manager) find(name string) *Panel {
	return m.panels[slices.IndexFunc(m.panels, func(p *Panel) bool { return p.Name == name })]
}

// Panels lists the panels of a dock by Order.
func (m *Manager) Panels(side Side) []*Panel {
	return slices.DeleteFunc(slices.Clone(m.panels), func(p *Panel) bool { return p.Side != side })
}

// Show brings the named panel to the front of its dock, and opens the dock.
func (m *Manager) Show(name string) {
	layout := &m.prefs.Docks[m.find(name).Side]
	layout.Tab, layout.Closed = name, false
	layout.Size = max(layout.Size, m.find(name).MinSize)
}

// Front returns the panel whose tab is selected, or nil if the dock has no panels.
func (m *Manager) Front(side Side) (front *Panel) {
	for _, p := range m.panels {
		if p.Side == side && (front == nil || p.Name == m.prefs.Docks[side].Tab) {
			front = p
		}
	}
	return front
}

// Content returns the state of the named panel, which it creates on first use.
func (m *Manager) Content(name string) Content {
	p := m.find(name)
	if m.contents[p] == nil {
		m.contents[p] = p.New()
	}
	return m.contents[p]
}

// Reset discards every panel's state, for another file.
func (m *Manager) Reset() {
	for _, content := range m.contents {
		if c, ok := content.(Closer); ok {
			c.Close()
		}
	}
	clear(m.contents)
}
