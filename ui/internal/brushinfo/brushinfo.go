// Package brushinfo puts brushes and places into words and icons.
package brushinfo

import (
	"fmt"
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/widget"
)

// Place words a place for reading.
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

// Count words a number of things.
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case noun == "brush":
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// IsStroke reports whether a brush is a freehand stroke.
func IsStroke(b *brushes.Brush) bool { return b.Accumulate && len(b.Path) > 0 }

// Does reports whether a brush's operation is on, and is one of these.
func Does(b *brushes.Brush, operations ...brushes.Operation) bool {
	for _, o := range operations {
		if b.AffectHeight && b.Operation == o {
			return true
		}
	}
	return false
}

// Generates reports whether a brush takes biome cells.
func Generates(b *brushes.Brush) bool { return b.Biome != "" && b.BiomeApplication == "generation" }

type look struct {
	title string
	icon  widget.Icon
}

var operationLooks = map[brushes.Operation]look{
	brushes.Add: {"Raise", widget.IconRaise}, brushes.Subtract: {"Lower", widget.IconLower},
	brushes.Multiply: {"Multiply", widget.IconRaise}, brushes.Flatten: {"Flatten", widget.IconFlatten},
	brushes.Cutout: {"Cut", widget.IconCut}, brushes.Fill: {"Fill", widget.IconFill},
	brushes.Land: {"Land", widget.IconLand}, brushes.Sea: {"Sea", widget.IconRiver},
	brushes.Smooth: {"Smooth", widget.IconSmooth}, brushes.Thermal: {"Thermal erosion", widget.IconErode},
	brushes.Hydraulic: {"Hydraulic erosion", widget.IconErode},
}

// lookOf names a brush after the most telling thing that it does.
func lookOf(b *brushes.Brush) look {
	spline := len(b.Path) > 0 && !b.Accumulate
	switch {
	case b.WaterLevel != nil && spline && !b.Closed:
		return look{"River", widget.IconRiver}
	case b.WaterLevel != nil:
		return look{"Lake", widget.IconLake}
	case !b.AffectHeight && b.Biome != "":
		return look{b.Biome, widget.IconBiome}
	case !b.AffectHeight:
		return look{"Colour", widget.IconColor}
	case spline && b.Operation == brushes.Flatten:
		return look{"Road", widget.IconRoad}
	case !Does(b, brushes.Add, brushes.Subtract) || IsStroke(b):
		return operationLooks[b.Operation]
	case spline:
		return look{"Spline", widget.IconSpline}
	case b.Texture != "":
		return look{form.FileLabel(b.Texture), widget.IconStamp}
	}
	return look{"Stamp", widget.IconStamp}
}

// Title is a brush's name, or else what it is.
func Title(b *brushes.Brush) string {
	if b.Name != "" {
		return b.Name
	}
	return lookOf(b).title
}

// Icon shows what kind of brush it is.
func Icon(b *brushes.Brush) widget.Icon { return lookOf(b).icon }

// Anchor returns the point that stands for a brush: a stamp's centre, or the middle point of a spline.
func Anchor(s *terrain.Shape, b *brushes.Brush) terrain.Vec {
	if b.At != nil {
		return s.Point(*b.At)
	}
	return s.Point(b.Path[len(b.Path)/2].At)
}
