package stream

import (
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// requestFar queues the jobs for the height range and the far planet's atlases.
func (w *world) requestFar(q *jobQueue, v *View) {
	if s := &w.heightRange; !s.done || s.epoch < s.dirtyEpoch {
		if s.job == nil {
			snapshot, epoch := w.snapshot, w.epoch
			s.job = &job{work: func() func() {
				low, high := snapshot.HeightRange()
				return func() { w.low, w.high, s.epoch, s.done, s.job = low, high, epoch, true, nil }
			}}
		}
		class := priorityBackground
		if !s.done {
			class = priorityEnhance
		}
		q.add(s.job, class, 0)
	}

	w.resizeFineAtlas(v.Quality.FarTexels)
	visible, first := w.transition.progress < 1, w.priorityAtlas()
	switch {
	case w.far == nil || w.standIn:
		first.request(w, q, priorityEmptyWorld)
	case visible:
		first.request(w, q, priorityEdit)
	default:
		first.request(w, q, priorityBackground)
	}
	switch {
	case w.fine == nil || w.fine == first:
	case w.standIn && !q.editing:
		w.fine.request(w, q, priorityMissing)
	case visible && w.fine.far == nil && !w.transition.near && !q.editing:
		w.fine.request(w, q, priorityEnhance)
	default:
		w.fine.request(w, q, priorityBackground)
	}
}

// resizeFineAtlas gives the world a fine atlas with texels along a face, or drops it if the world is tiny on the
// screen.
func (w *world) resizeFineAtlas(texels int) {
	const minPixels = patchSize / 2 // of the world's radius on the screen
	layout, pixels := newAtlasLayout(w.shape, texels), w.view.focalPixels*shapes.Of(w.shape).BoundingRadius()/w.view.position.Len()
	switch {
	case pixels > minPixels && (w.fine == nil || w.fine.layout != layout):
		w.fine = newAtlas(layout)
	case w.fine != nil && (pixels < minPixels/2 || w.fine.layout != layout):
		w.fine, w.far, w.farEpoch = nil, w.coarse.far, w.coarse.epoch
	}
}

// sink returns how far down the far planet is drawn.
func (w *world) sink() float64 {
	if w.far == nil {
		return 1
	}
	return w.transition.sink(w.far.Mesh, w.cameraHeight)
}

func (w *world) farBytes() int64 {
	patches := len(w.coarse.slots)
	if w.fine != nil {
		patches += len(w.fine.slots)
	}
	return int64(patches) * farPatchBytes
}

// farTriangles returns what the far planet takes of the triangle budget, or would if it rose.
func (w *world) farTriangles() int {
	layout := &w.coarse.layout
	if !w.view.ballInFrustum(terrain.Ball{Radius: shapes.Of(w.shape).BoundingRadius() + max(w.high, -w.low)}) {
		return 0
	}
	return 2 * layout.faces() * (layout.MeshColumns - 1) * (layout.MeshRows - 1)
}

// priorityAtlas returns the atlas to bake first after an edit: the fine one, unless its backlog is over twice the whole
// coarse atlas.
func (w *world) priorityAtlas() *atlas {
	if w.fine != nil && w.fine.far != nil && w.fine.backlog() <= 2*len(w.coarse.slots) {
		return w.fine
	}
	return w.coarse
}

// chooseFar sets w.far to the newest far planet of the two atlases, preferring the fine one in a tie.
func (w *world) chooseFar() {
	for _, a := range [2]*atlas{w.fine, w.coarse} {
		if a == nil || a.far == nil {
			continue
		}
		epoch := a.epoch
		if a.current() {
			epoch = w.epoch
		}
		switch {
		case a == w.fine && epoch >= w.farEpoch, a == w.coarse && (w.far == nil || epoch > w.farEpoch && w.priorityAtlas() == a):
			w.far, w.farEpoch = a.far, epoch
		}
	}
}
