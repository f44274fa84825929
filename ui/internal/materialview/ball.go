package materialview

import (
	"image"
	"math"

	"example.com/planetview/assets"
	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/terrain"
)

const ballSide = 96 // pixels

// surface is all of a material that its ball depends on, but for the tint.
type surface struct {
	builtin   string
	maps      terrain.Maps
	directX   bool
	roughness float64
}

// A ball is a lit sphere in linear light, row by row. It is kept untinted, so that a change of colour shows at once.
type ball [ballSide * ballSide]struct {
	diffuse            [3]float32
	specular, coverage float32
}

// withBase fills in the maps that a built-in material lends, which it decodes.
func (s surface) withBase() surface {
	if base, ok := assets.Material(s.builtin); ok {
		for i, lent := range []*terrain.Texture{base.Albedo, base.Normal, base.Roughness, base.Occlusion, base.Height} {
			if own := s.maps.All()[i]; *own == nil {
				*own = lent
			}
		}
	}
	return s
}

// texel returns the texel at a place in repeats, or a stand-in if there is no texture.
func texel(t *terrain.Texture, u, v float64, standIn [3]uint8) [3]uint8 {
	if t == nil {
		return standIn
	}
	return [3]uint8(t.RGBA[4*(int(v*float64(t.Width))%t.Height*t.Width+int(u*float64(t.Width))%t.Width):])
}

// render lights a sphere from the top left, by Lambert and GGX, with about half a repeat of the maps across it.
func render(s surface) *ball {
	const samples = 3 // each way in a pixel
	var linear [256]float64
	for code := range linear {
		linear[code] = srgb.DecodeByte(uint8(code))
	}
	sun := vec(-0.5, 0.55, 0.67)
	halfway, b := sun.Add(vec(0, 0, 1)).Unit(), new(ball)
	s = s.withBase()
	for i := range samples * samples * len(b) {
		column, row := i%(samples*ballSide), i/(samples*ballSide)
		x, y := 2*(float64(column)+0.5)/(samples*ballSide)-1, 1-2*(float64(row)+0.5)/(samples*ballSide)
		if x*x+y*y >= 1 {
			continue
		}
		z := math.Sqrt(1 - x*x - y*y)
		u, v := 0.5+0.3*x/(1+z), 0.5-0.3*y/(1+z) // the stereographic projection, which keeps shapes
		bump := texel(s.maps.Normal, u, v, [3]uint8{128, 128, 255})
		right, up := float64(bump[0])/127.5-1, float64(bump[1])/127.5-1
		if s.directX {
			up = -up
		}
		tangent, bitangent := vec(1-x*x/(1+z), -x*y/(1+z), -x), vec(-x*y/(1+z), 1-y*y/(1+z), -y)
		normal := vec(x, y, z).Scale(math.Sqrt(max(1-right*right-up*up, 0.01))).Add(tangent.Scale(right)).Add(bitangent.Scale(up)).Unit()

		open := float64(texel(s.maps.Occlusion, u, v, [3]uint8{255})[0]) / 255
		roughness := float64(texel(s.maps.Roughness, u, v, [3]uint8{1: uint8(255 * s.roughness)})[1]) / 255
		direct, alpha2, facing := 1.5*max(normal.Dot(sun), 0)*(0.5+0.5*open), max(math.Pow(roughness, 4), 2e-4), normal.Dot(halfway)
		lobe := facing*facing*(alpha2-1) + 1
		pixel := &b[row/samples*ballSide+column/samples]
		for c, code := range texel(s.maps.Albedo, u, v, [3]uint8{255, 255, 255}) {
			pixel.diffuse[c] += float32(linear[code] * (direct + 0.22*open))
		}
		pixel.specular += float32(min(0.01*direct*alpha2/(lobe*lobe), 1))
		pixel.coverage++
	}
	for i := range b {
		count := max(b[i].coverage, 1)
		for c := range b[i].diffuse {
			b[i].diffuse[c] /= count
		}
		b[i].specular, b[i].coverage = b[i].specular/count, b[i].coverage/(samples*samples)
	}
	return b
}

// tinted returns the picture of a ball whose albedo is multiplied by a linear colour. Highlights roll off, so that snow
// keeps its shape.
func (b *ball) tinted(tint [3]float64) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, ballSide, ballSide))
	for i, pixel := range b {
		for c, diffuse := range pixel.diffuse {
			picture.Pix[4*i+c] = srgb.EncodeByte(math.Tanh(float64(diffuse)*tint[c] + float64(pixel.specular)))
		}
		picture.Pix[4*i+3] = uint8(255 * pixel.coverage)
	}
	return picture
}

func vec(x, y, z float64) terrain.Vec { return terrain.Vec{X: x, Y: y, Z: z} }
