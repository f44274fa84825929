package widget

import (
	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/style"
)

// Disabled draws content greyed out and deaf when off is true.
func Disabled(off bool, content func()) {
	if !off {
		content()
		return
	}
	current.disabled++
	imgui.PushItemFlag(imgui.ItemFlagsDisabled, true)
	content()
	imgui.PopItemFlag()
	current.disabled--
}

// ink dims a foreground colour within Disabled.
func ink(c style.Color) style.Color {
	if current.disabled > 0 {
		return style.TextDisabled
	}
	return c
}

// Area is an invisible control to draw on. It reports a click.
func Area(name string, size imgui.Vec2) bool {
	clicked := imgui.InvisibleButton(name, imgui.Vec2{X: max(size.X, 1), Y: max(size.Y, 1)})
	Name(name)
	return clicked
}

// Area is an invisible control over the rectangle.
func (r Rect) Area(name string) bool {
	imgui.SetCursorScreenPos(r.Min)
	return Area(name, r.Size())
}

// face paints the last control, lighter under the pointer.
func face(rest style.Color) {
	switch {
	case current.disabled > 0 && rest != 0:
		rest = style.Button
	case imgui.IsItemActive():
		rest = style.Selection
	case imgui.IsItemHovered() && rest == style.Accent:
		rest = 0x5492e3ff
	case imgui.IsItemHovered() && rest != style.Selection:
		rest = style.Hover
	}
	Item().Fill(rest)
}

// ButtonWidth returns the width of a button that fits its label.
func ButtonWidth(label string) float32 { return Width(label) + Px(20) }

func button(name, label string, width float32, rest style.Color) bool {
	clicked := Area(name, imgui.Vec2{X: width, Y: imgui.FrameHeight() + Px(2)})
	face(rest)
	Item().Inset(Px(4), 0).Text(label, style.Text, Center)
	return clicked
}

// Button is as wide as its label.
func Button(name, label string) bool { return button(name, label, ButtonWidth(label), style.Button) }

// WideButton has a given width, or takes the rest of the line for 0.
func WideButton(name, label string, width float32) bool {
	if width == 0 {
		width = imgui.ContentRegionAvail().X
	}
	return button(name, label, width, style.Button)
}

// PrimaryButton is the button that most users want.
func PrimaryButton(name, label string) bool {
	return button(name, label, ButtonWidth(label), style.Accent)
}

// IconButton is a square button, lit while on.
func IconButton(name string, icon style.Icon, tip string, on bool) bool {
	clicked := Area(name, imgui.Vec2{X: imgui.FrameHeight(), Y: imgui.FrameHeight()})
	color := style.TextMuted
	if face(litWhen(on)); on || imgui.IsItemHovered() {
		color = style.Text
	}
	Item().Icon(icon, 16, color)
	Tip(tip)
	return clicked
}

// ToolButton is a large button of the toolbar. Its label, if it has one, shows under the icon.
func ToolButton(name string, icon style.Icon, label, tip string, on bool, size imgui.Vec2) bool {
	clicked := Area(name, size)
	face(litWhen(on))
	r, color := Item(), style.TextMuted
	if on {
		color = style.White
	}
	imgui.PushFont(Small)
	if label != "" {
		r.CutBottom(Px(17)).Text(label, color, Center)
		r.CutTop(Px(2))
	}
	imgui.PopFont()
	r.Icon(icon, 21, style.Text)
	Tip(tip)
	return clicked
}

func litWhen(on bool) style.Color {
	if on {
		return style.Selection
	}
	return 0
}

// Checkbox switches a value, and reports a change.
func Checkbox(name, label string, on *bool) bool {
	size := imgui.Vec2{X: imgui.FrameHeight(), Y: imgui.FrameHeight()}
	if label != "" {
		size.X = min(size.X+Width(label)+Px(4), imgui.ContentRegionAvail().X)
	}
	clicked := Area(name, size)
	*on = *on != clicked
	r := Item()
	box := r.CutLeft(size.Y).Inset(Px(2), Px(2))
	switch {
	case *on:
		box.Fill(ink(style.Accent))
		box.Icon(style.IconCheck, 14, style.White)
	case imgui.IsItemHovered():
		box.Fill(style.Hover)
	default:
		box.Fill(style.Field)
		box.Outline(style.Hover)
	}
	r.CutLeft(Px(4))
	r.Text(label, style.Text, Left)
	return clicked
}

// RowFace paints the last control as a line of a list.
func RowFace(selected bool) { face(litWhen(selected)) }

// Section is a header that folds what follows it. It reports whether it is open.
func Section(name, label string, startOpen bool) bool {
	flags := imgui.TreeNodeFlagsNoTreePushOnOpen | imgui.TreeNodeFlagsSpanAvailWidth | imgui.TreeNodeFlagsFramePadding |
		imgui.TreeNodeFlagsAllowItemOverlap
	if startOpen {
		flags |= imgui.TreeNodeFlagsDefaultOpen
	}
	// ImGui only remembers the state; the header is painted over its own.
	imgui.PushStyleColor(imgui.StyleColorText, imgui.Vec4{})
	imgui.PushStyleColor(imgui.StyleColorHeaderHovered, imgui.Vec4{})
	imgui.PushStyleColor(imgui.StyleColorHeaderActive, imgui.Vec4{})
	imgui.PushItemFlag(imgui.ItemFlagsDisabled, false)
	open := imgui.TreeNodeV("##"+name, flags)
	imgui.PopItemFlag()
	imgui.PopStyleColorV(3)
	Name(name)
	face(style.Button)
	r, arrow := Item(), style.IconFolded
	if open {
		arrow = style.IconUnfolded
	}
	r.CutLeft(Px(22)).Icon(arrow, 14, style.TextMuted)
	imgui.PushFont(Bold)
	r.Text(label, style.Text, Left)
	imgui.PopFont()
	return open
}

// Tabs shows labels side by side over a rectangle, each named prefix + label, and returns the one that is chosen.
func Tabs(prefix string, r Rect, labels []string, chosen int) int {
	var total float32
	for _, label := range labels {
		total += Width(label)
	}
	padding := min((r.Size().X-total)/float32(len(labels)), Px(22))
	for i, label := range labels {
		tab := r.CutLeft(float32(int(Width(label) + padding)))
		if tab.Area(prefix + label) {
			chosen = i
		}
		color := style.TextMuted
		if i == chosen || imgui.IsItemHovered() {
			color = style.Text
		}
		if i == chosen {
			imgui.WindowDrawList().AddRectFilledV(tab.Min, tab.Max, Packed(style.Panel), rounding(), imgui.DrawFlagsRoundCornersTop)
		}
		tab.Text(label, color, Center)
	}
	return chosen
}

// Progress is a bar filled to a fraction, with a label over it.
func Progress(name string, r Rect, fraction float64, label string) {
	Place(name, r)
	r.Fill(style.Button)
	if done := r; fraction > 0 {
		done.CutLeft(r.Size().X * float32(min(fraction, 1))).Fill(style.Selection)
	}
	r.Inset(Px(6), 0).Text(label, style.Text, Center)
}
