//go:build cgo

package render

import (
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/vector"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// world is what the renderer keeps of a planet from frame to frame, and where the camera stands toward it in this one.
type world struct {
	materials  materials
	far        farPlanet
	skylight   *gpu.Target
	skylightOf terrain.Sky

	*stream.PlanetFrame
	number int         // by which the geometry pass marks its pixels
	eye    terrain.Vec // the camera, in the planet's space
	surface
	air air

	datum       float64 // the sea's height, or on a dry world one below all ground
	water       float64 // the height of the sea, or of the lake that the camera is in
	submerged   bool
	underground bool // the camera is, on a world with holes

	behindHills map[stream.Buffer]blockSet // empty on a graphics card, which draws them sooner than they are found
}

func newWorld() *world {
	return &world{far: newFarPlanet(), skylight: gpu.NewTarget(gpu.Linear, gpu.RGBA16F)}
}

func (w *world) delete() {
	w.materials.delete()
	w.far.delete()
	w.skylight.Delete()
}

// place readies the world for a frame.
func (w *world) place(number int, planet *ground.Planet, f *stream.PlanetFrame, scene *Scene) {
	w.PlanetFrame, w.number = f, number
	w.eye = scene.Camera.Position.Sub(vector.Of(f.Settings.Position))
	w.surface = newSurface(f.Shape, w.eye)

	w.datum = 1000 * (math.Floor(f.Low/1000) - 1)
	if sea := f.Settings.SeaLevel; sea != nil {
		w.datum = *sea
	}
	w.water = w.datum
	if w.hasLakes() && f.Shape.Contains(w.anchor) {
		if here := planet.Snapshot().Sample(f.Shape.Place(w.anchor)); here.HasWater && w.height < here.Water {
			w.water = here.Water
		}
	}
	w.submerged = w.height < w.water && w.height > w.floor() && f.Shape.Contains(w.anchor) &&
		(f.Settings.SeaLevel != nil || w.water != w.datum)
	w.underground = slices.ContainsFunc(f.Chunks, hasHoles) && f.Shape.Contains(w.anchor) &&
		w.height < planet.Snapshot().Sample(f.Shape.Place(w.anchor)).Height
	w.air = newAir(w, scene.Options.Sun.Unit())

	o := &scene.Options
	if w.materials.update(palette{f.Settings, o.Foliage, o.Quality.effort().stream}) {
		w.far.repaint()
	}
}

// size returns the radius of a ball about the centre that holds the smooth surface.
func (w *world) size() float64 { return shapes.Of(w.Shape).BoundingRadius() }

// floor returns the height of a ring's or disc's hull, or of a sphere's core.
func (w *world) floor() float64 {
	lowest, _ := w.Shape.HeightLimits()
	return max(min(w.Low, w.water)-0.01*w.Shape.Radius(), lowest)
}

// ball holds the ground, and reach metres above height 0. It is measured from the camera.
func (w *world) ball(reach float64) terrain.Ball {
	return terrain.Ball{Center: w.eye.Scale(-1), Radius: w.size() + max(w.High, w.water, -w.floor(), reach)}
}

// showsUnderside reports whether the camera may see under the ground: through a cutout, or from past a rim.
func (w *world) showsUnderside() bool {
	return w.pastRim > 0 || w.height < w.Low || slices.ContainsFunc(w.Chunks, hasHoles)
}

// insideRim reports false for a ball that reaches past a disc's rim, where chunks lack posts.
func (w *world) insideRim(b terrain.Ball) bool {
	return !shapes.Of(w.Shape).TouchesOverhang(b)
}

func (w *world) hasLakes() bool {
	return slices.ContainsFunc(w.Chunks, func(d stream.Draw) bool { return d.WaterIndexCount > 0 })
}

// remoteness returns the distance from the camera to the smooth surface.
func (w *world) remoteness() float64 { return math.Hypot(w.height, w.pastRim) }

// apply sets the uniforms that describe the world to every pass.
func (w *world) apply(p *gpu.Program) {
	w.surface.apply(p)
	p.Float("uRayStart", max(w.eye.Len()-2*w.ball(w.air.top()).Radius, 0))
	p.Int("uWorldIndex", w.number)
	p.Float("uDatum", w.datum)
	p.Float("uSeaLevel", w.water)
	p.Bool("uHasSea", w.Settings.SeaLevel != nil)
	p.Float("uHullHeight", w.floor())
	p.Float("uHeightRange", w.Low, max(w.High, w.Low+1))
	setLattice(p, w.eye)
}

// surface is a smooth surface as basesurface.glsl describes it: about the anchor, which is its point under the camera.
type surface struct {
	anchor, up terrain.Vec
	height     float64 // of the camera
	pastRim    float64 // how far the anchor is off the edge of a ring or disc
	curvature  float64
	bend       terrain.Vec
	rimAxes    terrain.Vec
	rim        float64
}

const noRim = 1e12

func newSurface(shape *terrain.Shape, eye terrain.Vec) surface {
	var s surface
	s.anchor, s.height = shape.Drop(eye)
	s.up = shape.Up(s.anchor).Unit()
	curvature, rim := shapes.Of(shape).Curvature(), shapes.Of(shape).Rim()
	s.curvature, s.bend = curvature.East, terrain.Vec{X: curvature.East, Y: curvature.North, Z: curvature.East}
	s.rimAxes, s.rim, s.pastRim = rim.Axes, min(rim.Distance, noRim), rim.Past(s.anchor)
	return s
}

// rounded returns the sphere of some radius that touches the surface at its anchor.
func (s surface) rounded(radius float64) surface {
	s.curvature, s.rimAxes, s.rim = 1/radius, terrain.Vec{}, noRim
	s.bend = terrain.Vec{X: s.curvature, Y: s.curvature, Z: s.curvature}
	return s
}

func (s *surface) apply(p *gpu.Program) {
	setVec(p, "uCamera", s.up.Scale(s.height))
	setVec(p, "uUp", s.up)
	setVec(p, "uAxisCurvature", s.bend)
	setVec(p, "uAnchor", s.anchor)
	p.Float("uCurvature", s.curvature)
	p.Float("uRim", s.rimAxes.X, s.rimAxes.Y, s.rimAxes.Z, s.rim)
}

// latticeSteps is how many steps of the lattice in noise.glsl make a metre.
const latticeSteps = 64

// skew turns metres into steps on that lattice.
func skew(p terrain.Vec) [3]float64 {
	shift := (p.X + p.Y + p.Z) / 3
	return [3]float64{(p.X + shift) * latticeSteps, (p.Y + shift) * latticeSteps, (p.Z + shift) * latticeSteps}
}

// setLattice sets the uniforms of worldnoise.glsl for a camera in the planet's space.
func setLattice(p *gpu.Program, eye terrain.Vec) {
	var anchor [3]int32
	steps := skew(eye)
	for i := range steps {
		anchor[i] = int32(min(max(steps[i], math.MinInt32), math.MaxInt32))
		steps[i] -= float64(anchor[i])
	}
	p.Int3("uLatticeAnchor", anchor)
	p.Float("uLatticeOffset", steps[:]...)
}
