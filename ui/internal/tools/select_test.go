package tools_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/tools"
)

// scenery is a small stamp on a large one to the west, a stamp to the east, and a road to the south.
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

func (r *rig) wantSelected(want ...string) {
	r.t.Helper()
	var got []string
	for _, b := range r.Selection.Brushes() {
		got = append(got, b.Name)
	}
	if !slices.Equal(got, want) {
		r.t.Fatalf("%q are selected, want %q", got, want)
	}
}

func TestClicksCycleAndToggleTheSelection(t *testing.T) {
	r := newRig(t, tools.Select, scenery)
	r.click(r.at(0, -4))
	r.wantSelected("Pebble")
	r.click(r.at(0, -4))
	r.wantSelected("West")
	r.holding(input.Shift, func() { r.click(r.at(0, 4)) })
	r.wantSelected("West", "East")
	r.holding(input.Shift, func() { r.click(r.at(0, 4)) })
	r.wantSelected("West")
	r.click(r.at(5, 0))
	r.wantSelected()
	r.wantSteps()
}

func TestBoxSelectAndMove(t *testing.T) {
	r := newRig(t, tools.Select, scenery)
	r.holding(input.Shift, func() { r.drag(r.at(2, -6), r.at(-2, 6)) })
	r.wantSelected("West", "Pebble", "East")
	r.drag(r.at(0, 4), r.at(2, 4))
	r.wantSteps("Move 3 brushes")
	r.wantPlace("the pebble", *r.brushes()[1].At, 2, -4)
	r.wantPlace("the road, which is not selected", r.brushes()[3].Path[0].At, -5, -5)
}

func TestLockedBrushesAreNotPicked(t *testing.T) {
	r := newRig(t, tools.Select, "[[planet.brush]]\nat = [0.0, 0.0]\nradius = 30.0\nlocked = true\n")
	r.click(r.at(0, 0))
	r.holding(input.Shift, func() { r.drag(r.at(2, -2), r.at(-2, 2)) })
	r.wantSelected()
}

func TestADoubleClickOnAnotherPlanetFliesThere(t *testing.T) {
	r := newRig(t, tools.Select, "[[planet]]\nname = 'Moon'\nradius = 300.0\nposition = [0.0, 9000.0, 0.0]\n")
	r.Viewport.Camera = camera.At(r.Session.Shape(), r.Session.Shape().Point(terrain.Place{90, 0}), 300, 0, 90)
	if r.click(r.Viewport.Rect.Center()); r.visited != nil || !strings.Contains(r.Notices.Toast().Text, "Moon") {
		t.Errorf("a single click should only say how to get there, and said %q", r.Notices.Toast().Text)
	}
	if r.doubleClick(r.Viewport.Rect.Center()); r.visited != r.Session.Planets()[1] {
		t.Error("a double click did not fly to the moon")
	}
}
