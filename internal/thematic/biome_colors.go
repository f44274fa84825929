package thematic

import (
	"math"
	"sync"
	"sync/atomic"

	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/terrain"
)

// minContrast is the least distance between two biomes' colours, while there is room for it. See perceived.
const minContrast = 0.095

// BiomeColors returns the colour that stands for each biome, for reading only. It is the material's colour if that can
// be told from water's and from those of the biomes before it, and otherwise the nearest colour that can.
func BiomeColors(settings *terrain.Planet) []Color {
	if last := lastBiomeColors.Load(); last != nil && last.settings == settings {
		return last.colors
	}
	candidates := candidateColors()
	taken, clearance := []terrain.Vec{}, make([]float64, len(candidates))
	take := func(c terrain.Vec) {
		for i := range candidates {
			if d := candidates[i].perceived.Sub(c).Len(); len(taken) == 0 || d < clearance[i] {
				clearance[i] = d
			}
		}
		taken = append(taken, c)
	}
	take(perceived(SeaColor))
	take(perceived(RiverColor))
	colors := make([]Color, len(settings.Biomes))
	for i := range colors {
		colors[i] = settings.Biomes[i].Material.Color
		own := perceived(colors[i])
		for _, other := range taken {
			if other.Sub(own).Len() < minContrast {
				colors[i] = nearestClear(own, candidates, clearance)
				break
			}
		}
		take(perceived(colors[i]))
	}
	lastBiomeColors.Store(&biomeColors{settings, colors})
	return colors
}

// lastBiomeColors saves the search for the panels, which ask on every pass. Settings never change once compiled.
var lastBiomeColors atomic.Pointer[biomeColors]

type biomeColors struct {
	settings *terrain.Planet
	colors   []Color
}

// nearestClear returns the nearest candidate whose clearance, its distance from the colours taken, is minContrast. If
// none has that much, it returns the one with the most.
func nearestClear(to terrain.Vec, candidates []candidateColor, clearance []float64) (nearest Color) {
	least := math.Inf(1)
	for i, c := range candidates {
		if cost := c.perceived.Sub(to).Len() + hueCost(to, c.perceived) + 1e6*max(minContrast-clearance[i], 0); cost < least {
			nearest, least = c.color, cost
		}
	}
	return nearest
}

// hueCost grows with the angle between two perceived colours' hues, so that of two near colours a forest takes the greener. A grey has no hue to
// keep.
func hueCost(own, other terrain.Vec) float64 {
	const perRadian, fullChroma = 0.02, 0.04
	angle := math.Abs(math.Atan2(own.Y*other.Z-own.Z*other.Y, own.Y*other.Y+own.Z*other.Z))
	return perRadian * angle * min(math.Hypot(own.Y, own.Z)/fullChroma, 1)
}

type candidateColor struct {
	color     Color
	perceived terrain.Vec
}

// candidateColors is a lattice of sRGB, without the colours too dark to show hill shading or a coast.
var candidateColors = sync.OnceValue(func() (list []candidateColor) {
	const steps = 16
	level := func(k int) float64 { return 0.1 + 0.9*float64(k%steps)/(steps-1) }
	for k := range steps * steps * steps {
		if c := (Color{level(k), level(k / steps), level(k / steps / steps)}); max(c[0], c[1], c[2]) > 0.33 {
			list = append(list, candidateColor{c, perceived(c)})
		}
	}
	return list
})

// perceived returns a colour in Ottosson's Oklab, where distance is perceived difference. Lightness counts for less,
// because hill shading varies it too.
func perceived(c Color) terrain.Vec {
	const lightnessWeight = 0.7
	linear := terrain.Vec{X: srgb.Decode(c[0]), Y: srgb.Decode(c[1]), Z: srgb.Decode(c[2])}
	cones := terrain.Vec{
		X: math.Cbrt(linear.Dot(terrain.Vec{X: 0.41222, Y: 0.53633, Z: 0.05145})),
		Y: math.Cbrt(linear.Dot(terrain.Vec{X: 0.21190, Y: 0.68070, Z: 0.10740})),
		Z: math.Cbrt(linear.Dot(terrain.Vec{X: 0.08830, Y: 0.28172, Z: 0.62998})),
	}
	return terrain.Vec{
		X: cones.Dot(terrain.Vec{X: 0.21045, Y: 0.79362, Z: -0.00407}) * lightnessWeight,
		Y: cones.Dot(terrain.Vec{X: 1.97800, Y: -2.42859, Z: 0.45059}),
		Z: cones.Dot(terrain.Vec{X: 0.02590, Y: 0.78277, Z: -0.80868}),
	}
}
