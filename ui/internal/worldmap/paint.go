package worldmap

import (
	"image"

	"example.com/planetview/ground"
	"example.com/planetview/ui/internal/bitmap"
)

var (
	shallowWater = [3]float64{0.22, 0.43, 0.58}
	deepWater    = [3]float64{0.08, 0.17, 0.31}
	riverColor   = [3]float64{0.16, 0.42, 0.8}
	outlineColor = [3]float64{1, 0.7, 0.28}
)

// paint draws each biome in its material's colour, which makes the biome list a legend, and outlines the land of the
// biome with a name. Rivers lie over the land, and holes are transparent.
func (s *sampleGrid) paint(outlined string) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, s.width, s.height))
	settings := s.snapshot.Settings()
	chosen := settings.BiomeIndex(outlined)
	within := func(x, y int) bool { return isLand(s.at(x, y)) && int(s.at(x, y).Paint[0].Biome) == chosen }
	exaggeration, depth := s.scales()
	reach := max(1, s.width/256)
	for y := range s.height {
		for x := range s.width {
			sample, pixel := s.at(x, y), y*s.width+x
			switch {
			case sample.Hole:
			case sample.HasWater:
				bitmap.SetPixel(img, pixel, bitmap.Lerp(shallowWater, deepWater, (sample.Water-sample.Height)/depth), 1)
			case within(x, y) && (!within(x-reach, y) || !within(x+reach, y) || !within(x, y-reach) || !within(x, y+reach)):
				bitmap.SetPixel(img, pixel, outlineColor, 1)
			default:
				right, top := s.gradient(x, y)
				color, brightness := s.color(sample.Paint), bitmap.Hillshade(right*exaggeration, top*exaggeration)
				if s.rivers != nil {
					river := float64(s.rivers[pixel])
					color, brightness = bitmap.Lerp(color, riverColor, river), brightness+(1-brightness)*river
				}
				bitmap.SetPixel(img, pixel, color, brightness)
			}
		}
	}
	return img
}

func (s *sampleGrid) color(paint ground.Paint) (sum [3]float64) {
	for _, pair := range paint {
		for c, v := range s.snapshot.Settings().Biomes[pair.Biome].Material.Color {
			sum[c] += v * float64(pair.Weight) / 255
		}
	}
	return sum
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
