package stream

import (
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// atlas bakes a far planet at one resolution, one patch per job, and bakes again only the patches in a dirty region.
type atlas struct {
	layout atlasLayout
	slots  []patchSlot

	far               *FarPlanet
	rivers            *farRivers // nil without ribbons
	epoch, dirtyEpoch uint64     // of the snapshot that far was baked from, and of the last edit that touched it
	job               *job       // assembles far from the patches
}

// patchSlot tracks one patch of an atlas.
type patchSlot struct {
	face, x, y        int
	patch             *FarPatch
	footprint         terrain.Ball
	epoch, dirtyEpoch uint64
	job               *job
}

func newAtlas(layout atlasLayout) *atlas {
	a := &atlas{layout: layout}
	for face := range layout.faces() {
		for y := 0; y < layout.Height; y += patchSize {
			for x := 0; x < layout.Width; x += patchSize {
				a.slots = append(a.slots, patchSlot{face: face, x: x, y: y})
			}
		}
	}
	return a
}

func (a *atlas) current() bool     { return a.far != nil && a.epoch >= a.dirtyEpoch }
func (s *patchSlot) current() bool { return s.patch != nil && s.epoch >= s.dirtyEpoch }

// invalidate marks the patches in the dirty regions as stale. The mesh is stale if any patch is, or if the sea level
// changed.
func (a *atlas) invalidate(changes *boundedChanges, seaMoved bool, epoch uint64) {
	touched := seaMoved
	for k := range a.slots {
		s := &a.slots[k]
		if changes.Touches(s.footprint) || s.patch == nil && len(changes.Regions) > 0 {
			s.dirtyEpoch, touched = epoch, true
			cancelJob(&s.job)
		}
	}
	if touched {
		a.dirtyEpoch = epoch
		cancelJob(&a.job)
	}
}

// backlog returns how many patches are missing or stale.
func (a *atlas) backlog() (patches int) {
	for k := range a.slots {
		if !a.slots[k].current() {
			patches++
		}
	}
	return patches
}

// request queues the patches that are missing or stale, and once there are none, the job that assembles them.
func (a *atlas) request(w *world, q *jobQueue, class priority) {
	if a.current() {
		return
	}
	snapshot, epoch, indices, complete := w.snapshot, w.epoch, w.palette.indices, true
	for k := range a.slots {
		s := &a.slots[k]
		if s.current() {
			continue
		}
		complete = false
		if s.job == nil {
			s.job = &job{work: func() func() {
				patch, footprint := bakePatch(snapshot, &a.layout, s.face, s.x, s.y)
				patch.renumberMaterials(indices)
				return func() { s.patch, s.footprint, s.epoch, s.job = patch, footprint, epoch, nil }
			}}
		}
		q.add(s.job, class, 0)
	}
	if !complete {
		return
	}
	if a.job == nil {
		patches, ribbons, earlier := make([]*FarPatch, len(a.slots)), w.hasRibbons(), a.rivers
		for k := range patches {
			patches[k] = a.slots[k].patch
		}
		a.job = &job{work: func() func() {
			far := assembleFar(&a.layout, patches, seaLevel(snapshot))
			var rivers *farRivers
			if ribbons {
				rivers = earlier.updated(snapshot, &a.layout)
			}
			if rivers != nil {
				rivers.addTo(far, &a.layout)
			}
			return func() { a.far, a.rivers, a.epoch, a.job = far, rivers, epoch, nil }
		}}
	}
	q.add(a.job, class, math.MaxFloat32)
}

// seaLevel returns the ocean's height, or −Inf.
func seaLevel(snapshot *ground.Snapshot) float64 { return shapes.SeaLevel(snapshot.Settings()) }
