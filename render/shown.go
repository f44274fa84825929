//go:build cgo

package render

import (
	"image"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
)

const quickPixels = 320 * 240 // a picture of no more is always drawn at once

// look is all that a picture depends on, but for the streamer's lists.
type look struct {
	camera  Camera
	options Options
	size    image.Point // of the viewport
	edits   uint64      // the sum of the planets' revisions, so that an edit is answered as quickly as a movement
}

func lookOf(scene *Scene, draft bool) look {
	l := look{camera: scene.Camera, options: scene.Options, size: scene.Viewport.Size()}
	l.options.Draft = draft
	for _, p := range scene.Planets {
		l.edits += p.Snapshot().Revision()
	}
	return l
}

// shown is the last picture drawn, which is only copied while its look and content stay the same.
type shown struct {
	look
	content uint64
	target  *gpu.Target
	samples int // averaged into it; 0 while its shadows are out of date

	// A gradual picture that is to replace it:
	stepsDone int
	planets   []*ground.Planet
}

// holdsStreamer reports whether a sharp picture is part way to being replaced by another. The chunks must then stay as
// they are, or it would never be finished while they ease.
func (s *shown) holdsStreamer(scene *Scene) bool {
	return s.stepsDone > 0 && s.look == lookOf(scene, false) && !scene.Options.Draft && slices.Equal(s.planets, scene.Planets)
}

// advance does one frame's work toward the picture of a scene, and reports whether another frame is wanted.
func (s *scenePass) advance(scene *Scene, streamed *stream.Frame) (again bool) {
	o, size := &scene.Options, scene.Viewport.Size()
	if o.Draft || !s.software || o.View != Lit || o.Quality != Low || size.X*size.Y <= quickPixels || scaledSize(size, 1) != size {
		return s.drawAtOnce(scene, streamed, o.Draft)
	}
	if s.shown.look == lookOf(scene, false) {
		if s.shown.content == s.content {
			return false
		}
		s.drawStep(scene, streamed)
		return true // after the last step too, to hear what the streamer has done meanwhile
	}
	if s.shown.look == lookOf(scene, true) && s.shown.content == s.content {
		return !s.drawStep(scene, streamed)
	}
	s.drawAtOnce(scene, streamed, true)
	return true
}

// drawAtOnce draws a whole picture unless it is on show, and reports whether drawing again would better it.
func (s *scenePass) drawAtOnce(scene *Scene, streamed *stream.Frame, draft bool) (again bool) {
	if wanted := lookOf(scene, draft); s.shown.look != wanted || s.shown.content != s.content {
		s.shown = shown{look: wanted, content: s.content}
	}
	s.shown.stepsDone = 0
	scale := 1.0
	if draft {
		scale = draftScale(scene, streamed)
	}
	size, wanted := scaledSize(scene.Viewport.Size(), scale), 1
	if scene.Options.View == Lit && !s.software && size == scene.Viewport.Size() {
		wanted = scene.Options.Quality.effort().restSamples
	}
	if s.shown.samples < wanted {
		f := s.newFrame(scene, streamed, size)
		f.sample = s.shown.samples
		if behind := f.castShadows(); !behind {
			s.shown.samples++
		}
		s.shown.target = f.draw()
	}
	return s.shown.samples < wanted
}

// drawStep takes the next step of a full picture, and shows it after the last.
func (s *scenePass) drawStep(scene *Scene, streamed *stream.Frame) (finished bool) {
	if !slices.Equal(s.shown.planets, scene.Planets) {
		s.shown.stepsDone, s.shown.planets = 0, slices.Clone(scene.Planets)
	}
	f := s.newFrame(scene, streamed, scene.Viewport.Size())
	f.partCount = partCount(scene, streamed)
	steps := append([]step{func() { f.castShadows() }}, f.steps()...)
	if s.shown.stepsDone < len(steps) {
		steps[s.shown.stepsDone]()
		s.shown.stepsDone++
		return false
	}
	s.shown = shown{look: lookOf(scene, false), content: s.content, target: f.finish(), samples: 1}
	return true
}
