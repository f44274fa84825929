package stream

import (
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// atlas keeps a far planet of one resolution up to date, a patch at a time.
type atlas struct {
	chart chart
	slots []patchSlot

	far            *FarPlanet
	epoch, changed uint64 // of the snapshot that far was made from, and of the last that touched it
	job            *job   // that assembles it
}

type patchSlot struct {
	face, x, y     int
	patch          *FarPatch
	reach          terrain.Ball
	epoch, changed uint64
	job            *job
}

func newAtlas(c chart) *atlas {
	a := &atlas{chart: c}
	for face := range c.faces() {
		for y := 0; y < c.Height; y += patchSize {
			for x := 0; x < c.Width; x += patchSize {
				a.slots = append(a.slots, patchSlot{face: face, x: x, y: y})
			}
		}
	}
	return a
}

func (a *atlas) current() bool     { return a.far != nil && a.epoch >= a.changed }
func (s *patchSlot) current() bool { return s.patch != nil && s.epoch >= s.changed }

// invalidate marks the patches under the changes, and the mesh if any is or if the sea has moved.
func (a *atlas) invalidate(changes *ground.Changes, seaMoved bool, epoch uint64) {
	touched := seaMoved
	for k := range a.slots {
		s := &a.slots[k]
		if changes.Touches(s.reach) || s.patch == nil && len(changes.Regions) > 0 {
			s.changed, touched = epoch, true
			withdraw(&s.job)
		}
	}
	if touched {
		a.changed = epoch
		withdraw(&a.job)
	}
}

// backlog returns how many patches are missing or outdated.
func (a *atlas) backlog() (patches int) {
	for k := range a.slots {
		if !a.slots[k].current() {
			patches++
		}
	}
	return patches
}

// request asks for what the atlas lacks.
func (a *atlas) request(w *world, q *agenda, u urgency) {
	if a.current() {
		return
	}
	snapshot, epoch, complete := w.snapshot, w.epoch, true
	for k := range a.slots {
		s := &a.slots[k]
		if s.current() {
			continue
		}
		complete = false
		if s.job == nil {
			s.job = &job{work: func() func() {
				patch, reach := bakePatch(snapshot, &a.chart, s.face, s.x, s.y)
				return func() { s.patch, s.reach, s.epoch, s.job = patch, reach, epoch, nil }
			}}
		}
		q.add(s.job, u, 0)
	}
	if !complete {
		return
	}
	if a.job == nil {
		patches := make([]*FarPatch, len(a.slots))
		for k := range patches {
			patches[k] = a.slots[k].patch
		}
		a.job = &job{work: func() func() {
			far := assembleFar(&a.chart, patches, seaLevel(snapshot))
			return func() { a.far, a.epoch, a.job = far, epoch, nil }
		}}
	}
	q.add(a.job, u, math.MaxFloat32)
}

// seaLevel returns the ocean's height, or −Inf.
func seaLevel(snapshot *ground.Snapshot) float64 {
	if sea := snapshot.Settings().SeaLevel; sea != nil {
		return *sea
	}
	return math.Inf(-1)
}
