package tectonics

import (
	"context"
	"math"

	"example.com/planetview/internal/base/parallel"
	"example.com/planetview/internal/engine/shapes"
)

// graph is the bake's grid, with each cell joined to the eight round it. A field on it is a slice with an element a cell.
type graph struct {
	shapes.Grid
	// steps holds, for each cell of one face, the km to its neighbours. areas holds its share of the sphere.
	steps [][neighbours]float32
	areas []float32
	// inner marks the cells of one face that have no neighbour on another.
	inner []bool
	// cellWidth is in km.
	cellWidth float64
	radius    float64
}

const neighbours = 8

// directions lists a cell's neighbours: east, west, north and south on its face, and then the diagonals.
var directions = [neighbours][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}}

func newGraph(c *Config) *graph {
	n := c.grid.Columns
	g := &graph{
		Grid: c.grid, steps: make([][neighbours]float32, n*n), areas: make([]float32, n*n), inner: make([]bool, n*n),
		cellWidth: c.grid.CellWidth / c.metres(1), radius: c.shape.Radius(),
	}
	// A face is symmetric about both its axes, so a quarter of it gives the rest.
	mirrorX, mirrorY := [neighbours]int{1, 0, 2, 3, 6, 7, 4, 5}, [neighbours]int{0, 1, 3, 2, 7, 6, 5, 4}
	for y := range n {
		for x := range n {
			at := y*n + x
			g.inner[at] = x > 0 && y > 0 && x < n-1 && y < n-1
			if 2*x < n && 2*y < n {
				g.areas[at] = float32(g.CellArea(shapes.Cell{X: x, Y: y}) / c.shape.Area())
				centre := g.Point(0, float64(x)+0.5, float64(y)+0.5)
				for k, d := range directions {
					g.steps[at][k] = float32(g.Point(0, float64(x+d[0])+0.5, float64(y+d[1])+0.5).Sub(centre).Len() / c.metres(1))
				}
				continue
			}
			twin, order := y*n+n-1-x, &mirrorX
			if 2*y >= n {
				twin, order = (n-1-y)*n+x, &mirrorY
			}
			g.areas[at] = g.areas[twin]
			for k := range directions {
				g.steps[at][k] = g.steps[twin][order[k]]
			}
		}
	}
	return g
}

func (g *graph) onFace(cell int) int { return int(uint32(cell) % uint32(len(g.areas))) }

func (g *graph) area(cell int) float64 { return float64(g.areas[g.onFace(cell)]) }

// around sets next to a cell's neighbours, and returns the km to each. Across a cube's corner it gives the cell itself.
func (g *graph) around(cell int, next *[neighbours]int) *[neighbours]float32 {
	at, n := g.onFace(cell), g.Columns
	if g.inner[at] {
		next[0], next[1], next[2], next[3] = cell+1, cell-1, cell+n, cell-n
		next[4], next[5], next[6], next[7] = cell+n+1, cell-n-1, cell+n-1, cell-n+1
		return &g.steps[at]
	}
	own := g.Cell(cell)
	for k, d := range directions {
		next[k] = cell
		if other, ok := g.Wrap(shapes.Cell{Face: own.Face, X: own.X + d[0], Y: own.Y + d[1]}, 0); ok {
			next[k] = g.Index(other)
		}
	}
	return &g.steps[at]
}

func (g *graph) newField() []float32 { return make([]float32, g.Len()) }

func (g *graph) eachCell(work func(cell int)) {
	parallel.EachRange(g.Len(), 4096, func(from, to int) {
		for cell := from; cell < to; cell++ {
			work(cell)
		}
	})
}

// tileSide is the cells along a tile's edge.
const tileSide = 16

// tile is a square of cells, with their centres on the unit sphere.
type tile struct {
	points cloud
	cells  [tileSide * tileSide]int
}

// eachTile visits all the cells, on several goroutines. Each calls newVisitor for a function with its own memory.
func (g *graph) eachTile(ctx context.Context, newVisitor func() func(*tile)) {
	const block = 8 // brushes are quickest on compact runs of 64 points
	across := (g.Columns + tileSide - 1) / tileSide
	parallel.EachRange(g.Faces*across*across, across*across, func(from, to int) {
		t, visit := new(tile), newVisitor()
		for k := from; k < to && ctx.Err() == nil; k++ {
			t.points.n = 0
			for i := range tileSide * tileSide {
				inTile, inBlock := i/(block*block), i%(block*block)
				cell := shapes.Cell{
					Face: k / (across * across),
					X:    k%across*tileSide + inTile%(tileSide/block)*block + inBlock%block,
					Y:    k/across%across*tileSide + inTile/(tileSide/block)*block + inBlock/block,
				}
				if cell.X < g.Columns && cell.Y < g.Rows {
					t.cells[t.points.n] = g.Index(cell)
					t.points.set(t.points.n, g.Point(cell.Face, float64(cell.X)+0.5, float64(cell.Y)+0.5).Scale(1/g.radius))
					t.points.n++
				}
			}
			visit(t)
		}
	})
}

// slope returns the length of a field's gradient at a cell, in its units a km.
func (g *graph) slope(field []float32, cell int) float64 {
	var next [neighbours]int
	steps := g.around(cell, &next)
	sum := 0.0
	for k := 0; k < neighbours; k += 2 {
		d := float64((field[next[k]] - field[next[k+1]]) / (steps[k] + steps[k+1]))
		sum += float64(d * d)
	}
	return math.Sqrt(sum / 2)
}

// shoreDistance returns the km from a cell to where a field changes sign, if it does so before one of the four nearest cells.
func (g *graph) shoreDistance(field []float32, cell int) (km float32, found bool) {
	var next [neighbours]int
	steps, own := g.around(cell, &next), field[cell]
	km = unreached
	for k, other := range next[:4] {
		if (field[other] > 0) != (own > 0) {
			km, found = min(km, steps[k]*own/(own-field[other])), true
		}
	}
	return km, found
}

// smoothed averages each cell that is above 0 with those of its neighbours that are too.
func (g *graph) smoothed(field []float32) []float32 {
	out := g.newField()
	g.eachCell(func(cell int) {
		if out[cell] = field[cell]; field[cell] <= 0 {
			return
		}
		var next [neighbours]int
		g.around(cell, &next)
		sum, count := field[cell], float32(1)
		for _, other := range next {
			if field[other] > 0 {
				sum, count = sum+field[other], count+1
			}
		}
		out[cell] = sum / count
	})
	return out
}
