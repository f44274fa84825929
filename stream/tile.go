package stream

import (
	"slices"

	"example.com/planetview/terrain"
)

// tile is a node of the LOD tree. A root chunk is a chain of tiles, one for each of subsetCells. The last of them has
// all the posts, and is the root of a quadtree of chunks.
//
// From orbit a frame visits thousands of tiles, and is bound by cache misses. So the mesh is held by value, and the
// fields that each frame reads come first and are small.
type tile struct {
	mesh tileMesh

	// The last frames in which it was needed, was drawn on the screen, was worth splitting, and was drawn by its
	// children.
	usedIn, drawnIn, refinedIn, splitIn frameNumber

	morph, skirt float32 // the geomorph's linear progress, 1 at the parent; the skirt's depth in metres
	spacing      float64 // between its vertices, in metres
	dirtyEpoch   uint64  // the world's epoch when an edit last touched it
	world        *world
	children     []tile // nil until first needed
	cells        int
	chunk        terrain.ChunkID
	dropped      bool // no longer part of the tree
	seams        [edgeCount]seam

	parent      *tile
	footprint   terrain.Ball // bounds the smooth-surface points that its mesh samples
	data        lazyTileData // as of dirtyEpoch or later; nil until needed
	job         *job         // queued, running or waiting for upload
	pendingMesh *tileMesh    // uploaded, and held back until the other visible tiles of its edit are too
	normalMap   tileNormalMap
}

// frameNumber counts selections. Only recent ones are compared, so it may wrap.
type frameNumber uint32

// tileMesh is an uploaded mesh. The zero value is none.
type tileMesh struct {
	meshInfo
	epoch  uint64 // of the snapshot that it was built from
	serial uint32 // tells it from the meshes that the tile and its neighbours had before
	buffer Buffer
	data   lazyTileData // that it was built from, on which props stand
}

func (m *tileMesh) exists() bool { return m.buffer != 0 }

func newTile(w *world, parent *tile, chunk terrain.ChunkID, cells int) tile {
	step := w.shape.Spacing(int(chunk.Level))
	t := tile{world: w, parent: parent, chunk: chunk, cells: cells, spacing: step * float64(terrain.ChunkCells/cells)}
	t.footprint = w.shape.ChunkBall(chunk)
	t.footprint.Radius += t.spacing - step
	return t
}

func (t *tile) canSplit() bool {
	return t.cells < terrain.ChunkCells || int(t.chunk.Level) < t.world.shape.MaxLevel()
}

// ensureChildren returns the tile's children, allocating them on first use.
func (t *tile) ensureChildren() []tile {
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

// stale reports whether the tile has a mesh that an edit has touched since.
func (t *tile) stale() bool { return t.mesh.exists() && t.mesh.epoch < t.dirtyEpoch }

// needsMesh reports whether the tile has no current mesh, active or pending.
func (t *tile) needsMesh() bool {
	return (!t.mesh.exists() || t.stale()) && (t.pendingMesh == nil || t.pendingMesh.epoch < t.dirtyEpoch)
}

// meshMargin is how far past its chunk a mesh reads the ground, in its own spacings. It geomorphs from its parent's
// normals and materials, which read the parent's apron.
const meshMargin = 4

// invalidate marks the tiles in the dirty regions as stale. A running job is not cancelled: during a drag, its result
// is still newer than what is drawn.
func (t *tile) invalidate(changes *boundedChanges) {
	if !changes.touchesChunk(t.world.shape, t.chunk, t.footprint, meshMargin*t.spacing) {
		return
	}
	t.dirtyEpoch, t.data = t.world.epoch, nil
	cancelJob(&t.job)
	cancelJob(&t.normalMap.job)
	for k := range t.children {
		t.children[k].invalidate(changes)
	}
}

func (t *tile) currentData() lazyTileData {
	if t.data == nil {
		t.data = newLazyTileData(t.world.snapshot, t.chunk, t.cells)
	}
	return t.data
}

// meshJob returns the job that brings the tile's mesh up to date.
func (t *tile) meshJob() *job {
	if t.job != nil {
		return t.job
	}
	snapshot, chunk, epoch, own := t.world.snapshot, t.chunk, t.world.epoch, t.currentData()
	ribbons, indices := t.world.hasRibbons(), t.world.palette.indices
	groves, canopy := t.world.residency.groves, t.world.canopy
	var parent lazyTileData
	if t.parent != nil {
		parent = t.parent.currentData()
	}
	t.job = &job{work: func() func() {
		mesh, info := buildMesh(snapshot, chunk, own, parent, ribbons)
		mesh.renumberMaterials(indices)
		if groves {
			buildClearing(mesh, snapshot, chunk, canopy)
			info.bytes += int32(4 * len(mesh.Clearing))
		}
		if mesh.Cells == terrain.ChunkCells {
			info.bounds.includeOtherLevels(snapshot, chunk)
		}
		return func() { t.upload(mesh, &tileMesh{meshInfo: info, epoch: epoch, data: own}) }
	}}
	return t.job
}

// upload uploads a finished mesh. If the tile is on the screen, the mesh stays pending until swapPendingMeshes.
func (t *tile) upload(mesh *Mesh, m *tileMesh) {
	defer recycle(mesh)
	t.job = nil
	if t.dropped {
		return
	}
	resident := t.world.residency
	resident.upload(mesh, m)
	t.dropPendingMesh()
	t.pendingMesh = m
	if t.mesh.exists() && t.drawnIn == resident.frame {
		t.world.pendingSwaps = append(t.world.pendingSwaps, t)
	} else {
		t.swap()
	}
}

// swap makes the pending mesh, if there is one, the active mesh.
func (t *tile) swap() {
	if t.pendingMesh == nil {
		return
	}
	t.world.residency.release(&t.mesh)
	t.mesh, t.pendingMesh = *t.pendingMesh, nil
	if t.normalMap.epoch < t.world.renewedEpoch {
		t.world.residency.normalMaps.release(t)
	}
}

func (t *tile) dropPendingMesh() {
	if t.pendingMesh != nil {
		t.world.residency.release(t.pendingMesh)
		t.pendingMesh = nil
	}
}

// prune frees everything below the tile.
func (t *tile) prune() {
	for k := range t.children {
		t.children[k].free()
		t.children[k].dropped = true
	}
	t.children = nil
}

// free is prune, and frees the tile's own meshes too.
func (t *tile) free() {
	t.prune()
	t.world.residency.release(&t.mesh)
	t.world.residency.normalMaps.release(t)
	t.dropPendingMesh()
	t.data = nil
	cancelJob(&t.job)
}

func (t *tile) easedMorph() float32 { return t.morph * t.morph * (3 - 2*t.morph) }

// maxMorphOffset returns the most metres by which geomorphing now displaces the tile's vertices.
func (t *tile) maxMorphOffset() float32 { return t.easedMorph() * t.mesh.morphScale }
