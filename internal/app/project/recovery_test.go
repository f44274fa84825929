package project

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/planetview/brushes"
)

// TestMain doubles as an editor that makes edits and then waits to be killed.
func TestMain(m *testing.M) {
	dir := os.Getenv("PLANETVIEW_TEST_RECOVERY_DIR")
	if dir == "" {
		os.Exit(m.Run())
	}
	o := Options{RecoveryDir: dir}
	d, err := New("moon", o)
	if path := os.Args[1]; path != "" {
		d, err = Open(path, o)
	}
	check(err)
	check(d.Planets()[0].GiveGroupFile("new"))
	must(d.Planets()[0].Add("", stamp(1, 1, ""), stamp(2, 2, "north"), stamp(3, 3, "new")))
	fmt.Println("edited")
	_, _ = io.Copy(io.Discard, os.Stdin)
}

func recoveryFiles(dir string) int { return len(must(filepath.Glob(filepath.Join(dir, "*.recovery")))) }

func TestEditsAreOfferedBackAfterAKill(t *testing.T) {
	for _, path := range []string{folder(t, withInclude, "north.toml", north), ""} {
		o := Options{RecoveryDir: t.TempDir()}
		editor := exec.CommandContext(t.Context(), must(os.Executable()), path)
		editor.Env = append(os.Environ(), "PLANETVIEW_TEST_RECOVERY_DIR="+o.RecoveryDir)
		must(editor.StdinPipe())
		output := bufio.NewReader(must(editor.StdoutPipe()))
		check(editor.Start())
		must(output.ReadString('\n'))
		d := must(New("moon", o))
		if path != "" {
			d, _ = open(t, path, o)
		}
		await(t, "the recovery file", func() bool { return recoveryFiles(o.RecoveryDir) == 1 })
		if FindRecovery(o.RecoveryDir, path) != nil {
			t.Error("the edits of an editor that is still running are offered")
		}
		check(editor.Process.Kill())
		_ = editor.Wait() // it was killed
		p := d.Planets()[0]
		before := p.BrushCount()
		check(d.Recover(FindRecovery(o.RecoveryDir, path)))
		if p.BrushCount() != before+3 || !d.Dirty() || FindRecovery(o.RecoveryDir, path) != nil {
			t.Fatalf("%d brushes became %d", before, p.BrushCount())
		}
		if path == "" {
			path = beside(folder(t, ""), "moon.toml")
		}
		check(d.SaveAs(path))
		if _, saved := open(t, path, Options{}); saved.BrushCount() != before+3 {
			t.Errorf("saved as\n%s", read(path))
		}
		await(t, "the recovery file to go", func() bool { return recoveryFiles(o.RecoveryDir) == 0 })
		d.Close()
		if left := must(os.ReadDir(o.RecoveryDir)); len(left) > 0 {
			t.Errorf("the recovery folder still holds %v", left)
		}
	}
}

// Release 1.0 wrote no lock file, and named the owning process in the header. That number may be in use again.
func TestARecoveryFileOfRelease1IsOffered(t *testing.T) {
	path, dir := folder(t, "[[planet]]"), t.TempDir()
	var data bytes.Buffer
	encoder := gob.NewEncoder(&data)
	check(encoder.Encode(struct{ Path, Process string }{path, strconv.Itoa(os.Getpid())}))
	check(encoder.Encode(map[string][]byte{path: []byte("[[planet]]\n[[planet.brush]]\nat = [1, 2]")}))
	write(filepath.Join(dir, fmt.Sprintf("world-%.6x-ABCDEFGHIJ.recovery", sha256.Sum256([]byte(path)))), data.String())

	d, p := open(t, path, Options{})
	found := FindRecovery(dir, path)
	if found == nil {
		t.Fatal("the file is not offered")
	}
	if check(d.Recover(found)); p.BrushCount() != 1 || len(must(os.ReadDir(dir))) > 0 {
		t.Errorf("%d brushes were recovered, leaving %v", p.BrushCount(), must(os.ReadDir(dir)))
	}
	check(d.Save())

	write(found.file, data.String())
	check(os.Chtimes(write(path, "[[planet]]\nseed = 2"), time.Time{}, time.Now().Add(time.Hour)))
	d, _ = open(t, path, Options{})
	if check(d.Recover(FindRecovery(dir, path))); !errors.Is(d.Save(), ErrChangedOnDisk) {
		t.Error("it was saved over a newer file")
	}
}

func TestAFailureToKeepEditsSafeIsTold(t *testing.T) {
	path := folder(t, "[[planet]]")
	d, p := open(t, path, Options{RecoveryDir: filepath.Join(path, "not a folder")})
	must(p.Add("", stamp(0, 0, "")))
	expect(t, d, Failed, "not safe from a crash")
}

// die leaves a document's recovery file as a killed editor would.
func die(d *Document) {
	check(d.WriteRecovery())
	check(d.recovery.lock.Close())
	d.recovery.closed, d.recovery.file = true, ""
}

// dieAfter opens a project, edits it and dies. It returns the options of the next editor.
func dieAfter(t *testing.T, path string, edit func(*Planet)) Options {
	o := Options{Editor: true, RecoveryDir: t.TempDir()}
	d, p := open(t, path, o)
	edit(p)
	die(d)
	return o
}

func raise(id string) func(*Planet) {
	return func(p *Planet) { change(p, id, func(b *brushes.Brush) { b.HeightDelta = 3 }) }
}

func TestRecoveredWorkIsNotSavedOverANewerFile(t *testing.T) {
	const newer = "# Pulled.\n"
	for name, edit := range map[string]func(*Planet){
		"world.toml": raise("a"), "north.toml": raise("n"), "new.toml": func(p *Planet) { check(p.GiveGroupFile("new")) },
	} {
		path := folder(t, withInclude, "north.toml", north)
		o := dieAfter(t, path, edit)
		theirs := newer + map[string]string{"world.toml": withInclude, "north.toml": north}[name]
		write(beside(path, name), theirs)
		var d *Document
		for range 2 { // the question outlives a second crash
			if d != nil {
				die(d)
			}
			d, _ = open(t, path, o)
			check(d.Recover(FindRecovery(o.RecoveryDir, path)))
			expect(t, d, Conflict, name)
			if err := d.Save(); !errors.Is(err, ErrChangedOnDisk) || read(beside(path, name)) != theirs {
				t.Fatalf("with a newer %s the save gave %v", name, err)
			}
		}
		d.KeepMine()
		if check(d.Save()); read(beside(path, name+".bak")) != theirs {
			t.Errorf("the newer %s is not the backup", name)
		}
	}
}

func TestRecoveryKeepsChangesToOtherFiles(t *testing.T) {
	path := folder(t, withInclude, "north.toml", north)
	o := dieAfter(t, path, raise("a"))
	write(beside(path, "north.toml"), north+"height_delta = 6\n")
	d, _ := open(t, path, o)
	check(d.Recover(FindRecovery(o.RecoveryDir, path)))
	check(d.Save())
	if _, p := open(t, path, Options{}); height(p, 0, 0) != 3 || height(p, 50, 0) != 6 {
		t.Error("one of the two changes is lost")
	}
}

func TestWorkThatNoLongerFitsCanBeWrittenOut(t *testing.T) {
	path := folder(t, withInclude, "north.toml", north)
	o := dieAfter(t, path, raise("n"))
	d, _ := open(t, write(path, "[[planet]]\n"), o)
	if err := d.Recover(FindRecovery(o.RecoveryDir, path)); err == nil || !strings.Contains(err.Error(), "no longer included") {
		t.Fatalf("recovering gave %v", err)
	}
	must(FindRecovery(o.RecoveryDir, path).Extract())
	if got := read(beside(path, "north.recovered.toml")); got != north+"height_delta = 3.0\n" {
		t.Errorf("it was written as\n%s", got)
	}
}

func TestADeletedProjectIsRecovered(t *testing.T) {
	path := folder(t, withInclude, "north.toml", north)
	o := dieAfter(t, path, func(p *Planet) {
		check(os.Remove(path))
		p.doc.NoteMissingFiles()
	})
	d := must(OpenDeleted(FindRecovery(o.RecoveryDir, path), o))
	defer d.Close()
	if !d.Dirty() || d.Save() != nil || read(path) != withInclude {
		t.Error("the project did not come back")
	}
}
