//go:build cgo

package render

import (
	"fmt"
	"image"
	"math"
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
	classFloor = class{"hull", 0.75}

	classDefines = func() (defines []string) {
		for _, c := range []class{classSky, classLand, classWater, classFloor} {
			defines = append(defines, fmt.Sprintf("CLASS_%s %g", c.name, c.depth))
		}
		return defines
	}()
)

// shadingSteps light the surfaces into f.picture. The worlds beyond the nearest are laid over each other in linear light
// first, and show through the nearest's sky.
func (f *frame) shadingSteps() (steps []step) {
	role := "ALONE"
	for _, w := range slices.Backward(f.worlds[1:]) {
		reach := w.air.top()
		if clouds := f.cloudsOf(w); clouds != nil {
			reach = max(reach, clouds.top())
		}
		area := f.lens.bounds(w.ball(reach))
		if area.Empty() {
			continue
		}
		if role == "ALONE" {
			steps = append(steps, func() {
				f.behind.Use(f.lens.size.X, f.lens.size.Y)
				gl.ClearBufferfv(gl.COLOR, 0, &(&Color{0, 0, 0, 1})[0])
			})
			role = "OVER_BACKGROUND"
		}
		steps = append(steps, f.worldSteps(w, f.behind, area, "BACKGROUND")...)
	}
	return append(steps, f.worldSteps(f.worlds[0], f.picture, image.Rectangle{Max: f.lens.size}, role)...)
}

// lighting is what the passes that shade one world have to reckon with.
type lighting struct {
	world           *world
	clouds          *cloudLayer // or nil
	shadowed, lakes bool
	role            string // BACKGROUND, OVER_BACKGROUND or ALONE
}

// defines returns those that matter to a pass. Each new list costs the compiling of a shader, and a stutter with it.
func (l *lighting) defines(f *frame, pass string) []string {
	w, defines := l.world, slices.Concat(classDefines, f.effort.defines(f.hasty && (pass == "land" || pass == "water" || pass == "sky")))
	define := func(name string, wanted bool, passes ...string) {
		if wanted && slices.Contains(passes, pass) {
			defines = append(defines, name)
		}
	}
	lookedThrough := l.clouds != nil && (w.curvature < 0 || max(w.height, w.High) > l.clouds.base)
	define(l.role, l.role == "BACKGROUND", "land", "water", "hull")
	define(l.role, true, "sky")
	define("CLOUDS", l.clouds != nil, "sky", "land", "water")
	define("ABOVE_CLOUDS", lookedThrough, "land", "water")
	define(f.shadows.define(), l.shadowed, "land", "water")
	define("LAKES", l.lakes, "classify", "water")
	define("UNDERWATER", w.submerged, "classify", "sky", "land", "water")
	define("HULL", w.showsUnderside(), "classify", "hull")
	define("RIM_WALL", l.walled(), "classify", "hull")
	define(chartDefine(w.Shape), l.walled(), "classify", "hull")
	return defines
}

// walled reports whether the edge of a ring or disc shows. The far planet's maps give its height.
func (l *lighting) walled() bool { return l.world.pastRim > 0 && l.world.FarPlanet != nil }

// use makes the program of a pass current, with all its inputs.
func (l *lighting) use(f *frame, vertex, pass string) *gpu.Program {
	p := f.use(l.world, vertex, pass+".frag", l.defines(f, pass)...)
	if l.clouds != nil {
		l.clouds.apply(p, l.world)
		p.Texture("uClouds", f.clouds.Colors[0])
		p.Texture("uCloudDistances", f.clouds.Colors[1])
		p.Texture("uCloudShadows", f.cloudShadows.Colors[0])
	}
	if l.shadowed {
		f.shadows.apply(p)
	}
	if l.lakes {
		p.Texture("uLakes", f.lakes.Colors[0])
	}
	if l.walled() {
		l.world.far.follow(l.world.FarPlanet)
		l.world.far.applyMaps(p, l.world.Shape)
	}
	if l.role == "OVER_BACKGROUND" {
		p.Texture("uBackgroundWorlds", f.behind.Colors[0])
	}
	f.applyLight(p, l.world)
	return p
}

// worldSteps light one world in an area of a target.
func (f *frame) worldSteps(w *world, into *gpu.Target, area image.Rectangle, role string) []step {
	l := &lighting{world: w, clouds: f.cloudsOf(w), shadowed: w == f.worlds[0] && f.shadows.strength > 0, lakes: w.hasLakes(), role: role}
	steps := []step{func() {
		f.fillSkylight(w)
		f.fillSkyView(w)
		if l.lakes {
			f.drawLakes(w)
		}
		if l.clouds != nil {
			f.fillClouds(w, l.clouds, area)
		}
	}}
	for _, share := range f.parts() {
		if band := share.band(f.lens.size).Intersect(area); !band.Empty() {
			steps = append(steps, func() { f.shade(l, into, band) })
		}
	}
	return steps
}

func (f *frame) shade(l *lighting, into *gpu.Target, area image.Rectangle) {
	w := l.world
	into.Use(f.lens.size.X, f.lens.size.Y)
	defer gpu.With(gl.DEPTH_TEST, gl.SCISSOR_TEST)()
	gl.Scissor(box(area))
	gl.ClearBufferfv(gl.DEPTH, 0, new(float32(classSky.depth)))
	gl.Scissor(box(area.Intersect(f.lens.bounds(w.ball(w.air.top())))))
	gl.DepthFunc(gl.ALWAYS)
	gl.ColorMask(false, false, false, false)
	l.use(f, "fullscreen.vert", "classify")
	f.cover()
	gl.ColorMask(true, true, true, true)

	gl.Scissor(box(area))
	gl.DepthFunc(gl.EQUAL)
	gl.DepthMask(false)
	defer gl.DepthMask(true)
	if into == f.behind {
		defer gpu.With(gl.BLEND)()
		gl.BlendFuncSeparate(gl.ONE, gl.SRC_ALPHA, gl.ZERO, gl.SRC_ALPHA)
	}
	classes := []class{classSky, classLand}
	if w.Settings.SeaLevel != nil || l.lakes || w.submerged || w.showsFarPlanet() {
		classes = append(classes, classWater)
	}
	if w.showsUnderside() {
		classes = append(classes, classFloor)
	}
	nearestHole := min(max(f.undersideOf(w).beyond, 0), math.MaxFloat32)
	for _, c := range classes {
		p := l.use(f, "lighting.vert", c.name)
		p.Float("uClassDepth", c.depth)
		p.Float("uNearestHole", nearestHole)
		if c == classWater && f.effort.mirrorSteps > 0 {
			f.smoothed.CopyOf(into)
			p.Texture("uSceneColor", f.smoothed.Colors[0])
		}
		f.cover()
	}
}

// applyLight sets the uniforms of lighting.glsl.
func (f *frame) applyLight(p *gpu.Program, w *world) {
	f.applySurfaces(p)
	p.Texture("uSkyView", f.skyView.Colors[0])
	p.Float("uExposure", f.worlds[0].air.exposure())
	p.Bool("uWorkLight", f.options.WorkLight)
	setVec(p, "uWaterTint", w.materials.waterTint)
}

func (f *frame) applySurfaces(p *gpu.Program) {
	p.Texture("uGBufferSurface", f.surfaces.Colors[0])
	p.Texture("uGBufferMaterial", f.surfaces.Colors[1])
}

// showData puts the colours of a data view into f.picture.
func (f *frame) showData() {
	f.picture.Use(f.lens.size.X, f.lens.size.Y)
	p := f.programs.use("fullscreen.vert", "unlit.frag")
	f.lens.apply(p)
	f.applySurfaces(p)
	p.Float("uBackground", 0.055, 0.06, 0.075)
	if f.options.View == Coverage {
		p.Float("uBackground", 0, 0, 0)
	}
	p.Bool("uHillshade", slices.Contains([]View{Biomes, Levels, Wireframe, Posts}, f.options.View))
	f.cover()
}

// drawContours draws lines of equal height over the nearest world in f.picture.
func (f *frame) drawContours() {
	defer gpu.With(gl.BLEND)()
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	p := f.use(f.worlds[0], "fullscreen.vert", "contours.frag")
	f.applySurfaces(p)
	p.Float("uInterval", f.options.Contours)
	f.cover()
}
