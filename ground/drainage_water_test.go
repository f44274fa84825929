package ground_test

import (
	"math"
	"slices"
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/landform"
	"example.com/planetview/terrain"
)

// around returns the query for every stream, bend by bend, within so many of the finest posts of a point.
func (w *drainedWorld) around(point terrain.Vec, posts float64) ground.RiverQuery {
	spacing := w.Shape().Spacing(w.finest())
	return ground.RiverQuery{Bounds: terrain.Ball{Center: point, Radius: posts * spacing}, MinDischarge: 1e-9, Spacing: spacing}
}

// eachTrace visits the whole planet's rivers, and then every stream near each of some sites.
func (w *drainedWorld) eachTrace(t *testing.T, visit func(rivers []ground.River)) {
	visit(w.rivers)
	for _, site := range w.riverSites(1) {
		visit(w.trace(t, w.around(site.Point, 150)))
	}
}

func (w *drainedWorld) checkRiversRunDownhill(t *testing.T, atLeast int) {
	steps := newTally(t, "steps", atLeast)
	w.eachTrace(t, func(rivers []ground.River) {
		for _, r := range rivers {
			for k, v := range r.Vertices[1:] {
				steps.check(v.Level <= r.Vertices[k].Level, "at %v a river climbs from %+v to %+v", w.Shape().Place(v.Point), r.Vertices[k], v)
			}
		}
	})
}

func TestARiverNeverClimbs(t *testing.T) {
	eachDrainedWorld(t, func(t *testing.T, w *drainedWorld) { w.checkRiversRunDownhill(t, 1000) })
}

// Posts far apart make the streams wide for their length, so that their pools would leave the fall no room.
func TestWideStreamsFallDownNoCliffs(t *testing.T) {
	s := climaticSnapshot(t, unchanged)
	rivers, err := s.Rivers(t.Context(), ground.RiverQuery{Bounds: terrain.Ball{Center: s.Shape().Point(terrain.Place{-60, 83}), Radius: 3000}, MinDischarge: 1e-9, Spacing: 8})
	must(t, err)
	if len(rivers) < 50 {
		t.Fatalf("there are only %d rivers", len(rivers))
	}
	for _, r := range rivers {
		for i, v := range r.Vertices[1:] {
			if above := r.Vertices[i]; above.Level-v.Level > 3*s.Shape().Distance(above.Point, v.Point) {
				t.Errorf("a river falls from %.1f to %.1f m at %v", above.Level, v.Level, s.Shape().Place(v.Point))
			}
		}
	}
}

func TestARiverGrowsDownstream(t *testing.T) {
	eachDrainedWorld(t, func(t *testing.T, w *drainedWorld) {
		steps := newTally(t, "steps", 1000)
		w.eachTrace(t, func(rivers []ground.River) {
			for _, r := range rivers {
				for k, v := range r.Vertices[1:] {
					before := r.Vertices[k]
					steps.check(v.Width >= before.Width && v.Discharge >= before.Discharge && v.Area >= before.Area && before.Discharge > 0,
						"at %v a river shrinks from %+v to %+v", w.Shape().Place(v.Point), before, v)
				}
			}
		})
		if greatest := w.rivers[0].Vertices; greatest[len(greatest)-1].Width < 1.5*greatest[0].Width {
			t.Errorf("the greatest river widens only from %v to %v m", greatest[0].Width, greatest[len(greatest)-1].Width)
		}
	})
}

func (w *drainedWorld) checkRiversAreWet(t *testing.T, atLeast int) {
	vertices := newTally(t, "vertices", atLeast)
	w.eachTrace(t, func(rivers []ground.River) {
		var all []ground.RiverVertex
		for _, r := range rivers {
			all = append(all, r.Vertices...)
		}
		wanted := 200
		if vertices.cases == 0 { // the whole planet's lie far apart, and take a tile each on every level of the network
			wanted = 2 * len(w.landmarks)
		}
		for k := 0; k < len(all); k += 1 + len(all)/wanted {
			v, got := all[k], w.at(all[k].Point, w.finest())
			vertices.check(got.HasWater && math.Abs(got.Water-v.Level) <= 0.05 && (v.Submerged || got.Discharge > 0),
				"at %v the vertex is %+v, and the ground %+v", w.Shape().Place(v.Point), v, got)
		}
	})
}

func TestARiverIsWetAtItsVerticesAndAtTheirHeight(t *testing.T) {
	eachDrainedWorld(t, func(t *testing.T, w *drainedWorld) { w.checkRiversAreWet(t, 300) })
}

func (w *drainedWorld) checkMouths(t *testing.T, atLeast int) {
	mouths, levels := newTally(t, "mouths", atLeast), map[float64]bool{}
	for _, lake := range w.Lakes() {
		levels[lake.Level] = true
	}
	sea, rim := w.Settings().SeaLevel, w.Shape().Kind() != terrain.Sphere
	for _, r := range w.rivers {
		end, holds := r.Vertices[len(r.Vertices)-1], false
		switch r.Mouth {
		case ground.IntoRiver:
			holds = slices.ContainsFunc(w.rivers[r.Receiver].Vertices, func(v ground.RiverVertex) bool {
				return v.Point == end.Point && v.Level == end.Level && v.Discharge >= end.Discharge
			})
		case ground.IntoSea:
			holds = sea != nil && end.Level == *sea
		case ground.IntoLake:
			holds = levels[end.Level]
		case ground.IntoEdge:
			holds = rim && slices.ContainsFunc(landform.SampleSquare(w.base, end.Point, 4*w.DrainageCellWidth(), 3, 0).Samples, func(s ground.Sample) bool { return s.Hole })
		case ground.IntoBasin:
			holds = w.Inland(end.Point) > 0 && (w.Settings().Drainage.Lakes || sea == nil && !rim)
		}
		mouths.check(holds, "at %v a river ends in the %s with %+v", w.Shape().Place(end.Point), r.Mouth, end)
	}
}

func TestEveryRiverEndsWhereItSays(t *testing.T) {
	eachDrainedWorld(t, func(t *testing.T, w *drainedWorld) { w.checkMouths(t, 100) })
}

// checkBanks measures the finest level round some points.
func (w *drainedWorld) checkBanks(t *testing.T, points []terrain.Vec, atLeast int) {
	var walls []landform.Wall
	for _, point := range points {
		walls = append(walls, w.posts(point, 64, w.finest()).Banks()...)
	}
	banks := len(walls)
	walls = slices.DeleteFunc(walls, func(wall landform.Wall) bool { return wall.Height <= 0.25 })
	if banks < atLeast || 1000*len(walls) > banks {
		t.Errorf("%d of %d bank posts lie over 0.25 m below their water", len(walls), banks)
		for k := 0; k < len(walls); k += 1 + len(walls)/4 {
			t.Logf("by %.2f m at %v", walls[k].Height, w.Shape().Place(walls[k].Point))
		}
	}
}

// bank returns a point on a bank near a vertex, since a river may be wider than a square of posts.
func (w *drainedWorld) bank(t *testing.T, v ground.RiverVertex) terrain.Vec {
	near := w.trace(t, ground.RiverQuery{Bounds: terrain.Ball{Center: v.Point, Radius: 3 * v.Width}, MinDischarge: 0.99 * v.Discharge})
	if len(near) == 0 {
		return v.Point
	}
	from, to := near[0].Vertices[0], near[0].Vertices[1]
	left := w.Shape().Up(from.Point).Cross(to.Point.Sub(from.Point)).Unit()
	point, _ := w.Shape().Drop(w.Shape().Between(from.Point, to.Point, 0.5).Add(left.Scale(to.Width / 2)))
	return point
}

func (w *drainedWorld) checkRiverBanks(t *testing.T, sites, atLeast int) {
	var points []terrain.Vec
	for _, v := range w.riverSites(sites) {
		points = append(points, w.bank(t, v))
	}
	w.checkBanks(t, points, atLeast)
}

func TestARiverLiesBelowItsBanks(t *testing.T) {
	eachDrainedWorld(t, func(t *testing.T, w *drainedWorld) { w.checkRiverBanks(t, 10, 1000) })
}

// someLakes returns so many lakes, picked evenly from the list.
func (w *drainedWorld) someLakes(n int) (lakes []ground.Lake) {
	all := w.Lakes()
	for k := 0; k < len(all); k += 1 + len(all)/n {
		lakes = append(lakes, all[k])
	}
	return lakes
}

func TestALakeStandsAtItsLevelOnEveryLevel(t *testing.T) {
	eachDrainedWorld(t, func(t *testing.T, w *drainedWorld) {
		nodes := newTally(t, "nodes", 4)
		for _, lake := range w.someLakes(6) {
			for k := 0; k < len(lake.Nodes); k += 1 + len(lake.Nodes)/2 {
				for level := range w.finest() + 1 {
					got := w.at(lake.Nodes[k], level)
					nodes.check(got.HasWater && math.Abs(got.Water-lake.Level) <= 0.001,
						"at %v, level %d has %+v in a lake at %v", w.Shape().Place(lake.Nodes[k]), level, got, lake.Level)
				}
			}
		}
	})
}

// shore walks from a point in a lake until the water ends or is another's, and returns the last point in the lake and
// the first past it, a hundredth of a post apart.
func (w *drainedWorld) shore(from terrain.Vec, bearing, level float64) (in, out terrain.Vec) {
	frame := w.Shape().FrameAt(from)
	along := func(metres float64) terrain.Vec { return frame.At(metres*math.Sin(bearing), metres*math.Cos(bearing)) }
	inLake := func(metres float64) bool {
		s := w.at(along(metres), w.finest())
		return s.HasWater && !s.Hole && math.Abs(s.Water-level) <= 0.001
	}
	near, far := 0.0, w.DrainageCellWidth()/4
	for far < w.Shape().Radius() && inLake(far) {
		near, far = far, 1.5*far
	}
	for far-near > w.Shape().Spacing(w.finest())/100 {
		if middle := (near + far) / 2; inLake(middle) {
			near = middle
		} else {
			far = middle
		}
	}
	return along(near), along(far)
}

func (w *drainedWorld) checkShores(t *testing.T, lakes, bearings, atLeast int) {
	shores := newTally(t, "shores", atLeast)
	for _, lake := range w.someLakes(lakes) {
		for k := range bearings {
			_, out := w.shore(lake.Nodes[k%len(lake.Nodes)], 2.4*float64(k), lake.Level)
			past := w.at(out, w.finest())
			top := past.Height
			if past.HasWater {
				top = past.Water
			}
			shores.check(past.Hole || top >= lake.Level-0.25, "at %v a lake at %v ends over %+v", w.Shape().Place(out), lake.Level, past)
		}
	}
}

func TestALakeHasAShoreAllRound(t *testing.T) {
	eachDrainedWorld(t, func(t *testing.T, w *drainedWorld) {
		if w.Shape().Radius() > 1e6 {
			w.checkShores(t, 3, 3, 6)
		} else {
			w.checkShores(t, 6, 12, 12)
		}
	})
}

func TestARiverEntersAndLeavesALakeAtItsLevel(t *testing.T) {
	eachDrainedWorld(t, func(t *testing.T, w *drainedWorld) {
		lakes, crossings := w.Lakes(), newTally(t, "crossings", 2)
		for _, r := range w.rivers {
			for k, v := range r.Vertices[1:] {
				under, above := r.Vertices[k], v
				if v.Submerged {
					under, above = above, under
				}
				if crossings.cases >= 12 || !under.Submerged || above.Submerged || under.Level == *w.Settings().SeaLevel {
					continue
				}
				// Bend by bend, the water may fall no more where it meets the lake than a waterfall of 45° would.
				q := w.around(w.Shape().Between(under.Point, above.Point, 0.5), 0)
				q.Bounds.Radius, q.MinDischarge = under.Point.Sub(above.Point).Len(), 0.99*min(under.Discharge, above.Discharge)
				holds := slices.ContainsFunc(lakes, func(l ground.Lake) bool { return l.Level == under.Level })
				for _, fine := range w.trace(t, q) {
					for i, b := range fine.Vertices[1:] {
						if a := fine.Vertices[i]; a.Submerged != b.Submerged {
							holds = holds && b.Level <= a.Level && a.Level-b.Level <= a.Point.Sub(b.Point).Len()
						}
					}
				}
				crossings.check(holds, "at %v a river at %v meets a lake at %v", w.Shape().Place(under.Point), above.Level, under.Level)
			}
		}
	})
}

// Each piece of a river that a level shows has a wet post among the four round every point of it, so those posts join up.
func TestANarrowRiverIsAnUnbrokenLineOfWetPostsAtItsHeight(t *testing.T) {
	eachDrainedWorld(t, func(t *testing.T, w *drainedWorld) {
		cells, narrow := newTally(t, "cells", 500), 0
		for k, site := range w.riverSites(1) {
			for level := k % 3; level <= w.finest(); level += 3 {
				c, _, _ := w.Shape().Locate(site.Point, level)
				posts := w.Posts(c)
				for _, segment := range w.RiverSegments(c) {
					from, to := segment[0], segment[1]
					if from.Width < posts.Spacing() {
						narrow++
					}
					for _, along := range []float64{0, 0.5} {
						point := w.Shape().Between(from.Point, to.Point, along)
						in, x, y := w.Shape().Locate(point, level)
						if in != c || from.Submerged || to.Submerged || max(x, y) >= terrain.ChunkCells || !w.Shape().Contains(point) {
							continue
						}
						wet := false
						for corner := range 4 {
							i, j := int(x)+corner&1, int(y)+corner>>1
							water, ok := posts.Water(i, j)
							// The post lies up to a cell's diagonal along a river that may be as steep as its valley.
							wet = wet || ok && water > posts.Height(i, j) && math.Abs(water-from.Level) <= from.Level-to.Level+posts.Spacing()
						}
						cells.check(wet, "at %v, level %d has no wet post on %+v", w.Shape().Place(point), level, from)
					}
				}
			}
		}
		if narrow < 100 {
			t.Errorf("only %d pieces were narrower than their posts are apart", narrow)
		}
	})
}

func TestARiverStandsAtOneHeightOnEveryLevelThatShowsIt(t *testing.T) {
	eachDrainedWorld(t, func(t *testing.T, w *drainedWorld) {
		vertices := newTally(t, "vertices", 20)
		for _, v := range w.riverSites(8) {
			for level := range w.finest() {
				// A widened river beside it may have the place instead.
				if got := w.at(v.Point, level); got.HasWater && got.Discharge > 0 {
					vertices.check(math.Abs(got.Water-v.Level) <= 0.05 || got.Discharge != v.Discharge,
						"at %v, level %d has %+v for %+v", w.Shape().Place(v.Point), level, got, v)
				}
			}
		}
	})
}
