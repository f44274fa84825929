package widget

import (
	"image"
	"maps"
	"unsafe"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/style"
)

// Rect is a rectangle of the window.
type Rect struct{ Min, Max imgui.Vec2 }

// RectAt returns the rectangle with a top left corner and a size.
func RectAt(corner, size imgui.Vec2) Rect { return Rect{corner, corner.Plus(size)} }

// Size returns the width and height.
func (r Rect) Size() imgui.Vec2 { return r.Max.Minus(r.Min) }

// Center returns the middle.
func (r Rect) Center() imgui.Vec2 { return r.Min.Plus(r.Max).Times(0.5) }

// Contains reports whether a point lies within, the top and left edges included.
func (r Rect) Contains(p imgui.Vec2) bool {
	return p.X >= r.Min.X && p.X < r.Max.X && p.Y >= r.Min.Y && p.Y < r.Max.Y
}

// Inset moves the left and right edges inward by x, and the others by y.
func (r Rect) Inset(x, y float32) Rect {
	by := imgui.Vec2{X: x, Y: y}
	return Rect{r.Min.Plus(by), r.Max.Minus(by)}
}

// CutLeft takes a strip off the left of r and returns it. CutRight, CutTop and CutBottom do likewise.
func (r *Rect) CutLeft(width float32) Rect {
	strip := *r
	r.Min.X = min(r.Min.X+width, r.Max.X)
	strip.Max.X = r.Min.X
	return strip
}

// CutRight takes a strip off the right.
func (r *Rect) CutRight(width float32) Rect {
	strip := *r
	r.Max.X = max(r.Max.X-width, r.Min.X)
	strip.Min.X = r.Max.X
	return strip
}

// CutTop takes a strip off the top.
func (r *Rect) CutTop(height float32) Rect {
	strip := *r
	r.Min.Y = min(r.Min.Y+height, r.Max.Y)
	strip.Max.Y = r.Min.Y
	return strip
}

// CutBottom takes a strip off the bottom.
func (r *Rect) CutBottom(height float32) Rect {
	strip := *r
	r.Max.Y = max(r.Max.Y-height, r.Min.Y)
	strip.Min.Y = r.Max.Y
	return strip
}

// Fill paints the rectangle in the current window, with the theme's round corners.
func (r Rect) Fill(c style.Color) {
	imgui.WindowDrawList().AddRectFilledV(r.Min, r.Max, Packed(c), rounding(), imgui.DrawFlagsRoundCornersAll)
}

// Outline draws the rectangle's edge in the current window.
func (r Rect) Outline(c style.Color) {
	imgui.WindowDrawList().AddRectV(r.Min, r.Max, Packed(c), rounding(), imgui.DrawFlagsRoundCornersAll, Px(1))
}

// Item returns the rectangle of the last control.
func Item() Rect { return Rect{imgui.ItemRectMin(), imgui.ItemRectMax()} }

// Name records the last control under a name. This package's controls do it themselves.
func Name(name string) {
	Place(name, Item())
	current.windows[name] = RectAt(imgui.WindowPos(), imgui.WindowSize())
}

// WindowOf returns the window, or the scrolling region, in which the last pass called Name with a name.
func WindowOf(name string) Rect { return current.windows[name] }

// Place records a rectangle under a name.
func Place(name string, r Rect) { current.places[name] = r }

// Places returns every name of the last finished pass with its rectangle, those scrolled out of sight included.
func Places() map[string]Rect { return current.lastPlaces }

// Begin starts a pass over the whole UI.
func (t *Theme) Begin() {
	imgui.NewFrame()
	clear(t.places)
	clear(t.windows)
	t.owed = max(t.owed-1, 0)
	t.agePictures()
	t.popups = 0
	t.tip.waiting, t.tip.hovered = false, false
}

// End finishes a pass, after which imgui.RenderedDrawData holds its picture.
func (t *Theme) End() {
	// Typing ends when its field is gone. A field gets two passes to appear.
	if _, shown := t.places[t.typing.name]; !shown {
		if t.typing.missed++; t.typing.missed > 2 || t.typing.passes > 0 || t.typing.name == "" {
			t.typing = typing{}
		}
	}
	t.moving = !maps.Equal(t.places, t.lastPlaces)
	if !t.tip.hovered {
		t.tip = tipTimer{}
	}
	t.places, t.lastPlaces = t.lastPlaces, t.places
	imgui.Render()
}

// Unsettled reports whether another pass would differ from the last, with no more input.
func (t *Theme) Unsettled() bool {
	return t.moving || t.owed > 0 || t.typing.name != "" && !imgui.CurrentIO().WantTextInput()
}

// Window draws a bare, fixed window over a rectangle.
func Window(name string, r Rect, background style.Color, padding imgui.Vec2, flags imgui.WindowFlags, content func()) {
	imgui.SetNextWindowPos(r.Min)
	imgui.SetNextWindowSize(r.Size())
	imgui.PushStyleColor(imgui.StyleColorWindowBg, Vec4(background))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, padding)
	shown := imgui.BeginV(name, nil, flags|imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsNoResize|imgui.WindowFlagsNoMove|
		imgui.WindowFlagsNoBringToFrontOnFocus|imgui.WindowFlagsNoFocusOnAppearing)
	imgui.PopStyleVar()
	imgui.PopStyleColor()
	Place(name, r)
	if shown {
		content()
	}
	imgui.End()
}

// Floating draws a rounded window that fits its content, or has a width above 0. The pivot, in shares of its size, is
// put at a position.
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
		Place(name, RectAt(imgui.WindowPos(), imgui.WindowSize()))
		content()
	}
	imgui.End()
}

// Scroll draws content in a scrolling region of a height, or of all the room left less −height.
func Scroll(name string, height float32, content func()) {
	if imgui.BeginChildV(name, imgui.Vec2{Y: height}, false, imgui.WindowFlagsNone) {
		content()
	}
	imgui.EndChild()
	Name(name)
}

func atlasImage(atlas imgui.FontAtlas) *image.NRGBA {
	data := atlas.TextureDataRGBA32()
	picture := image.NewNRGBA(image.Rect(0, 0, data.Width, data.Height))
	copy(picture.Pix, unsafe.Slice((*byte)(data.Pixels), len(picture.Pix)))
	return picture
}

// Rows lays out a list of equal rows from the cursor down, and calls draw for those in sight alone.
func Rows(count int, height float32, draw func(index int, r Rect)) {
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

// ScrollTo brings one of the current window's Rows into sight, from the next pass on.
func ScrollTo(index int, height float32) {
	top := float32(index) * height
	imgui.SetScrollY(max(top+height-imgui.WindowHeight(), min(imgui.ScrollY(), top)))
	current.owed = max(current.owed, 1)
}
