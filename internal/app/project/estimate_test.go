package project

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/internal/format/cachefile"
	"example.com/planetview/internal/format/serialization"
)

func TestMemoryToOpenFollowsWhatIsKept(t *testing.T) {
	const (
		planet = "[[planet]]\n"
		layer  = "[[planet.layer]]\nkind = 'heightmap'\nfile = 'a.r16'\n"
		mask   = "[[planet.brush]]\nat = [0, 0]\ntexture = 'a.r16'\n"
		image  = 16384 * 16384 * 4.0
	)
	crowded := planet + "include = ['crowd.toml']\n"
	fine := "[[planet.brush]]\ncurve_tolerance = 0.001\npath = [" + strings.Repeat("{ at = [0, 0] }, { at = [40, 0] }, { at = [0, 40] }, ", 200) + "]\n"
	for name, c := range map[string]struct {
		text        string
		least, most float64
	}{
		"a small project":               {planet + "[[planet.brush]]\nat = [0, 0]\ntexture = 'stamps/ridge.png'\n", 1, 1e4},
		"a layer, read and kept":        {planet + layer, 2 * image, 3 * image},
		"the same layer again":          {planet + layer + layer + planet + layer, 2 * image, 3 * image},
		"masks, which are kept reduced": {planet + mask + mask + "texture_channel = 'red'\n", 2 * image, 2.1 * image},
		"an include":                    {crowded, 1e6, 4e6},
		"an include in each planet":     {strings.Repeat(crowded, 64), 64e6, 256e6},
		"a few points, finely followed": {planet + "radius = 2e7\n" + fine, 500e6, 2e9},
		"conditions":                    {planet + "[[planet.brush]]\nwhere = [" + strings.Repeat("{ by = 'slope' }, ", 16) + "]\n", 8e3, 12e3},
		"too many planets":              {strings.Repeat(crowded, 65), 0, 0},
		"an image that is no image":     {planet + strings.Replace(layer, "a.r16", "crowd.toml", 1), 0, 0},
		"values of the wrong type":      {planet + "radius = 'x'\ninclude = [1]\nbrush = [1, { texture = [], raw = 2, path = 3 }]\n", 1, 1e4},
	} {
		path := folder(t, c.text, "crowd.toml", strings.Repeat("[[brush]]\nat = [0, 0]\n", 1000), "a.r16", "")
		check(os.Truncate(beside(path, "a.r16"), image/2))
		if got := MemoryToOpen(path); got < c.least || got > c.most {
			t.Errorf("%s: %.3g bytes, want %.3g to %.3g", name, got, c.least, c.most)
		}
	}
}

// All that opening allocates bounds its peak, however late the collector runs.
func TestTheEstimateOfALongCoastIsNearAllThatItAllocates(t *testing.T) {
	var text strings.Builder
	text.WriteString("[[planet]]\nradius = 6371000.0\n[[planet.brush]]\nclosed = true\nfilled = true\nradius = 200000.0\npath = [")
	for i := range 1000 {
		angle := 2 * math.Pi * float64(i) / 1000
		degrees := 2 + 0.06*math.Sin(61*angle) + 0.02*math.Sin(141*angle)
		fmt.Fprintf(&text, "{ at = [%f, %f] },", degrees*math.Sin(angle), degrees*math.Cos(angle))
	}
	path := folder(t, text.String()+"]\n")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	open(t, path, Options{})
	runtime.ReadMemStats(&after)
	if ratio := float64(after.TotalAlloc-before.TotalAlloc) / MemoryToOpen(path); ratio > 1.5 || ratio < 1 {
		t.Errorf("it allocates %.2f times the estimate", ratio)
	}
}

func TestMemoryToOpenACacheFollowsItsPayload(t *testing.T) {
	const large = 300 << 20
	buffers := new(serialization.Writer)
	buffers.U32(2)
	for range 2 {
		buffers.U32(1024)
		buffers.U32(large / 2 / 4 / 1024)
		buffers.Bytes = append(buffers.Bytes, make([]byte, large/2)...)
	}
	images := must(cachefile.Wrap(buffers.Bytes, ground.Format))
	clear(buffers.Bytes)
	records := must(cachefile.Wrap(buffers.Bytes, ground.Format))
	falseSize := slices.Clone(records)
	falseSize[23]++
	for name, c := range map[string]struct {
		file        []byte
		least, most float64
	}{
		"images":          {images, 2 * large, 2.5 * large},
		"brushes":         {records, 5 * large, 8 * large},
		"a small cache":   {must(cachefile.Wrap(make([]byte, 1000), ground.Format)), 2e3, 1e4},
		"a truncated one": {records[:len(records)-1], 0, 0},
		"a false size":    {falseSize, 0, 0},
	} {
		path := filepath.Join(t.TempDir(), "world.pvc")
		check(os.WriteFile(path, c.file, 0o666))
		if got := MemoryToOpen(path); got < c.least || got > c.most {
			t.Errorf("%s: %.3g bytes, want %.3g to %.3g", name, got, c.least, c.most)
		}
	}
}
