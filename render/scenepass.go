//go:build cgo

package render

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"sync/atomic"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/ground"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
)

// scenePass holds the state of planet rendering that lasts from one frame to the next.
type scenePass struct {
	programs    *programCache
	software    bool
	anisotropic bool // textures are filtered so, which is too slow in software

	pacing      *pacing
	timedFrames []timedFrame
	unpaced     bool // no frame is measured and each does one step, so that a test draws the same on any machine
	maxSide     int  // of an image, in pixels
	warmUp      warmUpProgress
	dummies     dummyContent

	streamer *stream.Streamer
	onWake   atomic.Pointer[func()]
	onPanic  atomic.Pointer[func(any, []byte)]
	meshes   *meshStore
	foliage  *foliageModels
	worldOf  map[*ground.Planet]*world

	streamed       *stream.Frame // valid until the streamer is next called
	streamedAt     time.Time
	lastLists      []stream.PlanetFrame // a copy of its draw lists, to detect changes
	contentVersion uint64               // incremented whenever they change
	cached         cachedImage

	blendedChunks, flatChunks []*stream.Draw // scratch

	emptyLayout, farLayout *gpu.Layout
	shadows, warmUpShadows shadowMaps
	occlusion              occlusionCuller
	// Targets take memory only once they are used.
	antialiased, accumulation *gpu.Target
	renderTargets                           // for full-resolution images
	draftTargets              renderTargets // for drafts, which stay on screen while a full image is rendered
	warmUpTargets             renderTargets
}

func newScenePass(programs *programCache, software bool) *scenePass {
	s := &scenePass{
		programs: programs, software: software, anisotropic: gpu.UseAnisotropy(!software),
		meshes: newMeshStore(), foliage: newFoliageModels(),
		worldOf:     map[*ground.Planet]*world{},
		emptyLayout: gpu.NewLayout(), farLayout: newFarLayout(),
		shadows:       shadowMaps{target: gpu.NewTarget(gpu.Compare, gpu.Depth)},
		warmUpShadows: shadowMaps{target: gpu.NewTarget(gpu.Compare, gpu.Depth)},
		renderTargets: newRenderTargets(), draftTargets: newRenderTargets(), warmUpTargets: newRenderTargets(),
		antialiased:  gpu.NewTarget(gpu.Linear, gpu.RGBA8),
		accumulation: gpu.NewTarget(gpu.Linear, gpu.RGBA16F),
	}
	s.pacing, s.maxSide = newPacing(), gpu.Limit(gl.MAX_TEXTURE_SIZE)
	if software { // a guess that spares it the first slow frames
		s.pacing.firstLevel = halfScale
	}
	s.streamer = stream.New(stream.Config{Uploader: s.meshes, Ribbons: true, Groves: true, Wake: s.wake, OnPanic: s.reportPanic})
	return s
}

// wake and reportPanic are for the goroutines that work in the background.
func (s *scenePass) wake() {
	if wake := s.onWake.Load(); wake != nil {
		(*wake)()
	}
}

func (s *scenePass) reportPanic(value any, stack []byte) {
	report := s.onPanic.Load()
	if report == nil {
		panic(fmt.Sprintf("%v\n%s", value, stack))
	}
	(*report)(value, stack)
}

// world returns a planet's, which it creates on first use.
func (s *scenePass) world(planet *ground.Planet) *world {
	if s.worldOf[planet] == nil {
		s.worldOf[planet] = newWorld()
	}
	return s.worldOf[planet]
}

func (s *scenePass) delete() {
	for _, frame := range s.timedFrames {
		frame.Delete()
	}
	s.streamer.Close()
	s.dummies.release(s.meshes)
	s.meshes.delete()
	s.foliage.delete()
	s.deleteWorldsExcept(nil)
	s.emptyLayout.Delete()
	s.farLayout.Delete()
	for _, t := range append(slices.Concat(s.all(), s.draftTargets.all(), s.warmUpTargets.all()), s.shadows.target, s.warmUpShadows.target,
		s.antialiased, s.accumulation) {
		t.Delete()
	}
}

func (s *scenePass) deleteWorldsExcept(planets []*ground.Planet) {
	for planet, w := range s.worldOf {
		if !slices.Contains(planets, planet) {
			w.delete()
			delete(s.worldOf, planet)
		}
	}
}

// streamView returns what the streamer needs to know of a scene.
func streamView(scene *Scene) stream.View {
	c, o := &scene.Camera, &scene.Options
	v := stream.View{
		Position: c.Position, Forward: c.Forward, Up: c.Up, FOV: c.FOV, Width: scene.Viewport.Dx(), Height: scene.Viewport.Dy(),
		Quality: o.Quality.preset().stream, NoFoliage: !o.Foliage || o.View != Lit, NoProps: o.View != Lit, Frozen: o.Frozen,
		NoNormalMaps: o.View != Lit,
	}
	if o.View == Lit {
		v.ShadowRange = shadowRange(o.Quality.preset())
	}
	return v
}

// trackContent increments contentVersion if the streamer's draw lists differ from those of the last call.
func (s *scenePass) trackContent(planets []stream.PlanetFrame) {
	if slices.EqualFunc(s.lastLists, planets, func(a, b stream.PlanetFrame) bool {
		return a.Settings == b.Settings && sameSlice(a.Palette, b.Palette) &&
			a.FarPlanet == b.FarPlanet && a.Sink == b.Sink && a.Low == b.Low && a.High == b.High &&
			slices.Equal(a.Chunks, b.Chunks) && slices.Equal(a.Foliage, b.Foliage)
	}) {
		return
	}
	s.contentVersion++
	s.lastLists = slices.Grow(s.lastLists[:0], len(planets))[:len(planets)]
	for i, p := range planets {
		p.Chunks, p.Foliage = append(s.lastLists[i].Chunks[:0], p.Chunks...), append(s.lastLists[i].Foliage[:0], p.Foliage...)
		s.lastLists[i] = p
	}
}

// newFrame prepares to render a streamed scene, which must have a planet. A size below the viewport's makes a draft.
func (s *scenePass) newFrame(scene *Scene, streamed *stream.Frame, size image.Point) *frame {
	const modelFrames = 300
	s.foliage.evictIdle(modelFrames)
	s.deleteWorldsExcept(scene.Planets)
	f := &frame{
		scenePass: s, options: &scene.Options, quality: scene.Options.Quality.preset(),
		camera: newCamera(scene.Camera, size), partCount: 1,
	}
	f.fullSizePixelSlope = f.camera.pixelSlope * float64(size.Y) / float64(scene.Viewport.Dy())
	f.renderTargets = &s.renderTargets
	if f.draft = size.Y < scene.Viewport.Dy(); f.draft {
		f.renderTargets = &s.draftTargets
	}
	for i, planet := range scene.Planets {
		s.world(planet).update(i, planet, &streamed.Planets[i], scene)
		f.worlds = append(f.worlds, s.worldOf[planet])
	}
	slices.SortStableFunc(f.worlds, func(a, b *world) int { return cmp.Compare(a.surfaceDistance(), b.surfaceDistance()) })
	return f
}

func statsOf(f *stream.Frame) Stats {
	stats := Stats{Again: f.Animating, Complete: f.Complete, Pending: f.Pending, Built: f.Built, Resident: f.Resident, Bytes: f.Bytes}
	for i := range f.Planets {
		p := &f.Planets[i]
		stats.Planets = append(stats.Planets, p.Stats)
		stats.ChunksDrawn += p.Stats.ChunksDrawn
		stats.Triangles += p.Stats.Triangles
		for _, batch := range p.Foliage {
			if !batch.Hidden && !batch.Props {
				stats.Instances += batch.Count
			}
		}
	}
	return stats
}
