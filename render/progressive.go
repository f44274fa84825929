//go:build cgo

package render

import (
	"image"
	"math"
	"slices"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/ground"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
)

const (
	maxImmediatePixels = 320 * 240 // an image up to this size is never rendered progressively
	// progressiveFrame is how long a frame goes on starting steps of a progressive image.
	progressiveFrame = 40 * time.Millisecond
)

// imageKey is everything that an image depends on, except the streamer's draw lists.
type imageKey struct {
	camera  Camera
	options Options
	size    image.Point // of the viewport
	edits   uint64      // the sum of the planets' revisions, so that an edit gets a draft as a movement does
}

func imageKeyOf(scene *Scene, draft bool) imageKey {
	key := imageKey{camera: scene.Camera, options: scene.Options, size: scene.Viewport.Size()}
	key.options.Draft, key.options.Moving = draft, false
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
	samples        int  // accumulated so far; 0 while its shadows are stale
	averaged       bool // the samples are in the accumulation target

	// The progress of the progressive image that will replace it:
	stepsDone int
	partCount int
	planets   []*ground.Planet
}

// pausesStreaming reports whether a full image is part way to being replaced progressively. The draw lists must then
// stay fixed, or the image would never be finished while chunks geomorph.
func (s *cachedImage) pausesStreaming(scene *Scene) bool {
	return s.stepsDone > 0 && s.imageKey == imageKeyOf(scene, false) && !scene.Options.Draft && !scene.Options.Moving &&
		slices.Equal(s.planets, scene.Planets)
}

// advance does one frame's work toward the image of a scene, and reports whether another frame is needed. On a device
// that needs half scale or less, a large lit image is shown first as a draft and then rendered over several frames. Any
// other is rendered immediately.
func (s *scenePass) advance(scene *Scene, streamed *stream.Frame) (again bool) {
	o, size := &scene.Options, scene.Viewport.Size()
	scale, half := s.pacing.of(o).scale(), renderScales[halfScale].scale
	switch {
	case o.Draft:
		return s.drawImmediate(scene, streamed, min(scale, half))
	case o.Moving:
		return s.drawImmediate(scene, streamed, scale)
	case scale > half || o.View != Lit || size.X*size.Y <= maxImmediatePixels || s.scaledSize(size, 1) != size:
		return s.drawImmediate(scene, streamed, 1)
	}
	if s.cached.imageKey == imageKeyOf(scene, false) {
		if s.cached.contentVersion == s.contentVersion {
			return false
		}
		s.drawProgressive(scene, streamed)
		return true // after the last step too, to pick up what was streamed meanwhile
	}
	if s.cached.imageKey == imageKeyOf(scene, true) && s.cached.contentVersion == s.contentVersion {
		return !s.drawProgressive(scene, streamed)
	}
	s.drawImmediate(scene, streamed, scale)
	return true
}

// drawImmediate renders a whole image in this frame unless it is cached, and reports whether another frame would
// improve it, by more samples or fresher shadows.
func (s *scenePass) drawImmediate(scene *Scene, streamed *stream.Frame, scale float64) (again bool) {
	if wanted := imageKeyOf(scene, scale < 1); s.cached.imageKey != wanted || s.cached.contentVersion != s.contentVersion {
		s.cached = cachedImage{imageKey: wanted, contentVersion: s.contentVersion}
	}
	s.cached.stepsDone = 0
	size, pacer, wanted := s.scaledSize(scene.Viewport.Size(), scale), s.pacing.of(&scene.Options), 1
	if scene.Options.View == Lit && pacer.level < halfScale && size == scene.Viewport.Size() && (s.cached.samples == 0 || s.cached.averaged) {
		wanted = scene.Options.Quality.preset().idleSamples
	}
	if s.cached.samples < wanted {
		s.timed(pacer, scale, func() {
			f := s.newFrame(scene, streamed, size)
			f.sample, f.supersampled = s.cached.samples, wanted > 1
			if stale := f.updateShadows(); !stale {
				s.cached.samples++
			}
			s.cached.target, s.cached.averaged = f.draw(), f.supersampled
		})
	}
	return s.cached.samples < wanted
}

// drawProgressive runs the next steps of a full-resolution image, for about progressiveFrame. After the last, it caches
// the image and reports true.
func (s *scenePass) drawProgressive(scene *Scene, streamed *stream.Frame) (finished bool) {
	start := time.Now()
	if !slices.Equal(s.cached.planets, scene.Planets) {
		s.cached.stepsDone, s.cached.planets = 0, slices.Clone(scene.Planets)
	}
	if scale := s.pacing.of(&scene.Options).scale(); s.cached.stepsDone == 0 {
		s.cached.partCount = int(math.Ceil(0.5 / (scale * scale))) // one pass over twice the pixels of a draft
	}
	f := s.newFrame(scene, streamed, scene.Viewport.Size())
	f.partCount = s.cached.partCount
	if s.cached.stepsDone == 0 {
		f.updateShadows()
	}
	steps := f.steps()
	for s.cached.stepsDone < len(steps) {
		steps[s.cached.stepsDone]()
		s.cached.stepsDone++
		if gl.Finish(); s.unpaced || time.Since(start) > progressiveFrame {
			return false
		}
	}
	s.cached = cachedImage{imageKey: imageKeyOf(scene, false), contentVersion: s.contentVersion, target: f.postProcess(), samples: 1}
	return true
}
