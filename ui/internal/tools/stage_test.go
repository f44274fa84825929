package tools_test

import (
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ui/internal/tool"
	"example.com/planetview/ui/internal/tools"
)

func TestToolsDrawGeographyAtTheDrainagesScale(t *testing.T) {
	const drained = "[planet.drainage]\nresolution = 64\n" // cells of 25 m
	for _, test := range []struct {
		tool         *tool.Tool
		more, radius string
		want         brushes.Stage
	}{
		{tools.Stamp, drained, "80", brushes.Geography},
		{tools.Raise, drained, "80", brushes.Geography},
		{tools.Flatten, drained, "80", brushes.Geography},
		{tools.Smooth, drained, "80", brushes.Geography},
		{tools.Spline, drained, "80", brushes.Geography},
		{tools.Stamp, drained, "20", brushes.Surface},
		{tools.Stamp, "", "80", brushes.Surface},
		{tools.Road, drained, "80", brushes.Surface},
		{tools.River, drained, "80", brushes.Surface},
		{tools.Lake, drained, "80", brushes.Surface},
		{tools.Biome, drained, "80", brushes.Surface},
		{tools.Cut, drained, "80", brushes.Surface},
	} {
		r := newRig(t, test.tool, test.more)
		r.option("radius", test.radius)
		if r.click(r.at(0, 0)); r.selected().Stage != test.want {
			t.Errorf("%s, with a radius of %s and %q, draws a %s brush", test.tool.Label, test.radius, test.more, r.selected().Stage)
		}
	}

	r := newRig(t, tools.Spline, drained)
	r.option("radius", "5")
	r.option("form", "filled")
	if r.click(r.at(-5, -5), r.at(-5, 5)); r.selected().Stage != brushes.Surface {
		t.Error("a thin line is geography")
	}
	if r.click(r.at(5, 0)); r.selected().Stage != brushes.Geography {
		t.Error("a large filled outline is not geography")
	}
}
