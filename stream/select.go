package stream

import (
	"example.com/planetview/terrain"
)

const (
	hysteresis   = 1.25 // a split tile merges only once its error is this much below the one at which it splits
	subsetWeight = 1.8  // a subset has a third of the next one's posts along an edge, and so gives way sooner
	hiddenWeight = 0.4  // tiles out of sight are refined a little, so that turning round finds ground
	drownedShare = 0.6  // of its error counts for a tile wholly under the ocean, seen from above
	hurry        = 2.0  // a tile splits before its own morph is over only at this many times the error allowed
	wantedShare  = 0.9  // of the triangle budget goes to wanted tiles; the rest lets others morph away
)

// outlook is how one world is seen in one frame.
type outlook struct {
	eye
	horizon horizon
	roots   []*tile // the wanted ones
	sea     float64 // the ocean's height if the camera is above it, and otherwise −Inf
}

// budget is what a selection may spend.
type budget struct {
	postPixels float64
	triangles  int
	bytes      int64
	hysteresis float64 // a split tile's error counts this many times over
}

// sighting is a tile with a mesh, as seen in one frame.
type sighting struct {
	tile     *tile
	outlook  *outlook
	distance float64
	pixels   float64 // its error: the distance between its nearest vertices on the screen, weighted
	visible  bool
	leaving  bool // its parent is to be drawn in its place
}

// request asks for a tile's mesh.
type request struct {
	tile    *tile
	urgency urgency
	pixels  float64
}

// selection is the tiles to draw and the meshes to build. Its leaves cover each wanted root that has a mesh exactly once.
type selection struct {
	leaves   []sighting
	split    []sighting // drawn by their children
	refined  []*tile    // those whose children are wanted, whether or not they are built
	spared   *tile      // the budget ended at its children, which are kept so that they are not built again and again
	requests []request

	budget    budget
	last      frameNumber // the frame before
	triangles int
	promised  int // triangles that the children asked for may add
	bytes     int64
	open      ranking[sighting]
	lingering []sighting // split in the last frame, and no longer worth it
}

// choose selects from the trees as the last frame left them, and changes nothing in them but to grow empty children.
// It starts from the wanted roots and splits the tile with the greatest error for as long as the budget lasts.
func (s *selection) choose(outlooks []*outlook, b budget, last frameNumber) {
	*s = selection{
		leaves: s.leaves[:0], split: s.split[:0], refined: s.refined[:0], requests: s.requests[:0],
		open: s.open[:0], lingering: s.lingering[:0], budget: b, last: last,
	}
	for _, o := range outlooks {
		for _, root := range o.roots {
			s.bytes += tileBytes(root.cells)
			if !root.mesh.exists() {
				s.requestRoot(o, root)
				continue
			}
			seen := o.sight(root)
			s.triangles += seen.triangles()
			s.consider(seen)
		}
	}
	for len(s.open) > 0 && s.refine(s.open.pop().value) {
	}
	for _, rest := range s.open {
		s.keep(rest.value)
	}
	for done := 0; done != len(s.lingering); done++ { // each may add its children
		s.linger(s.lingering[done])
	}
}

// tileBytes is about what a tile takes. Counting the same before and after it is built keeps the selection steady.
func tileBytes(cells int) int64 {
	const bytesAPost = 16
	if cells < terrain.ChunkCells {
		return 2 * vertexBytes * int64(vertexCount(cells))
	}
	return (vertexBytes + bytesAPost) * int64(vertexCount(cells))
}

func (o *outlook) sight(t *tile) sighting {
	m := &t.mesh
	s := sighting{tile: t, outlook: o, distance: m.bounds.distance(o.position)}
	s.visible = o.seesBox(&m.bounds) && !o.horizon.hides(s.distance, float64(m.high+m.morphScale))

	s.pixels = t.spacing * o.focal / max(s.distance, t.spacing) * float64(min(0.75+3*m.roughness, 1.25))
	if t.cells < terrain.ChunkCells {
		s.pixels *= subsetWeight
	}
	if !s.visible {
		s.pixels *= hiddenWeight
	}
	if float64(m.high) < o.sea {
		s.pixels *= drownedShare
	}
	return s
}

func (s *sighting) triangles() int {
	if !s.visible {
		return 0
	}
	return triangleCount(s.tile.cells)
}

func (s *selection) requestRoot(o *outlook, root *tile) {
	r := request{root, urgencyNeeded, root.spacing * o.focal / max(root.reach.Center.Sub(o.position).Len(), root.spacing)}
	if o.seesBall(root.reach) {
		r.urgency = urgencyMissing
	}
	s.triangles += triangleCount(root.cells)
	s.requests = append(s.requests, r)
}

// consider queues a tile for splitting if its error is too great, and otherwise keeps it.
func (s *selection) consider(seen sighting) {
	rank := seen.pixels
	if seen.tile.refinedIn == s.last {
		rank *= s.budget.hysteresis
	}
	if rank > s.budget.postPixels && seen.tile.canSplit() {
		s.open.push(rank, seen)
	} else {
		s.keep(seen)
	}
}

// keep makes a tile a leaf, unless its children have yet to morph back into it.
func (s *selection) keep(seen sighting) {
	if seen.tile.splitIn == s.last {
		s.lingering = append(s.lingering, seen)
	} else {
		s.addLeaf(seen)
	}
}

func (s *selection) addLeaf(seen sighting) {
	s.leaves = append(s.leaves, seen)
	if seen.tile.needsMesh() {
		r := request{seen.tile, urgencyIdle, seen.pixels}
		if seen.visible {
			r.urgency = urgencyEdit
		}
		s.requests = append(s.requests, r)
	}
}

// sightChildren looks at a tile's children, and returns the triangles that splitting it would add. Unless all are
// built, that is a guess: one without a mesh counts as being as visible as its parent.
func (s *selection) sightChildren(seen *sighting) (children [4]sighting, added int, built bool) {
	built = true
	for k := range seen.tile.grow() {
		if child := &seen.tile.children[k]; child.mesh.exists() {
			children[k] = seen.outlook.sight(child)
		} else {
			children[k], built = sighting{tile: child, visible: seen.visible}, false
		}
		added += children[k].triangles()
	}
	return children, added - seen.triangles(), built
}

// refine splits a tile, or asks for its children if they are not all there. It reports false when the budget is spent.
// A guess decides only how much is asked for at once, so the selection that comes to rest does not depend on the order
// in which jobs finished.
func (s *selection) refine(seen sighting) (more bool) {
	t := seen.tile
	children, added, built := s.sightChildren(&seen)
	room := int(wantedShare*float64(s.budget.triangles)) - s.triangles
	if s.bytes += int64(len(t.children)) * tileBytes(t.children[0].cells); s.bytes > s.budget.bytes {
		s.keep(seen)
		return false
	}
	switch {
	case built && added > max(room, 0):
		s.spared = t
		s.keep(seen)
		return false
	case !built && s.promised > max(room, 0):
		s.addLeaf(seen)
	case t.splitIn == s.last || s.childrenReady(&seen):
		s.refined = append(s.refined, t)
		s.triangles += added
		s.addSplit(seen, urgencyIdle)
		for _, child := range children[:len(t.children)] {
			s.consider(child)
		}
	default:
		s.refined = append(s.refined, t)
		s.promised += max(added, 0)
		s.addLeaf(seen)
	}
	return true
}

// childrenReady reports whether a leaf can give way to its children, and asks for those that it waits for. Showing one
// that is older than the leaf would undo an edit for a moment.
func (s *selection) childrenReady(seen *sighting) bool {
	t := seen.tile
	ready := t.morph == 0 || seen.pixels > hurry*s.budget.postPixels
	for k := range t.children {
		child := &t.children[k]
		if child.mesh.exists() && (!child.outdated() || child.mesh.epoch >= t.mesh.epoch) {
			continue
		}
		ready = false
		r := request{child, urgencyNeeded, seen.pixels}
		if seen.visible {
			r.urgency = urgencyDetail
		}
		if child.needsMesh() {
			s.requests = append(s.requests, r)
		}
	}
	return ready
}

func (s *selection) addSplit(seen sighting, u urgency) {
	s.split = append(s.split, seen)
	if seen.tile.needsMesh() {
		s.requests = append(s.requests, request{seen.tile, u, seen.pixels})
	}
}

// linger keeps a tile split until its children have morphed back into it and its own mesh is up to date, if the
// budget allows.
func (s *selection) linger(seen sighting) {
	t := seen.tile
	children, added, _ := s.sightChildren(&seen)
	merged := !t.outdated()
	for _, child := range children[:len(t.children)] {
		merged = merged && child.tile.splitIn != s.last && (child.tile.morph == 1 || !child.visible)
	}
	if merged || added > 0 && s.triangles+added > s.budget.triangles {
		s.addLeaf(seen)
		return
	}
	s.triangles += added
	s.addSplit(seen, urgencyDetail)
	for _, child := range children[:len(t.children)] {
		child.leaving = true
		s.keep(child)
	}
}
