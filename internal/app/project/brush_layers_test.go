package project

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
)

const layeredBrush = `[[brush]]
id = "a"
at = [0, 0]
affect_height = false

[[brush.layer]]   # the survey
kind  = "heightmap"
file  = "../stamps/ridge.png"
scale = 100
`

func layeredProject(t *testing.T) string {
	return folder(t, "[[planet]]\ninclude = [\"parts/north.toml\"]\n", "parts/north.toml", layeredBrush)
}

func TestABrushsLayerFollowsItsImage(t *testing.T) {
	path := layeredProject(t)
	d, p := open(t, path, Options{Editor: true})
	if d.Poll(); height(p, 0, 0) != 100 || height(p, 5, 0) != 0 {
		t.Fatalf("the heights are %v and %v", height(p, 0, 0), height(p, 5, 0))
	}
	replace(beside(path, "stamps/ridge.png"), grey(4, 51))
	if expect(t, d, Reloaded, "images"); height(p, 0, 0) != 20 || d.Dirty() {
		t.Fatalf("with the new image the height is %v", height(p, 0, 0))
	}
}

func TestABrushsLayersAreSavedCopiedAndPasted(t *testing.T) {
	path := layeredProject(t)
	d, p := open(t, path, Options{})
	change(p, "a", func(b *brushes.Brush) {
		b.EdgeNoise, b.Layers = 5, append(b.Layers, terrain.NewLayer())
		b.Layers[0].Offset, b.Layers[1].Amplitude = 3, 0
	})
	check(d.Save())
	want := strings.Replace(layeredBrush, "false\n", "false\nedge_noise = 5.0\n", 1) + "offset = 3.0\n\n[[brush.layer]]\nkind = \"fbm\"\namplitude = 0.0\n"
	if got := read(beside(path, "parts/north.toml")); got != want {
		t.Errorf("the file is\n%s", got)
	}
	if must(p.Paste(p.Copy(p.BrushByID("a").Serial), "")); height(p, 0, 0) != 206 {
		t.Errorf("under the brush and its copy the height is %v", height(p, 0, 0))
	}
	moved := filepath.Join(filepath.Dir(path), "elsewhere", "moved.toml")
	write(beside(moved, "keep"), "")
	check(d.SaveAs(moved))
	if _, again := open(t, moved, Options{}); height(again, 0, 0) != 206 {
		t.Errorf("saved in another folder, the height is %v", height(again, 0, 0))
	}
}

func TestAFaultInABrushsLayerIsNamedAtItsLine(t *testing.T) {
	for fault, want := range map[string]string{
		"gain = 2":             "world.toml:5: layer[0].gain",
		"kind = \"heightmap\"": "needs a file",
		"file = \"gone.png\"\nkind = \"heightmap\"": "world.toml:5: layer[0].file",
	} {
		_, err := Open(folder(t, "[[planet]]\n[[planet.brush]]\nat = [0, 0]\n[[planet.brush.layer]]\n"+fault+"\n"), Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", fault, err)
		}
	}
}
