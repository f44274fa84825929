// Package builtin lists the materials that a project can name as "builtin:NAME". Their maps are in assets, whose
// generator scales each to the averages given here, so the runtime knows a material's colour without decoding a picture.
package builtin

import (
	"fmt"
	"slices"
	"strings"

	"example.com/planetview/internal/base/setting"
)

// A Material is what the runtime knows of a built-in material.
type Material struct {
	Name      string
	Size      float64    // metres a repeat
	Color     [3]float64 // sRGB of the albedo's mean in linear light
	Roughness float64    // the mean of its map
}

// Materials lists them all: plants, soils, loose stone, rock, and the rest.
var Materials = []Material{
	{"grass", 2, [3]float64{0.36, 0.44, 0.2}, 0.75},
	{"dry_grass", 2, [3]float64{0.6, 0.53, 0.34}, 0.8},
	{"forest_floor", 2, [3]float64{0.38, 0.29, 0.19}, 0.85},
	{"moss", 2, [3]float64{0.39, 0.41, 0.24}, 0.92},
	{"dirt", 2, [3]float64{0.45, 0.36, 0.27}, 0.93},
	{"mud", 3, [3]float64{0.33, 0.27, 0.21}, 0.5},
	{"cracked_clay", 2.5, [3]float64{0.68, 0.6, 0.49}, 0.88},
	{"sand", 2.5, [3]float64{0.78, 0.69, 0.52}, 0.9},
	{"gravel", 2, [3]float64{0.51, 0.48, 0.44}, 0.78},
	{"scree", 4, [3]float64{0.49, 0.47, 0.44}, 0.86},
	{"granite", 8, [3]float64{0.5, 0.48, 0.45}, 0.8},
	{"layered_rock", 10, [3]float64{0.58, 0.48, 0.38}, 0.86},
	{"basalt", 6, [3]float64{0.27, 0.26, 0.26}, 0.8},
	{"snow", 4, [3]float64{0.93, 0.95, 0.97}, 0.65},
	{"ice", 6, [3]float64{0.66, 0.78, 0.85}, 0.25},
	{"asphalt", 2, [3]float64{0.29, 0.29, 0.29}, 0.85},
	{"regolith", 4, [3]float64{0.45, 0.44, 0.43}, 0.97},
}

// Names lists the materials' names, without "builtin:".
func Names() []string {
	names := make([]string, len(Materials))
	for i, m := range Materials {
		names[i] = m.Name
	}
	return names
}

var underscores = strings.NewReplacer("-", "_", " ", "_")

// Find returns the material of a name without "builtin:", in any case, with hyphens or spaces for its underscores.
func Find(name string) (Material, error) {
	folded := underscores.Replace(strings.ToLower(strings.TrimSpace(name)))
	i := slices.IndexFunc(Materials, func(m Material) bool { return m.Name == folded })
	if i < 0 {
		return Material{}, fmt.Errorf("there is no built-in material %q: choose from %s%s", name, strings.Join(Names(), ", "), setting.Suggest(folded, Names()))
	}
	return Materials[i], nil
}

// Is reports whether a name starts with "builtin:", in any case.
func Is(name string) bool { return strings.HasPrefix(strings.ToLower(name), setting.Builtin) }

// Index returns the place in Materials of a name that Find knows, with or without "builtin:".
func Index(name string) (int, error) {
	if Is(name) {
		name = name[len(setting.Builtin):]
	}
	m, err := Find(name)
	return slices.Index(Materials, m), err
}
