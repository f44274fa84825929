package drainage

import (
	"cmp"
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/vector"
)

// junction is a node that a head could drain to.
type junction struct {
	end *reachEnd
	// on is the older reach that the node belongs to, or nil for a head.
	on   *reach
	lake float32
	// hasChannel is set for a dry bed too.
	hasChannel, wet bool
	hasOutlet       bool    // for a head
	distance        float64 // to its bank
	steepness       float64
}

// takes reports whether a river, or else a dry bed, can run on from the junction.
func (j *junction) takes(river bool) bool { return j.wet || j.hasChannel && !river }

// olderJunctions lists the older nodes near a head in f.junctions, if their banks lie within a distance.
func (f *refiner) olderJunctions(h *head, limit float64) (nearest float64) {
	nearby := f.nearby[h.firstNearby:h.endNearby]
	f.candidates = batch.Resized(f.candidates, 2*len(nearby))
	count, last := 0, uint64(0)
	for _, piece := range nearby {
		r := &f.pieces[piece]
		extent := limit + float64(r.halfWidth)
		for k, end := range [2]*reachEnd{&r.from, &r.to} {
			way := end.at.Sub(h.at)
			square := way.Dot(way)
			f.candidates[count] = candidate{index: 2*piece + int32(k), square: square}
			// A piece mostly starts where the last ended.
			kept := oneIf(square <= extent*extent) & oneIf(math.Float64bits(square) != last)
			if count += kept; kept != 0 {
				last = math.Float64bits(square)
			}
		}
	}
	f.junctions, nearest = batch.Resized(f.junctions, count), math.Inf(1)
	for i, c := range f.candidates[:count] {
		r, j := &f.pieces[c.index/2], &f.junctions[i]
		j.end, j.on, j.lake, j.hasChannel, j.wet, j.hasOutlet = [2]*reachEnd{&r.from, &r.to}[c.index&1], r, r.lake, r.halfWidth > 0, r.wet, false
		j.distance = math.Sqrt(c.square) - float64(r.halfWidth)
		nearest = min(nearest, j.distance)
	}
	return nearest
}

// chooseFallback picks the older node to which the parent ground falls most steeply. It reports false if one is too near.
func (f *refiner) chooseFallback(h *head, ground float64) bool {
	nearest := f.olderJunctions(h, maxLink*f.width)
	h.firstOlder, f.older = len(f.older), append(f.older, f.junctions...)
	if h.endOlder = len(f.older); len(f.junctions) == 0 {
		nearest = f.olderJunctions(h, math.Inf(1))
	}
	if nearest < clearance*f.width || math.IsInf(nearest, 1) {
		return false
	}
	farthest := exact.Clamp(maxLink*f.width, nearest, 2*nearest)
	best := f.steepest(ground, math.Inf(-1), func(j *junction) bool {
		return j.distance <= farthest && (j.distance == nearest || f.isClear(h, j) && (h.halfWidth == 0 || !f.crowdsOlder(h, j)))
	})
	h.fallback = *best
	return true
}

// steepness ranks the ways down from a head. It is a slope, lessened for a very short way.
func (f *refiner) steepness(fall, distance float64) float64 {
	return fall / (distance + float64(0.3*f.width))
}

// steepest returns the steepest way down from a height, above a least steepness, among the junctions that are
// allowed. It returns nil if there is none.
func (f *refiner) steepest(height, least float64, allowed func(*junction) bool) *junction {
	f.ranks = batch.Resized(f.ranks, len(f.junctions))
	ranks, floor := f.ranks, exact.SortKey(least)
	for i := range f.junctions {
		j := &f.junctions[i]
		j.steepness = f.steepness(height-float64(j.end.bed), j.distance)
		ranks[i] = exact.SortKey(j.steepness)
	}
	for {
		best, bestRank := -1, floor
		for i, rank := range ranks {
			best += (i - best) & -oneIf(rank > bestRank)
			bestRank = max(bestRank, rank)
		}
		if best < 0 {
			return nil
		}
		if j := &f.junctions[best]; allowed(j) {
			return j
		}
		ranks[best] = floor
	}
}

// crossesOlder reports whether the way from a head to a junction crosses an older valley.
func (f *refiner) crossesOlder(h *head, j *junction) bool {
	up, way := f.shape.Up(h.at), j.end.at.Sub(h.at)
	left := up.Cross(way)
	for _, piece := range f.nearby[h.firstNearby:h.endNearby] {
		r := &f.pieces[piece]
		if r.from.at == j.end.at || r.to.at == j.end.at {
			continue
		}
		from, to := r.from.at.Sub(h.at), r.to.at.Sub(h.at)
		if a, b := from.Dot(left), to.Dot(left); a*b < 0 {
			if along := exact.Mix(from.Dot(way), to.Dot(way), a/(a-b)); along > 0 && along < way.Dot(way) {
				return true
			}
		}
	}
	return false
}

// isGabrielEdge reports whether no other node lies in the circle that has the way from a head to a junction as its
// diameter. On the way to an older valley it allows that valley's other nodes unless they make the junction acute,
// so that tributaries point downstream.
func (f *refiner) isGabrielEdge(h *head, j *junction) bool {
	back := h.at.Sub(j.end.at)
	for i := range f.junctions {
		other := &f.junctions[i]
		if way := other.end.at.Sub(j.end.at); way.Sub(back).Dot(way) < 0 && (j.on == nil || other.on == nil || isAcute(back, way)) {
			return false
		}
	}
	return true
}

// isClear reports whether a valley can run from a head to a junction without meeting another on the way.
func (f *refiner) isClear(h *head, j *junction) bool {
	return f.isGabrielEdge(h, j) && !f.crossesOlder(h, j)
}

// eachNeighbour visits the heads of the cells within so many of a head's.
func (f *refiner) eachNeighbour(h *head, cells int, visit func(other *head)) {
	for row := max(h.row-cells, 0); row <= min(h.row+cells, f.side-1); row++ {
		for column := max(h.column-cells, 0); column <= min(h.column+cells, f.side-1); column++ {
			if k := f.headAt[row*f.side+column]; k >= 0 && &f.heads[k] != h {
				visit(&f.heads[k])
			}
		}
	}
	if h.cell.Face == f.face {
		return
	}
	// At a cube's corner the two other faces share an edge too, which headAt has cut open.
	for y := h.cell.Y - cells; y <= h.cell.Y+cells; y++ {
		for x := h.cell.X - cells; x <= h.cell.X+cells; x++ {
			cell, ok := f.grid.Wrap(shapes.Cell{Face: h.cell.Face, X: x, Y: y}, f.level)
			if !ok || cell.Face == f.face || cell.Face == h.cell.Face {
				continue
			}
			for i := range f.heads {
				if other := &f.heads[i]; other.cell == cell && max(other.row-h.row, h.row-other.row, other.column-h.column, h.column-other.column) > cells {
					visit(other)
				}
			}
		}
	}
}

// listJunctions lists the older nodes and the heads near a head in f.junctions.
func (f *refiner) listJunctions(h *head) {
	f.junctions = append(f.junctions[:0], f.older[h.firstOlder:h.endOlder]...)
	f.eachNeighbour(h, 1, func(other *head) {
		f.junctions = append(f.junctions, junction{})
		j := &f.junctions[len(f.junctions)-1] // filled in place, which is much quicker than a copy
		j.end, j.lake, j.hasChannel, j.wet, j.hasOutlet = &other.reachEnd, other.lake, other.halfWidth > 0, other.wet, other.outlet.end != nil
		j.distance = other.at.Sub(h.at).Len()
	})
}

// mayJoin reports whether a junction is near enough to a head, and a valley between them would not breach a lake.
func (f *refiner) mayJoin(h *head, j *junction) bool {
	return j.distance <= maxLink*f.width && (j.lake == h.lake || h.bed >= max(j.lake, h.lake))
}

// valleyFrom returns the reach from a head to its receiver.
func (f *refiner) valleyFrom(h *head) reach {
	if h.halfWidth > 0 {
		if to := f.streamReceiver(h); to != nil {
			return f.valleyTo(h, to, true)
		}
	}
	f.listJunctions(h)
	to := f.steepest(float64(h.bed), 0, func(j *junction) bool { return f.mayJoin(h, j) && f.isClear(h, j) })
	return f.valleyTo(h, cmp.Or(to, &h.fallback), false)
}

// valleyTo returns the reach from a head to a junction, with the head's channel or without.
func (f *refiner) valleyTo(h *head, to *junction, hasChannel bool) reach {
	r := reach{from: h.reachEnd, to: *to.end, lake: to.lake, floor: h.floor, shoulder: float32(f.shoulder(h)), softness: h.softness, hash: h.hash, source: true, mouth: to.on != nil || hasChannel}
	if hasChannel {
		r.halfWidth, r.wet, r.corridor = h.halfWidth, h.wet, newCorridor(streamWedge, streamWedge)
		overlap := overlapLength(float64(h.halfWidth), float64(h.halfWidth), streamCosine, streamCosine)
		r.addPool(0, overlap)
		r.addPool(1, overlap)
	} else {
		r.from.discharge = 0
	}
	r.offshore = float64(h.bed) < f.sea
	way := r.chord().Unit()
	r.from.tangent = vector.ToFloat32(way)
	if r.to.discharge, r.to.area = r.from.discharge, h.area; to.on != nil {
		r.to.tangent, r.to.discharge, r.to.area = r.from.tangent, 2*r.from.discharge, 2*h.area
		r.to.sideSlope = float32(mix32(h.sideSlope, min(r.to.sideSlope, h.sideSlope), 0.5) * 0.8)
		// A gully ends at the bank of a river that is wider than the cells.
		if inside := float64(to.on.halfWidth) - float64(0.3*f.width); inside > 0 && !hasChannel {
			r.to.at, _ = f.shape.Drop(r.to.at.Sub(way.Scale(inside)))
			r.to.floor -= float32(inside)
		}
	} else if r.to.tangent = r.from.tangent; !hasChannel { // channels that curved into their receiver would touch
		r.to.tangent = vector.ToFloat32(way.Add(vector.FromFloat32(to.end.tangent).Scale(0.35)).Unit())
	}
	r.from.floor = max(r.floor, r.to.floor-float32(r.chord().Len()))
	r.tilt = limitTilt(h.tilt, &r)
	return r
}
