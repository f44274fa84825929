package export

import (
	"math"
	"sync"

	"example.com/planetview/assets"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/terrain"
)

// albedoPattern is a material's albedo map as it repeats over the ground.
type albedoPattern struct {
	mips []albedoMip
	size [2]float64 // metres across and down one repeat
}

// albedoMip is one size of an albedo map, in linear light.
type albedoMip struct {
	width, height int
	texels        []rgb
}

// builtinMips holds a func() []albedoMip for each built-in material that has been used, by name.
var builtinMips sync.Map

// lazyPattern returns what makes a material's pattern when it is first needed, or nil if it has no albedo map.
func lazyPattern(m *ground.Material) func() *albedoPattern {
	if m.Maps.Albedo == nil && m.Builtin == "" {
		return nil
	}
	return sync.OnceValue(func() *albedoPattern {
		if t := m.Maps.Albedo; t != nil {
			return &albedoPattern{albedoMips(t), [2]float64{m.Size, m.Size * float64(t.Height) / float64(t.Width)}}
		}
		name := m.Builtin
		mips, _ := builtinMips.LoadOrStore(name, sync.OnceValue(func() []albedoMip {
			maps, _ := assets.Material(name) // the palette names no other
			return albedoMips(maps.Albedo)
		}))
		return &albedoPattern{mips.(func() []albedoMip)(), [2]float64{m.Size, m.Size}}
	})
}

// albedoMips averages a map down to every size from at most 512 texels wide to about 4.
func albedoMips(t *terrain.Texture) (mips []albedoMip) {
	var linear [256]float32
	for code := range linear {
		linear[code] = float32(srgb.DecodeByte(uint8(code)))
	}
	width, height := t.Width, t.Height
	at := func(k int) rgb { return rgb{linear[t.RGBA[4*k]], linear[t.RGBA[4*k+1]], linear[t.RGBA[4*k+2]]} }
	for factor := (width + 511) / 512; mips == nil || width > 4; factor = 2 {
		m := albedoMip{width: max(width/factor, 1), height: max(height/factor, 1)}
		m.texels = make([]rgb, m.width*m.height)
		for k := range m.texels {
			left, right := k%m.width*width/m.width, (k%m.width+1)*width/m.width
			top, bottom := k/m.width*height/m.height, (k/m.width+1)*height/m.height
			for y := top; y < bottom; y++ {
				for x := left; x < right; x++ {
					m.texels[k] = m.texels[k].plus(at(y*width+x), 1/float32((right-left)*(bottom-top)))
				}
			}
		}
		mips, width, height, at = append(mips, m), m.width, m.height, func(k int) rgb { return m.texels[k] }
	}
	return mips
}

// patternSampler reads a pattern along the rows of one texture.
type patternSampler struct {
	*albedoMip
	repeatHeight float64 // metres
	columns      [textureSide]tap
}

// sampler returns one for texels that lie so many metres across the repeating map. It interpolates bilinearly in the mip whose
// texels are about as wide as the footprint of one of those.
func (p *albedoPattern) sampler(across *[textureSide]float64, footprint float64) *patternSampler {
	s, perMetre := &patternSampler{albedoMip: &p.mips[0], repeatHeight: p.size[1]}, 1/p.size[0]
	for k := 1; k < len(p.mips) && p.size[0]/float64(p.mips[k].width) < 1.4*footprint; k++ {
		s.albedoMip = &p.mips[k]
	}
	for x, metres := range across {
		s.columns[x] = repeatingTap(metres*perMetre, s.width)
	}
	return s
}

// repeatingTap returns the two of count texels between which a coordinate lies, on a map that repeats at each whole number.
func repeatingTap(coordinate float64, count int) tap {
	at := (coordinate-math.Floor(coordinate))*float64(count) + 0.5
	second, t := int32(at), float32(at-math.Floor(at))
	if second < 1 || int(second) >= count {
		return tap{int32(count - 1), 0, t}
	}
	return tap{second - 1, second, t}
}

// addRow adds the pattern times some factors to a row of colours, which lies so many metres down the repeating map.
func (s *patternSampler) addRow(colors, factors *[textureSide]rgb, down float64) {
	y := repeatingTap(down/s.repeatHeight, s.height)
	upper, lower := s.texels[int(y.first)*s.width:], s.texels[int(y.second)*s.width:]
	for x := range colors {
		if at := &s.columns[x]; factors[x] != (rgb{}) {
			texel := upper[at.first].mix(upper[at.second], at.t).mix(lower[at.first].mix(lower[at.second], at.t), y.t)
			colors[x] = colors[x].plus(texel.times(factors[x]), 1)
		}
	}
}
