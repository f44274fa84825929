package ground_test

import (
	"math"
	"reflect"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func roundCutout(radius, height float64, places ...terrain.Place) *brushes.Brush {
	return testworld.Spline(places, func(b *brushes.Brush) {
		b.Operation, b.CutoutShape, b.Radius, b.Curve, b.Path[0].Height = brushes.Cutout, brushes.CutRound, radius, "straight", &height
	})
}

// cliff is a mesa 60 m high, with sides that are one cell wide, and a place halfway up one of them.
type cliff struct {
	settings *terrain.Planet
	mesa     *brushes.Brush
	face     ground.Hit
	outward  terrain.Vec
}

func newCliff(t *testing.T, shape string, rng *testworld.Rand) cliff {
	c := cliff{settings: testworld.Level(shape, 0)}
	c.mesa = testworld.Stamp(rng.Near(terrain.Place{}, 100), func(b *brushes.Brush) { b.Radius, b.InnerRatio, b.HeightDelta = 80, 1, 60 })
	s := world(t, c.settings, c.mesa)
	f := s.Shape().Frame(*c.mesa.At)
	sin, cos := math.Sincos(rng.Between(0, 7))
	c.outward = f.East.Scale(cos).Add(f.North.Scale(sin))
	var found bool
	if c.face, found = s.Raycast(ground.Ray{Origin: s.Shape().Lift(f.At(110*cos, 110*sin), 30), Direction: c.outward.Scale(-1)}); !found {
		t.Fatal("there is no cliff")
	}
	return c
}

// meshMeets is the slow twin of a ray cast: it tries every triangle for the one that a position lies on.
func meshMeets(m *ground.Mesh, position terrain.Vec) bool {
	p := position.Sub(m.Origin)
	for t := m.Indices; len(t) > 0; t = t[3:] {
		a, b, c := vector.FromFloat32(m.Positions[t[0]]), vector.FromFloat32(m.Positions[t[1]]), vector.FromFloat32(m.Positions[t[2]])
		n := b.Sub(a).Cross(c.Sub(a)).Unit()
		inside := func(from, to terrain.Vec) bool { return to.Sub(from).Unit().Cross(p.Sub(from)).Dot(n) > -1e-4 }
		if n.Len() > 0.5 && math.Abs(p.Sub(a).Dot(n)) < 0.01 && inside(a, b) && inside(b, c) && inside(c, a) {
			return true
		}
	}
	return false
}

func TestARoundCutoutOpensABallInACliffForRaysMeshesAndTheCache(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		rng := testworld.NewRand(1, testworld.Level(shape, 0))
		for _, radius := range []float64{0.6, 3, 11} {
			c := newCliff(t, shape, rng)
			planet := compile(t, c.settings, c.mesa, roundCutout(radius, c.face.Height, c.face.Place))
			scene, err := ground.Read(cacheOf(t, planet))
			must(t, err)
			s, opened := baked(t, planet), scene.Planets[0].Snapshot()
			// Where verticals converge the ball is a little smaller.
			least := radius * (0.98 - c.face.Height/s.Shape().Radius())
			posts, meshes, inside := map[terrain.ChunkID]*ground.Posts{}, map[terrain.ChunkID]*ground.Mesh{}, 0
			for range 150 {
				jitter := terrain.Vec{X: rng.Between(-1, 1), Y: rng.Between(-1, 1), Z: rng.Between(-1, 1)}.Scale(1.3 * radius)
				ray := ground.Ray{Origin: c.face.Position.Add(jitter).Add(c.outward.Scale(25)), Direction: c.outward.Scale(-1), Solid: true}
				solid, _ := s.Raycast(ray)
				distance := solid.Position.Sub(c.face.Position).Len()
				if least < distance && distance <= radius {
					continue
				}
				if posts[solid.Chunk] == nil {
					posts[solid.Chunk] = s.Posts(solid.Chunk)
					if meshes[solid.Chunk] = posts[solid.Chunk].Mesh(); !reflect.DeepEqual(meshes[solid.Chunk], opened.Posts(solid.Chunk).Mesh()) {
						t.Fatal("the cache has another mesh")
					}
				}
				ray.Solid, ray.MaxDistance = false, solid.Distance+0.001
				_, byRay := s.Raycast(ray)
				_, byPosts := posts[solid.Chunk].Raycast(ray)
				_, underfoot := s.HitUnder(solid.Point)
				if want := distance > radius; byRay != want || byPosts != want || underfoot != want || meshMeets(meshes[solid.Chunk], solid.Position) != want {
					t.Fatalf("%.2f m from a cutout of %v m: ground by ray %v, by posts %v, underfoot %v, and the mesh may differ", distance, radius, byRay, byPosts, underfoot)
				} else if !want {
					inside++
				}
			}
			if inside < 10 {
				t.Errorf("only %d rays passed through a cutout of %v m", inside, radius)
			}
		}
	})
}

func TestARoundCutoutMakesHolesOfThePostsWithinItAndALaterFillClosesIt(t *testing.T) {
	settings, at := testworld.Level("sphere", 5), terrain.Place{1, 2}
	fill := func() *brushes.Brush {
		return testworld.Stamp(at, func(b *brushes.Brush) { b.Operation, b.Radius, b.InnerRatio = brushes.Fill, 4, 1 })
	}
	if !world(t, settings, fill(), roundCutout(12, 5, at)).Sample(at).Hole || world(t, settings, roundCutout(12, 18, at)).Sample(at).Hole {
		t.Error("an earlier fill closes it, or it opens ground that it is clear of")
	}
	s := world(t, settings, roundCutout(12, 5, at), fill())
	posts, holes := s.Posts(chunkAt(s, at, 0)), 0
	eachPost(func(i, j int) {
		point := s.Shape().PostPoint(posts.Chunk(), i, j)
		var sample [1]ground.Sample
		s.SamplePoints([]terrain.Vec{point}, s.Shape().MaxLevel(), sample[:])
		distance := s.Shape().Lift(point, 5).Sub(s.Shape().Lift(s.Shape().Point(at), 5)).Len()
		if want := 4.01 < distance && distance < 12; posts.Hole(i, j) != want || sample[0].Hole != want {
			t.Fatalf("%.2f m from the centre the post's hole is %v, and the sample's %v", distance, posts.Hole(i, j), sample[0].Hole)
		} else if want {
			holes++
		}
	})
	if _, pillar := s.HitUnder(s.Shape().Point(at)); holes == 0 || !pillar {
		t.Errorf("there are %d holes, and ground under the fill: %v", holes, pillar)
	}
}

func TestARoundCutoutMeasuredFromTheGroundFollowsIt(t *testing.T) {
	b := roundCutout(3, 1, terrain.Place{})
	b.HeightReference = brushes.FromGround
	scene, err := ground.Read(cacheOf(t, compile(t, testworld.Level("sphere", 200), b)))
	must(t, err)
	if !world(t, testworld.Level("sphere", 70), b).Sample(terrain.Place{}).Hole || !scene.Planets[0].Snapshot().Sample(terrain.Place{}).Hole {
		t.Error("there is no hole")
	}
}

func TestAWalkerFallsAtTheRimOfARoundCutout(t *testing.T) {
	s := world(t, testworld.Level("flat", 0), roundCutout(3, 0, terrain.Place{}))
	f := s.Shape().Frame(terrain.Place{})
	w := ground.NewWalker(s, s.Shape().Place(f.At(-6, 0.3)))
	for step := 0; w.Grounded() && step < 600; step++ {
		w.Step(s, ground.WalkInput{Velocity: f.East}, 1.0/60)
	}
	if distance := w.Feet().Sub(f.Origin).Len(); math.Abs(distance-3) > 0.03 {
		t.Errorf("it fell %.2f m from the centre, want 3", distance)
	}
}

func TestARoundCutoutNeedsAHeight(t *testing.T) {
	settings := testworld.Level("sphere", 0)
	b := testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) { b.Operation, b.CutoutShape = brushes.Cutout, brushes.CutRound })
	if problems := ground.CheckBrush(b, settings, terrain.NewShape(settings)); len(problems) != 1 || problems[0].Key != "cutout_shape" {
		t.Errorf("the problems are %v", problems)
	}
}

func TestAScribbleOfRoundCutoutsStillFitsAMesh(t *testing.T) {
	settings := testworld.Level("flat", 0)
	rng := testworld.NewRand(2, settings)
	at := terrain.Place{60, 60}
	s := world(t, settings, roundCutout(0.3, 0, roll(60, func() terrain.Place { return rng.Near(at, 60) })...))
	m := s.Posts(chunkAt(s, at, 0)).Mesh()
	if n := len(m.Positions); n <= terrain.ChunkPosts*terrain.ChunkPosts || n > math.MaxUint16 {
		t.Errorf("the mesh has %d vertices", n)
	}
}
