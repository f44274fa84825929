package brush_test

import (
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func compile(t *testing.T, b *brushes.Brush, planet *terrain.Planet, shape *terrain.Shape) *brush.Primitive {
	t.Helper()
	b.Enabled = true
	p, err := brush.Compile(b, planet, shape)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestEverySetInAHistoryFindsWhatAFullSearchDoes(t *testing.T) {
	for _, name := range testworld.Shapes {
		planet := testworld.Varied(name)
		shape, rng := terrain.NewShape(planet), testworld.NewRand(4, planet)
		sets, lists := []*brush.Set{brush.NewSet(shape)}, [][]*brush.Primitive{nil}
		for k := range 12 {
			list := slices.Clone(lists[k])
			rng.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
			gone, kept := len(list)/4, len(list)
			for range 300 {
				list = append(list, compile(t, rng.Brush(), planet, shape))
			}
			set, _ := sets[k].Edit(list[:gone], list[kept:])
			sets, lists = append(sets, set), append(lists, list[gone:])
		}
		for k, set := range sets {
			for range 40 {
				ball := terrain.Ball{Center: shape.Point(rng.Place()), Radius: rng.LogUniform(0.1, 3000)}
				near := set.Near(nil, ball)
				missed := slices.ContainsFunc(lists[k], func(p *brush.Primitive) bool { return p.Touches(ball) && !slices.Contains(near, p) })
				for i, p := range near {
					missed = missed || !slices.Contains(lists[k], p) || i > 0 && !near[i-1].Before(p)
				}
				if missed || set.Len() != len(lists[k]) {
					t.Fatalf("%s: set %d gives the wrong primitives near %v", name, k, ball)
				}
			}
		}
	}
}

func TestALongSplineIsIndexedByItsSegments(t *testing.T) {
	planet := testworld.Level("sphere", 0)
	shape := terrain.NewShape(planet)
	road := testworld.Spline([]terrain.Place{{0, 0}, {0, 120}, {0, -120}}, func(b *brushes.Brush) { b.Closed, b.Radius = true, 5 })
	set, _ := brush.NewSet(shape).Edit(nil, []*brush.Primitive{compile(t, road, planet, shape)})
	for at, want := range map[terrain.Place]int{{0, 77}: 1, {3, 77}: 0, {90, 0}: 0} {
		if got := len(set.Near(nil, terrain.Ball{Center: shape.Point(at), Radius: 50})); got != want {
			t.Errorf("%d primitives are near %v, want %d", got, at, want)
		}
	}
}
