package tools_test

import (
	"math"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/tools"
)

// loop drags around a square of 6° centred on the origin.
func (r *rig) loop() { r.drag(r.at(3, -3), r.at(3, 3), r.at(-3, 3), r.at(-3, -3), r.at(2.8, -3)) }

func TestLandDrawsAFilledOutlineOrARoundIsland(t *testing.T) {
	r := newRig(t, tools.Land, "")
	r.holding(input.Ctrl, r.loop)
	if b := r.selected(); !b.Closed || !b.Filled || b.Operation != brushes.Sea || len(b.Path) < 12 {
		t.Fatalf("the outline is %+v", b)
	}
	r.wantNear("the slope's width", r.selected().Radius, 0.45*6*degree/math.Sqrt(math.Pi), 1)
	r.wantNear("the sea floor", r.sample(0, 0).Height, -150, 0)
	if r.click(r.at(0, 0)); r.selected().At == nil || r.selected().Operation != brushes.Land {
		t.Errorf("a click gave %+v", r.selected())
	}
	r.wantNear("the island", r.sample(0, 0).Height, plains, 0)
	r.wantSteps("Draw sea", "Draw land")
}

func TestALakeIsFullToItsRim(t *testing.T) {
	r := newRig(t, tools.Lake, "")
	r.option("height", "4")
	r.loop()
	r.wantSteps("Draw lake")
	r.wantNear("the water", r.sample(0, 0).Water, plains-0.25, 0.25)
	r.wantNear("its depth", r.sample(0, 0).Water-r.sample(0, 0).Height, 4, 0.3)
	if r.sample(0, 7).HasWater {
		t.Error("it spills")
	}
}

func TestAnOutlineNeedsThreePoints(t *testing.T) {
	r := newRig(t, tools.Land, "")
	r.drag(r.at(0, 0), r.at(0, 0.8))
	if r.wantSteps(); r.Notices.Toast().Text == "" {
		t.Error("it is refused with no message")
	}
}
