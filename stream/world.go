package stream

import (
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// world is the tiles, far planet and foliage of one planet for as long as its shape stays the same.
type world struct {
	store    *store
	shape    *terrain.Shape
	snapshot *ground.Snapshot // that jobs are started from
	epoch    uint64           // counts the snapshots adopted

	roots     []tile
	centers   []terrain.Vec // of the roots
	rootGrid  []*tile       // by face, row and column; nil past a disc's rim
	rootAngle float64       // on a sphere, from the centre of the widest to its corners

	held    []*tile // those with a mesh held back
	waiting bool    // something in sight has yet to catch up with the snapshot
	waited  float64 // seconds since the snapshot was adopted

	survey       survey
	coarse, fine *atlas
	far          *FarPlanet // the best that the atlases have given
	farEpoch     uint64
	rule         farRule
	foliage      foliage

	// Of the current frame.
	outlook      outlook
	cone         float64
	low, high    float64
	nearest      float64 // the distance to the nearest selected tile
	cameraHeight float64 // +Inf when the camera is not over the world
	rootsBuilt   int
}

// survey finds the range of a world's heights. That takes a while, so the meshes widen the range in the meantime.
type survey struct {
	done           bool
	epoch, changed uint64
	job            *job
}

func newWorld(s *store, snapshot *ground.Snapshot) *world {
	shape := snapshot.Shape()
	w := &world{store: s, shape: shape, snapshot: snapshot, coarse: newAtlas(newChart(shape, patchSize))}
	columns, rows := shape.RootGrid()
	w.roots, w.rootGrid = make([]tile, len(shape.Roots())), make([]*tile, 6*columns*rows)
	for k, chunk := range shape.Roots() {
		root := &w.roots[k]
		*root = newTile(w, nil, chunk, subsetCells[0])
		w.rootGrid[w.rootIndex(chunk)], w.centers = root, append(w.centers, root.reach.Center)
		chord := root.reach.Radius - root.spacing
		w.rootAngle = max(w.rootAngle, chord/(2*shape.Radius()))
	}
	w.rootAngle = 2 * math.Asin(min(w.rootAngle, 1))
	return w
}

func (w *world) rootIndex(c terrain.ChunkID) int {
	columns, rows := w.shape.RootGrid()
	return (int(c.Face)*rows+int(c.Y>>c.Level))*columns + int(c.X>>c.Level)
}

// rootAt returns the root over a chunk of any level, or nil.
func (w *world) rootAt(c terrain.ChunkID) *tile { return w.rootGrid[w.rootIndex(c)] }

func (w *world) close() {
	for k := range w.roots {
		w.roots[k].empty()
		w.roots[k].dropped = true
	}
	w.foliage.clear(w.store)
}

// adopt goes on from a newer snapshot of the same shape, and reports whether its ground differs.
func (w *world) adopt(snapshot *ground.Snapshot) (edited bool) {
	changes := snapshot.ChangesSince(w.snapshot.Revision())
	seaMoved := seaLevel(snapshot) != seaLevel(w.snapshot)
	w.snapshot, w.waited = snapshot, 0
	w.epoch++
	w.coarse.invalidate(&changes, seaMoved, w.epoch)
	if w.fine != nil {
		w.fine.invalidate(&changes, seaMoved, w.epoch)
	}
	w.foliage.invalidate(&changes, seaMoved, w.epoch)
	if !changes.Everything && len(changes.Regions) == 0 {
		return false
	}
	for k := range w.roots {
		w.roots[k].invalidate(&changes)
	}
	w.survey.changed = w.epoch
	withdraw(&w.survey.job)
	return true
}

// longestHold is how many seconds the finished meshes of an edit wait for the rest.
const longestHold = 0.4

// showEdit swaps in the meshes that were held back, once every tile in sight has its own, and notes whether anything
// in sight is still behind. Until nothing is, no newer snapshot is adopted: a drag would otherwise outdate each mesh
// before it showed.
func (w *world) showEdit(leaves []sighting, seconds float64) {
	w.waited += seconds
	w.waiting = false
	for _, leaf := range leaves {
		if leaf.tile.world == w && leaf.tile.shownIn == w.store.frame && leaf.tile.needsMesh() {
			w.waiting = true
			break
		}
	}
	if !w.waiting || w.waited > longestHold {
		for _, t := range w.held {
			t.swap()
		}
		clear(w.held)
		w.held = w.held[:0]
	}
	w.chooseFar()
	if w.rule.progress < 1 && !w.leadingAtlas().current() {
		w.waiting = true
	}
}

// look works out which roots a view wants.
func (w *world) look(v *View, position [3]float64) {
	o := &w.outlook
	*o = outlook{eye: newEye(v, position), roots: o.roots[:0], sea: math.Inf(-1)}
	point, height := w.shape.Drop(o.position)
	if sea := seaLevel(w.snapshot); height > sea {
		o.sea = sea
	}
	geometry := shapes.Of(w.shape)
	w.cameraHeight = height
	if geometry.HasRim() && (!w.shape.Contains(point) || w.far != nil && height < w.far.Mesh.bottom) {
		w.cameraHeight = math.Inf(1)
	}

	distance, size := o.position.Len(), geometry.BoundingRadius()
	w.cone = math.Pi
	if geometry.Curvature().Convex() {
		columns, _ := w.shape.RootGrid()
		g := globe{size, columns, w.rootAngle, w.low, w.high, w.snapshot.Settings().SeaLevel}
		w.cone = g.cone(distance)
		if w.survey.done {
			o.horizon = g.horizon(o.position)
		}
	}
	if w.far != nil && w.cameraHeight < w.far.Mesh.top*1.1 && !geometry.HasRim() {
		distance = size // among peaks that are taller than the world is wide
	}

	w.rootsBuilt = 0
	if !w.rule.approach(distance/size, o.focal*math.Pi/2/float64(v.Quality.FarTexels)) {
		return
	}
	least := math.Cos(w.cone) * size * size
	for k, center := range w.centers {
		if root := &w.roots[k]; w.cone == math.Pi || center.Dot(point) >= least {
			o.roots = append(o.roots, root)
			if root.mesh.exists() {
				w.rootsBuilt++
			}
		}
	}
}
