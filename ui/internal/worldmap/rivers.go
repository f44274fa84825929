package worldmap

import (
	"context"
	"image"
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// pixelsPerRiver keeps the rivers apart: a map shows one of the greatest for so many of its pixels of land.
const pixelsPerRiver = 400

// traceRivers returns the opacity of the natural rivers at each pixel, which grows with their discharge, or nil if there
// are none.
func (s *sampleGrid) traceRivers(ctx context.Context) []float32 {
	var query ground.RiverQuery
	if s.window.size != wholeMap.size {
		query.Bounds = s.bounds(image.Rect(0, 0, s.width, s.height))
		for tile := range s.tiles { // a wide window's farthest points are not its corners
			b := s.bounds(tile)
			query.Bounds.Radius = max(query.Bounds.Radius, b.Center.Sub(query.Bounds.Center).Len()+b.Radius)
		}
		query.Spacing = 2 * s.pixelSize()
		query.Contains = func(point terrain.Vec) bool {
			_, within := s.pixelAt(s.uv(point))
			return within
		}
	}
	rivers, err := s.snapshot.Rivers(ctx, query)
	if err != nil {
		return nil // the job was cancelled, or the rivers are too many to draw
	}
	land := 0
	for i := range s.samples {
		if isLand(&s.samples[i]) {
			land++
		}
	}
	if len(rivers) == 0 {
		return nil
	}
	mouthDischarge := func(r ground.River) float64 { return r.Vertices[len(r.Vertices)-1].Discharge }
	rivers = rivers[:min(len(rivers), 1+land/pixelsPerRiver)]
	least, opacity := mouthDischarge(rivers[len(rivers)-1])/2, make([]float32, len(s.samples))
	for _, r := range rivers {
		for i, to := range r.Vertices[1:] {
			if to.Discharge >= least {
				s.drawLine(opacity, s.uv(r.Vertices[i].Point), s.uv(to.Point), float32(min(0.45+0.15*math.Log2(to.Discharge/least), 1)))
			}
		}
	}
	return opacity
}

// drawLine raises the pixels along a line to an opacity. On a map that wraps, it goes the short way round.
func (s *sampleGrid) drawLine(pixels []float32, from, to uv, opacity float32) {
	to = s.nearest(to, from)
	steps := math.Ceil(max(math.Abs(to.x-from.x)/s.window.size.x*float64(s.width), math.Abs(to.y-from.y)/s.window.size.y*float64(s.height), 1))
	steps = min(steps, float64(4*(s.width+s.height)))
	for step := 0.0; step <= steps; step++ {
		if pixel, within := s.pixelAt(uv{from.x + (to.x-from.x)*step/steps, from.y + (to.y-from.y)*step/steps}); within {
			pixels[pixel] = max(pixels[pixel], opacity)
		}
	}
}
