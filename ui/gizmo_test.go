package ui_test

import (
	"image"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/uitest"
)

// scenery is three stamps from west to east, a small one on the first, and a road to the south.
const scenery = `
[[planet.brush]]
name = "West"
at = [0.0, -4.0]
radius = 30.0
height_delta = 2.0
texture = "builtin:hills"

[[planet.brush]]
name = "Pebble"
at = [0.0, -4.0]
radius = 8.0
height_delta = 1.0

[[planet.brush]]
name = "East"
at = [0.0, 4.0]
radius = 20.0
height_delta = 3.0

[[planet.brush]]
name = "Road"
radius = 5.0
operation = "flatten"
flatten_to_path = true
path = [{ at = [-5.0, -5.0], height = 10.0 }, { at = [-5.0, 0.0], height = 10.0 }, { at = [-5.0, 5.0], height = 10.0 }]
`

func only(t *testing.T, w *uitest.Window) *brushes.Brush {
	t.Helper()
	b := uitest.Get(w, func(e *editor.Editor) *brushes.Brush { return e.Selection.Single() })
	if b == nil {
		t.Fatal("no single brush is selected")
	}
	return b
}

func wantPlace(t *testing.T, what string, got, want terrain.Place) {
	t.Helper()
	wantNear(t, what+"'s latitude", got[0], want[0], 0.1)
	wantNear(t, what+"'s longitude", got[1], want[1], 0.1)
}

func TestSelectingOnTheGround(t *testing.T) {
	w := startSmall(t, scenery)
	west, east := w.PixelOf(terrain.Place{0, -4}), w.PixelOf(terrain.Place{0, 4})
	w.ClickAt(west)
	wantSelected(t, w, "Pebble")
	w.ClickAt(west)
	wantSelected(t, w, "West")
	w.Holding("shift", func() { w.ClickAt(east) })
	wantSelected(t, w, "West", "East")
	w.ClickAt(w.ViewportPixel(0, -150))
	wantSelected(t, w)

	w.Holding("shift", func() { w.Drag(west.Sub(image.Pt(40, 40)), east.Add(image.Pt(40, 40))) })
	wantSelected(t, w, "West", "Pebble", "East")
	w.SaveScreenshot("box")
	w.Drag(east, w.PixelOf(terrain.Place{2, 4}))
	wantPlace(t, "the pebble", *w.Brushes()[1].At, terrain.Place{2, -4})
	wantSteps(t, w, 1)

	w.Keys("k", "Escape")
	w.ClickAt(w.PixelOf(terrain.Place{2, 4}))
	wantSelected(t, w)
	w.Keys("ctrl+a", "Delete")
	wantNames(t, "locked brushes", w.Brushes(), "West", "Pebble", "East")
}

func TestHandles(t *testing.T) {
	w := startSmall(t, scenery)
	pull := func(handle string, to image.Point) *brushes.Brush {
		t.Helper()
		steps := len(w.UndoSteps())
		w.Drag(w.Find("gizmo."+handle), to)
		wantSteps(t, w, steps+1)
		return only(t, w)
	}
	above := func(handle string, pixels int) image.Point { return w.Find("gizmo." + handle).Sub(image.Pt(0, pixels)) }
	const degree = 17.45 // metres

	w.Click("outliner.brush/1")
	wantPlace(t, "the moved stamp", *pull("move", w.PixelOf(terrain.Place{2, 0})).At, terrain.Place{2, 0})
	wantNear(t, "the radius", pull("radius", w.PixelOf(terrain.Place{2, 3})).Radius, 3*degree, 2)
	wantNear(t, "the inner ratio", pull("inner", w.PixelOf(terrain.Place{2, -2})).InnerRatio, 2.0/3, 0.04)
	wantNear(t, "the rotation", pull("rotation", w.PixelOf(terrain.Place{4, -2})).TextureRotation, 90, 3)
	pixel := uitest.Get(w, func(e *editor.Editor) float64 { return e.Viewport.PixelSize(300) })
	wantNear(t, "the height", pull("height", above("height", 40)).HeightDelta, 2+40*pixel, 1)
	w.SaveScreenshot("stamp-handles")

	w.ClickAt(w.PixelOf(terrain.Place{-5, 3.5}))
	wantPlace(t, "the moved point", pull("point[2]", w.PixelOf(terrain.Place{-3, 5})).Path[2].At, terrain.Place{-3, 5})
	wantNear(t, "the point's height", *pull("height", above("height", 20)).Path[2].Height, 10+20*pixel, 1)
	if b := pull("width", w.PixelOf(terrain.Place{-6, 6})); b.Path[2].Width < 2 || b.Path[1].Width != 1 {
		t.Errorf("the widths are %v and %v", b.Path[1].Width, b.Path[2].Width)
	}
	if b := pull("insert[1]", w.PixelOf(terrain.Place{-3, -3})); len(b.Path) != 4 || b.Path[1].Height == nil {
		t.Fatalf("after inserting, the path is %+v", b.Path)
	}
	w.SaveScreenshot("spline-handles")
	w.Holding("ctrl", func() { w.ClickAt(w.PixelOf(terrain.Place{-6.5, -6.5})) })
	wantPlace(t, "the point added at the start", only(t, w).Path[0].At, terrain.Place{-6.5, -6.5})
	w.Click("gizmo.point[2]")
	w.Keys("Delete")
	if b := only(t, w); len(b.Path) != 4 || b.Path[2].At != (terrain.Place{-5, 0}) {
		t.Errorf("after deleting the inserted point, the path is %+v", b.Path)
	}

	w.Keys("Escape", "f")
	w.WaitIdle()
	for _, p := range only(t, w).Path {
		if !w.PixelOf(p.At).In(w.Rect("viewport")) {
			t.Errorf("after F the point at %v is out of view", p.At)
		}
	}
}
