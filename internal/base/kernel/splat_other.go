//go:build purego || !amd64

package kernel

func splatSIMD([]float32, int, int, [][SplatWidth]float32, []Patch) (done bool) { return false }
