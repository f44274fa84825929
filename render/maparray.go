//go:build cgo

package render

import (
	"runtime/debug"
	"slices"

	"example.com/planetview/internal/base/lru"
	"example.com/planetview/internal/base/parallel"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// All of a planet's maps are resampled to one side, to fit in one texture array. That is the side of the largest, within
// maxMapSide and mapArrayBytes.
const (
	maxMapSide    = 2048
	mapArrayBytes = 256 << 20
	maxMapSources = 1024 // OpenGL 4.1 has at least 2048 layers; further materials keep their mean colours
)

// mapArray holds the maps of a planet's materials. Each set is loaded when it is first near enough to show.
type mapArray struct {
	texture  *gpu.Texture // nil without any maps
	capacity int          // in sets
	slots    map[mapSource]*mapSlot
	job      *mapJob // nil if none runs
}

type mapSlot struct {
	layer int         // the first of its two
	maps  *packedMaps // without its texels; nil until it is loaded
}

// mapRequest is a set of maps at a side.
type mapRequest struct {
	source mapSource
	side   int
}

type mapJob struct {
	mapRequest
	result chan *packedMaps // gets nil after a panic
}

// builtinMaps saves decoding the built-in materials again for another planet or project.
var builtinMaps = lru.New[mapRequest, *packedMaps](64 << 20)

func (r mapRequest) pack() *packedMaps {
	maps, known := builtinMaps.Get(r)
	if !known {
		if maps = packMaps(r.source, r.side); r.source.own == (terrain.Maps{}) {
			builtinMaps.Put(r, maps, packedBytes(r.side))
		}
	}
	return maps
}

// packedBytes returns the size of a set of maps with its mipmaps.
func packedBytes(side int) int { return 2 * 4 * side * side * 4 / 3 }

func (a *mapArray) delete() {
	if a.job != nil {
		<-a.job.result
	}
	a.texture.Delete()
}

// setSources gives each source a slot. What is loaded stays, unless the array has to be made again.
func (a *mapArray) setSources(sources []mapSource) {
	const capacityStep = 4
	capacity, side := (len(sources)+capacityStep-1)/capacityStep*capacityStep, 256
	for _, s := range sources {
		for side < min(s.side(), maxMapSide) {
			side *= 2
		}
	}
	for capacity*packedBytes(side) > mapArrayBytes {
		side /= 2
	}
	if a.texture == nil || capacity == 0 || capacity > a.capacity || side != a.texture.Width {
		a.texture.Delete()
		if a.texture, a.capacity, a.slots = nil, capacity, nil; capacity > 0 {
			a.texture = gpu.NewArray(gpu.RGBA8, side, 2*capacity)
		}
	}
	slots, taken := map[mapSource]*mapSlot{}, make([]bool, a.capacity)
	for _, s := range sources {
		if slot := a.slots[s]; slot != nil {
			slots[s], taken[slot.layer/2] = slot, true
		}
	}
	for _, s := range sources {
		if slots[s] == nil {
			free := slices.Index(taken, false)
			slots[s], taken[free] = &mapSlot{layer: 2 * free}, true
		}
	}
	a.slots = slots
}

func (a *mapArray) complete() bool {
	for _, slot := range a.slots {
		if slot.maps == nil {
			return false
		}
	}
	return true
}

// upload stores packed maps, unless they are no longer wanted.
func (a *mapArray) upload(r mapRequest, maps *packedMaps) {
	slot := a.slots[r.source]
	if slot == nil || r.side != a.texture.Width {
		return
	}
	for level, texels := range maps.levels {
		a.texture.WriteLayers(level, slot.layer, 2, texels)
	}
	slot.maps = new(*maps)
	slot.maps.levels = nil
}

// missingMaps lists the maps that a planet's chunks may show in a scene and that are not loaded.
func (s *scenePass) missingMaps(scene *Scene, p *palette, streamed *stream.PlanetFrame) []mapSource {
	if p.setMaterials(streamed.Palette); scene.Options.View != Lit {
		return nil
	}
	return p.missingMaps(streamed.Chunks, s.meshes, newCamera(scene.Camera, scene.Viewport.Size()).pixelSlope)
}

// updateMaps uploads the maps that have been packed, starts on the next in the background, and returns how many are
// pending. Meanwhile a material has its mean colour.
func (s *scenePass) updateMaps(scene *Scene, streamed *stream.Frame) (pending int) {
	for i, planet := range scene.Planets {
		p := &s.world(planet).palette
		a := &p.maps
		if a.job != nil && len(a.job.result) > 0 {
			if maps := <-a.job.result; maps != nil {
				a.upload(a.job.mapRequest, maps)
				s.contentVersion++
			}
			a.job = nil
		}
		missing := s.missingMaps(scene, p, &streamed.Planets[i])
		if pending += len(missing); a.job == nil && len(missing) > 0 {
			a.job = s.startMaps(mapRequest{missing[0], a.texture.Width})
		}
	}
	return pending
}

func (s *scenePass) startMaps(r mapRequest) *mapJob {
	job := &mapJob{r, make(chan *packedMaps, 1)}
	go func() {
		var maps *packedMaps
		defer func() {
			if value := recover(); value != nil {
				s.reportPanic(value, debug.Stack())
			}
			job.result <- maps
			s.wake()
		}()
		maps = r.pack()
	}()
	return job
}

// settleMaps loads the missing maps before it returns.
func (s *scenePass) settleMaps(scene *Scene, streamed *stream.Frame) {
	for i, planet := range scene.Planets {
		p := &s.world(planet).palette
		missing := s.missingMaps(scene, p, &streamed.Planets[i])
		packed := make([]*packedMaps, len(missing))
		parallel.EachRange(len(missing), 1, func(from, to int) {
			for k := from; k < to; k++ {
				packed[k] = mapRequest{missing[k], p.maps.texture.Width}.pack()
			}
		})
		for k, source := range missing {
			p.maps.upload(mapRequest{source, p.maps.texture.Width}, packed[k])
		}
	}
}
