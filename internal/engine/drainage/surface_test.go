package drainage

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/terrain"
)

// patches returns squares of points round the greatest river, a lake and a landmark, across several tiles.
func patches(n *Network, spacing float64) (points []terrain.Vec) {
	const side = 16
	greatest := slices.Index(n.kind, riverNode)
	for node, kind := range n.kind {
		if kind == riverNode && n.area[node] > n.area[greatest] && float64(n.bed[node]) > n.sea {
			greatest = node
		}
	}
	for _, centre := range []terrain.Vec{
		n.point(greatest), n.point(slices.Index(n.kind, lakeNode)), landmarksOf(n.shape)[2],
	} {
		frame, step := n.shape.FrameAt(centre), 4*max(spacing, n.postSpacing)
		for k := range side * side {
			points = append(points, frame.At(float64(k%side-side/2)*step, float64(k/side-side/2)*step))
		}
	}
	return points
}

func TestAPointsGroundDoesNotDependOnHowItIsAskedFor(t *testing.T) {
	eachNetwork(t, func(t *testing.T, n *Network) {
		for _, spacing := range []float64{0, n.shape.Spacing(0)} {
			points, cache, scratch := patches(n, spacing), NewTileCache(1<<30), new(Scratch)
			want := applyToHills(n, points, spacing, cache, scratch)
			if !slices.ContainsFunc(want, func(d pointBits) bool { return math.Float64frombits(d[2]) > 0 }) {
				t.Fatal("no point lies in a river")
			}
			// compare asks for the points with some indices, as one batch.
			compare := func(how string, indices []int, cache *TileCache, s *Scratch) {
				batch := make([]terrain.Vec, len(indices))
				for k, i := range indices {
					batch[k] = points[i]
				}
				for k, got := range applyToHills(n, batch, spacing, cache, s) {
					if got != want[indices[k]] {
						t.Errorf("%s, at a spacing of %v, %v has %x, want %x", how, spacing, n.shape.Place(batch[k]), got, want[indices[k]])
						return
					}
				}
			}
			shuffled := rand.New(rand.NewPCG(4, 1)).Perm(len(points))
			for _, i := range shuffled {
				if compare("alone", []int{i}, cache, scratch); t.Failed() {
					return
				}
			}
			compare("with a cache that keeps nothing", shuffled[:6], NewTileCache(0), scratch)
			for _, path := range kernel.Paths() {
				restore := kernel.Use(path)
				compare("shuffled, on another kernel path", shuffled, cache, scratch)
				restore()
			}
			var workers sync.WaitGroup
			small := NewTileCache(4 << 20)
			for part := range slices.Chunk(shuffled[:200], 50) {
				workers.Go(func() { compare("beside others, with a small cache", part, small, new(Scratch)) })
			}
			workers.Wait()
		}
	})
}

func TestANetworkWithOtherRiversIsTheOneBakedWithThem(t *testing.T) {
	for name, change := range map[string]func(p *terrain.Planet){
		"width":    func(p *terrain.Planet) { p.Drainage.RiverWidth = 10 },
		"density":  func(p *terrain.Planet) { p.Drainage.RiverDensity = 0.01 },
		"meanders": func(p *terrain.Planet) { p.Drainage.Meanders = 0 },
	} {
		n, other := bakeHills(t, configOf("sphere", nil)), configOf("sphere", change)
		if n.BakeHash() != other.BakeHash() {
			t.Fatalf("the %s needs a bake", name)
		}
		points, cache, scratch := patches(n, 0), NewTileCache(1<<30), new(Scratch)
		before, after := applyToHills(n, points, 0, cache, scratch), applyToHills(n.WithRivers(other), points, 0, cache, scratch)
		if slices.Equal(after, before) {
			t.Errorf("the %s changes nothing", name)
		}
		if !slices.Equal(after, applyToHills(bakeHills(t, other), points, 0, cache, scratch)) {
			t.Errorf("a change of the %s gives other ground than a bake with it", name)
		}
	}
}
