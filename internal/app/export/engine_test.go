package export

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/planetview/terrain"
)

func TestTilesSideBySideJoinIntoTheWholeRegion(t *testing.T) {
	planet, job := sculpted(terrain.Sphere), into(t, "h.r16")
	o := MapOptions{Job: job, At: &site, Extent: 100, Size: 200, Engine: Unreal, Tiles: [2]int{2, 2}, SideBySide: true}
	must(Heightmap(t.Context(), planet, o))
	var m heightmapManifest
	if err := json.Unmarshal(must(os.ReadFile(beside(job, "h.json"))), &m); err != nil {
		t.Fatal(err)
	}
	if m.Width != 190 || m.Unreal.Sections*m.Unreal.SectionSize != 189 || m.Spacing != 100.0/189 {
		t.Fatalf("the manifest is %+v with %+v", m.manifest, m.Unreal)
	}
	joined := make([]byte, 2*m.Width*m.Width)
	for _, f := range m.Files { // as the importer lays them: by their numbers and their common size
		tile := must(os.ReadFile(beside(job, f.File)))
		for y := range 95 {
			copy(joined[2*((95*f.Tile[1]+y)*m.Width+95*f.Tile[0]):], tile[2*95*y:][:2*95])
		}
	}
	whole := into(t, "whole.r16")
	must(Heightmap(t.Context(), planet, MapOptions{Job: whole, At: &site, Extent: 100, Size: m.Width}))
	if !bytes.Equal(joined, must(os.ReadFile(whole.Output))) {
		t.Error("the joined tiles differ from one file of that size")
	}
}

func TestSizesSideBySideNeedNoPadding(t *testing.T) {
	for _, n := range []int{2, 3, 4, 6, 8, 16} {
		for _, want := range []int{2, 1009, 4033, 20_000} {
			size := must(Unreal.Fit(want, [2]int{n, n}, true))
			if size%n != 0 || (size-1)%63 != 0 && (size-1)%127 != 0 && (size-1)%255 != 0 || max(size-want, want-size) > 127*n {
				t.Errorf("Unreal gets %d for %d in %d tiles", size, want, n)
			}
			size = must(Godot.Fit(want, [2]int{n, n}, true))
			m := heightmapManifest{manifest: manifest{Width: size, Spacing: 2}, Files: []fileEntry{{Pixel: &[2]int{size - size/n, 0}}}}
			Godot.addImportSettings(&m)
			region, at := m.Godot.RegionSize, m.Files[0].ImportPosition
			if x, z := int(at[0]/2), int(at[1]/2); size%(n*region) != 0 || x%region != 0 || x+size/n > 16*region || z < -16*region {
				t.Errorf("Terrain3D gets %d for %d in %d tiles, with regions of %d and a tile at %v", size, want, n, region, *at)
			}
		}
	}
	if _, err := Unity.Fit(1025, [2]int{2, 2}, true); err == nil {
		t.Error("Unity's tiles were cut side by side")
	}
}

func TestNumbersThatAnEngineClampsAreWarnedOf(t *testing.T) {
	for _, c := range []struct {
		engine          Engine
		spacing, height float64
		want            string
	}{
		{Godot, 0.25, 1, ""}, {Godot, 100, 1, ""}, {Godot, 0.24, 1, "vertex spacing"}, {Godot, 101, 1, "vertex spacing"},
		{Unity, 100, 9999, ""}, {Unity, 101, 1, "width"}, {Unity, 1, 10_000, "height"},
	} {
		m := heightmapManifest{manifest: manifest{Width: 1001, Spacing: c.spacing, MaxHeight: c.height}, Files: []fileEntry{{Width: 1001}}}
		warnings := strings.Join(c.engine.addImportSettings(&m)[1:], " ")
		if (warnings == "") != (c.want == "") || !strings.Contains(warnings, c.want) {
			t.Errorf("%+v gives %q", c, warnings)
		}
	}
}

func TestTerrain3DsColourMapLeavesTheRoughnessAlone(t *testing.T) {
	albedo := func(engine Engine) image.Image {
		job := into(t, "maps")
		must(Maps(t.Context(), sculpted(terrain.Sphere), nil, MapOptions{Job: job, At: &site, Extent: 100, Size: 256, Engine: engine, NoFoliage: true}))
		return must(png.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(job.Output, "albedo.png"))))))
	}
	got, plain := albedo(Godot).(*image.NRGBA).Pix, albedo("").(*image.RGBA).Pix
	for i := 3; i < len(plain); i += 4 {
		plain[i] = 128
	}
	if !bytes.Equal(got, plain) {
		t.Error("it is not the plain albedo with an alpha of 128")
	}
}
