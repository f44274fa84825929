package tools

import (
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/overlay"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tool"
)

// River draws a spline that cuts a bed and fills it. The heights of its points are those of the water's surface.
var River = &tool.Tool{
	Name: "river", Label: "River", Icon: style.IconRiver, Shortcut: "I", Group: drawGroup, Hint: penHint,
	New: func(c *tool.Context) tool.Handler {
		t := &river{}
		t.pen = newPen(newBrushSettings(c, 0.014, 0.25), "river", t)
		return t
	},
}

type river struct {
	pen
	bankfull []float64 // for each point, the highest water level that stays within the banks, in metres
}

func (t *river) begin(b *brushes.Brush) {
	b.Operation, b.FlattenToPath, b.InnerRatio = brushes.Flatten, true, 0.3
	b.FlattenHeight, b.WaterLevel = -t.height(), new(0.0)
}

// extend sets each point's water level to the running minimum of the bankfull levels from the higher end, so that the
// water never flows uphill.
func (t *river) extend(b *brushes.Brush) {
	s, n := t.Session.Shape(), len(b.Path)
	for len(t.bankfull) < n { // the gizmo may have inserted points
		t.bankfull = append(t.bankfull, t.bankfullLevel(b, s.Point(b.Path[len(t.bankfull)].At)))
	}
	t.bankfull = append(t.bankfull[:n-1], t.bankfullLevel(b, s.Point(b.Path[n-1].At)))
	if n > 1 {
		// If the banks dip between the last two points, lower both by the depth of the dip.
		const steps = 10
		var dip float64
		for i, point := range overlay.Geodesic(s, s.Point(b.Path[n-2].At), s.Point(b.Path[n-1].At), steps) {
			dip = max(dip, t.bankfull[n-2]+(t.bankfull[n-1]-t.bankfull[n-2])*float64(i)/steps-t.bankfullLevel(b, point))
		}
		for i := n - 2; i < n; i++ {
			if !t.Session.Sample(s.Point(b.Path[i].At)).HasWater || i > 0 && i < n-1 { // an end that is in water keeps its level
				t.bankfull[i] = max(t.bankfull[i]-dip, seaLevel(t.Session))
			}
		}
	}
	downstream, level := slices.All(t.bankfull), math.Inf(1)
	if t.bankfull[n-1] > t.bankfull[0] {
		downstream = slices.Backward(t.bankfull)
	}
	for i, limit := range downstream {
		level = min(level, limit)
		b.Path[i].Height = new(format.RoundCentimetre(level))
	}
}

// bankfullLevel returns the level of any water at a point, and otherwise a fifth of the river's depth below the lowest
// bank around it.
func (t *river) bankfullLevel(b *brushes.Brush, point terrain.Vec) float64 {
	if sample := t.Session.Sample(point); sample.HasWater {
		return sample.Water
	}
	return max(lowestOnCircle(t.Session, point, b.Radius)+0.2*b.FlattenHeight, seaLevel(t.Session))
}

func (t *river) Options(bar tool.OptionsBar) {
	t.radiusOption(bar, "Half width")
	t.depthOption(bar)
	t.finishOption(bar)
}
