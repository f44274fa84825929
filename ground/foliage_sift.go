package ground

import (
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/pipeline"
)

// sift drops, from the last instances, those that stand where a brush has cleared the foliage. It reads the ground at
// their own points, which are in s.standing, since a path may be narrower than a triangle.
func (s *scatterer) sift() {
	standing := s.standing
	if s.standing = standing[:0]; len(standing) == 0 || !s.snapshot.world.Brushes.ClearsFoliage() {
		return
	}
	first := len(s.instances) - len(standing)
	all, kept := s.instances[first:], s.instances[:first]
	s.snapshot.evaluate(standing, nil, pipeline.Query{Level: s.shape.MaxLevel(), Channels: batch.Cleared}, func(e *sampler, from int) {
		for k, cleared := range e.ScalarPlane(batch.Cleared) {
			if cleared == 0 {
				kept = append(kept, all[from+k])
			}
		}
	})
	s.instances = kept
}
