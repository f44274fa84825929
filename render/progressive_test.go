//go:build cgo

package render

import (
	"image"
	"testing"

	"example.com/planetview/internal/testing/xtest"
	"example.com/planetview/terrain"
)

// largePicture is too large to be drawn at once by a software renderer.
var largePicture = image.Rect(0, 0, 400, 240)

// cachedPixels returns the whole of the last picture, which may be larger than the test's window.
func cachedPixels(r *Renderer) (picture *image.RGBA) {
	xtest.Do(func() {
		target := r.scene.cached.target
		target.Read()
		picture = readPixels(image.Rect(0, 0, target.Width, target.Height))
	})
	return picture
}

func TestAProgressiveImageEqualsAnImmediateOne(t *testing.T) {
	drained := drainedPlanet(t)
	for name, scene := range map[string]*Scene{
		"river bank": shot{at: terrain.Place{4.3, 0}, altitude: 2, heading: 42}.of(preset(t, "terra")...),
		"drainage":   overRiver(t, drained, interval{0, 0.01}).from(30).of(drained),
		"far planet": shot{altitude: 40000, pitch: -90}.of(plainPlanet(t, nil), plainPlanet(t, func(p *terrain.Planet) { p.Position[0] = 15000 })),
	} {
		r := newTestRenderer(t)
		scene.Viewport = largePicture
		xtest.Do(func() { _, _ = r.scene.streamer.Settle(t.Context(), scene.Planets, streamView(scene)) }) // drawUntilIdle does what is left
		drafts := 0
		drawUntilIdle(t, r, scene, func(*image.RGBA, Stats) {
			if r.scene.cached.target.Width <= largePicture.Dx()/2 {
				drafts++
			}
		})
		gradual := cachedPixels(r)
		r.scene.software, r.scene.pacing, r.scene.cached = false, newPacing(), cachedImage{}
		drawFrame(r, scene)
		if drafts < 5 || gradual.Rect != largePicture {
			t.Fatalf("%s: %d small frames, and then %v", name, drafts, gradual.Rect)
		}
		if d := difference(gradual, cachedPixels(r), nil); d > 0.01 {
			t.Errorf("%s: they differ by %.3f", name, d)
		}
	}
}

func TestAnEditIsDraftedInTheNextFrameAndThenRefined(t *testing.T) {
	r, planet := newTestRenderer(t), plainPlanet(t, nil)
	scene := shot{altitude: 300, pitch: -90}.of(planet)
	scene.Viewport = largePicture
	drawUntilIdle(t, r, scene, nil)
	for _, color := range [][3]float64{{0.9, 0.1, 0.1}, {0.1, 0.1, 0.9}} {
		if err := planet.Recompile(recolored(planet, color), nil); err != nil {
			t.Fatal(err)
		}
		drawFrame(r, scene)
		if c := middle(cachedPixels(r)); (c.b > 1.5*c.r) != (color[2] > color[0]) || (c.r > 1.5*c.b) != (color[0] > color[2]) {
			t.Errorf("the ground is %v in the frame after it became %v", c, color)
		}
		drawFrame(r, scene) // the second edit comes while the first is being sharpened
	}
	drawUntilIdle(t, r, scene, nil)
	if sharp := cachedPixels(r); sharp.Rect != largePicture || middle(sharp).b < 1.5*middle(sharp).r {
		t.Errorf("at rest the picture is %v, and the ground %v", sharp.Rect, middle(sharp))
	}
}

func TestMovingInterruptsProgressiveRendering(t *testing.T) {
	r, planet := newTestRenderer(t), plainPlanet(t, nil)
	scene := shot{altitude: 300, pitch: -90}.of(planet)
	scene.Viewport = largePicture
	drawUntilIdle(t, r, scene, nil)
	scene.Options.Clouds = false
	for range 4 {
		drawFrame(r, scene)
	}
	scene.Camera = shot{altitude: 300, pitch: 60}.of(planet).Camera
	drawFrame(r, scene)
	draft := middle(cachedPixels(r))
	drawUntilIdle(t, r, scene, nil)
	if sharp := around(cachedPixels(r), 30, 30); draft.b < draft.g || sharp.b < sharp.g {
		t.Errorf("the sky is %v in the next frame, and %v at rest", draft, sharp)
	}
}
