package fileinfo

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	_ "example.com/planetview/internal/testing/winetest"
)

func TestAFileThatReplacesAnotherOfItsSizeAndTimeIsAnotherVersion(t *testing.T) {
	dir, when := t.TempDir(), time.Now()
	path, other := filepath.Join(dir, "a"), filepath.Join(dir, "b")
	for _, name := range []string{path, other} {
		if err := errors.Join(os.WriteFile(name, []byte("x"), 0o666), os.Chtimes(name, when, when)); err != nil {
			t.Fatal(err)
		}
	}
	before, _ := Stat(path)
	moved, _ := Stat(other)
	if err := os.Rename(other, path); err != nil {
		t.Fatal(err)
	}
	after, _ := Stat(path)
	if SameVersion(before, after) || !SameVersion(moved, after) || SameVersion(after, nil) {
		t.Error("the versions are confused")
	}
}
