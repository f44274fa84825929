package project

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project/internal/library"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

// SetSettings gives the planet a copy of these settings. It is refused if a brush or a prop would no longer be valid.
func (p *Planet) SetSettings(label string, s *terrain.Planet) error {
	return p.change(label, func(ps *planetState) error { return ps.applySettings(s, nil) })
}

// applySettings changes the settings and the brushes in one edit. adapt, which may be nil, returns a changed copy of a
// brush, or nil to keep it.
func (ps *planetState) applySettings(given *terrain.Planet, adapt func(*brushes.Brush) *brushes.Brush) error {
	old, oldShape := ps.settings, ps.shape
	s, err := ps.handle.doc.validatedSettings(given, old)
	if err != nil || adapt == nil && setting.Equal(s, old) {
		return err
	}
	ps.settings = s
	if shape := terrain.NewShape(s); !shape.Equal(oldShape) {
		ps.shape = shape
	}
	recheck := ps.shape != oldShape || slices.ContainsFunc(old.Biomes, func(b terrain.Biome) bool { return s.BiomeIndex(b.Name) < 0 })
	recheck = recheck || slices.ContainsFunc(old.Materials, func(m terrain.GroundMaterial) bool { return s.MaterialIndex(m.Name) < 0 })
	// What the brushes' conditions can read depends on these.
	recheck = recheck || old.Climate != nil && s.Climate == nil || old.Drainage != nil && s.Drainage == nil || old.BiomeMap.Layout != s.BiomeMap.Layout
	if recheck || adapt != nil {
		if err := ps.adaptBrushes(adapt); err != nil {
			return err
		}
	}
	if ps.shape != oldShape {
		if err := ps.checkProps(); err != nil {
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
		b := e.Item
		if adapt != nil {
			if c := adapt(b); c != nil {
				b, changed = c, append(changed, c)
			}
		}
		if err := problemsError(ground.CheckBrush(b, ps.settings, ps.shape)); err != nil {
			return fmt.Errorf("the brush %q would not be valid: %w", cmp.Or(b.Name, b.ID, fmt.Sprint("number ", b.Serial)), err)
		}
	}
	return ps.brushEditor().replace(changed)
}

// validatedSettings returns a checked copy with its images loaded. old is nil for a new planet.
func (d *Document) validatedSettings(given, old *terrain.Planet) (*terrain.Planet, error) {
	s := setting.Clone(given)
	setting.Normalize(s)
	respellBiomes(s)
	for _, use := range fileUses(s) {
		*use.reference = library.NormalizeReference(*use.reference)
		use.unload()
	}
	if err := problemsError(s.Check()); err != nil {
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

// editSettings makes one undo step of a change to a copy of the settings.
func (p *Planet) editSettings(label string, change func(*terrain.Planet)) error {
	s := setting.Clone(p.Settings())
	change(s)
	return p.SetSettings(label, s)
}
