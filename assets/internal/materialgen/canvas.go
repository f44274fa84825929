package main

import (
	"hash/fnv"
	"math"
	"math/rand/v2"

	"example.com/planetview/internal/base/builtin"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/srgb"
)

// An rgb is an albedo in linear light.
type rgb [3]float64

// hex decodes an sRGB colour written 0xRRGGBB.
func hex(code uint32) rgb {
	return rgb{srgb.DecodeByte(uint8(code >> 16)), srgb.DecodeByte(uint8(code >> 8)), srgb.DecodeByte(uint8(code))}
}

func (c rgb) times(factor float64) rgb { return rgb{c[0] * factor, c[1] * factor, c[2] * factor} }

// varied brightens by a factor of exp(amount), so that a normal deviate varies it evenly both ways.
func (c rgb) varied(amount float64) rgb { return c.times(math.Exp(amount)) }

func (c rgb) toward(other rgb, share float64) rgb {
	return rgb{exact.Mix(c[0], other[0], share), exact.Mix(c[1], other[1], share), exact.Mix(c[2], other[2], share)}
}

// A canvas is a patch of ground seen from above, or a rock face from in front, with y down the picture. Its heights are
// also its depth buffer. Lengths are in metres.
type canvas struct {
	height    field
	albedo    []rgb
	roughness field

	size, texel float64
	// steepest is the slope towards which the normals level off. A blade over a gap is not a wall.
	steepest float64
	// shadowing scales the heights from which occlusion is computed, and is below 1 for what lets light through.
	shadowing float64

	random  *rand.Rand
	grain   field // noise of a texel or two
	mottle  field // noise of about 20 texels, and finer
	streaks field // the same, drawn out down the picture
}

// newCanvas starts a material with twice the texels each way that its maps get.
func newCanvas(m builtin.Material, mapSide int) *canvas {
	seed := fnv.New64a()
	seed.Write([]byte(m.Name))
	n := 2 * mapSide
	c := &canvas{
		height: newField(n), albedo: make([]rgb, n*n), roughness: newField(n),
		size: m.Size, texel: m.Size / float64(n), steepest: 1.5, shadowing: 1,
		random: rand.New(rand.NewPCG(seed.Sum64(), 0)),
	}
	c.grain = gradientNoise(c.random, n, n*3/8, n*3/8, 2, 0.8)
	c.mottle = gradientNoise(c.random, n, n/24, n/24, 4, 0.7)
	c.streaks = gradientNoise(c.random, n, n/24, 4, 4, 0.7)
	for i := range c.roughness.values {
		c.roughness.values[i] = m.Roughness
	}
	return c
}

// noise returns the values of tiling noise whose longest wave has about this length.
func (c *canvas) noise(wavelength float64, octaves int, gain float64) []float64 {
	return c.stretchedNoise(wavelength, wavelength, octaves, gain)
}

func (c *canvas) stretchedNoise(width, height float64, octaves int, gain float64) []float64 {
	return gradientNoise(c.random, c.height.side, c.repeats(width), c.repeats(height), octaves, gain).values
}

// repeats returns how many whole times a length goes into the canvas.
func (c *canvas) repeats(length float64) int { return max(int(math.Round(c.size/length)), 1) }

// cells returns a Voronoi diagram of cells of about this size, whose borders wander by a share of their width.
func (c *canvas) cells(width, height, jitter, wander float64) func(i int) cell {
	diagram, n := newVoronoi(c.random, c.repeats(width), c.repeats(height), jitter), c.height.side
	east, south, reach := c.noise(width, 5, 0.5), c.noise(width, 5, 0.5), wander*width/c.size
	return func(i int) cell {
		return diagram.at(float64(i%n)/float64(n)+reach*east[i], float64(i/n)/float64(n)+reach*south[i])
	}
}

// place returns where a texel is.
func (c *canvas) place(i int) (x, y float64) {
	return float64(i%c.height.side) * c.texel, float64(i/c.height.side) * c.texel
}

func (c *canvas) index(x, y float64) int {
	return c.height.index(int(math.Floor(x/c.texel)), int(math.Floor(y/c.texel)))
}

// within visits the texels of the square round a place, with their offsets from it.
func (c *canvas) within(x, y, reach float64, visit func(i int, dx, dy float64)) {
	for row := int(math.Ceil((y - reach) / c.texel)); float64(row)*c.texel <= y+reach; row++ {
		for column := int(math.Ceil((x - reach) / c.texel)); float64(column)*c.texel <= x+reach; column++ {
			visit(c.height.index(column, row), float64(column)*c.texel-x, float64(row)*c.texel-y)
		}
	}
}

// put draws a texel unless something higher is there.
func (c *canvas) put(i int, height float64, albedo rgb, roughness float64) {
	if height > c.height.values[i] {
		c.height.values[i], c.albedo[i], c.roughness.values[i] = height, albedo, roughness
	}
}

// level returns the mean height at a few points within radius of a place: where a thing laid there comes to rest.
func (c *canvas) level(x, y, radius float64) float64 {
	sum := 0.0
	for i := range 9 {
		sum += c.height.values[c.index(x+0.6*radius*float64(i%3-1), y+0.6*radius*float64(i/3-1))]
	}
	return sum / 9
}

func (c *canvas) between(low, high float64) float64 { return exact.Mix(low, high, c.random.Float64()) }

// sized picks a size by a power law, as broken rock and craters have them: the number larger than s goes as 1/s².
func (c *canvas) sized(least, most float64) float64 {
	return 1 / math.Sqrt(c.between(1/(most*most), 1/(least*least)))
}

func (c *canvas) anywhere() (x, y float64) { return c.between(0, c.size), c.between(0, c.size) }

func (c *canvas) anyAngle() float64 { return c.between(0, 2*math.Pi) }

// favouring picks a place, more often where the noise is high.
func (c *canvas) favouring(noise []float64) (x, y float64) {
	for {
		if x, y = c.anywhere(); noise[c.index(x, y)] > c.between(-2, 1.5) {
			return x, y
		}
	}
}

// pick returns a colour between two of a palette's, with its brightness varied.
func (c *canvas) pick(spread float64, palette ...uint32) rgb {
	one, other := hex(palette[c.random.IntN(len(palette))]), hex(palette[c.random.IntN(len(palette))])
	return one.toward(other, c.between(0, 0.4)).varied(spread * c.random.NormFloat64())
}

// settle tints what lies depth below its surroundings within radius, as dust and damp do. A negative depth tints what
// stands out, as wear does.
func (c *canvas) settle(radius, depth float64, color rgb, share float64) {
	around := c.height.blurred(max(int(radius/c.texel), 1))
	for i, h := range c.height.values {
		c.albedo[i] = c.albedo[i].toward(color, share*step(0, depth, around.values[i]-h))
	}
}
