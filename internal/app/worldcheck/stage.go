package worldcheck

import (
	"fmt"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/terrain"
)

// Widths of a brush, in cells of the drainage's coarse grid.
const (
	visibleCells   = 2 // a narrower one can fall between the jittered nodes
	geographyCells = 4 // from here the grid resolves its form
)

// SuitsGeography reports whether a brush is better applied before the drainage than on top of it: it shapes the ground
// at a scale that the coarse grid resolves, and is no road, river or lake, whose heights must stay exact.
func SuitsGeography(b *brushes.Brush, snapshot *ground.Snapshot) bool {
	cell := snapshot.DrainageCellWidth()
	return cell > 0 && movesGround(b) && b.WaterLevel == nil && (!b.FlattenToPath || b.Accumulate) && !b.Operation.IsEarthwork() &&
		b.LevelsFromMax == 0 && width(b, snapshot.Shape()) >= geographyCells*cell
}

// movesGround reports whether a brush changes heights at the stage that it names.
func movesGround(b *brushes.Brush) bool {
	if b.AffectHeight && (b.Operation == brushes.Land || b.Operation == brushes.Sea) {
		return false
	}
	return len(b.Layers) > 0 || b.AffectHeight && b.Operation != brushes.Cutout && b.Operation != brushes.Fill
}

// width is a stamp's or a filled spline's diameter, or the greatest width of a line.
func width(b *brushes.Brush, shape *terrain.Shape) float64 {
	if b.Filled {
		return 2 * brush.Bounds(b, shape).Radius
	}
	widest := 1.0
	for i, p := range b.Path {
		if i == 0 || p.Width > widest {
			widest = p.Width
		}
	}
	return 2 * (b.Radius*widest + b.Border)
}

// gridWarnings lists why the drainage's grid or the biome map's cells miss a brush. It samples no ground.
func gridWarnings(b *brushes.Brush, snapshot *ground.Snapshot) (warnings []Warning) {
	warn := func(key string, at *terrain.Place, format string, args ...any) {
		warnings = append(warnings, Warning{terrain.Problem{Key: key, Message: fmt.Sprintf(format, args...)}, b, at})
	}
	cell, geography := snapshot.DrainageCellWidth(), b.Stage == brushes.Geography
	switch {
	case b.Erosion != nil && !geography:
		warn("erosion", nil, `erosion has no effect on a surface brush: it needs stage = "geography"`)
	case b.Erosion != nil && cell == 0:
		warn("erosion", nil, "erosion has no effect, because the planet has no drainage")
	}
	takesCells := b.Biome != "" && b.BiomeApplication == "generation" && snapshot.Settings().BiomeMap.Layout != terrain.ClimateLayout
	if takesCells && b.Enabled && len(snapshot.CellsTaken(b)) == 0 {
		warn("biome_application", nil, "it takes no cell: move it over a cell's site, or make it larger")
	}
	cutsHoles := b.Operation == brushes.Cutout || b.Operation == brushes.Fill
	if geography && b.Enabled && cell > 0 && (b.AffectHeight && !cutsHoles || len(b.Layers) > 0 || b.Erosion != nil) {
		if across := width(b, snapshot.Shape()); across < visibleCells*cell {
			centre, _ := snapshot.Shape().Drop(brush.Bounds(b, snapshot.Shape()).Center)
			at := snapshot.Shape().Place(centre)
			warn("stage", &at, "this geography brush at %s is too small for the drainage grid to see: it is %s across, and the grid's cells are %s. "+
				"Make it at least %s across, or a surface brush", placeText(at), length(across), length(cell), length(visibleCells*cell))
		}
	}
	return warnings
}

// placeText formats a place as the --at flag takes it.
func placeText(at terrain.Place) string { return fmt.Sprintf("%.6f,%.6f", at[0], at[1]) }

// length formats metres for a message.
func length(metres float64) string {
	switch {
	case metres >= 1e4:
		return fmt.Sprintf("%.1f km", metres/1000)
	case metres >= 10:
		return fmt.Sprintf("%.0f m", metres)
	}
	return fmt.Sprintf("%.2g m", metres)
}
