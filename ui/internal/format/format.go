// Package format turns values, keys and places into text for the user, and rounds values to few digits.
package format

import (
	"fmt"
	"math"
	"path"
	"strconv"
	"strings"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Quantity formats a value with its unit, to five significant digits. Lengths from 10 km up are in kilometres.
func Quantity(value float64, unit string) string {
	if unit == "m" && math.Abs(value) >= 1e4 {
		value, unit = value/1000, "km"
	}
	text := strconv.FormatFloat(value, 'g', 5, 64)
	if size := math.Abs(value); size >= 1e4 && size < 1e15 {
		text = strconv.FormatFloat(value, 'f', 0, 64)
	} else if size < 1e-9 {
		text = "0"
	}
	if unit == "" || unit == "°" || unit[0] == '/' {
		return text + unit
	}
	return text + " " + unit
}

// Count formats a number and a noun, in the singular or the plural.
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "brush"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Percent formats a fraction. One that is above 0 but would round to it is "<1%".
func Percent(share float64) string {
	if share > 0 && share < 0.005 {
		return "<1%"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// Place formats a place with compass letters, in degrees or metres as the shape's axes are.
func Place(s *terrain.Shape, at terrain.Place) string {
	part := func(i int, positive, negative string) string {
		if at[i] < 0 {
			positive = negative
		}
		if shapes.Of(s).Axes()[i].Angular {
			return fmt.Sprintf("%.4f° %s", math.Abs(at[i]), positive)
		}
		return fmt.Sprintf("%.1f m %s", math.Abs(at[i]), positive)
	}
	return part(0, "N", "S") + "  " + part(1, "E", "W")
}

// keyLabels are the labels of the keys and choices that read badly as they are spelled, or are too long for a narrow
// panel.
var keyLabels = map[string]string{
	"r": "Red", "g": "Green", "b": "Blue", "a": "Alpha", "at": "Place", "fbm": "Fractal (fbm)", "id": "ID", "rgb": "RGB",
	"koppen": "Köppen class", "celsius": "Temperature",
	"texture": "Image", "texture_channel": "Channel", "texture_rotation": "Rotation", "texture_scale": "Scale",
	"texture_flip": "Flip", "texture_range": "Value range", "texture_masks_biome": "Masks biome",
	"biome_application": "Application", "biome_mode": "Mode", "biome_strength": "Strength",
	"droplets_per_iteration": "Droplets a pass", "min_sediment_capacity": "Least capacity", "sediment_capacity": "Capacity",
	"biome_index_in_red": "Biome in red", "terrace_sharpness": "Sharpness", "levels_from_max": "Finest levels",
}

// Key returns the label for a setting's key or for one of its choices.
func Key(key string) string {
	if label, ok := keyLabels[key]; ok || key == "" {
		return label
	}
	return strings.ToUpper(key[:1]) + strings.ReplaceAll(strings.ReplaceAll(key[1:], "_", " "), "olor", "olour")
}

// Reference returns a short label for a reference to a file: its base name, a built-in's name, or "None".
func Reference(reference string) string {
	if name, ok := strings.CutPrefix(reference, setting.Builtin); ok {
		return Key(name)
	}
	if reference == "" {
		return "None"
	}
	return path.Base(reference)
}

// Material returns a material's name, or that of a built-in one in words.
func Material(name string) string {
	if builtin, ok := strings.CutPrefix(name, setting.Builtin); ok {
		return Key(builtin)
	}
	return name
}

// Sentence gives a message a capital letter and a full stop.
func Sentence(message string) string { return strings.ToUpper(message[:1]) + message[1:] + "." }

// UnreadFiles returns a line to add to an export's report, which names the files that it went without, or "" for none.
func UnreadFiles(references []string) string {
	const most = 3
	if len(references) == 0 {
		return ""
	}
	names := strings.Join(references[:min(len(references), most)], ", ")
	if len(references) > most {
		names += fmt.Sprintf(" and %d more", len(references)-most)
	}
	return "\nIt may be incomplete: " + names + " could not be read."
}
