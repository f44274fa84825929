// Package exact is arithmetic that gives the same bits on every processor.
//
// Go may fuse x*y + z into one instruction, and does on arm64, in the math package too. A conversion such as
// float64(x*y) forbids that, so everything that shapes the ground rounds its products and takes its trigonometry from
// here. The functions are good to a few units in the last place.
package exact

import "math"

// Mix interpolates linearly: it returns a at t = 0 and b at t = 1.
func Mix(a, b, t float64) float64 { return a + float64((b-a)*t) }

// Clamp limits x to low..high.
func Clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// Smoothstep is 3x² − 2x³ between 0 and 1, 0 below and 1 above.
func Smoothstep(x float64) float64 {
	if x <= 0 {
		return 0
	}
	if x >= 1 {
		return 1
	}
	return float64(x * x * (3 - float64(2*x)))
}

// SmoothstepOver is Smoothstep(x / width), and a hard edge that includes x = 0 when the width is 0.
func SmoothstepOver(x, width float64) float64 {
	if x >= width {
		return 1
	}
	return Smoothstep(x / width)
}

// Hypot returns the length of (x, y).
func Hypot(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }

// Hash mixes a value into a seed, with SplitMix64's finaliser. Chained, it hashes a tuple; the order matters.
func Hash(seed, value uint64) uint64 {
	h := (seed^seed>>29)*0xd6e8feb86659fd93 + (value+1)*0x9e3779b97f4a7c15
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

// Fraction turns a hash into a number from 0 up to, but not including, 1.
func Fraction(hash uint64) float64 { return float64(float64(hash>>11) * 0x1p-53) }

// SortKey returns an integer that sorts as x does, with −0 as 0. Integers can be sorted by radix, and compared without a branch.
func SortKey(x float64) uint64 {
	word := math.Float64bits(x + 0)
	return word ^ (uint64(int64(word)>>63) | 1<<63)
}

// SortKey32 is SortKey for a float32.
func SortKey32(x float32) uint32 {
	word := math.Float32bits(x + 0)
	return word ^ (uint32(int32(word)>>31) | 1<<31)
}
