package project

import (
	"slices"
	"strings"
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

const materialProject = `
[[planet]]
texture_clamp = 8

[[planet.material]]
name = "Chalk"
albedo = "chalk.png"
roughness = "packed.png"
occlusion = "packed.png"

[[planet.biome]]
name = "Plains"

[[planet.biome.surface]]
material = "builtin:grass"

[[planet.biome.surface]]
material = "Chalk"
where = [{ by = "biome", biome = "Plains", range = [0.5, 1.0] }]

[[planet.brush]]
id = "quarry"
at = [0.0, 0.0]
material = "Chalk"
`

func chalkOf(s *ground.Snapshot) ground.Material {
	palette := s.Palette()
	return palette[slices.IndexFunc(palette, func(m ground.Material) bool { return m.Name == "Chalk" })]
}

func TestMapsAreLoadedFollowedOnDiskAndCached(t *testing.T) {
	path := folder(t, materialProject, "chalk.png", grey(16, 255), "packed.png", grey(4, 51))
	d, p := open(t, path, Options{})
	before := p.Ground().Snapshot()
	if m := chalkOf(before); m.Maps.Albedo.Width != 8 || m.Maps.Roughness != m.Maps.Occlusion || m.Mean[0] != 1 || m.Roughness != 0.2 {
		t.Fatalf("got %+v", m)
	}
	write(beside(path, "chalk.png"), grey(2, 0))
	d.library.Invalidate(false)
	if changed, err := d.reloadImages("Reload"); !changed || err != nil {
		t.Fatal(changed, err)
	}
	after := p.Ground().Snapshot()
	if changes := after.ChangesSince(before.Revision()); chalkOf(after).Mean[0] != 0 || changes.Everything || changes.Regions != nil {
		t.Errorf("after a new albedo the mean is %v, and the journal has %+v", chalkOf(after).Mean, changes)
	}
	cached := chalkOf(must(ground.Read(cache(t, &ground.Scene{Planets: []*ground.Planet{p.Ground()}}))).Planets[0].Snapshot())
	if cached.Maps.Albedo.Hash() != chalkOf(after).Maps.Albedo.Hash() || cached.Maps.Roughness != cached.Maps.Occlusion || cached.Roughness != 0.2 {
		t.Errorf("the cache has %+v", cached)
	}
}

func TestAMissingOrDamagedMapIsNamedAndLosesNoSetting(t *testing.T) {
	path := folder(t, materialProject, "packed.png", grey(4, 51)[:40])
	if _, err := Open(path, Options{}); err == nil || !strings.Contains(err.Error(), `"chalk.png"`) || !strings.Contains(err.Error(), `"packed.png"`) {
		t.Errorf("got %v", err)
	}
	d, p := open(t, path, Options{Editor: true})
	check(p.RenameMaterial("Chalk", "Lime"))
	if m := p.Settings().Materials[0]; m.Albedo != "chalk.png" || m.Occlusion != "packed.png" || d.FileProblem(m.Albedo) == nil || d.FileProblem(m.Occlusion) == nil {
		t.Errorf("the material is %+v", m)
	}
}

func TestWrongMaterialsAreNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"material = \"Chalk\"\nwhere", "material = \"Chalc\"\nwhere", `no material called "Chalc"; did you mean "Chalk"?`},
		{"0.0]\nmaterial = \"Chalk\"", "0.0]\nmaterial = \"granite\"", `did you mean "builtin:granite"?`},
		{"builtin:grass", "builtin:gras", `did you mean "grass"?`},
		{"[[planet.biome]]", "[[planet.material]]\nname = \"chalk\"\n[[planet.biome]]", `another material is already called "Chalk"`},
		{`by = "biome", biome = "Plains"`, `by = "rain"`, "add [planet.climate]"},
		{`albedo = "chalk.png"`, `albedo = "builtin:sand"`, "name that as base"},
		{`albedo = "chalk.png"`, `base = "builtin:chalk"`, "no built-in material"},
		{`material = "builtin:grass"`, ``, "material"},
	} {
		path := folder(t, strings.Replace(materialProject, c[0], c[1], 1), "chalk.png", grey(1, 0), "packed.png", grey(1, 0))
		if _, err := Open(path, Options{}); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s the error is %v, want %s", c[1], err, c[2])
		}
	}
}

func TestSurfacesAndBrushesFollowANewName(t *testing.T) {
	path := folder(t, materialProject, "chalk.png", grey(1, 0), "packed.png", grey(1, 0))
	d, p := open(t, path, Options{})
	if name := must(p.AddMaterial(terrain.GroundMaterial{Name: "chalk", Detail: terrain.NoDetail})); name != "chalk 2" {
		t.Errorf("a second chalk is called %q", name)
	}
	check(p.RenameMaterial("Chalk", `"Lime"`))
	check(p.RenameBiome("Plains", "Downs"))
	if p.RenameMaterial(`"Lime"`, "Chalk 2") == nil {
		t.Error("two materials have one name")
	}
	check(d.Save())
	_, saved := open(t, path, Options{})
	if s := saved.Settings().Biomes[0].Surfaces[1]; s.Material != `"Lime"` || s.Where[0].Biome != "Downs" || saved.BrushByID("quarry").Material != `"Lime"` {
		t.Fatalf("the file is\n%s", read(path))
	}
	without := *p.Settings()
	without.Materials, without.Biomes = nil, []terrain.Biome{terrain.NewBiome()}
	if err := p.SetSettings("", &without); err == nil || !strings.Contains(err.Error(), "quarry") {
		t.Errorf("taking away a brush's material gives %v", err)
	}
	check(p.RemoveMaterial(`"Lime"`, ""))
	if len(p.Settings().Biomes[0].Surfaces) != 1 || p.BrushByID("quarry").Material != "" {
		t.Errorf("the surfaces are %+v", p.Settings().Biomes[0].Surfaces)
	}
}

func TestANumberForRoughnessNamesTheKeyThatTakesOne(t *testing.T) {
	_, err := Open(folder(t, "[[planet]]\n[[planet.material]]\nname = 'A'\nroughness = 0.5\n"), Options{})
	if err == nil || !strings.Contains(err.Error(), "plain_roughness") {
		t.Errorf("the error is %v", err)
	}
}

func TestMaterialsAndConditionsMayNameInAnotherCase(t *testing.T) {
	const text = `[[planet]]
material = [{ name = "Chalk" }]
brush = [{ at = [0, 0], material = "Chalk", where = [{ by = "biome", biome = "Forêt", range = [0.5, 1] }] }]
[[planet.biome]]
name = "Forêt"
surface = [{ material = "builtin:grass" }, { material = "Chalk", where = [{ by = "biome", biome = "Forêt", range = [0.9, 1] }] }]
foliage = [{ where = [{ by = "biome", biome = "Forêt", range = [0.9, 1] }] }]
`
	typed := strings.NewReplacer(`l = "Chalk"`, `l = "CHALK"`, `biome = "Forêt"`, "biome = \"fore\u0302t\"", "builtin:grass", "Builtin:Grass").Replace(text)
	path := folder(t, typed)
	clean, _ := open(t, folder(t, text), Options{})
	d, _ := open(t, path, Options{})
	if check(d.Save()); !sameData(d, clean) || read(path) != typed {
		t.Errorf("it reads otherwise than the clean file, or was saved as\n%s", read(path))
	}
}
