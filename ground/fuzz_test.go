package ground_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"regexp"
	"slices"
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/internal/format/cachefile"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// checkAnswers asks a snapshot for its props, and for its ground, materials and climate at count places, which must be within range.
func checkAnswers(t *testing.T, s *ground.Snapshot, count int) {
	points, heights, samples, covers := make([]terrain.Vec, count), make([]float64, count), make([]ground.Sample, count), make([]ground.Cover, count)
	for i := range points {
		points[i] = s.Shape().Spread(i, count)
	}
	landmarks := testworld.Landmarks(s.Settings())
	for i, at := range landmarks[:min(len(landmarks), count)] {
		points[i] = s.Shape().Point(at)
	}
	for _, level := range []int{0, s.Shape().MaxLevel()} {
		s.SampleCover(points, count, level, samples, covers)
		for i, sample := range samples {
			heights[i] = sample.Height
			if !(math.Abs(sample.Height) <= 1e6) || int(sample.Paint[0].Biome) >= len(s.Settings().Biomes) || int(covers[i][0].Material) >= len(s.Palette()) {
				t.Fatalf("it gives %+v and %v", sample, covers[i])
			}
		}
	}
	s.Climates(points, heights)
	s.Plates(points)
	s.Lakes()
	s.AllProps()
}

// FuzzCache feeds the decoder behind the checksum, and then asks questions of whatever it accepts.
func FuzzCache(f *testing.F) {
	for _, shape := range testworld.Shapes {
		payload, _, err := cachefile.Unwrap(smallCache(f, shape))
		must(f, err)
		f.Add(payload, false)
	}
	released, err := os.ReadFile("testdata/hill.pvc")
	must(f, err)
	payload, _, err := cachefile.Unwrap(released)
	must(f, err)
	f.Add(payload, true)
	f.Fuzz(func(t *testing.T, payload []byte, format1 bool) {
		if scene, err := ground.DecodePayload(payload, map[bool]int{true: ground.Format, false: ground.NewestCacheFormat}[format1]); err == nil {
			checkAnswers(t, scene.Planets[0].Snapshot(), 64)
		}
	})
}

// FuzzCacheSections overwrites a few bytes of a cache that has every section, and is too large to be mutated whole.
func FuzzCacheSections(f *testing.F) {
	file, err := os.ReadFile("../cmd/planetview/testdata/format2/project.pvc")
	must(f, err)
	whole, format, err := cachefile.Unwrap(file)
	must(f, err)
	sections := regexp.MustCompile(`[A-Z]{4}(?s:.{1,3})\x00{5}`).FindAllIndex(whole, -1) // a tag and a size
	f.Add(uint8(0), uint16(0), []byte{})
	f.Add(uint8(len(sections)/2), uint16(12), []byte{0xff})
	f.Fuzz(func(t *testing.T, section uint8, offset uint16, patch []byte) {
		payload := slices.Clone(whole)
		copy(payload[min(sections[int(section)%len(sections)][0]+int(offset), len(payload)):], patch)
		if scene, err := ground.DecodePayload(payload, format); err == nil {
			for _, planet := range scene.Planets {
				checkAnswers(t, planet.Snapshot(), 1) // each new place costs a drainage's tiles
			}
		}
	})
}

// FuzzCacheEstimate feeds whole files to what sizes a cache before it is verified.
func FuzzCacheEstimate(f *testing.F) {
	f.Add(smallCache(f, "sphere"))
	f.Fuzz(func(t *testing.T, file []byte) {
		if size, err := cachefile.MemoryToOpen(bytes.NewReader(file), int64(len(file)), 0, math.Inf(1)); err == nil && !(size >= 0) {
			t.Fatalf("it would take %v bytes", size)
		}
	})
}

// FuzzSavedEdits replays what a saved game might hold.
func FuzzSavedEdits(f *testing.F) {
	f.Add([]byte(`[{"kind":"lower","at":[0,0],"radius":30,"amount":5,"id":2},{"kind":"cutout","at":[1,2],"radius":9},
		{"kind":"flatten","at":[0,0],"radius":50,"amount":-3,"clear_foliage":true},
		{"kind":"paint","at":[0,0],"radius":40,"amount":1,"biome":"Plains","material":"builtin:gravel"}]`))
	f.Fuzz(func(t *testing.T, saved []byte) {
		var edits []ground.Edit
		if planet := compile(t, testworld.Level("sphere", 7)); json.Unmarshal(saved, &edits) == nil && planet.Apply(edits...) == nil {
			checkAnswers(t, planet.Snapshot(), 16)
		}
	})
}
