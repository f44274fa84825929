package bench

import (
	"slices"
	"time"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// conditions builds the same chunks of terra under brushes that cover them all, with and without a slope condition.
func (s *session) conditions() error {
	const stacked = 20
	p, err := s.preset("terra")
	if err != nil {
		return err
	}
	slope := []terrain.Condition{{By: terrain.BySlope, Range: [2]float64{5, 90}, Fade: 5}}
	var snapshots []*ground.Snapshot
	for _, where := range [][][]terrain.Condition{{nil}, {slope}, slices.Repeat([][]terrain.Condition{slope}, stacked)} {
		list := make([]*brushes.Brush, len(where))
		for i := range list {
			b := brushes.New()
			b.At, b.Radius, b.HeightDelta, b.Where, b.Serial = new(editSite), 6000, 1, where[i], uint64(i)
			list[i] = &b
		}
		planet, err := ground.Compile(p.Settings(), list)
		if err != nil {
			return err
		}
		snapshots = append(snapshots, planet.Snapshot())
	}
	shape, v := p.Shape(), new(vertices)
	// times takes the snapshots in turn in each round, so that all see the machine in the same state.
	times := func(level int) [3]time.Duration {
		chunks := make([]terrain.ChunkID, s.count(25))
		for i := range chunks {
			chunks[i], _, _ = shape.Locate(shape.Point(nearEditSite(shape, float64(i%5-2)*900, float64(i/5-2)*900)), level)
		}
		var rounds [3][]time.Duration
		for k := range 3 * s.count(9) {
			took, _ := cpuTimeOf(func() error {
				for _, c := range chunks {
					v.build(snapshots[k%3], c)
				}
				return nil
			})
			rounds[k%3] = append(rounds[k%3], took)
		}
		return [3]time.Duration{median(rounds[0]), median(rounds[1]), median(rounds[2])}
	}
	finest, coarse := times(shape.MaxLevel()), times(shape.MaxLevel()-2)
	s.addRatio("slope", "a finest chunk of terra under one brush with a slope condition, beside the same without it", ratio(finest[1], finest[0]), atMost(1.5))
	s.addRatio("stacked", "under twenty such brushes, beside one", ratio(finest[2], finest[1]), atMost(stacked))
	s.addRatio("slope_coarse", "under one, two levels up, where the fine ground's slope is estimated", ratio(coarse[1], coarse[0]), atMost(1.5))
	s.addRatio("stacked_coarse", "under twenty there, beside one", ratio(coarse[2], coarse[1]), atMost(stacked))
	return nil
}
