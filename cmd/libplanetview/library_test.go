//go:build cgo && unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// Where the cache has a hill, a shaft and a lake.
var landmarks = []terrain.Place{{0, 0}, {0, 10}, {0, 20}}

func testScene(t *testing.T) *ground.Scene {
	home, ring := terrain.NewPlanet(), terrain.NewPlanet()
	grass, rocks, scree := setting.New[terrain.Foliage](), setting.New[terrain.Foliage](), terrain.NewBiome()
	grass.Mesh, grass.Density = "builtin:grass", 5000
	rocks.Mesh, rocks.Density, rocks.Asset = "builtin:rock", 300, "/Game/Rock"
	scree.Name, scree.Natural, scree.GroundClass, scree.Foliage = "Scree", false, 7, []terrain.Foliage{rocks}
	home.Name, home.SeaLevel, home.Layers = "Héma", new(-200.0), []terrain.Layer{terrain.NewLayer()}
	home.Biomes[0].Foliage = []terrain.Foliage{grass}
	home.Biomes = append(home.Biomes, scree)
	ring.Shape, ring.Position = terrain.Ring, [3]float64{50000, 0, 0}
	drained, hills := terrain.NewPlanet(), terrain.NewLayer()
	hills.Amplitude, hills.Wavelength = 30, 300
	drained.Radius, drained.Layers, drained.Drainage = 400, []terrain.Layer{hills}, new(terrain.NewDrainage())

	drained.Climate = new(terrain.NewPlanetClimate())
	wooded, trees := terrain.NewPlanet(), setting.New[terrain.Foliage]()
	trees.Mesh, trees.Density = "builtin:conifer", 20
	wooded.Radius, wooded.Layers, wooded.Drainage = 4000, []terrain.Layer{terrain.NewLayer()}, new(terrain.NewDrainage())
	wooded.SeaLevel, wooded.Drainage.Resolution, wooded.Biomes[0].Foliage = new(-20.0), new(32), []terrain.Foliage{trees}

	hill, shaft, lake := brushes.New(), brushes.New(), brushes.New()
	hill.Biome, hill.BiomeStrength, hill.Color.G = "Scree", 0.7, &brushes.Channel{Value: 0.2}
	chalk := terrain.NewGroundMaterial()
	chalk.Name, chalk.NormalDirectX, chalk.Maps.Normal = "Chalk", true, &terrain.Texture{Width: 1, Height: 1, RGBA: []byte{10, 20, 30, 255}}
	home.Materials, hill.Material = []terrain.GroundMaterial{chalk}, "Chalk"
	shaft.Operation, shaft.Radius = brushes.Cutout, 30
	lake.Operation, lake.FlattenHeight, lake.WaterLevel, lake.Radius = brushes.Flatten, -20, new(-15.0), 400
	list := []*brushes.Brush{&hill, &shaft, &lake}
	for k, b := range list {
		b.Serial, b.At = uint64(k), &landmarks[k]
	}
	scene := &ground.Scene{}
	for _, settings := range []*terrain.Planet{&home, &ring, &drained, &wooded} {
		p, err := ground.Compile(settings, list)
		if err != nil {
			t.Fatal(err)
		}
		scene.Planets, list = append(scene.Planets, p), nil
	}
	tower, palm := terrain.NewProp("builtin:rock", landmarks[0]), terrain.NewProp("builtin:palm", landmarks[2])
	tower.Name, tower.Asset, tower.ID, tower.Group, tower.Heading, tower.Scale, palm.Serial = "Tür", "/Game/Tower", "t", "town", 40, 3, 1
	if err := scene.Planets[0].EditProps(nil, []*terrain.Prop{&tower, &palm}); err != nil {
		t.Fatal(err)
	}
	canopy := terrain.NewProp("canopy.glb", terrain.Place{5, 20})
	canopy.Serial, canopy.Model = 7, testworld.RichModel()
	if err := scene.Planets[2].EditProps(nil, []*terrain.Prop{&canopy}); err != nil {
		t.Fatal(err)
	}
	return scene
}

var bit = map[bool]int{true: 1}

// answers returns what testdata/library_test.c should print.
func answers(t *testing.T, s *ground.Snapshot) string {
	var out strings.Builder
	for k := 0; k < 5000; k += 64 {
		at := s.Sample(terrain.Place{0.125, float64(k) / 128})
		fmt.Fprintf(&out, "sample %.3f %d %d %.3f %d:%d %d %d\n", at.Height, bit[at.Hole], bit[at.HasWater], at.Water,
			at.Paint[0].Biome, at.Paint[0].Weight, at.Color[1], at.Class)
	}
	chunkAt := func(at terrain.Place) terrain.ChunkID {
		c, _, _ := s.Shape().Locate(s.Shape().Point(at), s.Shape().MaxLevel())
		return c
	}
	for _, at := range landmarks {
		p := s.Posts(chunkAt(at))
		low, high := p.HeightRange()
		fmt.Fprintf(&out, "posts %.3f %.3f %d %d %d\n", low, high, p.Bytes(), p.PaintPairs(), len(p.Mesh().Indices))
	}
	for k, p := 0, s.PostsWithCover(chunkAt(landmarks[0])); k < postCount; k += 819 {
		second := p.Cover(k%terrain.ChunkPosts, k/terrain.ChunkPosts)[1]
		fmt.Fprintf(&out, "cover %s %d\n", s.Palette()[second.Material].Name, second.Weight)
	}
	plants, err := s.Foliage(chunkAt(landmarks[0]))
	if err != nil {
		t.Fatal(err)
	}
	fmt.Fprintf(&out, "foliage %d %.6f %.6f %.6f\n", len(plants), plants[0].Position.X, plants[0].Rotation[3], plants[0].Scale)
	for _, placed := range s.AllProps() {
		p := placed.Prop
		fmt.Fprintf(&out, "prop %s|%s|%s|%s|%s %.6f %.6f %.1f %.1f\n", p.Name, p.Asset, p.Mesh, p.ID, p.Group, placed.Position.Z, placed.Rotation[3],
			placed.Scale, p.At[1])
	}
	return out.String()
}

// drainageAnswers returns what it should print after those.
func drainageAnswers(t *testing.T, s *ground.Snapshot) string {
	var out strings.Builder
	rivers, err := s.Rivers(t.Context(), ground.RiverQuery{})
	if err != nil || len(rivers) == 0 || len(s.Lakes()) == 0 {
		t.Fatalf("there are %d rivers and %d lakes: %v", len(rivers), len(s.Lakes()), err)
	}
	for _, r := range rivers {
		v := r.Vertices[len(r.Vertices)-1]
		at := s.Shape().Place(v.Point)
		fmt.Fprintf(&out, "river %d %s %d %.3f %.3f %.3f %.6f %.0f %d %.6f\n", len(r.Vertices), r.Mouth, r.Receiver,
			at[0], v.Level, v.Width, v.Discharge, v.Area, bit[v.Submerged], s.Sample(at).Discharge)
	}
	for _, lake := range s.Lakes() {
		fmt.Fprintf(&out, "lake %.3f %d %.3f\n", lake.Level, len(lake.Nodes), s.Shape().Place(lake.Nodes[len(lake.Nodes)-1])[1])
	}
	for _, at := range []terrain.Place{{5, 20}, {-80, 100}} {
		c := s.Climates([]terrain.Vec{s.Shape().Point(at)}, []float64{s.Sample(at).Height})[0]
		fmt.Fprintf(&out, "climate %.6f %.6f %.6f %s\n", c.Temperature, c.Rain, c.Wind.Z, c.Koppen)
	}
	return out.String()
}

func run(t *testing.T, name string, arguments ...string) string {
	t.Helper()
	var messages bytes.Buffer
	command := exec.CommandContext(t.Context(), name, arguments...)
	command.Stderr = &messages
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &messages)
	}
	return string(out)
}

func write(t *testing.T, path string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCPrograms(t *testing.T) {
	dir, scene := t.TempDir(), testScene(t)
	run(t, "make", "-C", "../..", "lib", "LIBDIR="+dir)
	var packed bytes.Buffer
	if err := scene.Write(t.Context(), &packed); err != nil {
		t.Fatal(err)
	}
	cache := write(t, filepath.Join(dir, "world.pvc"), packed.Bytes())
	buildAndRun := func(t *testing.T, compiler, standard, source string) string {
		program := filepath.Join(t.TempDir(), "program")
		run(t, compiler, "-std="+standard, "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-pthread", "-I", dir, source,
			"-L", dir, "-Wl,-rpath,"+dir, "-lplanetview", "-lm", "-o", program)
		return run(t, program, cache)
	}

	t.Run("every query answers as package ground does", func(t *testing.T) {
		want := answers(t, scene.Planets[0].Snapshot()) + drainageAnswers(t, scene.Planets[2].Snapshot())
		if got := buildAndRun(t, "cc", "c99", "testdata/library_test.c"); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	})
	t.Run("a game streams, edits and keeps to limits", func(t *testing.T) { buildAndRun(t, "cc", "c99", "testdata/game_test.c") })
	t.Run("the manual's example works as C and as C++", func(t *testing.T) {
		manual, err := os.ReadFile("../../docs/c-library.md")
		if err != nil {
			t.Fatal(err)
		}
		example := regexp.MustCompile("(?s)```c\n(.*?)```").FindSubmatch(manual)[1]
		for _, language := range [][3]string{{"cc", "c99", "crater.c"}, {"c++", "c++11", "crater.cpp"}} {
			got := buildAndRun(t, language[0], language[1], write(t, filepath.Join(dir, language[2]), example))
			if !strings.Contains(got, "sank by 5.0 m") || !strings.Contains(got, `"kind":"lower"`) {
				t.Errorf("%s prints %q", language[2], got)
			}
		}
	})
}

func TestAPanicStaysInside(t *testing.T) {
	const internal = 5 // PV_INTERNAL: a test cannot import C
	if status := runExported(nil, func() error { panic("broken") }); status != internal {
		t.Errorf("the status is %d", status)
	}
}
