package export

import (
	"encoding/json"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/raster"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

const (
	testRadius = 300.0
	degree     = math.Pi / 180
)

// site is where the test world's brushes stand.
var site = terrain.Place{20, 30}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// hills returns a small world with a sea, noise and two biomes, one of them wooded.
func hills(shape terrain.ShapeKind) *terrain.Planet {
	p, layer := terrain.NewPlanet(), terrain.NewLayer()
	p.Shape, p.Radius, p.Length, p.TileSize, p.MaxLevel, p.SeaLevel = shape, testRadius, 400, 450, new(3), new(-3.0)
	layer.Amplitude, layer.Wavelength, layer.Octaves = 20, 200, 4
	p.Layers = []terrain.Layer{layer}
	trees := setting.New[terrain.Foliage]()
	trees.Asset, trees.Density = `/Game/"Pine"`, 100
	sand := terrain.NewBiome()
	sand.Name, sand.Natural, sand.GroundClass, sand.Material.Color = "../Dry sand", false, 7, [3]float64{0.9, 0.8, 0.1}
	p.Biomes = append(p.Biomes, sand)
	p.Biomes[0].Foliage = []terrain.Foliage{trees}
	return &p
}

// sculpting returns a painted hill, erosion, a hole, a lake and a road round the site, and a road far from it.
func sculpting(settings *terrain.Planet) (list []*brushes.Brush) {
	shape := terrain.NewShape(settings)
	frame := shape.Frame(site)
	place := func(east, north float64) terrain.Place { return shape.Place(frame.At(east, north)) }
	add := func(name string, radius float64, places ...terrain.Place) *brushes.Brush {
		b := brushes.New()
		b.Name, b.Radius, b.Serial = name, radius, uint64(len(list)+1)
		if len(places) == 1 {
			b.At = &places[0]
		} else {
			for _, at := range places {
				b.Path = append(b.Path, brushes.NewPathPoint(at))
			}
		}
		list = append(list, &b)
		return &b
	}
	hill := add("hill", 60, site)
	hill.HeightDelta, hill.Biome, hill.Color.R = 30, settings.Biomes[1].Name, &brushes.Channel{Value: 0.2}
	erosion := add("erosion", 70, site)
	erosion.Operation, erosion.Filter.DropletsPerIteration = brushes.Hydraulic, 100
	add("cave", 20, place(-40, 50)).Operation = brushes.Cutout
	lake := add("lake", 25, place(60, -50))
	lake.Operation, lake.HeightDelta, lake.WaterLevel = brushes.Subtract, 30, new(4.0)
	add("road", 4, place(-150, -30), place(0, -70), place(150, -20)).HeightDelta = 1
	add("far road", 4, place(-200, 160), place(-170, 170))
	return list
}

func compile(settings *terrain.Planet, list []*brushes.Brush) *ground.Planet {
	return must(ground.Compile(settings, list))
}

var worlds sync.Map

// sculpted returns a shared planet. Its erosion is left for the first export to bake.
func sculpted(shape terrain.ShapeKind) *ground.Planet {
	settings := hills(shape)
	planet, _ := worlds.LoadOrStore(shape, compile(settings, sculpting(settings)))
	return planet.(*ground.Planet)
}

var testShapes = []terrain.ShapeKind{terrain.Sphere, terrain.Ring, terrain.Flat}

// offsetPlace is the slow, obvious twin of a region's layout: the place so far east and north of the site.
func offsetPlace(shape terrain.ShapeKind, east, north float64) terrain.Place {
	switch shape {
	case terrain.Flat:
		return terrain.Place{site[0] + north, site[1] + east}
	case terrain.Ring:
		return terrain.Place{site[0] + north, site[1] + east/testRadius/degree}
	}
	arc, bearing, from := math.Hypot(east, north)/testRadius, math.Atan2(east, north), site[0]*degree
	to := math.Asin(math.Sin(from)*math.Cos(arc) + math.Cos(from)*math.Sin(arc)*math.Cos(bearing))
	longitude := math.Atan2(math.Sin(bearing)*math.Sin(arc)*math.Cos(from), math.Cos(arc)-math.Sin(from)*math.Sin(to))
	return terrain.Place{to / degree, site[1] + longitude/degree}
}

// pixelPlaces gives the place of a pixel.
type pixelPlaces func(x, y int) terrain.Place

func regionPlaces(shape terrain.ShapeKind, extent float64, size int) pixelPlaces {
	step := extent / float64(size-1)
	return func(x, y int) terrain.Place {
		return offsetPlace(shape, float64(x)*step-extent/2, extent/2-float64(y)*step)
	}
}

func equirectPlaces(size int) pixelPlaces {
	return func(x, y int) terrain.Place {
		return terrain.Place{90 - (float64(y)+0.5)*360/float64(size), -180 + (float64(x)+0.5)*360/float64(size)}
	}
}

func into(t testing.TB, name string) Job { return Job{Output: filepath.Join(t.TempDir(), name)} }

func beside(job Job, name string) string { return filepath.Join(filepath.Dir(job.Output), name) }

func readJSON[T any](t *testing.T, path string) (value T) {
	t.Helper()
	if err := json.Unmarshal(must(os.ReadFile(path)), &value); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return value
}

func readHeights(path string, raw *field.Raw) *field.Map {
	return must(must(raster.Read(path, raw)).Heightmap())
}

// folderContent maps each file below a folder to its bytes.
func folderContent(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			files[path] = string(must(os.ReadFile(filepath.Join(dir, path))))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// override sets a variable until the test ends.
func override[T any](t *testing.T, variable *T, value T) {
	old := *variable
	*variable = value
	t.Cleanup(func() { *variable = old })
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }
