package export

import (
	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/drainage"
	"example.com/planetview/terrain"
)

// Most of what drainage costs is paid once for each place, and none of it shows before the bake. So timing trials would
// miss it, and it is worked out from the settings.

// drainageSeconds estimates what drainage adds to sampling so many points at a level, evenly over a region, or over the
// world if that is nil.
func drainageSeconds(s *ground.Snapshot, region *squareRegion, level int, points float64) float64 {
	if s.Settings().Drainage == nil {
		return 0
	}
	area, share := landOf(s, region)
	return drainage.NewConfig(s.Settings(), s.Shape()).SampleCost(share*points, area, s.Shape().Spacing(level))
}

// landOf estimates the square metres of land in a region or the world, and their share of it.
func landOf(s *ground.Snapshot, region *squareRegion) (area, share float64) {
	const side = 24
	shape := s.Shape()
	points, samples := make([]terrain.Vec, side*side), make([]ground.Sample, side*side)
	for k := range points {
		u, v := (float64(k%side)+0.5)/side, (float64(k/side)+0.5)/side
		if points[k] = shape.Scatter(u, v); region != nil {
			points[k] = region.frame.At((u-0.5)*region.extent, (v-0.5)*region.extent)
		}
	}
	s.SampleOverview(points, side, samples)
	land := 1.0 // for what lies between the samples
	for k, sample := range samples {
		if sea := s.Settings().Sea(); shape.Contains(points[k]) && (sea == nil || sample.Height >= *sea) {
			land++
		}
	}
	if area, share = shape.Area(), land/(side*side+1); region != nil {
		area = region.extent * region.extent
	}
	return min(share*area, shape.Area()), share
}
