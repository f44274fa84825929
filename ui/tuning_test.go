package ui_test

import (
	"image"
	"slices"
	"testing"

	"example.com/planetview/internal/app/export"
	"example.com/planetview/render"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/uitest"
)

const ice = `
[[planet.biome]]
name = "Ice"
climate = { moisture = 0.6, celsius = -10.0, rain = 200.0 }
material = { color = [1.0, 1.0, 1.0] }
`

const pinnedContinents = "\n[planet.continents]\nseed = 4\nwavelength = 900.0\nocean_depth = 20.0\n"

func TestTurningStagesOnAndTuningTheClimate(t *testing.T) {
	w := startSmall(t, pinnedContinents+ice)
	first := planetSettings(w)
	w.Click("tab.Planet", "planet.tectonics.on")
	if s := planetSettings(w); s.Tectonics == nil || s.Continents != nil {
		t.Fatal("the plates did not replace the continents")
	}
	if w.Keys("ctrl+z"); planetSettings(w) != first {
		t.Fatal("one undo did not bring the continents back")
	}

	w.Do(func(e *editor.Editor) { e.View.View = render.Temperature })
	w.SaveScreenshot("climate-missing")
	w.Click("legend.turn_on")
	w.WaitIdle()
	if w.Hover(w.ViewportPixel(0, 0)); !w.Has("legend.image") || !w.Has("status.reading") {
		t.Error("the view has no legend, or no value under the pointer")
	}
	before, field := w.Screenshot(), w.Find("planet.climate.temperature")
	w.Send("mousemove", field.X, field.Y, "mousedown", 1, "mousemove", field.X-20, field.Y, "mousemove", field.X-80, field.Y)
	if title := uitest.Get(w, func(e *editor.Editor) string { return export.BakingTitle(e.Session.Ground()) }); title != "climate" || !w.Has("baking") {
		t.Errorf("during the drag, the pending bake is %q", title)
	}
	eventually(t, "the preview to show", func() bool { return difference(before, w.Screenshot(), around(w.ViewportPixel(0, 0), 40)) > 20 })
	w.Keys("Escape")
	w.Send("mouseup", 1)
	w.Do(func(e *editor.Editor) { e.Session.Doc.JumpTo(1) })

	w.Click("planet.climate_biomes.button", "tab.Biomes")
	w.WaitIdle()
	steps := len(w.UndoSteps())
	from, to := w.Find("biomes.climate/Ice"), within(w, "biomes.climate.plot", 4.0/7, 10.0/55)
	w.Send("mousemove", from.X, from.Y, "mousedown", 1, "mousemove", from.X+10, from.Y-10, "mousemove", to.X, to.Y)
	during := snapshot(w).PendingStages()
	if w.Send("mouseup", 1); during != nil || snapshot(w).Approximate() {
		t.Error("moving a handle started a bake")
	}
	celsius, rain := planetSettings(w).Biomes[2].Climate.Point()
	wantNear(t, "the temperature", celsius, 25, 3)
	wantNear(t, "the rain", rain, 750, 60)
	wantSteps(t, w, steps+1)
	w.SaveScreenshot("climate-chart")

	if w.Click("menu.Planet", "planet.toggle_climate"); planetSettings(w).Climate != nil || planetSettings(w).BiomeMap.Layout != terrain.Cells {
		t.Error("turning the climate off left its layout")
	}
}

func TestSeedsAndVariants(t *testing.T) {
	w := startSmall(t, pinnedContinents+ice)
	first := planetSettings(w)
	w.Click("tab.Planet", "variant.keep.button", "planet.seed.roll")
	if s := planetSettings(w); s.Seed == first.Seed || s.Continents.Seed != nil {
		t.Fatal("the dice left the continents their seed")
	}
	w.Click("planet.browse_seeds.button")
	w.WaitIdle()
	w.SaveScreenshot("seeds")
	picture, a, b := w.Screenshot(), w.Rect("seeds.pick/0"), w.Rect("seeds.pick/1")
	shifted := *picture
	shifted.Pix = picture.Pix[4*(b.Min.X-a.Min.X):]
	if a.Max.Y -= 20; difference(picture, &shifted, a) < 3 {
		t.Error("two thumbnails look alike")
	}
	rolled := planetSettings(w).Seed
	w.Click("seeds.pick/1")
	picked := planetSettings(w)
	if picked.Seed == rolled || !w.Has("seeds.more") {
		t.Fatal("a click did not pick the seed, or started the thumbnails again")
	}
	w.Click("seeds.more")
	waitForControl(w, "seeds.pick/23")

	if w.Keys("x"); planetSettings(w) != first {
		t.Fatal("X did not show variant A")
	}
	w.WaitIdle()
	if w.Keys("ctrl+q"); w.Dialog() == nil || w.Dialog().Name != "hidden_variant" {
		t.Fatal("quitting would lose variant B without a word")
	}
	if w.Click("hidden_variant.Cancel", "variants.B"); planetSettings(w) != picked {
		t.Fatal("the button did not show variant B")
	}
	if steps := w.UndoSteps(); !slices.Equal(steps, []string{"Keep variant A", "Change seed", "Change seed"}) {
		t.Errorf("the undo steps are %q", steps)
	}
	if w.Click("variants.drop"); w.Has("variants") || planetSettings(w) != picked {
		t.Error("dropping A did not leave B alone")
	}
}

func TestTheMapZoomsPansAndHidesBrushes(t *testing.T) {
	w := startSmall(t, oasis)
	w.Click("menu.Window", "window.Map")
	w.WaitIdle()
	whole, marker := w.Rect("map"), within(w, "map", 0.5+60.0/360, 0.5-20.0/180)
	w.Send("mousemove", marker.X, marker.Y, "click", "--repeat", 5, "--delay", 0, 4)
	camera := uitest.Get(w, func(e *editor.Editor) terrain.Vec { return e.Viewport.Nadir() })
	w.Drag(marker.Add(image.Pt(20, 20)), marker.Add(image.Pt(-40, 30)))
	w.WaitIdle()
	w.SaveScreenshot("map-zoomed")
	if uitest.Get(w, func(e *editor.Editor) terrain.Vec { return e.Viewport.Nadir() }) != camera {
		t.Error("a pan moved the camera")
	}
	// The marker was up to a pixel from the pointer, which the zoom has made five. Its white square says where it is.
	picture, found := w.Screenshot(), false
	for k := 0; k < 17*17 && !found; k++ {
		at := marker.Add(image.Pt(-60+k%17-8, 10+k/17-8))
		if found = picture.RGBAAt(at.X, at.Y).B == 255; found {
			marker = at
		}
	}
	if !found {
		t.Fatal("the marker did not follow the zoom and the pan")
	}

	w.Click("map.brushes")
	w.ClickAt(marker.Add(image.Pt(1, 1)))
	w.WaitIdle()
	wantSelected(t, w)
	miss := uitest.Get(w, func(e *editor.Editor) float64 {
		return e.Session.Shape().Distance(e.Viewport.PickCenter().Point, e.Session.Shape().Point(terrain.Place{20, 60}))
	})
	wantNear(t, "the click's miss in metres", miss, 0, 10)
	w.Click("map.brushes")
	w.ClickAt(marker)
	wantSelected(t, w, "Oasis")
	if zoomed := w.Rect("map"); zoomed == whole {
		t.Error("the zoomed map does not fill the panel")
	}
	if w.Click("map.whole"); w.Rect("map") != whole {
		t.Error("the button did not show the whole map")
	}
	if w.Choose("map.theme", "rain"); !w.Has("map.legend.image.missing") {
		t.Error("the map does not say that it needs a climate")
	}
}
