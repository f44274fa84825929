package ground_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/landform"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// smallDrained is a world that is quick to bake and to refine.
func smallDrained(shape string, change func(p *terrain.Planet)) *terrain.Planet {
	p := drainable(shape, 2000, 0.4, 32)
	if change != nil {
		change(p)
	}
	return p
}

// checkGround holds for any world: its heights stay near the base's, and its cache answers as it does.
func checkGround(t *testing.T, p *terrain.Planet, near float64) *drainedWorld {
	t.Helper()
	planet := compile(t, p)
	scene, err := ground.Read(cacheOf(t, planet))
	must(t, err)
	w := measured(t, planet.Snapshot())
	w.landmarks = w.landmarks[len(w.landmarks)/2:][:1] // a cube's corner, a ring's seam or a disc's rim
	for _, level := range []int{0, w.finest()} {
		points := w.sites(2)
		got, base := samplesOf(w.Snapshot, points, level), samplesOf(w.base, points, level)
		for i := range points {
			if !(math.Abs(got[i].Height-base[i].Height) <= near && got[i].Discharge >= 0) || got[i].HasWater && got[i].Water-got[i].Height > max(near, base[i].Water-got[i].Height) {
				t.Errorf("at %v, level %d has %+v over a base at %v", w.Shape().Place(points[i]), level, got[i], base[i].Height)
			}
		}
		if !slices.Equal(samplesOf(scene.Planets[0].Snapshot(), points, level), got) {
			t.Errorf("on level %d its cache gives other ground", level)
		}
	}
	return w
}

func (w *drainedWorld) checkWater(t *testing.T) {
	w.checkRiversRunDownhill(t, 1)
	w.checkRiversAreWet(t, 1)
	w.checkMouths(t, 1)
	w.checkRiverBanks(t, 6, 100)
	w.checkShores(t, 2, 4, 0)
}

func TestWaterHoldsWithEachSettingAtTheEndsOfItsRange(t *testing.T) {
	skipSurveyIfShort(t)
	for _, c := range []struct {
		name, shape string
		change      func(p *terrain.Planet)
	}{
		{"least resolution", "sphere", func(p *terrain.Planet) { p.Drainage.Resolution = new(16) }},
		{"odd resolution", "sphere", func(p *terrain.Planet) { p.Drainage.Resolution = new(17) }},
		{"no erosion", "flat", func(p *terrain.Planet) { p.Drainage.Erosion = 0 }},
		{"half erosion", "ring", func(p *terrain.Planet) { p.Drainage.Erosion = 0.5 }},
		{"no lakes", "outside", func(p *terrain.Planet) { p.Drainage.Lakes = false }},
		{"narrowest", "ring", func(p *terrain.Planet) { p.Drainage.RiverWidth = 0.1 }},
		{"widest", "sphere", func(p *terrain.Planet) { p.Drainage.RiverWidth = 10 }},
		{"sparsest", "sphere", func(p *terrain.Planet) { p.Drainage.RiverDensity = 0.01 }},
		{"densest", "outside", func(p *terrain.Planet) { p.Drainage.RiverDensity = 16 }},
		{"straight", "ring", func(p *terrain.Planet) { p.Drainage.Meanders = 0 }},
		{"winding", "flat", func(p *terrain.Planet) { p.Drainage.Meanders = 1.5 }},
		{"no sea", "sphere", func(p *terrain.Planet) { p.SeaLevel = nil }},
		{"no sea and no lakes", "sphere", func(p *terrain.Planet) { p.SeaLevel, p.Drainage.Lakes = nil, false }},
		{"all land", "outside", func(p *terrain.Planet) { p.SeaLevel = new(-1e6) }},
		{"one level", "flat", func(p *terrain.Planet) { p.MaxLevel = new(0) }},
	} {
		t.Run(c.name, func(t *testing.T) { checkGround(t, smallDrained(c.shape, c.change), 100).checkWater(t) })
	}
}

func TestWaterHoldsOnTheSmallestAndTheLargestWorlds(t *testing.T) {
	skipSurveyIfShort(t)
	narrowRing := drainable("ring", 2000, 0.4, 1024)
	narrowRing.Length = 150
	for name, c := range map[string]struct {
		settings *terrain.Planet
		near     float64
	}{
		"1 km":                {drainable("sphere", 1000, 0.2, 0), 50},
		"20,000 km":           {drainable("sphere", 2e7, 15, 64), 3000},
		"greatest resolution": {narrowRing, 50},
	} {
		t.Run(name, func(t *testing.T) { checkGround(t, c.settings, c.near).checkWater(t) })
	}
	eachShape(t, func(t *testing.T, shape string) { checkGround(t, drainable(shape, 10, 0.01, 0), 5) })
}

func TestAWorldThatIsAllSeaKeepsItsFloor(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		w := checkGround(t, smallDrained(shape, func(p *terrain.Planet) { p.SeaLevel = new(1000.0) }), 0)
		if len(w.rivers)+len(w.Lakes()) > 0 {
			t.Errorf("it has %d rivers and %d lakes", len(w.rivers), len(w.Lakes()))
		}
	})
}

func TestDeadLevelGroundStaysNearlyLevelAndKeepsItsSideOfTheShore(t *testing.T) {
	for name, sea := range map[string]*float64{"above the sea": new(0.0), "at sea level": new(20.0), "under the sea": new(20.5), "without a sea": nil} {
		for _, shape := range []string{"sphere", "flat"} {
			t.Run(name+"/"+shape, func(t *testing.T) {
				p := testworld.Level(shape, 20)
				p.Radius, p.SeaLevel, p.Drainage = 1000, sea, new(terrain.NewDrainage())
				p.Drainage.Resolution = new(16)
				w := checkGround(t, p, 5)
				w.checkRiversRunDownhill(t, 0)
				w.checkRiversAreWet(t, 0)
				w.checkRiverBanks(t, 2, 0)
				points, changed := spreadOver(w.Shape(), 500), 0
				for _, s := range samplesOf(w.Snapshot, points, 0) {
					if sea != nil && s.Discharge == 0 && (s.Height < *sea) != (20 < *sea) {
						changed++
					}
				}
				if 100*changed > 3*len(points) {
					t.Errorf("%d of %d points change their side of the shore", changed, len(points))
				}
			})
		}
	}
}

func TestWithoutLakesAllLandDrainsToTheSeaOrARim(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		crater := func(p *terrain.Planet) []*brushes.Brush {
			return append(landOnLandmarks(p), testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) {
				b.Stage, b.Operation, b.Radius, b.InnerRatio, b.FlattenHeight = brushes.Geography, brushes.Flatten, 500, 0.9, 300
			}), testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) {
				b.Stage, b.Radius, b.InnerRatio, b.HeightDelta = brushes.Geography, 400, 0, -200
			}))
		}
		p := smallDrained(shape, nil)
		hasLake := func(s *ground.Snapshot) bool {
			q := landform.SampleSquare(s, s.Shape().Point(terrain.Place{}), 600, 60, 0)
			return slices.ContainsFunc(q.Samples, func(s ground.Sample) bool { return s.HasWater && s.Discharge == 0 && s.Water != *p.SeaLevel })
		}
		if !hasLake(world(t, p, crater(p)...)) {
			t.Fatal("even with lakes, the crater has none")
		}
		p = smallDrained(shape, func(p *terrain.Planet) { p.Drainage.Lakes = false })
		w := drain(t, p, crater(p)...)
		if len(w.Lakes()) > 0 || hasLake(w.Snapshot) {
			t.Error("it has a lake")
		}
		w.checkMouths(t, 10)
	})
}

// keptShare returns how much of a square has the base's height to the millimetre.
func (w *drainedWorld) keptShare(centre terrain.Vec, width float64) float64 {
	const side = 48
	q, base := landform.SampleSquare(w.Snapshot, centre, width, side, w.finest()), landform.SampleSquare(w.base, centre, width, side, w.finest())
	kept := 0.0
	for k, s := range q.Samples {
		if s.Height == base.Samples[k].Height {
			kept++
		}
	}
	return kept / float64(len(q.Samples))
}

func TestWithoutErosionOnlyChannelsAreCut(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		p := smallDrained(shape, func(p *terrain.Planet) { p.Drainage.Erosion = 0 })
		w := drain(t, p)
		for _, v := range w.riverSites(0)[:2] {
			if share := w.keptShare(v.Point, 4*w.DrainageCellWidth()); share < 0.6 || share == 1 {
				t.Errorf("round a river at %v, %.0f%% of the ground is the base's", w.Shape().Place(v.Point), 100*share)
			}
		}
	})
}

func TestAGeographyBrushsOwnErosionKeepsItsForm(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		p := smallDrained(shape, func(p *terrain.Planet) { p.Continents, p.SeaLevel = nil, nil })
		crater := func(erosion *float64) []*brushes.Brush {
			return []*brushes.Brush{
				testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) {
					b.Stage, b.Radius, b.InnerRatio, b.HeightDelta, b.Erosion = brushes.Geography, 600, 0.6, 150, erosion
				}),
				testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) { b.Stage, b.Radius, b.HeightDelta = brushes.Geography, 250, -100 }),
			}
		}
		kept, eroded := drain(t, p, crater(new(0.0))...), drain(t, p, crater(nil)...)
		centre := kept.Shape().Point(terrain.Place{})
		if share, otherwise := kept.keptShare(centre, 500), eroded.keptShare(centre, 500); share < 0.6 || otherwise > 0.05 {
			t.Errorf("%.0f%% of the crater keeps its height, and %.0f%% with the planet's erosion", 100*share, 100*otherwise)
		}
		if frame := kept.Shape().FrameAt(centre); kept.keptShare(frame.At(1100, 0), 300) > 0.05 {
			t.Error("the ground beside the brush is not eroded")
		}
	})
}

func TestACancelledBakeOfTheDrainageLeavesItPending(t *testing.T) {
	p := smallDrained("sphere", nil)
	planet := compile(t, p)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := planet.Exact(ctx); !errors.Is(err, context.Canceled) || !planet.Snapshot().DrainagePending() {
		t.Fatalf("it gave the error %v", err)
	}
	if _, err := baked(t, planet).Rivers(ctx, ground.RiverQuery{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled query for rivers gave the error %v", err)
	}
	if !slices.Equal(cacheOf(t, planet), cacheOf(t, compile(t, p))) {
		t.Error("the next bake differs from a first one")
	}
}

func TestARingThatIsTooLongToDrainIsRefused(t *testing.T) {
	_, err := ground.Compile(smallDrained("ring", func(p *terrain.Planet) { p.Radius, p.Length = 10, 4e7 }), nil)
	if err == nil || !strings.Contains(err.Error(), "too long for its radius") {
		t.Errorf("got the error %v", err)
	}
}
