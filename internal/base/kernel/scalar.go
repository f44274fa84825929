package kernel

import "math"

// These do for one point what a vector instruction does for each lane.

// fma returns a×b + c rounded once, where that is zero or a normal number.
func fma(a, b, c float32) float32 {
	product := float64(float64(a) * float64(b)) // exact
	sum := product + float64(c)
	if math.Float64bits(sum)<<35 == 1<<63 {
		sum = breakTie(sum, product, float64(c))
	}
	return float32(sum)
}

// breakTie avoids double rounding. It moves a rounded sum of a and b, which lies halfway between two float32s, toward the true sum.
func breakTie(sum, a, b float64) float64 {
	part := sum - a
	lost := (a - (sum - part)) + (b - part)
	if lost == 0 {
		return sum
	}
	return math.Nextafter(sum, math.Copysign(math.MaxFloat64, lost))
}

func ifLess[T float32 | float64](a, b, then, otherwise T) T {
	if a < b {
		return then
	}
	return otherwise
}

func addBytes(a, b uint32) uint32 { return (a&0x7f7f7f7f + b&0x7f7f7f7f) ^ (a^b)&0x80808080 }

func mul16(a, b uint32) uint32 { return a*b&0xffff | (a>>16)*(b>>16)<<16 }

func mulHigh16(a, b uint32) uint32 { return (a&0xffff)*(b&0xffff)>>16 | (a>>16)*(b>>16)&0xffff0000 }
