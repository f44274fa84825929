package thematic

import (
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// Color is sRGB in 0..1.
type Color = [3]float64

// The colours that all themes share.
var (
	SeaColor   = rgb(0x1c3556)
	RiverColor = rgb(0x296bcc)
	LineColor  = rgb(0x14161a) // of coasts and arrows
	PlateColor = rgb(0xc8102e) // of the borders of plates
)

func rgb(hex uint32) Color {
	return Color{float64(hex>>16) / 255, float64(hex>>8&255) / 255, float64(hex&255) / 255}
}

// Legend explains a theme's colours.
type Legend struct {
	Title   string // with the unit
	Entries []Entry
	// Edges, for a quantity, holds the values between neighbouring entries, which then have no labels.
	Edges []float64
	Note  string // says what the arrows show
}

// Entry is one colour of a legend.
type Entry struct {
	Label string
	Color Color
}

// Legend returns the theme's on a planet.
func (t Theme) Legend(settings *terrain.Planet) Legend {
	labelled := func(title string, labels []string) Legend {
		l := Legend{Title: title}
		for i, color := range t.Palette(settings) {
			l.Entries = append(l.Entries, Entry{labels[i], color})
		}
		return l
	}
	switch t {
	case Plates:
		return Legend{Title: "Plates, a hue each", Note: "Arrows: relative motion", Entries: []Entry{
			{"Continental crust", plateColor(0, true)}, {"Oceanic crust", plateColor(0, false)}, {"Border", PlateColor},
		}}
	case Temperature:
		return temperatureScale.legend("Mean temperature, °C", "")
	case Rain:
		return rainScale.legend("Rain, mm a year", "")
	case Wind:
		return windScale.legend("Mean wind, m/s", "Arrows point downwind")
	case Koppen:
		return labelled("Köppen class", ground.KoppenClasses())
	}
	var names []string
	for i := range settings.Biomes {
		names = append(names, settings.Biomes[i].Name)
	}
	return labelled("Biomes", names)
}

// MaxClasses is the most colours that a palette has.
const MaxClasses = 256

// Palette returns the colour of each of the theme's classes, for reading only.
func (t Theme) Palette(settings *terrain.Planet) (colors []Color) {
	switch t {
	case Plates:
		for class := range MaxClasses {
			colors = append(colors, plateColor(class/2, class%2 == 1))
		}
	case Temperature:
		return temperatureScale.colors
	case Rain:
		return rainScale.colors
	case Wind:
		return windScale.colors
	case Koppen:
		for _, name := range ground.KoppenClasses() {
			colors = append(colors, rgb(koppenClasses[name].color))
		}
	default:
		return BiomeColors(settings)
	}
	return colors
}

// plateColor steps the hue by the golden angle, so that any number of plates are spread round the wheel.
func plateColor(index int, continental bool) Color {
	saturation, value := 0.42, 0.68
	if continental {
		saturation, value = 0.26, 0.97
	}
	return hsv(0.58+0.381966*float64(index), saturation, value)
}

// scale divides a quantity into bands of one colour each. The first and the last are open-ended.
type scale struct {
	edges  []float64
	colors []Color
}

// newScale spreads the colours of a ramp evenly over the bands.
func newScale(edges []float64, ramp ...uint32) scale {
	s := scale{edges: edges, colors: make([]Color, len(edges)+1)}
	for band := range s.colors {
		at := float64(band*(len(ramp)-1)) / float64(len(edges))
		stop := min(int(at), len(ramp)-2)
		for channel, from := range rgb(ramp[stop]) {
			s.colors[band][channel] = from + (rgb(ramp[stop+1])[channel]-from)*(at-float64(stop))
		}
	}
	return s
}

// position is k + 1 at edge k, and linear between the edges and beyond them.
func (s scale) position(value float64) float64 {
	above, _ := slices.BinarySearch(s.edges, value)
	k := max(0, min(above-1, len(s.edges)-2))
	return float64(k+1) + (value-s.edges[k])/(s.edges[k+1]-s.edges[k])
}

func (s scale) legend(title, note string) Legend {
	l := Legend{Title: title, Edges: s.edges, Note: note}
	for _, color := range s.colors {
		l.Entries = append(l.Entries, Entry{Color: color})
	}
	return l
}

// temperatureBand is in °C. The bands are even, so that a reading is linear in height as the temperature is.
const temperatureBand = 5

var (
	temperatureScale = newScale([]float64{-35, -30, -25, -20, -15, -10, -5, 0, 5, 10, 15, 20, 25, 30, 35},
		0xf1e4f6, 0xd2b0e4, 0xa983d2, 0x7a6cc6, 0x5672cc, 0x4f97dc, 0x7fbfea, 0xbfe4f5,
		0x8fd0a8, 0xbde08a, 0xf0eb8c, 0xf9c862, 0xf59a45, 0xe5623a, 0xbe3038, 0x82204a)
	rainScale = newScale([]float64{100, 250, 500, 750, 1000, 1500, 2000, 3000, 4000},
		0xb8834a, 0xdcb876, 0xf2e6a8, 0xc9e49a, 0x8fd08e, 0x52b89e, 0x3a9cbe, 0x3a72c0, 0x5450b0, 0x8a48a8)
	windScale = newScale([]float64{1, 2, 3, 4, 5, 6, 8, 10}, 0xf6f6ee, 0xbfe3d8, 0x7fc3dc, 0x9c9be0, 0xe58ac0)
)
