package ground_test

import (
	"math"
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/testing/landform"
	"example.com/planetview/terrain"
)

func spreadOver(shape *terrain.Shape, n int) []terrain.Vec {
	points := make([]terrain.Vec, n)
	for i := range points {
		points[i] = shape.Spread(i, n)
	}
	return points
}

func TestDrainageKeepsTheCoasts(t *testing.T) {
	eachDrainedWorld(t, func(t *testing.T, w *drainedWorld) {
		// A finer level of a large world would take a tile for each point.
		level := shapes.LevelFor(w.Shape(), w.DrainageCellWidth()/1.5)
		points, sea := spreadOver(w.Shape(), 2000), *w.Settings().SeaLevel
		drained, base := samplesOf(w.Snapshot, points, level), samplesOf(w.base, points, level)
		kept, land, moved := 0, 0, 0
		for i := range points {
			if (drained[i].Height < sea) == (base[i].Height < sea) {
				kept++
			}
			if base[i].Height >= sea {
				land++
				if drained[i].Height != base[i].Height {
					moved++
				}
			}
		}
		if 100*kept < 97*len(points) || 5*land < len(points) || 10*moved < 9*land {
			t.Errorf("of %d points, %d keep their side of the shore; %d are land, and drainage moves %d of those", len(points), kept, land, moved)
		}
	})
}

func TestOverFourCellsTheMeanHeightIsThatOfTheBase(t *testing.T) {
	eachDrainedWorld(t, func(t *testing.T, w *drainedWorld) {
		const side = 16
		width, squares := 4*w.DrainageCellWidth(), newTally(t, "squares", 40)
		level := shapes.LevelFor(w.Shape(), width/side)
		for _, centre := range w.sites(40) {
			miss := landform.MeanError(landform.SampleSquare(w.Snapshot, centre, width, side, level), landform.SampleSquare(w.base, centre, width, side, level))
			squares.check(math.Abs(miss) <= 1, "at %v the mean is off by %.2f of the bound", w.Shape().Place(centre), miss)
		}
	})
}

func TestEveryLevelHasTheMeanHeightOfTheFinest(t *testing.T) {
	eachDrainedWorld(t, func(t *testing.T, w *drainedWorld) {
		const side = 24
		squares := newTally(t, "squares", 5)
		for k, centre := range w.sites(1) {
			for level := w.finest() - 1 - k%3; level >= 0; level -= 4 {
				// The finest level of a wider square would take seconds, so there one that is 8 times as fine stands for it.
				width, fine := 64*w.Shape().Spacing(level), min(level+3, w.finest())
				if width > w.Shape().Radius() || fine < w.finest() && k != 4 {
					continue
				}
				miss := landform.MeanError(landform.SampleSquare(w.Snapshot, centre, width, side, level), landform.SampleSquare(w.Snapshot, centre, width, side, fine))
				squares.check(math.Abs(miss) <= 1, "at %v level %d is off by %.2f of the bound", w.Shape().Place(centre), level, miss)
			}
		}
	})
}

func TestDrainedGroundHasFewHollowsAndManySummits(t *testing.T) {
	eachDrainedWorld(t, func(t *testing.T, w *drainedWorld) {
		const side, wanted = 256, 10
		spacing := w.Shape().Spacing(w.finest())
		if w.Shape().Radius() >= 1e6 {
			spacing = 30
		}
		level, tiles, hollow, unflipped := shapes.LevelFor(w.Shape(), spacing), 0, 0, 0
		for _, centre := range w.sites(100) {
			if !landform.SampleSquare(w.Snapshot, centre, side*spacing, 16, level).Inland() { // a quick look first
				continue
			}
			q := landform.SampleSquare(w.Snapshot, centre, side*spacing, side, level)
			if _, relief := q.MeanAndRelief(); !q.Inland() || relief <= 30 {
				continue
			}
			share, flip := q.Hollows()
			t.Logf("at %v hollows are %.1f%% and flip is %.0f", w.Shape().Place(centre), 100*share, flip)
			if share > 0.08 {
				hollow++
			}
			if flip < 10 {
				unflipped++
			}
			if tiles++; tiles == wanted {
				break
			}
		}
		if tiles < wanted || hollow > 1 || unflipped > 1 {
			t.Errorf("of %d tiles, %d are over 8%% hollows and %d have a flip under 10", tiles, hollow, unflipped)
		}
	})
}

// largestStep bisects the way between two points toward its steeper half, down to a millimetre.
func (w *drainedWorld) largestStep(a, b terrain.Vec, level int) (step float64, at terrain.Vec) {
	from, to := w.at(a, level).Height, w.at(b, level).Height
	for a.Sub(b).Len() > 1e-3 {
		middle, _ := w.Shape().Drop(a.Add(b).Scale(0.5))
		if height := w.at(middle, level).Height; math.Abs(height-from) > math.Abs(height-to) {
			b, to = middle, height
		} else {
			a, from = middle, height
		}
	}
	return math.Abs(to - from), a
}

// Tiles of every level have their borders on each 16th line of the coarse grid, and on the edges of its faces.
func TestTheGroundHasNoStepAtTheBorderOfATile(t *testing.T) {
	eachDrainedWorld(t, func(t *testing.T, w *drainedWorld) {
		const tileCells = 16
		resolution := math.Round(shapes.CellWidth(w.Shape().Radius(), 1) / w.DrainageCellWidth())
		grid, pairs := shapes.Of(w.Shape()).Grid(int(resolution)), newTally(t, "pairs of points", 400)
		if grid.CellWidth != w.DrainageCellWidth() {
			t.Fatalf("the grid's cells are %v m wide, want %v", grid.CellWidth, w.DrainageCellWidth())
		}
		border := func(v float64, cells int) float64 { return min(tileCells*math.Round(v/tileCells), float64(cells)) }
		gap := 1e-4 / grid.CellWidth
		for k, site := range w.sites(2) {
			face, x, y := grid.Locate(site)
			for level := w.finest() - k%2; level >= 0; level -= 4 {
				var points []terrain.Vec
				for step := -20.0; step < 20; step++ {
					along := step * min(w.Shape().Spacing(level)*3/grid.CellWidth, 0.2)
					bx, by := border(x, grid.Columns), border(y, grid.Rows)
					points = append(points, grid.Point(face, bx-gap, y+along), grid.Point(face, bx+gap, y+along), grid.Point(face, x+along, by-gap), grid.Point(face, x+along, by+gap))
				}
				samples := samplesOf(w.Snapshot, points, level)
				for i := 0; i < len(points); i += 2 {
					a, b := samples[i], samples[i+1]
					// Tiles count from different origins in float32, which on a coarse level of Earth is good to centimetres.
					tolerance := 0.005 + 1e-4*w.Shape().Spacing(level)
					pairs.check(a.Hole || b.Hole || math.Abs(a.Height-b.Height) <= tolerance && (!a.HasWater || !b.HasWater || math.Abs(a.Water-b.Water) <= tolerance),
						"at %v, level %d has %+v on one side and %+v on the other", w.Shape().Place(points[i]), level, a, b)
				}
			}
		}
	})
}

func TestDryGroundIsContinuous(t *testing.T) {
	eachDrainedWorld(t, func(t *testing.T, w *drainedWorld) {
		const side = 64
		squares := newTally(t, "squares", 10)
		for _, centre := range w.sites(8) {
			// A step shows as the greatest third difference along a row.
			q, worst, at := w.posts(centre, side, w.finest()), 0.0, -1
			for k := range len(q.Samples) - 3 {
				run := q.Samples[k : k+4]
				if k%side >= side-3 || run[0].Hole || run[3].Hole || run[1].HasWater || run[2].HasWater {
					continue
				}
				if jump := math.Abs(run[3].Height - 3*run[2].Height + 3*run[1].Height - run[0].Height); jump > worst {
					worst, at = jump, k
				}
			}
			if at >= 0 {
				step, point := w.largestStep(q.Points[at+1], q.Points[at+2], w.finest())
				squares.check(step <= 0.25, "at %v the ground steps by %.2f m", w.Shape().Place(point), step)
			}
		}
	})
}

func TestNeighbouringChunksOfDrainedGroundShareTheirPosts(t *testing.T) {
	eachDrainedWorld(t, func(t *testing.T, w *drainedWorld) {
		posts, points := newTally(t, "posts", 500), append([]terrain.Vec{w.riverSites(0)[0].Point}, w.landmarks...)
		for k, point := range points {
			c, _, _ := w.Shape().Locate(point, w.finest()-k%w.finest())
			shared := map[terrain.Vec]post{}
			eachRimPost := func(p *ground.Posts, visit func(point terrain.Vec, own post)) {
				eachPost(func(i, j int) {
					if min(i, j) == 0 || max(i, j) == terrain.ChunkCells {
						own := postAt(p, i, j)
						visit(w.Shape().PostPoint(p.Chunk(), i, j), post{height: own.height, water: own.water})
					}
				})
			}
			eachRimPost(w.Posts(c), func(point terrain.Vec, own post) { shared[point] = own })
			for edge := shapes.FirstRow; edge <= shapes.LastColumn; edge++ {
				if next, ok := shapes.Of(w.Shape()).Neighbour(c, edge); ok {
					eachRimPost(w.Posts(next.Chunk), func(point terrain.Vec, own post) {
						if other, both := shared[point]; both {
							posts.check(own == other, "chunks %v and %v have %+v and %+v", c, next.Chunk, other, own)
						}
					})
				}
			}
		}
	})
}
