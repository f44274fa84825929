package worldmap

import (
	"context"
	"math"

	"example.com/planetview/ground"
)

// pixelsPerRiver keeps the rivers apart: a map shows one of the greatest for so many of its pixels of land.
const pixelsPerRiver = 250

// traceRivers returns the opacity of the natural rivers at each pixel, which grows with their discharge, or nil if there
// are none.
func (s *sampleGrid) traceRivers() []float32 {
	rivers, _ := s.snapshot.Rivers(context.Background(), ground.RiverQuery{}) // the default query cannot fail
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
	if s.wraps() {
		to.x -= math.Round(to.x - from.x)
	}
	width, height := float64(s.width), float64(s.height)
	steps := math.Ceil(max(math.Abs(to.x-from.x)*width, math.Abs(to.y-from.y)*height, 1))
	for step := 0.0; step <= steps; step++ {
		x, y := from.x+(to.x-from.x)*step/steps, from.y+(to.y-from.y)*step/steps
		if s.wraps() {
			x -= math.Floor(x)
		}
		pixel := &pixels[s.index(int(x*width), int(y*height))]
		*pixel = max(*pixel, opacity)
	}
}
