package worldmap

// Coverage is the fractions of a planet's area that land and each biome cover.
type Coverage struct {
	Land   float64            // of the world, 0..1
	Biomes map[string]float64 // of the land, by name; they sum to 1 if there is any
}

func (s *sampleGrid) coverage() Coverage {
	var world, land float64
	biomes := s.snapshot.Settings().Biomes
	areas := make([]float64, len(biomes))
	for y := range s.height {
		area := s.areaWeight(s.pixelUV(0, y).y)
		for x := range s.width {
			sample := s.at(x, y)
			if !sample.Hole {
				world += area
			}
			if isLand(sample) {
				land += area
				for _, pair := range sample.Paint {
					areas[pair.Biome] += area * float64(pair.Weight) / 255
				}
			}
		}
	}
	coverage := Coverage{Biomes: map[string]float64{}}
	if land > 0 {
		coverage.Land = land / world
		for i, area := range areas {
			coverage.Biomes[biomes[i].Name] = area / land
		}
	}
	return coverage
}
