package flora

import (
	"math"
	"sync"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// pattern is a generated texture.
type pattern struct {
	texture *terrain.Texture
	mean    [3]float64 // the linear colour of the texels that are not cut away
}

// canvas is a square texture that is being painted. Its points are in 0..1, with X to the right, Y up and Z unused.
type canvas struct {
	sequence
	size int
	rgba []byte
}

// painted returns a function that paints a pattern on first use.
func painted(size int, paint func(c *canvas)) func() *pattern {
	return sync.OnceValue(func() *pattern {
		c := canvas{size: size, rgba: make([]byte, 4*size*size)}
		for k := 0; k < len(c.rgba); k += 4 { // a filter that blends in clear texels must not darken the edges
			c.rgba[k], c.rgba[k+1], c.rgba[k+2] = 200, 200, 200
		}
		paint(&c)
		p, shown := &pattern{texture: &terrain.Texture{Width: size, Height: size, RGBA: c.rgba}}, 0.0
		for k := 0; k < len(c.rgba); k += 4 {
			if c.rgba[k+3] >= 128 {
				p.mean = [3]float64{p.mean[0] + linearOf[c.rgba[k]], p.mean[1] + linearOf[c.rgba[k+1]], p.mean[2] + linearOf[c.rgba[k+2]]}
				shown++
			}
		}
		p.mean = [3]float64{p.mean[0] / shown, p.mean[1] / shown, p.mean[2] / shown}
		return p
	})
}

// heading returns the unit vector of a canvas at an angle in turns, clockwise from up.
func heading(turns float64) vec {
	sin, cos := exact.SinCosDegrees(360 * turns)
	return vec{X: sin, Y: cos}
}

// put paints a texel, counted from the bottom left, with a colour times a brightness. cover is 0..1.
func (c *canvas) put(x, y int, paint color, brightness, cover float64) {
	texel := c.rgba[4*((c.size-1-y)*c.size+x):][:4]
	if cover >= 0.5 || texel[3] < 128 {
		for k, channel := range paint {
			texel[k] = uint8(255 * exact.Clamp(channel*brightness, 0, 1))
		}
	}
	texel[3] = max(texel[3], uint8(255*cover))
}

// outline gives a shape's half-width, and its brightness, at t in 0..1 along it and at an offset from its axis.
type outline func(t, offset float64) (halfWidth, brightness float64)

// stamp paints a shape about the line between two points. It is nowhere wider than halfWidth.
func (c *canvas) stamp(from, to vec, halfWidth float64, paint color, shape outline) {
	size, span := float64(c.size), to.Sub(from)
	length := span.Len()
	along, margin := span.Scale(1/length), halfWidth+1/size
	texel := func(x float64) int { return min(max(int(x*size), 1), c.size-2) }
	for y := texel(min(from.Y, to.Y) - margin); y <= texel(max(from.Y, to.Y)+margin); y++ {
		for x := texel(min(from.X, to.X) - margin); x <= texel(max(from.X, to.X)+margin); x++ {
			dx, dy := (float64(x)+0.5)/size-from.X, (float64(y)+0.5)/size-from.Y
			t, offset := (dx*along.X+dy*along.Y)/length, dx*along.Y-dy*along.X
			if t < -0.02 || t > 1.02 || math.Abs(offset) > margin {
				continue
			}
			half, brightness := shape(exact.Clamp(t, 0, 1), offset)
			if cover := (half-math.Abs(offset))*size + 0.5; cover > 0 {
				c.put(x, y, paint, brightness, min(cover, 1))
			}
		}
	}
}

// line paints a line whose half-width tapers.
func (c *canvas) line(from, to vec, first, last float64, paint color) {
	c.stamp(from, to, max(first, last), paint, func(t, _ float64) (float64, float64) { return exact.Mix(first, last, t), 1 })
}

// leafShape is the outline of a leaf.
type leafShape struct {
	length, width float64
	lobes         float64 // along each side; 0 for a smooth edge
}

// leaf paints a pointed leaf with a pale midrib, and one half in shade.
func (c *canvas) leaf(from vec, turns float64, l leafShape, paint color) {
	c.stamp(from, from.Add(heading(turns).Scale(l.length)), l.width/2, paint, func(t, offset float64) (float64, float64) {
		_, phase := math.Modf(t * l.lobes)
		half := l.width / 2 * min(4.6*t*(1-t)*(1.15-0.55*t), 1) * (1 - 0.8*min(phase, 1-phase))
		if math.Abs(offset) < 0.04*l.width {
			return half, 1.08
		}
		return half, 0.9 + 0.1*t + math.Copysign(0.05, offset)
	})
}

// leafColor returns a pale colour that varies from leaf to leaf. depth is 0 for the hindmost and 1 for the foremost.
func (c *canvas) leafColor(depth float64) color {
	brightness, warmth := exact.Mix(0.7, 0.92, depth)*c.random(0.8, 1.12), c.random(-0.07, 0.07)
	return color{brightness * (1 + warmth), brightness, brightness * (1 - warmth)}
}

// fill paints every texel with a function of its point.
func (c *canvas) fill(at func(x, y float64) color) {
	for y := range c.size {
		for x := range c.size {
			c.put(x, y, at(float64(x)/float64(c.size), float64(y)/float64(c.size)), 1, 1)
		}
	}
}

// tiledNoise is fractal value noise in 0..1 that repeats over the canvas. Its first octave has columns × rows cells.
func tiledNoise(x, y float64, columns, rows, octaves int) float64 {
	sum, weight := 0.5, 0.6
	for range octaves {
		u, v := x*float64(columns), y*float64(rows)
		i, j := int(u), int(v)
		at := func(i, j int) float64 {
			return exact.Fraction(exact.Hash(uint64(columns), uint64(j%rows*columns+i%columns)))
		}
		s, t := exact.Smoothstep(u-float64(i)), exact.Smoothstep(v-float64(j))
		sum += weight * (exact.Mix(exact.Mix(at(i, j), at(i+1, j), s), exact.Mix(at(i, j+1), at(i+1, j+1), s), t) - 0.5)
		columns, rows, weight = 2*columns, 2*rows, 0.68*weight
	}
	return sum
}
