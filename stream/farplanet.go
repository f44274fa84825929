package stream

import "example.com/planetview/ground"

// FarPlanet is the impostor that replaces all of a world's chunks from afar: a coarse mesh and a baked texture atlas.
// It is immutable: an edit gives a new FarPlanet that shares the unchanged patches.
type FarPlanet struct {
	Mesh          *FarMesh
	Width, Height int // of the one atlas that Patches tile. A sphere's faces repeat the texels along their edges
	Patches       []*FarPatch

	Ribbons      []Ribbon // the great rivers, in the planet's space; only with Config.Ribbons
	RiverSpacing float32  // as in Draw
}

// FarMesh is a low-polygon mesh that encloses a whole world. Its triangles are anticlockwise seen from above.
type FarMesh struct {
	Vertices []FarVertex
	Indices  []uint16

	top, bottom float64 // heights of the highest Position and of every Sunk
}

// FarVertex is drawn at mix(Position, Sunk, PlanetFrame.Sink), in the planet's space.
type FarVertex struct {
	Position [3]float32 // just above the peaks round it, and above the sea
	Sunk     [3]float32 // below all ground
	UV       [2]float32 // in the atlas
}

// FarPatch is a square of the far planet's maps. Its planes are row-major.
type FarPatch struct {
	X, Y, Size int
	Heights    []float32 // of the ground, under water too
	Normals    [][4]int8 // in the planet's space, standing for −1..1; w is 1 on ground and 0 in a hole
	Paint      []ground.Paint
	Cover      []ground.Cover // its materials index PlanetFrame.Palette
	Colors     [][4]uint8
	WaterDepth []float32 // of lakes and rivers; nil if the patch has none
}
