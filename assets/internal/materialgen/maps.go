package main

import (
	"cmp"
	"image"
	"math"
	"slices"

	"example.com/planetview/internal/base/builtin"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/srgb"
)

var recipes = map[string]func(*canvas){
	"asphalt":      asphalt,
	"basalt":       basalt,
	"cracked_clay": crackedClay,
	"dirt":         dirt,
	"dry_grass":    dryGrass,
	"forest_floor": forestFloor,
	"granite":      granite,
	"grass":        grass,
	"gravel":       gravel,
	"ice":          ice,
	"layered_rock": layeredRock,
	"moss":         moss,
	"mud":          mud,
	"regolith":     regolith,
	"sand":         sand,
	"scree":        scree,
	"snow":         snow,
}

// blotch is the radius, in texels, of the blur that finds what is broad enough to show the repeat from afar.
const blotch = side / 14

// generate returns the pictures of a material's two files.
func generate(m builtin.Material) (albedo *image.RGBA, surface *image.Gray) {
	c := newCanvas(m, side)
	recipes[m.Name](c)

	albedo = image.NewRGBA(image.Rect(0, 0, side, side))
	for channel := range 3 {
		f := newField(c.height.side)
		for i, color := range c.albedo {
			f.values[i] = color[channel]
		}
		for i, value := range evened(f.halved(), srgb.Decode(m.Color[channel])).values {
			albedo.Pix[4*i+channel], albedo.Pix[4*i+3] = srgb.EncodeByte(value), 255
		}
	}

	height := c.height.halved()
	normalX, normalY := c.normals()
	open := occlusion(height, 2*c.texel/c.shadowing)
	surface = image.NewGray(image.Rect(0, 0, side, 5*side))
	for square, f := range []field{normalX, normalY, evened(c.roughness.halved(), m.Roughness), evened(open, open.mean()), equalised(height)} {
		for i, value := range f.values {
			surface.Pix[square*side*side+i] = uint8(math.Round(255 * exact.Clamp(value, 0, 1)))
		}
	}
	return albedo, surface
}

// evened scales a field so that every broad part of it has this mean.
func evened(f field, mean float64) field {
	even := newField(f.side)
	for i, around := range f.blurred(blotch).values {
		even.values[i] = f.values[i] * mean / around
	}
	return even
}

// equalised replaces each height, less that of its broad surroundings, by its rank in 0..1.
func equalised(height field) field {
	ranks, order := height.blurred(blotch), make([]int, len(height.values))
	for i, h := range height.values {
		ranks.values[i], order[i] = h-ranks.values[i], i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(ranks.values[a], ranks.values[b]) })
	for rank, i := range order {
		ranks.values[i] = float64(rank) / float64(len(order)-1)
	}
	return ranks
}

// normals returns the parts of the normal to the right and up the picture, mapped to 0..1. They average to flat, so that a
// material is not lit as if it sloped.
func (c *canvas) normals() (right, up field) {
	n := c.height.side
	right, up = newField(n), newField(n)
	for i := range c.albedo {
		x, y := i%n, i/n
		dx, dy := (c.height.at(x-1, y)-c.height.at(x+1, y))/(2*c.texel), (c.height.at(x, y+1)-c.height.at(x, y-1))/(2*c.texel)
		scale := 1 / math.Sqrt(1+(dx*dx+dy*dy)*(1+1/(c.steepest*c.steepest)))
		right.values[i], up.values[i] = 0.5+0.5*dx*scale, 0.5+0.5*dy*scale
	}
	return evened(right.halved(), 0.5), evened(up.halved(), 0.5)
}

// occlusion returns the cosine-weighted share of the sky that each texel sees, from its horizon in twelve directions.
func occlusion(height field, texel float64) field {
	const directions = 12
	open := newField(height.side)
	for direction := range directions {
		sin, cos := math.Sincos(2 * math.Pi * (float64(direction) + 0.5) / directions)
		horizon := make([]float64, len(height.values))
		for _, reach := range []float64{1.3, 2.4, 4, 6, 9, 14, 21, 32} {
			dx, dy := math.Round(reach*cos), math.Round(reach*sin)
			distance := texel * math.Hypot(dx, dy)
			for i, h := range height.values {
				horizon[i] = max(horizon[i], (height.at(i%height.side+int(dx), i/height.side+int(dy))-h)/distance)
			}
		}
		for i, slope := range horizon {
			open.values[i] += 1 / (1 + slope*slope) / directions
		}
	}
	return open
}
