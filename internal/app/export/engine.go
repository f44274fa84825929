package export

import (
	"fmt"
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

// fit returns the region size nearest to want, in pixels, that cuts into columns × rows tiles whose sides are all among
// the engine's Sizes.
func (e Engine) fit(want int, tiles [2]int) (int, error) {
	sizes, best := e.Sizes(), 0
	off := func(size int) int { return max(size-want, want-size) }
	for _, side := range sizes {
		cells := (side - 1) * tiles[0]
		suits := cells%tiles[1] == 0 && slices.Contains(sizes, cells/tiles[1]+1) && (e != Unity || tiles[0] == tiles[1])
		if suits && (best == 0 || off(cells+1) <= off(best)) {
			best = cells + 1
		}
	}
	if best == 0 {
		return 0, badOption("a square cut into %d × %d gives no tiles that %s takes: use as many rows as columns",
			tiles[0], tiles[1], e)
	}
	return best, nil
}

// The numbers to type into each engine's importer.
type (
	unrealImport struct {
		XYScale float64 `json:"xy_scale"`
		ZScale  float64 `json:"z_scale"`
		ActorZ  float64 `json:"actor_z"` // centimetres
	}
	unityImport struct {
		Resolution     int     `json:"resolution"`
		Depth          int     `json:"depth"`
		ByteOrder      string  `json:"byte_order"`
		FlipVertically bool    `json:"flip_vertically"`
		TerrainWidth   float64 `json:"terrain_width"`
		TerrainHeight  float64 `json:"terrain_height"`
		TerrainLength  float64 `json:"terrain_length"`
		PositionY      float64 `json:"position_y"`
	}
	godotImport struct {
		VertexSpacing float64 `json:"vertex_spacing"`
		ImportScale   float64 `json:"import_scale"`
		HeightOffset  float64 `json:"height_offset"`
	}
)

// addImportSettings adds the importer's numbers to a heightmap's manifest, and returns them as a sentence.
func (e Engine) addImportSettings(m *heightmapManifest) string {
	span := m.MaxHeight - m.MinHeight
	switch e {
	case Unreal: // a code is (code − 32768) / 128 × the Z scale, in centimetres
		u := &unrealImport{XYScale: 100 * m.Spacing, ZScale: 100 * span * 128 / maxCode}
		u.ActorZ = 100 * (m.MinHeight + span*32768/maxCode)
		m.Unreal = u
		return fmt.Sprintf("In Unreal set the scale to X %.7g, Y %.7g, Z %.7g and the location's Z to %.8g.",
			u.XYScale, u.XYScale, u.ZScale, u.ActorZ)
	case Unity: // a code is code / 65536 × the terrain's height
		side := m.Files[0].Width
		u := &unityImport{Resolution: side, Depth: 16, ByteOrder: "Windows", PositionY: m.MinHeight}
		u.TerrainWidth, u.TerrainHeight = m.Spacing*float64(side-1), span*65536/maxCode
		u.TerrainLength = u.TerrainWidth
		m.Unity = u
		return fmt.Sprintf("In Unity set the resolution to %d, the terrain's size to X %.7g, Y %.7g, Z %.7g and its Y to %.7g.",
			side, u.TerrainWidth, u.TerrainHeight, u.TerrainLength, u.PositionY)
	case Godot:
		m.Godot = &godotImport{VertexSpacing: m.Spacing, ImportScale: 1}
		return fmt.Sprintf("In Terrain3D set the vertex spacing to %.7g; heights are metres, so leave the scale at 1.", m.Spacing)
	}
	return ""
}
