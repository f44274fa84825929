package tools_test

import (
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/tools"
)

// pull drags a handle of the gizmo to a pixel, and returns the selected brush.
func (r *rig) pull(handle string, to screen.Point) *brushes.Brush {
	r.t.Helper()
	r.drag(r.handle("gizmo."+handle), to)
	return r.selected()
}

// lift drags the height handle over a pixel up by some pixels, and returns the metres that it should add.
func (r *rig) lift(base screen.Point, pixels float32) float64 {
	r.t.Helper()
	rise := float64(pixels) * r.Viewport.PixelSize(r.Viewport.Pick(base).Distance)
	r.pull("height", r.handle("gizmo.height").Minus(screen.Point{Y: pixels}))
	return rise
}

func TestStampHandles(t *testing.T) {
	r := newRig(t, tools.Select, scenery)
	r.Selection.SetBrushes(r.brushes()[:1])
	r.wantPlace("the moved stamp", *r.pull("move", r.at(2, 0)).At, 2, 0)
	r.wantNear("the radius", r.pull("radius", r.at(2, 3)).Radius, 3*degree, 1)
	r.wantNear("the inner ratio", r.pull("inner", r.at(2, -2)).InnerRatio, 2.0/3, 0.02)
	r.holding(input.Ctrl, func() { r.wantNear("the snapped rotation", r.pull("rotation", r.at(4, -1.9)).TextureRotation, 90, 0) })
	rise := r.lift(r.at(2, 0), 40)
	r.wantNear("the height", r.selected().HeightDelta, 2+rise, 0.1)
	r.wantSteps("Move 1 brush", "Change radius", "Change inner ratio", "Turn brush", "Change height")
}

func TestSplineHandles(t *testing.T) {
	r := newRig(t, tools.Select, scenery)
	r.click(r.at(-5, 3.5))
	r.wantPlace("the moved point", r.pull("point[2]", r.at(-3, 5)).Path[2].At, -3, 5)
	rise := r.lift(r.at(-3, 5), 20)
	r.wantNear("the point's height", *r.selected().Path[2].Height, 10+rise, 0.1)
	if b := r.pull("width", r.at(-6, 6)); b.Path[2].Width < 2 || b.Path[1].Width != 1 {
		t.Errorf("the widths are %v and %v", b.Path[1].Width, b.Path[2].Width)
	}
	r.wantPlace("the inserted point", r.pull("insert[1]", r.at(-3, -3)).Path[1].At, -3, -3)
	r.holding(input.Ctrl, func() { r.click(r.at(-6.5, -6.5)) })
	r.wantPlace("the point added at the start", r.selected().Path[0].At, -6.5, -6.5)
	r.click(r.handle("gizmo.point[2]"))
	if r.keys("Delete"); len(r.selected().Path) != 4 || r.selected().Path[2].At != (terrain.Place{-5, 0}) {
		t.Errorf("after deleting the inserted point, the path is %+v", r.selected().Path)
	}
	r.wantSteps("Move point", "Change height", "Change width", "Insert point", "Add point", "Delete point of Road")
}

func TestEscapeRevertsAHandlesDrag(t *testing.T) {
	r := newRig(t, tools.Select, scenery)
	r.click(r.at(0, 4))
	r.press(r.handle("gizmo.radius"))
	r.moveTo(r.at(0, 7))
	if captions := r.draw().captions; r.selected().Radius < 40 || len(captions) != 1 || !strings.HasPrefix(captions[0], "Radius ") {
		t.Errorf("during the drag the radius is %v, with the captions %q", r.selected().Radius, captions)
	}
	r.keys("Esc")
	r.moveTo(r.at(0, 8))
	r.release()
	r.wantSteps()
	r.wantNear("the radius", r.selected().Radius, 20, 0)
}
