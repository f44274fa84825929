// Package kernel is the arithmetic of the ground on batches of points, in scalar Go, AVX2, AVX-512 and NEON.
//
// All four are generated from one description, in gen, and give the same bits. A kernel computes its first n points.
// Those of noise, landforms and filters may read and write up to Padded(n), so their slices must be that long; the
// others touch nothing past n.
package kernel

//go:generate go run -C gen . -out ../kernels_amd64.s

import (
	"os"
	"slices"
	"strings"
)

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

// Path names an instruction set.
type Path uint8

// The paths.
const (
	Scalar Path = iota
	AVX2
	AVX512
	NEON
)

func (p Path) String() string { return [...]string{"scalar", "avx2", "avx512", "neon"}[p] }

var current = choose(os.Getenv("PLANETVIEW_SIMD"))

// choose returns the named path if this processor has it, and otherwise its fastest.
func choose(name string) Path {
	paths := Paths()
	if i := slices.IndexFunc(paths, func(p Path) bool { return strings.EqualFold(p.String(), name) }); i >= 0 {
		return paths[i]
	}
	return paths[len(paths)-1]
}

// Paths lists the paths that this processor can run, slowest first.
func Paths() []Path { return append([]Path{Scalar}, vectorPaths()...) }

// Current returns the path in use: the fastest, unless the environment variable PLANETVIEW_SIMD names another.
func Current() Path { return current }

// Use switches to one of Paths, for tests and benchmarks, and returns a function that switches back. No kernel may be
// running meanwhile.
func Use(p Path) (restore func()) {
	before := current
	current = choose(p.String())
	return func() { current = before }
}
