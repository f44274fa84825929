//go:build cgo

package render

import (
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// The texels of a cloudinessMap are 3° apart, and the outermost lie on the poles and the antimeridian.
const cloudinessWidth, cloudinessHeight = 121, 61

// cloudinessMap is what a planet's climate does to its clouds.
type cloudinessMap struct {
	// offsets is added to the cloud field. Its rows run east, from the south pole up, and its mean by area is 0.
	offsets     [cloudinessWidth * cloudinessHeight]float32
	variance    float64    // of the offsets, by area
	stormTracks [2]float64 // how far north and south of the equator cyclones travel, in radians
}

// evenCloudiness is that of a planet without a climate.
var evenCloudiness = &cloudinessMap{stormTracks: [2]float64{50 * exact.Degree, 50 * exact.Degree}}

func cloudinessLatitude(row int) float64 { return 180*float64(row)/(cloudinessHeight-1) - 90 }

// sampleCloudiness reads a planet's climate at sea level.
func sampleCloudiness(s *ground.Snapshot) *cloudinessMap {
	if s.Settings().Climate == nil {
		return evenCloudiness
	}
	points := make([]terrain.Vec, cloudinessWidth*cloudinessHeight)
	heights := make([]float64, len(points))
	for i := range points {
		points[i] = s.Shape().Point(terrain.Place{cloudinessLatitude(i / cloudinessWidth), 360*float64(i%cloudinessWidth)/(cloudinessWidth-1) - 180})
		if sea := s.Settings().Sea(); sea != nil {
			heights[i] = *sea
		}
	}
	climates := s.Climates(points, heights)
	if climates == nil {
		return evenCloudiness
	}
	return cloudinessOf(climates)
}

// cloudinessOf takes a climate for each texel. Clouds follow the rain over what the warmth would evaporate, so that
// deserts are clear and cold seas are not. Cyclones follow the strongest wind belt of the middle latitudes.
func cloudinessOf(climates []ground.Climate) *cloudinessMap {
	m := &cloudinessMap{stormTracks: evenCloudiness.stormTracks}
	var area, sum, squares float64
	var strongest [2]float64
	for row := range cloudinessHeight {
		latitude, wind := cloudinessLatitude(row), 0.0
		weight := math.Cos(latitude * exact.Degree)
		for i := row * cloudinessWidth; i < (row+1)*cloudinessWidth; i++ {
			c := climates[i]
			evaporation := 350 + 35*max(c.Temperature, 0) // mm a year
			offset := min(max(0.26*math.Log((c.Rain+1)/evaporation), -0.55), 0.06)
			m.offsets[i] = float32(offset)
			area, sum, squares, wind = area+weight, sum+weight*offset, squares+weight*offset*offset, wind+c.Wind.Len()
		}
		side := 0
		if latitude < 0 {
			side = 1
		}
		if away := math.Abs(latitude); away >= 39 && away <= 60 && wind > strongest[side] {
			strongest[side], m.stormTracks[side] = wind, away*exact.Degree
		}
	}
	mean := sum / area
	for i := range m.offsets {
		m.offsets[i] -= float32(mean)
	}
	m.variance = max(squares/area-mean*mean, 0)
	return m
}
