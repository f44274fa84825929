//go:build cgo

package render

import (
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// world is the renderer's state for one planet of any shape: its GPU resources, which last between frames, and its
// relation to this frame's camera.
type world struct {
	biomeLooks       biomeLooks
	palette          palette
	far              farPlanet
	field            fieldAtlas
	tint             tintTexture
	cloudiness       cloudiness
	skyIrradiance    *gpu.Target
	skyIrradianceKey terrain.Sky

	*stream.PlanetFrame
	index     int         // identifies its pixels in the G-buffer
	cameraPos terrain.Vec // the camera, in the planet's space
	smoothSurface
	atmosphere atmosphere

	datum       float64 // the sea's height, or on a dry world one below all ground
	waterLevel  float64 // the height of the sea, or of the lake that the camera is in
	submerged   bool
	hasModels   bool // foliage or props, in view or not, so that no shader is compiled when the first one shows
	underground bool // the camera is under the ground; only tested on a world with holes

	assumesEdits bool // it is lit as if it had a lake and a hole, to compile those shaders

	occluded map[stream.Buffer]blockSet // empty on a GPU, which draws blocks faster than they can be culled
}

func newWorld() *world {
	return &world{far: newFarPlanet(), cloudiness: newCloudiness(), skyIrradiance: gpu.NewTarget(gpu.Linear, gpu.RGBA16F)}
}

func (w *world) delete() {
	w.biomeLooks.delete()
	w.palette.delete()
	w.far.delete()
	w.field.delete()
	w.cloudiness.delete()
	w.tint.texture.Delete()
	w.skyIrradiance.Delete()
}

// update prepares the world for a frame.
func (w *world) update(index int, planet *ground.Planet, f *stream.PlanetFrame, scene *Scene) {
	w.hasModels = len(f.Foliage) > 0 || planet.Snapshot().PropCount() > 0 ||
		slices.ContainsFunc(f.Settings.Biomes, func(b terrain.Biome) bool { return len(b.Foliage) > 0 })
	w.PlanetFrame, w.index, w.assumesEdits = f, index, false
	w.cameraPos = scene.Camera.Position.Sub(vector.Of(f.Settings.Position))
	w.smoothSurface = newSmoothSurface(f.Shape, w.cameraPos)

	w.datum = 1000 * (math.Floor(f.Low/1000) - 1)
	if sea := f.Settings.Sea(); sea != nil {
		w.datum = *sea
	}
	w.waterLevel = w.datum
	if w.hasLakes() && f.Shape.Contains(w.anchor) {
		if here := planet.Snapshot().Sample(f.Shape.Place(w.anchor)); here.HasWater && w.cameraHeight < here.Water {
			w.waterLevel = here.Water
		}
	}
	w.submerged = w.cameraHeight < w.waterLevel && w.cameraHeight > w.hullHeight() && f.Shape.Contains(w.anchor) &&
		(f.Settings.Sea() != nil || w.waterLevel != w.datum)
	w.underground = slices.ContainsFunc(f.Chunks, hasHoles) && f.Shape.Contains(w.anchor) &&
		w.cameraHeight < planet.Snapshot().Sample(f.Shape.Place(w.anchor)).Height
	w.atmosphere = newAtmosphere(w, scene.Options.Sun.Unit())

	o := &scene.Options
	if w.biomeLooks.update(biomeLooksKey{f.Settings, o.Foliage, o.Quality.preset().stream}) {
		w.far.invalidateMaterial()
	}
	w.palette.setMaterials(f.Palette)
	if w.palette.update(o.View, planet.Snapshot(), w.cameraPos) {
		w.far.invalidateMaterial()
	}
}

// boundingRadius returns the radius of the smooth surface's bounding sphere, in metres.
func (w *world) boundingRadius() float64 { return shapes.Of(w.Shape).BoundingRadius() }

// hullHeight returns the height of a ring's or disc's hull, or of a sphere's core: a little below all ground and water.
func (w *world) hullHeight() float64 {
	lowest, _ := w.Shape.HeightLimits()
	return max(min(w.Low, w.waterLevel)-0.01*w.Shape.Radius(), lowest)
}

// bounds returns a camera-relative bounding sphere of the ground, the water, and everything up to a height.
func (w *world) bounds(height float64) terrain.Ball {
	return terrain.Ball{Center: w.cameraPos.Scale(-1), Radius: w.boundingRadius() + max(w.High, w.waterLevel, -w.hullHeight(), height)}
}

// showsUnderside reports whether the camera may see under the ground: through a cutout, or from past a rim.
func (w *world) showsUnderside() bool {
	return w.assumesEdits || w.pastRim > 0 || w.cameraHeight < w.Low || slices.ContainsFunc(w.Chunks, hasHoles)
}

// insideRim reports false for a bounding sphere that reaches past a disc's rim, where chunks lack posts.
func (w *world) insideRim(b terrain.Ball) bool {
	return !shapes.Of(w.Shape).TouchesOverhang(b)
}

func (w *world) hasLakes() bool {
	return w.assumesEdits || slices.ContainsFunc(w.Chunks, func(d stream.Draw) bool { return d.WaterIndexCount > 0 })
}

// surfaceDistance returns the distance in metres from the camera to the smooth surface.
func (w *world) surfaceDistance() float64 { return math.Hypot(w.cameraHeight, w.pastRim) }

// apply sets the uniforms that describe the world to every pass.
func (w *world) apply(p *gpu.Program) {
	w.smoothSurface.apply(p)
	p.Float("uRayStart", max(w.cameraPos.Len()-2*w.bounds(w.atmosphere.top()).Radius, 0))
	p.Int("uWorldIndex", w.index)
	p.Float("uDatum", w.datum)
	p.Float("uSeaLevel", w.waterLevel)
	p.Bool("uHasSea", w.Settings.Sea() != nil)
	p.Float("uHullHeight", w.hullHeight())
	p.Float("uHeightRange", w.Low, max(w.High, w.Low+1))
	setLattice(p, w.cameraPos)
}
