package tools_test

import (
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/tool"
	"example.com/planetview/ui/internal/tools"
)

func (r *rig) stroke() { r.drag(r.at(0, -4), r.at(0, 4)) }

func TestEachStrokeIsOneBrushAndOneStep(t *testing.T) {
	does := func(o brushes.Operation) func(*brushes.Brush) bool {
		return func(b *brushes.Brush) bool {
			return b.AffectHeight && b.Operation == o && o.IsFilter() == (b.Filter.Spacing != nil)
		}
	}
	paintsRed := func(value float64) func(*brushes.Brush) bool {
		return func(b *brushes.Brush) bool { return !b.AffectHeight && b.Color.R.Value == value && b.Opacity == 0.7 }
	}
	for _, c := range []struct {
		tool  *tool.Tool
		mods  input.Mods
		label string
		holds func(*brushes.Brush) bool
	}{
		{tools.Raise, 0, "Raise", does(brushes.Add)},
		{tools.Raise, input.Ctrl, "Lower", does(brushes.Subtract)},
		{tools.Raise, input.Shift, "Smooth", does(brushes.Smooth)},
		{tools.Lower, 0, "Lower", does(brushes.Subtract)},
		{tools.Flatten, 0, "Flatten", does(brushes.Flatten)},
		{tools.Smooth, 0, "Smooth", does(brushes.Smooth)},
		{tools.Erode, 0, "Erode by rain", does(brushes.Hydraulic)},
		{tools.Erode, input.Ctrl, "Erode by slides", does(brushes.Thermal)},
		{tools.Biome, 0, "Paint a biome", func(b *brushes.Brush) bool { return !b.AffectHeight && b.Biome == "Desert" }},
		{tools.Color, 0, "Colour", paintsRed(0.85)},
		{tools.Color, input.Ctrl, "Remove colour", paintsRed(1)},
		{tools.Cut, 0, "Cut a round hole", (*brushes.Brush).IsRoundCutout},
		{tools.Fill, 0, "Fill holes", does(brushes.Fill)},
	} {
		t.Run(c.tool.Name+"/"+c.label, func(t *testing.T) {
			r := newRig(t, c.tool, "")
			r.holding(c.mods, r.stroke)
			r.wantSteps(c.label + " stroke")
			b := r.selected()
			if len(r.brushes()) != 1 || !b.Accumulate || len(b.Path) < 8 || !c.holds(b) {
				t.Fatalf("the stroke is %+v", b)
			}
			r.wantPlace("its start", b.Path[0].At, 0, -4)
			r.wantPlace("its end", b.Path[len(b.Path)-1].At, 0, 4)
		})
	}
}

func TestRaiseAddsItsHeightWithEachPass(t *testing.T) {
	r := newRig(t, tools.Raise, "")
	r.option("height", "5")
	r.drag(r.at(0, -4), r.at(0, 4), r.at(0, -4))
	r.wantNear("the ground after two passes", r.sample(0, 0).Height, plains+10, 1)
	r.wantNear("the ground beside them", r.sample(3, 0).Height, plains, 0)
}

func TestFlattenLevelsToWhereItStarts(t *testing.T) {
	r := newRig(t, tools.Flatten, hill)
	r.stroke()
	r.wantNear("the hilltop", r.sample(0, 0).Height, plains, 0.01)
	r.Session.Edit("Raise the plains", func(p *project.Planet) error {
		s := setting.Clone(p.Settings())
		s.Biomes[0].BaseHeight += 300
		return p.SetSettings("Raise the plains", s)
	})
	r.wantNear("the hilltop, on higher ground", r.sample(0, 0).Height, plains+300, 0.01)
}

func TestHoldingStillBuildsUpAndEscapeReverts(t *testing.T) {
	r := newRig(t, tools.Raise, "")
	r.press(r.at(0, 0))
	r.mouse.Tick(0.2)
	r.wantNear("the dwell after a click's time", r.selected().Path[0].Dwell, 0, 0)
	r.mouse.Tick(1)
	r.wantNear("the dwell after a second more", r.selected().Path[0].Dwell, 2, 0)
	r.keys("Esc")
	r.release()
	if r.wantSteps(); len(r.brushes()) != 0 || r.box.Active() != tools.Raise {
		t.Error("Esc should remove the stroke and keep the tool")
	}
}

func TestCtrlClickPicksUpABiome(t *testing.T) {
	r := newRig(t, tools.Select, "")
	tools.PaintBiome(r.box, "Desert")
	r.stroke()
	r.holding(input.Ctrl, func() { r.click(r.at(5, 0)) })
	r.wantSteps("Paint a biome stroke")
	if r.click(r.at(0, 0)); r.selected().Biome != "Plains" {
		t.Errorf("after picking up the plains it paints %q", r.selected().Biome)
	}
}

func TestColourPaintsOneChannel(t *testing.T) {
	r := newRig(t, tools.Color, "")
	r.option("channels", "a")
	r.option("value", "0.25")
	if r.stroke(); r.selected().Color.A.Value != 0.25 || r.selected().Color.R != nil {
		t.Errorf("the colour is %+v", r.selected().Color)
	}
}

func TestMaterialIsPaintedAndPickedUp(t *testing.T) {
	r := newRig(t, tools.Material, "")
	r.option("material", "builtin:mud")
	r.stroke()
	r.option("material", "builtin:snow")
	r.holding(input.Ctrl, func() { r.click(r.at(0, 0)) })
	r.wantSteps("Paint a material stroke")
	r.holding(input.Ctrl, func() { r.click(r.at(5, 0)) }) // a biome's plain ground, which leaves the choice alone
	if r.click(r.at(5, 0)); r.selected().Material != "builtin:mud" || r.sample(5, 0).Height != plains {
		t.Errorf("after picking up the mud it paints %+v", r.selected())
	}
}
