package script

import "testing"

func TestScriptsMakeAndPaintMaterials(t *testing.T) {
	const source = `
chalk = add_material(name = "Chalk", base = "builtin:granite", size = 2)
biome("Plains").surface = [{"material": "builtin:sand"}, {"material": chalk, "opacity": 0.2, "where": [{"by": "biome", "biome": "Plains", "range": (0.5, 1)}]}]
add_brush(at = (40, 0), affect_height = False, material = chalk)
chalk.name = "Lime"
biome("Plains").name = "Downs"
print(sample_materials((50, 0)), sample_materials((40, 0)), materials())
remove_material("lime", "builtin:ice")
print(sample_materials((50, 0)), sample_materials((40, 0)), materials())
`
	const want = `{"builtin:sand": 204, "Lime": 51} {"Lime": 255} [material(name = "Lime", base = "builtin:granite", size = 2.0)]
{"builtin:sand": 204, "builtin:ice": 51} {"builtin:ice": 255} []`
	if got, err := try(t.Context(), new(Session), open(t), Options{Source: source}); err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
}
