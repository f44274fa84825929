//go:build cgo

package render

import (
	"math"

	"example.com/planetview/assets"
	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/terrain"
)

// mapSource identifies a set of maps. Materials that differ only in colour or size share one.
type mapSource struct {
	builtin string // has the maps that own lacks
	own     terrain.Maps
	directX bool
}

// side returns the greatest width or height among its maps.
func (s mapSource) side() (side int) {
	const builtinSide = 512
	if s.builtin != "" {
		side = builtinSide
	}
	for _, t := range s.own.All() {
		if *t != nil {
			side = max(side, (*t).Width, (*t).Height)
		}
	}
	return side
}

func (s mapSource) decode() terrain.Maps {
	maps := s.own
	if base, ok := assets.Material(s.builtin); ok {
		for i, t := range []*terrain.Texture{base.Albedo, base.Normal, base.Roughness, base.Occlusion, base.Height} {
			if own := maps.All()[i]; *own == nil {
				*own = t
			}
		}
	}
	return maps
}

// packedMaps is a set of maps as maps.glsl reads it: two square RGBA layers. The first has the square root of the albedo,
// and the height as a Gaussian. The second has the normal's x and y, the roughness less its mean, and the occlusion over its
// mean less 1, all about 128. So the maps average to the material's own colour and roughness, at any distance.
type packedMaps struct {
	levels     [][]byte // the mipmaps, each with both layers
	meanAlbedo [3]float32
	aspect     float64 // width over height
	relief     float64 // how much its heights vary, 0..1
}

// The planes of a set of maps while it is packed.
const (
	planeRed = iota
	planeGreen
	planeBlue
	planeHeight
	planeNormalX
	planeNormalY
	planeRoughness
	planeOcclusion
	planeCount
)

var linearOfByte, unitOfByte = func() (linear, unit [256]float32) {
	for code := range linear {
		linear[code], unit[code] = float32(srgb.DecodeByte(uint8(code))), float32(code)/255
	}
	return linear, unit
}()

// packMaps resamples a set of maps to a side, which is a power of two, and makes its mipmaps. Without a map of heights,
// the lighter parts are taken to be the higher.
func packMaps(source mapSource, side int) *packedMaps {
	maps, p := source.decode(), &packedMaps{aspect: 1}
	var planes [planeCount][]float32
	for c := range 3 {
		planes[planeRed+c] = resample(maps.Albedo, c, &linearOfByte, side, 1)
	}
	planes[planeNormalX] = resample(maps.Normal, 0, &unitOfByte, side, 0.5)
	planes[planeNormalY] = resample(maps.Normal, 1, &unitOfByte, side, 0.5)
	planes[planeRoughness] = resample(maps.Roughness, 1, &unitOfByte, side, 0)
	planes[planeOcclusion] = resample(maps.Occlusion, 0, &unitOfByte, side, 1)
	if maps.Height != nil {
		planes[planeHeight] = resample(maps.Height, 0, &unitOfByte, side, 0)
	} else {
		planes[planeHeight] = resample(maps.Albedo, 1, &unitOfByte, side, 0)
	}
	for _, t := range maps.All() {
		if *t != nil {
			p.aspect = float64((*t).Width) / float64((*t).Height)
			break
		}
	}

	var means [planeCount]float32
	for i, plane := range planes {
		means[i] = meanOf(plane)
	}
	p.meanAlbedo = [3]float32(means[:3])
	const fullRelief = 0.1 // the deviation of heights, in 0..1, from which they count in full
	p.relief = min(deviationOf(planes[planeHeight], means[planeHeight])/fullRelief, 1)
	greenUp := float32(1)
	if source.directX && source.own.Normal != nil {
		greenUp = -1
	}
	for ; ; side /= 2 {
		p.levels = append(p.levels, packLevel(&planes, &means, greenUp))
		if side == 1 {
			return p
		}
		for i := range planes {
			planes[i] = halve(planes[i], side)
		}
	}
}

func packLevel(planes *[planeCount][]float32, means *[planeCount]float32, greenUp float32) []byte {
	count := len(planes[0])
	texels := make([]byte, 2*4*count)
	signed := func(x float32) byte { return byte(min(max(128.5+127*x, 0), 255)) }
	root := func(x float32) byte { return byte(255*float32(math.Sqrt(float64(x))) + 0.5) }
	heights, occlusionScale := newGaussianizer(planes[planeHeight]), 1/max(means[planeOcclusion], 1e-3)
	for k := range count {
		a, b := texels[4*k:][:4], texels[4*(count+k):][:4]
		a[0], a[1], a[2], a[3] = root(planes[planeRed][k]), root(planes[planeGreen][k]), root(planes[planeBlue][k]), heights.code(planes[planeHeight][k])
		b[0], b[1] = signed(2*planes[planeNormalX][k]-1), signed(greenUp*(2*planes[planeNormalY][k]-1))
		b[2], b[3] = signed(planes[planeRoughness][k]-means[planeRoughness]), signed(planes[planeOcclusion][k]*occlusionScale-1)
	}
	return texels
}

// gaussianizer maps heights in 0..1, by their rank, to a normal distribution about 128 with a deviation of 40. Each mipmap
// has its own, so that a blend by height gives each material the same share at any distance.
type gaussianizer [1024]byte

func newGaussianizer(heights []float32) *gaussianizer {
	var g gaussianizer
	var counts [len(g)]int
	for _, h := range heights {
		counts[g.bin(h)]++
	}
	below := 0
	for bin, count := range counts {
		if count > 0 {
			rank := (float64(below) + float64(count)/2) / float64(len(heights))
			g[bin] = byte(min(max(128.5+40*math.Sqrt2*math.Erfinv(2*rank-1), 0), 255))
		}
		below += count
	}
	return &g
}

func (g *gaussianizer) bin(height float32) int   { return min(int(height*float32(len(g))), len(g)-1) }
func (g *gaussianizer) code(height float32) byte { return g[g.bin(height)] }

// resample returns one channel of a repeating texture as a square plane, decoded by a table. Without a texture the plane
// is constant.
func resample(t *terrain.Texture, channel int, decode *[256]float32, side int, constant float32) []float32 {
	plane := make([]float32, side*side)
	switch {
	case t == nil:
		for k := range plane {
			plane[k] = constant
		}
	case t.Width == side && t.Height == side:
		for k := range plane {
			plane[k] = decode[t.RGBA[4*k+channel]]
		}
	default:
		columns, row := filterTaps(t.Width, side), make([]float32, t.Width)
		for y, rows := range filterTaps(t.Height, side) {
			clear(row)
			for _, tap := range rows {
				texels := t.RGBA[4*tap.index*t.Width+channel:]
				for x := range row {
					row[x] += tap.weight * decode[texels[4*x]]
				}
			}
			for x, taps := range columns {
				for _, tap := range taps {
					plane[y*side+x] += tap.weight * row[tap.index]
				}
			}
		}
	}
	return plane
}

type filterTap struct {
	index  int
	weight float32
}

// filterTaps returns, for each of to samples of a repeating row of from texels, the texels under a box filter. The box is
// at least a texel wide, which interpolates linearly when enlarging.
func filterTaps(from, to int) [][]filterTap {
	taps, step := make([][]filterTap, to), float64(from)/float64(to)
	width := max(step, 1)
	for i := range taps {
		low := (float64(i)+0.5)*step - width/2
		for x := math.Floor(low); x < low+width; x++ {
			taps[i] = append(taps[i], filterTap{(int(x) + from) % from, float32((min(x+1, low+width) - max(x, low)) / width)})
		}
	}
	return taps
}

// halve averages a square plane's texels in fours, in place.
func halve(plane []float32, side int) []float32 {
	half := side / 2
	for y := range half {
		upper, lower := plane[2*y*side:][:side], plane[(2*y+1)*side:][:side]
		for x := range half {
			plane[y*half+x] = (upper[2*x] + upper[2*x+1] + lower[2*x] + lower[2*x+1]) / 4
		}
	}
	return plane[:half*half]
}

func meanOf(plane []float32) float32 {
	var sum float64
	for _, x := range plane {
		sum += float64(x)
	}
	return float32(sum / float64(len(plane)))
}

func deviationOf(plane []float32, mean float32) float64 {
	var sum float64
	for _, x := range plane {
		sum += float64((x - mean) * (x - mean))
	}
	return math.Sqrt(sum / float64(len(plane)))
}
