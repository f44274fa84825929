package ui_test

import (
	"context"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/planetview/assets"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/ui/internal/prefs"
	"example.com/planetview/ui/internal/uitest"
)

// launch starts the editor as a process of its own, and returns as soon as its window has the file's name for a title.
func launch(t *testing.T, file, home string) *exec.Cmd {
	t.Helper()
	uitest.NeedXdotool(t)
	ctx, cancel := context.WithTimeout(context.Background(), uitest.Timeout)
	process := exec.CommandContext(ctx, os.Args[0])
	process.Env = append(os.Environ(), editVariable+"="+file, "PLANETVIEW_HOME="+home, "PLANETVIEW_SCALE=1")
	process.Stderr = os.Stderr
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cancel()
		_ = process.Wait() // the test has seen its status, or has failed
	})
	eventually(t, "the window", func() bool { return exec.Command("xdotool", "search", "--name", filepath.Base(file)).Run() == nil })
	return process
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > uitest.Timeout {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// The keys are sent in one burst, before the first frame has been drawn.
func TestPlaceUndoRedoSaveReopen(t *testing.T) {
	file := filepath.Join(t.TempDir(), "my world.toml")
	original, err := assets.Preset("terra")
	if err != nil {
		t.Fatal(err)
	}
	write(t, file, string(original))
	before, err := project.Open(file, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer before.Close()

	process := launch(t, file, t.TempDir())
	// The click is clear of the road and the river's valley, which would cut into the stamp.
	uitest.Xdotool(t, "mousemove", 656, 360, "key", "--delay", 0, "b", "click", "--repeat", 2, "--delay", 0, 1,
		"key", "--delay", 0, "ctrl+z", "ctrl+z", "ctrl+shift+z", "ctrl+s", "ctrl+q")
	if err := process.Wait(); err != nil {
		t.Fatalf("the editor ended with %v", err)
	}
	if !strings.HasPrefix(read(t, file), string(original)) {
		t.Error("saving changed the lines that were there")
	}

	w := uitest.Start(t, uitest.Options{File: file, Width: 1280, Height: 720})
	if got, want := len(w.Brushes()), before.Planets()[0].BrushCount()+1; got != want {
		t.Fatalf("%d brushes after reopening, want %d", got, want)
	}
	b := last(t, w)
	rise := sample(w, *b.At).Height - before.Planets()[0].Ground().Snapshot().Sample(*b.At).Height
	if rise < b.HeightDelta/4 {
		t.Errorf("a stamp %v m high raised the ground by %v m", b.HeightDelta, rise)
	}
	if at := w.PixelOf(*b.At); !at.In(around(image.Pt(656, 360), 6)) {
		t.Errorf("the stamp is seen at %v, not where the click was", at)
	}
}

func TestRecoveryAfterKill(t *testing.T) {
	file, home := filepath.Join(t.TempDir(), "killed.toml"), t.TempDir()
	write(t, file, uitest.SmallProject)
	process := launch(t, file, home)
	uitest.Xdotool(t, "mousemove", 640, 360, "key", "b", "click", 1)
	eventually(t, "the recovery file", func() bool {
		found, _ := filepath.Glob(filepath.Join(home, "recovery", "*.recovery"))
		return len(found) > 0
	})
	if err := process.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = process.Wait() // it was killed
	if read(t, file) != uitest.SmallProject {
		t.Fatal("the project changed without a save")
	}

	w := uitest.Start(t, uitest.Options{File: file, Home: home})
	wantNames(t, "before recovering", w.Brushes())
	w.SaveScreenshot("recovery")
	w.Click("recovery.Recover")
	if b := last(t, w); sample(w, *b.At).Height <= plains {
		t.Error("the recovered stamp does not show")
	}
	w.Keys("ctrl+s", "ctrl+q")
	if err := w.WaitForExit(); err != nil {
		t.Fatal(err)
	}
	if project.FindRecovery(prefs.Load(home).RecoveryFolder(), file) != nil || !strings.Contains(read(t, file), "[[planet.brush]]") {
		t.Error("after saving, the work should be in the project and not in a recovery file")
	}
}
