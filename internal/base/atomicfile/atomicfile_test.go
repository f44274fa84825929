package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, path, content string, filesBeside int) {
	t.Helper()
	if got, _ := os.ReadFile(path); string(got) != content {
		t.Errorf("%s holds %q, want %q", path, got, content)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != filesBeside+1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestFailureLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	must(t, WriteBytes(path, []byte("old")))
	failure := errors.New("failed")
	err := Write(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return failure
	})
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	expect(t, path, "old", 0)

	f, err := Create(path)
	must(t, err)
	DiscardAll()
	expect(t, path, "old", 0)
	if f.Commit() == nil {
		t.Error("committed a discarded file")
	}
}

func TestKeepsLinksAndPermissions(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	if runtime.GOOS == "windows" || os.Symlink("target", link) != nil {
		t.Skip("no symbolic links or permission bits here")
	}
	must(t, WriteBytes(link, []byte("first")))
	must(t, os.Chmod(target, 0o640))
	must(t, WriteBytes(link, []byte("second")))
	expect(t, target, "second", 1)
	if info, _ := os.Stat(target); info.Mode().Perm() != 0o640 {
		t.Errorf("mode %v", info.Mode())
	}
	must(t, WriteNoFollow(link, []byte("third")))
	expect(t, target, "second", 1)
	expect(t, link, "third", 1)
}

func TestWriteNewNeverReplaces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	must(t, WriteNew(path, []byte("first")))
	if err := WriteNew(path, []byte("second")); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
	expect(t, path, "first", 0)
}

func TestErrorsNameTheOutput(t *testing.T) {
	dir := t.TempDir()
	cases := map[string]string{filepath.Join(dir, "no", "out"): "there is no folder", dir: "directory"}
	if _, err := os.Stat("/dev/full"); err == nil && runtime.GOOS != "windows" {
		cases["/dev/full"] = "no space left"
	}
	for path, cause := range cases {
		err := WriteBytes(path, []byte("x"))
		if err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", path, err, cause)
		}
	}
}
