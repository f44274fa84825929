package shell

import (
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/dock"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

const barFlags = imgui.WindowFlagsNoScrollbar | imgui.WindowFlagsNoScrollWithMouse

// layout draws everything but the scene. What is left between the bars and docks is the viewport.
func (s *Shell) layout() {
	e := s.editor
	free := widget.Rect{Max: imgui.MainViewport().Size()}
	free.CutTop(menuBar(e))
	toolbar(e, free.CutTop(widget.Px(48)))
	statusBar(e, free.CutBottom(widget.Px(24)))

	size := free.Size()
	extent := func(d dock.Side, limit float32) float32 {
		if e.Prefs.Docks[d].Closed || e.Docks.Front(d) == nil {
			return 0
		}
		return float32(int(min(max(widget.Px(e.Prefs.Docks[d].Size), widget.Px(minDockSize)), limit)))
	}
	// Shrink the side docks in proportion if they would leave the viewport less than 40% of the width.
	left, right := extent(dock.Left, size.X), extent(dock.Right, size.X)
	shrink := min(1, 0.6*size.X/max(left+right, 1))
	drawDock(e, dock.Left, free.CutLeft(float32(int(left*shrink))))
	drawDock(e, dock.Right, free.CutRight(float32(int(right*shrink))))
	drawDock(e, dock.Bottom, free.CutBottom(extent(dock.Bottom, 0.7*size.Y)))

	e.Viewport.Rect = screen.Rect{Min: screen.Point(free.Min), Max: screen.Point(free.Max)}
	viewportOverlay(e, free)
	dialogs(e)
}

// minDockSize is the smallest size to which a dock can be dragged, in dp.
const minDockSize = 140

var dockNames = [...]string{dock.Left: "dock.left", dock.Right: "dock.right", dock.Bottom: "dock.bottom"}

func drawDock(e *editor.Editor, d dock.Side, r widget.Rect) {
	if r.Size().X < 1 || r.Size().Y < 1 {
		return
	}
	widget.Window(dockNames[d], r, style.Chrome, imgui.Vec2{}, barFlags, func() {
		splitter(e, d, &r)
		tabs(e, d, r.CutTop(widget.Px(26)))
		imgui.SetCursorScreenPos(r.Min)
		panel := e.Docks.Front(d)
		imgui.PushStyleColor(imgui.StyleColorChildBg, widget.Vec4(style.Panel))
		imgui.PushStyleVarFloat(imgui.StyleVarChildRounding, 0)
		size := imgui.Vec2{X: max(r.Size().X, 1), Y: max(r.Size().Y, 1)}
		shown := imgui.BeginChildV("panel."+panel.Name, size, false, imgui.WindowFlagsAlwaysUseWindowPadding)
		imgui.PopStyleVar()
		imgui.PopStyleColor()
		widget.NameRect("panel."+panel.Name, r)
		switch {
		case !shown:
		case e.Session.Doc == nil && !panel.ReadOnly:
			widget.Paragraph("A compiled cache can only be viewed. Open its project to edit it.", style.TextMuted)
		default:
			e.Docks.Content(panel.Name).Draw()
		}
		imgui.EndChild()
	})
}

func tabs(e *editor.Editor, d dock.Side, r widget.Rect) {
	panels := e.Docks.Panels(d)
	names := make([]string, len(panels))
	for i, p := range panels {
		names[i] = p.Name
	}
	if d == dock.Bottom {
		imgui.SetCursorScreenPos(r.CutRight(widget.Px(26)).Inset(widget.Px(2), widget.Px(2)).Min)
		if widget.IconButton("dock.bottom.close", style.IconClose, "Close", false) {
			e.Prefs.Docks[d].Closed = true
		}
	}
	front := slices.Index(panels, e.Docks.Front(d))
	if chosen := widget.Tabs("tab.", r, names, front); chosen != front {
		e.Docks.Show(names[chosen])
	}
}

// splitter cuts a draggable strip from a dock's inner edge.
func splitter(e *editor.Editor, d dock.Side, r *widget.Rect) {
	thickness, mouse, cursor := widget.Px(4), imgui.MousePos(), imgui.MouseCursorResizeEW
	var strip widget.Rect
	var size float32
	switch d {
	case dock.Left:
		size, strip = mouse.X-r.Min.X, r.CutRight(thickness)
	case dock.Right:
		size, strip = r.Max.X-mouse.X, r.CutLeft(thickness)
	default:
		size, strip, cursor = r.Max.Y-mouse.Y, r.CutTop(thickness), imgui.MouseCursorResizeNS
	}
	strip.HitArea(dockNames[d] + ".splitter")
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		imgui.SetMouseCursor(cursor)
		strip.Fill(style.Accent)
	}
	if imgui.IsItemActive() && imgui.IsMouseDragging(0, 1) {
		e.Prefs.Docks[d].Size = max(minDockSize, min((size+thickness/2)/widget.Scale(), 2000))
	}
}
