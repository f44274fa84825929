package ui_test

import (
	"strings"
	"testing"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/uitest"
)

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in %q", part, text)
		}
	}
}

// answerFileDialog types a path into the file dialog that is open.
func answerFileDialog(w *uitest.Window, path string) { w.Type(path + "\n") }

func TestRerollsChangeOneSeedEach(t *testing.T) {
	w := startSmall(t, "[[planet.biome.layer]]\n[[planet.biome.layer]]\n")
	w.Click("tab.Planet", "planet.continents.on")
	for _, reroll := range []struct {
		clicks []string
		seed   func(*terrain.Planet) **int64
	}{
		{[]string{"planet.reroll_continents.button"}, func(p *terrain.Planet) **int64 { return &p.Continents.Seed }},
		{[]string{"planet.reroll_biomes.button"}, func(p *terrain.Planet) **int64 { return &p.BiomeMap.Seed }},
		{
			[]string{"menu.Planet", "planet.reroll_layer", "planet.reroll_layer/Desert, layer 2"},
			func(p *terrain.Planet) **int64 { return &p.Biomes[1].Layers[1].Seed },
		},
	} {
		before := planetSettings(w)
		w.Click(reroll.clicks...)
		after := setting.Clone(planetSettings(w))
		if *reroll.seed(after) == nil {
			t.Fatalf("%s gave no seed", reroll.clicks)
		}
		if *reroll.seed(after) = nil; !setting.Equal(before, after) {
			t.Errorf("%s changed more than its seed", reroll.clicks)
		}
	}
	wantSteps(t, w, 4)
}

func TestReseatingAsksBeforeItLowersAPlatform(t *testing.T) {
	w := startSmall(t, "[[planet.brush]]\nat = [5.0, 90.0]\nradius = 50.0\noperation = \"flatten\"\nflatten_height = 70.0\n")
	w.Keys("ctrl+a")
	w.Click("menu.Planet", "planet.reseat")
	waitForControl(w, "reseat.Re-seat anyway")
	wantSteps(t, w, 0)
	w.SaveScreenshot("reseat")
	w.Click("reseat.Re-seat anyway")
	w.WaitIdle()
	wantNear(t, "the re-seated height", last(t, w).FlattenHeight, plains, 0.01)
}

func TestResizingHeightmapsAndReseating(t *testing.T) {
	w := startSmall(t, "[[planet.brush]]\nat = [5.0, 90.0]\nradius = 50.0\noperation = \"flatten\"\nflatten_height = 10.0\n")
	w.Click("tab.Planet", "planet.resize.button")
	w.SaveScreenshot("resize")
	w.Enter("resize.radius", "2 km")
	if b := last(t, w); planetSettings(w).Radius != 2000 || b.Radius != 100 || *b.At != (terrain.Place{5, 90}) {
		t.Fatalf("scaled to %v m, the brush is %v m at %v", planetSettings(w).Radius, b.Radius, *b.At)
	}
	w.Click("planet.resize.button")
	w.Choose("resize.mode", "Keep sizes")
	w.Enter("resize.radius", "1500")
	w.Enter("planet.radius", "1200")
	if planetSettings(w).Radius != 1200 || last(t, w).Radius != 100 {
		t.Fatalf("resized to %v m, the brush is %v m", planetSettings(w).Radius, last(t, w).Radius)
	}
	wantSteps(t, w, 3)

	path := besideProject(w, "step.png")
	writeGrey(t, path, 255)
	w.Click("planet.section.layers", "planet.add_heightmap.button")
	answerFileDialog(w, path)
	const raised = 2*plains + 1200/20
	w.WaitFor("the heightmap", func(e *editor.Editor) bool { return !e.Session.Snapshot().Approximate() })
	wantNear(t, "the ground under the heightmap", sample(w, terrain.Place{-30, 90}).Height, raised, 0.01)
	if file := planetSettings(w).Layers[0].File; file != "step.png" {
		t.Errorf("the layer names %q", file)
	}

	w.Keys("ctrl+a")
	w.Click("menu.Planet", "planet.reseat")
	w.WaitIdle()
	wantNear(t, "the re-seated height", last(t, w).FlattenHeight, raised, 0.01)
	wantSteps(t, w, 5)

	write(t, path+".png", "no image")
	w.Click("planet.add_heightmap.button")
	answerFileDialog(w, path+".png")
	waitForControl(w, "planet.layer[1].problem")
	w.SaveScreenshot("planet-layers")
}
