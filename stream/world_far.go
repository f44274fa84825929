package stream

import (
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// requestFar asks for the survey and the far planet.
func (w *world) requestFar(q *agenda, v *View) {
	if s := &w.survey; !s.done || s.epoch < s.changed {
		if s.job == nil {
			snapshot, epoch := w.snapshot, w.epoch
			s.job = &job{work: func() func() {
				low, high := snapshot.HeightRange()
				return func() { w.low, w.high, s.epoch, s.done, s.job = low, high, epoch, true, nil }
			}}
		}
		u := urgencyIdle
		if !s.done {
			u = urgencyPolish
		}
		q.add(s.job, u, 0)
	}

	w.fitFineAtlas(v.Quality.FarTexels)
	shows, leading := w.rule.progress < 1, w.leadingAtlas()
	switch {
	case w.far == nil:
		leading.request(w, q, urgencyBlank)
	case shows:
		leading.request(w, q, urgencyEdit)
	default:
		leading.request(w, q, urgencyIdle)
	}
	switch {
	case w.fine == nil || w.fine == leading:
	case shows && w.fine.far == nil && !w.rule.near && !q.editing:
		w.fine.request(w, q, urgencyPolish)
	default:
		w.fine.request(w, q, urgencyIdle)
	}
}

// fitFineAtlas gives the world finer maps of so many texels, unless it is a speck on the screen.
func (w *world) fitFineAtlas(texels int) {
	const speckPixels = patchSize / 2 // in radius
	c, pixels := newChart(w.shape, texels), w.outlook.focal*shapes.Of(w.shape).BoundingRadius()/w.outlook.position.Len()
	switch {
	case pixels > speckPixels && (w.fine == nil || w.fine.chart != c):
		w.fine = newAtlas(c)
	case w.fine != nil && (pixels < speckPixels/2 || w.fine.chart != c):
		w.fine, w.far, w.farEpoch = nil, w.coarse.far, w.coarse.epoch
	}
}

// sink returns how far down the far planet is drawn.
func (w *world) sink() float64 {
	if w.far == nil {
		return 1
	}
	return w.rule.sink(w.far.Mesh, w.cameraHeight)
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
	c := &w.coarse.chart
	if !w.outlook.seesBall(terrain.Ball{Radius: shapes.Of(w.shape).BoundingRadius() + max(w.high, -w.low)}) {
		return 0
	}
	return 2 * c.faces() * (c.MeshColumns - 1) * (c.MeshRows - 1)
}

// leadingAtlas returns the atlas that is to show the latest edit first: the fine one, unless it has too much to do.
func (w *world) leadingAtlas() *atlas {
	if w.fine != nil && w.fine.far != nil && w.fine.backlog() <= 2*len(w.coarse.slots) {
		return w.fine
	}
	return w.coarse
}

// chooseFar takes the newest far planet, and of two as new the finer.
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
		case a == w.fine && epoch >= w.farEpoch, a == w.coarse && (w.far == nil || epoch > w.farEpoch && w.leadingAtlas() == a):
			w.far, w.farEpoch = a.far, epoch
		}
	}
}
