//go:build purego || !amd64

package kernel

func pressVector([]float32, int, [][PressWidth]float32, float32) (done bool) { return false }
