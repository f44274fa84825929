package tools

import (
	"cmp"
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/gizmo"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/overlay"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tool"
)

// Range draws a mountain belt: a geography spline with tapering ends, edge noise, and layers for its ridges and peaks.
var Range = &tool.Tool{
	Name: "range", Label: "Range", Icon: style.IconRange, Shortcut: "J", Group: drawGroup,
	Hint: "Drag along the crest, or click for a massif  ·  [ ] width  ·  Middle or Alt+drag moves the view",
	New:  func(c *tool.Context) tool.Handler { return &mountainRange{Context: c, gizmo: gizmo.New(c)} },
}

type mountainRange struct {
	tool.Base
	*tool.Context
	gizmo gizmo.Gizmo
	// The sizes that the user has chosen, in metres. 0 is the one that suits the planet.
	chosenHeight, chosenWidth float64
}

// A range on a planet of Earth's radius, in metres. On a smaller one it is smaller, but by less than the planet is.
const earthRadius, earthRangeHeight, earthRangeWidth = 6_371_000, 3000, 360_000

// height returns the mean height of the next range's crest over the ground beneath it.
func (t *mountainRange) height() float64 {
	radius := t.Session.Shape().Radius()
	return cmp.Or(t.chosenHeight, format.RoundSignificant(min(earthRangeHeight*math.Pow(min(radius/earthRadius, 1), 0.37), 0.05*radius)))
}

// width returns the next range's, from foot to foot.
func (t *mountainRange) width() float64 {
	radius := t.Session.Shape().Radius()
	return cmp.Or(t.chosenWidth, format.RoundSignificant(min(earthRangeWidth*math.Pow(radius/earthRadius, 0.78), 0.4*radius)))
}

// newRange returns a range with no place.
func (t *mountainRange) newRange() *brushes.Brush {
	b := brushes.New()
	b.Stage, b.Radius, b.InnerRatio, b.HeightDelta = brushes.Geography, t.width()/2, 0, t.height()
	b.EdgeNoise, b.EdgeWavelength = format.RoundSignificant(0.35*b.Radius), format.RoundSignificant(1.2*b.Radius)
	b.CurveTolerance = min(max(format.RoundSignificant(b.Radius/200), b.CurveTolerance), 1e6)

	// The drainage keeps the ridges. The peaks are finer than its grid: it reads them as roughness, and cuts valleys as deep.
	ridges, peaks, shape := terrain.NewLayer(), terrain.NewLayer(), t.Session.Shape()
	ridges.Kind, ridges.Octaves, ridges.Gain = terrain.Ridged, 4, 0.55
	ridges.Amplitude, ridges.Wavelength = format.RoundSignificant(0.45*b.HeightDelta), format.RoundSignificant(max(0.28*b.Radius, 3.5*b.HeightDelta))
	ridges.Warp = format.RoundSignificant(ridges.Wavelength / 10)
	peaks.Kind, peaks.Wavelength = terrain.Eroded, format.RoundSignificant(min(3.3*b.HeightDelta, 0.6*ridges.Wavelength))
	peaks.Amplitude = format.RoundSignificant(0.2 * peaks.Wavelength) // for mean slopes of about 20°
	peaks.Octaves = int(min(max(math.Log2(peaks.Wavelength/shape.Spacing(shape.MaxLevel())), 2), 12))
	b.Layers = []terrain.Layer{ridges, peaks}
	return &b
}

func (t *mountainRange) Click(p tool.Pointer) {
	if p.OnGround && !t.gizmo.Click(p) {
		b := t.newRange()
		b.At = &p.Place
		t.AddBrush("Draw range", b)
	}
}

func (t *mountainRange) Press(from tool.Pointer) *tool.Drag {
	if d := t.gizmo.Press(from); d != nil || !from.OnGround {
		return d
	}
	return trace(t.Context, from, false, func(points []terrain.Vec, _ input.Mods) { t.addLine(points) })
}

// addLine narrows and lowers the range over its last width at each end, or over less of a short one.
func (t *mountainRange) addLine(points []terrain.Vec) {
	const endWidth, endStrength = 0.55, 0.3
	b, along := t.newRange(), make([]float64, len(points))
	if len(points) == 2 { // the middle needs a point, to have its full size
		points, along = []terrain.Vec{points[0], t.Session.Shape().Between(points[0], points[1], 0.5), points[1]}, append(along, 0)
	}
	for i := 1; i < len(points); i++ {
		along[i] = along[i-1] + t.Session.Shape().Distance(points[i-1], points[i])
	}
	length := along[len(along)-1]
	b.Path = pathThrough(t.Context, points)
	// A line that is shorter than the range is wide stays a massif, and does not taper.
	taper, share := min(2*b.Radius, length/3), min(length/(2*b.Radius), 1)
	for i := 0; taper > 0 && i < len(b.Path); i++ {
		end := share * max(1-min(along[i], length-along[i])/taper, 0)
		b.Path[i].Width, b.Path[i].Strength = format.RoundSignificant(1-end*(1-endWidth)), format.RoundSignificant(1-end*(1-endStrength))
	}
	t.AddBrush("Draw range", b)
}

func (t *mountainRange) Key(key input.Shortcut) bool {
	factor, resizes := resizeFactors[key]
	if resizes {
		t.chosenWidth = format.RoundSignificant(max(1, min(t.width()*factor, maxRangeWidth)))
	}
	return resizes || t.gizmo.Key(key)
}

func (t *mountainRange) Draw(o *overlay.Painter, p tool.Pointer) {
	if p.OnGround && (p.Dragging || p.Hovering && !t.gizmo.Hovered(p)) {
		f := t.Session.Shape().FrameAt(p.Point)
		o.Polyline(overlay.Circle(&f, t.width()/2, 48), style.White, 1.5)
	}
	t.gizmo.Draw(o, p)
}

// maxRangeWidth, in metres, keeps every setting that follows from the width within its range.
const maxRangeWidth = 2e7

func (t *mountainRange) Options(bar tool.OptionsBar) {
	height, width := t.height(), t.width()
	if bar.Number("height", tool.NumberField{Label: "Height", Unit: "m", Tip: "The crest's mean. Peaks stand higher.", Max: 1e6, Positive: true}, &height) {
		t.chosenHeight = height
	}
	if bar.Number("width", tool.NumberField{Label: "Width", Unit: "m", Tip: "From foot to foot. [ and ] change it too.", Max: maxRangeWidth, Positive: true}, &width) {
		t.chosenWidth = width
	}
	if suits := t.chosenHeight == 0 && t.chosenWidth == 0; bar.Toggle("follow", style.IconPlanet, "Height and width suit the planet", suits) {
		if t.chosenHeight, t.chosenWidth = 0, 0; suits {
			t.chosenHeight, t.chosenWidth = height, width
		}
	}
}
