//go:build cgo

package render

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"sync/atomic"
	"time"

	"example.com/planetview/ground"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
)

// scenePass is all that drawing planets keeps from one frame to the next.
type scenePass struct {
	programs *programs
	software bool

	streamer *stream.Streamer
	onWake   atomic.Pointer[func()]
	onPanic  atomic.Pointer[func(any, []byte)]
	meshes   *meshes
	plants   *plants
	known    map[*ground.Planet]*world

	streamed   *stream.Frame // good until the streamer is next called
	streamedAt time.Time
	listed     []stream.PlanetFrame // a copy of its lists
	content    uint64               // rises whenever that changes
	shown      shown

	screen, farLayout *gpu.Layout
	shadows           shadows
	skyline           skyline
	// Targets take memory only once they are used.
	smoothed, average *gpu.Target
	canvas                   // for pictures at full size
	draft             canvas // for hasty ones, which stay on show while a full one is drawn
}

// canvas is the targets whose sizes depend on the picture's.
type canvas struct{ surfaces, skyView, lakes, clouds, cloudShadows, behind, picture *gpu.Target }

func newCanvas() canvas {
	return canvas{
		surfaces:     gpu.NewTarget(gpu.Nearest, gpu.RGBA32UI, gpu.RGBA32UI, gpu.Depth),
		skyView:      gpu.NewTarget(gpu.Linear, gpu.RGBA32F),
		lakes:        gpu.NewTarget(gpu.Nearest, gpu.R32F),
		clouds:       gpu.NewTarget(gpu.Linear, gpu.RGBA32F, gpu.R32F, gpu.Depth),
		cloudShadows: gpu.NewTarget(gpu.Linear, gpu.R8),
		behind:       gpu.NewTarget(gpu.Nearest, gpu.RGBA16F, gpu.Depth),
		picture:      gpu.NewTarget(gpu.Linear, gpu.RGBA8, gpu.Depth),
	}
}

func (c *canvas) targets() []*gpu.Target {
	return []*gpu.Target{c.surfaces, c.skyView, c.lakes, c.clouds, c.cloudShadows, c.behind, c.picture}
}

func newScenePass(programs *programs, software bool) *scenePass {
	s := &scenePass{
		programs: programs, software: software, meshes: newMeshes(), plants: newPlants(), known: map[*ground.Planet]*world{},
		screen: gpu.NewLayout(), farLayout: newFarLayout(),
		shadows: shadows{target: gpu.NewTarget(gpu.Compare, gpu.Depth)},
		canvas:  newCanvas(), draft: newCanvas(),
		smoothed: gpu.NewTarget(gpu.Linear, gpu.RGBA8),
		average:  gpu.NewTarget(gpu.Linear, gpu.RGBA16F),
	}
	s.streamer = stream.New(stream.Config{
		Uploader: s.meshes,
		Wake: func() {
			if wake := s.onWake.Load(); wake != nil {
				(*wake)()
			}
		},
		OnPanic: func(value any, stack []byte) {
			report := s.onPanic.Load()
			if report == nil {
				panic(fmt.Sprintf("%v\n%s", value, stack))
			}
			(*report)(value, stack)
		},
	})
	return s
}

func (s *scenePass) delete() {
	s.streamer.Close()
	s.meshes.delete()
	s.plants.delete()
	s.forgetAllBut(nil)
	s.screen.Delete()
	s.farLayout.Delete()
	for _, t := range append(slices.Concat(s.targets(), s.draft.targets()), s.shadows.target, s.smoothed, s.average) {
		t.Delete()
	}
}

func (s *scenePass) forgetAllBut(planets []*ground.Planet) {
	for planet, w := range s.known {
		if !slices.Contains(planets, planet) {
			w.delete()
			delete(s.known, planet)
		}
	}
}

// streamView returns what the streamer needs to know of a scene.
func streamView(scene *Scene) stream.View {
	c, o := &scene.Camera, &scene.Options
	v := stream.View{
		Position: c.Position, Forward: c.Forward, Up: c.Up, FOV: c.FOV, Width: scene.Viewport.Dx(), Height: scene.Viewport.Dy(),
		Quality: o.Quality.effort().stream, NoFoliage: !o.Foliage || o.View != Lit, Frozen: o.Frozen,
	}
	if o.View == Lit {
		v.ShadowRange = shadowRange(o.Quality.effort())
	}
	return v
}

// note counts a change of content if the streamer's lists differ from its last.
func (s *scenePass) note(planets []stream.PlanetFrame) {
	if slices.EqualFunc(s.listed, planets, func(a, b stream.PlanetFrame) bool {
		return a.Settings == b.Settings && a.FarPlanet == b.FarPlanet && a.Sink == b.Sink && a.Low == b.Low && a.High == b.High &&
			slices.Equal(a.Chunks, b.Chunks) && slices.Equal(a.Foliage, b.Foliage)
	}) {
		return
	}
	s.content++
	s.listed = slices.Grow(s.listed[:0], len(planets))[:len(planets)]
	for i, p := range planets {
		p.Chunks, p.Foliage = append(s.listed[i].Chunks[:0], p.Chunks...), append(s.listed[i].Foliage[:0], p.Foliage...)
		s.listed[i] = p
	}
}

// newFrame readies the drawing of a streamed scene, which has a planet, at some size.
func (s *scenePass) newFrame(scene *Scene, streamed *stream.Frame, size image.Point) *frame {
	const modelFrames = 300
	s.plants.age(modelFrames)
	s.forgetAllBut(scene.Planets)
	f := &frame{scenePass: s, options: &scene.Options, effort: scene.Options.Quality.effort(), lens: newLens(scene.Camera, size), partCount: 1}
	f.detailAngle = f.lens.pixel * float64(size.Y) / float64(scene.Viewport.Dy())
	f.canvas = &s.canvas
	if f.hasty = size.Y < scene.Viewport.Dy(); f.hasty {
		f.canvas = &s.draft
	}
	for i, planet := range scene.Planets {
		if s.known[planet] == nil {
			s.known[planet] = newWorld()
		}
		s.known[planet].place(i, planet, &streamed.Planets[i], scene)
		f.worlds = append(f.worlds, s.known[planet])
	}
	slices.SortStableFunc(f.worlds, func(a, b *world) int { return cmp.Compare(a.remoteness(), b.remoteness()) })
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
			if !batch.Hidden {
				stats.Instances += batch.Count
			}
		}
	}
	return stats
}
