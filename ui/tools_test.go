package ui_test

import (
	"image"
	"math"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/uitest"
)

const desert = 1 // its index in uitest.Small

// crag is a cone with a sharp tip and steep sides, at the origin.
const crag = `
[[planet.brush]]
name = "Crag"
at = [0.0, 0.0]
radius = 30.0
inner_ratio = 0.0
falloff = "linear"
height_delta = 50.0
`

func undoAll(w *uitest.Window) { w.Do(func(e *editor.Editor) { e.Session.Doc.JumpTo(0) }) }

// baked samples a place once the filters are done.
func baked(w *uitest.Window, at terrain.Place) ground.Sample {
	w.WaitFor("the filters", func(e *editor.Editor) bool { return !e.Session.Snapshot().Approximate() })
	return sample(w, at)
}

func TestStampShowsAndUndoes(t *testing.T) {
	w := startSmall(t, "")
	w.Click("menu.View", "menu.View/Mode", "view.mode/lit")
	w.Keys("b")
	capture := func() *image.RGBA {
		w.Hover(image.Pt(2, 2))
		w.WaitIdle()
		return w.Screenshot()
	}
	region, before := around(w.ViewportPixel(0, 0), 50), capture()
	w.Hover(w.ViewportPixel(0, 0))
	if difference(before, w.Screenshot(), region) < 5 {
		t.Error("the mask is not previewed under the pointer")
	}
	w.ClickAt(w.ViewportPixel(0, 0))
	w.Keys("ctrl+shift+a")
	stamped := capture()
	w.Click("toolbar.edit.undo")
	undone := capture()
	w.Click("toolbar.edit.redo")
	changed, back, again := difference(before, stamped, region), difference(before, undone, region), difference(stamped, capture(), region)
	if changed < 5 || back > 1 || again > 1 {
		t.Errorf("the picture differs by %.1f after the stamp, %.1f after undo and %.1f after redo", changed, back, again)
	}

	radius := last(t, w).Radius
	w.Keys("bracketright", "period")
	w.Holding("ctrl", func() { w.ClickAt(w.ViewportPixel(-150, 0)) })
	if b := last(t, w); b.Radius < 1.1*radius || b.TextureRotation != 15 || sample(w, *b.At).Height >= plains {
		t.Errorf("], . and Ctrl gave a stamp of radius %v (from %v), turned by %v, that does %s", b.Radius, radius, b.TextureRotation, b.Operation)
	}
}

func TestEveryEffectOfAStamp(t *testing.T) {
	w := startSmall(t, crag+"\n[[planet.brush]]\nat = [0.0, 0.0]\nradius = 3.0\noperation = 'cutout'\ncolor = { g = { value = 0.0 } }\n")
	w.Keys("b")
	w.Enter("options.radius", "60")
	const tip = plains + 50
	for _, c := range []struct {
		effect string
		holds  func(ground.Sample) bool
	}{
		{"lower", func(s ground.Sample) bool { return s.Height < tip-10 }},
		{"multiply", func(s ground.Sample) bool { return s.Height == 2*tip }},
		{"raise", func(s ground.Sample) bool { return s.Height > tip+10 }},
		{"flatten", func(s ground.Sample) bool { return s.Height < tip-5 }},
		{"sea", func(s ground.Sample) bool { return s.Height == -150+50 }},
		{"lake", func(s ground.Sample) bool { return s.HasWater && s.Water < plains && s.Water > plains-1 }},
		{"paint", func(s ground.Sample) bool { return s.Paint[0].Biome == desert && s.Height == tip }},
		{"color", func(s ground.Sample) bool { return s.Color == [4]uint8{217, 89, 64, 255} }},
		{"uncolor", func(s ground.Sample) bool { return s.Color == [4]uint8{255, 255, 255, 255} }},
		{"fill", func(s ground.Sample) bool { return !s.Hole }},
		{"smooth", func(s ground.Sample) bool { return s.Height < tip-2 }},
		{"thermal", func(s ground.Sample) bool { return s.Height < tip-2 }},
		{"hydraulic", func(s ground.Sample) bool { return s.Height != tip }},
	} {
		w.Choose("options.effect", c.effect)
		w.ClickAt(w.ViewportPixel(10, 0))
		wantSteps(t, w, 1)
		if got := baked(w, terrain.Place{}); !c.holds(got) {
			t.Errorf("%s gave %+v", c.effect, got)
		}
		w.Keys("ctrl+z")
	}

	w.Choose("options.effect", "generate")
	w.Enter("options.radius", "0.3 km")
	w.LookDown(terrain.Place{}, 1200)
	w.ClickAt(w.ViewportPixel(0, 0))
	w.SaveScreenshot("cells")
	if s := sample(w, terrain.Place{}); s.Paint[0].Biome != desert || s.Height > tip-5 || w.Has("brush.warning/0") {
		t.Errorf("taking cells gave %+v, and should bring the desert's own height", s)
	}
	w.Enter("brush.radius", "3")
	if w.SaveScreenshot("no-cell"); !w.Has("brush.warning/0") {
		t.Error("there is no warning for a brush that takes no cell")
	}
}

func TestSculpting(t *testing.T) {
	w := startSmall(t, crag)
	pixel, from, to := w.ViewportPixel(0, 120), w.ViewportPixel(-100, 120), w.ViewportPixel(100, 120)
	place, far := placeAt(w, pixel), placeAt(w, w.ViewportPixel(0, 220))
	stroke := func(key string, through ...image.Point) {
		t.Helper()
		steps, count := len(w.UndoSteps()), len(w.Brushes())
		w.Keys(key)
		w.Drag(through...)
		wantSteps(t, w, steps+1)
		if b := last(t, w); len(w.Brushes()) != count+1 || !b.Accumulate || len(b.Path) < 2 {
			t.Fatalf("a drag with tool %s should make one freehand spline", key)
		}
		if got := baked(w, far); got.Height != plains || got.Hole || got.Paint[0].Biome != 0 {
			t.Errorf("tool %s changed the ground far from the stroke to %+v", key, got)
		}
	}
	rise := func() float64 { return sample(w, place).Height - plains }

	stroke("1", from, to)
	delta := last(t, w).HeightDelta
	wantNear(t, "one pass", rise(), delta, 0.1*delta)
	stroke("2", from, to, from, to)
	wantNear(t, "three passes down", rise(), -2*delta, 0.3*delta)
	w.Holding("ctrl", func() { w.Drag(from, to) })
	wantNear(t, "an inverted pass", rise(), -delta, 0.3*delta)
	stroke("3", w.ViewportPixel(-200, 120), to)
	wantNear(t, "flattened to the start", rise(), 0, 0.01)
	stroke("6", from, to)
	stroke("7", from, to)
	stroke("8", from, to)
	if s := sample(w, place); s.Paint[0].Biome != desert || s.Color[2] > 200 || !s.Hole {
		t.Errorf("biome, colour and cut gave %+v", s)
	}
	w.SaveScreenshot("strokes")
	if stroke("9", from, to); sample(w, place).Hole {
		t.Error("filling left the hole")
	}

	over := []image.Point{w.ViewportPixel(-80, 0), w.ViewportPixel(80, 0)}
	slope := terrain.Place{0, 0.5}
	for key, at := range map[string]terrain.Place{"4": {}, "5": slope} {
		undoAll(w)
		before := sample(w, at).Height
		if stroke(key, over...); math.Abs(baked(w, at).Height-before) < 0.05 {
			t.Errorf("tool %s left the crag as it was", key)
		}
	}
	undoAll(w)
	w.Keys("1")
	w.Holding("shift", func() { w.Drag(over...) })
	if baked(w, terrain.Place{}).Height > plains+49 {
		t.Error("Shift did not smooth")
	}

	t.Log("smoothing shows before the button comes up")
	undoAll(w)
	w.Keys("4")
	w.Send("mousemove", over[0].X+80, over[0].Y, "mousedown", 1)
	w.WaitFor("the tip to wear down", func(e *editor.Editor) bool { return e.Session.Snapshot().Sample(terrain.Place{}).Height < plains+49 })
	w.Send("mouseup", 1)

	t.Log("holding still builds up while the button is down, and Esc takes the stroke back")
	undoAll(w)
	w.Keys("1")
	w.Send("mousemove", pixel.X, pixel.Y, "mousedown", 1)
	w.WaitFor("the ground to rise", func(e *editor.Editor) bool { return e.Session.Snapshot().Sample(place).Height > plains+1.5*delta })
	w.Send("key", "Escape", "mouseup", 1)
	wantSteps(t, w, 0)
	wantNames(t, "after Esc", w.Brushes(), "Crag")
}

func TestDrawingSplines(t *testing.T) {
	w := startSmall(t, crag)
	click := func(offsets ...int) {
		for i := 0; i < len(offsets); i += 2 {
			w.ClickAt(w.ViewportPixel(offsets[i], offsets[i+1]))
		}
	}
	at := func(right, down int) terrain.Place { return placeAt(w, w.ViewportPixel(right, down)) }
	onLine, inside := at(0, 150), at(40, 100)
	edge := terrain.Place{0, 1}

	w.Keys("r")
	click(-150, 0, 150, 0, 200, 100)
	w.Keys("BackSpace")
	w.Click("options.finish")
	w.SaveScreenshot("road")
	if b := last(t, w); len(b.Path) != 2 || b.Operation != brushes.Road {
		t.Fatalf("the road has the points %+v", b.Path)
	}
	shape := snapshot(w).Shape()
	run := shape.Point(edge).Sub(shape.Point(terrain.Place{})).Len()
	wantNear(t, "the road's rise through the crag", baked(w, terrain.Place{}).Height-baked(w, edge).Height, 0, 0.12*run+0.05)

	undoAll(w)
	w.Keys("i")
	click(0, 0, 0, 110)
	w.DoubleClickAt(w.ViewportPixel(0, 200))
	w.SaveScreenshot("river")
	if b, s := last(t, w), baked(w, onLine); len(b.Path) != 3 || !s.HasWater || s.Water > plains {
		t.Errorf("the river has the points %+v, and gives %+v", b.Path, s)
	}

	for _, form := range []string{"open", "closed", "filled"} {
		undoAll(w)
		w.Keys("p")
		w.Choose("options.form", form)
		w.Enter("options.radius", "8")
		closing := at(-45, 90)
		click(-120, 150, 170, 150, 60, 30)
		w.Keys("Return")
		w.SaveScreenshot("spline-" + form)
		b := last(t, w)
		if b.Closed != (form != "open") || b.Filled != (form == "filled") || (sample(w, inside).Height > plains) != b.Filled ||
			form == "open" && sample(w, closing).Height != plains || sample(w, b.Path[1].At).Height <= plains {
			t.Errorf("an %s spline came out closed %v and filled %v, %v m high inside", form, b.Closed, b.Filled, sample(w, inside).Height)
		}
	}

	loop := []image.Point{
		w.ViewportPixel(-100, 60), w.ViewportPixel(100, 60), w.ViewportPixel(100, 200), w.ViewportPixel(-100, 200), w.ViewportPixel(-100, 70),
	}
	undoAll(w)
	w.Keys("u")
	w.Drag(loop...)
	w.SaveScreenshot("lake")
	if s := baked(w, inside); !s.HasWater || !last(t, w).Filled {
		t.Errorf("inside a lake's outline is %+v", s)
	}
	undoAll(w)
	w.Keys("l")
	w.Holding("ctrl", func() { w.Drag(loop...) })
	wantNear(t, "the sea floor", sample(w, inside).Height, -150, 0)
	w.ClickAt(w.PixelOf(inside))
	wantNear(t, "land in that sea", sample(w, inside).Height, plains, 0)
	wantSteps(t, w, 2)
}

func TestCancellingABake(t *testing.T) {
	w := startSmall(t, crag+"\n[[planet.brush]]\nat = [0, 0]\nradius = 300\noperation = 'thermal'\nfilter = { iterations = 1000, spacing = 0.3 }\n")
	waitForControl(w, "baking")
	w.Click("baking.button")
	w.WaitIdle()
	w.SaveScreenshot("bake-cancelled")
	if !uitest.Get(w, func(e *editor.Editor) bool { return e.Session.BakingPaused() && e.Session.Snapshot().Approximate() }) {
		t.Fatal("the bake was not cancelled")
	}
	w.Click("outliner.brush/2")
	w.Enter("brush.filter.iterations", "5")
	w.Click("brush.filter.spacing.on", "baking.button")
	if baked(w, terrain.Place{}).Height > plains+49 {
		t.Error("baking did not go on")
	}
}

func TestDrawingARangeAndEditingItsLayers(t *testing.T) {
	w := startSmall(t, "")
	w.Keys("j")
	w.Drag(w.ViewportPixel(-150, 0), w.ViewportPixel(0, 20), w.ViewportPixel(150, 0))
	w.Click("brush.edge_seed.roll", "brush.layer[1].remove", "brush.layer[0]")
	path := besideProject(w, "survey.png")
	writeGrey(t, path, 255)
	w.Choose("brush.layer[0].kind", "heightmap")
	answerFileDialog(w, path)
	w.WaitIdle()
	if b := last(t, w); b.EdgeSeed == 0 || len(b.Layers) != 1 || b.Layers[0].File != "survey.png" || b.Layers[0].Image == nil {
		t.Errorf("the range is %+v", b)
	}
	wantSteps(t, w, 4)
}

func TestTheMenuConvertsALakeAndItsWarningGoes(t *testing.T) {
	w := startSmall(t, "[[planet.brush]]\nat = [0.0, 0.0]\nradius = 30.0\noperation = \"flatten\"\nflatten_height = 25.0\nwater_level = 30.0\n")
	w.Click("outliner.brush/1")
	waitForControl(w, "brush.warning/0.go")
	w.Click("menu.Planet", "planet.convert")
	s := baked(w, terrain.Place{})
	if w.WaitIdle(); last(t, w).Operation != brushes.Lake || !s.HasWater || s.Water > plains || w.Has("brush.warning/0") {
		t.Errorf("the lake is %+v", s)
	}
	wantSteps(t, w, 1)
}
