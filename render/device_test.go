//go:build cgo

package render

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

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
	r, terra := newTestRenderer(t), preset(t, "terra")
	defer func(usual int) { gpu.MaxDrawPixels = usual }(gpu.MaxDrawPixels)
	coast := shot{at: terrain.Place{-30, 10}, altitude: 400, heading: 110, pitch: -5}.of(terra...)
	coast.Options.Quality, coast.Options.Foliage = Medium, false
	for name, scene := range map[string]*Scene{"coast": coast, "far planet": shot{altitude: 40000, pitch: -90}.of(terra...)} {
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

func TestOnlyPackageGPUChangesTheStateThatItMirrors(t *testing.T) {
	mirrored := regexp.MustCompile(`\bgl\.(Enable|Disable|Scissor|UseProgram|Uniform\w+|ActiveTexture|Bind(Texture|Buffer|VertexArray))\(`)
	files, _ := filepath.Glob("*.go")
	for _, name := range files {
		if text, err := os.ReadFile(name); err != nil || mirrored.Match(text) {
			t.Errorf("%s calls %s) itself; error %v", name, mirrored.Find(text), err)
		}
	}
}
