package project

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
)

const threeBrushes = `[[planet]]
biome = [{ name = "Plains" }, { name = "Desert", natural = false }]
brush = [
  { id = "c", at = [0, 0], priority = 1, biome = "Desert" },
  { id = "b", at = [0, 20], priority = 1, operation = "flatten", flatten_height = 3, water_level = 5 },
  { id = "a", at = [0, 40], priority = 7.5, texture = "stamps/ridge.png" },
]
`

func order(p *Planet) (text string) {
	for _, b := range p.Brushes() {
		text += fmt.Sprintf("%s:%v ", b.ID, b.Priority)
	}
	return strings.TrimSpace(text)
}

func TestNewBrushesGetRandomIDsAndGoOnTop(t *testing.T) {
	_, p := open(t, folder(t, threeBrushes), Options{})
	added := must(p.Add("", stamp(1, 1, ""), p.BrushByID("a")))
	if want := fmt.Sprintf("b:1 c:1 a:7.5 %s:8.5 %s:9.5", added[0].ID, added[1].ID); order(p) != want || len(added[0].ID) != 10 || len(added[1].ID) != 10 {
		t.Errorf("the order is %s", order(p))
	}
}

func TestReorderingPicksAPriorityBetweenTheNeighbours(t *testing.T) {
	d, p := open(t, folder(t, threeBrushes), Options{})
	serial := func(id string) uint64 { return p.BrushByID(id).Serial }
	for _, c := range []struct{ moved, before, want string }{
		{"b", "a", "c:1 b:4.25 a:7.5"},
		{"a", "b", "a:0 b:1 c:1"},
		{"a", "c", "b:1 a:2 c:3"}, // there is no room between equals
	} {
		if check(p.Reorder([]uint64{serial(c.moved)}, serial(c.before))); order(p) != c.want {
			t.Errorf("%s before %s gave %s", c.moved, c.before, order(p))
		}
		d.Undo()
	}
	for range 200 { // halving the gap uses up the bits of a float
		last := p.Brushes()[2]
		if check(p.Reorder([]uint64{last.Serial}, p.Brushes()[1].Serial)); p.Brushes()[1].ID != last.ID {
			t.Fatalf("%s did not move: %s", last.ID, order(p))
		}
	}
}

func TestBulkEditsNestCompileOnceAndAreOneStep(t *testing.T) {
	d, p := open(t, folder(t, "[[planet]]"), Options{})
	revision := p.Ground().Snapshot().Revision()
	d.Begin("Outer")
	d.Begin("Inner")
	must(p.Add("", stamp(0, 0, "")))
	check(d.End())
	must(p.Add("", stamp(0, 0, "")))
	if height(p, 0, 0) != 0 || d.Undo() {
		t.Error("an open bulk edit shows, or can be undone")
	}
	if must(p.Compile()); height(p, 0, 0) != 20 {
		t.Error("compiling does not show the edits so far")
	}
	d.Begin("Taken back")
	must(p.Add("", stamp(0, 0, "")))
	d.Cancel()
	check(d.End())
	if labels, done := d.History(); !slices.Equal(labels, []string{"Outer"}) || done != 1 || p.Ground().Snapshot().Revision() != revision+1 {
		t.Errorf("history %v at %d, revision %d", labels, done, p.Ground().Snapshot().Revision())
	}
	if !d.Undo() || height(p, 0, 0) != 0 || d.Dirty() || !d.Redo() || height(p, 0, 0) != 20 || d.Redo() || d.End() == nil {
		t.Error("undo or redo is wrong")
	}
}

func TestADragShowsAtOnceAndTouchesOnlyItsOwnGround(t *testing.T) {
	d, p := open(t, folder(t, threeBrushes), Options{})
	revision := p.Ground().Snapshot().Revision()
	d.BeginDrag("Move")
	for _, latitude := range []float64{5, 10} {
		if change(p, "c", func(b *brushes.Brush) { b.At[0] = latitude }); height(p, latitude, 0) != 10 {
			t.Errorf("the brush does not show at %v", latitude)
		}
	}
	check(d.End())
	changes := p.Ground().Snapshot().ChangesSince(revision)
	touches := func(at terrain.Place) bool { return changes.Touches(terrain.Ball{Center: p.Shape().Point(at)}) }
	if labels, _ := d.History(); len(labels) != 1 || !touches(terrain.Place{0, 0}) || !touches(terrain.Place{10, 0}) || touches(terrain.Place{0, 20}) {
		t.Errorf("history %v, changes %+v", labels, changes)
	}
}

func TestARefusedEditChangesNothing(t *testing.T) {
	d, p := open(t, folder(t, threeBrushes), Options{})
	taken, broken := *p.BrushByID("a"), *stamp(0, 0, "")
	taken.ID, broken.Radius = "b", math.NaN()
	_, added := p.Add("", stamp(0, 0, ""), &broken)
	_, pasted := p.Paste("hello", "")
	for i, err := range []error{
		added, pasted, p.Replace("", &taken), p.RenameBiome("Desert", "plains"), p.RemoveBiome("Plains", ""), p.Resize(1, true),
		p.editSettings("", func(s *terrain.Planet) { s.Biomes = s.Biomes[:1] }), d.RemovePlanet(p), p.RerollContinents(), p.RerollLayer(0, 0),
	} {
		if err == nil || d.Dirty() {
			t.Errorf("edit %d gave %v", i, err)
		}
	}
}

func TestBrushesFollowTheirBiome(t *testing.T) {
	_, p := open(t, folder(t, threeBrushes), Options{})
	if check(p.RenameBiome("desert", "Sand")); len(p.BiomeUsers("Sand")) != 1 {
		t.Error("the brush did not follow the new name")
	}
	name := must(p.AddBiome(p.Settings().Biomes[0]))
	if check(p.RemoveBiome("Sand", name)); name != "Plains 2" || p.BrushByID("c").Biome != name || p.Settings().Biomes[1].Natural {
		t.Errorf("the brush paints %q", p.BrushByID("c").Biome)
	}
}

func TestConditionsFollowTheirBiomeAndHoldOnToTheirStage(t *testing.T) {
	_, p := open(t, folder(t, `[[planet]]
[planet.drainage]
[[planet.biome]]
[[planet.biome.foliage]]
where = [{ by = "biome", biome = "Desert", range = [0.5, 1.0] }]
[[planet.biome]]
name = "Desert"
[[planet.brush]]
id = "a"
at = [0.0, 0.0]
where = [{ by = "biome", biome = "Desert", range = [0.5, 1.0] }, { by = "flow", range = [1.0, inf] }]
`), Options{})
	where := func() (onBrush, onRule []terrain.Condition) {
		return p.BrushByID("a").Where, p.Settings().Biomes[0].Foliage[0].Conditions()
	}
	check(p.RenameBiome("Desert", "Sand"))
	if onBrush, onRule := where(); onBrush[0].Biome != "Sand" || onRule[0].Biome != "Sand" {
		t.Errorf("after a rename the conditions are %+v and %+v", onBrush, onRule)
	}
	check(p.RemoveBiome("Sand", ""))
	if onBrush, onRule := where(); len(onBrush) != 1 || len(onRule) != 0 {
		t.Errorf("after a deletion the conditions are %+v and %+v", onBrush, onRule)
	}
	if p.editSettings("", func(s *terrain.Planet) { s.Drainage = nil }) == nil {
		t.Error("the drainage was taken from a brush that reads it")
	}
}

func TestMovingABrushToAnotherPlanetTakesItsBiome(t *testing.T) {
	d, p := open(t, folder(t, threeBrushes), Options{})
	moon := must(d.AddPlanet(new(terrain.NewPlanet())))
	must(p.MoveTo(moon, p.BrushByID("c").Serial))
	if height(p, 0, 0) != 0 || height(moon, 0, 0) != 10 || moon.Settings().Name != "Planet 2" || moon.Settings().BiomeIndex("Desert") != 1 {
		t.Error("the brush did not move")
	}
	if d.Undo(); height(p, 0, 0) != 10 || moon.BrushCount() != 0 {
		t.Error("one undo does not bring it back")
	}
}

func TestPastingBetweenProjects(t *testing.T) {
	_, from := open(t, folder(t, threeBrushes), Options{})
	_, to := open(t, folder(t, "[[planet]]"), Options{})
	must(to.Paste(from.Copy(from.BrushByID("a").Serial, from.BrushByID("b").Serial), "pasted"))
	if order(to) != "b:1 a:2" || height(to, 0, 40) != 10 || !slices.Equal(to.Groups(), []Group{{Name: "pasted", Brushes: 2}}) {
		t.Errorf("pasted %s into %v", order(to), to.Groups())
	}
	if added := must(to.Paste("[[planet.brush]]\nat = [1, 2]", "")); len(added.Brushes) != 1 {
		t.Errorf("a brush cut from a project gave %v", added)
	}
}

const hilly = `[[planet]]
continents = { threshold = 9 }
layer = [{ amplitude = 30 }]
biome = [{ layer = [{ amplitude = 50 }] }]
brush = [{ id = "b", at = [0, 20], operation = "flatten", flatten_height = 300, water_level = 302 }]
`

func TestResizing(t *testing.T) {
	d, p := open(t, folder(t, hilly), Options{})
	before := height(p, 30, 30)
	if check(p.Resize(12000, true)); math.Abs(height(p, 30, 30)-2*before) > 0.01 || height(p, 0, 20) != 600 || p.BrushByID("b").Radius != 200 {
		t.Errorf("scaled, a height of %v became %v", before, height(p, 30, 30))
	}
	d.Undo()
	if check(p.Resize(12000, false)); height(p, 0, 20) != 300 || p.BrushByID("b").Radius != 100 || p.Shape().Radius() != 12000 {
		t.Error("the brush did not keep its size")
	}
}

func TestRerollingALayerAndReseating(t *testing.T) {
	d, p := open(t, folder(t, hilly), Options{})
	check(p.RerollLayer(0, 0))
	if s := p.Settings(); s.Biomes[0].Layers[0].Seed == nil || s.Layers[0].Seed != nil || s.Continents.Seed != nil || s.Seed != 1 {
		t.Errorf("the wrong seeds changed: %+v", s)
	}
	check(p.Remove(1))
	beneath := height(p, 0, 20)
	d.Undo()
	change(p, "b", func(b *brushes.Brush) { b.WaterLevel = nil })
	check(p.Reseat(t.Context(), 1))
	if b := p.BrushByID("b"); b.FlattenHeight != beneath {
		t.Errorf("on ground at %v it flattens to %v", beneath, b.FlattenHeight)
	}
}

func TestReseatingReadsTheGroundOfEachBrushsStage(t *testing.T) {
	const terrace = "[[planet.brush]]\nid = 'terrace'\nat = [0.0, 0.0]\noperation = 'flatten'\nradius = 20.0\n"
	const plateau = "[[planet.brush]]\nid = 'plateau'\npriority = 1.0\nstage = 'geography'\nat = [0.0, 0.0]\noperation = 'flatten'\nradius = 900.0\nflatten_height = 900.0\n"
	_, p := open(t, folder(t, drainedHills+terrace+plateau), Options{})
	_, undrained := open(t, folder(t, strings.Replace(drainedHills, "[planet.drainage]\nresolution = 32\n", "", 1)), Options{})
	check(p.Reseat(t.Context(), 1, 2))
	seated := p.BrushByID("terrace").FlattenHeight
	check(p.Remove(1))
	must(p.Ground().Exact(t.Context()))
	if got, want := p.BrushByID("plateau").FlattenHeight, height(undrained, 0, 0); got != want {
		t.Errorf("the geography brush is seated at %v, want the base's %v", got, want)
	}
	if want := height(p, 0, 0); seated != want {
		t.Errorf("the surface brush is seated at %v, want the drained ground's %v", seated, want)
	}
}

func TestASoloIsShownButNeverCompiled(t *testing.T) {
	d, p := open(t, folder(t, threeBrushes), Options{})
	check(p.SoloBrushes(p.BrushByID("a").Serial))
	if height(p, 0, 0) != 0 || height(p, 0, 40) != 10 || d.Dirty() || must(p.Compile()).Snapshot().Sample(terrain.Place{}).Height != 10 {
		t.Error("the solo is wrong")
	}
}

func TestAForkIsRefusedAfterAnotherEdit(t *testing.T) {
	d, p := open(t, folder(t, threeBrushes), Options{})
	fork := d.Fork()
	must(fork.Planets()[0].Add("", stamp(9, 9, "")))
	check(p.Remove(1))
	if err := d.Merge("", fork); !errors.Is(err, ErrEditedMeanwhile) || p.BrushCount() != 2 {
		t.Errorf("the merge gave %v", err)
	}
}

func TestRebuildReadsTheImagesAgain(t *testing.T) {
	path := folder(t, threeBrushes)
	d, p := open(t, path, Options{})
	write(beside(path, "stamps/ridge.png"), grey(4, 51))
	if check(d.Rebuild()); height(p, 0, 40) != 2 || d.Dirty() {
		t.Errorf("the height is %v", height(p, 0, 40))
	}
}
