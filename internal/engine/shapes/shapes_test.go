package shapes_test

import (
	"math"
	"testing"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func TestPropertiesAgreeWithTheShapesCoordinates(t *testing.T) {
	testworld.EachShape(t, func(t *testing.T, _ *terrain.Planet, s *terrain.Shape, rng *testworld.Rand) {
		g, origin := shapes.Of(s), s.Frame(terrain.Place{})
		width, _ := g.MapSize()
		if returns := origin.At(width, 0).Sub(origin.Origin).Len() < 1e-6; returns != g.Wraps() {
			t.Errorf("going %v m east returns: %v", width, returns)
		}
		const step = 10.0
		curvature := func(east, north float64) float64 {
			return -2 * origin.At(east, north).Sub(origin.Origin).Dot(origin.Up) / (step * step)
		}
		if want := g.Curvature(); math.Abs(curvature(step, 0)-want.East) > 1e-9 || math.Abs(curvature(0, step)-want.North) > 1e-9 {
			t.Errorf("the curvatures are %v and %v, not %+v", curvature(step, 0), curvature(0, step), want)
		}
		if g.HasRim() == math.IsInf(g.Rim().Distance, 1) {
			t.Errorf("HasRim is %v of the rim %+v", g.HasRim(), g.Rim())
		}
		for range 500 {
			point := s.Point(rng.Near(rng.Place(), 5000))
			if past := g.Rim().Past(point); past > 1e-6 == s.Contains(point) {
				t.Fatalf("%v is %v m past the rim, and Contains says %v", point, past, s.Contains(point))
			}
			if s.Contains(point) && point.Len() > g.BoundingRadius()+1e-6 {
				t.Fatalf("%v is outside the bounding radius", point)
			}
		}
		if n := testing.AllocsPerRun(10, func() { g = shapes.Of(s) }); n > 0 {
			t.Errorf("Of allocates %v times", n)
		}
	})
}

func TestNeighboursShareThePostsOfAnEdge(t *testing.T) {
	const last = terrain.ChunkCells
	testworld.EachShape(t, func(t *testing.T, _ *terrain.Planet, s *terrain.Shape, _ *testworld.Rand) {
		post := func(c terrain.ChunkID, e shapes.Edge, k int) terrain.Vec {
			at := [...][2]int{shapes.FirstRow: {k, 0}, shapes.LastRow: {k, last}, shapes.FirstColumn: {0, k}, shapes.LastColumn: {last, k}}[e]
			return s.PostPoint(c, at[0], at[1])
		}
		for _, c := range s.Roots() {
			for e := range shapes.LastColumn + 1 {
				n, ok := shapes.Of(s).Neighbour(c, e)
				k := 5
				if n.Reversed {
					k = last - k
				}
				if ok && post(c, e, 5) != post(n.Chunk, n.Edge, k) || !ok && !shapes.Of(s).HasRim() {
					t.Fatalf("edge %d of chunk %+v has the neighbour %+v, %v", e, c, n, ok)
				}
			}
		}
	})
}
