package tools

import (
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/format"
)

// landform is a ready-made effect of the Spline tool: a recipe for an ordinary brush, in proportion to its radius.
type landform struct {
	name, label string
	operation   brushes.Operation
	height      float64 // in radii, until the user types one
	innerRatio  float64
	// branches is the brush's, and branchSpacing and edgeWavelength are in radii.
	branches, branchSpacing, edgeWavelength float64
	roughness                               float64 // multiplies the tool's
	// profile holds influences and values. With oneSided it faces the lower ground, and the other side is a ramp.
	profile  [][2]float64
	oneSided bool
	// The brush has a layer of fBm, whose amplitude is in heights and whose wavelength is in radii.
	reliefAmplitude, reliefWavelength float64
}

var landforms = []landform{
	{
		name: "ridge", label: "Ridge", operation: brushes.Add, height: 0.4,
		branches: 0.45, branchSpacing: 0.55, edgeWavelength: 1.6, roughness: 0.7,
		profile:         [][2]float64{{0.08, 0.015}, {0.2, 0.075}, {0.4, 0.24}, {0.7, 0.59}},
		reliefAmplitude: 0.45, reliefWavelength: 1.1,
	},
	{
		name: "canyon", label: "Canyon", operation: brushes.Subtract, height: 0.33, innerRatio: 0.05,
		branches: 0.6, branchSpacing: 0.6, edgeWavelength: 1.6, roughness: 0.7,
		profile:         [][2]float64{{0.1, 0.02}, {0.16, 0.24}, {0.36, 0.35}, {0.42, 0.56}, {0.64, 0.68}, {0.71, 0.88}, {0.9, 0.98}},
		reliefAmplitude: 0.04, reliefWavelength: 0.3,
	},
	{
		name: "cliff", label: "Sea cliff", operation: brushes.Add, height: 0.2, oneSided: true,
		branches: 0.4, branchSpacing: 0.33, edgeWavelength: 0.9, roughness: 0.5,
		profile:         [][2]float64{{0.2, 0}, {0.48, 0}, {0.57, 0.1}, {0.595, 0.48}, {0.63, 0.55}, {0.66, 0.92}, {0.82, 0.99}},
		reliefAmplitude: 0.3, reliefWavelength: 0.9,
	},
	{
		name: "terrace", label: "Terrace", operation: brushes.Flatten, height: 0.26, oneSided: true,
		branches: 0.2, branchSpacing: 0.7, edgeWavelength: 1.3, roughness: 0.6,
		profile:         [][2]float64{{0.04, 0.01}, {0.1, 0.24}, {0.3, 0.26}, {0.36, 0.5}, {0.53, 0.52}, {0.58, 0.73}, {0.78, 0.75}, {0.85, 0.98}},
		reliefAmplitude: 0.06, reliefWavelength: 0.8,
	},
}

// findLandform returns nil for the name of any other effect.
func findLandform(name string) *landform {
	if i := slices.IndexFunc(landforms, func(l landform) bool { return l.name == name }); i >= 0 {
		return &landforms[i]
	}
	return nil
}

func landformNames() (names []string) {
	for i := range landforms {
		names = append(names, landforms[i].name)
	}
	return names
}

func (l *landform) effect() *effect {
	size := heightOption
	if l.operation == brushes.Subtract {
		size = depthOption
	}
	apply := func(s *brushSettings, b *brushes.Brush) { l.begin(b, s.height(), s.Session.Shape()) }
	return &effect{name: l.name, label: l.label, apply: apply, options: []option{size}}
}

// begin gives the landform, so many metres high or deep, to a brush that has its radius and its edge noise.
func (l *landform) begin(b *brushes.Brush, height float64, shape *terrain.Shape) {
	round := format.RoundSignificant
	b.Name, b.Operation, b.Opacity, b.InnerRatio, b.Falloff = l.label, l.operation, 1, l.innerRatio, "linear"
	if l.operation == brushes.Flatten {
		b.FlattenHeight, b.HeightReference = height, brushes.FromGround
	} else {
		b.HeightDelta = height
	}
	b.LowerRivers = l.operation != brushes.Add
	b.Branches, b.BranchSpacing = l.branches, round(l.branchSpacing*b.Radius)
	b.EdgeNoise, b.EdgeWavelength = round(l.roughness*b.EdgeNoise), round(l.edgeWavelength*b.Radius)
	l.setProfile(b, false)

	relief := terrain.NewLayer()
	relief.Amplitude, relief.Wavelength = round(l.reliefAmplitude*height), round(l.reliefWavelength*b.Radius)
	relief.Octaves = int(min(max(math.Log2(relief.Wavelength/shape.Spacing(shape.MaxLevel())), 2), 12))
	b.Layers = []terrain.Layer{relief}
}

// setProfile turns a one-sided landform's face to the right or the left of the path.
func (l *landform) setProfile(b *brushes.Brush, facesLeft bool) {
	b.Profile = nil
	for _, p := range l.profile {
		point := brushes.ProfilePoint{Influence: p[0], Value: p[1]}
		if x := p[0]; l.oneSided && !b.Closed {
			ramp := math.Round(100*x*x*(3-2*x)) / 100
			if point.Left = &ramp; facesLeft {
				point.Value, point.Left = ramp, &p[1]
			}
		}
		b.Profile = append(b.Profile, point)
	}
}

// extend turns a one-sided landform toward the lower ground, after a point has been added.
func (l *landform) extend(s *brushSettings, b *brushes.Brush) {
	if l.oneSided {
		l.setProfile(b, riseToRight(s, b) > 0)
	}
}

// riseToRight sums, over a path's legs, the metres by which the ground just past the brush is higher on the right than on
// the left.
func riseToRight(s *brushSettings, b *brushes.Brush) (rise float64) {
	shape := s.Session.Shape()
	for i := 1; i < len(b.Path); i++ {
		from, to := shape.Point(b.Path[i-1].At), shape.Point(b.Path[i].At)
		middle := shape.Between(from, to, 0.5)
		aside := to.Sub(from).Cross(shape.Up(middle)).Unit().Scale(b.Radius + b.EdgeNoise)
		right, _ := shape.Drop(middle.Add(aside))
		left, _ := shape.Drop(middle.Sub(aside))
		rise += s.Session.Height(right) - s.Session.Height(left)
	}
	return rise
}
