package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// card is a model of one triangle, whose buffer is cardBuffer and whose texture lies in another folder.
const card = `{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
"accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}, {"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC2"}],
"bufferViews": [{"buffer": 0, "byteLength": 12, "byteStride": 4}], "buffers": [{"uri": "card.bin", "byteLength": 12}],
"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}], "images": [{"uri": "../maps/oak%20leaf.png"}]}`

const (
	cardBuffer = "\x00\x00\x00\x00\x01\x00\x00\x00\x00\x02\x00\x00"
	withCard   = "[[planet]]\n[[planet.biome]]\nname = 'Wood'\n[[planet.biome.foliage]]\nmesh = 'trees/card.gltf'\ndensity = 7.0\n"
)

func TestAModelsSideFilesAreNamedWhenMissingAndFollowed(t *testing.T) {
	path := folder(t, withCard, "trees/card.gltf", card, "trees/card.bin", cardBuffer, "maps/other.png", "")
	// The first release read no side files, so a project of that time may well lack them.
	if d, p := open(t, path, Options{}); p.Settings().Biomes[0].Foliage[0].Model == nil || !strings.Contains(fmt.Sprint(d.Warnings()), "../maps/oak leaf.png") {
		t.Errorf("without its texture, the warnings are %v", d.Warnings())
	}
	d, p := open(t, path, Options{Editor: true})
	d.Poll()
	if rule := p.Settings().Biomes[0].Foliage[0]; rule.Density != 7 || d.FileProblem(rule.Mesh) == nil {
		t.Fatalf("the rule is %+v, with no problem", rule)
	}
	for _, shade := range []uint8{200, 90} {
		replace(beside(path, "maps/oak leaf.png"), grey(2, shade))
		expect(t, d, Reloaded, "images")
		if got := p.Settings().Biomes[0].Foliage[0].Model.Colors[0][0]; got != shade || d.FileProblem("trees/card.gltf") != nil {
			t.Fatalf("its shade is %d, want %d", got, shade)
		}
	}
	replace(beside(path, "trees/card.bin"), "short")
	if expect(t, d, Broken, "card.bin"); p.Settings().Biomes[0].Foliage[0].Model == nil || !slices.Contains(d.Files(), beside(path, "trees/card.bin")) {
		t.Error("the last good model is gone, or its buffer is not among the project's files")
	}
}

func TestImportingAModelBringsItsSideFilesAndOverwritesNothing(t *testing.T) {
	d, _ := open(t, folder(t, "[[planet]]\n"), Options{})
	for _, c := range []struct {
		shade uint8
		want  string
	}{{10, "models/trees/card.gltf"}, {10, "models/trees/card.gltf"}, {20, "models/card/trees/card.gltf"}} {
		pack := filepath.Dir(folder(t, "", "trees/card.gltf", card, "trees/card.bin", cardBuffer, "maps/oak leaf.png", grey(2, c.shade)))
		reference := must(d.Import(filepath.Join(pack, "trees", "card.gltf")))
		check(os.RemoveAll(pack))
		if model, err := d.library.Model(reference); reference != c.want || err != nil || model.Colors[0][0] != c.shade {
			t.Errorf("it is at %s, want %s: %v", reference, c.want, err)
		}
	}
}

func TestMemoryToOpenCountsAModelsTexturesOnce(t *testing.T) {
	const side, prop = 512, "[[planet.prop]]\nat = [0, 0]\nmesh = 'trees/card.gltf'\n"
	for _, text := range []string{withCard, "[[planet]]\n" + prop, withCard + prop + prop} {
		path := folder(t, text, "trees/card.gltf", card, "trees/card.bin", cardBuffer, "maps/oak leaf.png", grey(side, 1))
		if copies := MemoryToOpen(path) / (4 * side * side); copies < 3 || copies > 3.1 { // one is kept, and two are for reading
			t.Errorf("%q takes %.2f times its texture", text, copies)
		}
	}
}

func TestUnreadFilesAreThoseStillInUse(t *testing.T) {
	const prop = "[[planet.prop]]\nat = [0, 0]\nmesh = "
	text := withCard + "[[planet.material]]\nname = 'A'\nalbedo = 'lost.png'\nheight = 'here.png'\n" +
		prop + "'gone.glb'\n" + prop + "'gone.glb'\n" + prop + "'hidden.glb'\nenabled = false\n" + prop + "'builtin:rock'\n"
	_, p := open(t, folder(t, text, "here.png", grey(2, 1)), Options{Editor: true})
	if got := p.UnreadFiles(); !slices.Equal(got, []string{"gone.glb", "lost.png", "trees/card.gltf"}) {
		t.Errorf("they are %q", got)
	}
}
