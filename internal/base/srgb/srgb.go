// Package srgb converts a colour channel between sRGB, in which settings and files give it, and linear light.
package srgb

import "math"

// Decode returns the linear value of an sRGB one. Both are in 0..1.
func Decode(value float64) float64 {
	if value <= 0.04045 {
		return value / 12.92
	}
	return math.Pow((value+0.055)/1.055, 2.4)
}

// DecodeColor is Decode for red, green and blue.
func DecodeColor(c [3]float64) [3]float64 {
	return [3]float64{Decode(c[0]), Decode(c[1]), Decode(c[2])}
}

// DecodeByte is Decode for an 8-bit code.
func DecodeByte(code uint8) float64 { return Decode(float64(code) / 255) }

// EncodeByte returns the 8-bit code nearest a linear value. NaN gives 0.
func EncodeByte(linear float64) uint8 {
	switch {
	case linear >= 1:
		return 255
	case linear > 0.0031308:
		return uint8(math.Round(255 * (1.055*math.Pow(linear, 1/2.4) - 0.055)))
	case linear > 0:
		return uint8(math.Round(255 * 12.92 * linear))
	}
	return 0
}
