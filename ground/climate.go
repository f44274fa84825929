package ground

import (
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/climate"
	"example.com/planetview/internal/engine/pipeline"
	"example.com/planetview/terrain"
)

// Climate is the average year at one place.
type Climate struct {
	Temperature float64     // the mean, in °C
	Rain        float64     // mm, snow included
	Koppen      string      // one of KoppenClasses
	Wind        terrain.Vec // the mean, in m/s along the surface
}

// KoppenClasses lists the Köppen classes, such as "Cfb", from the tropics to the ice.
func KoppenClasses() []string { return climate.KoppenClasses() }

// Climates returns the climate at points of the smooth surface, or nil if the planet has none. heights gives the
// ground's at each, as a sample does; over the sea the climate is that of its surface. The points may lie far apart.
// Until the first bake the climate follows from latitude alone.
func (s *Snapshot) Climates(points []terrain.Vec, heights []float64) []Climate {
	config, normals := s.world.ClimateConfig(), s.world.ClimateNormals()
	if config == nil {
		return nil
	}
	out := make([]Climate, len(points))
	s.evaluate(points, nil, pipeline.Query{Level: s.Shape().MaxLevel(), Channels: batch.Warming | batch.Wetting}, func(e *sampler, from int) {
		warmings, wettings := e.Scalar(batch.Warming), e.Scalar(batch.Wetting)
		for k := range e.Len() {
			warming, wetting := 0.0, 1.0
			if len(warmings) > 0 {
				warming = warmings[k]
			}
			if len(wettings) > 0 {
				wetting = wettings[k]
			}
			out[from+k] = Climate(config.At(normals, points[from+k], heights[from+k], warming, wetting))
		}
	})
	return out
}
