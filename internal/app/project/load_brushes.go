package project

import (
	"fmt"
	"slices"
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project/internal/brushtable"
	"example.com/planetview/internal/app/worldcheck"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/format/toml/syntax"
	"example.com/planetview/terrain"
)

// brushLoader gathers one planet's brushes from the project and its includes.
type brushLoader struct {
	planet  *planetState
	entries []brushtable.Entry
	ids     map[string]brushSource
}

// brushSource is where a brush is written.
type brushSource struct {
	file  *parsedFile
	table syntax.Node
}

// add takes the brushes decoded from an array of tables, in the project itself if inc is nil.
func (l *brushLoader) add(f *parsedFile, tables syntax.Node, list []*brushes.Brush, inc *include) {
	if len(list) == 0 {
		return
	}
	if len(l.ids) == 0 {
		l.ids = make(map[string]brushSource, len(list))
	}
	l.entries = slices.Grow(l.entries, len(list))
	i := 0
	for table := range tables.Children() {
		entry := brushtable.Entry{Brush: list[i]}
		if i++; inc != nil {
			if entry.FileID = inc.id; entry.Brush.Group == "" {
				entry.Brush.Group = inc.group
			}
		}
		l.entries = append(l.entries, entry)
		entry.Brush.Serial = uint64(len(l.entries))
		l.check(f, table, entry.Brush)
	}
}

func (l *brushLoader) check(f *parsedFile, table syntax.Node, b *brushes.Brush) {
	if earlier, repeated := l.ids[b.ID]; repeated {
		f.report(table.Get("id"), "id", fmt.Sprintf("%q is repeated: it is already the id of the brush at %s:%d",
			b.ID, earlier.file.name, earlier.table.Get("id").Line()))
	} else if b.ID != "" {
		l.ids[b.ID] = brushSource{f, table}
	}
	if f.allWarnings {
		f.sources[b] = brushSource{f, table}
	}
	problems := l.planet.checkBrush(b)
	if b.At == nil && b.Path == nil && (f.damaged || table.Get("path").Exists()) { // that has been reported
		problems = slices.DeleteFunc(problems, func(p terrain.Problem) bool { return p.Key == "at" })
	}
	f.reportAll(table, problems, false)
	if b.Texture != "" {
		f.useFile(table, "texture", &b.Texture, func() (err error) {
			if !slices.ContainsFunc(problems, func(p terrain.Problem) bool { return strings.HasPrefix(p.Key, "raw") || p.Key == "texture_range" }) {
				b.Mask, err = f.doc.library.Mask(b, max(l.planet.settings.TextureClamp, 1))
			}
			return err
		})
	}
	for i := range b.Layers {
		if layer := &b.Layers[i]; layer.File != "" {
			f.useFile(table, fmt.Sprintf("layer[%d].file", i), &layer.File, func() error {
				if setting.Check[terrain.Problem](layer) != nil { // that has been reported
					return nil
				}
				return f.doc.loadBrushLayer(layer)
			})
		}
	}
	switch {
	case problems != nil || f.damaged || l.planet.shape == nil:
	case f.allWarnings:
		f.reportAll(table, worldcheck.OfSettings(b, l.planet.settings, l.planet.shape, f.doc.ImageTraits), true)
	case brush.HasOwnWarnings(b.Operation):
		f.reportAll(table, brush.Warnings(b, l.planet.settings, l.planet.shape), true)
	}
}

// checkBrush lists what is wrong with a brush that is not yet shared, after giving its biome the planet's own spelling.
func (ps *planetState) checkBrush(b *brushes.Brush) []terrain.Problem {
	var unknown []terrain.Problem
	biome := b.Biome
	if biome != "" {
		var err error
		if biome, err = findBiome(ps.settings, biome); err != nil {
			unknown = []terrain.Problem{{Key: "biome", Message: err.Error()}}
		}
	}
	if b.Biome = biome; ps.shape == nil {
		return append(setting.Check[terrain.Problem](b), unknown...)
	}
	return append(ground.CheckBrush(b, ps.settings, ps.shape), unknown...)
}

func findBiome(p *terrain.Planet, name string) (string, error) {
	if p.BiomeIndex(name) >= 0 {
		return name, nil
	}
	names := make([]string, len(p.Biomes))
	for i := range p.Biomes {
		names[i] = p.Biomes[i].Name
	}
	i, err := findName("biome", name, names)
	if err != nil {
		return "", err
	}
	return names[i], nil
}
