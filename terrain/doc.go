// Package terrain describes a world before any brush: its shape and coordinates, its biome map and its layers of height.
//
// [Planet] holds the settings, and package ground compiles and samples them. [Shape] converts between places, points,
// positions and chunks, on a sphere, a ring or a disc.
//
// Lengths are metres and angles degrees. The tags on the settings give each one's key in a project file, its default
// and its range. Settings are replaced, never edited, once something has been compiled from them.
//
// # Where the logic is
//
// This package has the settings, their checks and the coordinate conversions. What computes the ground is under
// internal/engine:
//
//   - shapes: everything else in which the shapes differ, a file a shape;
//   - layer: the height of a [Layer], a file a [LayerKind];
//   - biome: the [BiomeMap], and each biome's weight and colour at a point;
//   - procedural: the [Continents], and the base height that combines them with the layers and the biomes.
package terrain
