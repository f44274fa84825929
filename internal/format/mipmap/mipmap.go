// Package mipmap makes the smaller copies of a texture.
package mipmap

import (
	"sync"

	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/terrain"
)

// Content says how a texture's texels are averaged.
type Content int

// The contents.
const (
	Data   Content = iota // four independent linear channels
	Color                 // sRGB, averaged in linear light; its alpha is independent
	Cutout                // like Color, but a texel's colour counts as much as it is opaque
)

// lightTable converts between sRGB and 16-bit linear light.
type lightTable struct {
	linear [256]uint32
	code   [1 << 16]uint8
}

var light = sync.OnceValue(func() *lightTable {
	t := new(lightTable)
	for code := range t.linear {
		t.linear[code] = uint32(float64(srgb.DecodeByte(uint8(code))*0xffff) + 0.5)
	}
	code := 0
	for linear := range t.code {
		if code < 255 && 2*uint32(linear) > t.linear[code]+t.linear[code+1] {
			code++
		}
		t.code[linear] = uint8(code)
	}
	return t
})

// Halve returns the next mipmap of a texture, by a box filter. Its sides are halved and rounded down, to no less than 1.
func Halve(t *terrain.Texture, content Content) *terrain.Texture {
	half, table := &terrain.Texture{Width: max(t.Width/2, 1), Height: max(t.Height/2, 1)}, light()
	half.RGBA = make([]byte, 4*half.Width*half.Height)
	for y := range half.Height {
		top, bottom := y*t.Height/half.Height, (y+1)*t.Height/half.Height
		for x := range half.Width {
			left, right := x*t.Width/half.Width, (x+1)*t.Width/half.Width
			var sum [4]uint32
			var weights uint32
			for row := top; row < bottom; row++ {
				for texels := t.RGBA[4*(row*t.Width+left) : 4*(row*t.Width+right)]; len(texels) >= 4; texels = texels[4:] {
					weight := uint32(1)
					if content == Cutout {
						weight += 16 * uint32(texels[3])
					}
					for c, value := range texels[:3] {
						if content == Data {
							sum[c] += uint32(value)
						} else {
							sum[c] += weight * table.linear[value]
						}
					}
					sum[3], weights = sum[3]+uint32(texels[3]), weights+weight
				}
			}
			out, count := half.RGBA[4*(y*half.Width+x):], uint32((bottom-top)*(right-left))
			for c := range 3 {
				if mean := (sum[c] + weights/2) / weights; content == Data {
					out[c] = uint8(mean)
				} else {
					out[c] = table.code[mean]
				}
			}
			out[3] = uint8((sum[3] + count/2) / count)
		}
	}
	return half
}

// Chain returns a texture and all its mipmaps, down to one texel.
func Chain(t *terrain.Texture, content Content) []*terrain.Texture {
	levels := []*terrain.Texture{t}
	for t.Width > 1 || t.Height > 1 {
		t = Halve(t, content)
		levels = append(levels, t)
	}
	return levels
}
