package export

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"strings"
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/internal/format/raster"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// heightFile is one file of a heightmap export, read back.
type heightFile struct {
	*field.Map
	layer layerSettings
	step  float64 // the most by which the format rounds a height
}

func (f heightFile) at(x, y int) float64 {
	width, _ := f.Size()
	return f.layer.Offset + f.layer.Scale*float64(f.Values()[y*width+x])
}

func exportHeights(t *testing.T, planet *ground.Planet, o MapOptions) (heightmapManifest, []heightFile, *Result) {
	t.Helper()
	result, err := Heightmap(t.Context(), planet, o)
	if err != nil {
		t.Fatal(err)
	}
	m := readJSON[heightmapManifest](t, beside(o.Job, "out.json"))
	var files []heightFile
	for _, entry := range m.Files {
		f := heightFile{readHeights(beside(o.Job, entry.File), &field.Raw{Width: entry.Width}), m.Layer, 1e-5}
		if m.Format == "uint16" {
			f.step += (m.MaxHeight - m.MinHeight) / 65535 / 2
			if f.layer != (layerSettings{m.MaxHeight - m.MinHeight, m.MinHeight}) {
				t.Fatalf("the layer %v does not span %v to %v", f.layer, m.MinHeight, m.MaxHeight)
			}
		}
		if width, height := f.Size(); width != entry.Width || height != entry.Height {
			t.Fatalf("%s is %d × %d, and the manifest says %+v", entry.File, width, height, entry)
		}
		files = append(files, f)
	}
	return m, files, result
}

// checkHeights allows a millimetre, since the test's own trigonometry may round a height the other way.
func checkHeights(t *testing.T, planet *ground.Planet, f heightFile, width, height int, place pixelPlaces) {
	t.Helper()
	if w, h := f.Size(); w != width || h != height {
		t.Fatalf("the image is %d × %d, want %d × %d", w, h, width, height)
	}
	snapshot := must(planet.Exact(t.Context()))
	for i := 0; i < width*height; i += 1 + width*height/3000 {
		x, y := i%width, i/width
		if want := snapshot.Sample(place(x, y)).Height; !near(f.at(x, y), want, f.step+0.001) {
			t.Fatalf("pixel (%d, %d) is %.4f m, and the sample at %v is %v", x, y, f.at(x, y), place(x, y), want)
		}
	}
}

func TestEquirectEqualsSampleInEveryFormat(t *testing.T) {
	planet := sculpted(terrain.Sphere)
	for _, extension := range append(raster.WriteExtensions(), ".PNG") {
		t.Run(extension, func(t *testing.T) {
			m, files, _ := exportHeights(t, planet, MapOptions{Job: into(t, "out"+extension), Size: 278})
			checkHeights(t, planet, files[0], 278, 139, equirectPlaces(278))
			low, high := files[0].Range()
			if f := m.Layer; !near(f.Offset+f.Scale*float64(low), m.MinHeight, 1e-5) || !near(f.Offset+f.Scale*float64(high), m.MaxHeight, 1e-5) {
				t.Errorf("the values run from %v to %v, and the manifest says %v to %v", low, high, m.MinHeight, m.MaxHeight)
			}
		})
	}
}

func TestExportBakesErosionFirst(t *testing.T) {
	settings := hills(terrain.Sphere)
	planet := compile(settings, sculpting(settings))
	unbaked, places, eroded := planet.Snapshot(), regionPlaces(terrain.Sphere, 100, 33), 0
	_, files, _ := exportHeights(t, planet, MapOptions{Job: into(t, "out.tif"), At: &site, Extent: 100, Size: 33})
	checkHeights(t, planet, files[0], 33, 33, places)
	for x := range 33 {
		if !near(files[0].at(x, 10), unbaked.Sample(places(x, 10)).Height, 0.002) {
			eroded++
		}
	}
	if eroded < 10 {
		t.Errorf("only %d pixels of a row show erosion", eroded)
	}
}

func TestCubemapHasOpenGLsLayout(t *testing.T) {
	const size = 20
	planet := sculpted(terrain.Sphere)
	m, files, _ := exportHeights(t, planet, MapOptions{Job: into(t, "out.png"), Projection: Cubemap, Size: size})
	for i, face := range []string{"px", "nx", "py", "ny", "pz", "nz"} {
		if m.Files[i].File != "out_"+face+".png" {
			t.Fatalf("face %d is in %s", i, m.Files[i].File)
		}
		checkHeights(t, planet, files[i], size, size, func(x, y int) terrain.Place {
			s, t := 2*(float64(x)+0.5)/size-1, 2*(float64(y)+0.5)/size-1
			d := [6][3]float64{{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}[i]
			return terrain.Place{math.Atan2(d[1], math.Hypot(d[0], d[2])) / degree, math.Atan2(d[0], d[2]) / degree}
		})
	}
}

func TestRegionEqualsSampleOnEveryShape(t *testing.T) {
	for _, shape := range testShapes {
		_, files, _ := exportHeights(t, sculpted(shape), MapOptions{Job: into(t, "out.exr"), At: &site, Extent: 250, Size: 41})
		checkHeights(t, sculpted(shape), files[0], 41, 41, regionPlaces(shape, 250, 41))
	}
}

func TestRingsAndDiscsExportWholeByDefault(t *testing.T) {
	for shape, extent := range map[terrain.ShapeKind]float64{terrain.Flat: 2 * testRadius, terrain.Ring: 2 * math.Pi * testRadius} {
		m, _, _ := exportHeights(t, sculpted(shape), MapOptions{Job: into(t, "out.png"), Size: 9})
		if m.Projection != Region || !near(m.Extent, extent, 1e-9) || *m.At != (terrain.Place{}) {
			t.Errorf("a %s exports as %+v", shape, m.manifest)
		}
	}
}

func TestTilesOfARegionShareBordersAndRange(t *testing.T) {
	planet, o := sculpted(terrain.Sphere), MapOptions{Job: into(t, "out.png"), At: &site, Extent: 250, Size: 50}
	_, whole, _ := exportHeights(t, planet, o)
	o.Job, o.Tiles = into(t, "out.png"), [2]int{3, 2}
	m, parts, _ := exportHeights(t, planet, o)
	for i, part := range parts {
		entry := m.Files[i]
		right, bottom := entry.Pixel[0]+entry.Width-1, entry.Pixel[1]+entry.Height-1
		nextX, nextY := 49, 49
		if i%3 < 2 {
			nextX = m.Files[i+1].Pixel[0]
		}
		if i < 3 {
			nextY = m.Files[i+3].Pixel[1]
		}
		if entry.File != fmt.Sprintf("out_x%d_y%d.png", i%3, i/3) || right != nextX || bottom != nextY {
			t.Fatalf("%s ends at (%d, %d), and its neighbours start at (%d, %d)", entry.File, right, bottom, nextX, nextY)
		}
		for k := range part.Values() {
			if x, y := k%entry.Width, k/entry.Width; part.at(x, y) != whole[0].at(entry.Pixel[0]+x, entry.Pixel[1]+y) {
				t.Fatalf("pixel (%d, %d) of %s differs from the uncut region", x, y, entry.File)
			}
		}
	}
}

func TestHeightRangeFixesTheScaleAndWarnsOfClipping(t *testing.T) {
	planet, o := sculpted(terrain.Sphere), MapOptions{Job: into(t, "out.png"), Size: 64, HeightRange: &[2]float64{-100, 400}}
	m, files, result := exportHeights(t, planet, o)
	checkHeights(t, planet, files[0], 64, 32, equirectPlaces(64))
	if m.MinHeight != -100 || m.MaxHeight != 400 || len(result.Notes) > 0 {
		t.Errorf("the range is %v to %v, with notes %q", m.MinHeight, m.MaxHeight, result.Notes)
	}
	o.HeightRange = &[2]float64{0, 1}
	_, clipped, result := exportHeights(t, planet, o)
	for i := range 64 * 32 {
		if want := min(max(files[0].at(i%64, i/64), 0), 1); !near(clipped[0].at(i%64, i/64), want, 0.005) {
			t.Fatalf("pixel %d is %v, want %v", i, clipped[0].at(i%64, i/64), want)
		}
	}
	if !strings.Contains(strings.Join(result.Notes, ""), "clipped") {
		t.Errorf("no warning among %q", result.Notes)
	}
}

// Each engine's file is decoded as its importer does, with the manifest's numbers.
func TestEnginesImportTheTrueHeights(t *testing.T) {
	planet := sculpted(terrain.Sphere)
	for engine, side := range map[Engine]int{Unreal: 127, Unity: 129, Godot: 256} {
		t.Run(string(engine), func(t *testing.T) {
			m, files, _ := exportHeights(t, planet, MapOptions{Job: into(t, "out"), At: &site, Extent: 252, Size: 120, Engine: engine})
			f, places, width := files[0], regionPlaces(terrain.Sphere, 252, side), 0.0
			switch engine {
			case Unreal:
				f.layer = layerSettings{65535 * m.Unreal.ZScale / 128 / 100, (m.Unreal.ActorZ - 32768*m.Unreal.ZScale/128) / 100}
				width = m.Unreal.XYScale / 100 * float64(side-1)
			case Unity:
				f.layer, width = layerSettings{65535 * m.Unity.TerrainHeight / 65536, m.Unity.PositionY}, m.Unity.TerrainWidth
				northFirst := places
				places = func(x, y int) terrain.Place { return northFirst(x, side-1-y) }
			case Godot:
				f.layer, width = layerSettings{m.Godot.ImportScale, m.Godot.HeightOffset}, m.Godot.VertexSpacing*float64(side-1)
			}
			checkHeights(t, planet, f, side, side, places)
			if !near(width, 252, 1e-9) || m.Files[0].File != "out"+engine.Extension() {
				t.Errorf("%s imports %v m wide", m.Files[0].File, width)
			}
		})
	}
}

func TestEnginesFitTheSizeOfEachTile(t *testing.T) {
	for _, c := range []struct {
		engine     Engine
		want, size int
		tiles      [2]int
	}{
		{Unreal, 1000, 1009, [2]int{1, 1}}, {Unreal, 99999, 8129, [2]int{1, 1}}, {Unreal, 2017, 2017, [2]int{4, 2}},
		{Unity, 2, 33, [2]int{1, 1}}, {Unity, 1500, 1537, [2]int{3, 3}}, {Godot, 1025, 1024, [2]int{1, 1}},
	} {
		if size, err := c.engine.Fit(c.want, c.tiles, false); err != nil || size != c.size {
			t.Errorf("%+v gives %d, %v", c, size, err)
		}
	}
}

func TestHeightmapReadBackAsALayerGivesTheSamePlanet(t *testing.T) {
	const size = 96
	for _, c := range []struct {
		shape      terrain.ShapeKind
		name       string
		projection Projection
		places     pixelPlaces
	}{
		{terrain.Sphere, "out.png", Equirect, equirectPlaces(size)},
		{terrain.Sphere, "out.tif", Equirect, equirectPlaces(size)},
		{terrain.Sphere, "out.exr", Equirect, equirectPlaces(size)},
		{terrain.Sphere, "out.r16", Equirect, equirectPlaces(size)},
		{terrain.Flat, "out.tif", Region, func(x, y int) terrain.Place {
			return terrain.Place{testRadius - float64(y)*2*testRadius/(size-1), float64(x)*2*testRadius/(size-1) - testRadius}
		}},
		{terrain.Ring, "out.png", Band, func(x, y int) terrain.Place {
			return terrain.Place{200 - (float64(y)+0.5)*400/20, equirectPlaces(size)(x, y)[1]}
		}},
	} {
		t.Run(string(c.shape)+c.name, func(t *testing.T) {
			m, files, _ := exportHeights(t, sculpted(c.shape), MapOptions{Job: into(t, c.name), Projection: c.projection, Size: size})
			settings := hills(c.shape)
			layer := &settings.Layers[0]
			layer.Kind, layer.Image, layer.Scale, layer.Offset = terrain.Heightmap, files[0].Map, m.Layer.Scale, m.Layer.Offset
			original, copied := sculpted(c.shape).Snapshot(), compile(settings, nil).Snapshot()
			for i := range m.Width * m.Height {
				at := c.places(i%size, i/size)
				if got, want := copied.Sample(at).Height, original.Sample(at).Height; !near(got, want, files[0].step+0.0011) {
					t.Fatalf("at %v the copy is %v m high, and the original %v", at, got, want)
				}
			}
		})
	}
}

func TestScratchFileGivesTheSameBytesAndLeavesNothing(t *testing.T) {
	planet, inMemory, onDisk := sculpted(terrain.Sphere), into(t, "out.png"), into(t, "out.png")
	must(Heightmap(t.Context(), planet, MapOptions{Job: inMemory, Size: 100}))
	override(t, &maxScratchInMemory, 0)
	must(Heightmap(t.Context(), planet, MapOptions{Job: onDisk, Size: 100}))
	if files := folderContent(t, beside(onDisk, "")); len(files) != 2 || files["out.png"] != string(must(os.ReadFile(inMemory.Output))) {
		t.Errorf("through a scratch file there are %d files, or another image", len(files))
	}
}

func TestLargeHeightmapIsStreamed(t *testing.T) {
	if testing.Short() {
		t.Skip("it writes 200 MB")
	}
	const size, planeBytes = 8192, 8192 * 4096 * 4
	liveBytes := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	settings, job, before, next := terrain.NewPlanet(), into(t, "out.r16"), liveBytes(), 0.15
	job.Progress = func(done float64) {
		if done > next {
			if next += 0.2; liveBytes()-before > planeBytes/2 {
				t.Errorf("at %.2f it holds half as much as all its heights would take", done)
			}
		}
	}
	must(Heightmap(t.Context(), compile(&settings, nil), MapOptions{Job: job, Size: size}))
	if written := must(os.Stat(job.Output)).Size(); written != planeBytes/2 {
		t.Errorf("it wrote %d bytes", written)
	}
}

func TestLevelGroundExports(t *testing.T) {
	settings := terrain.NewPlanet()
	settings.Biomes[0].BaseHeight = 12
	must(Heightmap(t.Context(), compile(&settings, nil), MapOptions{Job: into(t, "out.png"), Size: 8}))
	m, files, _ := exportHeights(t, compile(&settings, nil), MapOptions{Job: into(t, "out"), At: &site, Extent: 9, Size: 33, Engine: Unity})
	if files[0].at(3, 3) != 12 || !(m.Unity.TerrainHeight > 0) {
		t.Errorf("the ground is %v m high in a terrain of %v m", files[0].at(3, 3), m.Unity.TerrainHeight)
	}
}

func TestTheSummaryGivesEverySizeOfTile(t *testing.T) {
	for size, want := range map[int]string{9: "6 parts of 5 × 3 to 5 × 4", 13: "6 parts of 7 × 5,", 14: "6 parts of 7 × 5 to 8 × 6"} {
		o := MapOptions{Job: into(t, "out.r16"), At: &site, Extent: 250, Size: size, Tiles: [2]int{2, 3}}
		result, err := Heightmap(t.Context(), sculpted(terrain.Sphere), o)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(result.Summary, want) {
			t.Errorf("%q does not say %q", result.Summary, want)
		}
	}
}
