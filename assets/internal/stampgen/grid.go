package main

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain/field"
)

// A heightFunc gives a height, or any other quantity, at every position.
type heightFunc func(x, y float64) float64

// grid is a heightFunc sampled at the centres of side × side cells, row by row.
type grid struct {
	side   int
	values []float64
}

func newGrid(side int) *grid { return &grid{side, make([]float64, side*side)} }

func (f heightFunc) sample(side int) *grid {
	return newGrid(side).mapped(func(x, y, _ float64) float64 { return f(x, y) })
}

// cell returns the width of a cell.
func (g *grid) cell() float64 { return 2 / float64(g.side) }

// mapped returns a grid of changed values.
func (g *grid) mapped(change func(x, y, value float64) float64) *grid {
	changed, cell := newGrid(g.side), g.cell()
	for i, value := range g.values {
		changed.values[i] = change((float64(i%g.side)+0.5)*cell-1, (float64(i/g.side)+0.5)*cell-1, value)
	}
	return changed
}

// interpolated returns the grid as a smooth function of position.
func (g *grid) interpolated() heightFunc {
	values := make([]float32, len(g.values))
	for i, value := range g.values {
		values[i] = float32(value)
	}
	f, cell := field.New(g.side, g.side, values), g.cell()
	return func(x, y float64) float64 { return f.Sample((x+1)/cell-0.5, (y+1)/cell-0.5, 0) }
}

// normalized returns the grid scaled to a peak of 1.
func (g *grid) normalized() *grid {
	peak := slices.Max(g.values)
	return g.mapped(func(_, _, h float64) float64 { return h / peak })
}

// blurred approximates a Gaussian blur of that standard deviation by three box blurs along each axis. Values beyond the
// edges are 0.
func (g *grid) blurred(deviation float64) *grid {
	reach := max(int(math.Round(deviation/g.cell()-0.5)), 1)
	from, to := slices.Clone(g.values), make([]float64, len(g.values))
	for range 6 { // each pass averages along the rows and transposes
		for row := range g.side {
			line, sum := from[row*g.side:][:g.side], 0.0
			for i := -reach; i < g.side; i++ {
				if i+reach < g.side {
					sum += line[i+reach]
				}
				if i > reach {
					sum -= line[i-reach-1]
				}
				if i >= 0 {
					to[i*g.side+row] = sum / float64(2*reach+1)
				}
			}
		}
		from, to = to, from
	}
	return &grid{g.side, from}
}

// A neighbour is one of the eight cells round a cell.
type neighbour struct {
	offset   int     // in grid.values
	distance float64 // in cells
}

func (g *grid) neighbours() [8]neighbour {
	n := g.side
	return [8]neighbour{
		{-1, 1}, {1, 1}, {-n, 1}, {n, 1},
		{-n - 1, math.Sqrt2}, {-n + 1, math.Sqrt2}, {n - 1, math.Sqrt2}, {n + 1, math.Sqrt2},
	}
}

func (g *grid) onEdge(i int) bool {
	column, row := i%g.side, i/g.side
	return min(column, row) == 0 || max(column, row) == g.side-1
}

// nonNegative returns the grid with nothing lower than 0.
func (g *grid) nonNegative() *grid {
	return g.mapped(func(_, _, h float64) float64 { return max(h, 0) })
}

// slopes returns rise over run at each cell, and 0 on the edge.
func (g *grid) slopes() *grid {
	s, h := newGrid(g.side), g.values
	for i := range h {
		if !g.onEdge(i) {
			s.values[i] = exact.Hypot(h[i+1]-h[i-1], h[i+g.side]-h[i-g.side]) / (2 * g.cell())
		}
	}
	return s
}
