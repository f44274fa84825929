// Package field holds immutable grids of scalars: brush masks, heightmaps and the channels of albedo images.
//
// A [Field] is sampled with bicubic interpolation, and builds its mip levels on demand. A [Map] is a field with a
// position on the world. Image files are decoded by internal/format/raster, and internal/engine/shapes lays a Map on
// each shape.
package field
