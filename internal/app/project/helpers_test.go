package project

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// must is for calls that fail only if the code under test is wrong.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func write(path, text string) string {
	check(os.MkdirAll(filepath.Dir(path), 0o777))
	check(os.WriteFile(path, []byte(text), 0o666))
	return path
}

func read(path string) string { return string(must(os.ReadFile(path))) }

// grey returns a square PNG of one shade.
func grey(side int, shade uint8) string {
	picture := image.NewGray(image.Rect(0, 0, side, side))
	for i := range picture.Pix {
		picture.Pix[i] = shade
	}
	var data bytes.Buffer
	check((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, picture))
	return data.String()
}

// folder makes a project, with stamps/ridge.png and any other files beside it, and returns its path.
func folder(t testing.TB, text string, namesAndTexts ...string) string {
	dir := must(filepath.EvalSymlinks(t.TempDir()))
	write(filepath.Join(dir, "stamps", "ridge.png"), grey(4, 255))
	for i := 0; i < len(namesAndTexts); i += 2 {
		write(filepath.Join(dir, namesAndTexts[i]), namesAndTexts[i+1])
	}
	return write(filepath.Join(dir, "world.toml"), text)
}

func beside(path, name string) string { return filepath.Join(filepath.Dir(path), name) }

func open(t testing.TB, path string, o Options) (*Document, *Planet) {
	t.Helper()
	d, err := Open(path, o)
	if err != nil {
		t.Fatalf("%v\n%.3000s", err, read(path))
	}
	t.Cleanup(d.Close)
	return d, d.Planets()[0]
}

func stamp(a, b float64, group string) *brushes.Brush {
	return testworld.Stamp(terrain.Place{a, b}, func(b *brushes.Brush) { b.Group = group })
}

func change(p *Planet, id string, edit func(*brushes.Brush)) {
	b := setting.Clone(p.BrushByID(id))
	edit(b)
	check(p.Replace("Change", b))
}

func height(p *Planet, a, b float64) float64 {
	return p.Ground().Snapshot().Sample(terrain.Place{a, b}).Height
}

func cache(t testing.TB, scene *ground.Scene) []byte {
	var data bytes.Buffer
	check(scene.Write(t.Context(), &data))
	return data.Bytes()
}

// sameData reports whether two documents have the same planets and the same brushes in the same order.
func sameData(a, b *Document) bool {
	same := len(a.Planets()) == len(b.Planets())
	for i := 0; same && i < len(a.Planets()); i++ {
		p, q := a.Planets()[i], b.Planets()[i]
		same = setting.Equal(p.Settings(), q.Settings()) && setting.EqualValues(reflect.ValueOf(p.Brushes()), reflect.ValueOf(q.Brushes()))
	}
	return same
}

// await waits for what happens in the background.
func await(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting for %s", what)
		}
	}
}
