// Package conditionview ties the `where` lists of the panels to the viewport: it tints the ground where a list holds, and
// picks a value from the ground. Both last only while a form keeps drawing their control.
package conditionview

import (
	"example.com/planetview/brushes"
	"example.com/planetview/render"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/session"
	"example.com/planetview/ui/internal/task"
	"example.com/planetview/ui/internal/tool"
	"example.com/planetview/ui/internal/viewport"
)

// Subject is some conditions and the ground that they read: that beneath a brush, or with nil the finished ground.
type Subject struct {
	Where   []terrain.Condition
	Beneath *brushes.Brush
}

// View belongs to the UI thread. Its zero value is ready once the exported parts are set.
type View struct {
	Session  *session.Session
	Viewport *viewport.Viewport
	Tools    *tool.Box
	Tasks    *task.Runner

	// Tinted names the control of the list that tints the ground, or is "".
	Tinted string
	shown  *Subject // that list, if it was drawn in this frame
	tint   task.Latest[tintKey, *render.Tint]

	picker   *tool.Tool
	pick     pick
	lastTool *tool.Tool // the one to go back to after a pick
}

// BeginFrame ends a pick whose control was not drawn in the last frame.
func (v *View) BeginFrame() {
	if v.shown = nil; v.pick.control != "" && !v.pick.drawn {
		v.endPick()
	}
	v.pick.drawn = false
}

// Show is called in each frame that draws the list named by Tinted.
func (v *View) Show(s Subject) { v.shown = &s }
