package tools

import (
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/ui/internal/drape"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/gizmo"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/widget"
)

const splineHint = "Click adds a point  ·  Enter or a double click finishes  ·  Backspace takes one back"

func init() {
	editor.AddTool(editor.Tool{
		Name: "spline", Label: "Spline", Icon: widget.IconSpline, Shortcut: "P", Order: 103, Hint: splineHint,
		New: func() editor.Handler {
			t := &spline{effect: "raise", form: "open"}
			t.pen = pen{kit: newKit(0.05, 0.5), begin: t.begin, extend: t.extend}
			return t
		},
	})
}

// pen draws a spline a click at a time. The brush exists from the first click, and is the selection until finished.
type pen struct {
	editor.Passive
	kit
	drawing uint64 // the serial of the brush, or 0
	// begin gives a brush of one point its effect; extend is called after each point is added, the first too.
	begin, extend func(e *editor.Editor, b *brushes.Brush)
}

// current returns the spline that is being drawn, or nil.
func (t *pen) current(e *editor.Editor) *brushes.Brush {
	if b := e.Only(); b != nil && b.Serial == t.drawing && b.At == nil && !b.Locked {
		return b
	}
	return nil
}

func (t *pen) Press(e *editor.Editor, p editor.Pointer) *editor.Drag { return gizmo.Press(e, p) }

// onPoint reports whether the pointer is on a point of a spline.
func onPoint(e *editor.Editor, p editor.Pointer, b *brushes.Brush, i int) bool {
	sight := e.Sight(e.Shape().Point(b.Path[i].At))
	return sight.Seen && gizmo.Apart(sight.At, p.At) < gizmo.Reach
}

func (t *pen) Click(e *editor.Editor, p editor.Pointer) {
	label := strings.ToLower(e.Tool().Label)
	switch b := t.current(e); {
	case b != nil && (p.Double || onPoint(e, p, b, len(b.Path)-1)):
		t.drawing = 0
	case b != nil && len(b.Path) > 2 && onPoint(e, p, b, 0):
		e.EditBrushes("Close "+label, []*brushes.Brush{b}, func(b *brushes.Brush) { b.Closed = true })
		t.drawing = 0
	case b == nil && (p.Double || gizmo.Click(e, p)), !p.OnGround:
	case b != nil:
		e.EditBrushes("Extend "+label, []*brushes.Brush{b}, func(b *brushes.Brush) {
			b.Path = append(b.Path, brushes.NewPathPoint(p.Place))
			t.extend(e, b)
		})
	default:
		b = t.brush(e)
		b.Path = []brushes.PathPoint{brushes.NewPathPoint(p.Place)}
		t.begin(e, b)
		t.extend(e, b)
		if added := e.AddBrush("Start "+label, b); added != nil {
			t.drawing = added.Serial
		}
	}
}

func (t *pen) Key(e *editor.Editor, key input.Shortcut) bool {
	b := t.current(e)
	switch {
	case b != nil && (key == "Enter" || key == "Esc"):
		t.drawing = 0
		return true
	case b != nil && (key == "Backspace" || key == "Delete"):
		defer e.SelectPoint(editor.NoPoint)
		return gizmo.RemovePoint(e, len(b.Path)-1)
	}
	return deletePoint(e, key) || t.resize(key)
}

func (t *pen) Leave(*editor.Editor) { t.drawing = 0 }

func (t *pen) Draw(e *editor.Editor) {
	if p, s := e.Pointer(), e.Shape(); p.OnGround && e.Hovering() && !gizmo.Hovered(e) {
		f, radius := s.FrameAt(p.Point), t.radius(e)
		if b := t.current(e); b != nil {
			radius = b.Radius
			drape.Line(e, drape.Way(s, s.Point(b.Path[len(b.Path)-1].At), p.Point, 48), widget.White.Alpha(0.8), 1)
		}
		drape.Line(e, drape.Circle(&f, radius, 48), widget.White, 1.5)
	}
	gizmo.Draw(e)
}

// finishOption ends the bar of options with a way to finish by mouse.
func (t *pen) finishOption(e *editor.Editor) {
	if t.current(e) != nil {
		if beside(e, 64); widget.PrimaryButton("options.finish", "Finish") {
			t.drawing = 0
		}
	}
}

// spline is a pen that has any effect.
type spline struct {
	pen
	effect, form string
}

func (t *spline) begin(e *editor.Editor, b *brushes.Brush) { findEffect(t.effect).set(e, &t.kit, b) }

func (t *spline) extend(e *editor.Editor, b *brushes.Brush) {
	if len(b.Path) > 2 && t.form != "open" {
		b.Closed, b.Filled = true, t.form == "filled"
	}
	if b.WaterLevel != nil {
		lake(e, &t.kit, b)
	}
}

func (t *spline) Options(e *editor.Editor) {
	t.effectOptions(e, &t.effect, everyEffect())
	choose(e, "form", "A line, a loop, or a loop with all that is inside it.", &t.form, []string{"open", "closed", "filled"}, form.Words)
	t.finishOption(e)
}
