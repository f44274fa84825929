package ui_test

import (
	"image"
	"math"
	"path/filepath"
	"testing"

	"example.com/planetview/internal/app/project"
	"example.com/planetview/render"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/uitest"
)

// openSea returns the place in the tropics with the least land round it, and no mountains or desert waiting
// beneath the water.
func openSea(e *editor.Editor) (best terrain.Place) {
	s, least := e.Session.Shape(), math.Inf(1)
	for i := range 5 * 36 {
		place := terrain.Place{float64(i%5)*10 - 20, float64(i/5)*10 - 180}
		f, sum := s.Frame(place), 0.0
		for k := range 49 {
			sample := e.Session.Sample(f.At(float64(k%7-3)*450, float64(k/7-3)*450))
			if name := e.Session.BiomeNames()[sample.Paint[0].Biome]; name == "Mountains" || name == "Desert" {
				sum++
			}
			if !sample.HasWater {
				sum += 3
			}
		}
		if sum < least {
			best, least = place, sum
		}
	}
	return best
}

// TestIsland follows docs/tutorial.md with the mouse alone, and takes its pictures.
func TestIsland(t *testing.T) {
	options := uitest.Options{Width: 1280, Height: 720, View: render.Biomes}
	if uitest.SavingScreenshots() {
		options.View = render.Lit
	}
	w := uitest.Start(t, options)
	sea := uitest.Get(w, openSea)
	wheel := func(at image.Point, notches int) {
		w.Send("mousemove", at.X, at.Y, "click", "--repeat", notches, "--delay", 0, 4)
	}
	// Jump to the sea that the tutorial's reader finds by dragging.
	w.LookDown(sea, 10_000)
	wheel(w.ViewportPixel(0, 0), 6)

	w.Click("welcome.land")
	var coast []image.Point
	for i := range 24 {
		angle := 2 * math.Pi * float64(i) / 24
		r := 175 + 26*math.Sin(3*angle+1) + 16*math.Cos(5*angle)
		coast = append(coast, w.ViewportPixel(int(1.25*r*math.Cos(angle)), int(0.95*r*math.Sin(angle))))
	}
	w.Drag(coast...)
	w.SaveScreenshot("tutorial-land.jpg")

	w.Click("toolbar.tool.stamp")
	peak, dunes := placeAt(w, w.ViewportPixel(-50, -40)), placeAt(w, w.ViewportPixel(140, 60))
	w.ClickAt(w.ViewportPixel(-50, -40))
	w.Drag(w.Find("gizmo.radius"), w.Find("gizmo.radius").Add(image.Pt(45, 0)))
	w.Drag(w.Find("gizmo.height"), w.Find("gizmo.height").Add(image.Pt(0, -12)))
	w.SaveScreenshot("tutorial-mountain.jpg")

	w.Click("toolbar.tool.biome")
	w.Choose("options.biome", "Desert")
	w.Drag(w.ViewportPixel(150, -40), w.ViewportPixel(185, 10), w.ViewportPixel(140, 60), w.ViewportPixel(90, 110),
		w.ViewportPixel(110, 40), w.ViewportPixel(150, 30), w.ViewportPixel(140, 70))

	w.Click("toolbar.tool.road")
	for _, at := range []image.Point{{-150, 70}, {-105, 95}, {-50, 80}, {5, 95}, {55, 65}, {105, 45}, {160, 10}} {
		w.ClickAt(w.ViewportPixel(at.X, at.Y))
	}
	w.SaveScreenshot("tutorial-road.jpg")
	w.Click("options.finish")
	road := last(t, w)

	mouth := placeAt(w, w.ViewportPixel(-50, 30))
	w.Click("toolbar.tool.cut")
	w.ClickAt(w.PixelOf(mouth))
	w.Click("toolbar.tool.select")
	w.DragWith(2, w.ViewportPixel(0, 0), w.ViewportPixel(40, -190))
	wheel(w.ViewportPixel(-20, 0), 2)
	w.Click("menu.Edit", "edit.select_none", "menu.View", "view.clouds", "menu.View", "menu.View/Mode", "view.mode/lit")
	w.SaveScreenshot("tutorial-island.jpg")

	file := filepath.Join(t.TempDir(), "island.toml")
	w.Click("toolbar.file.save")
	w.Type(file)
	w.Click("file.Save")
	w.WaitIdle()
	doc, err := project.Open(file, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer doc.Close()
	saved, err := doc.Planets()[0].Ground().Exact(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if s := saved.Sample(peak); s.Height < 150 {
		t.Errorf("the mountain is %v m high", s.Height)
	}
	if s := saved.Sample(dunes); s.HasWater || saved.Settings().Biomes[s.Paint[0].Biome].Name != "Desert" {
		t.Errorf("the desert is %+v", s)
	}
	for i, p := range road.Path[1:] {
		from, shape := road.Path[i].At, saved.Shape()
		const winding = 1.1 // the curve's length over its chord's, at most
		steepest := winding * road.MaxGrade * shape.Distance(shape.Point(from), shape.Point(p.At))
		wantNear(t, "the road's rise", saved.Sample(p.At).Height-saved.Sample(from).Height, 0, steepest)
	}
	if !saved.Sample(mouth).Hole || saved.Sample(peak).Hole {
		t.Error("there should be a hole at the cave mouth alone")
	}
	at := w.PixelOf(dunes)
	if sand := w.Screenshot().RGBAAt(at.X, at.Y); sand.R <= sand.B {
		t.Errorf("the desert is drawn in %v, like the sea that was there", sand)
	}
}
