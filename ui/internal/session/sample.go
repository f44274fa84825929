package session

import (
	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// sampleCache holds ground samples of one snapshot, because every UI pass asks for the same points.
type sampleCache struct {
	snapshot *ground.Snapshot
	samples  map[sampleKey]ground.Sample
}

type sampleKey struct {
	point terrain.Vec
	level int
}

const maxCachedSamples = 1 << 15

// load evaluates the keys that have no sample yet, as one batch for each level.
func (c *sampleCache) load(snapshot *ground.Snapshot, keys ...sampleKey) {
	if c.samples == nil {
		c.samples = map[sampleKey]ground.Sample{}
	}
	if c.snapshot != snapshot || len(c.samples) > maxCachedSamples {
		c.snapshot = snapshot
		clear(c.samples)
	}
	missing := map[int][]terrain.Vec{}
	for _, key := range keys {
		if _, ok := c.samples[key]; !ok {
			missing[key.level] = append(missing[key.level], key.point)
		}
	}
	for level, points := range missing {
		found := make([]ground.Sample, len(points))
		snapshot.SamplePoints(points, level, found)
		for i, point := range points {
			c.samples[sampleKey{point, level}] = found[i]
		}
	}
}

// Sample returns the ground at a point of the smooth surface, at the finest level.
func (s *Session) Sample(point terrain.Vec) ground.Sample { return s.SampleCoarsely(point, 0) }

// SampleCoarsely is Sample, but may leave out detail finer than a spacing, in metres.
func (s *Session) SampleCoarsely(point terrain.Vec, spacing float64) ground.Sample {
	key := sampleKey{point, s.levelFor(spacing)}
	s.samples.load(s.Snapshot(), key)
	return s.samples.samples[key]
}

// SampleBeneath returns the ground at some points as the brushes before one leave it.
func (s *Session) SampleBeneath(b *brushes.Brush, points []terrain.Vec) []ground.Sample {
	before, after := make([]ground.Sample, len(points)), make([]ground.Sample, len(points))
	s.Snapshot().SampleBrush(b, points, before, after)
	return before
}

// levelFor returns the coarsest level whose posts are at most so many metres apart, because with drainage each finer
// level builds a tile of valleys at each new place. Without drainage it returns the finest, which costs no more.
func (s *Session) levelFor(spacing float64) int {
	snapshot := s.Snapshot()
	if snapshot.Settings().Drainage == nil {
		return snapshot.Shape().MaxLevel()
	}
	return shapes.LevelFor(snapshot.Shape(), spacing)
}

// Height returns the ground's height in metres at a point of the smooth surface.
func (s *Session) Height(point terrain.Vec) float64 { return s.Sample(point).Height }

// Heights is the height that SampleCoarsely gives, for a batch of points with a spacing each.
func (s *Session) Heights(points []terrain.Vec, spacing func(terrain.Vec) float64) []float64 {
	keys := make([]sampleKey, len(points))
	for i, point := range points {
		keys[i] = sampleKey{point, s.levelFor(spacing(point))}
	}
	s.samples.load(s.Snapshot(), keys...)
	heights := make([]float64, len(points))
	for i, key := range keys {
		heights[i] = s.samples.samples[key].Height
	}
	return heights
}
