//go:build cgo

package render

import (
	"image"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/testing/xtest"
	"example.com/planetview/terrain"
)

// largePicture is too large to be drawn at once by a software renderer.
var largePicture = image.Rect(0, 0, 400, 240)

// onShow returns the whole of the last picture, which may be larger than the test's window.
func onShow(r *Renderer) (picture *image.RGBA) {
	xtest.Do(func() {
		target := r.scene.shown.target
		target.Read()
		picture = readPixels(image.Rect(0, 0, target.Width, target.Height))
	})
	return picture
}

func TestAPictureDrawnInStepsIsTheOneDrawnAtOnce(t *testing.T) {
	for name, scene := range map[string]*Scene{
		"river bank": shot{at: terrain.Place{4.3, 0}, altitude: 2, heading: 42}.of(preset(t, "terra")...),
		"far planet": shot{altitude: 40000, pitch: -90}.of(plainPlanet(t, nil), plainPlanet(t, func(p *terrain.Planet) { p.Position[0] = 15000 })),
	} {
		r := newTestRenderer(t)
		scene.Viewport = largePicture
		xtest.Do(func() { _, _ = r.scene.streamer.Settle(t.Context(), scene.Planets, streamView(scene)) }) // untilRest does what is left
		drafts := 0
		untilRest(t, r, scene, func(*image.RGBA, Stats) {
			if r.scene.shown.target.Width <= largePicture.Dx()/2 {
				drafts++
			}
		})
		gradual := onShow(r)
		r.scene.software, r.scene.shown = false, shown{}
		live(r, scene)
		if drafts < 5 || gradual.Rect != largePicture {
			t.Fatalf("%s: %d small frames, and then %v", name, drafts, gradual.Rect)
		}
		if d := difference(gradual, onShow(r), nil); d > 0.01 {
			t.Errorf("%s: they differ by %.3f", name, d)
		}
	}
}

func TestAnEditAtRestIsShownInTheNextFrameAndThenSharpened(t *testing.T) {
	r, planet := newTestRenderer(t), plainPlanet(t, nil)
	scene := shot{altitude: 300, pitch: -90}.of(planet)
	scene.Viewport = largePicture
	untilRest(t, r, scene, nil)
	for _, color := range [][3]float64{{0.9, 0.1, 0.1}, {0.1, 0.1, 0.9}} {
		if err := planet.Recompile(recolored(planet, color), nil); err != nil {
			t.Fatal(err)
		}
		live(r, scene)
		if c := middle(onShow(r)); (c.b > 1.5*c.r) != (color[2] > color[0]) || (c.r > 1.5*c.b) != (color[0] > color[2]) {
			t.Errorf("the ground is %v in the frame after it became %v", c, color)
		}
		live(r, scene) // the second edit comes while the first is being sharpened
	}
	untilRest(t, r, scene, nil)
	if sharp := onShow(r); sharp.Rect != largePicture || middle(sharp).b < 1.5*middle(sharp).r {
		t.Errorf("at rest the picture is %v, and the ground %v", sharp.Rect, middle(sharp))
	}
}

func TestMovingInterruptsTheSharpening(t *testing.T) {
	r, planet := newTestRenderer(t), plainPlanet(t, nil)
	scene := shot{altitude: 300, pitch: -90}.of(planet)
	scene.Viewport = largePicture
	untilRest(t, r, scene, nil)
	scene.Options.Clouds = false
	for range 4 {
		live(r, scene)
	}
	scene.Camera = shot{altitude: 300, pitch: 60}.of(planet).Camera
	live(r, scene)
	draft := middle(onShow(r))
	untilRest(t, r, scene, nil)
	if sharp := around(onShow(r), 30, 30); draft.b < draft.g || sharp.b < sharp.g {
		t.Errorf("the sky is %v in the next frame, and %v at rest", draft, sharp)
	}
}

func TestCullingTheUndersideAwayFromHolesChangesNothing(t *testing.T) {
	r := newTestRenderer(t)
	cave := plainPlanet(t, nil, stamp(150, func(b *brushes.Brush) { b.HeightDelta = 90 }),
		stamp(15, func(b *brushes.Brush) { b.Operation, b.At[0] = brushes.Cutout, -0.7 }))
	for _, altitude := range []float64{50, 100} {
		scene := viewed(shot{at: terrain.Place{-2, 0}, altitude: altitude}.of(cave), Coverage)
		var pictures [2]*image.RGBA
		var under underside
		xtest.Do(func() {
			streamed, err := r.scene.streamer.Settle(t.Context(), scene.Planets, streamView(scene))
			for i := 0; i < 2 && err == nil; i++ {
				f := r.scene.newFrame(scene, streamed, smallPicture.Size())
				under, f.worlds[0].underground = f.undersideOf(f.worlds[0]), i == 1
				f.draw().Read()
				pictures[i] = readPixels(smallPicture)
			}
		})
		if d := difference(pictures[0], pictures[1], nil); d > 0.05 || under.area.Empty() || under.area == smallPicture {
			t.Errorf("from %g m they differ by %.2f, with the underside in %v", altitude, d, under.area)
		}
	}
}
