package ui_test

import (
	"fmt"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/uitest"
)

const (
	hills   = "\n[[planet.layer]]\nwavelength = 900.0\namplitude = 40.0\n"
	drained = "\n[planet.drainage]\nresolution = 32\n"
)

func snapshot(w *uitest.Window) *ground.Snapshot {
	return uitest.Get(w, func(e *editor.Editor) *ground.Snapshot { return e.Session.Snapshot() })
}

// bakedRivers waits for the drainage.
func bakedRivers(t *testing.T, w *uitest.Window) []ground.River {
	t.Helper()
	w.WaitFor("the rivers", func(e *editor.Editor) bool { return !e.Session.Snapshot().Approximate() })
	rivers, err := snapshot(w).Rivers(t.Context(), ground.RiverQuery{})
	if err != nil || len(rivers) == 0 {
		t.Fatalf("%d rivers, %v", len(rivers), err)
	}
	return rivers
}

func sameRivers(a, b []ground.River) bool {
	return slices.EqualFunc(a, b, func(a, b ground.River) bool { return slices.Equal(a.Vertices, b.Vertices) })
}

func TestTurningDrainageOnAndChangingItsSettings(t *testing.T) {
	const large = "\n[[planet.brush]]\nat = [0.0, 0.0]\nradius = 200.0\n\n[[planet.brush]]\nat = [0.0, 0.0]\nradius = 10.0\n"
	w := startSmall(t, hills+large)
	text := read(t, w.File)
	w.Click("tab.Planet", "planet.drainage.on")
	rivers := bakedRivers(t, w)
	w.SaveScreenshot("drainage-on")
	w.Click("geography.Make geography")
	if list := w.Brushes(); list[0].Stage != brushes.Geography || list[1].Stage != brushes.Surface {
		t.Errorf("the large brush is %s, and the small one %s", list[0].Stage, list[1].Stage)
	}
	w.Keys("ctrl+z")

	if w.Click("planet.drainage.resolution.on"); snapshot(w).Approximate() || !sameRivers(bakedRivers(t, w), rivers) {
		t.Error("setting the resolution did not start from the default")
	}
	for _, entry := range [][2]string{{"resolution", "20"}, {"erosion", "0.5"}, {"river_width", "4"}} {
		before := rivers
		w.Enter("planet.drainage."+entry[0], entry[1])
		if rivers = bakedRivers(t, w); sameRivers(rivers, before) {
			t.Errorf("%s changed no river", entry[0])
		}
	}
	w.Keys("ctrl+s")
	w.WaitIdle()
	wantText(t, read(t, w.File), "drainage = { resolution = 20, erosion = 0.5, river_width = 4.0 }")

	w.Click("menu.Planet", "planet.toggle_drainage")
	if planetSettings(w).Drainage != nil {
		t.Fatal("the menu did not turn the drainage off")
	}
	if w.Keys("ctrl+z"); snapshot(w).Approximate() || !sameRivers(bakedRivers(t, w), rivers) {
		t.Error("the undo did not bring the rivers back at once")
	}
	undoAll(w)
	w.Keys("ctrl+s")
	if w.WaitIdle(); read(t, w.File) != text {
		t.Errorf("undoing everything gave another file:\n%s", read(t, w.File))
	}
}

func TestDraggingGeographyPreviewsAndACancelledBakeResumes(t *testing.T) {
	w := startSmall(t, hills+drained+"\n[[planet.brush]]\nstage = 'geography'\nat = [0.0, 0.0]\nradius = 150.0\nheight_delta = 40.0\n")
	before := bakedRivers(t, w)
	w.Click("outliner.brush/1")
	from := w.PixelOf(terrain.Place{})
	w.Send("mousemove", from.X, from.Y, "mousedown", 1, "mousemove", from.X+30, from.Y, "mousemove", from.X+90, from.Y)
	w.WaitFor("the preview", func(e *editor.Editor) bool {
		s := e.Session.Snapshot()
		return s.DrainagePending() && e.Session.InGesture() && uitest.Shown("baking")
	})
	w.Do(func(e *editor.Editor) { e.Session.PauseBaking(true) }) // this bake would end before a click could cancel it
	w.Send("mouseup", 1)
	w.SaveScreenshot("rivers-cancelled")
	if w.WaitIdle(); !snapshot(w).DrainagePending() {
		t.Fatal("the cancelled bake went on")
	}
	w.Click("baking.button")
	after := bakedRivers(t, w)
	if sameRivers(before, after) {
		t.Fatal("no river moved")
	}
	wantSteps(t, w, 1)
	if w.Keys("ctrl+z"); snapshot(w).Approximate() || !sameRivers(bakedRivers(t, w), before) {
		t.Error("the undo did not bring the rivers back at once")
	}
}

func TestTheInspectorWarnsOfADamAndOfSmallGeography(t *testing.T) {
	w := startSmall(t, hills+drained)
	river := slices.DeleteFunc(bakedRivers(t, w)[0].Vertices, func(v ground.RiverVertex) bool { return v.Submerged })
	dam := river[len(river)/2].Point
	at := snapshot(w).Shape().Place(dam)
	write(t, w.File, read(t, w.File)+fmt.Sprintf("\n[[planet.brush]]\nat = [%f, %f]\nradius = 30.0\nheight_delta = 20.0\n", at[0], at[1]))
	waitForControl(w, "outliner.brush/1")
	w.Click("outliner.brush/1")
	waitForControl(w, "brush.warning/0.go")
	w.Click("brush.warning/0.go")
	w.WaitIdle()
	w.SaveScreenshot("dam")
	seen := uitest.Get(w, func(e *editor.Editor) terrain.Vec { return e.Viewport.PickCenter().Point })
	wantNear(t, "the distance from the view's centre to the dam", seen.Sub(dam).Len(), 0, 40)

	w.Choose("brush.stage", "geography")
	bakedRivers(t, w)
	if w.WaitIdle(); !w.Has("brush.warning/0") {
		t.Error("a geography brush of about one cell has no warning")
	}
	w.Enter("brush.radius", "200")
	w.Click("brush.erosion.on")
	bakedRivers(t, w)
	if w.WaitIdle(); w.Has("brush.warning/0") || last(t, w).Erosion == nil {
		t.Error("a large geography brush has a warning, or no erosion")
	}
	if w.Choose("brush.stage", "surface"); last(t, w).Erosion != nil {
		t.Error("a surface brush kept its erosion")
	}
}
