package project

import (
	"math"
	"os"
	"path/filepath"
	"testing"
)

// FuzzLoad holds that no text panics the loader or gives a NaN, and that whatever loads can be edited and saved.
func FuzzLoad(f *testing.F) {
	for _, text := range spellings() {
		f.Add([]byte(text), uint64(len(text)))
	}
	path := folder(f, "")
	load := func(files map[string][]byte) (*Document, error) {
		d := newDocument(path, Options{})
		return d.start(d.newLoader(files))
	}
	f.Fuzz(func(t *testing.T, text []byte, seed uint64) {
		d, err := load(map[string][]byte{path: text})
		if err != nil {
			return
		}
		for _, p := range d.Planets() {
			if h := height(p, 10, 20); math.IsNaN(h) || math.IsInf(h, 0) {
				t.Fatalf("the height is %v", h)
			}
			if seconds, _ := p.Ground().Snapshot().BakeCost(); seconds > 0.05 {
				return // some edits bake
			}
		}
		for step := range uint64(3) {
			randomEdit(d, seed+step)
		}
		files := d.latest.Load().render().files
		saved, err := load(files)
		if err != nil || !sameData(d, saved) {
			t.Fatalf("%v after saving\n%s", err, files[path])
		}
		if entries := must(os.ReadDir(filepath.Dir(path))); len(entries) != 2 {
			t.Fatalf("loading and editing wrote a file: %v", entries)
		}
	})
}
