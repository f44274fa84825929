//go:build !purego

package kernel

func vectorPaths() []Path { return []Path{NEON} }
