package tools

import (
	"example.com/planetview/brushes"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tool"
)

// Climate makes a region warmer, colder, wetter or drier.
var Climate = &tool.Tool{
	Name: "climate", Label: "Climate", Icon: style.IconClimate, Shortcut: "T", Group: paintGroup,
	Hint: "Drag round a region, or click for a round one  ·  Ctrl does the opposite  ·  Middle or Alt+drag moves the view",
	New: func(c *tool.Context) tool.Handler {
		return newLasso(newBrushSettings(c, 0.1, 0).withRoughness(0.25), "warm", "cool", "wet", "dry")
	},
}

// warmBy returns the effect that warms by the chosen degrees, or with a sign of −1 cools.
func warmBy(sign float64) func(*brushSettings, *brushes.Brush) {
	return func(s *brushSettings, b *brushes.Brush) { b.AffectHeight, b.Warming = false, sign*s.degrees }
}

func makeWetter(s *brushSettings, b *brushes.Brush) {
	b.AffectHeight, b.RainFactor = false, s.rainTimes
}

func makeDrier(s *brushSettings, b *brushes.Brush) {
	b.AffectHeight, b.RainFactor = false, format.RoundSignificant(1/s.rainTimes)
}

// canChangeClimate reports whether the planet has what a climate brush changes. Drainage alone has rain.
func (s *brushSettings) canChangeClimate(b *brushes.Brush) bool {
	planet := s.Session.Snapshot().Settings()
	return planet.Climate != nil || planet.Drainage != nil && b.Warming == 0
}

func (s *brushSettings) degreesOption(bar tool.OptionsBar) {
	bar.Number("degrees", tool.NumberField{Label: "By", Unit: "°C", Max: 100, Positive: true, Width: 100}, &s.degrees)
}

func (s *brushSettings) rainOption(bar tool.OptionsBar) {
	if bar.Number("times", tool.NumberField{Label: "Times", Tip: "What it multiplies or divides the rain by.", Max: 100, Width: 100}, &s.rainTimes) {
		s.rainTimes = max(s.rainTimes, 1)
	}
}
