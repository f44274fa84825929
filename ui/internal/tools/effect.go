package tools

import (
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/drape"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/widget"
)

// effect is one thing that a stamp, a spline or a stroke can do.
type effect struct {
	name, label string
	opposite    string // what Ctrl turns it into; may be ""
	// set gives a brush, which has its place and its size, this effect.
	set func(e *editor.Editor, k *kit, b *brushes.Brush)
	// options draws the controls that only this effect has. It may be nil.
	options func(e *editor.Editor, k *kit)
}

var effects = []effect{
	{"raise", "Raise", "lower", shift(brushes.Add), height("Height")},
	{"lower", "Lower", "raise", shift(brushes.Subtract), height("Depth")},
	{"multiply", "Exaggerate", "", func(_ *editor.Editor, _ *kit, b *brushes.Brush) {
		b.Operation, b.HeightMultiplier = brushes.Multiply, 2
	}, strength},
	{"flatten", "Flatten", "", func(e *editor.Editor, _ *kit, b *brushes.Brush) {
		b.Operation, b.FlattenHeight = brushes.Flatten, widget.Centimetres(e.Height(start(e, b)))
	}, strength},
	{"land", "Land", "sea", operate(brushes.Land), nil},
	{"sea", "Sea", "land", operate(brushes.Sea), nil},
	{"lake", "Lake", "", lake, height("Depth")},
	{"paint", "Paint a biome", "", func(e *editor.Editor, k *kit, b *brushes.Brush) {
		b.AffectHeight, b.Biome = false, k.biomeName(e)
	}, func(e *editor.Editor, k *kit) { k.biomeOption(e); k.strengthOption(e) }},
	{"generate", "Take biome cells", "", func(e *editor.Editor, k *kit, b *brushes.Brush) {
		b.AffectHeight, b.Biome, b.BiomeApplication, b.Opacity = false, k.biomeName(e), "generation", 1
	}, func(e *editor.Editor, k *kit) { k.biomeOption(e) }},
	{"color", "Colour", "uncolor", func(_ *editor.Editor, k *kit, b *brushes.Brush) {
		b.AffectHeight = false
		k.paint(b, k.color)
	}, func(e *editor.Editor, k *kit) { k.colorOption(e); k.strengthOption(e) }},
	{"uncolor", "Remove colour", "color", func(_ *editor.Editor, k *kit, b *brushes.Brush) {
		b.AffectHeight = false
		k.paint(b, [4]float64{1, 1, 1, 1})
	}, strength},
	{"cut", "Cut a hole", "fill", operate(brushes.Cutout), nil},
	{"fill", "Fill holes", "cut", operate(brushes.Fill), nil},
	{"smooth", "Smooth", "", filter(brushes.Smooth), strength},
	{"hydraulic", "Erode by rain", "thermal", filter(brushes.Hydraulic), strength},
	{"thermal", "Erode by slides", "hydraulic", filter(brushes.Thermal), strength},
}

func findEffect(name string) *effect {
	return &effects[slices.IndexFunc(effects, func(f effect) bool { return f.name == name })]
}

// inverted returns the opposite effect if there is one and it is asked for.
func (f *effect) inverted(invert bool) *effect {
	if invert && f.opposite != "" {
		return findEffect(f.opposite)
	}
	return f
}

func everyEffect() (names []string) {
	for _, f := range effects {
		names = append(names, f.name)
	}
	return names
}

// effectOptions lets the user choose among effects, if there are several, and then shows the size and their controls.
func (k *kit) effectOptions(e *editor.Editor, chosen *string, names []string) {
	title(e)
	if len(names) > 1 {
		choose(e, "effect", "What it does.", chosen, names, func(name string) string { return findEffect(name).label })
	}
	k.sizeOption(e, "Radius")
	if f := findEffect(*chosen); f.options != nil {
		f.options(e, k)
	}
}

func height(label string) func(*editor.Editor, *kit) {
	return func(e *editor.Editor, k *kit) { k.heightOption(e, label) }
}

func strength(e *editor.Editor, k *kit) { k.strengthOption(e) }

func operate(o brushes.Operation) func(*editor.Editor, *kit, *brushes.Brush) {
	return func(_ *editor.Editor, _ *kit, b *brushes.Brush) { b.Operation, b.Opacity = o, 1 }
}

func filter(o brushes.Operation) func(*editor.Editor, *kit, *brushes.Brush) {
	return func(_ *editor.Editor, _ *kit, b *brushes.Brush) { b.Operation = o }
}

func shift(o brushes.Operation) func(*editor.Editor, *kit, *brushes.Brush) {
	return func(e *editor.Editor, k *kit, b *brushes.Brush) {
		b.Operation, b.HeightDelta, b.Opacity = o, k.height(e), 1
		if b.Texture == "" && !b.Filled {
			b.InnerRatio = 0 // a round hill, not a mesa
		}
	}
}

func start(e *editor.Editor, b *brushes.Brush) terrain.Vec {
	if b.At != nil {
		return e.Shape().Point(*b.At)
	}
	return e.Shape().Point(b.Path[0].At)
}

// lake digs a basin, and fills it to just under the lowest ground round it, so that it does not spill.
func lake(e *editor.Editor, k *kit, b *brushes.Brush) {
	const mostRings = 48
	s, level := e.Shape(), math.Inf(1)
	outline := brush.Outline(b, s)
	for i := 0; i < len(outline); i += 1 + len(outline)/mostRings {
		level = min(level, lowestRound(e, outline[i].Point, outline[i].Radius))
	}
	level = widget.Centimetres(max(level-0.2, seaLevel(e)))
	b.Operation, b.FlattenHeight, b.WaterLevel, b.Opacity = brushes.Flatten, widget.Centimetres(level-k.height(e)), &level, 1
	b.InnerRatio = min(b.InnerRatio, 0.35)
}

// lowestRound returns the lowest ground, or water over it, at a distance from a point.
func lowestRound(e *editor.Editor, point terrain.Vec, radius float64) float64 {
	f, lowest := e.Shape().FrameAt(point), math.Inf(1)
	for _, point := range drape.Circle(&f, radius, 24) {
		if ground := e.Sample(point); ground.HasWater {
			lowest = min(lowest, ground.Water)
		} else {
			lowest = min(lowest, ground.Height)
		}
	}
	return lowest
}

// seaLevel is −∞ on a planet with no sea.
func seaLevel(e *editor.Editor) float64 {
	if sea := e.Snapshot().Settings().SeaLevel; sea != nil {
		return *sea
	}
	return math.Inf(-1)
}
