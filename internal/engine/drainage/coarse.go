package drainage

import (
	"math"
	"math/bits"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// meanRise returns the mean height of a valley's sides above its floor, in cells, if they start at a slope of 1 and level
// off at a shoulder so many cells away. The ground lies from 0 to about 0.58 cells from a valley's axis.
func meanRise(shoulder float64) float64 {
	const farthest = 0.58
	if shoulder >= farthest {
		return farthest/2 - farthest*farthest/6/shoulder
	}
	return shoulder * (0.5 - shoulder/(6*farthest))
}

// shoulderUnit is the value of Network.shoulder that stands for one cell.
const shoulderUnit = 200

// maxSideSlope is about 40°, a little steeper than scree. A river of the coarse grid may cut a gorge of 60°.
const maxSideSlope, maxGorgeSlope = 0.85, 1.7

// coarseView turns the nodes of the coarse grid into reaches. It is for one goroutine if its point function is.
type coarseView struct {
	*Network
	point func(node int) terrain.Vec
	// unconfined leaves out the rivers' corridors and pools, which hardly change the ground's mean height.
	unconfined bool
}

// newCoarseView remembers the points of the last few rows of nodes, since each is asked for many times.
func (n *Network) newCoarseView() coarseView {
	type slot struct {
		node  int // plus 1
		point terrain.Vec
	}
	slots := new([509]slot)
	return coarseView{n, func(node int) terrain.Vec {
		s := &slots[node%len(slots)]
		if s.node != node+1 {
			*s = slot{node + 1, n.point(node)}
		}
		return s.point
	}, n.preview}
}

// end returns a node as the end of a reach, without its age. Its sides rise so that they average to the mean ground.
func (v coarseView) end(cell shapes.Cell, node, receiver, mainDonor int, shoulder float64) reachEnd {
	at := v.point(node)
	ahead, behind := v.point(receiver).Sub(at), at.Sub(v.point(mainDonor))
	e := reachEnd{
		at: at, tangent: vector.ToFloat32(ahead.Scale(behind.Len() + 1e-9).Add(behind.Scale(ahead.Len() + 1e-9)).Unit()),
		bed: v.bed[node], discharge: float32(v.discharge(node)), area: float32(v.drainedArea(node)),
	}
	width := math.Sqrt(v.grid.CellArea(cell))
	side := max(float64(v.mean[node]-v.bed[node]), 0) / (meanRise(shoulder) * width)
	gradient := max(v.waterLevel(node)-v.waterLevel(receiver), 0) / width
	// A gorge has little floor: the land round it would have to rise to make up for one.
	halfWidth, spread := v.floodHalfWidth(v.drainedArea(node), v.discharge(node)), min(float64(v.shoulder[node])/usualShoulder, 1)
	e.floor = float32(exact.Mix(halfWidth, v.floorHalfWidth(halfWidth, side, gradient, signed(exact.Hash(v.seed, uint64(node)), 2)), spread*spread))
	e.sideSlope = float32(min(side*float64(v.sideGain[node])/sideGainUnit, maxGorgeSlope))
	return e
}

// reach returns the reach from a cell's node to its receiver, without ages. A sink gets a short one that leads nowhere.
func (v coarseView) reach(cell shapes.Cell) reach { return v.tiltedReach(cell, v.meanGradient(cell)) }

// mayTouch reports false only if no piece of a cell's reach is wanted. It is much quicker than making the reach.
func (v coarseView) mayTouch(cell shapes.Cell, wanted *clip) bool {
	node, receiver := v.grid.Index(cell), v.neighbour(cell, v.outflow[v.grid.Index(cell)])
	if receiver == node {
		return true
	}
	halfWidth, _ := v.channelFor(float64(float32(v.drainedArea(node))), float64(float32(v.discharge(node))))
	r := reach{from: reachEnd{at: v.point(node)}, to: reachEnd{at: v.point(receiver)}, halfWidth: float32(halfWidth)}
	return wanted.touches(&r, float64(maxStray*r.chord().Len()))
}

// tiltedReach is reach for a caller that has the cell's meanGradient.
func (v coarseView) tiltedReach(cell shapes.Cell, gradient terrain.Vec) reach {
	node := v.grid.Index(cell)
	below, _ := v.step(cell, v.outflow[node])
	receiver := v.grid.Index(below)
	shoulder := float64(v.shoulder[node]) / shoulderUnit
	r := reach{
		from: v.end(cell, node, receiver, v.neighbour(cell, v.mainDonor[node]), shoulder), lake: noLake, hash: exact.Hash(^v.seed, uint64(node)),
		shoulder: float32(shoulder * v.grid.CellWidth), source: v.mainDonor[node] == nowhere, mouth: true, offshore: !v.kind[node].inland(),
	}
	halfWidth, wet := v.channelFor(float64(r.from.area), float64(r.from.discharge))
	r.halfWidth, r.wet, r.floor = float32(halfWidth), wet, r.from.floor
	mainDonor := v.neighbour(below, v.mainDonor[receiver])
	if receiver == node {
		r.to = r.from
		r.to.at, _ = v.shape.Drop(r.from.at.Add(v.shape.FrameAt(r.from.at).East.Scale(0.1 * v.grid.CellWidth)))
		r.from.tangent = vector.ToFloat32(r.chord().Unit())
	} else {
		r.to = v.end(below, receiver, v.neighbour(below, v.outflow[receiver]), mainDonor, shoulder)
	}
	if receiver == node || mainDonor != node {
		r.to.tangent = vector.ToFloat32(r.chord().Unit())
	}
	if receiver != node && !r.offshore && !v.unconfined {
		v.confine(&r, cell, below)
	}
	r.to.discharge, r.to.area, r.tilt = r.from.discharge, r.from.area, limitTilt(gradient, &r)
	if v.kind[node] == lakeNode {
		r.lake = v.lake[node]
	} else if v.kind[receiver] == lakeNode {
		r.lake = v.lake[receiver]
	}
	return r
}

// confine gives the reach between two cells' nodes a corridor that keeps it from the others that meet it, and a pool
// wherever their channels overlap all the same.
func (v coarseView) confine(r *reach, from, to shapes.Cell) {
	length := r.chord().Len()
	ahead := r.chord().Scale(1 / length)
	left := v.shape.Up(r.from.at).Cross(ahead)
	nodes, wedges := [2]int{v.grid.Index(from), v.grid.Index(to)}, [2]wedge{widestWedge, widestWedge}
	area := float64(v.area[nodes[0]])
	for k, cell := range [2]shapes.Cell{from, to} {
		node, end, inward := nodes[k], [2]*reachEnd{&r.from, &r.to}[k], [2]float64{1, -1}[k]
		// other is the far end of a reach that starts at upper.
		makeRoom := func(other, upper int) {
			if other == nodes[1-k] || other == node {
				return
			}
			way := v.point(other).Sub(end.at).Unit()
			side, cosine := way.Dot(left), float64(inward*way.Dot(ahead))
			wedges[k].narrow(side, cosine, area/(area+float64(v.area[upper])))
			if r.wet {
				r.addPool(k, overlapLength(float64(r.halfWidth), v.halfWidth(v.discharge(upper)), math.Abs(side), cosine))
			}
		}
		for rest := v.donors[node]; rest != 0; rest &= rest - 1 {
			donor := v.neighbour(cell, direction(bits.TrailingZeros8(rest)+1))
			makeRoom(donor, donor)
		}
		if v.kind[node].inland() {
			makeRoom(v.neighbour(cell, v.outflow[node]), node)
		}
	}
	r.corridor = newCorridor(wedges[0], wedges[1])
	// Water that arrives from the left is heading to the right.
	r.from.tangent, r.to.tangent = wedges[0].turnInto(r.from.tangent, ahead, left), wedges[1].turnInto(r.to.tangent, ahead, left.Scale(-1))
}

// meanGradient estimates the gradient of the mean ground at a node from its four nearest neighbours.
func (v coarseView) meanGradient(cell shapes.Cell) terrain.Vec {
	var spans [2]terrain.Vec
	var rises [2]float64
	for axis, d := range [2]direction{1, 3} {
		ahead, behind := v.neighbour(cell, d), v.neighbour(cell, d+4)
		if ahead < 0 || behind < 0 || v.kind[ahead] == openSea || v.kind[behind] == openSea {
			return terrain.Vec{}
		}
		spans[axis], rises[axis] = v.point(ahead).Sub(v.point(behind)), float64(v.mean[ahead]-v.mean[behind])
	}
	normal := spans[0].Cross(spans[1])
	return spans[1].Cross(normal).Scale(rises[0]).Add(normal.Cross(spans[0]).Scale(rises[1])).Scale(1 / normal.Dot(normal))
}

// limitTilt keeps the tilt of a stream's valley below the slope of its sides, so that both rise from the water.
func limitTilt(tilt terrain.Vec, r *reach) vec32 {
	if limit, slope := 0.6*float64(min(r.from.sideSlope, r.to.sideSlope)), tilt.Len(); r.halfWidth > 0 && slope > limit {
		tilt = tilt.Scale(limit / slope)
	}
	return vector.ToFloat32(tilt)
}
