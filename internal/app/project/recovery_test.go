package project

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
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

// Release 1.0 wrote no lock file, and named the owning process in the header.
func TestARecoveryFileOfRelease1IsOffered(t *testing.T) {
	path, dir := folder(t, "[[planet]]"), t.TempDir()
	var data bytes.Buffer
	encoder := gob.NewEncoder(&data)
	check(encoder.Encode(struct{ Path, Process string }{path, "4242 1234567"}))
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
}

func TestAFailureToKeepEditsSafeIsTold(t *testing.T) {
	path := folder(t, "[[planet]]")
	d, p := open(t, path, Options{RecoveryDir: filepath.Join(path, "not a folder")})
	must(p.Add("", stamp(0, 0, "")))
	expect(t, d, Failed, "not safe from a crash")
}
