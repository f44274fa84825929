package drainage

import (
	"math"
	"testing"

	"example.com/planetview/terrain"
)

// bakeMountains returns a steep world of 300 km, whose first levels of refinement add streams.
func bakeMountains(t *testing.T) *Network {
	t.Helper()
	c := configOf("sphere", func(p *terrain.Planet) { p.Radius, p.MaxLevel = 300e3, nil })
	n, err := Bake(t.Context(), c, func(points []terrain.Vec, finest float64, out Base) {
		readHills(points, finest, out)
		for i, p := range points {
			out.Heights[i] = 8 * hills(p.Scale(1/50.0))
		}
	}, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// worstStep compares every two of the finest pieces of some rivers that touch, but for those of one reach or of a reach
// and its continuation. It returns the greatest difference in level, and where that is.
func (n *Network) worstStep(rivers []*reach) (worst float64, at terrain.Vec) {
	type piece struct {
		reach
		of *reach
	}
	var widest float64
	for _, r := range rivers {
		widest = max(widest, 2*float64(r.halfWidth))
	}
	bins := map[[3]int][]*piece{}
	for _, r := range rivers {
		for _, part := range n.appendPieces(nil, r, n.channelLength(r, n.finestLevel, 0), nil) {
			a, p := &piece{part, r}, part.from.at.Scale(1/(2*widest))
			key := [3]int{int(math.Floor(p.X)), int(math.Floor(p.Y)), int(math.Floor(p.Z))}
			for k := range 27 {
				for _, b := range bins[[3]int{key[0] + k%3 - 1, key[1] + k/3%3 - 1, key[2] + k/9 - 1}] {
					if a.of == b.of || a.of.to.at == b.of.from.at || b.of.to.at == a.of.from.at {
						continue
					}
					touch := float64(a.halfWidth + b.halfWidth)
					if step := max(n.stepBeside(&a.reach, &b.reach, touch), n.stepBeside(&b.reach, &a.reach, touch)); step > worst {
						worst, at = step, a.from.at
					}
				}
			}
			bins[key] = append(bins[key], a)
		}
	}
	return worst, at
}

func TestRiversTouchOnlyAtOneLevel(t *testing.T) {
	n, cache := bakeMountains(t), NewTileCache(1<<30)
	compared, finest := 0, n.levelOfRivers(n.minDischarge, n.maxRunoff)
	for k, landmark := range landmarksOf(n.shape) {
		face, x, y := n.grid.Locate(landmark)
		tile := n.tile(cache, n.tileAt(finest-k%2, face, x, y))
		var rivers []*reach
		for _, r := range tile.streams {
			if r.wet && tile.bounds.near(r, 0) {
				rivers = append(rivers, r)
			}
		}
		if step, at := n.worstStep(rivers); step > 1.5 {
			t.Errorf("at %v two rivers touch %.1f m apart in level", n.shape.Place(at), step)
		}
		compared += len(rivers)
	}
	if finest < 2 || compared < 1000 {
		t.Errorf("only %d reaches were compared, on %d levels", compared, finest)
	}
}

func TestNoTwoValleysOfTheCoarseGridCross(t *testing.T) {
	eachNetwork(t, func(t *testing.T, n *Network) {
		view, courses := n.newCoarseView(), make([][]reach, n.Nodes())
		for node, kind := range n.kind {
			if kind.inland() && n.receiver(node) != node {
				courses[node] = n.appendPieces(nil, new(view.reach(n.grid.Cell(node))), n.grid.CellWidth/6, nil)
			}
		}
		straddles := func(a, b *reach) bool {
			left := n.shape.Up(a.from.at).Cross(a.chord())
			return b.from.at.Sub(a.from.at).Dot(left)*b.to.at.Sub(a.from.at).Dot(left) < -1e-3
		}
		for node, course := range courses {
			for d := direction(1); d <= directions && course != nil; d++ {
				other := n.neighbour(n.grid.Cell(node), d)
				for i := 0; other > node && i < len(course)*len(courses[other]); i++ {
					if a, b := &course[i%len(course)], &courses[other][i/len(course)]; straddles(a, b) && straddles(b, a) {
						t.Errorf("two valleys cross at %v", n.shape.Place(a.from.at))
					}
				}
			}
		}
	})
}
