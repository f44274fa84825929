package drainage

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// meanDistance is the mean distance of the ground from the valley axes, as it is weighted, in cells. A valley whose
// sides rise by its depth over that distance leaves the mean height as it was.
const meanDistance = 0.29

// maxSideSlope is about 40°, a little steeper than scree.
const maxSideSlope = 0.85

// coarseEnd returns a node of the coarse grid as the end of a reach.
func (n *Network) coarseEnd(node int) reachEnd {
	cell := n.grid.Cell(node)
	at, hash := n.nodePoint(cell, 0)
	r := n.neighbour(cell, n.outflow[node])
	ahead := n.point(r).Sub(at)
	behind := at.Sub(n.point(n.neighbour(cell, n.mainDonor[node])))
	e := reachEnd{
		at: at, tangent: vector.ToFloat32(ahead.Unit().Add(behind.Unit()).Unit()), bed: n.bed[node],
		discharge: float32(n.discharge(node)), age: float32(n.age(at)),
	}
	width := math.Sqrt(n.grid.CellArea(cell))
	depth := max(float64(n.mean[node]-n.bed[node]), 0)
	gradient := max(n.waterLevel(node)-n.waterLevel(r), 0) / width
	floor := n.floorWidth(n.halfWidth(n.discharge(node)), depth/(meanDistance*width), gradient, signed(hash, 2))
	e.floor, e.sideSlope = float32(floor), float32(min(depth/(float64(meanDistance*width)-float64(0.6*min(floor, 0.2*width))), maxSideSlope))
	return e
}

// coarseReach returns the reach from a node to its receiver. A sink gets a short one that leads nowhere.
func (n *Network) coarseReach(node int) reach {
	cell := n.grid.Cell(node)
	receiver := n.neighbour(cell, n.outflow[node])
	r := reach{from: n.coarseEnd(node), lake: noLake, hash: exact.Hash(n.seed, uint64(node)), source: n.mainDonor[node] == nowhere}
	r.halfWidth, r.floor = float32(n.halfWidth(float64(r.from.discharge))), r.from.floor
	if receiver == node {
		r.to = r.from
		r.to.at, _ = n.shape.Drop(r.from.at.Add(n.shape.FrameAt(r.from.at).East.Scale(0.1 * n.grid.CellWidth)))
		r.from.tangent = vector.ToFloat32(r.chord().Unit())
	} else {
		r.to = n.coarseEnd(receiver)
	}
	if receiver == node || n.neighbour(n.grid.Cell(receiver), n.mainDonor[receiver]) != node {
		r.to.tangent = vector.ToFloat32(r.chord().Unit())
	}
	r.to.discharge, r.offshore = r.from.discharge, !n.kind[node].inland()
	r.tilt = limitTilt(n.bedGradient(node), &r)
	if n.kind[node] == lakeNode {
		r.lake = n.lake[node]
	} else if n.kind[receiver] == lakeNode {
		r.lake = n.lake[receiver]
	}
	return r
}

// bedGradient estimates the gradient of the mean ground at a node from its four nearest neighbours.
func (n *Network) bedGradient(node int) terrain.Vec {
	cell := n.grid.Cell(node)
	var spans [2]terrain.Vec
	var rises [2]float64
	for axis, d := range [2]direction{1, 3} {
		ahead, behind := n.neighbour(cell, d), n.neighbour(cell, d+4)
		if ahead < 0 || behind < 0 || n.kind[ahead] == openSea || n.kind[behind] == openSea {
			return terrain.Vec{}
		}
		spans[axis], rises[axis] = n.point(ahead).Sub(n.point(behind)), float64(n.mean[ahead]-n.mean[behind])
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
