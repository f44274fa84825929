//go:build cgo

package render

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/render/internal/gpu"
)

// pixelClass is what a pixel shows of one world. classify.frag writes the class's depth, and each class has a lighting
// pass, name.frag, that a GL_EQUAL depth test confines to its pixels.
type pixelClass struct {
	name  string
	depth float64
}

var (
	classSky   = pixelClass{"sky", 0.125}
	classLand  = pixelClass{"land", 0.25}
	classRiver = pixelClass{"river", 0.375} // land that a river covers, wholly or in part
	classWater = pixelClass{"water", 0.5}
	classHull  = pixelClass{"hull", 0.75}

	classDefines = func() (defines []string) {
		for _, c := range []pixelClass{classSky, classLand, classRiver, classWater, classHull} {
			defines = append(defines, fmt.Sprintf("CLASS_%s %g", c.name, c.depth))
		}
		return defines
	}()
)

// lightingSteps returns the steps that light the G-buffer into f.color. All worlds but the nearest are first composited
// back to front in linear light, into f.background, which shows through the nearest world's sky.
func (f *frame) lightingSteps() (steps []step) {
	role := "ALONE"
	for _, w := range slices.Backward(f.worlds[1:]) {
		top := w.atmosphere.top()
		if clouds := f.cloudsOf(w); clouds != nil {
			top = max(top, clouds.top())
		}
		area := f.camera.screenBounds(w.bounds(top))
		if area.Empty() {
			continue
		}
		if role == "ALONE" {
			steps = append(steps, func() {
				f.background.Use(f.camera.size.X, f.camera.size.Y)
				gl.ClearBufferfv(gl.COLOR, 0, &(&Color{0, 0, 0, 1})[0])
			})
			role = "OVER_BACKGROUND"
		}
		steps = append(steps, f.worldSteps(w, f.background, area, "BACKGROUND")...)
	}
	return append(steps, f.worldSteps(f.worlds[0], f.color, image.Rectangle{Max: f.camera.size}, role)...)
}

// lightingState selects the shader variants and inputs of one world's lighting passes.
type lightingState struct {
	world           *world
	clouds          *cloudLayer // or nil
	shadowed, lakes bool
	holes           bool   // the walls of cutouts are drawn
	role            string // BACKGROUND, OVER_BACKGROUND or ALONE
}

// defines returns the defines of a pass, and only those that it reads: each new combination compiles a shader, which
// stalls a frame.
func (l *lightingState) defines(f *frame, pass string) []string {
	if pass == "river" {
		pass = "water"
	}
	fewerOctaves := f.draft && (pass == "land" || pass == "water" || pass == "sky")
	const room = 32
	w, defines := l.world, append(append(make([]string, 0, room), classDefines...), f.quality.defines(fewerOctaves)...)
	define := func(name string, wanted bool, passes ...string) {
		if wanted && slices.Contains(passes, pass) {
			defines = append(defines, name)
		}
	}
	aboveClouds := l.clouds != nil && (w.curvature < 0 || max(w.cameraHeight, w.High) > l.clouds.base)
	define(l.role, l.role == "BACKGROUND", "land", "water", "hull")
	define(l.role, true, "sky")
	define("CLOUDS", l.clouds != nil, "sky", "land", "water")
	define("ABOVE_CLOUDS", aboveClouds, "land", "water")
	define(f.shadows.define(), l.shadowed, "land", "water")
	hasMaps := len(w.palette.sets) > 0
	define("MAPS", hasMaps, "land")
	define("MAP_BLENDING", hasMaps && f.quality.blendsMaps, "land")
	define("ADAPTS", true, "land")
	define("HOLES", l.holes, "land")
	define("MODELS", w.hasModels, "land")
	define("ANISOTROPIC", hasMaps && f.anisotropic, "land")
	define("LAKES", l.lakes, "classify", "water")
	define("RIVERS", w.hasRivers(), "classify", "land", "water")
	define("UNDERWATER", w.submerged, "classify", "sky", "land", "water")
	define("HULL", w.showsUnderside(), "classify", "hull")
	define("RIM_WALL", l.showsRimWall(), "classify", "hull")
	define(atlasDefine(w.Shape), l.showsRimWall(), "classify", "hull")
	return defines
}

// showsRimWall reports whether the cut edge of a ring or disc is visible. Its height comes from the far planet's maps.
func (l *lightingState) showsRimWall() bool { return l.world.pastRim > 0 && l.world.FarPlanet != nil }

// use makes the program of a pass current, with all its inputs.
func (l *lightingState) use(f *frame, vertex, pass string) *gpu.Program {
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
	if l.world.hasRivers() {
		f.applyRivers(p)
		p.Float("uCurvatureAngle", cmp.Or(f.quality.stream.NormalMapPixels, 0.5*f.quality.stream.PostPixels)*f.fullSizePixelSlope)
	}
	if l.showsRimWall() {
		l.world.far.upload(l.world.FarPlanet)
		l.world.far.applyMaps(p, l.world.Shape)
	}
	if f.quality.ssrSteps > 0 && (pass == classWater.name || pass == classRiver.name) {
		p.Texture("uSceneColor", f.reflected.Colors[0])
	}
	if l.role == "OVER_BACKGROUND" {
		p.Texture("uBackgroundWorlds", f.background.Colors[0])
	}
	f.applyLighting(p, l.world)
	return p
}

// worldSteps returns the steps that light one world in an area of a target: first its lookup tables, lakes, rivers and
// clouds, then each class of its pixels in bands.
func (f *frame) worldSteps(w *world, into *gpu.Target, area image.Rectangle, role string) []step {
	shadowed := w == f.worlds[0] && f.shadows.strength > 0
	l := &lightingState{world: w, clouds: f.cloudsOf(w), shadowed: shadowed, lakes: w.hasLakes() || w.hasRivers(), role: role}
	l.holes = f.quality.caveWalls && !w.underground && w.showsUnderside()
	steps := []step{func() {
		f.renderSkyIrradiance(w)
		f.renderSkyView(w)
		if l.lakes {
			f.drawLakes(w)
		}
		if w.hasRivers() {
			f.drawRivers(w)
		}
		if l.clouds != nil {
			f.renderClouds(w, l.clouds, area)
		}
	}}
	inBands := func(do func(band image.Rectangle)) {
		for _, p := range f.parts() {
			if band := p.band(f.camera.size).Intersect(area); !band.Empty() {
				steps = append(steps, func() { do(band) })
			}
		}
	}
	shade := func(c pixelClass) { inBands(func(band image.Rectangle) { f.shade(l, c, into, band) }) }
	steps = append(steps, func() { f.classify(l, into, area) })
	shade(classSky)
	shade(classLand)
	if w.showsUnderside() {
		shade(classHull)
	}
	if w.Settings.Sea() != nil || l.lakes || w.submerged || w.showsFarPlanet() {
		if f.quality.ssrSteps > 0 {
			steps = append(steps, func() {
				into.Use(f.camera.size.X, f.camera.size.Y)
				f.reflected.CopyOf(into)
			})
		}
		shade(classWater)
	}
	if w.hasRivers() {
		shade(classRiver)
	}
	return steps
}

// classify writes the class of each pixel in an area as its depth.
func (f *frame) classify(l *lightingState, into *gpu.Target, area image.Rectangle) {
	w := l.world
	into.Use(f.camera.size.X, f.camera.size.Y)
	defer gpu.With(gl.DEPTH_TEST, gl.SCISSOR_TEST)()
	gpu.Scissor(area)
	gl.ClearBufferfv(gl.DEPTH, 0, new(float32(classSky.depth)))
	if into != f.background && f.quality.ssrSteps > 0 { // reflection.glsl knows an unlit pixel by this
		gl.ClearBufferfv(gl.COLOR, 0, &new(Color)[0])
	}
	gpu.Scissor(area.Intersect(f.camera.screenBounds(w.bounds(w.atmosphere.top()))))
	gl.DepthFunc(gl.ALWAYS)
	gl.ColorMask(false, false, false, false)
	l.use(f, "fullscreen.vert", "classify")
	f.drawFullScreen()
	gl.ColorMask(true, true, true, true)
}

// shade runs the lighting pass of one class in an area. The land's pass also lights the land beneath rivers, which their
// own pass blends over.
func (f *frame) shade(l *lightingState, c pixelClass, into *gpu.Target, area image.Rectangle) {
	into.Use(f.camera.size.X, f.camera.size.Y)
	defer gpu.With(gl.DEPTH_TEST, gl.SCISSOR_TEST)()
	gpu.Scissor(area)
	gl.DepthFunc(gl.EQUAL)
	gl.DepthMask(false)
	defer gl.DepthMask(true)
	switch {
	case c == classRiver:
		defer gpu.With(gl.BLEND)()
		gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	case into == f.background:
		defer gpu.With(gl.BLEND)()
		gl.BlendFuncSeparate(gl.ONE, gl.SRC_ALPHA, gl.ZERO, gl.SRC_ALPHA)
	}
	p := l.use(f, "lighting.vert", c.name)
	p.Float("uClassDepth", c.depth)
	p.Float("uNearestHole", min(max(f.undersideOf(l.world).beyond, 0), math.MaxFloat32))
	f.drawFullScreen()
	if c == classLand && l.world.hasRivers() {
		p.Float("uClassDepth", classRiver.depth)
		f.drawFullScreen()
	}
}

// applyLighting sets the uniforms of lighting.glsl.
func (f *frame) applyLighting(p *gpu.Program, w *world) {
	f.applyGBuffer(p)
	f.applyCover(p, w)
	p.Texture("uSkyView", f.skyView.Colors[0])
	p.Float("uExposure", f.worlds[0].atmosphere.exposure())
	p.Bool("uWorkLight", f.options.WorkLight)
	setVec(p, "uWaterTint", w.biomeLooks.waterTint)
}
