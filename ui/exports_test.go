package ui_test

import (
	"encoding/json"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/uitest"
)

const knoll = "[[planet.brush]]\nat = [2.0, -3.0]\nradius = 30.0\nheight_delta = 25.0\n"

func besideProject(w *uitest.Window, name ...string) string {
	return filepath.Join(filepath.Dir(w.File), filepath.Join(name...))
}

func runExport(w *uitest.Window, clicks ...string) {
	w.Click(append([]string{"export.Export"}, clicks...)...)
	waitForControl(w, "export.result")
}

func pngSize(t *testing.T, path string) image.Point {
	t.Helper()
	config, err := png.DecodeConfig(strings.NewReader(read(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	return image.Pt(config.Width, config.Height)
}

func TestExportARegionPickedOnTheGround(t *testing.T) {
	w := startSmall(t, knoll)
	w.Click("menu.File", "export.heightmap")
	w.Choose("export.engine", "unreal")
	w.ClickAt(w.PixelOf(terrain.Place{-2, 1}))
	w.Drag(w.Find("export.handle.middle"), w.PixelOf(terrain.Place{2, -3}))
	corner := uitest.Get(w, func(e *editor.Editor) terrain.Place {
		frame := e.Session.Shape().Frame(terrain.Place{2, -3})
		return e.Session.Shape().Place(frame.At(-60, -60))
	})
	w.Drag(w.Find("export.handle.sw"), w.PixelOf(corner))
	edge := w.Find("export.handle.sw").Add(w.Find("export.handle.se")).Div(2)
	outlined := w.Screenshot()
	w.Choose("export.size", "127")
	w.Enter("export.output", "a 100% ##hill.png")
	runExport(w)
	w.SaveScreenshot("export-heightmap")

	var manifest struct {
		At        terrain.Place
		Extent    float64
		Engine    string
		MaxHeight float64 `json:"max_height"`
	}
	if err := json.Unmarshal([]byte(read(t, besideProject(w, "a 100% ##hill.json"))), &manifest); err != nil {
		t.Fatal(err)
	}
	wantNear(t, "latitude", manifest.At[0], 2, 0.3)
	wantNear(t, "longitude", manifest.At[1], -3, 0.3)
	wantNear(t, "extent", manifest.Extent, 120, 10)
	wantNear(t, "the highest ground", manifest.MaxHeight, plains+25, 0.001)
	if size := pngSize(t, besideProject(w, "a 100% ##hill.png")); size != image.Pt(127, 127) || manifest.Engine != "unreal" {
		t.Errorf("got %v for %q", size, manifest.Engine)
	}

	w.Choose("export.engine", "unity")
	runExport(w, "export_replace.Replace")
	if size := len(read(t, besideProject(w, "a 100% ##hill.raw"))); size != 2*129*129 {
		t.Errorf("Unity's file has %d bytes", size)
	}

	w.Click("menu.File", "export.maps")
	runExport(w)
	if size := pngSize(t, besideProject(w, "world-maps", "holes.png")); size != image.Pt(129, 129) {
		t.Errorf("the maps are %v, unlike the heightmap", size)
	}

	w.Click("menu.File", "export.mesh")
	w.Choose("export.level", "1")
	runExport(w)
	w.SaveScreenshot("export-mesh")
	if !strings.HasPrefix(read(t, besideProject(w, "world-mesh.glb")), "glTF") {
		t.Error("the mesh is no .glb")
	}

	w.Click("export.Close")
	if difference(outlined, w.Screenshot(), around(edge, 5)) < 5 || w.Has("export.handle.sw") {
		t.Error("the region does not show while the dialog is open, and only then")
	}
	wantSteps(t, w, 0)
}

func TestACacheCanBeMappedAndExported(t *testing.T) {
	w := startSmall(t, knoll)
	w.Keys("ctrl+e")
	answerFileDialog(w, "world.pvc")
	w.WaitIdle()
	w.Do(func(e *editor.Editor) {
		e.Notices.Check(e.Files.OpenAtStart(besideProject(w, "world.pvc"), func() error { return nil }))
	})
	w.Click("menu.Window", "window.Map", "menu.File", "export.heightmap")
	waitForCoverage(w, "Plains", 0.999, 1.001)
	w.Enter("export.size", "63")
	runExport(w)
	editable := uitest.Get(w, func(e *editor.Editor) bool { return e.Session.Planet() != nil })
	if size := pngSize(t, besideProject(w, "world-heightmap.png")); size != image.Pt(64, 32) || editable {
		t.Errorf("the cache's heightmap is %v", size)
	}
}

func TestAnExportNeverReplacesTheProjectsOwnImage(t *testing.T) {
	folder := t.TempDir()
	project, mask := filepath.Join(folder, "world.toml"), filepath.Join(folder, "mask.png")
	write(t, project, uitest.SmallProject+knoll+"texture = \"mask.png\"\n")
	writeGrey(t, mask, 255)
	before := read(t, mask)

	w := uitest.Start(t, uitest.Options{File: project})
	w.Click("menu.File", "export.heightmap")
	w.Enter("export.size", "63")
	w.Enter("export.output", "mask.png")
	w.Click("export.Export", "export_replace.Replace")
	w.WaitFor("the export to end", func(e *editor.Editor) bool { return len(e.Tasks.Running()) == 0 })
	if read(t, mask) != before {
		t.Fatal("the export replaced the brush's image")
	}
	wantText(t, w.Dialog().Text, "is an input")
}

func TestExportAsksWhenLargeAndCancels(t *testing.T) {
	w := uitest.Start(t, uitest.Options{Project: strings.Replace(uitest.SmallProject, "max_level = 3", "max_level = 9", 1)})
	w.Click("menu.File", "export.tiles")
	runExport(w)
	wantText(t, read(t, besideProject(w, "world-tiles", "tileset.json")), `"asset"`)

	w.Choose("export.level", "9")
	w.Enter("export.output", "large")
	w.Click("export.Export")
	waitForControl(w, "export_large.Cancel")
	w.SaveScreenshot("export-large")
	wantText(t, w.Dialog().Text, "20 GB of disk")
	if _, err := os.Stat(besideProject(w, "large")); err == nil {
		t.Error("the export began before it asked")
	}
	w.Click("export_large.Export anyway")
	w.WaitFor("it to begin", func(*editor.Editor) bool {
		_, err := os.Stat(besideProject(w, "large"))
		return err == nil
	})
	w.Click("export.cancel")
	w.WaitIdle()
	wantText(t, w.Toast().Text, "cancelled")
	if _, err := os.Stat(besideProject(w, "large", "tileset.json")); err == nil {
		t.Error("a cancelled export looks whole")
	}
}

func TestARegionsMeshStartsAtALevelThatSuitsItsWidth(t *testing.T) {
	w := startSmall(t, "")
	size := func(name string) int {
		w.Enter("export.output", name)
		runExport(w)
		return len(read(t, besideProject(w, name)))
	}
	w.Click("menu.File", "export.mesh")
	w.Choose("export.region", "true")
	w.Enter("export.extent", "100")
	suited := size("suited.glb")
	w.Choose("export.level", "0")
	if coarsest := size("coarsest.glb"); suited < 10*coarsest {
		t.Errorf("the mesh takes %d bytes, and on level 0 %d", suited, coarsest)
	}
}
