package drainage

import (
	"context"
	"sync"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/base/parallel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// sideGainUnit is the value of Network.sideGain that stands for 1.
const sideGainUnit = 80

// calibrate sets sideGain, so that the ground averages to the base. meanRise is right only on average: where rivers
// happen to lie far apart the ridges between them would stand too high. So it evaluates level 0 at four points a cell,
// and scales the valleys' sides by what is missing nearby. The base at those points follows from its nodes, unless it is rugged.
func (b *bake) calibrate(ctx context.Context, base BaseReader) {
	missing, rise := make([]float32, b.Nodes()), make([]float32, b.Nodes())
	g, rugged := &b.grid, b.ruggedNodes()
	across, down := (g.Columns+squareSide-1)/squareSide, (g.Rows+squareSide-1)/squareSide
	squares := sync.Pool{New: func() any {
		return &coarseSquare{coarseView: coarseView{b.Network, b.graph.point, true}, rugged: rugged}
	}}
	parallel.EachRange(g.Faces*across*down, 4, func(from, to int) {
		s := squares.Get().(*coarseSquare)
		defer squares.Put(s)
		for square := from; square < to && ctx.Err() == nil; square++ {
			s.load(shapes.Cell{Face: square / (across * down), X: square % across * squareSide, Y: square / across % down * squareSide})
			s.evaluate(func(node int, belowBase, aboveFloor float32) {
				missing[node] += belowBase
				rise[node] += aboveFloor
			})
			s.readBase(base, func(node int, correction float32) { missing[node] += correction })
		}
	})
	around := b.smoothed(missing)
	rise = b.smoothed(rise)
	b.eachNode(func(node int) {
		if b.kind[node].inland() && rise[node] > 0 {
			// With these weights, what is still missing afterwards does not correlate with the gain.
			wanted := float64(0.45*float64(missing[node])) + float64(0.55*float64(around[node]))
			// Measured: without this the finest ground ends up above the base, by about a fortieth of its rise.
			wanted -= float64(0.025 * float64(rise[node]))
			// A large gain would overshoot, since it also lifts the ground between this valley and the next.
			extra := wanted / float64(rise[node])
			b.sideGain[node] = uint8(float64(exact.Clamp(1+extra/(1+float64(0.3*max(extra, 0))), 0.25, 3)*sideGainUnit) + 0.5)
		}
	})
}

const pointsPerCell = 4

// ruggedNodes marks where the mean ground bends so much between nodes that they do not tell its height in between.
func (b *bake) ruggedNodes() []bool {
	bend := b.smoothed(b.mean)
	b.eachNode(func(node int) { bend[node] = max(bend[node]-b.mean[node], b.mean[node]-bend[node]) })
	bend = b.smoothed(bend)
	rugged := make([]bool, b.Nodes())
	b.eachNode(func(node int) { rugged[node] = b.kind[node].inland() && float64(bend[node]) > b.tolerance(node) })
	return rugged
}

// These are in cells. The valleys that shape a cell start within the margin of it.
const squareSide, squareMargin = 64, 2

// coarseSquare evaluates level 0 over a square of cells, without tiles, which would repeat their wide aprons.
type coarseSquare struct {
	coarseView
	corner shapes.Cell
	origin terrain.Vec
	// valleys is in the order of the cells that they start in. firsts indexes it by row and column, from the margin's corner.
	valleys      []valley
	ranges, near []valleyRange
	firsts       [squareSide + 2*squareMargin][squareSide + 2*squareMargin + 1]int32
	// gradients is that of the base at each cell's node.
	gradients [squareSide + 2*squareMargin][squareSide + 2*squareMargin]terrain.Vec
	pieces    []reach
	rugged    []bool // by node
	// unsure lists the points that evaluate visited in rugged cells, and estimates what it took the base to be there.
	unsure    []terrain.Vec
	estimates []baseEstimate
	heights   []float64
	sums      kernel.ValleySums
}

type baseEstimate struct {
	node   int
	height float32
}

func (s *coarseSquare) load(corner shapes.Cell) {
	g := &s.grid
	s.corner, s.origin, s.valleys = corner, g.Point(corner.Face, float64(corner.X), float64(corner.Y)), s.valleys[:0]
	for row := range s.firsts {
		for column := range s.firsts[row] {
			s.firsts[row][column] = int32(len(s.valleys))
			x, y := corner.X+column-squareMargin, corner.Y+row-squareMargin
			if column == len(s.firsts) || x >= g.Columns+squareMargin || y >= g.Rows+squareMargin {
				continue
			}
			if cell, ok := g.Wrap(shapes.Cell{Face: corner.Face, X: x, Y: y}, 0); ok && s.kind[g.Index(cell)] >= secondOffshore {
				s.gradients[row][column] = s.meanGradient(cell)
				r := s.tiltedReach(cell, s.gradients[row][column])
				s.pieces = s.appendPieces(s.pieces[:0], &r, maxReachLength*g.CellWidth, nil)
				for i := range s.pieces {
					s.valleys = append(s.valleys, newValley(&s.pieces[i], s.origin, 0, influenceRadius*g.CellWidth))
				}
			}
		}
	}
	s.ranges = rangesOf(s.ranges, s.valleys)
}

// evaluate visits four points in each inland cell, with how far the ground lies below the base and above the valley floors.
// It takes 2 × 2 cells at a time, which fill one SIMD vector and are reached by few valleys.
func (s *coarseSquare) evaluate(visit func(node int, belowBase, aboveFloor float32)) {
	const perRow, points = squareSide / 2, 4 * pointsPerCell
	sums, bankHeight := &s.sums, float32(s.bankHeight())
	s.unsure, s.estimates = s.unsure[:0], s.estimates[:0]
	for block := 0; block < perRow*perRow && len(s.valleys) > 0; block++ {
		left, bottom := block%perRow*2, block/perRow*2
		nodes, centre, radius := s.loadBlock(s.corner.X+left, s.corner.Y+bottom)
		if radius == 0 {
			continue
		}
		for row := bottom; row < bottom+2+2*squareMargin; row++ {
			firsts := &s.firsts[row]
			s.near = rangesTouching(s.near, s.ranges[firsts[left]:firsts[left+2+2*squareMargin]], centre, radius)
			for _, near := range s.near {
				kernel.AddValley(points, sums, &s.valleys[near.index].Valley)
			}
		}
		for k, weight := range sums.Weight[:points] {
			if node := nodes[k/pointsPerCell]; node >= 0 && weight > 0 {
				at := vector.FromFloat32(vec32{sums.X[k], sums.Y[k], sums.Z[k]})
				from := at.Sub(s.point(node).Sub(s.origin))
				base := s.mean[node] + float32(from.Dot(s.gradients[bottom+k>>3+squareMargin][left+k>>2&1+squareMargin]))
				visit(node, base-sums.Height[k]/weight-bankHeight, sums.Rise[k]/weight)
				if s.rugged[node] {
					point, _ := s.shape.Drop(s.origin.Add(at))
					s.unsure, s.estimates = append(s.unsure, point), append(s.estimates, baseEstimate{node, base})
				}
			}
		}
	}
}

// readBase reads the base at the points that evaluate was unsure of, and visits each with the metres by which it lies
// above the estimate.
func (s *coarseSquare) readBase(base BaseReader, visit func(node int, correction float32)) {
	if len(s.unsure) == 0 {
		return
	}
	s.heights = batch.Resized(s.heights, len(s.unsure))
	base(s.unsure, s.meanSpacing(), Base{Heights: s.heights})
	for k, estimate := range s.estimates {
		visit(estimate.node, float32(s.heights[k])-estimate.height)
	}
}

// loadBlock clears the sums, and gives them a rotated grid of points in each of 2 × 2 cells. It returns those cells'
// nodes, with −1 for one that is not inland, and a ball round most of the points. Its radius is 0 if there is no land.
func (s *coarseSquare) loadBlock(x, y int) (nodes [4]int, centre vec32, radius float32) {
	g, sums := &s.grid, &s.sums
	for k := range nodes {
		cell := shapes.Cell{Face: s.corner.Face, X: x + k&1, Y: y + k>>1}
		if nodes[k] = g.Index(cell); cell.X >= g.Columns || cell.Y >= g.Rows || !s.kind[nodes[k]].inland() {
			nodes[k] = -1
		}
	}
	if nodes == [4]int{-1, -1, -1, -1} {
		return nodes, centre, 0
	}
	at := func(dx, dy float64) terrain.Vec {
		return g.Point(s.corner.Face, float64(x)+dx, float64(y)+dy).Sub(s.origin)
	}
	middle := at(1, 1)
	east, north := at(2, 1).Sub(middle), at(1, 2).Sub(middle)
	for k := range pointsPerCell * len(nodes) {
		offset := [pointsPerCell][2]float64{{-0.875, -0.625}, {-0.375, -0.875}, {-0.125, -0.375}, {-0.625, -0.125}}[k%pointsPerCell]
		p := middle.Add(east.Scale(offset[0] + float64(k>>2&1))).Add(north.Scale(offset[1] + float64(k>>3)))
		sums.X[k], sums.Y[k], sums.Z[k] = float32(p.X), float32(p.Y), float32(p.Z)
		sums.Weight[k], sums.Height[k], sums.Rise[k] = 0, 0, 0
	}
	return nodes, vector.ToFloat32(middle), float32(0.8 * g.CellWidth)
}
