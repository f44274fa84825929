package export

import (
	"cmp"
	"slices"

	"example.com/planetview/internal/format/raster"
)

// Engine names the importer that a region is meant for.
type Engine string

// The engines.
const (
	Unreal Engine = "unreal"
	Unity  Engine = "unity"
	Godot  Engine = "godot" // with the Terrain3D plug-in
)

// Engines lists the engines.
func Engines() []Engine { return []Engine{Unreal, Unity, Godot} }

// Sizes lists the sides of the heightmaps that the engine takes, rising. It is empty for any other name.
func (e Engine) Sizes() []int {
	switch e {
	case Unreal:
		return []int{127, 253, 505, 1009, 2017, 4033, 8129}
	case Unity:
		return []int{33, 65, 129, 257, 513, 1025, 2049, 4097}
	case Godot:
		var sizes []int
		for side := 256; side*side <= maxPixels; side += 256 {
			sizes = append(sizes, side)
		}
		return sizes
	}
	return nil
}

// Extensions lists the kinds of file that the engine takes, the usual one first.
func (e Engine) Extensions() []string {
	switch e {
	case Unreal:
		return []string{".png", ".r16"}
	case Unity:
		return []string{".raw", ".r16"}
	case Godot:
		return []string{".exr"}
	}
	return raster.WriteExtensions()
}

// Extension returns the usual extension of the engine's heightmaps, with its dot.
func (e Engine) Extension() string { return e.Extensions()[0] }

// TakesTilesSideBySide reports whether the engine's importer joins tiles edge to edge into one grid. Unity's neighbouring
// terrains share their border instead.
func (e Engine) TakesTilesSideBySide() bool { return e == Unreal || e == Godot }

func (e Engine) importer() string {
	return map[Engine]string{Unreal: "Unreal 5", Unity: "Unity", Godot: "Terrain3D"}[e]
}

// Fit returns the region size nearest to want, in pixels, that cuts into columns × rows tiles that the engine takes.
func (e Engine) Fit(want int, tiles [2]int, sideBySide bool) (int, error) {
	if sideBySide && !e.TakesTilesSideBySide() {
		return 0, badOption("%s's tiles share their borders: leave out --side-by-side", e.importer())
	}
	candidates := e.sizesWithSharedBorders(tiles)
	if sideBySide && tiles != [2]int{1, 1} {
		candidates = e.sizesSideBySide(tiles)
	}
	if len(candidates) == 0 {
		return 0, badOption("a square cut into %d × %d gives no tiles that %s takes: use as many rows as columns",
			tiles[0], tiles[1], e)
	}
	off := func(size int) int { return max(size-want, want-size) }
	return slices.MinFunc(candidates, func(a, b int) int { return cmp.Or(off(a)-off(b), b-a) }), nil
}

// sizesWithSharedBorders lists the region sizes whose tiles all have sides among the engine's Sizes.
func (e Engine) sizesWithSharedBorders(tiles [2]int) (list []int) {
	sides := e.Sizes()
	for _, side := range sides {
		cells := (side - 1) * tiles[0]
		if cells%tiles[1] == 0 && slices.Contains(sides, cells/tiles[1]+1) && (e != Unity || tiles[0] == tiles[1]) {
			list = append(list, cells+1)
		}
	}
	return list
}

// sizesSideBySide lists the region sizes that cut into equal tiles which the importer joins without padding. For Unreal
// it is the whole that must be a landscape's size; for Terrain3D each tile must be whole regions.
func (e Engine) sizesSideBySide(tiles [2]int) (list []int) {
	for size := tiles[0]; size <= maxMapWidth; size += tiles[0] {
		width, height := size/tiles[0], size/tiles[1]
		if size%tiles[1] != 0 || width*height > maxPixels {
			continue
		}
		if region := terrain3DRegionSize(size); e == Godot && width%region == 0 && height%region == 0 ||
			e == Unreal && width == height && width > 1 && unrealSectionQuads(size) > 0 {
			list = append(list, size)
		}
	}
	return list
}

// unrealSectionQuads returns the largest usual section size of which a landscape of a size is a whole number, or 0.
func unrealSectionQuads(size int) int {
	const mostComponents = 32 // along a side, as Epic advises; past that only the larger sections are worth having
	for _, quads := range []int{255, 127, 63} {
		if (size-1)%quads == 0 && (quads > 63 || size-1 <= mostComponents*2*quads) {
			return quads
		}
	}
	return 0
}

// What the importers clamp without a word, or refuse.
const (
	terrain3DMinSpacing, terrain3DMaxSpacing = 0.25, 100.0 // metres
	terrain3DRegionsAcross                   = 32
	terrain3DMinRegion, terrain3DMaxRegion   = 256, 2048           // pixels; the least is its default
	unityMaxWidth, unityMaxHeight            = 100_000.0, 10_000.0 // metres
)

// terrain3DRegionSize returns the least region size with which Terrain3D holds a map of a size, or else its largest.
func terrain3DRegionSize(size int) int {
	region := terrain3DMinRegion
	for region*terrain3DRegionsAcross < size && region < terrain3DMaxRegion {
		region *= 2
	}
	return region
}

// addNeutralRoughness turns RGB into RGBA for Terrain3D, which adds 2 × (alpha − 0.5) of its colour map to the roughness.
func addNeutralRoughness(pixels, plane []byte) {
	for x := range len(plane) / 3 {
		copy(pixels[4*x:], plane[3*x:3*x+3])
		pixels[4*x+3] = 128
	}
}
