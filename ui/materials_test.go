package ui_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/uitest"
)

// textureFolder writes plain maps into a new folder, under the names that Poly Haven gives them.
func textureFolder(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	for kind, c := range map[string]color.RGBA{"diff": {200, 30, 30, 255}, "nor_dx": {128, 128, 255, 255}, "arm": {255, 230, 0, 255}, "metal": {A: 255}} {
		picture, file := image.NewRGBA(image.Rect(0, 0, 8, 8)), new(bytes.Buffer)
		draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
		if err := png.Encode(file, picture); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(folder, "red_brick_"+kind+"_1k.png"), file.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func surfaceMaterials(w *uitest.Window) (names []string) {
	for _, s := range planetSettings(w).Biomes[0].Surfaces {
		names = append(names, s.Material)
	}
	return names
}

func TestADroppedFolderIsPaintedLaidRenamedAndDeleted(t *testing.T) {
	w, folder := startSmall(t, ""), textureFolder(t)
	w.Do(func(e *editor.Editor) { e.Files.Drop([]string{folder}) })
	w.Find("import_textures.unused/red_brick_metal_1k.png")
	m := planetSettings(w).Materials[0]
	if m.Name != "Red brick" || m.Albedo != "materials/Red_brick/red_brick_diff_1k.png" || !m.NormalDirectX || m.Roughness != m.Occlusion || m.Maps.Roughness == nil {
		t.Fatalf("the material is %+v", m)
	}
	w.Click("import_textures.Paint it")
	w.Drag(w.ViewportPixel(-20, 0), w.ViewportPixel(20, 0))
	w.Find("material.thumbnail/Red brick")
	tile := w.Find("materials.tile/Red brick")
	if c := w.Screenshot().RGBAAt(tile.X, tile.Y); c.R < 2*c.G {
		t.Errorf("its thumbnail is %v", c)
	}

	w.Click("tab.Biomes", "biomes.page.Look", "biome.convert", "biome.surface[0]")
	w.Choose("biome.surface[0].material", "Red brick")
	w.Enter("material.name", "Wall")
	if names, b := surfaceMaterials(w), w.Brushes()[0]; names[0] != "Wall" || names[len(names)-1] != "Plains rock" || b.Material != "Wall" || b.AffectHeight {
		t.Fatalf("the surfaces are %q, and the stroke %+v", names, b)
	}

	if err := os.Remove(filepath.Join(filepath.Dir(w.File), m.Albedo)); err != nil {
		t.Fatal(err)
	}
	w.WaitFor("the missing file", func(*editor.Editor) bool { return uitest.Shown("material.problem/Wall") })
	w.Find("biome.surface[0].problem/0")

	before := surfaceMaterials(w)
	w.Click("materials.delete")
	w.Choose("delete_material.replacement", "builtin:mud")
	w.Click("delete_material.Delete")
	if names, b := surfaceMaterials(w), w.Brushes()[0]; names[0] != "builtin:mud" || b.Material != "builtin:mud" {
		t.Errorf("the surfaces are %q, and the stroke paints %q", names, b.Material)
	}
	if w.Keys("ctrl+z"); !slices.Equal(surfaceMaterials(w), before) {
		t.Errorf("an undo gives %q, want %q", surfaceMaterials(w), before)
	}
}
