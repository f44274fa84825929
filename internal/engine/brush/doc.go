// Package brush compiles brushes to primitives, finds the primitives that touch a region, and applies them to a batch.
//
// A Primitive is a footprint (where it acts: a stamp or a spline, with a falloff, a mask and edge noise), an effect
// (what it does to the ground's shape), and any layers, water, biome, colour and climate that it lays down. Each operation
// is a file named op_*.go, which owns its check, its effect and its encoding. Filters are in package erosion, and
// op_filter.go adapts them.
//
// A Set is one planet's primitives in a spatial index.
package brush
