package drainage

import (
	"slices"

	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// A new valley with a channel is held to stricter rules than a gully, because two rivers that touched at different
// levels would leave a wall of water. It keeps 45° from every other that could share a node with it, and its corridor
// is narrower than that. It is tested bend by bend against the older rivers, which have no such bound. A head that
// finds no way by these rules starts a dry valley.

// streamWedge is 20° to either side.
var streamWedge = wedge{23, 23}

// streamCosine is that of the least angle between two channels at a node.
const streamCosine = 0.7

// findOutlet looks for a way from a head with a channel straight to an older one. Only a head that has one may take
// another's water, so no choice depends on a chain of others.
func (f *refiner) findOutlet(h *head) {
	f.listJunctions(h)
	if to := f.steepestStream(h, 0, func(j *junction) bool { return j.on != nil }); to != nil {
		h.outlet = *to
	}
}

// streamReceiver returns where a head's channel runs to, or nil.
func (f *refiner) streamReceiver(h *head) (to *junction) {
	hasRival := false
	f.eachNeighbour(h, 1, func(other *head) {
		hasRival = hasRival || other.outlet.end != nil && f.steepness(float64(h.bed-other.bed), other.at.Sub(h.at).Len()) > h.outlet.steepness
	})
	if hasRival {
		f.listJunctions(h)
		to = f.steepestStream(h, h.outlet.steepness, func(j *junction) bool { return j.hasOutlet })
	}
	if to == nil && h.outlet.end != nil {
		return &h.outlet
	}
	return to
}

func (f *refiner) steepestStream(h *head, least float64, allowed func(*junction) bool) *junction {
	return f.steepest(float64(h.bed), least, func(j *junction) bool {
		return allowed(j) && j.takes(h.wet) && f.mayJoin(h, j) &&
			f.isClear(h, j) && !f.crowdsOlder(h, j) && !f.crowdsAnother(h, j) && !f.clashesWithOlder(h, j)
	})
}

// crowdsOlder reports whether a channel from a head would reach a junction within 45° of an older one.
func (f *refiner) crowdsOlder(h *head, j *junction) bool {
	way := j.end.at.Sub(h.at).Unit()
	for _, piece := range f.nearby[h.firstNearby:h.endNearby] {
		r := &f.pieces[piece]
		if r.halfWidth > 0 && (r.to.at == j.end.at && max(way.Dot(vector.FromFloat32(r.to.tangent)), way.Dot(r.chord().Unit())) > streamCosine ||
			r.from.at == j.end.at && min(way.Dot(vector.FromFloat32(r.from.tangent)), way.Dot(r.chord().Unit())) < -streamCosine) {
			return true
		}
	}
	return false
}

// crowdsAnother reports whether the way from a head to a junction passes another node with a channel: one that, seen
// from either end, is nearer than the other end and within 45° of it. Of two ways that crossed or met at a smaller
// angle, one would. An older node on the way to an older valley counts only within the Gabriel circle.
func (f *refiner) crowdsAnother(h *head, j *junction) bool {
	way := j.end.at.Sub(h.at)
	square := way.Dot(way)
	inCone := func(offset terrain.Vec, along float64) bool {
		own := offset.Dot(offset)
		return own < square && along > 0 && along*along > streamCosine*streamCosine*own*square
	}
	passes := func(at terrain.Vec, circleOnly bool) bool {
		ahead, behind := at.Sub(h.at), j.end.at.Sub(at)
		if at == j.end.at || circleOnly {
			return ahead.Dot(behind) > 0
		}
		return inCone(ahead, ahead.Dot(way)) || inCone(behind, behind.Dot(way))
	}
	for i := range f.junctions {
		if other := &f.junctions[i]; other.on != nil && other.hasChannel && passes(other.end.at, j.on != nil) {
			return true
		}
	}
	crowded := false
	f.eachNeighbour(h, 2, func(other *head) { crowded = crowded || other.halfWidth > 0 && passes(other.at, false) })
	return crowded
}

// clashesWithOlder reports whether a river from a head to a junction would touch an older one at another level.
func (f *refiner) clashesWithOlder(h *head, j *junction) bool {
	if !h.wet || f.preview {
		return false
	}
	stream := f.valleyTo(h, j, true)
	length := stream.chord().Len()
	// Most pieces are ruled out by this bound on the strays of both, to which each adds its floor.
	extent := f.stray(&stream, length) + float64(stream.halfWidth) + float64(lesserBends*maxReachLength*f.width)
	return slices.ContainsFunc(f.nearby[h.firstNearby:h.endNearby], func(piece int32) bool {
		r := &f.pieces[piece]
		return r.wet && !liesBeyond(r, &stream, length, extent+float64(r.floor)) && f.clashes(&stream, r, maxWaterStep)
	})
}
