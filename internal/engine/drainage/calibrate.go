package drainage

import (
	"context"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// sideGainUnit is the value of Network.sideGain that stands for 1.
const sideGainUnit = 80

// calibrate sets sideGain, so that the ground averages to the base. meanRise is right only on average: where rivers
// happen to lie far apart the ridges between them would stand too high. So it evaluates level 0 at four points a cell,
// and scales the valleys' sides by what is missing nearby.
func (b *bake) calibrate(ctx context.Context, base BaseReader) {
	const side, margin, blockSide = 32, 3, 4 // cells
	missing, rise := make([]float32, b.Nodes()), make([]float32, b.Nodes())
	target := make([]float32, b.Nodes()) // on the cells' centres, without the detail that would alias there
	b.eachSquare(ctx, func(node int) bool { return b.kind[node].inland() }, func(nodes []int, points []terrain.Vec, heights, _ []float64) {
		for k, node := range nodes {
			cell := b.grid.Cell(node)
			points[k] = b.grid.Point(cell.Face, float64(cell.X)+0.5, float64(cell.Y)+0.5)
		}
		base(points, 0.8*b.grid.CellWidth, heights, nil)
		for k, node := range nodes {
			target[node] = float32(heights[k])
		}
	})
	view, g := coarseView{Network: b.Network, point: b.graph.point}, &b.grid
	across, down := (g.Columns+side-1)/side, (g.Rows+side-1)/side
	eachRange(g.Faces*across*down, 8, func(from, to int) {
		var valleys []valley
		var pieces []reach
		var sums kernel.ValleySums
		var firsts [side + 2*margin][side + 2*margin + 1]int // of each cell's valleys
		for square := from; square < to && ctx.Err() == nil; square++ {
			face, x0, y0 := square/(across*down), square%across*side, square/across%down*side
			origin := g.Point(face, float64(x0), float64(y0))
			valleys = valleys[:0]
			for row := range firsts {
				for column := range side + 2*margin {
					firsts[row][column] = len(valleys)
					cell, ok := g.Wrap(shapes.Cell{Face: face, X: x0 + column - margin, Y: y0 + row - margin}, 0)
					if x0+column >= g.Columns+2*margin || y0+row >= g.Rows+2*margin || !ok || b.kind[g.Index(cell)] < secondOffshore {
						continue
					}
					r := view.reach(cell)
					pieces = b.appendPieces(pieces[:0], &r, maxReachLength*g.CellWidth, nil)
					for i := range pieces {
						valleys = append(valleys, newValley(&pieces[i], origin, 0, influenceRadius*g.CellWidth))
					}
				}
				firsts[row][side+2*margin] = len(valleys)
			}
			for block := 0; block < side*side/(blockSide*blockSide) && len(valleys) > 0; block++ {
				left, bottom := block%(side/blockSide)*blockSide, block/(side/blockSide)*blockSide
				nodes := b.loadCells(&sums, shapes.Cell{Face: face, X: x0 + left, Y: y0 + bottom}, origin)
				if nodes == [len(nodes)]int{} {
					continue
				}
				for row := bottom + 1; row < bottom+blockSide+2*margin-1; row++ {
					for i := firsts[row][left+1]; i < firsts[row][left+blockSide+2*margin-1]; i++ {
						kernel.AddValley(batch.BlockSize, &sums, &valleys[i].Valley)
					}
				}
				for k, weight := range sums.Weight {
					if node := nodes[k/4] - 1; node >= 0 && weight > 0 {
						missing[node] += target[node] - sums.Height[k]/weight - float32(b.freeboard())
						rise[node] += sums.Rise[k] / weight
					}
				}
			}
		}
	})
	around := b.smoothed(missing)
	rise = b.smoothed(rise)
	b.eachNode(func(node int) {
		if b.kind[node].inland() && rise[node] > 0 {
			// The weights add up to more than 1, because the limits on gain and slope absorb a part.
			wanted := float64(0.6*float64(missing[node])) + float64(0.7*float64(around[node]))
			b.sideGain[node] = uint8(float64(exact.Clamp(1+wanted/float64(rise[node]), 0.25, 3)*sideGainUnit) + 0.5)
		}
	})
}

// loadCells clears the sums, and gives them four points in each of 4 × 4 cells. It returns those cells' nodes plus 1, or
// 0 for a cell that is not inland.
func (b *bake) loadCells(sums *kernel.ValleySums, first shapes.Cell, origin terrain.Vec) (nodes [batch.BlockSize / 4]int) {
	*sums = kernel.ValleySums{}
	for k := range nodes {
		cell := shapes.Cell{Face: first.Face, X: first.X + k%4, Y: first.Y + k/4}
		if cell.X >= b.grid.Columns || cell.Y >= b.grid.Rows || !b.kind[b.grid.Index(cell)].inland() {
			continue
		}
		nodes[k] = b.grid.Index(cell) + 1
		for corner, at := range [4][2]float64{{0.125, 0.375}, {0.625, 0.125}, {0.875, 0.625}, {0.375, 0.875}} {
			p := b.grid.Point(cell.Face, float64(cell.X)+at[0], float64(cell.Y)+at[1]).Sub(origin)
			sums.X[4*k+corner], sums.Y[4*k+corner], sums.Z[4*k+corner] = float32(p.X), float32(p.Y), float32(p.Z)
		}
	}
	return nodes
}
