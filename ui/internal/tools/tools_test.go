package tools_test

import (
	"testing"

	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/tools"
)

func TestNamesAndShortcutsAreUnique(t *testing.T) {
	for i, a := range tools.All {
		for _, b := range tools.All[:i] {
			if a.Name == b.Name || a.Shortcut == b.Shortcut && a.Shortcut != "" {
				t.Errorf("%s and %s share a name or a shortcut", a.Label, b.Label)
			}
		}
	}
}

func TestNoToolEditsFromTheSkyOrOnHover(t *testing.T) {
	for _, active := range tools.All {
		t.Run(active.Name, func(t *testing.T) {
			r := newRig(t, active, "")
			r.moveTo(r.at(0, 0))
			if c := r.draw(); c.lines == 0 && active != tools.Select {
				t.Error("it shows nothing under the pointer")
			}
			r.Viewport.Camera.Pitch = 60
			before := r.Viewport.Camera
			r.click(screen.Point{X: 400, Y: 100})
			r.drag(screen.Point{X: 300, Y: 100}, screen.Point{X: 500, Y: 100})
			r.wantSteps()
			if r.Viewport.Camera == before {
				t.Error("a drag in the sky did not move the camera")
			}
		})
	}
}

func TestNewBrushesJoinTheActiveGroup(t *testing.T) {
	r := newRig(t, tools.Stamp, "")
	r.Selection.Group = "North"
	if r.click(r.at(0, 0)); r.selected().Group != "North" {
		t.Errorf("the stamp is in the group %q", r.selected().Group)
	}
}

func TestSizesFollowTheViewUntilOneIsTyped(t *testing.T) {
	r := newRig(t, tools.Raise, "")
	dab := func() float64 {
		r.click(r.at(0, 0))
		defer r.Session.Doc.Undo()
		return r.selected().Radius
	}
	r.wantNear("the radius from 300 m", dab(), 0.07*300, 0.1)
	r.Viewport.Camera = camera.At(r.Session.Shape(), r.Viewport.Nadir(), plains+600, 0, -90)
	r.wantNear("the radius from 600 m", dab(), 0.07*600, 0.1)
	r.option("radius", "16")
	r.keys("]")
	r.wantNear("the typed radius after ]", dab(), 20, 0)
	r.option("follow", "")
	r.keys("[")
	r.wantNear("the relative radius after [", dab(), 0.8*0.07*600, 0.1)
}

func TestEscapeBacksOutOneThingAtATime(t *testing.T) {
	r := newRig(t, tools.Spline, "")
	r.click(r.at(0, -3), r.at(0, 3))
	if r.keys("Esc"); r.box.Active() != tools.Spline || len(r.selected().Path) != 2 {
		t.Error("the first Esc should only finish the spline")
	}
	if r.keys("Esc"); r.box.Active() != tools.Select || !r.Selection.Any() {
		t.Error("the second Esc should only return to Select")
	}
	if r.keys("Esc"); r.Selection.Any() {
		t.Error("the third Esc should clear the selection")
	}
}
