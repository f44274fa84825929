package tools_test

import (
	"testing"

	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/tools"
)

func TestAPropIsPreviewedPlacedAndChangedByItsHandles(t *testing.T) {
	r := newRig(t, tools.Prop, "")
	r.option("mesh", "builtin:conifer")
	r.keys(".", "]")
	if r.moveTo(r.at(1, 2)); r.draw().triangles == 0 {
		t.Error("there is no preview")
	}
	r.click(r.at(0, 0))
	center := r.handle("gizmo.move")
	r.drag(r.handle("gizmo.scale"), center.Plus(r.handle("gizmo.scale").Minus(center).Times(2)))
	r.drag(r.handle("gizmo.rotation"), center.Plus(screen.Point{Y: -50}))
	r.drag(r.handle("gizmo.offset"), r.handle("gizmo.offset").Plus(screen.Point{Y: -20}))
	r.drag(center, r.at(1, 2))
	p := r.Selection.SingleProp()
	r.wantPlace("the prop", p.At, 1, 2)
	r.wantNear("its scale", p.Scale, 2.5, 0.05)
	r.wantNear("its heading", p.Heading, 105, 1)
	r.wantNear("its offset", p.Offset, 20*r.Viewport.PixelSize(300), 0.5)
	r.wantSteps("Place Conifer", "Scale 1 prop", "Turn 1 prop", "Change offset", "Move 1 prop")
}

const twoTrees = `
[[planet.prop]]
id = "west"
mesh = "builtin:conifer"
at = [0.0, -1.0]

[[planet.prop]]
id = "east"
mesh = "builtin:conifer"
at = [0.0, 1.0]
`

func TestAPropIsPickedAndDraggedByItsModelAgainstTheSky(t *testing.T) {
	r := newRig(t, tools.Select, twoTrees)
	s, east := r.Session.Shape(), r.Session.Planet().PropByID("east")
	r.Viewport.Camera = camera.At(s, s.Point(terrain.Place{-2, 0}), plains+4, 0, 0)
	crown := r.Viewport.ProjectPosition(s.Lift(s.Point(east.At), plains+6)).Pixel
	if r.click(crown); r.Viewport.Pick(crown).OnGround || r.Selection.SingleProp() != east {
		t.Fatalf("a click on its crown selects %v", r.Selection.Items())
	}
	r.drag(crown, crown.Plus(r.at(0, 0.5).Minus(r.at(0, 1))))
	r.wantPlace("the prop", r.Selection.SingleProp().At, 0, 0.5)
	if r.click(r.Viewport.ProjectPosition(s.Lift(s.Point(terrain.Place{0, -0.3}), plains+6)).Pixel); r.Selection.Any() {
		t.Error("a click between the trees selects one")
	}
}

func TestBoxedPropsTurnTogether(t *testing.T) {
	r := newRig(t, tools.Select, twoTrees)
	r.holding(input.Shift, func() { r.drag(r.at(2, -2), r.at(-2, 2)) })
	r.drag(r.handle("gizmo.rotation"), r.at(3, 0))
	west := r.Session.Planet().PropByID("west")
	r.wantPlace("the western one", west.At, 1, 0)
	r.wantNear("its heading", west.Heading, 90, 0)
	r.wantSteps("Turn 2 props")
}

func TestAPropIsPickedUnderTheSeaButNotUnderTheGround(t *testing.T) {
	r := newRig(t, tools.Select, twoTrees+"offset = -40.0\n")
	r.Session.EditSettings("Sea", func(p *terrain.Planet) { p.SeaLevel = new(60.0) })
	for id, picked := range map[string]bool{"west": true, "east": false} {
		p := r.Session.Planet().PropByID(id)
		r.Selection.Clear()
		if r.click(r.Viewport.ProjectPosition(r.Session.Place(p).Position).Pixel); r.Selection.Has(p.Serial) != picked {
			t.Errorf("%s is picked: %v", id, !picked)
		}
	}
}
