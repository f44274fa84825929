package worldmap

import (
	"image"
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/internal/thematic"
	"example.com/planetview/ui/internal/bitmap"
)

var (
	shallowWater = [3]float64{0.22, 0.43, 0.58}
	outlineColor = [3]float64{1, 0.7, 0.28}
)

// picture is a painted grid.
type picture struct {
	grid     *sampleGrid
	image    *image.NRGBA
	readings []thematic.Reading // at each pixel; nil for the biomes, and for a field that the planet lacks
}

// paint draws a theme. Holes are transparent.
func (s *sampleGrid) paint(theme thematic.Theme, outlined string) *picture {
	if theme == thematic.Biomes {
		return &picture{grid: s, image: s.paintBiomes(thematic.BiomeColors(s.snapshot.Settings()), outlined)}
	}
	readings := s.read(theme)
	return &picture{s, s.paintField(theme, readings), readings}
}

// paintBiomes draws each biome in one of the colours, and outlines the land of the one with a name. Rivers lie over the land.
func (s *sampleGrid) paintBiomes(colors []thematic.Color, outlined string) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, s.width, s.height))
	settings := s.snapshot.Settings()
	chosen := settings.BiomeIndex(outlined)
	within := func(x, y int) bool {
		sample := s.at(x, y)
		return (isLand(sample) || sample.Discharge > 0) && int(sample.Paint[0].Biome) == chosen
	}
	exaggeration, depth := s.scales()
	reach := max(1, min(s.width/256, 2))
	for y := range s.height {
		for x := range s.width {
			sample, pixel := s.at(x, y), y*s.width+x
			switch {
			case sample.Hole:
			case sample.Discharge > 0:
				bitmap.SetPixel(img, pixel, thematic.RiverColor, 1)
			case sample.HasWater:
				bitmap.SetPixel(img, pixel, bitmap.Lerp(shallowWater, thematic.SeaColor, math.Sqrt(min(2*(sample.Water-sample.Height)/depth, 1))), 1)
			case within(x, y) && (!within(x-reach, y) || !within(x+reach, y) || !within(x, y-reach) || !within(x, y+reach)):
				bitmap.SetPixel(img, pixel, outlineColor, 1)
			default:
				right, top := s.gradient(x, y)
				color, brightness := blend(colors, sample.Paint), 0.4+0.6*bitmap.Hillshade(right*exaggeration, top*exaggeration)
				if s.rivers != nil {
					river := float64(s.rivers[pixel])
					color, brightness = bitmap.Lerp(color, thematic.RiverColor, river), brightness+(1-brightness)*river
				}
				bitmap.SetPixel(img, pixel, color, brightness)
			}
		}
	}
	return img
}

func blend(colors []thematic.Color, paint ground.Paint) (sum [3]float64) {
	for _, pair := range paint {
		for c, v := range colors[pair.Biome] {
			sum[c] += v * float64(pair.Weight) / 255
		}
	}
	return sum
}

// read returns a field's readings at each pixel, or nil if the planet lacks it.
func (s *sampleGrid) read(theme thematic.Theme) []thematic.Reading {
	if theme.MissingStage(s.snapshot.Settings()) != "" {
		return nil
	}
	readings := make([]thematic.Reading, len(s.samples))
	for tile := range s.tiles {
		points := s.points(tile)
		pixel := func(i int) int { return s.index(tile.Min.X+i%tile.Dx(), tile.Min.Y+i/tile.Dx()) }
		heights := make([]float64, len(points))
		for i := range heights {
			heights[i] = s.samples[pixel(i)].Height
		}
		for i, r := range theme.Read(s.snapshot, points, heights) {
			readings[pixel(i)] = r
		}
	}
	return readings
}

// paintField draws readings, with the coast and faint hill shading. Without any, the land is grey.
func (s *sampleGrid) paintField(theme thematic.Theme, readings []thematic.Reading) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, s.width, s.height))
	palette, seaLevel := theme.Palette(s.snapshot.Settings()), s.snapshot.Settings().Sea()
	isSea := func(x, y int) bool { return seaLevel != nil && s.at(x, y).Height < *seaLevel }
	class := func(x, y int) int { return max(0, min(int(math.Floor(readings[s.index(x, y)].Class)), len(palette)-1)) }
	exaggeration, _ := s.scales()
	for pixel := range s.samples {
		x, y := pixel%s.width, pixel/s.width
		sea, color, brightness := isSea(x, y), thematic.Color{0.62, 0.61, 0.58}, 1.0
		switch {
		case s.samples[pixel].Hole:
			continue
		case sea && (readings == nil || !theme.CoversSea()):
			color = thematic.SeaColor
		case readings == nil:
		case theme == thematic.Plates && (class(x+1, y)/2 != class(x, y)/2 || class(x, y+1)/2 != class(x, y)/2):
			color = thematic.PlateColor
		default:
			color = palette[class(x, y)]
		}
		if !sea {
			right, top := s.gradient(x, y)
			brightness = 0.65 + 0.35*bitmap.Hillshade(right*exaggeration, top*exaggeration)
		} else if !isSea(x-1, y) || !isSea(x+1, y) || !isSea(x, y-1) || !isSea(x, y+1) {
			color = bitmap.Lerp(color, thematic.LineColor, 0.7)
		}
		bitmap.SetPixel(img, pixel, color, brightness)
	}
	return img
}

// gradient returns the central differences of height at a pixel, in metres, toward the right and the top.
func (s *sampleGrid) gradient(x, y int) (right, top float64) {
	return s.at(x+1, y).Height - s.at(x-1, y).Height, s.at(x, y-1).Height - s.at(x, y+1).Height
}

// scales returns the factor that brings the land's mean gradient to a slope that shades well at any planet size, and
// the greatest water depth.
func (s *sampleGrid) scales() (exaggeration, depth float64) {
	const usualGradient = 0.22
	sum, count, depth := 0.0, 0.0, 1.0
	for i := range s.samples {
		if sample := &s.samples[i]; isLand(sample) {
			right, top := s.gradient(i%s.width, i/s.width)
			sum, count = sum+max(right, -right, top, -top), count+1
		} else if sample.HasWater {
			depth = max(depth, sample.Water-sample.Height)
		}
	}
	return usualGradient / max(sum/max(count, 1), 1), depth
}
