package textureset

import (
	"archive/zip"
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// checkMatch holds that each file is in a set, or else is listed with a reason, and that each set has a name.
func checkMatch(t *testing.T, files []string) {
	sets, unused := Match(files)
	for _, file := range files {
		inSet := slices.ContainsFunc(sets, func(s Set) bool { return slices.Contains(s.Files[:], file) })
		if !inSet && !slices.ContainsFunc(unused, func(u Unused) bool { return u.File == file && u.Reason != "" }) {
			t.Fatalf("%q is lost from %q", file, files)
		}
	}
	if slices.ContainsFunc(sets, func(s Set) bool { return s.Name == "" }) {
		t.Fatalf("%q gives %+v", files, sets)
	}
}

func FuzzNames(f *testing.F) {
	f.Add("Rock030_2K-JPG_Color.jpg\nRock030_2K-JPG_NormalDX.jpg\nRock030.png\nrock/2K/nor_gl_4k.exr\nrock/2K/arm.1001.PNG\néboulis.txt")
	f.Fuzz(func(t *testing.T, names string) {
		var files []string
		for name := range strings.SplitSeq(names, "\n") {
			files = append(files, path.Join("/", name))
		}
		checkMatch(t, files)
	})
}

func FuzzArchive(f *testing.F) {
	var seed bytes.Buffer
	w := zip.NewWriter(&seed)
	for _, name := range []string{"a/rock_diff.png", `a\rock_nor.png`, "__MACOSX/._rock_diff.png"} {
		file, _ := w.Create(name)
		_, _ = file.Write([]byte(name))
	}
	_ = w.Close()
	f.Add(seed.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		archive := filepath.Join(t.TempDir(), "rock.zip")
		if err := os.WriteFile(archive, data, 0o666); err != nil {
			t.Fatal(err)
		}
		s, err := Open(t.Context(), []string{archive})
		if err != nil {
			return
		}
		defer s.Close()
		for _, file := range s.Files {
			if _, _ = s.Read(file); s.Archive(file) != archive || !strings.HasPrefix(path.Clean(file), filepath.ToSlash(archive)) {
				t.Fatalf("%q lies outside the archive", file)
			}
		}
		checkMatch(t, s.Files)
	})
}
