package ui_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/render"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/notify"
	"example.com/planetview/ui/internal/shell"
	"example.com/planetview/ui/internal/uitest"
)

func title(w *uitest.Window) (text string) {
	w.Shell(func(s *shell.Shell) { text = s.Title() })
	return text
}

func stampMiddle(w *uitest.Window) {
	w.Click("toolbar.tool.stamp")
	w.ClickAt(w.ViewportPixel(0, 0))
}

func waitForControl(w *uitest.Window, name string) {
	w.WaitFor(name, func(*editor.Editor) bool { return uitest.Shown(name) })
}

func TestSavingAndQuitting(t *testing.T) {
	w := startSmall(t, "")
	stampMiddle(w)
	if got := title(w); !strings.HasPrefix(got, "world.toml *") {
		t.Errorf("the title is %q after an edit", got)
	}
	w.Keys("ctrl+q")
	w.SaveScreenshot("unsaved")
	w.Click("unsaved.Cancel")

	t.Log("a save that fails says so, and loses nothing")
	folder := filepath.Dir(w.File)
	w.Keys("ctrl+shift+s")
	w.SaveScreenshot("save-as")
	w.Type("world.toml/inside\n")
	w.Click("alert.OK")
	if read(t, w.File) != uitest.SmallProject || len(w.Brushes()) != 1 {
		t.Fatal("a failed save changed something")
	}

	w.Keys("ctrl+shift+s")
	w.Type("copy\n")
	if got := title(w); !strings.HasPrefix(got, "copy.toml -") || !strings.Contains(read(t, filepath.Join(folder, "copy.toml")), "builtin:mountain") {
		t.Errorf("after saving as copy the title is %q", got)
	}

	t.Log("the cache holds the same ground, and opens for viewing")
	want := sample(w, terrain.Place{})
	w.Keys("ctrl+e", "Return")
	w.WaitIdle()
	cache, err := ground.Open(filepath.Join(folder, "copy.pvc"))
	if err != nil || cache.Planets[0].Snapshot().Sample(terrain.Place{}) != want {
		t.Fatalf("the exported cache differs (%v)", err)
	}
	w.Do(func(e *editor.Editor) {
		e.Tasks.Start("Waiting", func(ctx context.Context, _ func(float64)) error { <-ctx.Done(); return ctx.Err() }, nil)
	})
	w.Keys("ctrl+q")
	w.Click("busy.Wait", "task.button")
	w.WaitIdle()
	w.Keys("ctrl+o")
	w.DoubleClickAt(w.Find("file.entry/copy.pvc"))
	w.WaitFor("the cache", func(e *editor.Editor) bool { return e.Session.Doc == nil })
	w.Keys("b", "ctrl+z", "ctrl+s", "Delete")
	w.ClickAt(w.ViewportPixel(0, 0))
	w.SaveScreenshot("cache")
	if got := title(w); sample(w, terrain.Place{}) != want || !strings.HasPrefix(got, "copy.pvc") {
		t.Errorf("a cache, titled %q, should only be viewed", got)
	}

	w.Click("menu.File", "file.recent", "file.recent/world.toml")
	w.WaitFor("the recent file", func(e *editor.Editor) bool { return e.Session.Path() == w.File })
	stampMiddle(w)
	w.Keys("ctrl+q")
	w.Click("unsaved.Save")
	if err := w.WaitForExit(); err != nil || read(t, w.File) == uitest.SmallProject || read(t, w.File+".bak") != uitest.SmallProject {
		t.Errorf("quitting should have saved the stamp and kept a backup (%v)", err)
	}
}

func TestADotInANameIsNotAlwaysAnExtension(t *testing.T) {
	w := startSmall(t, "")
	for _, c := range []struct{ keys, typed, want string }{
		{"ctrl+shift+s", "isle v1.2", "isle v1.2.toml"},
		{"ctrl+e", "St. Helens", "St. Helens.pvc"},
		{"ctrl+e", "isle.bytes", "isle.bytes"},
	} {
		w.Keys(c.keys)
		answerFileDialog(w, c.typed)
		w.WaitIdle()
		if _, err := os.Stat(filepath.Join(filepath.Dir(w.File), c.want)); err != nil {
			t.Errorf("after typing %q: %v", c.typed, err)
		}
	}
}

func TestReloadingExternalChanges(t *testing.T) {
	w := startSmall(t, "")
	withBase := func(height string) string { return strings.Replace(uitest.SmallProject, "10.0", height, 1) }
	untilHeight := func(want float64) {
		w.WaitFor("the reload", func(e *editor.Editor) bool { return e.Session.Snapshot().Sample(terrain.Place{40, 0}).Height == want })
	}
	write(t, w.File, withBase("20.0"))
	untilHeight(20)
	wantSteps(t, w, 1)

	write(t, w.File, withBase("high"))
	waitForControl(w, "broken")
	w.SaveScreenshot("broken")
	wantNear(t, "the last good height", sample(w, terrain.Place{}).Height, 20, 0)
	write(t, w.File, withBase("30.0"))
	untilHeight(30)
	if w.Has("broken") {
		t.Error("the error is still shown after the file was mended")
	}

	stampMiddle(w)
	write(t, w.File, withBase("40.0"))
	waitForControl(w, "conflict")
	w.Do(func(e *editor.Editor) {
		e.Keyboard.KeyDown(input.Event{Kind: input.KeyDown, Name: "Enter", Repeat: true})
	})
	if w.WaitIdle(); !w.Has("conflict") {
		t.Fatal("an Enter that was only being held chose whose work to keep")
	}
	w.Keys("ctrl+s")
	w.Click("overwrite.Cancel")
	if len(w.Brushes()) != 1 || read(t, w.File) != withBase("40.0") {
		t.Fatal("one side's work was lost without asking")
	}
	w.Click("conflict.Reload")
	untilHeight(40)
	w.Keys("ctrl+z")
	if len(w.Brushes()) != 1 {
		t.Error("undo did not bring the unsaved stamp back")
	}
}

// writeGrey writes an 8-bit image that is half as bright on its left as on its right.
func writeGrey(t *testing.T, path string, right uint8) {
	t.Helper()
	picture := image.NewGray(image.Rect(0, 0, 8, 8))
	for i := range 64 {
		picture.SetGray(i%8, i/8, color.Gray{Y: right >> (1 - i%8/4)})
	}
	var data strings.Builder
	if err := png.Encode(&data, picture); err != nil {
		t.Fatal(err)
	}
	write(t, path, data.String())
}

func TestDroppedImage(t *testing.T) {
	w := startSmall(t, "")
	outside := filepath.Join(t.TempDir(), "50% ## step.png")
	writeGrey(t, outside, 255)
	w.Shell(func(s *shell.Shell) { s.Inject(input.Event{Kind: input.Drop, Paths: []string{outside}}) })
	w.Enter("options.height", "100")
	w.ClickAt(w.ViewportPixel(0, 0))
	b, east := last(t, w), placeAt(w, w.ViewportPixel(25, 0))
	copied := filepath.Join(filepath.Dir(w.File), b.Texture)
	if b.Texture != "stamps/50% ## step.png" || read(t, copied) != read(t, outside) {
		t.Fatalf("the brush names %q, which should be a copy beside the project", b.Texture)
	}
	wantNear(t, "the height under white", sample(w, east).Height, plains+100, 5)
	if !w.Has("brush.warning/0") {
		t.Error("there is no warning that 8 bits will terrace")
	}
	w.SaveScreenshot("dropped")

	writeGrey(t, copied, 51)
	w.Click("menu.File", "file.rebuild")
	wantNear(t, "the height after Rebuild brush cache", sample(w, east).Height, plains+20, 1)

	other := filepath.Join(t.TempDir(), "other.toml")
	write(t, other, uitest.SmallProject+"\n[[planet.brush]]\nat = [0, 0]\ntexture = 'gone.png'\n")
	w.Shell(func(s *shell.Shell) { s.Inject(input.Event{Kind: input.Drop, Paths: []string{other}}) })
	w.Click("unsaved.Discard")
	w.WaitFor("the dropped project", func(e *editor.Editor) bool { return e.Session.Path() == other })
	w.Click("outliner.brush/1")
	if w.SaveScreenshot("missing"); !w.Has("brush.warning/0") {
		t.Error("a brush whose image is missing is not marked")
	}
}

func TestPanicSavesRecoveryFirst(t *testing.T) {
	fault := func() { panic("on purpose") }
	for name, cause := range map[string]func(*editor.Editor){
		"worker": func(e *editor.Editor) { e.Tasks.Go(func() func() { fault(); return nil }) },
		"panel":  func(e *editor.Editor) { e.Notices.ShowDialog(&notify.Dialog{Name: "faulty", Draw: fault}) },
	} {
		t.Run(name, func(t *testing.T) {
			w := startSmall(t, "")
			stampMiddle(w)
			uitest.Get(w, func(e *editor.Editor) bool {
				e.Loop.Post(func() { cause(e) })
				return true
			})
			if err := w.WaitForExit(); err == nil || !strings.Contains(err.Error(), "on purpose") || strings.Contains(err.Error(), "goroutine") {
				t.Errorf("the editor ended with %v", err)
			}
			if _, err := os.Stat(filepath.Join(w.Home, "crash.txt")); err != nil {
				t.Error(err)
			}
			found, _ := filepath.Glob(filepath.Join(w.Home, "recovery", "*.recovery"))
			if len(found) != 1 || !strings.Contains(read(t, found[0]), "builtin:mountain") {
				t.Errorf("the stamp is not in a recovery file among %q", found)
			}
		})
	}
}

// A script stands in for the system's dialog.
func TestNativeFileDialog(t *testing.T) {
	folder := t.TempDir()
	chosen := filepath.Join(folder, "chosen")
	if err := os.WriteFile(filepath.Join(folder, "zenity"), []byte("#!/bin/sh\necho '"+chosen+"'\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	w := startSmall(t, "")
	w.Click("menu.Window", "window.own_dialog", "menu.File", "file.save_as")
	w.WaitFor("the save", func(e *editor.Editor) bool { return e.Session.Path() == chosen+".toml" })
	if read(t, chosen+".toml") != uitest.SmallProject {
		t.Error("the project was not saved where the dialog said")
	}
}

func TestAVeryLargeProjectIsAskedAbout(t *testing.T) {
	// Its format is refused before any of that memory is taken.
	spline := "[[planet.brush]]\ncurve_tolerance = 0.001\npath = [" + strings.Repeat("{ at = [0, 0] }, { at = [40, 0] }, { at = [0, 40] }, ", 200) + "]\n"
	w := uitest.Start(t, uitest.Options{Project: "format = 99\n[[planet]]\nradius = 2e7\n" + strings.Repeat(spline, 20), View: render.Biomes})
	w.Click("open_large.Open anyway")
	waitForControl(w, "alert")
	if text := w.Dialog().Text; !strings.Contains(text, "99") {
		t.Errorf("opening it anyway gave %q", text)
	}
}

func TestQuittingAsksAboutADeletedProject(t *testing.T) {
	w := startSmall(t, "")
	if err := os.Remove(w.File); err != nil {
		t.Fatal(err)
	}
	waitForControl(w, "broken")
	w.Keys("ctrl+q")
	w.SaveScreenshot("deleted")
	w.Click("unsaved.Save")
	if err := w.WaitForExit(); err != nil || read(t, w.File) != uitest.SmallProject {
		t.Errorf("the project was not written again (%v)", err)
	}
}

func TestLargeImagesAreReadInTheBackground(t *testing.T) {
	w := startSmall(t, "")
	save := func(sample byte) { // 2,048² samples, too many to read within a frame
		path := besideProject(w, "large.r16")
		if err := errors.Join(os.WriteFile(path+"~", bytes.Repeat([]byte{sample}, 8<<20), 0o644), os.Rename(path+"~", path)); err != nil {
			t.Fatal(err)
		}
	}
	maskIs := func(value float32) func(*editor.Editor) bool {
		return func(e *editor.Editor) bool {
			b := e.Session.Planet().BrushByID("large")
			return b != nil && b.Mask.Values()[0] == value && e.Notices.TopDialog() == nil
		}
	}
	save(255)
	w.Do(func(e *editor.Editor) {
		b := brushes.New()
		b.ID, b.At, b.Texture = "large", &terrain.Place{}, "large.r16"
		added := e.Session.Edit("Add", func(p *project.Planet) error {
			_, err := p.Add("Add", &b)
			return err
		})
		if added || len(e.Tasks.Running()) != 1 || e.Session.Dirty() {
			t.Error("the edit did not wait for its image")
		}
	})
	w.WaitFor("the edit", maskIs(1))
	save(0)
	w.WaitFor("the reload", maskIs(0))
}

func TestTheFileDialogOffersToCreateAFolder(t *testing.T) {
	w := startSmall(t, "")
	w.Keys("ctrl+shift+s")
	w.Type("my world/first\n")
	w.Click("file.create")
	if got := title(w); !strings.HasPrefix(got, "first.toml -") || read(t, filepath.Join(filepath.Dir(w.File), "my world", "first.toml")) == "" {
		t.Errorf("the title is %q", got)
	}
}
