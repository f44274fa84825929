package tools

import (
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/gizmo"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/overlay"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tool"
)

// Land draws an island, or with Ctrl a sea.
var Land = &tool.Tool{
	Name: "land", Label: "Land", Icon: style.IconLand, Shortcut: "L", Group: drawGroup,
	Hint: "Drag round a coast, or click for a round island  ·  Ctrl makes sea  ·  Middle or Alt+drag moves the view",
	New: func(c *tool.Context) tool.Handler {
		return newLasso(newBrushSettings(c, 0.2, 0).withRoughness(0.22), "land", "sea")
	},
}

// Lake draws a lake.
var Lake = &tool.Tool{
	Name: "lake", Label: "Lake", Icon: style.IconLake, Shortcut: "U", Group: drawGroup,
	Hint: "Drag round a shore, or click for a round lake  ·  Middle or Alt+drag moves the view",
	New: func(c *tool.Context) tool.Handler {
		return newLasso(newBrushSettings(c, 0.07, 0).withDepth(brushes.DefaultLakeDepth).withRoughness(0.2), "lake")
	},
}

// lasso turns an outline that is drawn in one drag into a filled spline, and a click into a round stamp.
type lasso struct {
	tool.Base
	brushSettings
	gizmo   gizmo.Gizmo
	effects []string
}

func newLasso(s brushSettings, effects ...string) *lasso {
	return &lasso{brushSettings: s.withEffect(effects[0]), gizmo: gizmo.New(s.Context), effects: effects}
}

func (t *lasso) add(b *brushes.Brush, mods input.Mods) {
	f := effectWith(t.effect, mods)
	f.apply(&t.brushSettings, b)
	if !b.ChangesClimate() {
		t.AddBrush("Draw "+f.name, b)
	} else if t.AddBrush("Draw "+f.name+" region", b) != nil && !t.canChangeClimate(b) {
		if shapes.Of(t.Session.Shape()).HasRim() {
			t.Notices.ShowToast("It does nothing here: only a sphere has a climate, though with drainage any world's rain can change")
		} else {
			t.Notices.ShowToast("It does nothing until you tick Climate in the Planet tab")
		}
	}
}

func (t *lasso) Click(p tool.Pointer) {
	if p.OnGround && !t.gizmo.Click(p) {
		b := t.newBrush()
		b.At = &p.Place
		t.add(b, p.Mods)
	}
}

func (t *lasso) Press(from tool.Pointer) *tool.Drag {
	if d := t.gizmo.Press(from); d != nil || !from.OnGround {
		return d
	}
	return trace(t.Context, from, true, t.addOutline)
}

func (t *lasso) addOutline(points []terrain.Vec, mods input.Mods) {
	if len(points) < 3 {
		t.Notices.ShowToast("Drag all the way round it, or click for a round one")
		return
	}
	b, f := t.newBrush(), t.Session.Shape().FrameAt(points[0])
	var area float64 // signed, by the shoelace formula
	for i, point := range points {
		east, north := f.Offset(point)
		nextEast, nextNorth := f.Offset(points[(i+1)%len(points)])
		area += (east*nextNorth - nextEast*north) / 2
	}
	b.Path, b.Closed, b.Filled, b.InnerRatio = pathThrough(t.Context, points), true, true, 0
	size := math.Sqrt(math.Abs(area) / math.Pi) // the radius of a disc of the same area
	margin := 0.45                              // the width of the slope outside the outline, in those radii
	if drawsCoast := t.effect == "land" || t.effect == "sea"; drawsCoast && t.Session.Snapshot().Settings().Tectonics != nil {
		margin = 0.06 // the tectonics make the shelf, and put the coast halfway across the margin
	}
	b.Radius, b.EdgeNoise = format.RoundSignificant(max(margin*size, 1)), t.edgeNoise(size)
	b.CurveTolerance = min(max(format.RoundSignificant(b.EdgeNoise/200), b.CurveTolerance), 1e6)
	t.add(b, mods)
}

func (t *lasso) Key(key input.Shortcut) bool { return t.gizmo.Key(key) || t.resizeKey(key) }

func (t *lasso) Draw(o *overlay.Painter, p tool.Pointer) {
	if p.OnGround && p.Hovering && !t.gizmo.Hovered(p) {
		b := t.newBrush()
		b.At = &p.Place
		o.Preview(b, style.White.Alpha(0.8))
		captionIfTiny(o, t.Viewport, p, 2*b.Radius)
	}
	t.gizmo.Draw(o, p)
}

func (t *lasso) Options(bar tool.OptionsBar) { t.effectOptions(bar, t.effects) }
