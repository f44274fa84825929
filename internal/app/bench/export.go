package bench

import (
	"path/filepath"
	"time"

	"example.com/planetview/internal/app/export"
)

func (s *session) export() error {
	planet, err := oneLayer()
	if err != nil {
		return err
	}
	height := s.count(2048)
	options := export.MapOptions{Job: export.Job{Output: filepath.Join(s.folder, "height.r16")}, Size: 2 * height}
	took, err := medianOf(s.count(3), func() (time.Duration, error) {
		return cpuTimeOf(func() error { _, err := export.Heightmap(s.ctx, planet, options); return err })
	})
	if err == nil {
		perlinChunks := float64(2*height*height) / (sideWithApron * sideWithApron)
		s.addRatio("heightmap", "speed of a 4096 x 2048 .r16 of one 8-octave layer in processor time, beside go-perlin's noise alone",
			perlinChunks*ratio(s.p, took), atLeast(20))
	}
	return err
}
