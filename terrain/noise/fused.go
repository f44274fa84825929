package noise

import "math"

// This file holds the only multiply-adds that are fused, and they are fused on every processor: the vector kernels
// need the instruction for their speed, and these functions round as it does.

// latticeCoordinate returns one lattice coordinate with 8 bits of cell and 24 of fraction.
func latticeCoordinate(row *[4]float64, x, y, z float64) uint32 {
	return uint32(math.Float64bits(math.FMA(row[2], z, math.FMA(row[1], y, math.FMA(row[0], x, row[3])))))
}

// fma returns a×b + c rounded once, where that is zero or a normal number.
func fma(a, b, c float32) float32 {
	product := float64(float64(a) * float64(b)) // exact
	sum := product + float64(c)
	if math.Float64bits(sum)<<35 == 1<<63 {
		sum = breakTie(sum, product, float64(c))
	}
	return float32(sum)
}

// breakTie moves a rounded sum of a and b, which lies halfway between two float32s, toward the true sum.
func breakTie(sum, a, b float64) float64 {
	part := sum - a
	lost := (a - (sum - part)) + (b - part)
	if lost == 0 {
		return sum
	}
	return math.Nextafter(sum, math.Copysign(math.MaxFloat64, lost))
}
