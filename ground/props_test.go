package ground_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/prop"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// someProps returns props of all sizes: on the world's landmarks, all over it, and crowded round one place.
func someProps(settings *terrain.Planet, random *rand.Rand, count int) (list []*terrain.Prop) {
	shape, places := terrain.NewShape(settings), testworld.Landmarks(settings)
	crowd := shape.Frame(terrain.Place{10, 10})
	for len(places) < count {
		places = append(places, shape.Place(shape.Scatter(random.Float64(), random.Float64())),
			shape.Place(crowd.At(30*random.NormFloat64(), 30*random.NormFloat64())))
	}
	for i, at := range places {
		p := terrain.NewProp("builtin:rock", at)
		p.Serial, p.Heading, p.Offset, p.Align = uint64(i+1), 720*random.Float64()-360, float64(i%3-1), i%2 == 0
		if i%8 == 0 {
			p.Scale = math.Exp(10*random.Float64() - 3)
		}
		list = append(list, &p)
	}
	return list
}

func TestPropsStandOnTheTrianglesWhateverChanges(t *testing.T) {
	for _, name := range testworld.Shapes {
		settings := testworld.Varied(name)
		planet, list := compile(t, settings), someProps(settings, rand.New(rand.NewPCG(1, 2)), 40)
		before := planet.Snapshot().Revision()
		must(t, planet.EditProps(nil, list))
		if changes := planet.Snapshot().ChangesSince(before); !reflect.DeepEqual(changes, ground.Changes{}) {
			t.Errorf("%s: props changed the ground: %+v", name, changes)
		}
		hill := testworld.Stamp(terrain.Place{10, 10}, func(b *brushes.Brush) { b.HeightDelta = 60 })
		must(t, planet.EditBrushes(nil, []*brushes.Brush{hill}))
		s := planet.Snapshot()
		if len(s.AllProps()) != len(list) {
			t.Fatalf("%s: %d of %d props stand", name, len(s.AllProps()), len(list))
		}
		for i, p := range s.AllProps()[len(testworld.Landmarks(settings)):] {
			f := s.Shape().Frame(p.Prop.At)
			hit, _ := s.HitUnder(f.Origin)
			axes, up := prop.Axes(p.Rotation), f.Up
			if p.Prop.Align {
				up = hit.Normal
			}
			heading := math.Atan2(-axes[2].Dot(f.East), -axes[2].Dot(f.North)) * 180 / math.Pi
			if p.Position.Sub(hit.Position.Add(f.Up.Scale(p.Prop.Offset))).Len() > 1e-6 || math.Abs(p.Height-hit.Height-p.Prop.Offset) > 1e-6 ||
				axes[1].Sub(up).Len() > 1e-6 || math.Abs(math.Remainder(heading-p.Prop.Heading, 360)) > 1e-6 {
				t.Errorf("%s: prop %d, %+v, stands as %+v with heading %v over %+v", name, i, p.Prop, p, heading, hit)
			}
		}
	}
}

func propsOf(placed []ground.PlacedProp) (list []*terrain.Prop) {
	for _, p := range placed {
		list = append(list, p.Prop)
	}
	return list
}

func TestPropQueriesMatchAListAfterAnyEdits(t *testing.T) {
	for _, name := range testworld.Shapes {
		settings, random := testworld.Level(name, 5), rand.New(rand.NewPCG(3, 4))
		planet, all := compile(t, settings), someProps(settings, random, 1200)
		held := map[*terrain.Prop]bool{}
		for range 6 {
			var removed, added []*terrain.Prop
			for _, i := range random.Perm(len(all))[:random.IntN(len(all))] {
				if held[all[i]] = !held[all[i]]; held[all[i]] {
					added = append(added, all[i])
				} else {
					removed = append(removed, all[i])
				}
			}
			must(t, planet.EditProps(removed, added))
			s, shape := planet.Snapshot(), planet.Snapshot().Shape()
			where := func(test func(terrain.Vec) bool) []*terrain.Prop {
				return slices.DeleteFunc(slices.Clone(all), func(p *terrain.Prop) bool { return !held[p] || !test(shape.Point(p.At)) })
			}
			for _, p := range append(slices.Clone(all[:8]), all[random.IntN(len(all))], all[len(all)-1]) {
				ball, level := terrain.Ball{Center: shape.Point(p.At), Radius: math.Exp(7 * random.Float64())}, random.IntN(22)
				chunk, _, _ := shape.Locate(ball.Center, level)
				within, err := s.PropsWithin(ball)
				must(t, err)
				on, err := s.Props(chunk)
				must(t, err)
				if !slices.Equal(propsOf(within), where(func(at terrain.Vec) bool { return at.Sub(ball.Center).Len() <= ball.Radius })) ||
					!slices.Equal(propsOf(on), where(func(at terrain.Vec) bool { c, _, _ := shape.Locate(at, level); return c == chunk })) {
					t.Fatalf("%s: the props in %v or on %v differ from the list's", name, ball, chunk)
				}
			}
		}
		if planet.EditProps([]*terrain.Prop{new(*all[0])}, nil) == nil {
			t.Error("a prop that the planet lacks was removed")
		}
	}
}

func TestPropsFollowAChangeOfShape(t *testing.T) {
	settings := testworld.Level("flat", 0)
	planet, far, off := compile(t, settings), terrain.NewProp("builtin:rock", terrain.Place{7000, 0}), terrain.NewProp("builtin:rock", terrain.Place{})
	off.Enabled = false
	must(t, planet.EditProps(nil, []*terrain.Prop{&far, &off}))
	wider := *settings
	wider.Radius = 8000
	before := planet.Snapshot().PropCount()
	must(t, planet.Recompile(&wider, nil))
	if got := propsOf(planet.Snapshot().AllProps()); before != 0 || !slices.Equal(got, []*terrain.Prop{&far}) {
		t.Errorf("there were %d props, and the wider disc has %v", before, got)
	}
}

func TestACacheHoldsPropsAndEachModelOnce(t *testing.T) {
	settings := testworld.Varied("sphere")
	planet, list := compile(t, settings), someProps(settings, rand.New(rand.NewPCG(5, 6)), 20)
	triangle := terrain.Model{
		Positions: [][3]float32{{}, {1, 0, 0}, {0, 2, 0}}, Normals: make([][3]float32, 3), Colors: make([][4]uint8, 3), Indices: []uint32{0, 1, 2},
	}
	for _, p := range list[:5] {
		p.Mesh, p.Model, p.Name, p.Asset, p.ID, p.Group = "tower.glb", new(triangle), "Tür \"1\"", "/Game/Tower", "a", "town"
	}
	must(t, planet.EditProps(nil, list))
	data := cacheOf(t, planet)
	scene, err := ground.Read(data)
	must(t, err)
	got := scene.Planets[0].Snapshot().AllProps()
	if !reflect.DeepEqual(got, planet.Snapshot().AllProps()) || got[0].Model != got[4].Model {
		t.Error("the cache's props differ from the planet's, or do not share their model")
	}
	if !bytes.Equal(cacheOf(t, scene.Planets...), data) {
		t.Error("writing it again gives other bytes")
	}
}
