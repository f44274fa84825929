//go:build cgo

package render

import (
	"image"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/testing/xtest"
	"example.com/planetview/shaders"
	"example.com/planetview/terrain"
)

// variantScenes returns scenes that between them have every shape, and everything that selects a shader.
func variantScenes(t *testing.T) []*Scene {
	terra, drained := preset(t, "terra")[0], drainedPlanet(t)
	edited := func(shape terrain.ShapeKind) func(*terrain.Planet) {
		return func(p *terrain.Planet) { p.Shape, p.SeaLevel = shape, new(20.0) }
	}
	lake := func() *brushes.Brush {
		return stamp(900, func(b *brushes.Brush) { b.AffectHeight, b.WaterLevel = false, new(30.0) })
	}
	moon := plainPlanet(t, func(p *terrain.Planet) { p.Position[0] = 15000 })
	scenes := []*Scene{
		shot{at: terrain.Place{4.3, 0}, altitude: 2, heading: 42}.of(terra),
		shot{altitude: 40000, pitch: -90}.of(terra, moon),
		overRiver(t, drained, interval{0, 0.01}).from(30).of(drained),
	}
	for _, shape := range []terrain.ShapeKind{terrain.Sphere, terrain.Ring, terrain.Flat} {
		planet := plainPlanet(t, edited(shape), lake())
		for _, altitude := range []float64{5, 300, 40000} {
			scenes = append(scenes, shot{altitude: altitude, pitch: -60}.of(planet))
		}
	}
	scenes[0].Viewport = image.Rect(0, 0, 640, 360) // or all its plants would be impostors
	for _, scene := range scenes[1:] {
		scene.Viewport = image.Rect(0, 0, 64, 48)
	}
	return scenes
}

var shaderSwitch = regexp.MustCompile(`(?:#ifn?def |defined\()(\w+)`)

// TestShaderVariantsAreValidGLSL gives the reference compiler each variant that the scenes use, in every quality and view
// and with all that WarmUp adds. Where a program has a switch that none of those turned on, it gets one with that too.
func TestShaderVariantsAreValidGLSL(t *testing.T) {
	validator := os.Getenv("PLANETVIEW_GLSLANG")
	if validator == "" {
		t.Skip("make test-graphics runs it")
	}
	r := newTestRenderer(t)
	r.scene.software, r.scene.pacing = false, newPacing()
	for _, scene := range variantScenes(t) {
		scene.Options.Contours = 100
		scene.Options.Tint = &Tint{Planet: scene.Planets[0], Size: 1, Coverage: []uint8{255}, Core: 1, Extent: 1}
		for _, scene.Options.Quality = range Qualities() {
			still(t, r, scene)
			drawUntilIdle(t, r, scene, nil)
			xtest.Do(func() {
				for r.WarmUp(scene) {
				}
			})
		}
		scene.Options.Quality = Low
		for _, scene.Options.View = range Views() {
			still(t, r, scene)
		}
	}

	variants := map[[2]string][][]string{} // the defines, by vertex and fragment shader
	for _, key := range slices.Sorted(maps.Keys(r.programs.linked)) {
		parts := strings.SplitN(key, " ", 3)
		variants[[2]string(parts)] = append(variants[[2]string(parts)], strings.FieldsFunc(parts[2], func(c rune) bool { return c == ',' }))
	}
	unused, _ := filepath.Glob("../shaders/*.frag")
	folder, count := t.TempDir(), 0
	for files, list := range variants {
		unused = slices.DeleteFunc(unused, func(path string) bool { return filepath.Base(path) == files[1] })
		for _, defines := range slices.Concat(list, withOtherSwitches(files, list)) {
			for _, name := range files {
				source, _ := shaders.Source(name, defines...)
				if err := os.WriteFile(filepath.Join(folder, name), []byte(source), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			command := exec.CommandContext(t.Context(), validator, "-l", files[0], files[1])
			command.Dir = folder
			if out, err := command.CombinedOutput(); err != nil {
				t.Errorf("%v with %q: %v\n%s", files, defines, err, out)
			}
			count++
		}
	}
	if t.Logf("%d variants of %d programs", count, len(variants)); len(unused) > 0 {
		t.Errorf("no scene uses %v", unused)
	}
}

// withOtherSwitches returns a program's variant with the most defines, plus in turn each switch that no variant has.
func withOtherSwitches(files [2]string, variants [][]string) (more [][]string) {
	fullest := slices.MaxFunc(variants, func(a, b []string) int { return len(a) - len(b) })
	seen := map[string]bool{}
	for _, define := range slices.Concat(variants...) {
		seen[strings.Fields(define)[0]] = true
	}
	for _, name := range files {
		source, _ := shaders.Source(name)
		for _, match := range shaderSwitch.FindAllStringSubmatch(source, -1) {
			switch name := match[1]; {
			case seen[name] || strings.Contains(source, "#define "+name) || strings.HasPrefix(name, "ATLAS_"):
			case name == "RIM_WALL": // it needs the atlas of a shape with a rim
				seen[name], more = true, append(more, append(slices.Clip(fullest), name, "ATLAS_ring"), append(slices.Clip(fullest), name, "ATLAS_flat"))
			default:
				seen[name], more = true, append(more, append(slices.Clip(fullest), name))
			}
		}
	}
	return more
}
