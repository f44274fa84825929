package shell

import (
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/notify"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tool"
	"example.com/planetview/ui/internal/widget"
)

const walkHint = "Mouse looks  ·  WASD walks  ·  Shift runs  ·  Space jumps  ·  Esc stops"

// overlayBackground is the background of the windows that float over the scene.
var overlayBackground = style.Color(0x262a31f4)

// viewportOverlay draws what lies over the scene: the tool's gizmo, options and hint, the banners and the toast.
func viewportOverlay(e *editor.Editor, r widget.Rect) {
	if r.Size().X < widget.Px(80) || r.Size().Y < widget.Px(80) {
		return
	}
	widget.Window("viewport", r, 0, imgui.Vec2{}, barFlags|imgui.WindowFlagsNoInputs, func() {
		e.Mouse.Draw(canvas{imgui.WindowDrawList()})
		hint(e, r)
	})
	r = r.Inset(widget.Px(8), widget.Px(8))
	if options, ok := e.Tools.ActiveHandler().(tool.Configurable); ok && !e.Navigator.Walking() {
		widget.Floating("options", r.Min, imgui.Vec2{}, 0, overlayBackground, imgui.WindowFlagsNone, func() {
			optionsBar{e.Viewport.Rect.Max.X, e.FormHost()}.draw(e.Tools.Active().Label, options)
			r.CutTop(imgui.WindowHeight() + widget.Px(6))
		})
	}
	for _, b := range e.Notices.Banners() {
		banner(e, b, &r)
	}
	if t := e.Notices.Toast(); t.Text != "" {
		toast(t, r)
	}
}

func hint(e *editor.Editor, r widget.Rect) {
	text := input.Shortcut(e.Tools.Active().Hint).String()
	if e.Navigator.Walking() {
		text = walkHint
	} else if e.Session.Doc == nil {
		text = "Viewing a compiled cache  ·  Drag orbits  ·  Wheel zooms  ·  Right button and WASD fly"
	}
	imgui.PushFont(widget.Small)
	r = r.Inset(widget.Px(8), widget.Px(8))
	for widget.TextWidth(text)+widget.Px(16) > r.Size().X && strings.Contains(text, "·") {
		text = strings.TrimSpace(text[:strings.LastIndex(text, "·")])
	}
	line := r.CutBottom(widget.Px(22))
	line = line.CutLeft(widget.TextWidth(text) + widget.Px(16))
	line.Fill(style.Chrome.Alpha(0.7))
	line.Inset(widget.Px(8), 0).Text(text, 0xc2c8d2ff, widget.Left)
	imgui.PopFont()
}

func banner(e *editor.Editor, b *notify.Banner, free *widget.Rect) {
	at, width := imgui.Vec2{X: free.Center().X, Y: free.Min.Y}, min(free.Size().X, widget.Px(560))
	widget.Floating(b.Name, at, imgui.Vec2{X: 0.5}, width, 0x3a3120f8, imgui.WindowFlagsNone, func() {
		widget.Warning(b.Name+".text", truncate(b.Text, 6), style.Warning)
		buttons(e, b.Name, b.Buttons)
		free.CutTop(imgui.WindowHeight() + widget.Px(6))
	})
}

func toast(t notify.Toast, free widget.Rect) {
	background := overlayBackground
	if t.IsError {
		background = 0x5a2626f4
	}
	at := imgui.Vec2{X: free.Center().X, Y: free.Max.Y - widget.Px(32)}
	text := truncate(t.Text, 4)
	width := min(widget.TextWidth(text)+widget.Px(20), free.Size().X, widget.Px(600))
	widget.Floating("toast", at, imgui.Vec2{X: 0.5, Y: 1}, width, background, imgui.WindowFlagsNoInputs, func() {
		widget.Paragraph(text, style.Text)
	})
}
