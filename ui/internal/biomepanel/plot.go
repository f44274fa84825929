package biomepanel

import (
	"cmp"
	"image"
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/thematic"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/bitmap"
)

// paintRegions paints the Voronoi diagram of the natural biomes' climates, darker along the borders. A biome that has
// conditions is hatched over the one that takes the land where they do not hold.
func paintRegions(settings *terrain.Planet, a axes) *image.NRGBA {
	const side, hatchPitch, hatchWidth = 192, 8, 2
	type site struct {
		chartPoint
		color       thematic.Color
		conditional bool
	}
	var sites []site
	for i, color := range thematic.BiomeColors(settings) {
		if b := &settings.Biomes[i]; b.Natural {
			sites = append(sites, site{a.point(b.Climate), color, a.physical && len(b.Where) > 0})
		}
	}
	plain := slices.DeleteFunc(slices.Clone(sites), func(s site) bool { return s.conditional })
	img, pixelSize := image.NewNRGBA(image.Rect(0, 0, side, side)), (a.high.x-a.low.x)/side
	for pixel := range side * side {
		x, y, rivals := pixel%side, pixel/side, sites
		if (x+y)%hatchPitch >= hatchWidth && len(plain) > 0 {
			rivals = plain
		}
		at := a.at((float64(x)+0.5)/side, (float64(y)+0.5)/side)
		nearest, least, second := 0, math.Inf(1), math.Inf(1)
		for i, s := range rivals {
			switch d := (s.x-at.x)*(s.x-at.x) + (s.y-at.y)*(s.y-at.y); {
			case d < least:
				nearest, least, second = i, d, least
			case d == least && s.conditional && !rivals[nearest].conditional:
				nearest = i
			case d > least: // biomes of one climate have no border between them
				second = min(second, d)
			}
		}
		border := min(1, (math.Sqrt(second)-math.Sqrt(least))/pixelSize/2)
		bitmap.SetPixel(img, pixel, rivals[nearest].color, 0.55+0.45*border)
	}
	return img
}

// landClimates returns the climates of places spread evenly over a planet's land, from the coldest up.
func landClimates(s *ground.Snapshot) (land []chartPoint) {
	const places, most = 5000, 1500
	points, samples := make([]terrain.Vec, places), make([]ground.Sample, places)
	for i := range points {
		points[i] = s.Shape().Spread(i, places)
	}
	s.SampleOverview(points, places, samples)
	var dry []terrain.Vec
	var heights []float64
	for i := range samples {
		if !samples[i].HasWater && !samples[i].Hole {
			dry, heights = append(dry, points[i]), append(heights, samples[i].Height)
		}
	}
	for i, c := range s.Climates(dry, heights) {
		if (i+1)*most/len(dry) > i*most/len(dry) {
			land = append(land, physicalPoint(c.Temperature, c.Rain))
		}
	}
	slices.SortFunc(land, func(a, b chartPoint) int { return cmp.Compare(a.y, b.y) })
	return land
}

// cellClimates returns those of some of the biome map's cells.
func cellClimates(s *ground.Snapshot) (cells []chartPoint) {
	const most = 600
	for cell := 0; cell < s.CellCount(); cell += 1 + (s.CellCount()-1)/most {
		_, climate := s.Cell(cell)
		cells = append(cells, cellAxes.point(climate))
	}
	return cells
}
