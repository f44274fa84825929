//go:build cgo

package render

import (
	"errors"
	"slices"

	"example.com/planetview/render/internal/gpu"
)

// Recover clears Err, frees all that the scene holds on the device, and makes the scene's options less demanding: the
// next lower quality, then for a lack of memory half the resolution, and last the Height view. It reports false if
// nothing is left to give up. Widgets can still be drawn then.
func (r *Renderer) Recover(scene *Scene) bool {
	const leastSide = 256
	old, o := r.scene, &scene.Options
	side := min(max(scene.Viewport.Dx(), scene.Viewport.Dy()), old.maxSide)
	lacksMemory := errors.Is(r.Err(), gpu.ErrOutOfMemory)
	old.delete()
	r.err, r.programs.err, r.scene = nil, nil, newScenePass(&r.programs, old.software)
	s := r.scene
	s.onWake.Store(old.onWake.Load())
	s.onPanic.Store(old.onPanic.Load())
	s.pacing, s.maxSide = old.pacing, old.maxSide

	switch at := slices.Index(Qualities(), o.Quality); {
	case at > 0:
		s.pacing.tooSlowAt[o.Quality], o.Quality = 0, Qualities()[at-1]
	case lacksMemory && side/2 >= leastSide:
		s.maxSide = side / 2
	case o.View != Height:
		o.View = Height
	default:
		return false
	}
	return true
}
