//go:build cgo

package render

import "example.com/planetview/render/internal/gpu"

// timedFrame is a frame whose cost the device has yet to tell.
type timedFrame struct {
	*gpu.Timer
	pacer *pacer
	scale float64
}

// timed draws a frame at a scale, and has its cost reported to a pacer later. One that compiles a shader does not count.
func (s *scenePass) timed(p *pacer, scale float64, draw func()) {
	compiled := len(s.programs.linked)
	timer := gpu.Time(draw)
	if len(s.programs.linked) > compiled || s.unpaced {
		timer.Delete()
		return
	}
	s.timedFrames = append(s.timedFrames, timedFrame{timer, p, scale})
}

// collectTimings reports the frames that the device has finished to their pacers.
func (s *scenePass) collectTimings() {
	for ; len(s.timedFrames) > 0; s.timedFrames = s.timedFrames[1:] {
		frame := s.timedFrames[0]
		cost, finished := frame.Cost()
		if !finished {
			return
		}
		frame.pacer.record(frame.scale, cost)
		frame.Delete()
	}
}

// SuggestQuality returns the quality that suits the device in a scene's viewport, by the measured cost of lit frames: the
// scene's own, or the next lower or higher. A change compiles shaders, so ask while nothing moves, and follow the answer.
func (r *Renderer) SuggestQuality(scene *Scene) Quality {
	return r.scene.pacing.suggest(scene.Options.Quality, scene.Viewport.Dx()*scene.Viewport.Dy())
}
