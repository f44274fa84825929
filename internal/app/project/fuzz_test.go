package project

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/toml/codec"
	"example.com/planetview/internal/format/toml/syntax"
)

// decode is the loader without its checks, and numbers the tables as it does.
func decode(data []byte) (file *projectFile, ok bool) {
	text, _ := syntax.Decode(data)
	tree, syntaxErrors := syntax.Parse(text)
	file, ok = new(setting.New[projectFile]()), syntaxErrors == nil
	codec.Decode(tree.Root(), file, func(syntax.Node, string, string) { ok = false })
	for i := range file.Planets {
		file.Planets[i].Serial = uint64(i + 1)
		for j, b := range file.Planets[i].Brushes {
			b.Serial = uint64(j + 1)
		}
	}
	return file, ok
}

// everyStage returns a project that has the keys of every stage and operation, and names no file.
func everyStage() []byte {
	return []byte(strings.NewReplacer(`albedo = "soil.png"`, "", `"sign.gltf"`, `"builtin:rock"`, `"hill.tif"`, `"builtin:ridge"`).
		Replace(read("../../../cmd/planetview/testdata/format2/project.toml")))
}

// FuzzPatch holds that any text can be patched to say what any other says. It compiles nothing, and so is quick.
func FuzzPatch(f *testing.F) {
	const other = `[[planet]]
include = ["a.toml"]
biome = [{ name = "Desert", layer = [{ seed = 2 }, {}] }, { name = "Ice", climate.temperature = 0 }]
brush = [{ name = "#\n", path = [{ at = [0, 0] }], color.g = {} }, { at = [1, 2] }, { id = "c", raw.width = 3 }]`
	for _, text := range spellings() {
		f.Add([]byte(text), []byte(other))
		f.Add([]byte(other), []byte(text))
	}
	f.Add(everyStage(), []byte(other))
	f.Add([]byte(other), everyStage())
	f.Fuzz(func(t *testing.T, text, target []byte) {
		was, wasOK := decode(text)
		now, nowOK := decode(target)
		if !wasOK || !nowOK {
			return
		}
		patched := patchFile(text, was, now)
		if got, ok := decode(patched); !ok || !setting.Equal(got, now) {
			t.Fatalf("%q\nwas patched to\n%q\nand not to\n%q", text, patched, target)
		}
	})
}

// FuzzLoad holds that no text panics the loader or gives a NaN, and that whatever loads can be edited and saved.
func FuzzLoad(f *testing.F) {
	for _, text := range spellings() {
		f.Add([]byte(text), uint64(len(text)))
	}
	f.Add(everyStage(), uint64(1))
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
		files := d.latest.Load().encode().files
		saved, err := load(files)
		if err != nil || !sameData(d, saved) {
			t.Fatalf("%v after saving\n%s", err, files[path])
		}
		if entries := must(os.ReadDir(filepath.Dir(path))); len(entries) != 2 {
			t.Fatalf("loading and editing wrote a file: %v", entries)
		}
	})
}
