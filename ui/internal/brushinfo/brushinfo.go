// Package brushinfo puts brushes and places into words and icons.
package brushinfo

import (
	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/style"
)

// IsStroke reports whether a brush is a freehand stroke.
func IsStroke(b *brushes.Brush) bool { return b.Accumulate && len(b.Path) > 0 }

// HasOperation reports whether a brush's operation is on, and is one of these.
func HasOperation(b *brushes.Brush, operations ...brushes.Operation) bool {
	for _, o := range operations {
		if b.AffectHeight && b.Operation == o {
			return true
		}
	}
	return false
}

// TakesCells reports whether a brush takes biome cells.
func TakesCells(b *brushes.Brush) bool { return b.Biome != "" && b.BiomeApplication == "generation" }

type look struct {
	title string
	icon  style.Icon
}

var operationLooks = map[brushes.Operation]look{
	brushes.Add: {"Raise", style.IconRaise}, brushes.Subtract: {"Lower", style.IconLower},
	brushes.Multiply: {"Multiply", style.IconRaise}, brushes.Flatten: {"Flatten", style.IconFlatten},
	brushes.Cutout: {"Cut", style.IconCut}, brushes.Fill: {"Fill", style.IconFill},
	brushes.Land: {"Land", style.IconLand}, brushes.Sea: {"Sea", style.IconRiver},
	brushes.Smooth: {"Smooth", style.IconSmooth}, brushes.Thermal: {"Thermal erosion", style.IconErode},
	brushes.Hydraulic: {"Hydraulic erosion", style.IconErode},
}

// lookOf names a brush after the most telling thing that it does.
func lookOf(b *brushes.Brush) look {
	spline := len(b.Path) > 0 && !b.Accumulate
	switch {
	case b.WaterLevel != nil && spline && !b.Closed:
		return look{"River", style.IconRiver}
	case b.WaterLevel != nil:
		return look{"Lake", style.IconLake}
	case !b.AffectHeight && b.Biome != "":
		return look{b.Biome, style.IconBiome}
	case !b.AffectHeight:
		return look{"Colour", style.IconColor}
	case spline && b.Operation == brushes.Flatten:
		return look{"Road", style.IconRoad}
	case !HasOperation(b, brushes.Add, brushes.Subtract) || IsStroke(b):
		return operationLooks[b.Operation]
	case spline:
		return look{"Spline", style.IconSpline}
	case b.Texture != "":
		return look{format.Reference(b.Texture), style.IconStamp}
	}
	return look{"Stamp", style.IconStamp}
}

// Title is a brush's name, or else what it is.
func Title(b *brushes.Brush) string {
	if b.Name != "" {
		return b.Name
	}
	return lookOf(b).title
}

// Icon shows what kind of brush it is.
func Icon(b *brushes.Brush) style.Icon { return lookOf(b).icon }

// Anchor returns the point that stands for a brush: a stamp's centre, or the middle point of a spline.
func Anchor(s *terrain.Shape, b *brushes.Brush) terrain.Vec {
	if b.At != nil {
		return s.Point(*b.At)
	}
	return s.Point(b.Path[len(b.Path)/2].At)
}

// Serials lists the serial of each brush.
func Serials(list []*brushes.Brush) []uint64 {
	serials := make([]uint64, len(list))
	for i, b := range list {
		serials[i] = b.Serial
	}
	return serials
}
