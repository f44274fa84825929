package bench

import (
	"math"
	"slices"
	"time"
)

func (s *session) drag() error {
	p, err := s.preset("terra")
	if err != nil {
		return err
	}
	stamp, err := addStamp(p, 150, "builtin:crater")
	if err != nil {
		return err
	}
	v, err := s.openView(p)
	if err != nil {
		return err
	}
	defer v.Close()
	p.Document().BeginDrag("Move")
	times := make([]time.Duration, s.count(300))
	for step := range times {
		sin, cos := math.Sincos(0.03 * float64(step+1))
		if _, times[step], err = v.timeEdit(func() error { return move(p, stamp, nearEditSite(p.Shape(), 100*sin, 100*(cos-1))) }); err != nil {
			return err
		}
	}
	s.addTime("median", "a step of dragging a textured stamp of radius 150 m, seen from 500 m, until its chunks are ready", median(times), atMost(4))
	s.addTime("slowest", "the same, 99th percentile", percentile(times, 0.99), atMost(8))
	return p.Document().End()
}

func (s *session) slider() error {
	p, err := s.preset("terra")
	if err != nil {
		return err
	}
	v, err := s.openView(p)
	if err != nil {
		return err
	}
	defer v.Close()
	biome := p.Ground().Snapshot().Sample(editSite).Paint[0].Biome
	raise := func() error {
		settings := *p.Settings()
		settings.Biomes = slices.Clone(settings.Biomes)
		settings.Biomes[biome].BaseHeight += 0.5
		return p.SetSettings("Base height", &settings)
	}
	p.Document().BeginDrag("Base height")
	firsts, alls := make([]time.Duration, s.count(21)), make([]time.Duration, s.count(21))
	for step := range firsts {
		if firsts[step], alls[step], err = v.timeEdit(raise); err != nil {
			return err
		}
	}
	s.addTime("first", "a step of a biome's height slider, seen from 500 m, until the first chunk in sight is ready", median(firsts), atMost(4))
	s.addTime("all", "the same, until all in sight are", median(alls), atMost(25))
	return p.Document().End()
}
