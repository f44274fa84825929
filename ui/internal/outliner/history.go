package outliner

import (
	"fmt"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/widget"
)

func init() {
	editor.AddPanel(editor.Panel{Name: "History", Dock: editor.Left, Order: 90, New: func() editor.Content { return &history{} }})
}

// history lists the steps, oldest first. A click undoes or redoes up to one.
type history struct {
	followed int // the step that was last scrolled to
}

func (h *history) Draw(e *editor.Editor) {
	labels, done := e.Doc.History()
	labels = append([]string{"Open " + e.FileName()}, labels...)
	imgui.PushStyleColor(imgui.StyleColorChildBg, widget.Well.Vec4())
	defer imgui.PopStyleColor()
	widget.Scroll("history.list", 0, func() {
		height := imgui.FrameHeight()
		if done != h.followed {
			h.followed = done
			widget.ScrollTo(done, height)
		}
		widget.Rows(len(labels), height, func(i int, r widget.Rect) {
			if r.Area(fmt.Sprint("history.step/", i)) {
				e.Defer(func() { e.Run(&editor.Command{Run: func(e *editor.Editor) { e.Doc.JumpTo(i) }}) })
			}
			widget.RowFace(i == done)
			color := widget.Ink
			if i > done {
				color = widget.Dim
			}
			r.Inset(widget.Px(8), 0).Text(labels[i], color, widget.Left)
		})
	})
}
