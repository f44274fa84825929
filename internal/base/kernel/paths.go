package kernel

import (
	"os"
	"slices"
	"strings"
)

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
