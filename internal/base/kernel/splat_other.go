//go:build purego || !amd64

package kernel

func splatSIMD([]float32, int, [][SplatWidth]float32, float32) (done bool) { return false }
