// Package brushes defines what artists place on a world: stamps, splines and strokes that shape, cut, erode and paint it.
//
// Start from New, give the brush a place or a path and a Serial, and hand it to package ground, which checks brushes
// and compiles them. They apply in rising Priority, then by ID, with those that have none last, by Serial. The tags on
// the settings give each one's key in a project file, its default and its range.
//
// This package holds only settings. The logic is in internal/engine: operations in brush, curves in spline, and filters
// in erosion.
package brushes
