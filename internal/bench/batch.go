package bench

import (
	"path/filepath"
	"time"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/export"
)

// erosion bakes a whole brush, so its time includes sampling the ground onto the grid and storing the outcome.
func (s *session) erosion() error {
	b := brushes.New()
	b.At, b.Radius, b.Operation = new(workplace), 512, brushes.Hydraulic
	b.Filter.Spacing, b.Filter.Radius, b.Filter.MaxLifetime = new(2.0), new(3), 30
	b.Filter.Iterations, b.Filter.DropletsPerIteration = new(1), s.count(70_000)
	took, err := medianOf(s.count(5), func() (time.Duration, error) {
		planet, err := oneLayer(&b)
		if err != nil {
			return 0, err
		}
		return timedOnProcessors(func() error { _, err := planet.Exact(s.ctx); return err })
	})
	if err == nil {
		s.addTime("droplets", "baking 70,000 droplets, lifetime 30, radius 3, on 512 x 512; processor time", took, atMost(25))
	}
	return err
}

func (s *session) export() error {
	planet, err := oneLayer()
	if err != nil {
		return err
	}
	height := s.count(2048)
	options := export.MapOptions{Job: export.Job{Output: filepath.Join(s.folder, "height.r16")}, Size: 2 * height}
	took, err := medianOf(s.count(3), func() (time.Duration, error) {
		return timedOnProcessors(func() error { _, err := export.Heightmap(s.ctx, planet, options); return err })
	})
	if err == nil {
		perlinChunks := float64(2*height*height) / (ringedSide * ringedSide)
		s.addRatio("heightmap", "speed of a 4096 x 2048 .r16 of one 8-octave layer in processor time, beside go-perlin's noise alone",
			perlinChunks*ratio(s.p, took), atLeast(20))
	}
	return err
}
