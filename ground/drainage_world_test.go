package ground_test

import (
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/landform"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// drainable returns a varied world with drainage. Its features are as wide, for its radius, as those of the 6 km one,
// and so many times as high. A resolution of 0 is the default.
func drainable(shape string, radius, heights float64, resolution int) *terrain.Planet {
	p := testworld.Varied(shape)
	widths := radius / p.Radius
	p.Radius, p.Length, p.Drainage = radius, p.Length*widths, new(terrain.NewDrainage())
	p.TileSize *= max(widths, 1) // so that level 0 is quick to sample all over
	p.Continents.Wavelength, p.Continents.Threshold, p.Continents.OceanDepth = p.Continents.Wavelength*widths, 0, p.Continents.OceanDepth*heights
	for i := range p.Biomes {
		b := &p.Biomes[i]
		b.BaseHeight = (b.BaseHeight + 30) * heights
		b.Layers[0].Wavelength *= widths
		b.Layers[0].Amplitude *= heights
	}
	if resolution > 0 {
		p.Drainage.Resolution = &resolution
	}
	return p
}

func undrained(p *terrain.Planet) *terrain.Planet {
	base := *p
	base.Drainage = nil
	return &base
}

// landOnLandmarks returns brushes that make land of a world's poles, cube edges and corners, seams and rims.
func landOnLandmarks(p *terrain.Planet) (list []*brushes.Brush) {
	for _, at := range testworld.Landmarks(p) {
		list = append(list, testworld.Stamp(at, func(b *brushes.Brush) { b.Operation, b.Radius = brushes.Land, p.Radius/5 }))
	}
	return list
}

// drainedWorld is a baked world, with what its tests measure it against.
type drainedWorld struct {
	*ground.Snapshot
	base   *ground.Snapshot // the same without drainage
	rivers []ground.River
	// landmarks are the edge cases that its tests visit.
	landmarks []terrain.Vec
}

func drain(t *testing.T, p *terrain.Planet, list ...*brushes.Brush) *drainedWorld {
	t.Helper()
	return measured(t, world(t, p, list...), list...)
}

func measured(t *testing.T, s *ground.Snapshot, list ...*brushes.Brush) *drainedWorld {
	t.Helper()
	w := &drainedWorld{Snapshot: s, base: world(t, undrained(s.Settings()), list...)}
	w.rivers = w.trace(t, ground.RiverQuery{})
	for _, at := range testworld.Landmarks(s.Settings()) {
		w.landmarks = append(w.landmarks, s.Shape().Point(at))
	}
	return w
}

// skipSurveyIfShort spares the race detector the tests that measure wide areas from one goroutine.
func skipSurveyIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("a survey of drained ground")
	}
}

// drainedWorlds keeps the worlds of eachDrainedWorld, since each takes a while to bake.
var drainedWorlds = map[string]*drainedWorld{}

func eachDrainedWorld(t *testing.T, test func(t *testing.T, w *drainedWorld)) {
	skipSurveyIfShort(t)
	for _, c := range []struct {
		name     string
		settings *terrain.Planet
	}{
		{"6 km", drainable("sphere", 6000, 1, 0)},
		{"50 km", drainable("sphere", 50e3, 4, 0)},
		{"Earth", drainable("sphere", 6371e3, 15, 128)},
		{"ring", drainable("ring", 6000, 1, 0)},
		{"outside", drainable("outside", 6000, 1, 0)},
		{"flat", drainable("flat", 6000, 1, 0)},
	} {
		t.Run(c.name, func(t *testing.T) {
			if drainedWorlds[c.name] == nil {
				drainedWorlds[c.name] = drain(t, c.settings, landOnLandmarks(c.settings)...)
			}
			test(t, drainedWorlds[c.name])
		})
	}
}

func (w *drainedWorld) trace(t *testing.T, q ground.RiverQuery) []ground.River {
	t.Helper()
	rivers, err := w.Rivers(t.Context(), q)
	must(t, err)
	return rivers
}

func (w *drainedWorld) finest() int { return w.Shape().MaxLevel() }

func (w *drainedWorld) at(point terrain.Vec, level int) ground.Sample {
	return samplesOf(w.Snapshot, []terrain.Vec{point}, level)[0]
}

func samplesOf(s *ground.Snapshot, points []terrain.Vec, level int) []ground.Sample {
	samples := make([]ground.Sample, len(points))
	s.SamplePoints(points, level, samples)
	return samples
}

// posts samples a square of a level with about the spacing of its posts.
func (w *drainedWorld) posts(centre terrain.Vec, side, level int) landform.Square {
	return landform.SampleSquare(w.Snapshot, centre, float64(side)*w.Shape().Spacing(level), side, level)
}

// sites returns the landmarks, and so many other points on land.
func (w *drainedWorld) sites(others int) []terrain.Vec {
	points, rng := slices.Clone(w.landmarks), testworld.NewRand(1, w.Settings())
	for tries := 0; others > 0 && tries < 1000; tries++ {
		if point := w.Shape().Scatter(rng.Float64(), rng.Float64()); w.Inland(point) > 0 {
			points, others = append(points, point), others-1
		}
	}
	return points
}

// riverSites returns vertices that are not submerged: the nearest to each landmark, and so many others.
func (w *drainedWorld) riverSites(others int) (sites []ground.RiverVertex) {
	var all []ground.RiverVertex
	for _, r := range w.rivers {
		all = append(all, r.Vertices...)
	}
	if all = slices.DeleteFunc(all, func(v ground.RiverVertex) bool { return v.Submerged }); len(all) == 0 {
		return nil
	}
	for _, landmark := range w.landmarks {
		nearest := all[0]
		for _, v := range all {
			if v.Point.Sub(landmark).Len() < nearest.Point.Sub(landmark).Len() {
				nearest = v
			}
		}
		sites = append(sites, nearest)
	}
	rng := testworld.NewRand(2, w.Settings())
	return append(sites, roll(others, func() ground.RiverVertex { return all[rng.IntN(len(all))] })...)
}

// tally counts the cases of a check, and reports only the first few that fail.
type tally struct {
	t             *testing.T
	cases, failed int
}

// newTally also fails the test if it ends with fewer cases than expected, so that no check passes for want of any.
func newTally(t *testing.T, what string, atLeast int) *tally {
	c := &tally{t: t}
	t.Cleanup(func() {
		if c.failed > 0 || c.cases < atLeast {
			t.Errorf("%d of %d %s fail, and at least %d were to be checked", c.failed, c.cases, what, atLeast)
		}
	})
	return c
}

func (c *tally) check(holds bool, format string, args ...any) {
	if c.cases++; holds {
		return
	}
	if c.failed++; c.failed <= 3 {
		c.t.Helper()
		c.t.Errorf(format, args...)
	}
}
