package ground_test

import (
	"bytes"
	"math"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// compile checks and compiles brushes, which it puts in file order.
func compile(t testing.TB, settings *terrain.Planet, list ...*brushes.Brush) *ground.Planet {
	t.Helper()
	shape := terrain.NewShape(settings)
	for _, b := range list {
		if problems := ground.CheckBrush(b, settings, shape); problems != nil {
			t.Fatal(problems)
		}
	}
	planet, err := ground.Compile(settings, testworld.InFileOrder(list...))
	must(t, err)
	return planet
}

func baked(t testing.TB, planet *ground.Planet) *ground.Snapshot {
	t.Helper()
	snapshot, err := planet.Exact(t.Context())
	must(t, err)
	return snapshot
}

// world returns the exact ground of some brushes.
func world(t testing.TB, settings *terrain.Planet, list ...*brushes.Brush) *ground.Snapshot {
	t.Helper()
	return baked(t, compile(t, settings, list...))
}

func cacheOf(t testing.TB, planets ...*ground.Planet) []byte {
	t.Helper()
	var file bytes.Buffer
	must(t, (&ground.Scene{Planets: planets}).Write(t.Context(), &file))
	return file.Bytes()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eachShape(t *testing.T, test func(t *testing.T, shape string)) {
	for _, shape := range testworld.Shapes {
		t.Run(shape, func(t *testing.T) { test(t, shape) })
	}
}

func roll[T any](n int, next func() T) []T {
	list := make([]T, n)
	for i := range list {
		list[i] = next()
	}
	return list
}

// chunkAt returns the chunk that holds a place, so many levels above the finest.
func chunkAt(s *ground.Snapshot, at terrain.Place, levelsUp int) terrain.ChunkID {
	c, _, _ := s.Shape().Locate(s.Shape().Point(at), s.Shape().MaxLevel()-levelsUp)
	return c
}

// post is everything that one post holds.
type post struct {
	height, water float64
	hole          bool
	paint         ground.Paint
	color         [4]uint8
	normal        terrain.Vec
}

func postAt(p *ground.Posts, i, j int) post {
	water, _ := p.Water(i, j)
	return post{p.Height(i, j), water, p.Hole(i, j), p.Paint(i, j), p.Color(i, j), p.Normal(i, j)}
}

func eachPost(visit func(i, j int)) {
	for k := range terrain.ChunkPosts * terrain.ChunkPosts {
		visit(k%terrain.ChunkPosts, k/terrain.ChunkPosts)
	}
}

func samePosts(a, b *ground.Posts) bool {
	same := a.Origin() == b.Origin() && a.Bytes() == b.Bytes()
	eachPost(func(i, j int) { same = same && postAt(a, i, j) == postAt(b, i, j) })
	return same
}

func wantHeight(t *testing.T, s *ground.Snapshot, at terrain.Place, want, tolerance float64) {
	t.Helper()
	if got := s.Sample(at).Height; !(math.Abs(got-want) <= tolerance) {
		t.Errorf("the height at %v is %v, want %v", at, got, want)
	}
}
