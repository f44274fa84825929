package shapes

import "example.com/planetview/terrain"

// Grid is a grid of nearly square cells of nearly one size over a whole world, on which planet-wide stages are baked.
// It is independent of the chunks. Its level k has 2^k times as many columns and rows. Where the world has a rim, the
// grid runs on past it by GridMargin cells.
type Grid struct {
	Faces, Columns, Rows int
	// CellWidth is in metres. On a sphere the cells are from 0.7 to 1.03 of it.
	CellWidth float64
	layout    gridLayout
}

// GridMargin is how many cells of level 0 lie past a rim.
const GridMargin = 3

// Cell names a cell of one level of a Grid.
type Cell struct{ Face, X, Y int }

// gridLayout is the part of a shape that lays out its Grid. Coordinates are in cells of level 0.
type gridLayout interface {
	gridPoint(g *Grid, face int, x, y float64) terrain.Vec
	gridLocate(g *Grid, point terrain.Vec) (face int, x, y float64)
	// gridWrap is called only for a cell that lies outside its face's columns or rows.
	gridWrap(c Cell, columns, rows int) (Cell, bool)
	gridCellArea(g *Grid, x, y int) float64
}

// Len returns the number of cells of level 0.
func (g *Grid) Len() int { return g.Faces * g.Columns * g.Rows }

// Index numbers the cells of level 0, face by face and row by row.
func (g *Grid) Index(c Cell) int { return (c.Face*g.Rows+c.Y)*g.Columns + c.X }

// Cell is the inverse of Index.
func (g *Grid) Cell(index int) Cell {
	row := index / g.Columns
	return Cell{row / g.Rows, index - row*g.Columns, row % g.Rows}
}

// Point returns the point at coordinates on a face, in cells of level 0.
func (g *Grid) Point(face int, x, y float64) terrain.Vec { return g.layout.gridPoint(g, face, x, y) }

// Locate is the inverse of Point. A point far past a rim gives coordinates outside the face.
func (g *Grid) Locate(point terrain.Vec) (face int, x, y float64) {
	return g.layout.gridLocate(g, point)
}

// Wrap turns a cell of a level that may lie a little outside its face into the cell that is really there. It reports
// false past the margin of a rim, and diagonally across a cube's corner, where only three cells meet.
func (g *Grid) Wrap(c Cell, level int) (Cell, bool) {
	columns, rows := g.Columns<<level, g.Rows<<level
	if uint(c.X) < uint(columns) && uint(c.Y) < uint(rows) {
		return c, true
	}
	return g.layout.gridWrap(c, columns, rows)
}

// CellArea returns the square metres of a cell of level 0.
func (g *Grid) CellArea(c Cell) float64 { return g.layout.gridCellArea(g, c.X, c.Y) }
