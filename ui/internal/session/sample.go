package session

import (
	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// sampleCache holds ground samples of one snapshot, because every UI pass asks for the same points.
type sampleCache struct {
	snapshot *ground.Snapshot
	byPoint  map[terrain.Vec]ground.Sample
}

const maxCachedSamples = 1 << 15

// load evaluates, as one batch, the points that are not yet in byPoint.
func (c *sampleCache) load(snapshot *ground.Snapshot, points []terrain.Vec) {
	if c.byPoint == nil {
		c.byPoint = map[terrain.Vec]ground.Sample{}
	}
	if c.snapshot != snapshot || len(c.byPoint) > maxCachedSamples {
		c.snapshot = snapshot
		clear(c.byPoint)
	}
	var missing []terrain.Vec
	for _, point := range points {
		if _, ok := c.byPoint[point]; !ok {
			missing = append(missing, point)
		}
	}
	if len(missing) == 0 {
		return
	}
	found := make([]ground.Sample, len(missing))
	snapshot.SamplePoints(missing, snapshot.Shape().MaxLevel(), found)
	for i, point := range missing {
		c.byPoint[point] = found[i]
	}
}

// Sample returns the ground at a point of the smooth surface, at the finest level.
func (s *Session) Sample(point terrain.Vec) ground.Sample {
	s.samples.load(s.Snapshot(), []terrain.Vec{point})
	return s.samples.byPoint[point]
}

// Height returns the ground's height in metres at a point of the smooth surface.
func (s *Session) Height(point terrain.Vec) float64 { return s.Sample(point).Height }

// Heights is Height for a batch of points.
func (s *Session) Heights(points []terrain.Vec) []float64 {
	s.samples.load(s.Snapshot(), points)
	heights := make([]float64, len(points))
	for i, point := range points {
		heights[i] = s.samples.byPoint[point].Height
	}
	return heights
}
