package generator

import (
	"math"
	"slices"
)

// Ground is the unrounded state of a batch's points, which brushes change in turn. A plane that is the same at every
// point stays empty until something asks to write to it.
type Ground struct {
	Height []float64
	// Biomes lists, in rising order, the biomes that have a plane in Weights.
	Biomes  []uint8
	Weights [][]float64
	// Color holds red, green, blue and alpha; an empty plane has the value in EvenColor.
	Color     [4][]float64
	EvenColor [4]float64
	Holes     []bool
	// Water is the level of lakes and rivers, or NaN.
	Water []float64
}

func (g *Ground) reset(n int) {
	g.Height = repeated(g.Height, n, 0)
	g.Biomes, g.Weights, g.Holes, g.Water = g.Biomes[:0], g.Weights[:0], g.Holes[:0], g.Water[:0]
	for c := range g.Color {
		g.Color[c] = g.Color[c][:0]
	}
}

// WeightPlane returns a biome's weights, to write to.
func (g *Ground) WeightPlane(biome uint8) []float64 {
	at, found := slices.BinarySearch(g.Biomes, biome)
	if !found {
		plane := repeated(g.sparePlane(), len(g.Height), 0)
		g.Biomes, g.Weights = slices.Insert(g.Biomes, at, biome), slices.Insert(g.Weights, at, plane)
	}
	return g.Weights[at]
}

// sparePlane returns the memory that an earlier batch left just past the end of Weights, if any.
func (g *Ground) sparePlane() []float64 {
	if n := len(g.Weights); n < cap(g.Weights) {
		return g.Weights[:n+1][n]
	}
	return nil
}

// ColorPlane returns a colour channel, to write to.
func (g *Ground) ColorPlane(channel int) []float64 {
	if len(g.Color[channel]) == 0 {
		g.Color[channel] = repeated(g.Color[channel], len(g.Height), g.EvenColor[channel])
	}
	return g.Color[channel]
}

// HolePlane returns the holes, to write to.
func (g *Ground) HolePlane() []bool {
	if len(g.Holes) == 0 {
		g.Holes = repeated(g.Holes, len(g.Height), false)
	}
	return g.Holes
}

// WaterPlane returns the water levels, to write to.
func (g *Ground) WaterPlane() []float64 {
	if len(g.Water) == 0 {
		g.Water = repeated(g.Water, len(g.Height), math.NaN())
	}
	return g.Water
}

// CopyFrom makes g an independent copy of another, and returns the bytes copied.
func (g *Ground) CopyFrom(from *Ground) (bytes int) {
	g.Height = append(g.Height[:0], from.Height...)
	g.Biomes, g.Weights = append(g.Biomes[:0], from.Biomes...), g.Weights[:0]
	for _, plane := range from.Weights {
		g.Weights = append(g.Weights, append(g.sparePlane()[:0], plane...))
	}
	g.EvenColor = from.EvenColor
	for c, plane := range from.Color {
		g.Color[c] = append(g.Color[c][:0], plane...)
		bytes += 8 * len(plane)
	}
	g.Holes, g.Water = append(g.Holes[:0], from.Holes...), append(g.Water[:0], from.Water...)
	return bytes + 8*(len(g.Height)*(1+len(g.Weights))+len(g.Water)) + len(g.Holes)
}
