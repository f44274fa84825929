package export

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"
	"sync"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/terrain"
)

// A tile's texture has four texels a cell. Post i lies at the coordinate (4i + 1) / 255, so that a byte holds it.
const (
	textureSide   = 256
	texelsPerCell = 4
)

// texCoordByte returns the texture coordinate, out of 255, of a position among the posts.
func texCoordByte(post float64) uint8 { return uint8(math.Round(texelsPerCell*post + 1)) }

// texelPosts has the position among the posts of each texel's centre.
var texelPosts = func() (posts [textureSide]float32) {
	for x := range posts {
		posts[x] = ((float32(x)+0.5)*255/textureSide - 1) / texelsPerCell
	}
	return posts
}()

// rgb is a colour in linear light. It is no array, since Go would keep that in memory instead of registers.
type rgb struct{ r, g, b float32 }

func (a rgb) channels() [3]float32 { return [3]float32{a.r, a.g, a.b} }

func rgbOf(c [3]float64) rgb { return rgb{float32(c[0]), float32(c[1]), float32(c[2])} }

func (a rgb) plus(b rgb, share float32) rgb {
	return rgb{a.r + b.r*share, a.g + b.g*share, a.b + b.b*share}
}

func (a rgb) mix(b rgb, t float32) rgb {
	return rgb{a.r + (b.r-a.r)*t, a.g + (b.g-a.g)*t, a.b + (b.b-a.b)*t}
}

func (a rgb) times(b rgb) rgb { return rgb{a.r * b.r, a.g * b.g, a.b * b.b} }

// rgbPlane has a colour for each post.
type rgbPlane [chunkVertices]rgb

// tap is a linear interpolation between two elements of a list.
type tap struct {
	first, second int32
	t             float32
}

// texelTaps has the two posts between which each texel lies.
var texelTaps = func() (taps [textureSide]tap) {
	for x, post := range texelPosts {
		first := min(int32(post), terrain.ChunkCells-1)
		taps[x] = tap{first, first + 1, min(max(post-float32(first), 0), 1)}
	}
	return taps
}()

// row interpolates a row of texels bilinearly.
func (p *rgbPlane) row(y int, texels *[textureSide]rgb) {
	var posts [terrain.ChunkPosts]rgb
	j, t := int(texelTaps[y].first), texelTaps[y].t
	for i := range posts {
		posts[i] = p[j*terrain.ChunkPosts+i].mix(p[(j+1)*terrain.ChunkPosts+i], t)
	}
	for x := range texels {
		at := &texelTaps[x]
		texels[x] = posts[at.first].mix(posts[at.second], at.t)
	}
}

// encodedSRGB has the codes of evenly spaced linear values.
var encodedSRGB = sync.OnceValue(func() (table *[1 << 13]uint8) {
	table = new([1 << 13]uint8)
	for k := range table {
		table[k] = srgb.EncodeByte(float64(k) / float64(len(table)-1))
	}
	return table
})

// textureBaker paints the ground's unlit colour: the materials that the runtime lays on its posts, with their albedo maps, and
// optionally distant trees and water. It is safe for concurrent use.
type textureBaker struct {
	*albedoModel
	patterns []func() *albedoPattern // by material; nil for one without a map
	water    []waterOptics           // by biome
}

func newTextureBaker(s *ground.Snapshot) *textureBaker {
	b := &textureBaker{albedoModel: newAlbedoModel(s)}
	for i := range b.palette {
		b.patterns = append(b.patterns, lazyPattern(&b.palette[i]))
	}
	for i := range s.Settings().Biomes {
		b.water = append(b.water, newWaterOptics(s.Settings().Biomes[i].Water.Color))
	}
	return b
}

// overlays is what a texture shows over the materials. Any may be nil.
type overlays struct {
	canopy func(biome uint8) flora.Canopy
	water  *waterSurface
	rivers *riverCoverage
}

// patternLayer is a material whose albedo map is large enough to show, and what multiplies it at each post.
type patternLayer struct {
	*albedoPattern
	factor rgbPlane
	inRow  [terrain.ChunkPosts]bool // whether a row of posts has any of it
}

// bake paints a square of textureSide texels from an image's top left corner. Its rows follow the posts'.
func (b *textureBaker) bake(dst *image.RGBA, s *surface, over overlays) {
	flat, layers := b.paintPosts(s, over.canopy)
	var deep, optical *rgbPlane
	if over.water != nil || over.rivers != nil {
		deep, optical = b.waterPlanes(s, over.water)
		spreadShores(flat, optical, len(layers) > 0)
	}
	// Patterns follow the posts' coordinates on their face, so that tiles of all levels agree.
	spacing := s.shape.Spacing(int(s.id.Level))
	metres := func(first uint32, chunks, texel int) float64 {
		return (float64(first)*terrain.ChunkCells + float64(chunks)*float64(texelPosts[texel])) * spacing
	}
	var colors, factors, depths [textureSide]rgb
	var across [textureSide]float64
	for x := range across {
		across[x] = metres(s.id.X, s.id.columns, x)
	}
	samplers := make([]*patternSampler, len(layers))
	for k, layer := range layers {
		samplers[k] = layer.sampler(&across, s.id.spacing(s.shape)/texelsPerCell)
	}
	codes := encodedSRGB()
	encode := func(value float32) uint8 {
		return codes[min(max(int(value*float32(len(codes)-1)+0.5), 0), len(codes)-1)]
	}
	for y := range textureSide {
		flat.row(y, &colors)
		for k, layer := range layers {
			if at := texelTaps[y]; layer.inRow[at.first] || layer.inRow[at.second] {
				layer.factor.row(y, &factors)
				samplers[k].addRow(&colors, &factors, -metres(s.id.Y, s.id.rows, y))
			}
		}
		if deep != nil {
			deep.row(y, &factors)
			optical.row(y, &depths)
			for x := range colors {
				if color, depth := &colors[x], &depths[x]; depth.r > 0 {
					*color = rgb{overBed(color.r, factors[x].r, depth.r), overBed(color.g, factors[x].g, max(depth.g, 0)), overBed(color.b, factors[x].b, max(depth.b, 0))}
				}
				if over.rivers != nil && over.rivers[y][x] > 0 {
					colors[x] = colors[x].mix(rgb{}.plus(factors[x], riverBrightness), over.rivers[y][x])
				}
			}
		}
		row := dst.Pix[y*dst.Stride:][:4*textureSide]
		for x := range colors {
			*(*[4]uint8)(row[4*x:]) = [4]uint8{encode(colors[x].r), encode(colors[x].g), encode(colors[x].b), 255}
		}
	}
}

// paintPosts returns the sum of all that has one colour at this scale, and the rest.
func (b *textureBaker) paintPosts(s *surface, canopyOf func(biome uint8) flora.Canopy) (flat *rgbPlane, layers []*patternLayer) {
	const texelsPerRepeat = 4 // with fewer, a map is only its mean
	smallest := texelsPerRepeat * s.id.spacing(s.shape) / texelsPerCell
	layerOf := make([]*patternLayer, len(b.palette))
	flat = new(rgbPlane)
	for k := range flat {
		tint := rgb{1, 1, 1}
		if b.tinted {
			tint = rgb{float32(s.colors[k][0]) / 255, float32(s.colors[k][1]) / 255, float32(s.colors[k][2]) / 255}
		}
		open := float32(1)
		if canopyOf != nil {
			flat[k], open = s.canopyAt(k, canopyOf)
		}
		for _, pair := range s.cover[k][:s.cover[k].Pairs()] {
			m, weight := &b.palette[pair.Material], open*float32(pair.Weight)/255
			if b.patterns[pair.Material] == nil || m.Size < smallest {
				flat[k] = flat[k].plus(rgbOf(m.Mean).times(tint), weight)
				continue
			}
			if layerOf[pair.Material] == nil {
				layerOf[pair.Material] = &patternLayer{albedoPattern: b.patterns[pair.Material]()}
				layers = append(layers, layerOf[pair.Material])
			}
			layerOf[pair.Material].factor[k] = rgb{}.plus(rgbOf(m.Tint).times(tint), weight)
			layerOf[pair.Material].inRow[k/terrain.ChunkPosts] = true
		}
	}
	return flat, layers
}

// canopyAt returns the colour that distant trees add to a post, and the share of the ground that they leave open. It follows
// blendBiomes in shaders/material.glsl.
func (s *surface) canopyAt(k int, canopyOf func(biome uint8) flora.Canopy) (color rgb, open float32) {
	open, slope := 1, math.NaN()
	for _, pair := range s.paint[k][:s.paint[k].Pairs()] {
		canopy := canopyOf(pair.Biome)
		if rule := canopy.Densest; rule != nil {
			if up, n := s.shape.Up(s.points[k]), s.normals[k]; math.IsNaN(slope) {
				slope = math.Acos(min(up.X*float64(n[0])+up.Y*float64(n[1])+up.Z*float64(n[2]), 1)) * 180 / math.Pi
			}
			within := min(s.heights[k]-rule.Height[0], rule.Height[1]-s.heights[k]) / 5
			share := float32(canopy.Cover*min(max(within, 0), 1)*min(max((rule.Slope[1]+4-slope)/8, 0), 1)) * float32(pair.Weight) / 255
			color, open = color.plus(rgb{float32(canopy.Color.X), float32(canopy.Color.Y), float32(canopy.Color.Z)}, share), open-share
		}
	}
	return color, open
}

// waterPlanes returns the colour of deep water at each post, and the optical depth, which is 0 or less on dry ground.
func (b *textureBaker) waterPlanes(s *surface, w *waterSurface) (deep, optical *rgbPlane) {
	deep, optical = new(rgbPlane), new(rgbPlane)
	for k := range deep {
		var extinction rgb
		for _, pair := range s.paint[k][:s.paint[k].Pairs()] {
			own, share := &b.water[pair.Biome], float32(pair.Weight)/255
			deep[k], extinction = deep[k].plus(own.deep, share), extinction.plus(own.extinction, share)
		}
		if w == nil {
			continue
		}
		depth := w.depth[k]
		if w.fresh[k] {
			depth *= freshTurbidity
		} else { // the open sea has one colour, whatever biome lies beneath it
			deep[k] = deep[k].mix(b.water[0].deep, min(max((depth-60)/340, 0), 1))
		}
		optical[k] = rgb{}.plus(extinction, depth)
	}
	return deep, optical
}

// spreadShores gives each post that deep water hides the colour of its dry neighbours. Otherwise the sand of the sea's floor
// would run up every coast for half a cell, which on a coarse level is kilometres.
func spreadShores(colors, optical *rgbPlane, hasPatterns bool) {
	const opaque = 2
	for k := 0; k < len(colors) && !hasPatterns; k++ {
		if optical[k].b < opaque {
			continue
		}
		var sum rgb
		count, i, j := 0, k%terrain.ChunkPosts, k/terrain.ChunkPosts
		for y := max(j-1, 0); y <= min(j+1, terrain.ChunkCells); y++ {
			for x := max(i-1, 0); x <= min(i+1, terrain.ChunkCells); x++ {
				if at := y*terrain.ChunkPosts + x; optical[at].b <= 0 {
					sum, count = sum.plus(colors[at], 1), count+1
				}
			}
		}
		if count > 0 {
			colors[k] = rgb{}.plus(sum, 1/float32(count))
		}
	}
}

func encodeJPEG(picture *image.RGBA) []byte {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, picture, &jpeg.Options{Quality: 85}) // to memory it fails only for a side of 65,536
	return file.Bytes()
}
