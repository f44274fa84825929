package stream

import (
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// tile is a node of the tree of detail. A root chunk is a chain of tiles, one for each of subsetCells; the last of
// them, which has all the posts, splits into the four chunks of the next level, and so on.
//
// From orbit a frame visits thousands of tiles, and waits for memory more than it computes. So the mesh is held by
// value, and what each frame reads comes first and is small.
type tile struct {
	mesh tileMesh

	// The numbers of the last frames in which it was needed, drawn on the screen, worth splitting and drawn by its children.
	usedIn, shownIn, refinedIn, splitIn frameNumber

	morph, skirt float32
	spacing      float64 // between its vertices
	changed      uint64  // the world's epoch when an edit last touched it
	world        *world
	children     []tile // nil until first needed
	cells        int
	chunk        terrain.ChunkID
	dropped      bool // no longer part of the tree
	seams        [edgeCount]seam

	parent *tile
	reach  terrain.Ball // the points on which its mesh depends
	source source       // as of changed or later; nil until needed
	job    *job         // queued, running or waiting for upload
	next   *tileMesh    // held back until the other visible tiles of its edit have theirs
}

// frameNumber counts selections. Only recent ones are compared, so it may wrap.
type frameNumber uint32

// tileMesh is an uploaded mesh. The zero value is none.
type tileMesh struct {
	meshInfo
	epoch  uint64 // of the snapshot that it was built from
	serial uint32 // tells it from the meshes that the tile and its neighbours had before
	buffer Buffer
}

func (m *tileMesh) exists() bool { return m.buffer != 0 }

func newTile(w *world, parent *tile, chunk terrain.ChunkID, cells int) tile {
	step := w.shape.Spacing(int(chunk.Level))
	t := tile{world: w, parent: parent, chunk: chunk, cells: cells, spacing: step * float64(terrain.ChunkCells/cells)}
	t.reach = w.shape.ChunkBall(chunk)
	t.reach.Radius += t.spacing - step
	return t
}

func (t *tile) canSplit() bool {
	return t.cells < terrain.ChunkCells || int(t.chunk.Level) < t.world.shape.MaxLevel()
}

// grow returns the tile's children, and makes them if need be.
func (t *tile) grow() []tile {
	switch {
	case t.children != nil:
	case t.cells < terrain.ChunkCells:
		finer := subsetCells[slices.Index(subsetCells[:], t.cells)+1]
		t.children = []tile{newTile(t.world, t, t.chunk, finer)}
	default:
		t.children = make([]tile, 4)
		for k, chunk := range t.chunk.Children() {
			t.children[k] = newTile(t.world, t, chunk, t.cells)
		}
	}
	return t.children
}

// outdated reports whether the tile has a mesh that an edit has touched since.
func (t *tile) outdated() bool { return t.mesh.exists() && t.mesh.epoch < t.changed }

// needsMesh reports whether the tile has no up-to-date mesh, shown or held back.
func (t *tile) needsMesh() bool {
	return (!t.mesh.exists() || t.outdated()) && (t.next == nil || t.next.epoch < t.changed)
}

// invalidate marks the tiles under the changes. A job that is already running goes on: during a drag, its result is
// still newer than what is shown.
func (t *tile) invalidate(changes *ground.Changes) {
	if !changes.Touches(t.reach) {
		return
	}
	t.changed, t.source = t.world.epoch, nil
	withdraw(&t.job)
	for k := range t.children {
		t.children[k].invalidate(changes)
	}
}

func (t *tile) currentSource() source {
	if t.source == nil {
		t.source = newSource(t.world.snapshot, t.chunk, t.cells)
	}
	return t.source
}

// meshJob returns the job that brings the tile's mesh up to date.
func (t *tile) meshJob() *job {
	if t.job != nil {
		return t.job
	}
	snapshot, chunk, epoch, own := t.world.snapshot, t.chunk, t.world.epoch, t.currentSource()
	var coarser source
	if t.parent != nil {
		coarser = t.parent.currentSource()
	}
	t.job = &job{work: func() func() {
		mesh, info := buildMesh(snapshot.Shape(), chunk, own, coarser)
		if mesh.Cells == terrain.ChunkCells {
			info.bounds.holdOtherLevels(snapshot, chunk)
		}
		return func() { t.land(mesh, &tileMesh{meshInfo: info, epoch: epoch}) }
	}}
	return t.job
}

// land uploads a finished mesh.
func (t *tile) land(mesh *Mesh, m *tileMesh) {
	defer recycle(mesh)
	t.job = nil
	if t.dropped {
		return
	}
	store := t.world.store
	store.upload(mesh, m)
	t.dropNext()
	t.next = m
	if t.mesh.exists() && t.shownIn == store.frame {
		t.world.held = append(t.world.held, t)
	} else {
		t.swap()
	}
}

// swap shows the mesh that was held back, if there is one.
func (t *tile) swap() {
	if t.next == nil {
		return
	}
	t.world.store.release(&t.mesh)
	t.mesh, t.next = *t.next, nil
}

func (t *tile) dropNext() {
	if t.next != nil {
		t.world.store.release(t.next)
		t.next = nil
	}
}

// prune frees everything below the tile.
func (t *tile) prune() {
	for k := range t.children {
		t.children[k].empty()
		t.children[k].dropped = true
	}
	t.children = nil
}

// empty frees the tile's own mesh too.
func (t *tile) empty() {
	t.prune()
	t.world.store.release(&t.mesh)
	t.dropNext()
	t.source = nil
	withdraw(&t.job)
}

func (t *tile) easedMorph() float32 { return t.morph * t.morph * (3 - 2*t.morph) }

// morphReach returns the most metres by which the tile's vertices are displaced.
func (t *tile) morphReach() float32 { return t.easedMorph() * t.mesh.morphScale }
