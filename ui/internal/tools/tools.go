// Package tools is what the left button does in the viewport: selecting, stamping, drawing splines and outlines, and
// sculpting.
package tools

import (
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/widget"
)

// kit is what a tool will give its next brush. Until the user types a size, sizes follow the view, so that a tool
// suits a continent from orbit and a ditch from the ground.
type kit struct {
	share    float64 // the radius, as a share of the distance to the ground in view
	metres   float64 // the radius that the user gave, or 0
	steep    float64 // the height, as a share of the radius
	rise     float64 // the height that the user gave, or 0
	strength float64
	biome    string
	color    [4]float64
	channels string // "rgb", or the one channel that is painted
}

func newKit(share, steep float64) kit {
	return kit{share: share, steep: steep, strength: 1, color: [4]float64{0.85, 0.35, 0.25, 0}, channels: "rgb"}
}

func (k *kit) radius(e *editor.Editor) float64 {
	if k.metres > 0 {
		return k.metres
	}
	s := e.Shape()
	return widget.Tidy(min(max(k.share*e.ViewDistance(), s.Spacing(s.MaxLevel())), 0.5*s.Radius()))
}

func (k *kit) height(e *editor.Editor) float64 {
	if k.rise != 0 {
		return k.rise
	}
	const highest = 6000 // metres; from orbit over a large planet a mountain is wide, but no higher than a real one
	return widget.Tidy(min(k.steep*k.radius(e), 0.07*e.Shape().Radius(), highest))
}

// biomeName returns the chosen biome if the planet has it, and otherwise one to start with.
func (k *kit) biomeName(e *editor.Editor) string {
	names := e.BiomeNames()
	if slices.Contains(names, k.biome) {
		return k.biome
	}
	return names[max(0, biomeLike(e, "desert"))]
}

// biomeLike returns the index of a biome whose name holds one of some words, or −1.
func biomeLike(e *editor.Editor, words ...string) int {
	return slices.IndexFunc(e.BiomeNames(), func(name string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(name), word) })
	})
}

// brush returns a plain brush of the kit's size, with no place.
func (k *kit) brush(e *editor.Editor) *brushes.Brush {
	b := brushes.New()
	b.Radius, b.Opacity = k.radius(e), k.strength
	return &b
}

// resize takes the keys [ and ].
func (k *kit) resize(key input.Shortcut) bool {
	factor, ok := map[input.Shortcut]float64{"[": 0.8, "]": 1.25}[key]
	switch {
	case !ok:
	case k.metres > 0:
		k.metres = widget.Tidy(max(0.01, min(k.metres*factor, 1e8)))
	default:
		k.share = max(0.002, min(k.share*factor, 1))
	}
	return ok
}

// beside puts the next control on the same line, if the viewport has room for one of a designed width.
func beside(e *editor.Editor, width float32) float32 {
	if width = widget.Px(width); widget.Item().Max.X+width+widget.Px(24) < e.Viewport.Max.X {
		imgui.SameLine()
	}
	return width
}

// title starts the bar of options.
func title(e *editor.Editor) {
	imgui.PushFont(widget.Bold)
	label := e.Tool().Label
	imgui.Dummy(imgui.Vec2{X: widget.Width(label) + widget.Px(4), Y: imgui.FrameHeight()})
	widget.Item().Text(label, widget.Ink, widget.Left)
	imgui.PopFont()
}

func choose(e *editor.Editor, name, tip string, value *string, options []string, label func(string) string) bool {
	var width float32
	for _, option := range options {
		width = max(width, widget.Width(label(option))/widget.Scale())
	}
	picked := widget.Choice("options."+name, value, options, label, beside(e, min(width+30, 150)))
	widget.Tip(tip)
	return picked
}

func (k *kit) sizeOption(e *editor.Editor, label string) {
	radius := k.radius(e)
	if (widget.Number{Label: label, Unit: "m", High: 1e8, AboveLow: true}).Draw("options.radius", &radius, beside(e, 80+widget.Width(label)/widget.Scale())) {
		k.metres = radius
	}
	widget.Tip("[ and ] change it too.")
	imgui.SameLineV(0, 0)
	if widget.IconButton("options.follow", widget.IconFrame, "Size and height follow the view", k.metres == 0) {
		if k.metres == 0 {
			k.metres = radius
		} else {
			k.metres, k.rise = 0, 0
		}
	}
}

func (k *kit) heightOption(e *editor.Editor, label string) {
	height := k.height(e)
	if (widget.Number{Label: label, Unit: "m", High: 1e6, AboveLow: true}).Draw("options.height", &height, beside(e, 116)) {
		k.rise = height
	}
}

func (k *kit) strengthOption(e *editor.Editor) {
	widget.Number{Label: "Strength", High: 1}.Draw("options.strength", &k.strength, beside(e, 110))
}

func (k *kit) biomeOption(e *editor.Editor) {
	if name := k.biomeName(e); choose(e, "biome", "The biome that it lays down.", &name, e.BiomeNames(), strings.Clone) {
		k.biome = name
	}
}

func (k *kit) colorOption(e *editor.Editor) {
	choose(e, "channels", "The channels of the vertex colour that it paints.", &k.channels, []string{"rgb", "r", "g", "b", "a"}, form.Words)
	if i := strings.Index("rgba", k.channels); len(k.channels) == 1 {
		widget.Number{Label: "Value", High: 1}.Draw("options.value", &k.color[i], beside(e, 90))
	} else {
		widget.ColorField("options.color", k.color[:3], beside(e, 48))
	}
}

// paint gives a brush the kit's channels of a colour.
func (k *kit) paint(b *brushes.Brush, color [4]float64) {
	for i, channel := range []**brushes.Channel{&b.Color.R, &b.Color.G, &b.Color.B, &b.Color.A} {
		if strings.Contains(k.channels, "rgba"[i:i+1]) {
			*channel = &brushes.Channel{Value: color[i]}
		}
	}
}
