package stream

import (
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

const (
	// propsPerFrame is about the most props that one frame stands on the ground. The rest wait for the next.
	propsPerFrame = 4096
	// propIdleFrames is how long a patch is kept once it is out of view.
	propIdleFrames = 120
)

// props streams the props that are large enough to see. Each cluster of the planet's index is one patch, so an edit
// rebuilds a few hundred instances at most.
//
// Props stand on the meshes that are drawn, whatever their level, and so neither float nor sink. That reads only posts
// that are in memory, and is done within the frame: they move in the same frame as the ground.
type props struct {
	patches map[ground.PropCluster]*propPatch
	wanted  []*propPatch
	// preparing has an entry for each file's model that has been met: its job, or nil once that is done.
	preparing map[*terrain.Model]*job
	bytes     int64
	placed    int // props stood on the ground so far
}

// propPatch is a cluster's props, in a batch for each model.
type propPatch struct {
	cluster  ground.PropCluster
	batches  []propBatch
	supports []support // the tiles that they stand on
	built    bool
	usedIn   frameNumber
}

type propBatch struct {
	FoliageDraw
	size float64 // metres from its origin that the largest reaches
}

// support is a tile and the serial of the mesh that it had, or 0 for none.
type support struct {
	tile *tile
	mesh uint32
}

// propRange returns how far away a prop is drawn, in multiples of its size: until that is about a pixel.
func (q Quality) propRange(focalPixels float64) float64 { return focalPixels / (q.PostPixels / 8) }

// update builds the patches that a view lacks, and lists them. It reports whether some are left for the next frame.
func (ps *props) update(w *world, v *View, q *jobQueue, frame *PlanetFrame) (more bool) {
	now, ratio := w.residency.frame, v.Quality.propRange(w.view.focalPixels)
	ps.wanted = ps.wanted[:0]
	if !v.NoProps && frame.Sink > 0 {
		for cluster := range w.snapshot.PropClusters(func(c ground.PropCluster) bool { return w.mayShow(c, ratio, v.ShadowRange) }) {
			if ps.patches[cluster] == nil {
				ps.patches[cluster] = &propPatch{cluster: cluster}
			}
			p := ps.patches[cluster]
			p.usedIn, ps.wanted = now, append(ps.wanted, p)
		}
	}
	limit := ps.placed + propsPerFrame
	for _, built := range [2]bool{false, true} { // new patches first, as the others have something to show
		for _, p := range ps.wanted {
			switch {
			case p.built != built || built && !slices.ContainsFunc(p.supports, support.changed):
			case ps.placed >= limit:
				more = true
			default:
				ps.build(w, p, q)
			}
		}
	}
	for _, p := range ps.wanted {
		p.list(w, v, ratio, frame)
	}
	for cluster, p := range ps.patches {
		if now-p.usedIn > propIdleFrames {
			ps.release(w.residency, p)
			delete(ps.patches, cluster)
		}
	}
	return more
}

// changed reports whether the tile has another mesh, or is no longer a leaf of the selection.
func (s support) changed() bool {
	t, now := s.tile, s.tile.world.residency.frame
	return t.mesh.serial != s.mesh || t.dropped || t.splitIn == now || t.parent != nil && t.parent.splitIn != now
}

// mayShow reports whether any prop of a cluster may be large enough to see, and in the frustum or near enough to cast a
// shadow into it. Its heights are not known, so it is bounded by a vertical capsule through all the ground's.
func (w *world) mayShow(c ground.PropCluster, ratio, shadowRange float64) bool {
	bounds, relief, view := c.Bounds(), max(-w.low, w.high), &w.view
	bottom, top, radius := bounds.Center, bounds.Center, bounds.Radius+relief
	if bounds.Radius < w.shape.Radius()/8 {
		point, depth := w.shape.Drop(bounds.Center)
		bottom, top = w.shape.Lift(point, w.low), w.shape.Lift(point, w.high)
		radius = (bounds.Radius + math.Abs(depth)) * (1 + relief/w.shape.Radius())
	}
	radius += c.Reach()
	bottom, top = bottom.Sub(view.position), top.Sub(view.position)
	axis := top.Sub(bottom)
	along := min(max(-bottom.Dot(axis)/max(axis.Dot(axis), 1e-12), 0), 1)
	distance := max(bottom.Add(axis.Scale(along)).Len()-radius, w.nearest-c.Reach())
	if distance > ratio*c.Size() || view.horizon.hides(distance, w.high+c.Reach()) {
		return false
	}
	return distance < shadowRange || !slices.ContainsFunc(view.planes[:], func(plane terrain.Vec) bool {
		return max(plane.Dot(bottom), plane.Dot(top)) < -radius
	})
}

// list adds a patch's batches that are in range to a frame.
func (p *propPatch) list(w *world, v *View, ratio float64, frame *PlanetFrame) {
	for _, batch := range p.batches {
		center := batch.Bounds.Center.Sub(w.view.position).Len()
		batch.Distance = max(center-batch.Bounds.Radius, w.nearest-p.cluster.Reach(), 0)
		batch.Range, batch.Hidden = ratio*batch.size, !w.view.ballInFrustum(batch.Bounds)
		if batch.Distance >= batch.Range || batch.Hidden && batch.Distance >= v.ShadowRange {
			continue
		}
		if frame.Foliage = append(frame.Foliage, batch.FoliageDraw); !batch.Hidden {
			frame.Near, frame.Far = min(frame.Near, batch.Distance), max(frame.Far, center+batch.Bounds.Radius)
		}
	}
}

func (ps *props) release(r *residency, p *propPatch) {
	for _, batch := range p.batches {
		r.uploader.Release(batch.Buffer)
		ps.bytes -= instanceBytes * int64(batch.Count)
	}
	p.batches = nil
}

func (ps *props) clear(r *residency) {
	for _, p := range ps.patches {
		ps.release(r, p)
	}
	clear(ps.patches)
}
