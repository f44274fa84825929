package ground

import (
	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/pipeline"
	"example.com/planetview/terrain"
)

// SampleBrush shows what one of the planet's surface brushes does at some points, at the finest level: before gets the
// ground that it is applied to, and after the ground that it leaves for the later brushes.
func (s *Snapshot) SampleBrush(b *brushes.Brush, points []terrain.Vec, before, after []Sample) {
	q := pipeline.Query{Level: s.Shape().MaxLevel(), Channels: batch.All}
	q.Include = func(p *brush.Primitive) bool { return p.BeforeSurface() || p.CompareWith(b) < 0 }
	s.sample(points, nil, q, before, nil)
	q.Include = func(p *brush.Primitive) bool { return p.BeforeSurface() || p.CompareWith(b) <= 0 }
	s.sample(points, nil, q, after, nil)
}
