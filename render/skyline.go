//go:build cgo

package render

import (
	"cmp"
	"math"
	"slices"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/stream"
)

const (
	skylineBearings = 2048 // a power of two
	bearingStep     = 2 * math.Pi / skylineBearings
	widestOutline   = skylineBearings / 8 // a block that spans more is too near to judge by its corners
)

// skyline finds the blocks that nearer ground hides. The ground of a sphere or disc has no overhangs, so a ray that
// passes under any of it has met it already. Going outward from the camera, the skyline keeps at each bearing the
// steepest ray known to pass under the ground; a block that lies wholly below those cannot show.
type skyline struct {
	slopes   [skylineBearings]float64
	outlines []outline // scratch, as are the orders
	byNear   []*outline
	byFar    []*outline
}

// outline is a block as the camera sees it. Slopes are rise over level distance.
type outline struct {
	buffer      stream.Buffer
	index       int
	bearings    [4]float64 // of its corners, in steps; they do not wrap
	floor       [4]float64 // slopes to the corners of a patch that lies under all of it
	roof        float64    // a slope that passes over all of it
	near, far   float64    // measures that grow with the distance along the smooth surface
	left, right float64    // the least and greatest bearings
}

// hiddenBlocks returns the blocks of each of a world's chunks that cannot show, unless through a cutout.
func (s *skyline) hiddenBlocks(w *world, m *meshes) map[stream.Buffer]blockSet {
	if !shapes.Of(w.Shape).Curvature().Isotropic() || w.dissolving() || !s.trace(w, m) {
		return nil
	}
	s.byNear, s.byFar = s.byNear[:0], s.byFar[:0]
	for i := range s.outlines {
		s.byNear, s.byFar = append(s.byNear, &s.outlines[i]), append(s.byFar, &s.outlines[i])
	}
	slices.SortFunc(s.byNear, func(a, b *outline) int { return cmp.Compare(a.near, b.near) })
	slices.SortFunc(s.byFar, func(a, b *outline) int { return cmp.Compare(a.far, b.far) })
	for i := range s.slopes {
		s.slopes[i] = math.Inf(-1)
	}
	hidden, passed := map[stream.Buffer]blockSet{}, s.byFar
	for _, o := range s.byNear {
		for ; len(passed) > 0 && passed[0].far < o.near; passed = passed[1:] {
			s.raise(passed[0])
		}
		if s.hides(o) {
			hidden[o.buffer] |= 1 << o.index
		}
	}
	return hidden
}

// trace fills s.outlines. It reports false if the camera is under the mesh, as it may be until finer chunks arrive.
func (s *skyline) trace(w *world, m *meshes) bool {
	s.outlines = s.outlines[:0]
	east, north := across(w.up)
	for i := range w.Chunks {
		d := &w.Chunks[i]
		if d.Hidden {
			continue
		}
		blocks, origin := m.held[d.Buffer].blocks, d.Origin.Sub(w.eye)
		for k := range blocks {
			b := &blocks[k]
			// The ground bulges between the corners, and its posts are not quite evenly spaced.
			doubt := morphReach(d) + 2*b.ball.Radius*b.ball.Radius/w.Shape.Radius()
			o := outline{buffer: d.Buffer, index: k, roof: math.Inf(-1), near: math.Inf(1)}
			for c, corner := range b.corners {
				p := corner.Add(origin)
				x, y, z := p.Dot(east), p.Dot(north), p.Dot(w.up)
				level, centreward := math.Sqrt(x*x+y*y)+1e-9, 1+w.curvature*(z+w.height)
				// Up leans away from the camera by the angle round the world.
				radial := math.Sqrt(centreward*centreward + level*level*w.curvature*w.curvature)
				sin, cos := level*w.curvature/radial, centreward/radial
				slope := func(lift float64) float64 { return (z + lift*cos) / max(level+lift*sin, 1e-9) }
				distance := level / (radial + centreward + 1e-9)

				o.bearings[c] = math.Atan2(y, x) / bearingStep
				o.bearings[c] -= skylineBearings * math.Round((o.bearings[c]-o.bearings[0])/skylineBearings)
				o.floor[c], o.roof = slope(-b.sag-doubt), max(o.roof, slope(b.rise+doubt))
				o.near, o.far = min(o.near, distance), max(o.far, distance)
			}
			o.left, o.right = slices.Min(o.bearings[:]), slices.Max(o.bearings[:])
			if o.right-o.left > skylineBearings/2 && slices.Min(o.floor[:]) > 0 {
				return false
			}
			if o.right-o.left < widestOutline {
				o.allowForEdges()
				s.outlines = append(s.outlines, o)
			}
		}
	}
	return true
}

// allowForEdges widens the bounds from a block's corners to its edges, whose middles are nearer. The roof also clears a
// notch between two of the skyline's bearings.
func (o *outline) allowForEdges() {
	span := (o.right - o.left) * bearingStep
	bow := span * span / 6
	steepest := max(math.Abs(slices.Min(o.floor[:])), math.Abs(slices.Max(o.floor[:])))
	for c := range o.floor {
		o.floor[c] -= bow * steepest
	}
	o.roof += bow*math.Abs(o.roof) + bearingStep
	o.near *= 1 - bow
}

// raise lifts the skyline to the edges of a block's floor.
func (s *skyline) raise(o *outline) {
	for from := range 4 {
		to := (from + 1) % 4
		if o.bearings[from] > o.bearings[to] {
			from, to = to, from
		}
		climb := (o.floor[to] - o.floor[from]) / (o.bearings[to] - o.bearings[from])
		for i := int(math.Ceil(o.bearings[from])); float64(i) < o.bearings[to]; i++ {
			if slope, at := o.floor[from]+climb*(float64(i)-o.bearings[from]), &s.slopes[i&(skylineBearings-1)]; slope > *at {
				*at = slope
			}
		}
	}
}

func (s *skyline) hides(o *outline) bool {
	for i := int(math.Floor(o.left)); float64(i) < o.right+1; i++ {
		if !(o.roof < s.slopes[i&(skylineBearings-1)]) {
			return false
		}
	}
	return true
}
