package worldcheck

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/format/raster"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// world is a small drained planet with hills and no sea, whose brushes a test replaces.
type world struct {
	t      *testing.T
	planet *ground.Planet
	shape  *terrain.Shape
	rivers []ground.River
	list   []*brushes.Brush
}

func newWorld(t *testing.T, shape string, radius float64) *world {
	settings, hills := testworld.Level(shape, 100), terrain.NewLayer()
	hills.Wavelength, hills.Amplitude = radius/2, min(radius/20, 1500)
	settings.Radius, settings.MaxLevel, settings.TileSize = radius, nil, terrain.NewPlanet().TileSize
	settings.Layers, settings.Drainage = []terrain.Layer{hills}, new(terrain.NewDrainage())
	settings.Drainage.Resolution, settings.Drainage.RiverWidth = new(32), 3
	planet, err := ground.Compile(settings, nil)
	if err != nil {
		t.Fatal(err)
	}
	w := &world{t: t, planet: planet, shape: planet.Snapshot().Shape()}
	if w.rivers, err = w.with().Rivers(t.Context(), ground.RiverQuery{}); err != nil || len(w.rivers) == 0 {
		t.Fatalf("%d rivers, %v", len(w.rivers), err)
	}
	return w
}

func (w *world) with(list ...*brushes.Brush) *ground.Snapshot {
	w.t.Helper()
	if err := w.planet.EditBrushes(w.list, testworld.InFileOrder(list...)); err != nil {
		w.t.Fatal(err)
	}
	w.list = list
	snapshot, err := w.planet.Exact(w.t.Context())
	if err != nil {
		w.t.Fatal(err)
	}
	return snapshot
}

func (w *world) warnings(list ...*brushes.Brush) []Warning {
	w.t.Helper()
	warnings, skipped, err := check(w.t.Context(), w.with(list...), list, totalBudget/40)
	if err != nil || skipped > 0 {
		w.t.Fatalf("skipped %d, %v", skipped, err)
	}
	return warnings
}

// want checks that a brush has a warning with some words, and returns its place.
func (w *world) want(words string, b *brushes.Brush, others ...*brushes.Brush) terrain.Place {
	w.t.Helper()
	warnings := w.warnings(append(others, b)...)
	i := slices.IndexFunc(warnings, func(found Warning) bool { return strings.Contains(found.Message, words) })
	if i < 0 || slices.ContainsFunc(warnings, func(found Warning) bool { return found.Brush != b }) {
		w.t.Fatalf("want %q, of the last brush alone; got %+v", words, warnings)
	}
	if warnings[i].At == nil {
		return terrain.Place{}
	}
	return *warnings[i].At
}

func (w *world) wantNone(what string, list ...*brushes.Brush) {
	w.t.Helper()
	if warnings := w.warnings(list...); warnings != nil {
		w.t.Errorf("%s: %+v", what, warnings)
	}
}

// onRivers returns a vertex on each of some rivers, well away from lakes.
func (w *world) onRivers(count int) (vertices []ground.RiverVertex) {
	for _, r := range w.rivers {
		if k := len(r.Vertices) / 2; k >= 2 && len(vertices) < count &&
			!slices.ContainsFunc(r.Vertices[k-2:k+2], func(v ground.RiverVertex) bool { return v.Submerged }) {
			vertices = append(vertices, r.Vertices[k])
		}
	}
	if len(vertices) < count {
		w.t.Fatalf("only %d rivers are long enough", len(vertices))
	}
	return vertices
}

func (w *world) stamp(point terrain.Vec, radius, rise float64) *brushes.Brush {
	return testworld.Stamp(w.shape.Place(point), func(b *brushes.Brush) { b.Radius, b.HeightDelta = radius, rise })
}

func TestADamAndAPitAreNamedWithTheirPlace(t *testing.T) {
	for _, shape := range testworld.Shapes {
		t.Run(shape, func(t *testing.T) {
			w := newWorld(t, shape, 3000)
			bare := w.with()
			for _, v := range w.onRivers(4) {
				radius := 2*v.Width + 10
				at := w.want("dams a river", w.stamp(v.Point, radius, 20))
				if w.shape.Distance(w.shape.Point(at), v.Point) > radius || bare.Sample(at).Discharge == 0 {
					t.Errorf("the dam is said to be at %v, which is no river under the brush", at)
				}
				at = w.want("standing in the air", w.stamp(v.Point, radius, -20))
				if w.shape.Distance(w.shape.Point(at), v.Point) > radius {
					t.Errorf("the wall of water is said to be at %v, which is not under the brush", at)
				}
			}
		})
	}
}

func TestAThinWallDamsAtAnyAngle(t *testing.T) {
	w := newWorld(t, "sphere", 3000)
	v := w.onRivers(1)[0]
	frame := w.shape.FrameAt(v.Point)
	found := 0
	for step := range 6 {
		east, north := math.Sincos(float64(step) * math.Pi / 6)
		ends := []terrain.Place{w.shape.Place(frame.At(-4*v.Width*east, -4*v.Width*north)), w.shape.Place(frame.At(4*v.Width*east, 4*v.Width*north))}
		found += len(w.warnings(testworld.Spline(ends, func(b *brushes.Brush) { b.Radius, b.HeightDelta = 1.5, 20 })))
	}
	if found < 4 { // one or two may run along the river
		t.Errorf("%d of 6 walls are dams", found)
	}
}

func TestBrushesThatLeaveTheWaterAloneGetNoWarning(t *testing.T) {
	w := newWorld(t, "sphere", 3000)
	v := slices.MaxFunc(w.onRivers(4), func(a, b ground.RiverVertex) int { return int(a.Width - b.Width) })
	w.wantNone("a brush of no height", w.stamp(v.Point, 500, 0))
	w.wantNone("a centimetre over the whole planet", w.stamp(v.Point, 9000, 0.01))
	w.wantNone("an island", w.stamp(v.Point, v.Width/6, 20))
	w.wantNone("a deeper bed", w.stamp(v.Point, v.Width/4, -20))
	w.wantNone("a dam that a later brush removes", w.stamp(v.Point, 3*v.Width, 20), w.stamp(v.Point, 3*v.Width, -20))
	geography := w.stamp(v.Point, 900, 60)
	geography.Stage = brushes.Geography
	w.wantNone("a geography brush", geography)
	w.want("dams a river", w.stamp(v.Point, 3*v.Width, 20), w.stamp(v.Point, 200, 0.01))

	bare, rng := w.with(), testworld.NewRand(1, w.planet.Snapshot().Settings())
	var dry []*brushes.Brush
	points, samples := make([]terrain.Vec, 21*21), make([]ground.Sample, 21*21)
	for range 60 {
		frame := w.shape.Frame(rng.Place())
		for i := range points {
			points[i] = frame.At(float64(i%21-10)*1.5, float64(i/21-10)*1.5)
		}
		if bare.SamplePoints(points, w.shape.MaxLevel(), samples); !slices.ContainsFunc(samples, func(s ground.Sample) bool { return s.HasWater }) {
			dry = append(dry, w.stamp(frame.Origin, 10, rng.Between(0, 30)))
		}
	}
	if len(dry) < 10 {
		t.Fatalf("only %d places are dry", len(dry))
	}
	w.wantNone("hills on dry land", dry...)
}

func TestALakeThatLosesItsShore(t *testing.T) {
	w := newWorld(t, "sphere", 3000)
	lakes := w.with().Lakes()
	if len(lakes) == 0 {
		t.Fatal("a planet without a sea has no lake")
	}
	s := newSurvey(t.Context(), w.with())
	node := slices.MinFunc(lakes, func(a, b ground.Lake) int { return len(a.Nodes) - len(b.Nodes) }).Nodes[0]
	for _, rise := range []float64{0, -200} {
		b := w.stamp(node, 12*s.cell, rise)
		for name, look := range map[string]func(*examination){
			"grids":     func(e *examination) { e.checkShores(terrain.Ball{Center: node, Radius: 6 * s.cell}) },
			"transects": func(e *examination) { e.checkAround(node) },
		} {
			e := examination{survey: newSurvey(t.Context(), w.with(b)), brush: suspect{Brush: b, touches: func(terrain.Ball) bool { return true }}}
			if look(&e); e.spill.size > 0 != (rise < 0) {
				t.Errorf("%s: after a change of %v m the wall of water is %v m", name, rise, e.spill.size)
			}
		}
	}
}

func TestABrushsOwnWaterInTheAir(t *testing.T) {
	w := newWorld(t, "sphere", 3000)
	pond := w.stamp(w.onRivers(1)[0].Point, 30, 0)
	pond.AffectHeight, pond.WaterLevel = false, new(1000.0)
	w.want("standing in the air", pond)
}

func TestAContinentIsSpotCheckedWithinItsBudget(t *testing.T) {
	w := newWorld(t, "sphere", 1e6)
	centre := w.onRivers(1)[0].Point
	w.want("dams a river", w.stamp(centre, 2e5, 500))
	w.want("standing in the air", w.stamp(centre, 2e5, -500))

	harmless := w.stamp(centre, 2e5, 0.01)
	s, bounds := newSurvey(t.Context(), w.with(harmless)), terrain.Ball{Center: centre, Radius: 2e5}
	if found := s.examine(suspect{harmless, bounds.Touches, bounds, false}, minBrushBudget); found != nil || s.spent > brushBudget {
		t.Errorf("spent %d, and found %+v", s.spent, found)
	}
}

func TestManyBrushesStopAtTheBudgetLargestFirst(t *testing.T) {
	w := newWorld(t, "sphere", 3000)
	rng, v := testworld.NewRand(2, w.planet.Snapshot().Settings()), w.onRivers(1)[0]
	var list []*brushes.Brush
	for range 2000 {
		list = append(list, w.stamp(w.shape.Point(rng.Place()), 5, 0))
	}
	list = append(list, w.stamp(v.Point, 3*v.Width+10, 20))
	snapshot := w.with(list...)
	if warnings, skipped, err := check(t.Context(), snapshot, list, 200_000); err != nil || len(warnings) != 1 || skipped < 1000 {
		t.Errorf("%d warnings, %d skipped, %v", len(warnings), skipped, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := OfGround(ctx, snapshot, list); !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancel: %v", err)
	}
}

func TestStageAndErosionWarnings(t *testing.T) {
	w := newWorld(t, "sphere", 3000)
	cell, point := w.with().DrainageCellWidth(), w.shape.Point(terrain.Place{})
	b := func(cells float64, stage brushes.Stage, erosion *float64) *brushes.Brush {
		b := w.stamp(point, cells*cell/2, 0)
		b.Stage, b.Erosion = stage, erosion
		return b
	}
	small := b(1, brushes.Geography, nil)
	small.At = &terrain.Place{10, 20}
	w.want("at 10.000000,20.000000 is too small", small)
	w.wantNone("three cells across", b(3, brushes.Geography, new(0.0)))
	w.want("no effect on a surface brush", b(3, brushes.Surface, new(0.0)))
	line := testworld.Spline([]terrain.Place{{0, 0}, {0, 40}}, func(b *brushes.Brush) { b.Radius, b.Stage = cell/4, brushes.Geography })
	w.want("too small", line)

	undrained, err := ground.Compile(testworld.Level("sphere", 0), nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := gridWarnings(b(1, brushes.Geography, new(0.0)), undrained.Snapshot()); len(got) != 1 || !strings.Contains(got[0].Message, "no drainage") {
		t.Errorf("without drainage: %+v", got)
	}
}

func TestADrawnRiverThatEndsInASteepStreamLeavesNoStep(t *testing.T) {
	w := newWorld(t, "sphere", 3000)
	var branches []*brushes.Brush
	for _, r := range w.rivers {
		for k := 1; k < len(r.Vertices) && len(branches) < 6; k++ {
			from, to := r.Vertices[k-1], r.Vertices[k]
			if chord := to.Point.Sub(from.Point); from.Level-to.Level > 0.08*chord.Len() && !to.Submerged {
				mouth := w.shape.Between(from.Point, to.Point, 0.5)
				source := mouth.Add(chord.Cross(w.shape.Up(mouth)).Unit().Scale(40))
				branches = append(branches, testworld.Spline([]terrain.Place{w.shape.Place(source), w.shape.Place(mouth)}, func(b *brushes.Brush) {
					b.Operation, b.Radius = brushes.River, 8
				}))
				break
			}
		}
	}
	if len(branches) < 6 {
		t.Fatalf("only %d streams are steep", len(branches))
	}
	for _, warning := range w.warnings(branches...) {
		if strings.Contains(warning.Message, "in the air") {
			t.Error(warning.Message)
		}
	}
}

func TestADEMThatIsNotMovedIsToldThatItKeepsItsSize(t *testing.T) {
	shape := terrain.NewShape(testworld.Level("flat", 0))
	l := testworld.DEM(terrain.Place{}, 0.001, 4, 4, func(terrain.Place) float64 { return 0 })
	l.File, l.HorizontalScale = "hill.tif", 0.5
	warnings := func() []terrain.Problem {
		return OfLayers([]terrain.Layer{l}, shape, func(string, raster.Options) raster.Traits { return raster.Traits{} })
	}
	if got := warnings(); len(got) != 1 || !strings.Contains(got[0].Message, "horizontal_scale") {
		t.Errorf("without at: %v", got)
	}
	if l.At = new(terrain.Place); warnings() != nil {
		t.Errorf("with at: %v", warnings())
	}
}
