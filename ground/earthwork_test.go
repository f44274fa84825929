package ground_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/digest"
	"example.com/planetview/internal/format/cachefile"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// hillside returns a plot of low hills, and a cone that makes it fall evenly to the west at a grade.
func hillside(amplitude, grade float64) (*plot, *brushes.Brush) {
	p := newPlot(hills("flat", 3, amplitude), terrain.Place{})
	return p, testworld.Stamp(p.place(3000, 0), func(b *brushes.Brush) {
		b.Radius, b.InnerRatio, b.Falloff, b.HeightDelta = 3600, 0, "linear", 3600*grade
	})
}

func (p *plot) at(s *ground.Snapshot, east, north float64) ground.Sample {
	return s.Sample(p.place(east, north))
}

func TestARiverCrossesALakeAtItsLevel(t *testing.T) {
	for _, grade := range []float64{0.02, 0.25} {
		for _, aside := range []float64{0, 35} {
			p, slope := hillside(8*grade, grade)
			lake, river := p.lake(0, 0, 70), p.line(brushes.River, 8, [2]float64{190, aside - 20}, [2]float64{90, aside}, [2]float64{-90, aside}, [2]float64{-190, aside + 10})
			before, s := world(t, p.settings, slope, lake), world(t, p.settings, slope, lake, river)
			p.wantFalling(t, s, river)
			wantNoWarning(t, s, lake, river)
			was, is := p.patch(before, plotReach), p.patch(s, plotReach)
			is.wantNoWall(t)
			is.wantNothingRaised(t, was)
			step, at := is.worst(func(k, neighbour int) float64 {
				if !was.samples[k].HasWater || !is.samples[neighbour].HasWater {
					return 0
				}
				return math.Abs(was.samples[k].Water - is.samples[neighbour].Water)
			})
			if step > 0.3 {
				t.Errorf("at a grade of %v and %v m aside, the lake's level changes by %.2f m at %v", grade, aside, step, at)
			}
		}
	}
}

func TestARiverRoundAHillKeepsJustUnderItsLowerBank(t *testing.T) {
	p, slope := hillside(3, 0.25)
	river := p.line(brushes.River, 6, [2]float64{150, -150}, [2]float64{100, -20}, [2]float64{0, 100}, [2]float64{-150, 150})
	before, s := world(t, p.settings, slope), world(t, p.settings, slope, river)
	left, right := finest(before, p.course(river, -6.5)), finest(before, p.course(river, 6.5))
	for i, at := range p.wantFalling(t, s, river) {
		if below := min(left[i].Height, right[i].Height) - at.Water; below < 0 || below > 4 || math.Abs(at.Water-at.Height-2) > 0.002 {
			t.Fatalf("%d m along, the water is %.2f m below its lower bank, and %.3f m deep", i, below, at.Water-at.Height)
		}
	}
}

func TestARiverCutsThroughARiseAtItsBankAngle(t *testing.T) {
	p := newPlot(testworld.Level("sphere", 50), terrain.Place{20, 30})
	rise := testworld.Stamp(p.place(0, 0), func(b *brushes.Brush) { b.Radius, b.InnerRatio, b.HeightDelta = 300, 0.6, 60 })
	river := p.line(brushes.River, 5, [2]float64{-400, 0}, [2]float64{400, 0})
	river.BankAngle = 25
	s := world(t, p.settings, rise, river)
	wantNoWarning(t, s, river)
	for _, north := range []float64{-130, -60, 10, 100, 150} {
		wantHeight(t, s, p.place(0, north), min(p.at(s, 0, 0).Water+(math.Abs(north)-5)*math.Tan(25*math.Pi/180), 110), 0.05)
	}
}

func TestARiverEndsAtTheLevelOfWhatItJoins(t *testing.T) {
	p, slope := hillside(1, 0.05)
	trunk := p.line(brushes.River, 8, [2]float64{190, 0}, [2]float64{-190, 0})
	branch := p.line(brushes.River, 3, [2]float64{150, 120}, [2]float64{0, 0})
	p.settings.SeaLevel = new(p.at(world(t, p.settings, slope), -120, 0).Height)
	before, s := world(t, p.settings, slope, trunk), world(t, p.settings, slope, trunk, branch)
	wantNoWarning(t, s, trunk, branch)
	p.patch(s, plotReach).wantNoWall(t)
	if water := p.wantFalling(t, s, trunk); water[len(water)-1].Water != *p.settings.SeaLevel {
		t.Errorf("the river ends at %v, and the sea is at %v", water[len(water)-1].Water, *p.settings.SeaLevel)
	}
	if got, want := p.at(s, 0, 0).Water, p.at(before, 0, 0).Water; got != want {
		t.Errorf("the branch ends at %v, in a river at %v", got, want)
	}
	p.wantFalling(t, s, branch)
}

func TestARuleThatCannotBeKeptIsAWarningWithItsPlace(t *testing.T) {
	p, slope := hillside(1, 0.1)
	lake, uphill := p.lake(0, 0, 50), p.line(brushes.River, 4, [2]float64{-200, 0}, [2]float64{0, 0})
	lake.WaterLevel = new(1000.0)
	steep, sunk := p.line(brushes.Road, 4, [2]float64{0, 200}, [2]float64{100, 200}), p.line(brushes.Road, 4, [2]float64{0, -100}, [2]float64{0, 25}, [2]float64{0, 100})
	steep.Path[0].Height, steep.Path[1].Height, sunk.Path[1].Height = new(200.0), new(230.0), new(0.0)
	s := world(t, p.settings, slope, lake, uphill, steep, sunk)
	p.wantWarning(t, s, lake, "does not hold", -50, 0, 25)
	p.wantWarning(t, s, uphill, "reaches a lake from below", -50, 0, 15)
	p.wantWarning(t, s, uphill, "higher than its source", 0, 0, 1)
	p.wantWarning(t, s, steep, "a grade of 0.3", 50, 200, 51)
	p.wantWarning(t, s, sunk, "misses a pinned height", 0, 25, 1)
	wantHeight(t, s, p.place(0, 200), 200, 0.001)
	wantHeight(t, s, p.place(100, 200), 230, 0.001)
}

func TestALakeTakesALowerLevelAndMayDigNothing(t *testing.T) {
	p := newPlot(testworld.Level("ring", 50), terrain.Place{})
	hollow, lake := testworld.Stamp(p.place(0, 0), func(b *brushes.Brush) { b.Radius, b.HeightDelta = 60, -3 }), p.lake(0, 0, 80)
	lake.Depth = new(0.0)
	if at := p.at(world(t, p.settings, hollow, lake), 0, 0); at.Height != 47 || at.Water != 49.9 {
		t.Errorf("in a hollow it has %+v", at)
	}
	p.wantWarning(t, world(t, p.settings, lake), lake, "holds no water", 0, 0, 1)
	lake.Depth, lake.WaterLevel = nil, new(40.0)
	if at := p.at(world(t, p.settings, lake), 0, 0); at.Height != 35 || at.Water != 40 {
		t.Errorf("with a lower level it has %+v", at)
	}
}

func TestARoadCrossesWaterOnACausewayAndLeavesItAsItWas(t *testing.T) {
	p, slope := hillside(2, 0.05)
	lake, river := p.lake(0, -90, 60), p.line(brushes.River, 5, [2]float64{190, 80}, [2]float64{-190, 80})
	road := p.line(brushes.Road, 4, [2]float64{0, -190}, [2]float64{0, -90}, [2]float64{20, 190})
	before := world(t, p.settings, slope, lake, river)
	for _, list := range [][]*brushes.Brush{{slope, lake, river, road}, {slope, lake, road, river}} {
		s := world(t, p.settings, list...)
		wantNoWarning(t, s, list...)
		p.wantGrade(t, s, road, 0.12)
		for _, aside := range []float64{-3.9, 0, 3.9} {
			was, middle := finest(before, p.course(road, aside)), finest(s, p.course(road, 0))
			for i, at := range finest(s, p.course(road, aside)) {
				if at.HasWater || was[i].HasWater && at.Height < was[i].Water+0.5 || math.Abs(at.Height-middle[i].Height) > 0.02 {
					t.Fatalf("%d m along and %v m aside, the road has %+v over %+v, and is at %v in the middle", i, aside, at, was[i], middle[i].Height)
				}
			}
		}
		for _, east := range []float64{-40, -5, 30, 60} {
			if got, want := p.at(s, east, 80), p.at(before, east, 80); !got.HasWater || math.Abs(got.Water-want.Water) > 0.5 || list[3] == road && got != want {
				t.Errorf("at %v the river has %+v, and had %+v", east, got, want)
			}
		}
		p.patch(s, plotReach).wantNoWall(t)
	}
}

func TestARoadShowsAndIsClearOfFoliage(t *testing.T) {
	p := newPlot(planted(hills("sphere", 1, 10), asItIs), terrain.Place{10, 10})
	road := p.line(brushes.Road, 4, [2]float64{-200, 0}, [2]float64{200, 0})
	s, beside := world(t, p.settings, road), 0
	for _, plant := range plantsAround(t, s, p.place(0, 0), 100) {
		if _, north := p.frame.Offset(p.shape.Point(placeOf(s, plant))); math.Abs(north) <= 4 {
			t.Fatalf("a plant grows %.2f m from the middle of the road", north)
		} else if math.Abs(north) < 10 {
			beside++
		}
	}
	if on, off := weightsAt(s, p.place(0, 0)), weightsAt(s, p.place(0, 8)); beside < 50 || on["builtin:asphalt"] != 255 || off["builtin:asphalt"] != 0 {
		t.Errorf("%d plants grow beside the road, and the materials are %v on it and %v beside it", beside, on, off)
	}
}

func TestTheLegsOfAHairpinShareTheSlopeBetweenThem(t *testing.T) {
	p, slope := hillside(0, 0.4)
	road := p.line(brushes.Road, 6, [2]float64{-12, -120}, [2]float64{-12, -40}, [2]float64{-10, 20}, [2]float64{0, 32}, [2]float64{10, 20}, [2]float64{12, -40}, [2]float64{12, -120})
	pins := []float64{383, 386, 389, 390, 391, 394, 397}
	for i := range pins {
		road.Path[i].Height = &pins[i]
	}
	s := world(t, p.settings, slope, road)
	wantNoWarning(t, s, road)
	p.wantGrade(t, s, road, 0.12)
	for i, pin := range pins {
		wantHeight(t, s, road.Path[i].At, pin, 0.002)
	}
	low, high := p.at(s, -12, -100).Height, p.at(s, 12, -100).Height
	for east := -5.0; east <= 5; east++ {
		wantHeight(t, s, p.place(east, -100), low+(high-low)*(east+6)/12, 0.35)
	}
	r := p.patch(s, 150)
	if step, at := r.worst(func(k, neighbour int) float64 { return r.samples[k].Height - r.samples[neighbour].Height }); step > 1.3 {
		t.Errorf("the ground steps by %.2f m in a metre at %v", step, at)
	}
}

func TestARoadLiesOnGroundThatIsGentleEnough(t *testing.T) {
	p, slope := hillside(0, 0.1)
	road := p.line(brushes.Road, 5, [2]float64{-150, 0}, [2]float64{0, 40}, [2]float64{150, 0})
	was := finest(world(t, p.settings, slope), p.course(road, 0))
	for i, at := range finest(world(t, p.settings, slope, road), p.course(road, 0)) {
		if math.Abs(at.Height-was[i].Height) > 0.02 {
			t.Fatalf("%d m along, the road is at %v and the ground at %v", i, at.Height, was[i].Height)
		}
	}
}

func TestHeightsFromTheGroundAreAddedOnce(t *testing.T) {
	p, slope := hillside(0, 0.1)
	bare := world(t, p.settings, slope)
	beneath := func(east, north float64) float64 { return p.at(bare, east, north).Height }
	pad := testworld.Stamp(p.place(0, 0), func(b *brushes.Brush) {
		b.Operation, b.Radius, b.FlattenHeight, b.WaterLevel = brushes.Flatten, 40, -3, new(-1.0)
	})
	strip, ramp := p.line(brushes.Flatten, 10, [2]float64{-100, 100}, [2]float64{200, 100}), p.line(brushes.Flatten, 10, [2]float64{-100, 200}, [2]float64{100, 200})
	strip.FlattenHeight, ramp.FlattenHeight, ramp.FlattenToPath, ramp.Path[0].Height, ramp.Path[1].Height = 2, 0.5, true, new(1.0), new(4.0)
	road := p.line(brushes.Road, 4, [2]float64{0, -100}, [2]float64{0, -200})
	road.Path[0].Height = new(5.0)
	for _, b := range []*brushes.Brush{pad, strip, ramp, road} {
		b.HeightReference = brushes.FromGround
	}
	planet := compile(t, p.settings, slope, pad, strip, ramp, road)
	wantHeight(t, planet.Snapshot(), p.place(0, 0), beneath(0, 0), 0) // it waits for the ground, and digs no shaft meanwhile
	for _, s := range []*ground.Snapshot{baked(t, planet), reopen(t, cacheOf(t, planet)).Snapshot()} {
		wantHeight(t, s, p.place(15, 0), beneath(0, 0)-3, 0.002)
		wantHeight(t, s, p.place(-100, 100), beneath(50, 100)+2, 0.01)
		wantHeight(t, s, p.place(-100, 200), beneath(-100, 200)+1.5, 0.002)
		wantHeight(t, s, p.place(100, 200), beneath(100, 200)+4.5, 0.002)
		wantHeight(t, s, p.place(0, -100), beneath(0, -100)+5, 0.002)
		if water := p.at(s, 0, 0).Water; math.Abs(water-(beneath(0, 0)-1)) > 0.002 {
			t.Errorf("the water is at %v over ground that was at %v", water, beneath(0, 0))
		}
	}
}

func (p *plot) randomEarthwork(rng *rand.Rand) (b *brushes.Brush) {
	east, north := 300*rng.Float64()-150, 300*rng.Float64()-150
	switch kind := rng.IntN(6); kind {
	case 0, 1:
		return p.randomLine(rng, []brushes.Operation{brushes.River, brushes.Road}[kind])
	case 2:
		return p.lake(east, north, 50)
	case 3:
		return testworld.Stamp(p.place(east, north), func(b *brushes.Brush) {
			b.Operation, b.Radius, b.HeightReference, b.WaterLevel = brushes.Flatten, 30, brushes.FromGround, new(1.0)
		})
	case 4:
		return testworld.Stamp(p.place(east, north), func(b *brushes.Brush) { b.Radius, b.AffectHeight, b.WaterLevel = 30, false, new(152.0) })
	}
	return testworld.Stamp(p.place(east, north), func(b *brushes.Brush) { b.Radius, b.HeightDelta = 40, 40 })
}

// The edits move the ground beneath earthworks, their own points and the sea, within drags and outside them.
func TestEarthworksDoNotDependOnTheHistoryOfEdits(t *testing.T) {
	eachRandomPlot(t, 1, func(t *testing.T, p *plot, rng *rand.Rand) {
		list := append(roll(4, func() *brushes.Brush { return p.randomEarthwork(rng) }), p.randomLine(rng, brushes.River), p.randomLine(rng, brushes.Road))
		list[0].Stage = brushes.Geography
		planet, settings, viewer := compile(t, p.settings, list...), p.settings, map[terrain.ChunkID]*ground.Posts{}
		for k := range 8 {
			c := chunkAt(planet.Snapshot(), p.place(400*rng.Float64()-200, 400*rng.Float64()-200), k%3/2)
			viewer[c] = planet.Snapshot().Posts(c)
		}
		history := [][]*brushes.Brush{list}
		for step := range 10 {
			planet.SetDragging(step >= 5)
			list = slices.Clone(list)
			k := max(rng.IntN(len(list)), 4*(step%2))
			moved, to := *list[k], p.place(300*rng.Float64()-150, 300*rng.Float64()-150)
			if list[k], moved.Path = &moved, slices.Clone(moved.Path); moved.At != nil {
				moved.At = &to
			} else {
				moved.Path[rng.IntN(len(moved.Path))].At = to
			}
			if history = append(history, list); step%4 == 2 {
				list = history[rng.IntN(len(history))]
			}
			if step == 3 {
				settings = changed(settings, func(p *terrain.Planet) { p.SeaLevel = new(147.0) })
			}
			must(t, planet.Recompile(settings, list))
			s, fresh := baked(t, planet), compile(t, settings, list...)
			cache := cacheOf(t, fresh)
			if !bytes.Equal(cacheOf(t, planet), cache) {
				t.Fatalf("step %d: the caches differ", step)
			}
			reopened := reopen(t, cache).Snapshot()
			for c, posts := range viewer {
				if s.ChangesSince(posts.Revision()).Touches(p.shape.ChunkBall(c)) {
					viewer[c] = s.Posts(c)
				}
				if viewer[c].Approximate() || !samePosts(viewer[c], reopened.Posts(c)) {
					t.Fatalf("step %d: chunk %v is not as the cache has it", step, c)
				}
			}
		}
	})
}

// A lone point is its own block, so it keeps other segments than a chunk's blocks do.
func TestAnEarthworksPointsDoNotDependOnTheirBatch(t *testing.T) {
	eachRandomPlot(t, 2, func(t *testing.T, p *plot, rng *rand.Rand) {
		s := world(t, p.settings, p.lake(0, 0, 40), p.randomLine(rng, brushes.River), p.randomLine(rng, brushes.Road), p.randomLine(rng, brushes.Road))
		// Shuffled points make blocks so wide that nothing is dropped for a whole one.
		points := roll(1500, func() terrain.Vec { return p.frame.At(400*rng.Float64()-200, 400*rng.Float64()-200) })
		for _, level := range []int{p.shape.MaxLevel(), max(p.shape.MaxLevel()-3, 0)} {
			for i, together := range samplesOf(s, points, level) {
				if alone := samplesOf(s, points[i:i+1], level)[0]; alone != together {
					t.Fatalf("at level %d a point has %+v alone, and %+v with others", level, alone, together)
				}
			}
		}
	})
}

func TestADrawnRiverIsUnbrokenOnEveryLevelAndRunsDownstream(t *testing.T) {
	p := newPlot(hills("sphere", 1, 0), terrain.Place{})
	river, old := p.line(brushes.River, 2, [2]float64{-300, 100}, [2]float64{300, 130}), p.line(brushes.Flatten, 4, [2]float64{300, 330}, [2]float64{-300, 300})
	old.FlattenToPath, old.FlattenHeight, old.WaterLevel, old.Path[0].Height, old.Path[1].Height = true, -2, new(0.0), new(148.0), new(149.0)
	for _, b := range []*brushes.Brush{river, old} {
		s := world(t, p.settings, b)
		for up := range p.shape.MaxLevel() + 1 {
			for _, point := range p.course(b, 0) {
				if east, _ := p.frame.Offset(point); int(east)%50 != 0 {
					continue
				}
				if !slices.ContainsFunc(s.DrawnRiverSegments(chunkAt(s, p.shape.Place(point), up)), func(piece [2]ground.RiverVertex) bool {
					from, to := piece[0].Point, piece[1].Point
					return to.Sub(from).Dot(p.frame.East) > 0 && point.Sub(from).Len()+to.Sub(point).Len() < to.Sub(from).Len()+0.01
				}) {
					t.Fatalf("%d levels up, no piece of the %s runs east through %v", up, b.Operation, p.shape.Place(point))
				}
			}
		}
	}
	s := world(t, p.settings, river)
	for up := range 3 {
		for i, at := range samplesOf(s, p.course(river, 0.7*p.shape.Spacing(p.shape.MaxLevel()-up)), p.shape.MaxLevel()-up) {
			if !at.HasWater || at.Water != 149.4 {
				t.Fatalf("%d levels up and %d m along, the post nearest the river may have %+v", up, i, at)
			}
		}
	}
}

func TestEarthworksOverNaturalRivers(t *testing.T) {
	settings := drainable("sphere", 6000, 1, 64)
	natural := world(t, settings)
	rivers, err := natural.Rivers(t.Context(), ground.RiverQuery{Spacing: 20})
	must(t, err)
	tried := 0
	for _, r := range rivers {
		k := len(r.Vertices) / 2
		if k < 4 || r.Vertices[k].Submerged || r.Vertices[k].Level < 3 || tried == 3 {
			continue
		}
		tried++
		p := newPlot(settings, natural.Shape().Place(r.Vertices[k].Point))
		east, north := p.frame.Offset(r.Vertices[k+1].Point)
		east, north = 100*north/math.Hypot(east, north), -100*east/math.Hypot(east, north)
		branch, road := p.line(brushes.River, 3, [2]float64{east, north}, [2]float64{0, 0}), p.line(brushes.Road, 4, [2]float64{east, north}, [2]float64{-east, -north})
		was := p.patch(natural, 120)

		s := world(t, settings, branch)
		is := p.patch(s, 120)
		is.wantNothingRaised(t, was)
		if got, want := p.at(s, 0, 0), p.at(natural, 0, 0); s.EarthworkWarnings(branch) == nil && (got.Water != want.Water || got.Discharge != want.Discharge) {
			t.Errorf("the branch ends with %+v, in a river with %+v", got, want)
		}
		if wall, at := is.worstWall(); wall > 0.25 {
			if before, _ := was.worstWall(); wall > before {
				t.Errorf("the branch leaves a wall of %.2f m at %v", wall, at)
			}
		}

		across := p.line(brushes.River, 3, [2]float64{east / 5, north / 5}, [2]float64{-east, -north})
		p.wantFalling(t, world(t, settings, across), across)

		s = world(t, settings, road)
		is = p.patch(s, 120)
		wantNoWarning(t, s, road)
		if got, want := p.at(s, 0, 0), p.at(natural, 0, 0); got.Height < want.Water+0.5 {
			t.Errorf("the road has %+v over %+v", got, want)
		}
		for i, at := range is.samples {
			if before := was.samples[i]; at.HasWater && (at.Water != before.Water || at.Height < before.Height) {
				t.Fatalf("beside the road the river has %+v, and had %+v", at, before)
			}
		}
	}
	if tried < 3 {
		t.Errorf("only %d rivers were tried", tried)
	}
}

func TestEdgeNoiseMovesARoadSidewaysWithinItsReach(t *testing.T) {
	p := newPlot(testworld.Level("flat", 20), terrain.Place{})
	road := p.line(brushes.Road, 3, [2]float64{-190, 0}, [2]float64{190, 0})
	road.EdgeNoise, road.EdgeWavelength = 10, 80
	s, farthest := world(t, p.settings, road), 0.0
	var points []terrain.Vec
	for k := range 190 * 41 {
		points = append(points, p.frame.At(float64(k/41*2-190), float64(k%41-20)))
	}
	for k, cover := range coversAt(s, points, s.Shape().MaxLevel()) {
		if cover[0].Weight == 255 && named(s, cover)["builtin:asphalt"] > 0 {
			farthest = max(farthest, math.Abs(float64(k%41-20)))
		}
	}
	if farthest < 6 || farthest > 13 {
		t.Errorf("the road reaches %v m from its path", farthest)
	}
}

func TestADamagedEarthworkInACacheIsRefusedOrHarmless(t *testing.T) {
	p := newPlot(hills("flat", 1, 10), terrain.Place{})
	cache := cacheOf(t, compile(t, p.settings, p.lake(0, 0, 20), p.line(brushes.River, 3, [2]float64{-9, 0}, [2]float64{30, 0}), p.line(brushes.Road, 3, [2]float64{0, -9}, [2]float64{0, 9})))
	sound, _, err := cachefile.Unwrap(cache)
	must(t, err)
	refused, rng := 0, rand.New(rand.NewPCG(1, 1))
	for range 300 {
		payload := slices.Clone(sound)
		payload[len(payload)-1-rng.IntN(min(len(payload), 2500))] = []byte{0, 0x7e, 0x7f, 0xfe, 0xff}[rng.IntN(5)]
		damaged, err := cachefile.Wrap(payload, ground.NewestCacheFormat)
		must(t, err)
		scene, err := ground.Read(damaged)
		if err != nil {
			refused++
			continue
		}
		s := scene.Planets[0].Snapshot()
		s.DrawnRiverSegments(chunkAt(s, terrain.Place{}, 0))
		if height := p.at(s, 1, 1).Height; !(math.Abs(height) <= 1e6) {
			t.Fatalf("the ground is at %v", height)
		}
	}
	if refused == 0 || refused == 300 {
		t.Errorf("%d of 300 were refused", refused)
	}
}

func TestEarthworksAreFrozen(t *testing.T) {
	p, rng := newPlot(hills("sphere", 5, 30), terrain.Place{}), rand.New(rand.NewPCG(1, 2))
	winding, lake := p.line(brushes.River, 3, [2]float64{-150, 150}, [2]float64{150, 100}), p.lake(0, 0, 60)
	winding.Meander, lake.EdgeNoise = 1, 8
	lines := []*brushes.Brush{lake, winding}
	for _, operation := range []brushes.Operation{brushes.River, brushes.Road, brushes.Road} {
		lines = append(lines, p.line(operation, 5, roll(4, func() [2]float64 { return [2]float64{float64(rng.IntN(300) - 150), float64(rng.IntN(300) - 150)} })...))
	}
	var d digest.Digest
	for _, at := range p.patch(world(t, p.settings, lines...), 150).samples {
		d.Float(at.Height, at.Water)
		d.Bytes(at.Color[:])
	}
	if got := d.Sum(); got != 0x3372a375366f3bcf {
		t.Errorf("the hash is %#x", got)
	}
}

func TestAWideRiverEasesDownToTheWaterThatItEnters(t *testing.T) {
	p := newPlot(testworld.Level("flat", 150), terrain.Place{})
	lake := testworld.Stamp(p.place(0, -150), func(b *brushes.Brush) {
		b.Operation, b.Radius, b.InnerRatio, b.FlattenHeight, b.WaterLevel = brushes.Flatten, 100, 0.98, 140, new(148.2)
	})
	river := p.line(brushes.River, 20, [2]float64{0, 190}, [2]float64{0, -120})
	samples := p.wantFalling(t, world(t, p.settings, lake, river), river)
	for i := 1; i < len(samples); i++ {
		if fall := samples[i-1].Water - samples[i].Water; fall > 0.04 {
			t.Fatalf("%d m along, the water falls %.2f m in a metre", i, fall)
		}
	}
	if source, mouth := samples[0].Water, samples[len(samples)-1].Water; source != 149.4 || mouth != 148.2 {
		t.Errorf("it runs from %v to %v", source, mouth)
	}
}

func TestARoadIsBentOnlyByTheRoadsThatItTouches(t *testing.T) {
	p := newPlot(testworld.Level("flat", 150), terrain.Place{})
	level := func(north, height float64) *brushes.Brush {
		b := p.line(brushes.Road, 4, [2]float64{-100, north}, [2]float64{100, north})
		b.Path[0].Height, b.Path[1].Height, b.MaxGrade = &height, &height, 0.001
		return b
	}
	low, far, near := level(-8, 150), level(14, 154), level(8, 154)
	between := p.line(brushes.Road, 6, [2]float64{-50, 0}, [2]float64{50, 0})
	s := world(t, p.settings, low, far, between)
	wantNoWarning(t, s, between)
	if edge := p.at(s, 0, 5.9).Height; math.Abs(edge-150) > 0.002 {
		t.Errorf("4 m from a road that it does not touch, its edge is at %v", edge)
	}
	s = world(t, p.settings, low, near, between)
	p.wantWarning(t, s, between, "slopes by 0.49 between", 0, 0, 60)
	for north := -4.0; north <= 4; north++ {
		if height := p.at(s, 0, north).Height; math.Abs(height-(152+north/2)) > 0.15 {
			t.Errorf("at %v north, the slope between two roads is at %v", north, height)
		}
	}
}

func TestDraggingAPointOfALineDirtiesOnlyItsOwnStretch(t *testing.T) {
	p := newPlot(hills("sphere", 5, 2), terrain.Place{})
	for _, operation := range []brushes.Operation{brushes.Road, brushes.River} {
		var points [][2]float64
		for k := range 9 {
			points = append(points, [2]float64{float64(100*k - 400), float64(k % 2 * 20)})
		}
		line := p.line(operation, 4, points...)
		planet := compile(t, p.settings, line)
		before := baked(t, planet)
		planet.SetDragging(true)
		moved := *line
		moved.Path = slices.Clone(line.Path)
		moved.Path[7].At = p.place(300, 40)
		must(t, planet.EditBrushes([]*brushes.Brush{line}, []*brushes.Brush{&moved}))
		changes := baked(t, planet).ChangesSince(before.Revision())
		if !changes.Touches(terrain.Ball{Center: p.frame.At(300, 40)}) || changes.Touches(terrain.Ball{Center: p.frame.At(-200, 0), Radius: 150}) {
			t.Errorf("a %s dirties %d regions, and not just its end", operation, len(changes.Regions))
		}
	}
}

// Its stations lie far apart where it is level, and a piece that ran from its fall to one of those drew rapids on the lake.
func TestARiversPiecesEndAtTheShoreOfALake(t *testing.T) {
	p, slope := hillside(0, 0.4)
	river := p.line(brushes.River, 6, [2]float64{150, 0}, [2]float64{-150, 0})
	s, pieces := world(t, p.settings, slope, p.lake(0, 0, 60), river), 0
	for _, east := range []float64{-60, 0, 60} {
		for _, piece := range s.DrawnRiverSegments(chunkAt(s, p.place(east, 0), 0)) {
			if pieces++; piece[0].Point.Sub(piece[1].Point).Len() > 1.5*river.Radius {
				t.Errorf("a piece is %.0f m long", piece[0].Point.Sub(piece[1].Point).Len())
			}
			for _, end := range piece {
				if east, _ := p.frame.Offset(end.Point); math.Abs(east) < 25 {
					t.Errorf("a piece ends %.0f m from the middle of the lake", east)
				}
			}
		}
	}
	if pieces == 0 {
		t.Error("the river has no pieces")
	}
}

func TestARoadsCutSparesTheBankThatTwoLegsOfARiverShare(t *testing.T) {
	settings, hills := testworld.Level("flat", 0), terrain.NewLayer()
	hills.Amplitude, hills.Wavelength = 25, 300
	settings.Radius, settings.Seed, settings.MaxLevel, settings.SeaLevel, settings.Layers = 120, 663, nil, nil, []terrain.Layer{hills}
	p := newPlot(settings, terrain.Place{})
	river := p.line(brushes.River, 8, [2]float64{72, 30}, [2]float64{-29, 37}, [2]float64{-2, 13}, [2]float64{64, -34})
	road := p.line(brushes.Road, 4, [2]float64{40, -44}, [2]float64{33, 1})
	river.Curve, river.BankAngle, road.BankAngle = "straight", 10, 10
	p.patch(world(t, settings, river, road), 84).wantNoWall(t)
}

func TestABrushThatLowersRiversKeepsTheirDepth(t *testing.T) {
	settings := drainable("sphere", 6000, 1, 64)
	natural := world(t, settings)
	rivers, err := natural.Rivers(t.Context(), ground.RiverQuery{Spacing: 20})
	must(t, err)
	tried := 0
	for _, r := range rivers {
		v := r.Vertices[len(r.Vertices)/2]
		if v.Level < 30 || tried == 3 || slices.ContainsFunc(r.Vertices[:len(r.Vertices)-1], func(v ground.RiverVertex) bool { return v.Submerged }) {
			continue
		}
		tried++
		p := newPlot(settings, natural.Shape().Place(v.Point))
		pit := testworld.Stamp(p.place(0, 0), func(b *brushes.Brush) {
			b.Operation, b.Radius, b.InnerRatio, b.HeightDelta, b.LowerRivers = brushes.Subtract, 50, 0.2, 20, true
		})
		planet, was := compile(t, settings, pit), p.patch(natural, 60)
		for _, s := range []*ground.Snapshot{baked(t, planet), reopen(t, cacheOf(t, planet)).Snapshot()} {
			if got := p.at(s, 0, 0); !got.HasWater || math.Abs(got.Water-(p.at(natural, 0, 0).Water-20)) > 0.01 {
				t.Errorf("the river at %v m goes down to %+v", v.Level, got)
			}
			for k, is := range p.patch(s, 60).samples {
				if before := was.samples[k]; is.HasWater && math.Abs(is.Water-is.Height-max(before.Water-before.Height, 0)) > 0.01 {
					t.Fatalf("%+v has become %+v", before, is)
				}
			}
		}
	}
	if tried < 3 {
		t.Errorf("only %d rivers were tried", tried)
	}
}
