package tools

import (
	"math"

	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/gizmo"
	"example.com/planetview/ui/internal/overlay"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/session"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tool"
	"example.com/planetview/ui/internal/viewport"
)

// ExportRegion moves and sizes the square that the export dialogs write. Only they activate it.
var ExportRegion = &tool.Tool{
	Name: "export_region", Label: "Export region", ReadOnly: true,
	Hint: "Click the ground to put the region there  ·  Drag its middle to move it, a corner to size it",
	New:  func(c *tool.Context) tool.Handler { return &regionTool{session: c.Session, view: c.Viewport} },
}

// Square is a square of ground whose sides run north and east.
type Square struct {
	At     terrain.Place // its centre
	Extent float64       // metres along a side
}

// ExportSquare returns the square that ExportRegion edits.
func ExportSquare(box *tool.Box) *Square { return &box.Handler(ExportRegion).(*regionTool).square }

type regionTool struct {
	tool.Base
	session *session.Session
	view    *viewport.Viewport
	square  Square
}

// regionHandles are the square's centre and then its corners, in half sides to the east and north.
var regionHandles = []struct {
	name        string
	east, north float64
}{{"middle", 0, 0}, {"nw", -1, 1}, {"ne", 1, 1}, {"se", 1, -1}, {"sw", -1, -1}}

func (t *regionTool) point(east, north float64) terrain.Vec {
	frame := t.session.Shape().Frame(t.square.At)
	return frame.At(east*t.square.Extent/2, north*t.square.Extent/2)
}

func (t *regionTool) Click(p tool.Pointer) { t.move(p) }

func (t *regionTool) move(p tool.Pointer) {
	if p.OnGround && t.session.Shape().Contains(p.Point) {
		t.square.At = p.Place
	}
}

func (t *regionTool) resize(p tool.Pointer) {
	if frame := t.session.Shape().Frame(t.square.At); p.OnGround {
		east, north := frame.Offset(p.Point)
		t.square.Extent = format.RoundSignificant(2 * max(math.Abs(east), math.Abs(north)))
	}
}

func (t *regionTool) Press(p tool.Pointer) *tool.Drag {
	for i, h := range regionHandles {
		switch at := t.view.Project(t.point(h.east, h.north)); {
		case !at.Visible || t.view.Scale.Distance(at.Pixel, p.Pixel) > gizmo.GrabRadius:
		case i == 0:
			return &tool.Drag{Move: t.move}
		default:
			return &tool.Drag{Move: t.resize}
		}
	}
	return nil
}

func (t *regionTool) Draw(o *overlay.Painter, _ tool.Pointer) {
	const steps = 32 // along a side
	var outline []terrain.Vec
	corners := regionHandles[1:]
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		for step := range steps {
			along := float64(step) / steps
			outline = append(outline, t.point(from.east+(to.east-from.east)*along, from.north+(to.north-from.north)*along))
		}
	}
	o.Polyline(append(outline, outline[0]), style.Highlight, 2)
	for _, h := range regionHandles {
		if at := t.view.Project(t.point(h.east, h.north)); at.Visible {
			o.Dot(at.Pixel, 5, style.White)
			o.NameRect("export.handle."+h.name, screen.Square(at.Pixel, t.view.Scale.Px(5)))
		}
	}
	if at := t.view.Project(t.point(0, 1)); at.Visible {
		o.Caption(at.Pixel.Minus(t.view.Scale.Offset(36, 34)), "North")
	}
}
