package ground_test

import (
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func TestACacheKeepsAModelsMaterialsAndStoresEqualTexturesOnce(t *testing.T) {
	settings := terrain.NewPlanet()
	for _, model := range []*terrain.Model{testworld.RichModel(), testworld.Canopy()} {
		rule := setting.New[terrain.Foliage]()
		rule.Mesh, rule.Model = "tree.gltf", model
		settings.Biomes[0].Foliage = append(settings.Biomes[0].Foliage, rule)
	}
	scene, err := ground.Read(cacheOf(t, compile(t, &settings)))
	must(t, err)
	rules := scene.Planets[0].Snapshot().Settings().Biomes[0].Foliage
	if rich := rules[0].Model; !testworld.SameModel(rich, testworld.RichModel()) || !testworld.SameModel(rules[1].Model, testworld.Canopy()) {
		t.Errorf("it comes back as %+v", rich)
	}
	if rules[0].Model.Parts[0].Material.BaseColorMap.Texture != rules[1].Model.Parts[0].Material.BaseColorMap.Texture {
		t.Error("two models have their own copies of one texture")
	}
}
