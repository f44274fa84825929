package widget

import (
	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/style"
)

// Window draws a fixed window with no decoration over a rectangle.
func Window(name string, r Rect, background style.Color, padding imgui.Vec2, flags imgui.WindowFlags, content func()) {
	imgui.SetNextWindowPos(r.Min)
	imgui.SetNextWindowSize(r.Size())
	imgui.PushStyleColor(imgui.StyleColorWindowBg, Vec4(background))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, padding)
	shown := imgui.BeginV(name, nil, flags|imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsNoResize|imgui.WindowFlagsNoMove|
		imgui.WindowFlagsNoBringToFrontOnFocus|imgui.WindowFlagsNoFocusOnAppearing)
	imgui.PopStyleVar()
	imgui.PopStyleColor()
	NameRect(name, r)
	if shown {
		content()
	}
	imgui.End()
}

// Floating draws a rounded window that fits its content, or has the given width if that is above 0. Pivot is the point
// of the window, in fractions of its size, that is put at the position.
func Floating(name string, at, pivot imgui.Vec2, width float32, background style.Color, flags imgui.WindowFlags, content func()) {
	imgui.SetNextWindowPosV(imgui.Vec2{X: float32(int(at.X)), Y: float32(int(at.Y))}, imgui.ConditionAlways, pivot)
	imgui.SetNextWindowSize(imgui.Vec2{X: width})
	imgui.PushStyleColor(imgui.StyleColorWindowBg, Vec4(background))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, Px(6))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, Size(8, 6))
	shown := imgui.BeginV(name, nil, flags|imgui.WindowFlagsNoDecoration|imgui.WindowFlagsAlwaysAutoResize|
		imgui.WindowFlagsNoMove|imgui.WindowFlagsNoFocusOnAppearing)
	imgui.PopStyleVarV(2)
	imgui.PopStyleColor()
	if shown {
		NameRect(name, RectAt(imgui.WindowPos(), imgui.WindowSize()))
		content()
	}
	imgui.End()
}

// ScrollRegion draws content in a scrolling region. A height of 0 or less takes the remaining space, minus that much.
func ScrollRegion(name string, height float32, content func()) {
	if imgui.BeginChildV(name, imgui.Vec2{Y: height}, false, imgui.WindowFlagsNone) {
		content()
	}
	imgui.EndChild()
	NameItem(name)
}

// WheelRegion draws content that uses the wheel itself, so that the window round it does not scroll.
func WheelRegion(name string, size imgui.Vec2, content func()) {
	// ImGui passes the wheel on from a region that has nothing to scroll.
	imgui.SetNextWindowContentSize(imgui.Vec2{Y: size.Y + 2})
	size = imgui.Vec2{X: max(size.X, 1), Y: max(size.Y, 1)}
	if imgui.BeginChildV(name, size, false, imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse) {
		content()
	}
	imgui.EndChild()
}

// VirtualList lays out rows of equal height from the cursor down, and calls draw only for the visible ones.
func VirtualList(count int, height float32, draw func(index int, r Rect)) {
	corner, width := imgui.CursorScreenPos(), imgui.ContentRegionAvail().X
	first := max(0, int((imgui.WindowPos().Y-corner.Y)/height))
	for i := first; i < min(count, first+int(imgui.WindowHeight()/height)+2); i++ {
		imgui.PushIDInt(i)
		draw(i, RectAt(imgui.Vec2{X: corner.X, Y: float32(float64(corner.Y) + float64(i)*float64(height))}, imgui.Vec2{X: width, Y: height}))
		imgui.PopID()
	}
	imgui.SetCursorScreenPos(corner)
	imgui.Dummy(imgui.Vec2{Y: float32(count) * height})
}

// ScrollTo scrolls a row of the current window's VirtualList into view, from the next pass on.
func ScrollTo(index int, height float32) {
	top := float32(index) * height
	imgui.SetScrollY(max(top+height-imgui.WindowHeight(), min(imgui.ScrollY(), top)))
	current.pendingPasses = max(current.pendingPasses, 1)
}
