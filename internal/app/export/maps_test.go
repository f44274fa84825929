package export

import (
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// readPixels decodes with the standard library, and without multiplying by alpha.
func readPixels(dir, name string) func(x, y int) [4]uint8 {
	file := must(os.Open(filepath.Join(dir, name)))
	defer file.Close()
	picture := must(png.Decode(file))
	return func(x, y int) [4]uint8 {
		c, _ := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
		return [4]uint8{c.R, c.G, c.B, c.A}
	}
}

func TestMapsEqualSample(t *testing.T) {
	for _, c := range []struct {
		shape  terrain.ShapeKind
		o      MapOptions
		places pixelPlaces
	}{
		{terrain.Sphere, MapOptions{Size: 270}, equirectPlaces(270)},
		{terrain.Sphere, MapOptions{Size: 45, At: &site, Extent: 250}, regionPlaces(terrain.Sphere, 250, 45)},
		{terrain.Ring, MapOptions{Size: 45, At: &site, Extent: 500}, regionPlaces(terrain.Ring, 500, 45)},
		{terrain.Flat, MapOptions{Size: 45, At: &site, Extent: 500}, regionPlaces(terrain.Flat, 500, 45)},
	} {
		c.o.Job = into(t, "new/maps")
		must(Maps(t.Context(), sculpted(c.shape), nil, c.o))
		dir, snapshot := c.o.Output, sculpted(c.shape).Snapshot()
		m := readJSON[mapsManifest](t, filepath.Join(dir, "manifest.json"))
		if *m.Maps[1].Biome != "../Dry sand" || m.Maps[1].File != "weight_Dry_sand.png" {
			t.Fatalf("the second map is %+v", m.Maps[1])
		}
		weights := []func(x, y int) [4]uint8{readPixels(dir, m.Maps[0].File), readPixels(dir, m.Maps[1].File)}
		holes, water, classes := readPixels(dir, "holes.png"), readPixels(dir, "water.png"), readPixels(dir, "classes.png")
		colors, levels := readPixels(dir, "colors.png"), readHeights(filepath.Join(dir, "water_level.exr"), nil).Values()
		seen := map[string]bool{}
		for i := range m.Width * m.Height {
			x, y := i%m.Width, i/m.Width
			s := snapshot.Sample(c.places(x, y))
			var want [2]uint8
			for _, pair := range s.Paint {
				want[pair.Biome] += pair.Weight
			}
			if weights[0](x, y)[0] != want[0] || weights[1](x, y)[0] != want[1] || colors(x, y) != s.Color || classes(x, y)[0] != s.Class ||
				holes(x, y)[0] != maskByte(s.Hole) || water(x, y)[0] != maskByte(s.HasWater) || s.HasWater && float64(levels[i]) != s.Water {
				t.Fatalf("%s: pixel (%d, %d) differs from %+v", c.shape, x, y, s)
			}
			for name, here := range map[string]bool{"hole": s.Hole, "lake": s.Water == 4, "blend": s.Paint.Pairs() > 1, "colour": s.Color[0] < 255} {
				if here {
					seen[name] = true
				}
			}
		}
		if len(seen) != 4 {
			t.Errorf("%s: the maps show only %v", c.shape, seen)
		}
	}
}

func TestNormalsAndAlbedoOfASlope(t *testing.T) {
	for _, c := range []struct {
		engine Engine
		rise   float32 // toward the north, and half as much toward the east
		green  float64
		albedo [3]float64
	}{{"", 0.2, 1, [3]float64{0.3, 0.5, 0.2}}, {Unreal, 0.2, -1, [3]float64{0.3, 0.5, 0.2}}, {"", 2, 1, [3]float64{0.42, 0.39, 0.36}}} {
		settings, layer, plane := terrain.NewPlanet(), terrain.NewLayer(), make([]float32, 11*11)
		for i := range plane {
			plane[i] = 20 * c.rise * (float32(i%11)/2 - float32(i/11))
		}
		layer.Kind, layer.Image = terrain.Heightmap, &field.Map{Field: field.New(11, 11, plane)}
		settings.Shape, settings.Radius, settings.Layers = terrain.Flat, 100, []terrain.Layer{layer}
		o := MapOptions{Job: into(t, "maps"), Extent: 100, Size: 20, Engine: c.engine}
		must(Maps(t.Context(), compile(&settings, nil), nil, o))
		normal := mgl64.Vec3{-float64(c.rise) / 2, -float64(c.rise) * c.green, 1}.Normalize()
		normals, albedo := readPixels(o.Output, "normals.png"), readPixels(o.Output, "albedo.png")
		for k := range 3 {
			if !near(float64(normals(0, 17)[k]), 127.5+127.5*normal[k], 1) || !near(float64(albedo(9, 0)[k]), 255*c.albedo[k], 1) {
				t.Fatalf("%+v gives the normal %v and the albedo %v", c, normals(0, 17), albedo(9, 0))
			}
		}
	}
}

func TestRegionListsItsFoliage(t *testing.T) {
	for _, shape := range testShapes {
		o := MapOptions{Job: into(t, "maps"), At: &site, Extent: 250, Size: 8}
		must(Maps(t.Context(), sculpted(shape), nil, o))
		foliage := readJSON[struct {
			Rules     []foliageRuleEntry
			Instances []struct {
				At                  terrain.Place
				East, North, Height float64
				Rotation            [4]float64
			}
		}](t, filepath.Join(o.Output, "foliage.json"))
		snapshot, want := sculpted(shape).Snapshot(), 0
		world := snapshot.Shape()
		frame := world.Frame(site)
		for _, plant := range must(snapshot.FoliageWithin(terrain.Ball{Center: frame.Origin, Radius: 200})) {
			point, _ := world.Drop(plant.Position)
			if east, north := frame.Offset(point); max(math.Abs(east), math.Abs(north)) <= 125 {
				want++
			}
		}
		if len(foliage.Instances) != want || want < 100 || foliage.Rules[0] != (foliageRuleEntry{"Plains", "builtin:conifer", `/Game/"Pine"`}) {
			t.Fatalf("%s: %d instances of %v, want %d", shape, len(foliage.Instances), foliage.Rules, want)
		}
		for _, plant := range foliage.Instances {
			up := mgl64.Quat{V: mgl64.Vec3(plant.Rotation[:3]), W: plant.Rotation[3]}.Rotate(mgl64.Vec3{0, 1, 0})
			off := world.Distance(world.Point(plant.At), world.Point(offsetPlace(shape, plant.East, plant.North)))
			if off > 0.002 || up[1] < 0.8 || !near(plant.Height, snapshot.Sample(plant.At).Height, 1) {
				t.Fatalf("%s: %+v is %v m out of place, or not upright on the ground", shape, plant, off)
			}
		}
	}
}

func TestRegionListsTheSplinesThatReachIt(t *testing.T) {
	list, o := sculpting(hills(terrain.Sphere)), MapOptions{Job: into(t, "maps"), At: &site, Extent: 250, Size: 8}
	enclosure := brushes.New()
	enclosure.Name, enclosure.Radius, enclosure.Closed, enclosure.Filled, enclosure.Serial = "enclosure", 1, true, true, 99
	for _, corner := range [][2]float64{{-200, -200}, {200, -200}, {200, 200}, {-200, 200}} {
		enclosure.Path = append(enclosure.Path, brushes.NewPathPoint(offsetPlace(terrain.Sphere, corner[0], corner[1])))
	}
	must(Maps(t.Context(), sculpted(terrain.Sphere), append(list, &enclosure), o))
	splines := readJSON[struct{ Splines []splineEntry }](t, filepath.Join(o.Output, "splines.json")).Splines
	if len(splines) != 2 || splines[0].Name != "road" || splines[1].Name != "enclosure" || len(splines[0].Curve) <= 3 {
		t.Fatalf("got %+v", splines)
	}
	if p := splines[0].Points[1]; p.East != 0 || p.North != -70 || p.Radius != 4 || p.Height != sculpted(terrain.Sphere).Snapshot().Sample(p.At).Height {
		t.Errorf("the road's middle point is %+v", p)
	}
}

func TestFoliageCanBeLeftOut(t *testing.T) {
	o := MapOptions{Job: into(t, "maps"), At: &site, Extent: 250, Size: 8, NoFoliage: true}
	must(Maps(t.Context(), sculpted(terrain.Sphere), nil, o))
	if files := folderContent(t, o.Output); files["foliage.json"] != "" || files["splines.json"] == "" {
		t.Errorf("the manifest is %s", files["manifest.json"])
	}
}

func TestFileNamesAreSafeAndDistinct(t *testing.T) {
	got := fileNames([]string{"../../etc", `a\b: "c"`, "50%\n##", "Лес 森", "sand", "Sand", "sand-2", "", "..", strings.Repeat("森", 99)}, "biome")
	want := []string{"etc", "a_b_c", "50", "Лес_森", "sand", "Sand-2", "sand-2-2", "biome", "biome-2", strings.Repeat("森", 33)}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
