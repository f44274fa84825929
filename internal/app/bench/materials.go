package bench

import (
	"context"
	"math"
	"slices"
	"time"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

// eightSurfaces is a mountain biome's, in which each rule leaves some ground to those beneath it.
func eightSurfaces() (list []terrain.Surface) {
	where := func(by terrain.Measure, low, high, fade float64) terrain.Condition {
		return terrain.Condition{By: by, Range: [2]float64{max(low, -1e15), min(high, 1e15)}, Fade: fade}
	}
	add := func(material string, conditions ...terrain.Condition) {
		list = append(list, terrain.Surface{Material: setting.Builtin + material, Opacity: 1, Where: conditions})
	}
	inf := math.Inf(1)
	add("grass")
	add("dry_grass", where(terrain.ByNoise, 0, 0.35, 0.1))
	add("moss", where(terrain.ByAspect, 315, 45, 25), where(terrain.BySlope, 8, 90, 5))
	add("dirt", where(terrain.ByCurvature, 0.02, inf, 0.02))
	add("sand", where(terrain.ByHeight, -3, 2.5, 2))
	add("scree", where(terrain.BySlope, 28, 38, 4), where(terrain.ByHeight, 60, inf, 40))
	add("snow", where(terrain.ByTemperature, -inf, -2, 4), where(terrain.BySlope, 0, 45, 8))
	add("granite", where(terrain.BySlope, 38, 90, 4))
	return list
}

// materials builds the same chunks of terra, given a climate, with no surfaces and with eight in every biome.
func (s *session) materials() error {
	p, err := s.preset("terra")
	if err != nil {
		return err
	}
	var snapshots [2]*ground.Snapshot
	for k, surfaces := range [][]terrain.Surface{nil, eightSurfaces()} {
		settings := setting.Clone(p.Settings())
		settings.Climate = new(terrain.NewPlanetClimate())
		for i := range settings.Biomes {
			settings.Biomes[i].Surfaces = surfaces
		}
		planet, err := ground.Compile(settings, nil)
		if err != nil {
			return err
		}
		if snapshots[k], err = planet.Exact(context.Background()); err != nil {
			return err
		}
	}
	shape, cover := p.Shape(), make([]ground.Cover, postCount)
	builds := [3]func(terrain.ChunkID){
		func(c terrain.ChunkID) { snapshots[0].Posts(c) },
		func(c terrain.ChunkID) { snapshots[0].PostsWithCover(c).CopyCover(cover) },
		func(c terrain.ChunkID) { snapshots[1].PostsWithCover(c).CopyCover(cover) },
	}
	// times takes the builds in turn in each round, so that all see the machine in the same state.
	times := func(level int) (each [len(builds)]time.Duration) {
		chunks := spreadChunks(shape, s.count(40), func(int) int { return level })
		var rounds [len(builds)][]time.Duration
		for k := range len(builds) * s.count(15) {
			took, _ := cpuTimeOf(func() error {
				for _, c := range chunks {
					builds[k%len(builds)](c)
				}
				return nil
			})
			rounds[k%len(builds)] = append(rounds[k%len(builds)], took/time.Duration(len(chunks)))
		}
		for k := range each {
			each[k] = slices.Min(rounds[k])
		}
		return each
	}
	finest, coarse := times(shape.MaxLevel()), times(shape.MaxLevel()-3)
	s.addTime("eight_rules", "what eight surface rules add to a finest chunk of terra with none; mean", finest[2]-finest[1], atMost(0.03))
	s.addTime("eight_rules_coarse", "the same, three levels up", coarse[2]-coarse[1], atMost(0.03))
	s.addTime("no_rules", "what the materials of the biomes' tables add to a finest chunk without materials", finest[1]-finest[0], nil)
	return nil
}
