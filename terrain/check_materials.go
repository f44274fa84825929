package terrain

import (
	"fmt"
	"slices"
	"strings"

	"example.com/planetview/internal/base/builtin"
	"example.com/planetview/internal/base/setting"
)

// NoMaterial is the material of a brush that paints none, even if it is a road. No material may have that name.
const NoMaterial = "none"

// CheckMaterial returns an error unless a name is that of one of the planet's materials, or builtin:NAME.
func (p *Planet) CheckMaterial(name string) error {
	if p.MaterialIndex(name) >= 0 {
		return nil
	}
	if builtin.Is(name) {
		_, err := builtin.Index(name)
		return err
	}
	var names []string
	for i := range p.Materials {
		names = append(names, p.Materials[i].Name)
	}
	hint := setting.Suggest(name, names)
	if nearest := setting.Nearest(name, builtin.Names()); hint == "" && nearest != "" {
		hint = fmt.Sprintf("; did you mean %q?", setting.Builtin+nearest)
	} else if hint == "" {
		hint = ": add a [[planet.material]] of that name, or use builtin:NAME"
	}
	return fmt.Errorf("the planet has no material called %.60q%s", name, hint)
}

// checkMaterials applies the rules for the materials, and for the surfaces that name them.
func (p *Planet) checkMaterials(report func(key, format string, args ...any)) {
	for i := range p.Materials {
		m, prefix := &p.Materials[i], fmt.Sprintf("material[%d].", i)
		alike := func(other GroundMaterial) bool { return strings.EqualFold(other.Name, m.Name) }
		switch {
		case m.Name == "":
			report(prefix+"name", "a material needs a name")
		case builtin.Is(m.Name):
			report(prefix+"name", "names that start with builtin: are taken; to start from a built-in material, write base = %.60q", m.Name)
		case strings.EqualFold(m.Name, NoMaterial):
			report(prefix+"name", "%q is how a road paints no material: choose another name", NoMaterial)
		case slices.ContainsFunc(p.Materials[:i], alike):
			report(prefix+"name", "another material is already called %q", p.Materials[slices.IndexFunc(p.Materials, alike)].Name)
		}
		if m.Base != "" {
			if _, err := builtin.Index(m.Base); err != nil {
				report(prefix+"base", "%v", err)
			}
		}
	}
	for i := range p.Biomes {
		for k, s := range p.Biomes[i].Surfaces {
			prefix := fmt.Sprintf("biome[%d].surface[%d].", i, k)
			if err := p.CheckMaterial(s.Material); err != nil {
				report(prefix+"material", "%v", err)
			}
			for n, c := range s.Where {
				for _, problem := range c.Check(p) {
					report(fmt.Sprintf("%swhere[%d].%s", prefix, n, problem.Key), "%s", problem.Message)
				}
			}
		}
	}
}
