package export

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// drainedHills returns the settings of a small world with drainage, which is mostly land.
func drainedHills(shape terrain.ShapeKind) *terrain.Planet {
	p := hills(shape)
	p.SeaLevel, p.Drainage = new(-9.0), new(terrain.NewDrainage())
	p.Drainage.RiverDensity = 16
	return p
}

var drainedWorlds sync.Map

// drained returns a shared planet. Its drainage is left for the first export to bake.
func drained(shape terrain.ShapeKind) *ground.Planet {
	planet, _ := drainedWorlds.LoadOrStore(shape, compile(drainedHills(shape), nil))
	return planet.(*ground.Planet)
}

type riverFeature struct {
	ID                     int
	Into                   any
	Discharge, Width, Area float64
	line                   [][3]float64
}

type lakeFeature struct {
	Level float64
	rings [][][2]float64
}

func exportRivers(t *testing.T, planet *ground.Planet, o RiverOptions) (rivers []riverFeature, lakes []lakeFeature) {
	t.Helper()
	o.Job = into(t, "rivers.geojson")
	must(Rivers(t.Context(), planet, o))
	collection := readJSON[struct {
		Type     string
		Features []struct {
			Properties json.RawMessage
			Geometry   struct {
				Type        string
				Coordinates json.RawMessage
			}
		}
	}](t, o.Output)
	for _, f := range collection.Features {
		var r riverFeature
		var l lakeFeature
		var err error
		switch f.Geometry.Type {
		case "LineString":
			err = errors.Join(json.Unmarshal(f.Properties, &r), json.Unmarshal(f.Geometry.Coordinates, &r.line))
			rivers = append(rivers, r)
		case "Polygon":
			err = errors.Join(json.Unmarshal(f.Properties, &l), json.Unmarshal(f.Geometry.Coordinates, &l.rings))
			lakes = append(lakes, l)
		default:
			err = errors.New("it is no river or lake")
		}
		if err != nil || collection.Type != "FeatureCollection" {
			t.Fatalf("a %s in a %s: %v", f.Geometry.Type, collection.Type, err)
		}
	}
	return rivers, lakes
}

func placeOf(position [3]float64) terrain.Place { return terrain.Place{position[1], position[0]} }

// checkWet requires that every vertex is under water of its own height, and none higher than the last.
func checkWet(t *testing.T, s *ground.Snapshot, rivers []riverFeature) {
	t.Helper()
	for _, r := range rivers {
		for k, v := range r.line {
			if got := s.Sample(placeOf(v)); !got.HasWater || !near(got.Water, v[2], 0.005) || k > 0 && v[2] > r.line[k-1][2] {
				t.Fatalf("vertex %d of river %d is %v, where the ground is %+v", k, r.ID, v, got)
			}
		}
	}
}

func TestRiversAreWetAndLeadSomewhere(t *testing.T) {
	for _, shape := range testShapes {
		t.Run(string(shape), func(t *testing.T) {
			rivers, _ := exportRivers(t, drained(shape), RiverOptions{})
			s, mouths := drained(shape).Snapshot(), map[any]int{}
			checkWet(t, s, rivers)
			for i, r := range rivers {
				last := r.line[len(r.line)-1]
				if r.ID != i+1 || len(r.line) < 2 || !(r.Discharge > 0 && r.Width > 0 && r.Area > 0) || r.Area > s.Shape().Area()/1e6 {
					t.Fatalf("river %d is %+v", i+1, r)
				}
				id, joins := r.Into.(float64)
				if !joins {
					if mouths[r.Into]++; r.Into == "sea" && last[2] != *s.Settings().SeaLevel ||
						!slices.Contains([]any{"sea", "lake", "basin", "edge"}, r.Into) {
						t.Fatalf("river %d runs into %v at %v", r.ID, r.Into, last)
					}
					continue
				}
				mouths["river"]++
				receiver, mouth := rivers[int(id)-1], s.Shape().Point(placeOf(last))
				if receiver.ID == r.ID || receiver.Discharge < r.Discharge || !slices.ContainsFunc(receiver.line, func(v [3]float64) bool {
					return s.Shape().Distance(mouth, s.Shape().Point(placeOf(v))) < 0.001
				}) {
					t.Fatalf("%+v does not end on a greater river, in %+v", r, receiver)
				}
			}
			if mouths["river"] == 0 || mouths["sea"] == 0 || (mouths["edge"] == 0) != (shape == terrain.Sphere) {
				t.Errorf("the mouths are %v", mouths)
			}
		})
	}
}

func TestARiverDoesNotJumpAtTheAntimeridian(t *testing.T) {
	for _, shape := range []terrain.ShapeKind{terrain.Sphere, terrain.Ring} {
		p := must(planRivers(drained(shape).Snapshot(), RiverOptions{Job: into(t, "rivers.json")}))
		var vertices []ground.RiverVertex
		for _, longitude := range []float64{178, -179, 179.5, -178} {
			vertices = append(vertices, ground.RiverVertex{Point: p.snapshot.Shape().Point(terrain.Place{10, longitude}), Level: 2})
		}
		if got := p.line(vertices); !slices.Equal(got, [][3]float64{{-182, 10, 2}, {-179, 10, 2}, {-180.5, 10, 2}, {-178, 10, 2}}) {
			t.Errorf("on a %s the line is %v", shape, got)
		}
	}
}

func TestARegionHasItsOwnRivers(t *testing.T) {
	const extent = 600
	planet := drained(terrain.Sphere)
	for _, at := range []terrain.Place{site, {90, 0}, {-10, 180}} {
		all, _ := exportRivers(t, planet, RiverOptions{At: &at, Extent: extent, MinDischarge: new(0.0)})
		s := planet.Snapshot()
		checkWet(t, s, all)
		frame, reach := s.Shape().Frame(at), func(east, north float64) float64 { return max(math.Abs(east), math.Abs(north)) }
		for _, r := range all {
			for k, v := range r.line {
				out := reach(frame.Offset(s.Shape().Point(placeOf(v))))
				if out > extent/2+0.001 || r.Into == "edge" && k == len(r.line)-1 && out < extent/2-s.DrainageCellWidth() {
					t.Fatalf("at %v, vertex %d of %+v lies %v m out", at, k, r, out)
				}
			}
		}
		if !slices.ContainsFunc(all, func(r riverFeature) bool { return r.Into == "edge" }) {
			t.Fatalf("none of the %d rivers round %v leaves the region", len(all), at)
		}
		least := all[len(all)/4].Discharge
		great, _ := exportRivers(t, planet, RiverOptions{At: &at, Extent: extent, MinDischarge: new(0.999 * least)})
		if len(great) == 0 || len(great) >= len(all) || great[len(great)-1].Discharge < 0.998*least {
			t.Errorf("at %v, %d of %d rivers carry %v, the last of them %+v", at, len(great), len(all), least, great[max(len(great)-1, 0):])
		}
	}
}

// encloses is the even-odd rule, for a polygon that may run past ±180°.
func (l lakeFeature) encloses(at terrain.Place) (inside bool) {
	for _, x := range []float64{at[1] - 360, at[1], at[1] + 360} {
		for _, ring := range l.rings {
			for k, b := range ring[1:] {
				if a := ring[k]; a[1] > at[0] != (b[1] > at[0]) && x < a[0]+(b[0]-a[0])*(at[0]-a[1])/(b[1]-a[1]) {
					inside = !inside
				}
			}
		}
	}
	return inside
}

func TestLakesAreOutlined(t *testing.T) {
	for _, at := range []terrain.Place{site, {90, 0}, {0, 180}} {
		settings, basin := drainedHills(terrain.Sphere), brushes.New()
		settings.SeaLevel = nil // so that the basin is the planet's sink
		basin.At, basin.Stage, basin.Operation, basin.Radius, basin.HeightDelta = &at, brushes.Geography, brushes.Subtract, 150, 60
		planet := compile(settings, []*brushes.Brush{&basin})
		_, lakes := exportRivers(t, planet, RiverOptions{})
		s := planet.Snapshot()
		const count = 4000
		wet, wrong := 0, 0
		for i := range count {
			place := s.Shape().Place(s.Shape().Spread(i, count))
			got, in := s.Sample(place), slices.IndexFunc(lakes, func(l lakeFeature) bool { return l.encloses(place) })
			switch lake := got.HasWater && got.Discharge == 0; {
			case in >= 0 && near(got.Water, lakes[in].Level, 0.002):
				wet++
			case in >= 0 || lake:
				wrong++
			}
		}
		if wet < 30 || wrong > wet/5 {
			t.Errorf("with a basin at %v, the outlines are right at %d wet places and wrong at %d", at, wet, wrong)
		}
	}
}

func TestContoursAreClosedAndWoundAsGeoJSONAsks(t *testing.T) {
	rows := []string{
		"###..",
		"#.#.#",
		"###..",
	}
	grid := newContourGrid(len(rows[0]), len(rows))
	for y, row := range rows {
		for x, mark := range row {
			grid.set(x, y, map[rune]float64{'#': 1, '.': -1}[mark])
		}
	}
	var areas []float64
	for _, ring := range slices.Concat(grid.polygons(2)...) {
		area := 0.0
		for k, b := range ring[1:] {
			area += (ring[k][0]*b[1] - b[0]*ring[k][1]) / 2
		}
		if areas = append(areas, area); ring[0] != ring[len(ring)-1] {
			t.Errorf("%v is open", ring)
		}
	}
	if !slices.Equal(areas, []float64{8.5, -0.5}) || len(grid.polygons(1)) != 2 {
		t.Errorf("the signed areas are %v", areas)
	}
}

func TestBuriedVerticesAreLeftOut(t *testing.T) {
	before, _ := exportRivers(t, drained(terrain.Sphere), RiverOptions{})
	dam := brushes.New()
	dam.At, dam.Radius, dam.HeightDelta = new(placeOf(before[0].line[len(before[0].line)/2])), 15, 30
	planet := compile(drainedHills(terrain.Sphere), []*brushes.Brush{&dam})
	after, _ := exportRivers(t, planet, RiverOptions{})
	if checkWet(t, planet.Snapshot(), after); len(after[0].line) >= len(before[0].line) {
		t.Error("the dam buries nothing")
	}
}

func TestACacheExportsAsItsProjectDoes(t *testing.T) {
	var cache bytes.Buffer
	if err := (&ground.Scene{Planets: []*ground.Planet{drained(terrain.Sphere)}}).Write(t.Context(), &cache); err != nil {
		t.Fatal(err)
	}
	var folders []map[string]string
	for _, planet := range []*ground.Planet{compile(drainedHills(terrain.Sphere), nil), must(ground.Read(cache.Bytes())).Planets[0]} {
		job := into(t, "rivers.json")
		must(Rivers(t.Context(), planet, RiverOptions{Job: job}))
		must(Maps(t.Context(), planet, nil, MapOptions{Job: Job{Output: beside(job, "maps")}, At: &site, Extent: 200, Size: 30}))
		must(Mesh(t.Context(), planet, MeshOptions{Job: Job{Output: beside(job, "mesh.glb")}, Foliage: true}))
		folders = append(folders, folderContent(t, beside(job, "")))
	}
	for name, content := range folders[0] {
		if folders[1][name] != content {
			t.Errorf("%s differs", name)
		}
	}
}

func TestMapsWithDrainageChooseTheirLevel(t *testing.T) {
	planet := drained(terrain.Sphere)
	shape := planet.Snapshot().Shape()
	for _, c := range []struct {
		pixel float64
		size  int
		level *int
		want  int
	}{
		{shape.Spacing(1), 41, nil, 1}, {0.99 * shape.Spacing(1), 41, nil, 2}, {0.5 * shape.Spacing(3), 290, nil, 3}, {shape.Spacing(1), 41, new(3), 3},
	} {
		o := MapOptions{Job: into(t, "maps"), At: &site, Extent: c.pixel * float64(c.size-1), Size: c.size, Level: c.level, NoFoliage: true}
		must(Maps(t.Context(), planet, nil, o))
		dir, places := o.Output, regionPlaces(terrain.Sphere, o.Extent, o.Size)
		o.Output = filepath.Join(dir, "heights.exr")
		must(Heightmap(t.Context(), planet, o))
		for _, name := range []string{"manifest.json", "heights.json"} {
			if got := readJSON[manifest](t, filepath.Join(dir, name)).Level; got != c.want {
				t.Fatalf("%+v: the level in %s is %d", c, name, got)
			}
		}
		points, samples := make([]terrain.Vec, c.size*c.size), make([]ground.Sample, c.size*c.size)
		for i := range points {
			points[i] = shape.Point(places(i%c.size, i/c.size))
		}
		planet.Snapshot().SamplePoints(points, c.want, samples)
		heights, flow := readHeights(o.Output, nil).Values(), readHeights(filepath.Join(dir, "flow.exr"), nil).Values()
		for i, s := range samples {
			if !near(float64(heights[i]), s.Height, 0.0011) || !near(float64(flow[i]), s.Discharge, 1e-4*s.Discharge) {
				t.Fatalf("%+v: pixel %d has %v m and %v m³/s, unlike %+v", c, i, heights[i], flow[i], s)
			}
		}
		if slices.Max(flow) == 0 {
			t.Errorf("%+v: nothing flows", c)
		}
	}
}

func TestMapsWithoutDrainageKeepTheFinestLevel(t *testing.T) {
	o := MapOptions{Job: into(t, "maps"), Size: 8}
	must(Maps(t.Context(), sculpted(terrain.Sphere), nil, o))
	if files := folderContent(t, o.Output); readJSON[manifest](t, filepath.Join(o.Output, "manifest.json")).Level != 3 || files["flow.exr"] != "" {
		t.Errorf("the manifest is %s", files["manifest.json"])
	}
}

func TestDrainageRefusalsNameTheirCauseAndWriteNothing(t *testing.T) {
	settings := terrain.NewPlanet()
	settings.Radius, settings.Drainage = 6.371e6, new(terrain.NewDrainage())
	earth, small, ctx := compile(&settings, nil), drained(terrain.Sphere), t.Context()
	job, failure := into(t, "out.geojson"), func(_ *Result, err error) error { return err }
	png := Job{Output: beside(job, "out.png")}
	for _, c := range []struct {
		err  error
		says string
	}{
		{failure(Rivers(ctx, sculpted(terrain.Sphere), RiverOptions{Job: job})), "add [planet.drainage]"},
		{failure(Rivers(ctx, small, RiverOptions{Job: png})), ".geojson"},
		{failure(Rivers(ctx, small, RiverOptions{Job: job, At: &site})), "--extent"},
		{failure(Rivers(ctx, earth, RiverOptions{Job: job, MinDischarge: new(0.0)})), "is estimated at"},
		{failure(Heightmap(ctx, small, MapOptions{Job: png, Level: new(4)})), "max_level, 3"},
		{failure(Heightmap(ctx, earth, MapOptions{Job: png, Size: 16384, Level: new(earth.Snapshot().Shape().MaxLevel())})), "10 minutes"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.says) {
			t.Errorf("got %v, want an error that says %q", c.err, c.says)
		}
	}
	if left := must(os.ReadDir(beside(job, ""))); len(left) > 0 || !earth.Snapshot().DrainagePending() {
		t.Errorf("refusals left %v, or waited for a bake", left)
	}
}
