package project

import (
	"archive/zip"
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/planetview/assets"
)

func archive(t *testing.T, files map[string]string) string {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for name, content := range files {
		must(must(w.Create(name)).Write([]byte(content)))
	}
	check(w.Close())
	return write(filepath.Join(t.TempDir(), "Rock030_1K-PNG.zip"), data.String())
}

// directXNormals returns a corner of a built-in normal map with its green turned over, as a PNG file.
func directXNormals() string {
	maps, _ := assets.Material("scree")
	for i := 1; i < len(maps.Normal.RGBA); i += 4 {
		maps.Normal.RGBA[i] ^= 0xff
	}
	var file bytes.Buffer
	check(png.Encode(&file, &image.RGBA{Pix: maps.Normal.RGBA, Stride: 4 * maps.Normal.Width, Rect: image.Rect(0, 0, 64, 64)}))
	return file.String()
}

func TestAnArchiveOfTexturesBecomesAMaterialInOneStep(t *testing.T) {
	path := folder(t, "[[planet]]\n", "materials/Rock030/Rock030_1K-PNG_Color.png", "the artist's own")
	d, p := open(t, path, Options{})
	zipped := archive(t, map[string]string{
		"Rock030_1K-PNG_Color.png": grey(4, 90), "Rock030_1K-PNG_Normal.png": directXNormals(), "Rock030.png": grey(4, 1),
		"__MACOSX/._Rock030_1K-PNG_Color.png": "a resource fork",
	})
	for range 2 { // the second time finds its copies there
		sets, unused, err := GatherTextures(t.Context(), path, []string{zipped})
		if err != nil || len(sets) != 1 || len(unused) != 1 {
			t.Fatalf("the sets are %v, and %v are unused (%v)", sets, unused, err)
		}
		must(p.AddTextureSet(sets[0]))
	}
	m := p.Settings().Materials[1]
	if m.Name != "Rock030 2" || m.Albedo != "materials/Rock030/Rock030_1K-PNG_Color-2.png" || m.Maps.Albedo == nil || !m.NormalDirectX {
		t.Errorf("the material is %+v", m)
	}
	if files := must(os.ReadDir(beside(path, "materials/Rock030"))); len(files) != 3 || read(beside(path, "materials/Rock030/Rock030_1K-PNG_Color.png")) != "the artist's own" {
		t.Errorf("the folder holds %v", files)
	}
	if d.Undo(); len(p.Settings().Materials) != 1 {
		t.Errorf("an undo leaves %d materials", len(p.Settings().Materials))
	}
}

func TestAnUntitledProjectUnpacksTexturesBesideTheArchive(t *testing.T) {
	zipped := archive(t, map[string]string{"textures/rock_diff_1k.png": grey(4, 90)})
	sets, _, err := GatherTextures(t.Context(), "", []string{zipped})
	if want := filepath.Join(strings.TrimSuffix(zipped, ".zip"), "rock_diff_1k.png"); err != nil || sets[0].Files[0] != filepath.ToSlash(want) || read(want) != grey(4, 90) {
		t.Errorf("the sets are %v (%v)", sets, err)
	}
}

func TestADamagedArchiveOfTexturesIsNamed(t *testing.T) {
	if _, _, err := GatherTextures(t.Context(), "", []string{write(filepath.Join(t.TempDir(), "half.zip"), "PK")}); err == nil || !strings.Contains(err.Error(), "half.zip") {
		t.Errorf("the error is %v", err)
	}
}
