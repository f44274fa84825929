//go:build cgo

package render

import (
	"image"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
)

const maxImmediatePixels = 320 * 240 // an image up to this size is never rendered progressively

// imageKey is everything that an image depends on, except the streamer's draw lists.
type imageKey struct {
	camera  Camera
	options Options
	size    image.Point // of the viewport
	edits   uint64      // the sum of the planets' revisions, so that an edit gets a draft as a movement does
}

func imageKeyOf(scene *Scene, draft bool) imageKey {
	key := imageKey{camera: scene.Camera, options: scene.Options, size: scene.Viewport.Size()}
	key.options.Draft = draft
	for _, p := range scene.Planets {
		key.edits += p.Snapshot().Revision()
	}
	return key
}

// cachedImage is the last image rendered. While its key and content version hold, a frame only copies it.
type cachedImage struct {
	imageKey
	contentVersion uint64
	target         *gpu.Target
	samples        int // accumulated so far; 0 while its shadows are stale

	// The progress of the progressive image that will replace it:
	stepsDone int
	planets   []*ground.Planet
}

// pausesStreaming reports whether a full image is part way to being replaced progressively. The draw lists must then
// stay fixed, or the image would never be finished while chunks geomorph.
func (s *cachedImage) pausesStreaming(scene *Scene) bool {
	return s.stepsDone > 0 && s.imageKey == imageKeyOf(scene, false) && !scene.Options.Draft && slices.Equal(s.planets, scene.Planets)
}

// advance does one frame's work toward the image of a scene, and reports whether another frame is needed. On a software
// renderer, a large lit image on low is shown first as a draft and then rendered one step per frame. Any other is
// rendered immediately.
func (s *scenePass) advance(scene *Scene, streamed *stream.Frame) (again bool) {
	o, size := &scene.Options, scene.Viewport.Size()
	if o.Draft || !s.software || o.View != Lit || o.Quality != Low || size.X*size.Y <= maxImmediatePixels ||
		scaledSize(size, 1) != size {
		return s.drawImmediate(scene, streamed, o.Draft)
	}
	if s.cached.imageKey == imageKeyOf(scene, false) {
		if s.cached.contentVersion == s.contentVersion {
			return false
		}
		s.drawProgressiveStep(scene, streamed)
		return true // after the last step too, to pick up what was streamed meanwhile
	}
	if s.cached.imageKey == imageKeyOf(scene, true) && s.cached.contentVersion == s.contentVersion {
		return !s.drawProgressiveStep(scene, streamed)
	}
	s.drawImmediate(scene, streamed, true)
	return true
}

// drawImmediate renders a whole image in this frame unless it is cached, and reports whether another frame would
// improve it, by more samples or fresher shadows.
func (s *scenePass) drawImmediate(scene *Scene, streamed *stream.Frame, draft bool) (again bool) {
	if wanted := imageKeyOf(scene, draft); s.cached.imageKey != wanted || s.cached.contentVersion != s.contentVersion {
		s.cached = cachedImage{imageKey: wanted, contentVersion: s.contentVersion}
	}
	s.cached.stepsDone = 0
	scale := 1.0
	if draft {
		scale = draftScale(scene, streamed)
	}
	size, wanted := scaledSize(scene.Viewport.Size(), scale), 1
	if scene.Options.View == Lit && !s.software && size == scene.Viewport.Size() {
		wanted = scene.Options.Quality.preset().idleSamples
	}
	if s.cached.samples < wanted {
		f := s.newFrame(scene, streamed, size)
		f.sample = s.cached.samples
		if stale := f.updateShadows(); !stale {
			s.cached.samples++
		}
		s.cached.target = f.draw()
	}
	return s.cached.samples < wanted
}

// drawProgressiveStep runs the next step of a full-resolution image. After the last, it caches the image and reports
// true.
func (s *scenePass) drawProgressiveStep(scene *Scene, streamed *stream.Frame) (finished bool) {
	if !slices.Equal(s.cached.planets, scene.Planets) {
		s.cached.stepsDone, s.cached.planets = 0, slices.Clone(scene.Planets)
	}
	f := s.newFrame(scene, streamed, scene.Viewport.Size())
	f.partCount = partCount(scene, streamed)
	steps := append([]step{func() { f.updateShadows() }}, f.steps()...)
	if s.cached.stepsDone < len(steps) {
		steps[s.cached.stepsDone]()
		s.cached.stepsDone++
		return false
	}
	s.cached = cachedImage{imageKey: imageKeyOf(scene, false), contentVersion: s.contentVersion, target: f.postProcess(), samples: 1}
	return true
}
