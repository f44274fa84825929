package ground_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/cachefile"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// withFiles adds every kind of file that a cache carries for a planet.
func withFiles(p *terrain.Planet) *terrain.Planet {
	image := field.New(4, 2, []float32{0, 0.5, 1, 0.25, 1, 0, 0.75, 0.5})
	layer, tree := terrain.NewLayer(), setting.New[terrain.Foliage]()
	layer.Kind, layer.File, layer.Scale = terrain.Heightmap, "secret/earth.tif", 30
	layer.Image = &field.Map{Field: image, Placement: &field.Placement{Longitude: -30, Latitude: 20, LongitudeStep: 20, LatitudeStep: 30}}
	tree.Mesh, tree.Model = "secret/tree.glb", &terrain.Model{
		Positions: [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, Normals: slices.Repeat([][3]float32{{0, 0, 1}}, 3),
		Colors: make([][4]uint8, 3), Indices: []uint32{0, 1, 2},
	}
	b := &p.Biomes[0]
	b.Material.Albedo, b.Material.AlbedoImage, b.Foliage = "secret/grass.png", [3]*field.Field{image, image, image}, []terrain.Foliage{tree}
	tile := withVoid(testworld.DEM(terrain.Place{1, 1}, 0.002, 2, 2, level(20)), 1)
	tile.File, tile.At, tile.Feather = "secret/N00E001.hgt", &terrain.Place{5, 5}, 30
	p.Layers = []terrain.Layer{layer, tile}
	return p
}

func TestACacheAnswersExactlyAsItsProject(t *testing.T) {
	var planets []*ground.Planet
	var places [][]terrain.Place
	for seed, shape := range testworld.Shapes {
		settings := withFiles(testworld.Varied(shape))
		settings.Name = shape
		rng := testworld.NewRand(uint64(seed), settings)
		list := append(roll(500, rng.Brush), roll(6, rng.Filter)...)
		list[0].Name, list[0].ID, list[0].Group = "secret", "secret", "secret"
		planets, places = append(planets, compile(t, settings, list...)), append(places, nearBrushes(rng, list, 300))
	}
	cache := cacheOf(t, planets...)
	scene, err := ground.Read(cache)
	must(t, err)
	for k, shape := range testworld.Shapes {
		opened, err := scene.Planet(strings.ToUpper(shape))
		must(t, err)
		got, want := opened.Snapshot(), planets[k].Snapshot()
		for i, at := range places[k] {
			if got.Sample(at) != want.Sample(at) {
				t.Fatalf("%s: at %v the cache gives %v, want %v", shape, at, got.Sample(at), want.Sample(at))
			}
			if c := chunkAt(want, at, i%4); i < 4 && !samePosts(got.Posts(c), want.Posts(c)) {
				t.Fatalf("%s: chunk %v differs", shape, c)
			}
		}
		if got.BrushCount() != 506 {
			t.Errorf("%s: %d brushes", shape, got.BrushCount())
		}
	}
	if !bytes.Equal(cacheOf(t, scene.Planets...), cache) {
		t.Error("a cache that is read and written again has other bytes")
	}
	payload, _, err := cachefile.Unwrap(cache)
	must(t, err)
	if bytes.Contains(payload, []byte("secret")) || bytes.Contains(payload, []byte("mask.png")) {
		t.Error("the cache holds a name or a path")
	}
	if _, err := scene.Planet("Mars"); err == nil || !strings.Contains(err.Error(), `"outside"`) {
		t.Errorf("an unknown planet gave %v, want the names that there are", err)
	}
}

func TestAMaskIsStoredOnce(t *testing.T) {
	values := make([]float32, 256*256)
	masked := func() *brushes.Brush {
		return testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) { b.Texture, b.Mask = "mask.png", field.New(256, 256, values) })
	}
	payload, _, err := cachefile.Unwrap(cacheOf(t, compile(t, testworld.Level("sphere", 0), roll(5, masked)...)))
	must(t, err)
	if len(payload) > 6*len(values) {
		t.Errorf("five brushes with equal masks of %d bytes take %d", 4*len(values), len(payload))
	}
}

func smallCache(t testing.TB, shape string) []byte {
	settings := withFiles(testworld.Level(shape, 0))
	settings.BiomeMap.CellResolution = 1
	rng := testworld.NewRand(2, settings)
	return cacheOf(t, compile(t, settings, append(roll(20, rng.Brush), rng.Filter())...))
}

func TestADamagedCacheIsRefusedWithItsCause(t *testing.T) {
	cache := smallCache(t, "sphere")
	refused := func(data []byte, cause string) {
		t.Helper()
		if _, err := ground.Read(data); err == nil || !strings.Contains(err.Error(), cause) {
			t.Fatalf("got %v, want a word on %q", err, cause)
		}
	}
	resealed := func(offset int, value uint64) []byte {
		body := slices.Clone(cache[:len(cache)-sha256.Size])
		binary.LittleEndian.PutUint64(body[offset:], value)
		sum := sha256.Sum256(body)
		return append(body, sum[:]...)
	}
	for at := 1; at < len(cache); at++ {
		refused(cache[:at], "truncated")
		altered := slices.Clone(cache)
		altered[at] ^= 1 << (at % 8)
		refused(altered, "cache")
	}
	refused(nil, "not a planetview cache")
	refused(append(slices.Clone(cache), 0), "follow its end")
	refused(bytes.Replace(cache, []byte("\r\n"), []byte("\n"), 1), "copied as text")
	refused(resealed(8, 3), "format 3")
	refused(resealed(20, 1<<40), "the limit is 8 GiB")
	refused(resealed(20, 1<<24), "not the size that it claims")
	nonsense, err := cachefile.Wrap([]byte("\xff\xff\xff\x7f"), ground.NewestCacheFormat)
	must(t, err)
	refused(nonsense, "malformed")
}

func TestAReleasedCacheIsWrittenAgainInTheNewestFormatWithTheSameGround(t *testing.T) {
	released, err := ground.Open("../cmd/planetview/testdata/format1/project.pvc")
	must(t, err)
	cache := cacheOf(t, released.Planets...)
	if _, format, _ := cachefile.Unwrap(cache); format != ground.NewestCacheFormat {
		t.Errorf("the format is %d", format)
	}
	rewritten, err := ground.Read(cache)
	must(t, err)
	for k, planet := range released.Planets {
		want, got := planet.Snapshot(), rewritten.Planets[k].Snapshot()
		if !setting.Equal(got.Settings(), want.Settings()) {
			t.Errorf("the settings of planet %d differ", k)
		}
		for _, c := range want.Shape().Roots()[:12] {
			if !samePosts(got.Posts(c), want.Posts(c)) {
				t.Fatalf("chunk %v of planet %d differs", c, k)
			}
		}
	}
}

// laterCache returns a cache as a later release might write it.
func laterCache(t *testing.T, change func(payload []byte) []byte) []byte {
	settings := testworld.Level("sphere", 7)
	settings.BiomeIndexInRed, settings.BiomeMap.Layout = true, terrain.Rings
	payload, _, err := cachefile.Unwrap(cacheOf(t, compile(t, settings, cone(terrain.Place{}))))
	must(t, err)
	cache, err := cachefile.Wrap(change(payload), ground.NewestCacheFormat)
	must(t, err)
	return cache
}

func TestAFeatureOfALaterReleaseIsRefusedByName(t *testing.T) {
	for _, c := range []struct{ known, later, named string }{
		{"operation add", "operation dig", `"operation dig"`},
		{"biome_index_in_red", "biome_index_in_hue", `"setting planet.biome_index_in_hue"`},
		{"base_height", "base_weight", `"setting planet.biome.base_weight"`},
		{`"rings"`, `"bands"`, `"setting planet.biome_map.layout = bands"`},
	} {
		_, err := ground.Read(laterCache(t, func(payload []byte) []byte { return bytes.Replace(payload, []byte(c.known), []byte(c.later), 1) }))
		if err == nil || !strings.Contains(err.Error(), "needs "+c.named) || strings.Contains(err.Error(), "malformed") {
			t.Errorf("got %v, want a refusal that names %s", err, c.named)
		}
	}
}

func TestASectionOfALaterReleaseIsSkipped(t *testing.T) {
	scene, err := ground.Read(laterCache(t, func(payload []byte) []byte {
		const section = "NOTE\x02\x00\x00\x00\x00\x00\x00\x00hi"
		size := payload[bytes.Index(payload, []byte("PLNT"))+4:]
		binary.LittleEndian.PutUint64(size, binary.LittleEndian.Uint64(size)+uint64(len(section)))
		return append(payload, section+section...) // one within the planet, and one after it
	}))
	must(t, err)
	wantHeight(t, scene.Planets[0].Snapshot(), terrain.Place{}, 157, 0)
}

// A new setting must not make every new cache unreadable to the releases before it.
func TestACacheLeavesOutSettingsThatHaveTheirDefaults(t *testing.T) {
	payload, _, err := cachefile.Unwrap(cacheOf(t, compile(t, new(terrain.NewPlanet()))))
	must(t, err)
	if !bytes.Contains(payload, []byte(`{"biome":[{}]}`)) {
		t.Errorf("the payload is %q", payload)
	}
}
