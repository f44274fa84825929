package exports

import (
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/drape"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/gizmo"
	"example.com/planetview/ui/internal/widget"
)

const toolName = "export_region"

func init() {
	editor.AddTool(editor.Tool{
		Name: toolName, Label: "Export region", Order: 9000, Viewing: true,
		Hint: "Click the ground to put the region there  ·  Drag its middle to move it, a corner to size it",
		New:  func() editor.Handler { return &regionTool{dialogs: map[string]*dialog{}} },
	})
}

// area is the part of a planet that is exported: all of it, or a square.
type area struct {
	region bool
	at     terrain.Place
	extent float64 // metres along a side

	// The square was put on this planet when it had this shape.
	planet *ground.Planet
	kind   terrain.ShapeKind
}

// square returns what the exports take for the area.
func (a area) square() (at *terrain.Place, extent float64) {
	if !a.region {
		return nil, 0
	}
	return &a.at, a.extent
}

func widestExtent(s *terrain.Shape) float64 {
	return math.Floor(max(2*math.Pi*s.Radius(), s.Length()))
}

// follow keeps the square on the current planet. It starts in the middle of the view.
func (a *area) follow(e *editor.Editor) {
	s := e.Shape()
	if a.region && (a.planet != e.Ground() || a.kind != s.Kind()) {
		a.planet, a.kind, a.at = e.Ground(), s.Kind(), terrain.Place{}
		if middle := e.Pick(e.Viewport.Center()); middle.OnGround {
			a.at = middle.Place
		} else if s.Contains(e.Beneath()) {
			a.at = e.Place(e.Beneath())
		}
		a.extent = widget.Tidy(min(0.5*e.ViewDistance()*e.Camera.Spread(), s.Radius()/2))
	}
	a.extent = max(1, min(a.extent, widestExtent(s)))
}

// regionTool shows the square on the ground and lets it be moved. It lasts as long as the open file, and so also keeps
// each dialog's choices.
type regionTool struct {
	editor.Passive
	area    area
	layout  layout
	dialogs map[string]*dialog
}

// handles are the square's middle and then its corners, in halves of its side east and north.
var handles = []struct {
	name        string
	east, north float64
}{{"middle", 0, 0}, {"nw", -1, 1}, {"ne", 1, 1}, {"se", 1, -1}, {"sw", -1, -1}}

func (t *regionTool) point(e *editor.Editor, east, north float64) terrain.Vec {
	frame := e.Shape().Frame(t.area.at)
	return frame.At(east*t.area.extent/2, north*t.area.extent/2)
}

func (t *regionTool) Click(e *editor.Editor, p editor.Pointer) { t.moveTo(e, p) }

func (t *regionTool) moveTo(e *editor.Editor, p editor.Pointer) {
	if p.OnGround && e.Shape().Contains(p.Point) {
		t.area.at = p.Place
	}
}

func (t *regionTool) Press(e *editor.Editor, p editor.Pointer) *editor.Drag {
	for i, h := range handles {
		if s := e.Sight(t.point(e, h.east, h.north)); !s.Seen || gizmo.Apart(s.At, p.At) > gizmo.Reach {
			continue
		}
		return &editor.Drag{Move: func(p editor.Pointer) {
			if frame := e.Shape().Frame(t.area.at); i == 0 {
				t.moveTo(e, p)
			} else if p.OnGround {
				east, north := frame.Offset(p.Point)
				t.area.extent = widget.Tidy(2 * max(math.Abs(east), math.Abs(north)))
			}
		}}
	}
	return nil
}

func (t *regionTool) Draw(e *editor.Editor) {
	const steps = 32 // along a side
	var outline []terrain.Vec
	corners := handles[1:]
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		for step := range steps {
			share := float64(step) / steps
			outline = append(outline, t.point(e, from.east+(to.east-from.east)*share, from.north+(to.north-from.north)*share))
		}
	}
	drape.Line(e, append(outline, outline[0]), widget.Highlight, 2)
	for _, h := range handles {
		if s := e.Sight(t.point(e, h.east, h.north)); s.Seen {
			drape.Dot(s.At, 5, widget.White)
			widget.Place("export.handle."+h.name, widget.Rect{Min: s.At, Max: s.At}.Inset(-widget.Px(5), -widget.Px(5)))
		}
	}
	if s := e.Sight(t.point(e, 0, 1)); s.Seen {
		drape.Caption(s.At.Minus(widget.Size(36, 34)), "North")
	}
}

// holdTool takes up the region tool, or puts it down if it is in hand.
func holdTool(e *editor.Editor, hold bool) {
	if hold {
		e.UseTool(toolName)
	} else if e.Tool().Name == toolName {
		e.UseTool(editor.Tools()[0].Name)
	}
}
