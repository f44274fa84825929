package main

import (
	"math"
	"math/rand/v2"

	"example.com/planetview/internal/base/exact"
)

// A field is a square of values that wraps at its edges. Its side is a power of two.
type field struct {
	side   int
	values []float64
}

func newField(side int) field { return field{side, make([]float64, side*side)} }

func (f field) index(x, y int) int { return y&(f.side-1)*f.side + x&(f.side-1) }

func (f field) at(x, y int) float64 { return f.values[f.index(x, y)] }

func (f field) mean() float64 {
	sum := 0.0
	for _, value := range f.values {
		sum += value
	}
	return sum / float64(len(f.values))
}

// halved averages each two by two texels.
func (f field) halved() field {
	half := newField(f.side / 2)
	for i := range half.values {
		x, y := i%half.side*2, i/half.side*2
		half.values[i] = (f.at(x, y) + f.at(x+1, y) + f.at(x, y+1) + f.at(x+1, y+1)) / 4
	}
	return half
}

// blurred approximates a Gaussian blur of about so many texels by three box filters each way.
func (f field) blurred(radius int) field {
	for range 6 {
		turned := newField(f.side)
		for y := range f.side {
			sum := 0.0
			for x := -radius; x <= radius; x++ {
				sum += f.at(x, y)
			}
			for x := range f.side {
				turned.values[x*f.side+y] = sum / float64(2*radius+1)
				sum += f.at(x+radius+1, y) - f.at(x-radius, y)
			}
		}
		f = turned
	}
	return f
}

// gradientNoise sums octaves of Perlin noise that tiles, with a standard deviation of about 1. The first has so many
// cells across and down, and each next one has twice as many and gain times the amplitude.
func gradientNoise(random *rand.Rand, side, across, down, octaves int, gain float64) field {
	f := newField(side)
	amplitude, variance := 1.0, 0.0
	fade := func(t float64) float64 { return t * t * t * (t*(6*t-15) + 10) }
	for range octaves {
		gradients := make([][2]float64, across*down)
		for i := range gradients {
			gradients[i][0], gradients[i][1] = math.Sincos(2 * math.Pi * random.Float64())
		}
		shiftX, shiftY := random.Float64(), random.Float64() // so that the octaves' zeros do not line up
		for y := range side {
			v := float64(y*down)/float64(side) + shiftY
			row, fy := int(v), v-math.Floor(v)
			above, below := gradients[row%down*across:], gradients[(row+1)%down*across:]
			for x := range side {
				u := float64(x*across)/float64(side) + shiftX
				left, right, fx := int(u)%across, (int(u)+1)%across, u-math.Floor(u)
				top := exact.Mix(above[left][0]*fx+above[left][1]*fy, above[right][0]*(fx-1)+above[right][1]*fy, fade(fx))
				bottom := exact.Mix(below[left][0]*fx+below[left][1]*(fy-1), below[right][0]*(fx-1)+below[right][1]*(fy-1), fade(fx))
				f.values[y*side+x] += amplitude * exact.Mix(top, bottom, fade(fy))
			}
		}
		variance += amplitude * amplitude / 16
		across, down, amplitude = min(2*across, side), min(2*down, side), amplitude*gain
	}
	for i := range f.values {
		f.values[i] /= math.Sqrt(variance)
	}
	return f
}

// A voronoi is a Voronoi diagram that tiles, with one site in each square of a grid. Its unit is that square.
type voronoi struct {
	across, down int
	sites        []site
}

// A site is a cell's place in its square, and three normal deviates for a recipe to vary the cell by.
type site struct{ x, y, a, b, c float64 }

// A cell is what a point knows of its Voronoi cell.
type cell struct {
	site
	dx, dy float64 // from the site to the point
	edge   float64 // the distance to the nearest border
	border float64 // a normal deviate that the two cells of that border share
}

func newVoronoi(random *rand.Rand, across, down int, jitter float64) voronoi {
	v := voronoi{across, down, make([]site, across*down)}
	for i := range v.sites {
		v.sites[i] = site{0.5 + jitter*(random.Float64()-0.5), 0.5 + jitter*(random.Float64()-0.5), random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
	}
	return v
}

// at takes a point in repeats of the picture.
func (v voronoi) at(u, w float64) cell {
	x, y := (u-math.Floor(u)+1)*float64(v.across), (w-math.Floor(w)+1)*float64(v.down)
	var near [9]cell
	nearest, least := 0, math.Inf(1)
	for i := range near {
		column, row := int(x)+i%3-1, int(y)+i/3-1
		s := v.sites[row%v.down*v.across+column%v.across]
		near[i] = cell{site: s, dx: x - float64(column) - s.x, dy: y - float64(row) - s.y}
		if d := near[i].dx*near[i].dx + near[i].dy*near[i].dy; d < least {
			nearest, least = i, d
		}
	}
	own := near[nearest]
	own.edge = math.Inf(1)
	for i, other := range near {
		if i == nearest {
			continue
		}
		if edge := (other.dx*other.dx + other.dy*other.dy - least) / (2 * exact.Hypot(other.dx-own.dx, other.dy-own.dy)); edge < own.edge {
			own.edge, own.border = edge, (own.c+other.c)/math.Sqrt2
		}
	}
	return own
}

// step rises smoothly from 0 at from to 1 at to, which may be the lesser.
func step(from, to, x float64) float64 { return exact.Smoothstep((x - from) / (to - from)) }

// smoothMin is the polynomial smooth minimum, which rounds the corner where a and b are within width.
func smoothMin(a, b, width float64) float64 {
	overlap := max(width-math.Abs(a-b), 0) / width
	return min(a, b) - overlap*overlap*width/4
}
