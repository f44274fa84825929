//go:build cgo

package render

import (
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/render/internal/gpu"
)

// class is what a pixel shows of one world. Each is shaded by a pass of its own, which its depth picks out.
type class struct {
	name  string
	depth float64
}

var (
	classSky   = class{"sky", 0.125}
	classLand  = class{"land", 0.25}
	classWater = class{"water", 0.5}
	classFloor = class{"floor", 0.75}

	classDefines = func() (defines []string) {
		for _, c := range []class{classSky, classLand, classWater, classFloor} {
			defines = append(defines, fmt.Sprintf("CLASS_%s %g", c.name, c.depth))
		}
		return defines
	}()
)

// shade lights the surfaces into f.picture. The worlds beyond the nearest are laid over each other in linear light
// first, and show through the nearest's sky.
func (f *frame) shade() {
	others := false
	for _, w := range slices.Backward(f.worlds[1:]) {
		reach := w.air.top()
		if clouds := f.cloudsOf(w); clouds != nil {
			reach = max(reach, clouds.top())
		}
		area := f.lens.bounds(w.ball(reach))
		if area.Empty() {
			continue
		}
		if !others {
			f.behind.Use(f.lens.size.X, f.lens.size.Y)
			gl.ClearBufferfv(gl.COLOR, 0, &(&Color{0, 0, 0, 1})[0])
			others = true
		}
		f.shadeWorld(w, f.behind, area, "BEHIND")
	}
	var defines []string
	if others {
		defines = append(defines, "OTHER_WORLDS")
	}
	f.shadeWorld(f.worlds[0], f.picture, image.Rectangle{Max: f.lens.size}, defines...)
}

func (f *frame) shadeWorld(w *world, into *gpu.Target, area image.Rectangle, defines ...string) {
	f.fillSkylight(w)
	f.fillSkyView(w)
	defines = append(append(defines, classDefines...), f.effort.defines...)
	define := func(name string, wanted bool) {
		if wanted {
			defines = append(defines, name)
		}
	}
	clouds := f.cloudsOf(w)
	if clouds != nil {
		f.fillClouds(w, clouds, area)
	}
	shadowed := into == f.picture && f.shadowed
	lakes := f.drawLakes(w)
	define("CLOUDS", clouds != nil)
	define("ABOVE_CLOUDS", clouds != nil && (w.curvature < 0 || w.height > clouds.base || w.High > clouds.base))
	define(f.shadows.define(), shadowed)
	define("LAKES", lakes)
	define("UNDERWATER", w.submerged)
	define("FLOOR", w.showsUnderside())

	into.Use(f.lens.size.X, f.lens.size.Y)
	defer gpu.With(gl.DEPTH_TEST, gl.SCISSOR_TEST)()
	gl.Scissor(box(area))
	use := func(vertex, fragment string) *gpu.Program {
		p := f.use(w, vertex, fragment, defines...)
		if clouds != nil {
			clouds.apply(p, w)
			p.Texture("uClouds", f.clouds.Colors[0])
			p.Texture("uCloudDistances", f.clouds.Colors[1])
			p.Texture("uCloudShadows", f.cloudShadows.Colors[0])
		}
		if shadowed {
			f.shadows.apply(p, w)
		}
		if lakes {
			p.Texture("uLakes", f.lakes.Colors[0])
		}
		if into == f.picture && f.behind.Colors != nil {
			p.Texture("uBehind", f.behind.Colors[0])
		}
		f.applyLight(p, w)
		return p
	}

	gl.DepthFunc(gl.ALWAYS)
	gl.ColorMask(false, false, false, false)
	use("screen.vert", "classify.frag")
	f.cover()
	gl.ColorMask(true, true, true, true)

	gl.DepthFunc(gl.EQUAL)
	gl.DepthMask(false)
	defer gl.DepthMask(true)
	if into == f.behind {
		defer gpu.With(gl.BLEND)()
		gl.BlendFuncSeparate(gl.ONE, gl.SRC_ALPHA, gl.ZERO, gl.SRC_ALPHA)
	}
	classes := []class{classSky, classLand, classWater}
	if w.showsUnderside() {
		classes = append(classes, classFloor)
	}
	for _, c := range classes {
		use("shade.vert", c.name+".frag").Float("uClassDepth", c.depth)
		f.cover()
	}
}

// applyLight sets the uniforms of shade.glsl.
func (f *frame) applyLight(p *gpu.Program, w *world) {
	f.applySurfaces(p)
	p.Texture("uSkyView", f.skyView.Colors[0])
	p.Float("uExposure", f.worlds[0].air.exposure())
	p.Bool("uWorkLight", f.options.WorkLight)
	setVec(p, "uWaterTint", w.materials.waterTint)
	p.Float("uNightLight", 0.006, 0.009, 0.016)
	if w.curvature < 0 { // the sunlit arch is far brighter than the stars
		p.Float("uNightLight", 0.03, 0.04, 0.05)
	}
}

func (f *frame) applySurfaces(p *gpu.Program) {
	p.Texture("uSurfaces", f.surfaces.Colors[0])
	p.Texture("uCoats", f.surfaces.Colors[1])
}

// showData puts the colours of a data view into f.picture.
func (f *frame) showData() {
	f.picture.Use(f.lens.size.X, f.lens.size.Y)
	p := f.programs.use("screen.vert", "unlit.frag")
	f.lens.apply(p)
	f.applySurfaces(p)
	p.Float("uBackground", 0.055, 0.06, 0.075)
	if f.options.View == Coverage {
		p.Float("uBackground", 0, 0, 0)
	}
	p.Bool("uRelief", slices.Contains([]View{Biomes, Levels, Wireframe, Posts}, f.options.View))
	f.cover()
}

// drawContours draws lines of equal height over the nearest world in f.picture.
func (f *frame) drawContours() {
	defer gpu.With(gl.BLEND)()
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	p := f.use(f.worlds[0], "screen.vert", "contours.frag")
	f.applySurfaces(p)
	p.Float("uInterval", f.options.Contours)
	f.cover()
}
