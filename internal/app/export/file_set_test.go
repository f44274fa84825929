package export

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/terrain"
)

func put(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func namesIn(dir string) (names []string) {
	for _, e := range must(os.ReadDir(dir)) {
		names = append(names, e.Name())
	}
	return names
}

func TestEachHeightmapKeepsATrueManifest(t *testing.T) {
	planet, job := sculpted(terrain.Sphere), into(t, "h.png")
	export := func(name string, size int) {
		must(Heightmap(t.Context(), planet, MapOptions{Job: Job{Output: beside(job, name)}, Size: size}))
	}
	want := func(manifest, file string, width int) {
		t.Helper()
		if m := readManifest(beside(job, manifest)); m == nil || m.Files[0].File != file || m.Files[0].Width != width {
			t.Errorf("%s is %+v, want %s of %d pixels", manifest, m, file, width)
		}
	}
	export("h.png", 8)
	if export("h.png", 10); !slices.Equal(namesIn(beside(job, "")), []string{"h.json", "h.png"}) {
		t.Errorf("exporting twice leaves %v", namesIn(beside(job, "")))
	}
	export("h.exr", 12)
	want("h.json", "h.exr", 12)
	want("h.png.json", "h.png", 10)
	export("h.png", 14)
	want("h.json", "h.png", 14)
	want("h.png.json", "h.png", 14)
	want("h.exr.json", "h.exr", 12)

	const level = `{"files": [{"file": "level.png"}], "enemies": 3}`
	put(t, beside(job, "level.json"), level)
	for _, size := range []int{8, 10} {
		export("level.png", size)
		want("level.png.json", "level.png", size)
	}
	if got := string(must(os.ReadFile(beside(job, "level.json")))); got != level {
		t.Errorf("the game's own level.json became %.80q", got)
	}
}

func TestFilesThatNoExportWroteAreNotReplaced(t *testing.T) {
	planet, exports := sculpted(terrain.Sphere), wholeOrNothingExports()
	tiles := exporter{"tiles", func(ctx context.Context, job Job) (*Result, error) { return Tiles(ctx, planet, TileOptions{Job: job}) }}
	for name, e := range map[string]exporter{
		"out_nz.png": exports[0], "new/maps/manifest.json": exports[1], "new/maps/props.json": exports[1],
		"new/maps/albedo_x2_y1.png": exports[1], "tiles/tileset.json": tiles,
	} {
		job := into(t, e.name)
		dir := strings.TrimSuffix(job.Output, e.name)
		put(t, dir+name, `{"asset": {"version": "1.1"}}`)
		before := folderContent(t, dir)
		job.Bake = func() error { return errors.New("it baked") }
		if _, err := e.run(t.Context(), job); !errors.As(err, new(*ForeignFileError)) || !maps.Equal(folderContent(t, dir), before) {
			t.Errorf("with someone's %s the export gave %v", name, err)
		}
		if job.Overwrite = true; !strings.Contains(errorOf(e.run(t.Context(), job)), "it baked") {
			t.Errorf("%s is refused even with Overwrite", name)
		}
	}
}

func errorOf(_ *Result, err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func TestAnOutputThatCannotBeWrittenIsRefusedBeforeTheBake(t *testing.T) {
	planet := sculpted(terrain.Sphere)
	tiles := exporter{"tiles", func(ctx context.Context, job Job) (*Result, error) { return Tiles(ctx, planet, TileOptions{Job: job}) }}
	for _, e := range append(wholeOrNothingExports(), tiles) {
		job := into(t, "file")
		put(t, job.Output, "")
		job.Output, job.Bake = filepath.Join(job.Output, e.name), func() error { return errors.New("it baked") }
		if got := errorOf(e.run(t.Context(), job)); !strings.Contains(got, "cannot write") {
			t.Errorf("%s gave %q", e.name, got)
		}
	}
}

func TestStaleFilesGoUnlessTheyWereEdited(t *testing.T) {
	job := into(t, "maps")
	export := func(o MapOptions, biomes ...string) string {
		settings := terrain.NewPlanet()
		settings.Biomes = nil
		for _, name := range biomes {
			settings.Biomes = append(settings.Biomes, terrain.NewBiome())
			settings.Biomes[len(settings.Biomes)-1].Name = name
		}
		o.Job, o.Size = job, 8
		return strings.Join(must(Maps(t.Context(), compile(&settings, nil), nil, o)).Notes, "\n")
	}
	export(MapOptions{At: &site, Extent: 10}, "Old", "Painted", "Same")
	put(t, filepath.Join(job.Output, "weight_Painted.png"), "by hand")
	put(t, filepath.Join(job.Output, "weight_Mine.png"), "by hand")
	notes := export(MapOptions{}, "New", "Same")
	want := append(readManifest(filepath.Join(job.Output, "manifest.json")).names(), "manifest.json", "weight_Painted.png", "weight_Mine.png")
	if slices.Sort(want); !slices.Equal(namesIn(job.Output), want) || !strings.Contains(notes, "kept weight_Painted.png") {
		t.Errorf("the folder holds %v, want %v; %s", namesIn(job.Output), want, notes)
	}

	job = into(t, "h.png")
	for _, side := range []int{3, 2} {
		must(Heightmap(t.Context(), sculpted(terrain.Sphere), MapOptions{Job: job, At: &site, Extent: 10, Size: 7, Tiles: [2]int{side, side}}))
	}
	if got := namesIn(beside(job, "")); len(got) != 5 {
		t.Errorf("2 × 2 tiles after 3 × 3 leave %v", got)
	}
}

func TestMapsOfAnotherLayoutAndSkippedFoliageStay(t *testing.T) {
	planet, region := sculpted(terrain.Sphere), MapOptions{At: &site, Extent: 10}
	noFoliage := region
	noFoliage.NoFoliage = true
	for _, pair := range [][2]MapOptions{{{}, {Projection: Cubemap}}, {region, noFoliage}} {
		job := into(t, "maps")
		var before []string
		for _, k := range []int{0, 1, 1, 0, 1} {
			pair[k].Job, pair[k].Size = job, 8
			must(Maps(t.Context(), planet, nil, pair[k]))
			now := namesIn(job.Output)
			if slices.ContainsFunc(before, func(name string) bool { return !slices.Contains(now, name) }) {
				t.Fatalf("of %v, only %v are left", before, now)
			}
			before = now
		}
	}
}
