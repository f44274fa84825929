package ui_test

import (
	"image"
	"io"
	"math"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/render"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/shell"
	"example.com/planetview/ui/internal/uitest"
)

// tutorial follows docs/tutorial.md in the real window. Only the camera is moved directly, to places that a reader
// finds by eye.
type tutorial struct {
	*uitest.Window
	t      *testing.T
	folder string // of the project
	inputs string // the folder of the reader's models and textures
	// full is set for `make tutorial`. Otherwise the drainage is coarse, the window is small, the viewport is blank, and the
	// last two steps are left to the tests of pictures and of the server.
	full  bool
	coast terrain.Frame // on a shore that has the sea to its east
}

// Where things go, in metres east and north of the coast.
var (
	mountainSite = [2]float64{-1700, 500}
	padSite      = [2]float64{-650, -100}
	clearingSite = [2]float64{-650, 180}
	forestSite   = [2]float64{-480, -330}
)

func TestTutorial(t *testing.T) {
	u := &tutorial{t: t, folder: t.TempDir(), inputs: t.TempDir(), full: uitest.SavingScreenshots()}
	writeTutorialInputs(t, u.inputs)
	options := uitest.Options{Project: uitest.SmallProject, NoScene: !u.full}
	if u.full {
		options.Width, options.Height = 1280, 720
	}
	u.Window = uitest.Start(t, options)

	u.start()
	u.drawContinentsAndRange()
	u.drawCanyon()
	u.drawCliffAndMountain()
	u.paintSnow()
	u.cutCaveMouth()
	u.plantForest()
	u.buildPadAndRoad()
	before := u.checkSite()
	u.Click("tab.Planet")
	u.Enter("planet.climate.temperature", "2")
	u.Enter("planet.climate.rainfall", "1.5")
	if after := u.checkSite(); after == before {
		t.Errorf("the climate left the pad at %v m, so nothing had to follow the ground", after)
	}
	u.Click("toolbar.file.save")
	u.WaitFor("the save", func(e *editor.Editor) bool { return !e.Session.Dirty() })
	if text := read(t, filepath.Join(u.folder, "home.toml")); !strings.Contains(text, `"models/larch.gltf"`) || !strings.Contains(text, `"materials/Needles/`) {
		t.Error("the saved project does not refer to its own copies of the model and the textures")
	}
	if u.full {
		u.savePictures()
		u.serve()
	}
}

func (u *tutorial) start() {
	u.Click("menu.File", "file.new", "file.new/blank")
	if !u.full {
		u.Do(func(e *editor.Editor) {
			e.Session.EditSettings("Coarsen", func(p *terrain.Planet) { p.Drainage.Resolution = new(64) })
		})
	}
	u.Click("toolbar.file.save")
	answerFileDialog(u.Window, filepath.Join(u.folder, "home.toml"))
}

// baked waits for the bakes, and returns the ground.
func (u *tutorial) baked() *ground.Snapshot {
	s, err := uitest.Get(u.Window, func(e *editor.Editor) *ground.Planet { return e.Session.Ground() }).Exact(u.t.Context())
	if err != nil {
		u.t.Fatal(err)
	}
	return s
}

func (u *tutorial) shape() *terrain.Shape {
	return uitest.Get(u.Window, func(e *editor.Editor) *terrain.Shape { return e.Session.Shape() })
}

func (u *tutorial) brush(title string) *brushes.Brush {
	u.t.Helper()
	list := u.Brushes()
	i := slices.IndexFunc(list, func(b *brushes.Brush) bool { return brushinfo.Title(b) == title })
	if i < 0 {
		u.t.Fatalf("there is no brush %q", title)
	}
	return list[i]
}

// near returns the place that is so many metres east and north of a site.
func (u *tutorial) near(site [2]float64, east, north float64) terrain.Place {
	return u.shape().Place(u.coast.At(site[0]+east, site[1]+north))
}

func (u *tutorial) pixels(places ...terrain.Place) (list []image.Point) {
	for _, place := range places {
		list = append(list, u.PixelOf(place))
	}
	return list
}

func (u *tutorial) clickGround(places ...terrain.Place) {
	for _, pixel := range u.pixels(places...) {
		u.ClickAt(pixel)
	}
}

// lookAt turns the camera on the ground at a place, from a distance in metres.
func (u *tutorial) lookAt(place terrain.Place, distance, heading, pitch float64) {
	u.Do(func(e *editor.Editor) {
		s, point := e.Session.Shape(), e.Session.Shape().Point(place)
		height := e.Session.Height(point)
		e.Viewport.Camera = camera.At(s, point, height+distance, heading, -90)
		e.Viewport.Camera.Orbit(e.Viewport.World(), s.Lift(point, height), 0, pitch+90)
	})
}

func (u *tutorial) drop(name string) {
	u.Shell(func(s *shell.Shell) {
		s.Inject(input.Event{Kind: input.Drop, Paths: []string{filepath.Join(u.inputs, name)}})
	})
}

// photograph takes a picture of the manual, at medium quality.
func (u *tutorial) photograph(name string) {
	if u.full {
		u.Do(func(e *editor.Editor) { e.View.Quality = render.Medium })
		u.Hover(u.Find("status.frame"))
		u.SaveScreenshot("tutorial-" + name + ".jpg")
		u.Do(func(e *editor.Editor) { e.View.Quality = render.Low })
	}
}

func (u *tutorial) drawContinentsAndRange() {
	u.Click("toolbar.tool.land")
	for _, outline := range [][]terrain.Place{
		{{30, -32}, {38, -15}, {31, -1}, {18, 2}, {8, 5}, {-3, 0}, {-16, -3}, {-21, -12}, {-9, -16}, {-3, -26}, {13, -31}},
		{{25, 15}, {28, 29}, {15, 35}, {0, 32}, {-14, 22}, {-6, 15}, {7, 18}},
	} {
		u.Drag(u.pixels(append(outline, outline[0])...)...)
	}
	u.Click("toolbar.tool.range")
	u.Drag(u.pixels(terrain.Place{27, -21}, terrain.Place{17, -21}, terrain.Place{7, -18}, terrain.Place{-6, -11})...)
	u.photograph("continents")

	s := u.baked()
	if !s.Sample(terrain.Place{0, 10}).HasWater || s.Sample(terrain.Place{10, 26}).Height < 0 || s.Sample(terrain.Place{17, -21}).Height < 1500 {
		u.t.Error("there should be two continents with sea between, and a range on the first")
	}
	u.Click("menu.View", "menu.View/Mode", "view.mode/rain")
	rain := func(at terrain.Place) float64 {
		return s.Climates([]terrain.Vec{s.Shape().Point(at)}, []float64{0})[0].Rain
	}
	var windward, lee float64
	for latitude := 12.0; latitude < 21; latitude += 2 {
		windward, lee = windward+rain(terrain.Place{latitude, -19}), lee+rain(terrain.Place{latitude, -23.5})
	}
	if lee > windward/2 {
		u.t.Errorf("the lee of the range has %.2f of the windward side's rain", lee/windward)
	}
	u.Click("menu.View", "menu.View/Mode", "view.mode/lit")
}

func (u *tutorial) drawCanyon() {
	middle := terrain.Place{16, -25}
	f, s := u.shape().Frame(middle), u.shape()
	u.lookAt(middle, 10_000, 0, -90)
	before := u.baked().Sample(middle).Height
	u.Click("toolbar.tool.spline")
	u.Choose("options.effect", "canyon")
	u.clickGround(s.Place(f.At(-2500, -3000)), s.Place(f.At(-1600, -1000)), middle, s.Place(f.At(900, 1700)), s.Place(f.At(2600, 2600)))
	u.Click("options.finish")
	if floor := u.baked().Sample(middle); floor.Height > before-100 || floor.Height < 0 {
		u.t.Errorf("the canyon takes the ground from %v m to %v m", before, floor.Height)
	}
}

// findCoast follows the first continent's east coast to a stretch that has open sea before it and dry land behind.
func (u *tutorial) findCoast() {
	s := u.baked()
	shape := s.Shape()
	for latitude := 19.5; latitude < 22; latitude += 0.02 {
		land, sea := -8.0, 9.0
		for sea-land > 2e-4 {
			if middle := (land + sea) / 2; s.Sample(terrain.Place{latitude, middle}).Height > 0 {
				land = middle
			} else {
				sea = middle
			}
		}
		u.coast = shape.Frame(terrain.Place{latitude, land})
		// Another climate cuts other valleys, and the sea would flood one under a low pad.
		suits := s.Sample(u.near(padSite, 0, 0)).Height > 25
		for i := 0; i < 25 && suits; i++ {
			east, north := []float64{-450, 350, -800, 900, -1500}[i/5], float64(i%5-2)*300
			here := s.Sample(shape.Place(u.coast.At(east, north)))
			suits = east > 0 && here.Height < 0 || east < 0 && !here.HasWater && here.Height > 2
		}
		if suits {
			return
		}
	}
	u.t.Fatal("there is no straight coast")
}

func (u *tutorial) drawCliffAndMountain() {
	u.findCoast()
	var shore [2]float64
	u.lookAt(u.near(shore, -700, 0), 6000, 0, -90)
	u.Choose("options.effect", "cliff")
	u.clickGround(u.near(shore, -120, -1100), u.near(shore, -20, -550), u.near(shore, 0, 0), u.near(shore, -20, 550), u.near(shore, -120, 1100))
	u.Click("options.finish", "toolbar.tool.stamp")
	u.clickGround(u.near(mountainSite, 0, 0))
}

func (u *tutorial) paintSnow() {
	u.Click("toolbar.tool.material")
	u.Choose("options.material", "builtin:snow")
	u.Enter("options.radius", "700")
	u.clickGround(u.near(mountainSite, 0, 0))
	u.Click("brush.where.add")
	u.Choose("brush.where[0].by", "aspect")
	u.Click("brush.where.tint")

	s := u.baked()
	var snow, count [2]float64 // on slopes that face north, and south
	for i := range 49 {
		east, north := float64(i%7-3)*60, float64(i/7-3)*60
		height := func(e, n float64) float64 { return s.Sample(u.near(mountainSite, east+e, north+n)).Height }
		if rise := height(0, 1) - height(0, -1); math.Abs(rise) > 2*math.Abs(height(1, 0)-height(-1, 0)) {
			side := int(max(math.Copysign(1, rise), 0))
			snow[side], count[side] = snow[side]+materialShare(s, u.near(mountainSite, east, north), "builtin:snow"), count[side]+1
		}
	}
	if !(snow[0]/count[0] > 0.7 && snow[1]/count[1] < 0.05) {
		u.t.Errorf("snow covers %.2f of the north faces, and %.2f of the south faces", snow[0]/count[0], snow[1]/count[1])
	}
}

// materialShare returns the weight of a material at a place, from 0 to 1.
func materialShare(s *ground.Snapshot, at terrain.Place, name string) (share float64) {
	cover := make([]ground.Cover, 1)
	s.SampleCover([]terrain.Vec{s.Shape().Point(at)}, 0, s.Shape().MaxLevel(), make([]ground.Sample, 1), cover)
	for _, c := range cover[0] {
		if s.Palette()[c.Material].Name == name {
			share += float64(c.Weight) / 255
		}
	}
	return share
}

func (u *tutorial) cutCaveMouth() {
	s, east := u.baked(), 300.0
	for east > 0 && s.Sample(u.near([2]float64{}, east, 0)).Height < 15 {
		east -= 2
	}
	face := u.near([2]float64{}, east, 0)
	u.lookAt(face, 700, 250, -12)
	u.Click("toolbar.tool.cut")
	u.clickGround(face)
	u.photograph("coast")
}

func (u *tutorial) plantForest() {
	u.drop("needles")
	waitForControl(u.Window, "import_textures.OK")
	u.Click("import_textures.OK", "tab.Biomes", "biomes.add", "biomes.rename")
	u.Type("Larch wood\n")
	u.Click("biomes.page.Look", "biome.surface[0]")
	u.Choose("biome.surface[0].material", "Needles")
	u.Click("biomes.page.Foliage", "biome.foliage.add")
	u.Choose("biome.foliage[0].mesh", "file")
	answerFileDialog(u.Window, filepath.Join(u.inputs, "larch.gltf"))
	u.WaitFor("the model", func(e *editor.Editor) bool { return e.Notices.TopDialog() == nil })
	u.Enter("biome.foliage[0].density", "80")

	u.lookAt(u.near(padSite, 0, 0), 1500, 0, -90)
	u.Click("biomes.paint")
	var scrub []terrain.Place
	for north := -400.0; north <= 400; north += 100 {
		scrub = append(scrub, u.near(padSite, -300, north), u.near(padSite, 300, north))
	}
	u.Drag(u.pixels(scrub...)...)
	u.Choose("options.effect", "clear")
	u.clickGround(u.near(clearingSite, 0, 0))
}

func (u *tutorial) buildPadAndRoad() {
	u.Click("toolbar.tool.stamp")
	u.Choose("options.effect", "pad")
	u.clickGround(u.near(padSite, 0, 0))
	u.Click("toolbar.tool.road")
	u.clickGround(u.near(padSite, 0, 0), u.near(padSite, -160, 40), u.near(padSite, -330, 190), u.near(padSite, -480, 400), u.near(padSite, -560, 520))
	u.Click("options.finish")
	u.drop("station.gltf")
	waitForControl(u.Window, "options.mesh")
	u.clickGround(u.near(padSite, 12, 14))
}

// checkSite checks all that must stay right whatever the ground does, and returns the pad's height.
func (u *tutorial) checkSite() float64 {
	t, s := u.t, u.baked()
	shape, pad, road := s.Shape(), u.brush("Pad"), u.brush("Road")
	center := shape.Frame(*pad.At)
	level, beneath, after := s.Sample(*pad.At).Height, make([]ground.Sample, 1), make([]ground.Sample, 1)
	s.SampleBrush(pad, []terrain.Vec{center.Origin}, beneath, after)
	wantNear(t, "the pad's height over the ground beneath it", level-beneath[0].Height, 0, 0.02)
	for i := range 16 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 8)
		wantNear(t, "the pad, 25 m from its middle", s.Sample(shape.Place(center.At(25*cos, 25*sin))).Height, level, 0.05)
	}

	if road.Path[0].At != *pad.At {
		t.Errorf("the road starts at %v, and the pad is at %v", road.Path[0].At, *pad.At)
	}
	for i, p := range road.Path[1:] {
		const winding = 1.05 // the curve's length over its chord's, at most
		from := road.Path[i].At
		steepest := winding * road.MaxGrade * shape.Distance(shape.Point(from), shape.Point(p.At))
		wantNear(t, "the road's rise", s.Sample(p.At).Height-s.Sample(from).Height, 0, steepest)
		wantNear(t, "the road's asphalt", materialShare(s, p.At, "builtin:asphalt"), 1, 0.05)
	}

	if props := s.AllProps(); len(props) != 1 {
		t.Errorf("there are %d props", len(props))
	} else {
		_, height := shape.Drop(props[0].Position)
		wantNear(t, "the building's height", height, level, 0.05)
	}
	if !s.Sample(u.brush("Cut").Path[0].At).Hole {
		t.Error("the cave mouth is closed")
	}

	trees := func(site [2]float64) int {
		larch := slices.DeleteFunc(s.FoliageRules(), func(r ground.FoliageRule) bool { return s.Settings().Biomes[r.Biome].Name != "Larch wood" })
		found, err := s.FoliageWithin(terrain.Ball{Center: u.coast.At(site[0], site[1]), Radius: 35}, larch...)
		if err != nil {
			t.Fatal(err)
		}
		return len(found)
	}
	if forest, clearing := trees(forestSite), trees(clearingSite)+trees(padSite); forest < 5 || clearing > 0 {
		t.Errorf("there are %d larches in the forest, and %d in the clearing and on the pad", forest, clearing)
	}
	wantNear(t, "the forest's own ground", materialShare(s, u.near(forestSite, 0, 0), "Needles"), 1, 0.1)
	return level
}

func (u *tutorial) savePictures() {
	u.Click("toolbar.tool.select", "tab.Outliner", "menu.Edit", "edit.select_none")
	u.lookAt(u.near(padSite, -20, 20), 260, 295, -13)
	u.photograph("pad")
	save := func() {
		u.Keys("F12")
		u.Click("file.Save")
		u.WaitIdle()
	}
	save()
	u.Click("toolbar.view.walk")
	u.clickGround(u.near(padSite, 35, -10))
	save()
	u.Click("toolbar.view.whole")
	u.WaitIdle()
	save()
	for _, name := range []string{"home-view-1.png", "home-view-2.png", "home-view-3.png"} {
		pngSize(u.t, filepath.Join(u.folder, name))
	}
}

func (u *tutorial) serve() {
	u.Click("menu.File", "file.serve")
	waitForControl(u.Window, "serve.Copy URL")
	u.Click("serve.Copy URL")
	var url string
	u.Shell(func(s *shell.Shell) { url = s.Clipboard() })
	response, err := http.Get(url)
	if err != nil {
		u.t.Fatal(err)
	}
	defer response.Body.Close()
	if text, err := io.ReadAll(response.Body); err != nil || !strings.Contains(string(text), `"geometricError"`) {
		u.t.Errorf("%s gives %.200q, %v", url, text, err)
	}
}
