package ui_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/prefs"
	"example.com/planetview/ui/internal/uitest"
)

func TestStampLibrary(t *testing.T) {
	folder := t.TempDir()
	mine, broken := filepath.Join(folder, "deeper", "my 100% ##hill.png"), filepath.Join(folder, "my broken.png")
	if err := os.Mkdir(filepath.Dir(mine), 0o755); err != nil {
		t.Fatal(err)
	}
	writeGrey(t, mine, 255)
	write(t, broken, "no image")
	w := startSmall(t, "")
	w.Click("tab.Stamps")
	w.Enter("stamps.search", "VOLC")
	waitForControl(w, "stamps.thumbnail/builtin:volcano")
	if w.Has("stamps.tile/builtin:atoll") {
		t.Error("the search hides nothing")
	}
	picture := w.Screenshot()
	side := func(share float64) float64 {
		return brightness(picture, around(within(w, "stamps.thumbnail/builtin:volcano", share, share), 3))
	}
	if lit, shaded := side(0.38), side(0.62); lit <= shaded {
		t.Errorf("the volcano's sides are %v toward the light and %v away", lit, shaded)
	}
	w.Click("stamps.tile/builtin:volcano")
	w.ClickAt(w.ViewportPixel(0, 0))

	w.Click("stamps.add_folder")
	answerFileDialog(w, folder)
	w.Enter("stamps.search", "my")
	waitForControl(w, "stamps.thumbnail/"+mine)
	waitForControl(w, "stamps.problem/"+broken)
	w.SaveScreenshot("stamps")
	w.Click("stamps.tile/" + broken)
	if !w.Toast().IsError {
		t.Error("a broken image is taken without a word")
	}
	if copies, _ := filepath.Glob(besideProject(w, "stamps", "*")); len(copies) > 0 {
		t.Errorf("a broken image was copied: %q", copies)
	}

	w.Click("stamps.tile/" + mine)
	if texture := last(t, w).Texture; texture != "builtin:volcano" {
		t.Fatalf("with the stamp tool in hand, the placed stamp has %q", texture)
	}
	w.Click("toolbar.tool.select", "stamps.tile/"+mine)
	const reference = "stamps/my 100% ##hill.png"
	if texture := last(t, w).Texture; texture != reference || read(t, besideProject(w, reference)) != read(t, mine) {
		t.Errorf("the selected brush has %q", texture)
	}
	wantSteps(t, w, 2)
	waitForControl(w, "stamps.tile/"+besideProject(w, reference))

	if !slices.Equal(prefs.Load(w.Home).StampFolders, []string{folder}) {
		t.Error("the folder is not remembered")
	}
	w.Click("stamps.remove/" + folder)
	w.WaitFor("the folder to go", func(*editor.Editor) bool { return !uitest.Shown("stamps.tile/" + mine) })
}
