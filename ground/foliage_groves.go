package ground

import (
	"fmt"
	"math"
	"slices"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/pipeline"
	"example.com/planetview/terrain"
)

// GroveSize returns how many of a rule's instances one of its Groves stands for: a whole number, at least 1.
func GroveSize(rule *terrain.Foliage, width float64) float64 {
	return max(math.Round(rule.Density*width*width/squareMetresPerHectare), 1)
}

// Groves is Foliage for the distance, at a cost that does not grow with the rules' density. Each instance stands for
// GroveSize of them, spread over a square about width metres wide, and its rotation takes +Y to the ground's normal.
// Groves follow all that instances do, but on the triangles of a coarser level, and do not have their places.
func (s *Snapshot) Groves(c terrain.ChunkID, width float64, rules ...FoliageRule) ([]Instance, error) {
	if err := s.checkChunk(c); err != nil {
		return nil, err
	}
	if !(width > 0) || math.IsInf(width, 1) {
		return nil, fmt.Errorf("a grove's width is %g, and must be a positive number of metres", width)
	}
	return s.scatter([]terrain.ChunkID{c}, rules, nil, width)
}

// groveLevel returns the level that groves of a width stand on. For 0, which is single instances, that is max_level.
func (s *Snapshot) groveLevel(width float64) int {
	level := s.Shape().MaxLevel()
	for level > 0 && s.Shape().Spacing(level) < width/4 {
		level--
	}
	return level
}

// LikelyFoliage returns those of some rules whose biomes show on a chunk, so that a query need not try the places of the
// others. It looks at the brushes there, and at a grid of probes × probes points, so it may miss a natural biome that
// fits between those. groveWidth is that of the query for Groves, or 0 for Foliage.
func (s *Snapshot) LikelyFoliage(c terrain.ChunkID, groveWidth float64, rules []FoliageRule) ([]FoliageRule, error) {
	const probes = 22
	if err := s.checkChunk(c); err != nil {
		return nil, err
	}
	var present [256]bool
	var points [probes * probes]terrain.Vec
	var samples [probes * probes]Sample
	for k := range points {
		const stride = terrain.ChunkCells / (probes - 1)
		points[k] = s.Shape().PostPoint(c, k%probes*stride, k/probes*stride)
	}
	// A surface brush that paints no biome changes none. One with conditions may leave any that lies under it.
	levelsAboveFinest := s.Shape().MaxLevel() - s.groveLevel(groveWidth)
	q := pipeline.Query{Level: s.groveLevel(groveWidth), Channels: batch.All, Include: func(p *brush.Primitive) bool {
		_, paints := p.Biome()
		return p.ShowsAt(levelsAboveFinest) && (p.BeforeSurface() || p.Generates() || paints && p.GroundConditions() == nil)
	}}
	s.sample(points[:], gridOrder(probes, len(points)), q, samples[:], nil)
	markBiomes(&present, samples[:])
	for _, p := range s.world.Brushes.Near(nil, s.Shape().ChunkBall(c)) {
		if biome, ok := p.Biome(); ok {
			present[biome] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(rules), func(r FoliageRule) bool {
		return r.Biome >= 0 && r.Biome < len(present) && !present[r.Biome]
	}), nil
}
