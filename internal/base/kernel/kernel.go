// Package kernel is the arithmetic of the ground on batches of points, in scalar Go, AVX2, AVX-512 and NEON.
//
// All four are generated from one description, in gen, and give the same bits. A kernel computes its first n points.
// Those of noise, landforms, erosion and normals may read and write up to Padded(n), so their slices must be that long; the
// others touch nothing past n.
package kernel

//go:generate go run -C gen . -out ../kernels_amd64.s

// Lanes is the most points that a path computes at once.
const Lanes = 16

// Batch is the most points that a Vectors holds: few enough for a layer's work to stay in the first-level cache.
const Batch = 512

// Deviation is the standard deviation of an Octave's values.
const Deviation = 0.26

// Padded rounds a count of points up to whole vectors.
func Padded(n int) int { return (n + Lanes - 1) &^ (Lanes - 1) }

// Vectors holds the x, y and z of a vector for each point.
type Vectors [3][Batch]float32

// Steepness returns 1 / width, as the kernels that ease over a width take it. A width of 0 gives a hard edge.
func Steepness(width float64) float64 { return 1 / max(width, 1e-200) }

// Flag returns a condition as kernels take it: 1 or 0.
func Flag(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
