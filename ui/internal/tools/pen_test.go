package tools_test

import (
	"slices"
	"testing"

	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/tools"
)

func TestEachWayToFinishASpline(t *testing.T) {
	for name, finish := range map[string]func(*rig){
		"Enter":        func(r *rig) { r.keys("Enter") },
		"button":       func(r *rig) { r.option("finish", "") },
		"last point":   func(r *rig) { r.click(r.at(0, 4)) },
		"another tool": func(r *rig) { r.box.Activate(tools.Select); r.box.Activate(tools.Spline) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, tools.Spline, "")
			r.click(r.at(0, -4), r.at(0, 4))
			finish(r)
			r.click(r.at(5, 0))
			r.wantSteps("Start spline", "Extend spline", "Start spline")
			if len(r.brushes()) != 2 || len(r.brushes()[0].Path) != 2 || r.sample(0, 0).Height <= plains {
				t.Errorf("the first of %d splines is %+v", len(r.brushes()), r.brushes()[0])
			}
		})
	}
}

func TestClosingAndFillingASpline(t *testing.T) {
	r := newRig(t, tools.Spline, "")
	triangle := []screen.Point{r.at(-4, -5), r.at(-4, 5), r.at(5, 0)}
	r.click(append(triangle, triangle[0])...)
	r.wantSteps("Start spline", "Extend spline", "Extend spline", "Close spline")
	if b := r.selected(); !b.Closed || b.Filled || r.sample(-1, 0).Height != plains {
		t.Errorf("a click on the first point gave %+v", b)
	}
	r.Session.Doc.JumpTo(0)
	r.option("form", "filled")
	if r.click(triangle...); !r.selected().Filled || r.sample(-1, 0).Height <= plains {
		t.Errorf("the filled spline is %+v", r.selected())
	}
}

// hill is a cone 50 m high at the origin.
const hill = "[[planet.brush]]\nat = [0.0, 0.0]\nradius = 40.0\ninner_ratio = 0.0\nfalloff = 'linear'\nheight_delta = 50.0\n"

func TestARoadCutsThroughAHill(t *testing.T) {
	r := newRig(t, tools.Road, hill)
	r.click(r.at(0, -5), r.at(0, 5), r.at(4, 6))
	r.keys("Backspace")
	r.wantSteps("Start road", "Extend road", "Extend road", "Delete point of Road")
	if b := r.selected(); len(b.Path) != 2 || *b.Path[0].Height != plains || b.Color.R == nil {
		t.Fatalf("the road is %+v", b)
	}
	r.wantNear("the road through the hill", r.sample(0, 0).Height, plains, 0.01)
}

func TestARoadPaintsARoadBiome(t *testing.T) {
	r := newRig(t, tools.Road, "[[planet.biome]]\nname = 'Old Gravel'\nnatural = false\n")
	if r.click(r.at(0, 0)); r.selected().Biome != "Old Gravel" || r.selected().Color.R != nil {
		t.Errorf("the road is %+v", r.selected())
	}
}

func TestARiverRunsDownhillFromEitherEnd(t *testing.T) {
	for _, fromSource := range []bool{true, false} {
		r := newRig(t, tools.River, hill)
		course := []screen.Point{r.at(0, 0.3), r.at(0, 1.6), r.at(0, 4), r.at(0, 7)}
		if !fromSource {
			slices.Reverse(course)
		}
		r.click(course[:3]...)
		r.doubleClick(course[3])
		r.wantSteps("Start river", "Extend river", "Extend river", "Extend river")
		var levels []float64
		for _, p := range r.selected().Path {
			levels = append(levels, *p.Height)
		}
		if fromSource {
			slices.Reverse(levels)
		}
		if !slices.IsSorted(levels) || levels[0] >= plains || levels[3] < plains+10 {
			t.Errorf("from the mouth up, the levels are %v", levels)
		}
		if s := r.sample(0, 5); !s.HasWater || s.Height >= s.Water || s.Water >= plains {
			t.Errorf("the channel is %+v", s)
		}
	}
}
