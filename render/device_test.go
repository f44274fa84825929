//go:build cgo

package render

import (
	"errors"
	"image"
	"maps"
	"math/bits"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/testing/xtest"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/terrain"
)

// deleteTargets makes the next frame allocate its targets anew.
func deleteTargets(r *Renderer) {
	xtest.Do(func() {
		for _, target := range append(r.scene.all(), r.scene.accumulation, r.scene.antialiased, r.scene.shadows.target) {
			target.Delete()
		}
		r.scene.shadows.cascades = nil
	})
}

func TestAPictureDependsNeitherOnUnwrittenMemoryNorOnStrips(t *testing.T) {
	r := newTestRenderer(t)
	defer func(usual int) { gpu.MaxDrawPixels = usual }(gpu.MaxDrawPixels)
	planet := plainPlanet(t, nil, stamp(900, func(b *brushes.Brush) { b.AffectHeight, b.WaterLevel = false, new(30.0) }),
		stamp(100, func(b *brushes.Brush) { b.At[0], b.HeightDelta = 3, 150 }))
	lake := shot{altitude: 33}.of(planet)
	lake.Options.Quality = Medium
	for name, scene := range map[string]*Scene{"lake": lake, "far planet": shot{altitude: 40000, pitch: -90}.of(planet)} {
		scene.Viewport = smallPicture.Inset(30)
		gpu.Faults.Fill, gpu.MaxDrawPixels = 0xFF, 1<<20
		deleteTargets(r)
		want, _ := still(t, r, scene)
		gpu.Faults.Fill, gpu.MaxDrawPixels = 0x3C, 2500
		deleteTargets(r)
		if got, _ := still(t, r, scene); difference(got, want, nil) != 0 {
			t.Errorf("%s: they differ by %g", name, difference(got, want, nil))
		}
	}
}

func TestFramesAreMeasured(t *testing.T) {
	r, scene := newTestRenderer(t), shot{altitude: 100, pitch: -90}.of(plainPlanet(t, nil))
	r.scene.unpaced, scene.Options.Moving = false, true
	for range 6 { // those that compile shaders do not count
		scene.Options.Time++
		drawFrame(r, scene)
	}
	if p := r.scene.pacing.of(&scene.Options); p.level == halfScale && (p.frames == 0 || p.costs[0] <= 0) {
		t.Errorf("the pacer has %+v", *p)
	}
}

func TestADescentCompilesNothingAfterWarmingUp(t *testing.T) {
	if os.Getenv("GALLIUM_NOOP") == "" {
		t.Skip("make test-graphics runs it, on a driver that compiles quickly")
	}
	planet := plainPlanet(t, func(p *terrain.Planet) {
		trees := setting.New[terrain.Foliage]()
		trees.Mesh, trees.Density = "builtin:conifer", 20
		p.Biomes[0].Foliage = []terrain.Foliage{trees}
	})
	r := newTestRenderer(t)
	flyTo := func(altitude float64) *Scene {
		scene := shot{altitude: altitude, pitch: -70}.of(planet)
		scene.Options.Moving = true
		drawFrame(r, scene)
		xtest.Do(func() { _, _ = r.scene.streamer.Settle(t.Context(), scene.Planets, streamView(scene)) })
		drawFrame(r, scene)
		scene.Options.Moving = false
		drawUntilIdle(t, r, scene, nil)
		return scene
	}
	start := flyTo(60_000)
	xtest.Do(func() {
		for r.WarmUp(start) {
		}
	})
	compiled := maps.Clone(r.programs.linked)
	for _, altitude := range []float64{12_000, 2000, 300, 15} {
		flyTo(altitude)
	}
	if len(r.scene.foliage.impostors.textures) < 2 {
		t.Error("the descent showed no trees")
	}
	for variant := range r.programs.linked {
		if compiled[variant].Program == nil {
			t.Errorf("the descent compiled %s", variant)
		}
	}
}

func TestAGestureCompilesNothingAfterWarmingUp(t *testing.T) {
	r, scene := newTestRenderer(t), shot{altitude: 100, pitch: -30}.of(plainPlanet(t, nil))
	xtest.Do(func() { _, _ = r.scene.streamer.Settle(t.Context(), scene.Planets, streamView(scene)) }) // drawUntilIdle does what is left
	want, _ := drawUntilIdle(t, r, scene, nil)
	xtest.Do(func() {
		for r.WarmUp(scene) && r.scene.warmUp.casesDone < len(gestureCases) {
		}
	})
	if got, _ := drawFrame(r, scene); difference(got, want, nil) != 0 {
		t.Error("warming up changed the picture")
	}
	// llvmpipe would compile again for a texture that differs in this from those of a window.
	isPowerOfTwo := func(n int) bool { return bits.OnesCount(uint(n)) == 1 }
	s := r.scene
	if isPowerOfTwo(s.warmUpTargets.color.Width) || isPowerOfTwo(s.warmUpTargets.clouds.Width) ||
		isPowerOfTwo(s.warmUpTargets.cloudShadows.Width) != isPowerOfTwo(Low.preset().cloudShadowSize) ||
		isPowerOfTwo(s.warmUpShadows.target.Height) != isPowerOfTwo(Low.preset().shadowSize) {
		t.Error("the sides of the warm-up's targets are powers of two where a window's are not, or the reverse")
	}
	compiled := len(r.programs.linked)
	for _, scene.Options.Clouds = range []bool{true, false} {
		for _, scene.Options.Moving = range []bool{true, false} {
			drawFrame(r, scene)
		}
	}
	if more := len(r.programs.linked) - compiled; more > 0 {
		t.Errorf("%d more shaders were compiled", more)
	}
}

func TestRecoveringFromADeviceThatFails(t *testing.T) {
	for name, test := range map[string]struct {
		faults gpu.SimulatedFaults
		start  Quality
		view   View // at the end; "" if nothing can be drawn
		scale  float64
	}{
		"lighting refused":  {gpu.SimulatedFaults{RefusedText: "#define SSR_STEPS"}, Medium, Height, 1},
		"all refused":       {gpu.SimulatedFaults{RefusedText: "void main"}, Low, "", 0},
		"too little memory": {gpu.SimulatedFaults{MaxTargetPixels: 450_000}, Low, Height, 0.5},
	} {
		r, scene := newTestRenderer(t), shot{altitude: 100, pitch: -90}.of(plainPlanet(t, nil))
		gpu.Faults, scene.Options.Quality = test.faults, test.start
		if test.faults.MaxTargetPixels > 0 {
			scene.Viewport, scene.Options.View = image.Rect(0, 0, 1000, 500), Height
		}
		failures, possible := 0, true
		var stats Stats
		for possible {
			if _, stats = drawFrame(r, scene); r.Err() == nil {
				break
			}
			failures++
			xtest.Do(func() { possible = r.Recover(scene) })
		}
		if o := scene.Options; failures == 0 || possible != (test.view != "") || possible && (o.View != test.view || o.Quality != Low || stats.Scale != test.scale) {
			t.Errorf("%s: after %d failures it draws %s on %s at scale %v: %v", name, failures, o.View, o.Quality, stats.Scale, possible)
		}
	}
}

func TestAStillIsDrawnInTheTilesThatMemoryAllows(t *testing.T) {
	r, scene := newTestRenderer(t), withView(shot{altitude: 100, pitch: -20}.of(plainPlanet(t, nil)), Normals)
	scene.Viewport = image.Rect(0, 0, 1200, 100)
	want, _ := still(t, r, scene)
	deleteTargets(r)
	gpu.Faults.MaxTargetPixels = 1100 * 100
	if got, _ := still(t, r, scene); difference(got, want, nil) > 0.1 {
		t.Errorf("they differ by %g", difference(got, want, nil))
	}
	deleteTargets(r)
	gpu.Faults.MaxTargetPixels = 1
	xtest.Do(func() {
		if _, _, err := r.Still(t.Context(), scene); !errors.Is(err, gpu.ErrOutOfMemory) {
			t.Errorf("with no memory at all: %v", err)
		}
	})
}

func TestOnlyPackageGPUChangesTheStateThatItMirrors(t *testing.T) {
	mirrored := regexp.MustCompile(`\bgl\.(Enable|Disable|Scissor|UseProgram|Uniform\w+|ActiveTexture|Bind(Texture|Buffer|VertexArray))\(`)
	files, _ := filepath.Glob("*.go")
	for _, name := range files {
		if text, err := os.ReadFile(name); err != nil || mirrored.Match(text) {
			t.Errorf("%s calls %s) itself; error %v", name, mirrored.Find(text), err)
		}
	}
}
