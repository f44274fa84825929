package ui_test

import (
	"fmt"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/uitest"
)

// The rows of scenery.
const (
	westRow   = "outliner.brush/1"
	pebbleRow = "outliner.brush/2"
	eastRow   = "outliner.brush/3"
	roadRow   = "outliner.brush/4"
)

func rowCount(w *uitest.Window) (n int) {
	for _, name := range w.Names() {
		if strings.HasPrefix(name, "outliner.brush/") && strings.Count(name, ".") == 1 {
			n++
		}
	}
	return n
}

func TestOutliner(t *testing.T) {
	w := startSmall(t, scenery)
	east := terrain.Place{0, 4}
	w.Enter("outliner.search", "PEB")
	if rowCount(w) != 1 || !w.Has(pebbleRow) {
		t.Error("the search should leave only the pebble")
	}
	w.Keys("ctrl+f", "BackSpace", "Return")
	w.Choose("outliner.kind", "splines")
	if rowCount(w) != 1 || !w.Has(roadRow) {
		t.Error("the filter should leave only the road")
	}
	w.Choose("outliner.kind", "all")

	w.Click(eastRow + ".hide")
	wantNear(t, "the ground under a hidden brush", sample(w, east).Height, plains, 0)
	w.Click(eastRow+".hide", westRow, "outliner.edit.solo")
	wantNear(t, "the ground under a brush that is not soloed", sample(w, east).Height, plains, 0)
	w.Click("outliner.unsolo")
	wantNear(t, "the ground after the solo", sample(w, east).Height, plains+3, 0)

	w.Drag(w.Find(westRow), w.Find(roadRow).Add(image.Pt(0, 6)))
	wantNames(t, "after dragging under the road", w.Brushes(), "Pebble", "East", "West", "Road")
	w.Click(pebbleRow)
	w.Holding("shift", func() { w.Click(westRow) })
	w.Holding("ctrl", func() { w.Click(eastRow) })
	wantSelected(t, w, "Pebble", "West")
	w.Enter("brush.radius", "12")
	if list := w.Brushes(); list[0].Radius != 12 || list[2].Radius != 12 || list[1].Radius != 20 || list[2].HeightDelta != 2 {
		t.Error("a shared edit should change that setting alone, of the selected brushes alone")
	}

	w.Keys("ctrl+g")
	w.Type("North\n")
	w.RightClick("outliner.group/North")
	w.SaveScreenshot("group-menu")
	w.Click("group.file")
	w.Drag(w.Find(eastRow), w.Find("outliner.group/North"))
	w.Keys("1")
	w.ClickAt(w.ViewportPixel(0, -100))
	w.ClickAt(w.ViewportPixel(40, -100))
	w.Keys("ctrl+s")
	w.Sync()
	w.SaveScreenshot("groups")
	if got := read(t, filepath.Join(filepath.Dir(w.File), "North.toml")); strings.Count(got, "[[brush]]") != 5 {
		t.Errorf("the group's file should hold three stamps and two new strokes:\n%s", got)
	}
	if w.Click("outliner.strokes/5.fold"); rowCount(w) != 6 {
		t.Errorf("%d rows show with the strokes unfolded", rowCount(w))
	}
	if w.Click("outliner.group/North.fold"); rowCount(w) != 1 {
		t.Errorf("%d rows show with the group folded", rowCount(w))
	}

	w.DoubleClickAt(w.Find(roadRow))
	w.Type("High street\n")
	w.Keys("ctrl+c", "ctrl+d", "ctrl+x", "ctrl+v", "F2")
	w.Type("Low street\n")
	wantNames(t, "after renaming and pasting", w.Brushes()[3:], "High street", "", "", "Low street")

	w.Click("tab.History", "history.step/1")
	w.SaveScreenshot("history")
	wantNames(t, "back at the first step", w.Brushes(), "West", "Pebble", "East", "Road")
	wantSteps(t, w, 1)
}

func TestOutlinerDrawsOnlyVisibleRows(t *testing.T) {
	const count = 100_000
	w := startSmall(t, "")
	w.Do(func(e *editor.Editor) {
		list := make([]*brushes.Brush, count)
		for i := range list {
			b := brushes.New()
			b.Name, b.Radius, b.HeightDelta, b.At = fmt.Sprint("Stone ", i), 2, 1, new(e.Session.Shape().Place(e.Session.Shape().Spread(i, count)))
			list[i] = &b
		}
		e.Session.Edit("Scatter", func(p *project.Planet) error {
			_, err := p.Add("Scatter", list...)
			return err
		})
	})
	w.ClickAt(w.PixelOf(*w.Brushes()[nearestTo(w, terrain.Place{})].At))
	row := fmt.Sprint("outliner.brush/", only(t, w).Serial)
	if n := rowCount(w); n > 30 || !w.Rect(row).In(w.Rect("outliner.list")) {
		t.Errorf("%d rows are drawn, and they should hold that of the brush clicked on the ground", n)
	}
	w.SaveScreenshot("many")
	w.Enter("outliner.search", "stone 77777")
	w.Click("outliner.brush/77778")
	wantSelected(t, w, "Stone 77777")
}

func nearestTo(w *uitest.Window, at terrain.Place) int {
	return uitest.Get(w, func(e *editor.Editor) (nearest int) {
		s, list := e.Session.Shape(), e.Session.Planet().Brushes()
		for i, b := range list {
			if s.Distance(s.Point(*b.At), s.Point(at)) < s.Distance(s.Point(*list[nearest].At), s.Point(at)) {
				nearest = i
			}
		}
		return nearest
	})
}

func TestInspector(t *testing.T) {
	w := startSmall(t, strings.Replace(scenery, "radius = 20.0", "radius = 20.123456789012", 1))
	w.Click(eastRow, "brush.radius")
	w.Keys("Return")
	wantSteps(t, w, 0)

	from := w.Find("brush.height_delta")
	w.Drag(from, from.Add(image.Pt(30, 0)), from.Add(image.Pt(60, 0)))
	if b := only(t, w); b.HeightDelta < 8 || b.Radius != 20.123456789012 {
		t.Errorf("scrubbing the height gave %v, and the radius %v", b.HeightDelta, b.Radius)
	}
	wantSteps(t, w, 1)
	w.Click("brush.height_delta.reset")
	wantNear(t, "the reset height", only(t, w).HeightDelta, 10, 0)

	w.Choose("brush.operation", "flatten")
	wantNear(t, "the height at which flattening starts", only(t, w).FlattenHeight, plains+10, 0)
	if w.Has("brush.height_delta") || w.Has("brush.cutout_threshold") || !w.Has("brush.flatten_height") {
		t.Error("only the settings of flatten should show")
	}
	w.Enter("brush.radius", "much")
	w.Enter("brush.radius", "1,500")
	if toast := w.Toast(); !strings.Contains(toast.Text, "type 1500 or 1.500") {
		t.Errorf("an ambiguous comma gave the message %q", toast.Text)
	}
	w.Enter("brush.opacity", "7")
	if b := only(t, w); b.Radius != 20.123456789012 || b.Opacity != 1 {
		t.Errorf("bad entries gave a radius of %v and an opacity of %v", b.Radius, b.Opacity)
	}
	if w.Enter("brush.radius", "0,1"); !w.Has("brush.warning/0") {
		t.Error("there is no warning for a brush smaller than the posts' spacing")
	}
	w.Keys("ctrl+z")
	w.Choose("brush.biome", "Desert")
	w.Click("brush.Colour", "brush.color.r.on")
	w.Enter("brush.color.r.value", "0")
	if s := sample(w, terrain.Place{0, 4}); s.Paint[0].Biome != desert || s.Color[0] != 0 {
		t.Errorf("biome and colour gave %+v", s)
	}
	w.SaveScreenshot("inspector")
}

func TestAwkwardNames(t *testing.T) {
	awkward := []string{"%s%n 100%", "same##a", "same##b", "###", "\"quoted\" 'too'", "two\nlines", "../up", strings.Repeat("long ", 400)}
	var text strings.Builder
	for _, name := range awkward {
		fmt.Fprintf(&text, "\n[[planet.biome]]\nname = %q\nnatural = false\n", strings.TrimSpace(name))
	}
	for i, name := range awkward {
		awkward[i] = strings.TrimSpace(name)
		fmt.Fprintf(&text, "\n[[planet.brush]]\nat = [0, 0]\nname = %q\ngroup = %[1]q\nbiome = %[1]q\n", awkward[i])
	}
	w := startSmall(t, text.String())
	for i, name := range awkward {
		w.Click(fmt.Sprint("outliner.brush/", i+1))
		wantSelected(t, w, name)
	}
	w.Click("brush.biome")
	w.SaveScreenshot("awkward")
	w.Click("brush.biome/same##b")
	w.Enter("brush.name", `%d ## "x"`)
	w.Keys("ctrl+s")
	w.Sync()
	doc, err := project.Open(w.File, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer doc.Close()
	saved := doc.Planets()[0].Brushes()
	wantNames(t, "saved", saved, append(awkward[:len(awkward)-1], `%d ## "x"`)...)
	if got := saved[len(saved)-1].Biome; got != "same##b" {
		t.Errorf("the chosen biome is %q", got)
	}
}
