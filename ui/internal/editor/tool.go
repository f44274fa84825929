package editor

import (
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/widget"
)

// Tool is what the left button does in the viewport.
type Tool struct {
	Name     string // its button and its command are named "tool." + Name
	Label    string
	Icon     widget.Icon // without one it stays out of the toolbar and the menus, and only UseTool picks it
	Shortcut input.Shortcut
	Order    int    // a gap parts each hundred from the next; the first of all is the one that Esc returns to
	Hint     string // how to use it, shown at the foot of the viewport
	Viewing  bool   // it works while a cache is being viewed too
	New      func() Handler
}

// Handler is a tool's state and behaviour. Embed Passive, and write the methods that the tool needs.
type Handler interface {
	// Press starts a drag of the tool's own. If it returns nil, dragging moves the camera.
	Press(*Editor, Pointer) *Drag
	// Click is a press and release in one place, unless a Drag took it.
	Click(*Editor, Pointer)
	// Key reports whether it has used a key. It is asked before the commands.
	Key(*Editor, input.Shortcut) bool
	// Draw draws outlines and handles over the viewport.
	Draw(*Editor)
	// Leave is called when another tool or planet is picked.
	Leave(*Editor)
}

// Optioned is a Handler that draws a line of controls in a bar over the viewport.
type Optioned interface{ Options(*Editor) }

// Drag follows the pointer while the left button is down. Its edits are one undo step, and Esc takes them back. Any of
// its functions may be nil.
type Drag struct {
	// Stroke starts it at once. Otherwise it starts when the pointer has moved a few pixels, and a release before that
	// is a Click.
	Stroke bool
	// EveryMove has it see every position of the pointer, not only the latest of each frame.
	EveryMove bool
	Move      func(Pointer)
	Tick      func(seconds float64) // once a frame; it keeps frames coming
	Draw      func()
	Release   func(Pointer)
}

// Passive is a Handler that does nothing.
type Passive struct{}

// Press leaves the drag to the camera.
func (Passive) Press(*Editor, Pointer) *Drag { return nil }

// Click does nothing.
func (Passive) Click(*Editor, Pointer) {}

// Key uses no key.
func (Passive) Key(*Editor, input.Shortcut) bool { return false }

// Draw draws nothing.
func (Passive) Draw(*Editor) {}

// Leave does nothing.
func (Passive) Leave(*Editor) {}

// AddTool registers a tool.
func AddTool(t Tool) {
	insert(&tools, &t, func(t *Tool) int { return t.Order })
	if t.Icon != "" {
		AddCommands(Command{
			Name: "tool." + t.Name, Menu: "Tools", Order: t.Order, Label: t.Label, Shortcuts: Keys(t.Shortcut), Viewing: t.Viewing,
			Checked: func(e *Editor) bool { return e.tool == &t },
			Run:     func(e *Editor) { e.UseTool(t.Name) },
		})
	}
}

// Tools lists every tool in order.
func Tools() []*Tool { return tools }

// Tool returns the tool in hand.
func (e *Editor) Tool() *Tool { return e.tool }

// UseTool takes up the tool of a name, and returns its state.
func (e *Editor) UseTool(name string) Handler {
	if next := FindTool(name); next != e.tool {
		e.FinishDrag()
		e.Handler(e.tool.Name).Leave(e)
		e.tool = next
	}
	e.StopWalking()
	return e.Handler(name)
}

// Handler returns the state of the tool of a name.
func (e *Editor) Handler(name string) Handler {
	t := FindTool(name)
	if e.handlers[t] == nil {
		e.handlers[t] = t.New()
	}
	return e.handlers[t]
}

// FindTool returns the tool of a name. An unknown name is a bug.
func FindTool(name string) *Tool {
	return tools[slices.IndexFunc(tools, func(t *Tool) bool { return t.Name == name })]
}

// DrawTool draws the tool in hand over the viewport.
func (e *Editor) DrawTool() {
	if e.Walking() {
		return
	}
	e.Handler(e.tool.Name).Draw(e)
	if d := e.pointer.drag; d != nil && d.Draw != nil && e.pointer.moved {
		d.Draw()
	}
	if e.pointer.held != 0 && e.pointer.drag == nil && e.pointer.moved {
		imgui.SetMouseCursor(imgui.MouseCursorResizeAll)
	}
}
