package project

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

// numbered gives "name", "name 2", "name 3" and so on.
func numbered(name, separator string, n int) string {
	if n == 1 {
		return name
	}
	return fmt.Sprintf("%s%s%d", name, separator, n)
}

func normalizeName(name string) string {
	word, _ := (&setting.Setting{}).NormalizeText(name)
	return word
}

// fileName makes of any text a name that is one plain file on every system.
func fileName(text string) string {
	name := strings.Trim(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '_' {
			return r
		}
		return '-'
	}, fmt.Sprintf("%.40s", text)), "-")
	if name == "" || reservedOnWindows.MatchString(name) {
		return "group-" + name
	}
	return name
}

var reservedOnWindows = regexp.MustCompile(`^(?i:con|prn|aux|nul|com\d|lpt\d)$`)

// sameName ignores letter case, and whether an accent is a character of its own, as it is in text from macOS.
func sameName(a, b string) bool { return strings.EqualFold(norm.NFC.String(a), norm.NFC.String(b)) }

// findName returns the index of the name that is meant: the very same, or the only one that is a sameName.
// The error calls the names by their kind, such as "biome".
func findName(kind, name string, names []string) (int, error) {
	if i := slices.Index(names, name); i >= 0 {
		return i, nil
	}
	alike := func(other string) bool { return sameName(other, strings.TrimSpace(name)) }
	first := slices.IndexFunc(names, alike)
	if first < 0 {
		hint := setting.Suggest(name, names)
		if len(names) == 0 {
			hint = "; there are none"
		} else if hint == "" {
			hint = fmt.Sprintf("; there is only %.200s", strings.Trim(fmt.Sprintf("%q", names), "[]"))
		}
		return 0, fmt.Errorf("unknown %s %.60q%s", kind, name, hint)
	}
	if second := slices.IndexFunc(names[first+1:], alike); second >= 0 {
		return 0, fmt.Errorf("%s %q could be %q or %q", kind, name, names[first], names[first+1+second])
	}
	return first, nil
}

// respellMaterial corrects the letter case of a material's name, where only one matches. The checks report any other.
func respellMaterial(p *terrain.Planet, name *string) {
	if *name == "" || p.MaterialIndex(*name) >= 0 {
		return
	}
	if lower := strings.ToLower(*name); lower == terrain.NoMaterial || strings.HasPrefix(lower, setting.Builtin) {
		*name = lower
	} else if i := slices.IndexFunc(p.Materials, func(m terrain.GroundMaterial) bool { return sameName(m.Name, *name) }); i >= 0 {
		*name = p.Materials[i].Name
	}
}

// respellConditions does the same for the biomes that conditions name.
func respellConditions(p *terrain.Planet, where []terrain.Condition) {
	for i := range where {
		if where[i].Biome == "" {
			continue
		}
		if name, err := findBiome(p, where[i].Biome); err == nil {
			where[i].Biome = name
		}
	}
}

// respellBiomes does both for the biomes' surfaces and foliage rules.
func respellBiomes(p *terrain.Planet) {
	for i := range p.Biomes {
		for k := range p.Biomes[i].Surfaces {
			surface := &p.Biomes[i].Surfaces[k]
			respellMaterial(p, &surface.Material)
			respellConditions(p, surface.Where)
		}
		for _, rule := range p.Biomes[i].Foliage {
			respellConditions(p, rule.Conditions())
		}
	}
}
