package project

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/project/internal/library"
	"example.com/planetview/internal/setting"
	"example.com/planetview/terrain"
)

// SetSettings gives the planet a copy of these settings. It is refused if a brush would no longer be valid.
func (p *Planet) SetSettings(label string, s *terrain.Planet) error {
	return p.change(label, func(ps *planetState) error { return ps.settle(s, nil) })
}

// settle changes the settings and, in the same stroke, those brushes that adapt changes: it returns a changed copy, or
// nil for a brush that stays. It may itself be nil.
func (ps *planetState) settle(given *terrain.Planet, adapt func(*brushes.Brush) *brushes.Brush) error {
	old, oldShape := ps.settings, ps.shape
	s, err := ps.handle.doc.admitSettings(given, old)
	if err != nil || adapt == nil && setting.Equal(s, old) {
		return err
	}
	ps.settings = s
	if shape := terrain.NewShape(s); !shape.Equal(oldShape) {
		ps.shape = shape
	}
	recheck := ps.shape != oldShape || slices.ContainsFunc(old.Biomes, func(b terrain.Biome) bool { return s.BiomeIndex(b.Name) < 0 })
	if recheck || adapt != nil {
		if err := ps.adaptBrushes(adapt); err != nil {
			return err
		}
	}
	if s.TextureClamp != old.TextureClamp {
		if err := ps.reloadMasks(); err != nil && !ps.handle.doc.options.Editor {
			return err
		}
	}
	return nil
}

func (ps *planetState) adaptBrushes(adapt func(*brushes.Brush) *brushes.Brush) error {
	var changed []*brushes.Brush
	for e := range ps.brushes.All() {
		b := e.Brush
		if adapt != nil {
			if c := adapt(b); c != nil {
				b, changed = c, append(changed, c)
			}
		}
		if err := refusal(b.Check(ps.settings, ps.shape)); err != nil {
			return fmt.Errorf("the brush %q would not be valid: %w", cmp.Or(b.Name, b.ID, fmt.Sprint("number ", b.Serial)), err)
		}
	}
	return ps.replace(changed)
}

// admitSettings returns a checked copy with its images loaded. old is nil for a new planet.
func (d *Document) admitSettings(given, old *terrain.Planet) (*terrain.Planet, error) {
	s := setting.Clone(given)
	setting.Tidy(s)
	for _, use := range fileUses(s) {
		*use.reference = library.Tidy(*use.reference)
		use.unload()
	}
	if err := refusal(s.Check()); err != nil {
		return nil, err
	}
	if (old == nil || s.Name != old.Name) && slices.Contains(d.planetNames(), s.Name) {
		return nil, fmt.Errorf("name: another planet is already called %q", s.Name)
	}
	for i := range s.Biomes {
		// A file may name a biome in any case, so a second spelling would change what its brushes mean.
		name := s.Biomes[i].Name
		if old != nil && old.BiomeIndex(name) < 0 && hasBiomeLike(slices.Delete(slices.Clone(s.Biomes), i, i+1), name) {
			return nil, fmt.Errorf("name: another biome is already called %q, but for letter case", name)
		}
	}
	for _, use := range fileUses(s) {
		// A fork of the editor's document must be able to edit a planet whose image was missing already.
		if err := use.load(d.library); err != nil && !d.options.Editor && !namesFile(old, *use.reference) {
			return nil, fmt.Errorf("%s: %q: %w", use.key, *use.reference, err)
		}
	}
	return s, nil
}

func namesFile(p *terrain.Planet, reference string) bool {
	return p != nil && slices.ContainsFunc(fileUses(p), func(use fileUse) bool { return *use.reference == reference })
}

func hasBiomeLike(biomes []terrain.Biome, name string) bool {
	return slices.ContainsFunc(biomes, func(b terrain.Biome) bool { return strings.EqualFold(b.Name, name) })
}

// tune makes one undo step of a change to a copy of the settings.
func (p *Planet) tune(label string, change func(*terrain.Planet)) error {
	s := setting.Clone(p.Settings())
	change(s)
	return p.SetSettings(label, s)
}

// AddBiome adds a copy of a biome, under a name that is free. It is not natural, so that it takes no land yet.
func (p *Planet) AddBiome(b terrain.Biome) (name string, err error) {
	err = p.change("Add biome", func(ps *planetState) (err error) {
		name, err = ps.addBiome(b)
		return err
	})
	return name, err
}

func (ps *planetState) addBiome(b terrain.Biome) (string, error) {
	s, wanted := *ps.settings, cmp.Or(tidyName(b.Name), "Biome")
	b.Name, b.Natural = wanted, false
	for n := 2; hasBiomeLike(s.Biomes, b.Name); n++ {
		b.Name = numbered(wanted, " ", n)
	}
	s.Biomes = append(slices.Clone(s.Biomes), b)
	return b.Name, ps.settle(&s, nil)
}

// BiomeName returns the planet's own spelling of a biome's name, which may be given in another letter case.
func (p *Planet) BiomeName(name string) (string, error) { return findBiome(p.Settings(), name) }

// BiomeUsers lists the brushes that lay down a biome.
func (p *Planet) BiomeUsers(name string) []*brushes.Brush {
	return p.last.where(func(b *brushes.Brush) bool { return b.Biome == name })
}

// RenameBiome renames a biome, and its brushes follow.
func (p *Planet) RenameBiome(from, to string) error {
	to = tidyName(to)
	if from == to {
		return nil
	}
	return p.changeBiome("Rename biome", from, to, func(s *terrain.Planet, i int) { s.Biomes[i].Name = to })
}

// RemoveBiome deletes a biome. Its brushes lay down the replacement instead, or no biome for "".
func (p *Planet) RemoveBiome(name, replacement string) error {
	return p.changeBiome("Delete biome", name, replacement, func(s *terrain.Planet, i int) { s.Biomes = slices.Delete(s.Biomes, i, i+1) })
}

func (p *Planet) changeBiome(label, name, successor string, change func(s *terrain.Planet, index int)) error {
	name, err := findBiome(p.Settings(), name)
	if err != nil {
		return err
	}
	s := setting.Clone(p.Settings())
	change(s, s.BiomeIndex(name))
	return p.change(label, func(ps *planetState) error {
		return ps.settle(s, func(b *brushes.Brush) *brushes.Brush {
			if b.Biome != name {
				return nil
			}
			c := *b
			c.Biome = successor
			return &c
		})
	})
}

// freshSeed is short enough to read and to type.
func freshSeed() *int64 { return new(2 + rand.Int64N(999_998)) }

// RerollContinents gives the continents a new seed of their own.
func (p *Planet) RerollContinents() error {
	if p.Settings().Continents == nil {
		return errors.New("the planet has no continents")
	}
	return p.tune("Reroll continents", func(s *terrain.Planet) { s.Continents.Seed = freshSeed() })
}

// RerollBiomeMap gives the biome map a new seed of its own.
func (p *Planet) RerollBiomeMap() error {
	return p.tune("Reroll biome map", func(s *terrain.Planet) { s.BiomeMap.Seed = freshSeed() })
}

// RerollLayer gives one layer of a biome, or of the planet if biome is −1, a new seed of its own.
func (p *Planet) RerollLayer(biome, layer int) error {
	s := setting.Clone(p.Settings())
	layers := s.Layers
	if biome >= 0 && biome < len(s.Biomes) {
		layers = s.Biomes[biome].Layers
	}
	if biome >= len(s.Biomes) || layer < 0 || layer >= len(layers) {
		return errors.New("there is no such layer")
	}
	layers[layer].Seed = freshSeed()
	return p.SetSettings("Reroll layer", s)
}

// AddPlanet adds a planet with a copy of these settings, under a name that is free.
func (d *Document) AddPlanet(s *terrain.Planet) (*Planet, error) {
	if len(d.current.planets) == maxPlanets {
		return nil, fmt.Errorf("a project has at most the limit of %d planets", maxPlanets)
	}
	named := *s
	named.Name = tidyName(s.Name)
	for n := 2; slices.Contains(d.planetNames(), named.Name); n++ {
		named.Name = numbered(tidyName(s.Name), " ", n)
	}
	settings, err := d.admitSettings(&named, nil)
	if err != nil {
		return nil, err
	}
	ps := &planetState{settings: settings, shape: terrain.NewShape(settings)}
	d.adopt(ps)
	if err := d.edit("Add planet", d.current.withPlanets(append(slices.Clone(d.current.planets), ps))); err != nil {
		return nil, err
	}
	return ps.handle, nil
}

// RemovePlanet deletes a planet with its brushes. Its include files stay on the disk.
func (d *Document) RemovePlanet(p *Planet) error {
	i := d.current.indexOf(p)
	if i < 0 {
		return errPlanetGone
	} else if len(d.current.planets) == 1 {
		return errors.New("a project needs one planet")
	}
	return d.edit("Delete planet", d.current.withPlanets(slices.Delete(slices.Clone(d.current.planets), i, i+1)))
}
