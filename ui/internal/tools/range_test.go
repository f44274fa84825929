package tools_test

import (
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tool"
	"example.com/planetview/ui/internal/tools"
)

func TestARangeIsOneEditableGeographySplineThatTapersAndHasPeaks(t *testing.T) {
	r := newRig(t, tools.Range, "")
	r.option("height", "8")
	r.option("width", "50")
	r.drag(r.at(0, -9), r.at(0, 9))
	r.wantSteps("Draw range")
	b := r.selected()
	if b.Stage != brushes.Geography || b.Radius != 25 || brushinfo.Title(b) != "Range" || brushinfo.Icon(b) != style.IconRange {
		t.Fatalf("the range is %+v", b)
	}
	first, middle, last := b.Path[0], b.Path[len(b.Path)/2], b.Path[len(b.Path)-1]
	r.wantPlace("the end", last.At, 0, 9)
	if middle.Width != 1 || middle.Strength != 1 || first.Width > 0.6 || last.Strength > 0.4 {
		t.Errorf("its first, middle and last points are %v, %v and %v", first, middle, last)
	}
	mean, summit := 0.0, 0.0
	for k := range 100 {
		height := r.sample(0, float64(k)/10-5).Height - plains
		mean, summit = mean+height/100, max(summit, height)
	}
	r.wantNear("the crest's mean height", mean, 8, 2)
	if summit < 1.2*8 || r.sample(2.1, 0).Height != plains {
		t.Errorf("its summit is %v m high, and the ground beyond its foot %v", summit, r.sample(2.1, 0).Height)
	}
	r.drag(r.at(0, 9), r.at(2, 9))
	r.wantPlace("the dragged end", r.selected().Path[len(b.Path)-1].At, 2, 9)
}

func TestARangeSuitsThePlanetAndAnyGestureGivesAValidOne(t *testing.T) {
	r := newRig(t, tools.Range, "")
	r.click(r.at(0, 0))
	r.wantNear("the height on a world of 1 km", r.selected().HeightDelta, 50, 0)
	r.wantNear("the radius", r.selected().Radius, 194, 1)
	for _, size := range []string{"0.001", "1000000"} {
		r.Session.Doc.Undo()
		r.option("height", size)
		r.option("width", size)
		r.drag(r.at(0, 0), r.at(0, 0.5))
		r.wantSteps("Draw range")
	}
}

func TestClimateDrawsEachOfItsFourChanges(t *testing.T) {
	for effect, want := range map[string]struct {
		title               string
		warming, rainFactor float64
	}{"warm": {"Warmer", 8, 1}, "cool": {"Colder", -8, 1}, "wet": {"Wetter", 0, 4}, "dry": {"Drier", 0, 0.25}} {
		r := newRig(t, tools.Climate, "")
		r.option("effect", effect)
		r.loop()
		b := r.selected()
		if b.Warming != want.warming || b.RainFactor != want.rainFactor || brushinfo.Title(b) != want.title || !b.Filled || b.EdgeNoise == 0 {
			t.Errorf("%s draws %+v", effect, b)
		}
		r.wantSteps("Draw " + effect + " region")
		r.wantNear("the ground", r.sample(0, 0).Height, plains, 0)
	}
}

func TestLandBiomeAndSplineStartWithEdgeNoise(t *testing.T) {
	for active, want := range map[*tool.Tool]bool{
		tools.Land: true, tools.Biome: true, tools.Spline: true, tools.Lake: true, tools.Road: false, tools.Raise: false,
	} {
		r := newRig(t, active, "")
		r.click(r.at(0, 0))
		if b := r.selected(); b.EdgeNoise > 0 != want {
			t.Errorf("%s gives an edge noise of %v", active.Label, b.EdgeNoise)
		}
	}
	r := newRig(t, tools.Land, "")
	r.option("roughness", "0")
	r.loop()
	r.wantNear("with no roughness, the edge noise", r.selected().EdgeNoise, 0, 0)
}
