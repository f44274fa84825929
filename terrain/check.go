package terrain

import (
	"fmt"
	"math"
	"slices"

	"example.com/planetview/internal/base/setting"
)

// Problem is a setting with a value that it may not have.
type Problem struct {
	Key     string // as in a project file, from what was checked: "biome[2].layer[0].gain"
	Message string
}

// Error gives the key and the message.
func (p Problem) Error() string { return p.Key + ": " + p.Message }

// Check lists everything that is wrong with the settings.
func (p *Planet) Check() []Problem {
	problems := setting.Check[Problem](p)
	report := func(key, format string, args ...any) {
		problems = append(problems, Problem{Key: key, Message: fmt.Sprintf(format, args...)})
	}
	inRange := problems == nil
	if inRange && p.BiomeMap.Layout == Rings {
		if err := NewShape(p).CheckPlace(p.BiomeMap.Center); err != nil {
			report("biome_map.center", "%v", err)
		}
	}
	if p.Tectonics != nil && p.Continents != nil {
		report("tectonics", "it takes the place of [planet.continents]: remove one of the two")
	}
	if p.Tectonics != nil && p.Shape != Sphere {
		report("tectonics", "it is for spheres, and this world's shape is %q: use [planet.continents]", p.Shape)
	}
	if p.Climate != nil && p.Shape != Sphere {
		report("climate", "it is for spheres, and this world's shape is %q: remove [planet.climate]", p.Shape)
	}
	if p.BiomeMap.Layout == ClimateLayout && p.Climate == nil {
		report("biome_map.layout", "the climate layout needs a climate: add [planet.climate]")
	}
	if !slices.ContainsFunc(p.Biomes, func(b Biome) bool { return b.Natural }) {
		report("biome", "no biome is natural, and a planet needs one that is")
	}
	checkLayers := func(prefix string, layers []Layer) {
		for i := range layers {
			if l := &layers[i]; l.Kind == DEM && l.Mode == DEMReplace && prefix != "" {
				report(fmt.Sprintf("%slayer[%d].mode", prefix, i), "only a planet's own layer can replace the ground: move it to [[planet.layer]]")
			} else if l.Kind == DEM && l.At != nil && inRange {
				if err := NewShape(p).CheckPlace(*l.At); err != nil {
					report(fmt.Sprintf("%slayer[%d].at", prefix, i), "%v", err)
				}
			}
			if problem := layers[i].check(); problem != nil {
				report(fmt.Sprintf("%slayer[%d].%s", prefix, i, problem.Key), "%s", problem.Message)
			}
		}
	}
	checkLayers("", p.Layers)
	p.checkMaterials(report)
	named := map[string]bool{}
	for i := range p.Biomes {
		b, prefix := &p.Biomes[i], fmt.Sprintf("biome[%d].", i)
		if b.Name == "" {
			report(prefix+"name", "a biome needs a name")
		} else if named[b.Name] {
			report(prefix+"name", "another biome is already called %q", b.Name)
		}
		named[b.Name] = true
		checkLayers(prefix, b.Layers)
		for _, problem := range b.checkWhere(p) {
			report(prefix+problem.Key, "%s", problem.Message)
		}
		for k := range b.Foliage {
			for n, c := range b.Foliage[k].Conditions() {
				for _, problem := range c.Check(p) {
					report(fmt.Sprintf("%sfoliage[%d].where[%d].%s", prefix, k, n, problem.Key), "%s", problem.Message)
				}
			}
		}
	}
	return problems
}

// checkWhere applies the rules for a biome's conditions.
func (b *Biome) checkWhere(p *Planet) (problems []Problem) {
	if len(b.Where) > 0 && p.BiomeMap.Layout != ClimateLayout {
		message := `with the %s layout the biomes come before the ground that conditions read: set layout = "climate" in [planet.biome_map], which needs [planet.climate]`
		return []Problem{{Key: "where", Message: fmt.Sprintf(message, p.BiomeMap.Layout)}}
	}
	for i := range b.Where {
		own := []Problem{{Key: "by", Message: `a biome cannot use by = "biome": the weights come from these conditions`}}
		if by := b.Where[i].By; (by == ByWater || by == ByDeposit) && p.Drainage == nil { // brushes, the other source, come later
			own[0].Message = fmt.Sprintf("%s comes from the drainage: add [planet.drainage]", by)
		} else if by != ByBiome {
			own = b.Where[i].Check(p)
		}
		for _, problem := range own {
			problems = append(problems, Problem{Key: fmt.Sprintf("where[%d].%s", i, problem.Key), Message: problem.Message})
		}
	}
	return problems
}

// BiomeIndex returns the index of the biome with exactly that name, or −1.
func (p *Planet) BiomeIndex(name string) int {
	for i := range p.Biomes {
		if p.Biomes[i].Name == name {
			return i
		}
	}
	return -1
}

// The largest magnitudes of a coordinate of a place that nothing else limits.
const maxMetres, maxDegrees = 1e8, 1e6

// CheckPlace returns an error if a coordinate is out of range. A place may lie past the rim of a ring or a disc,
// since a brush there can still reach the world, and an angle round the axis may exceed 180°.
func (s *Shape) CheckPlace(at Place) error {
	names, limits := s.surface.placeLimits()
	for k, x := range at {
		if !(math.Abs(x) <= limits[k]) {
			return fmt.Errorf("%s %v is out of range: the limit is -%.0f to %.0f", names[k], x, limits[k], limits[k])
		}
	}
	return nil
}
