package shapes

import "example.com/planetview/terrain"

// Edge names a side of a chunk. An edge and its opposite differ in the lowest bit.
type Edge uint8

// The edges.
const (
	FirstRow    Edge = iota // j = 0
	LastRow                 // j = 63
	FirstColumn             // i = 0
	LastColumn              // i = 63
)

// outward returns the step in (i, j) that leaves a chunk through the edge.
func (e Edge) outward() (di, dj int) {
	step := [...][2]int{FirstRow: {0, -1}, LastRow: {0, 1}, FirstColumn: {-1, 0}, LastColumn: {1, 0}}[e]
	return step[0], step[1]
}

// Neighbour is the chunk of the same level that lies across an edge.
type Neighbour struct {
	Chunk    terrain.ChunkID
	Edge     Edge // the neighbour's name for the shared edge
	Reversed bool // the two chunks count their posts along it in opposite directions
}

// neighbourOnFace returns a chunk's neighbour on its own face, and false at the face's border. With wrap, the first
// and the last column of chunks are neighbours.
func neighbourOnFace(s *terrain.Shape, c terrain.ChunkID, e Edge, wrap bool) (Neighbour, bool) {
	columns, rows := s.RootGrid()
	columns, rows = columns<<c.Level, rows<<c.Level
	dx, dy := e.outward()
	x, y := int(c.X)+dx, int(c.Y)+dy
	if wrap {
		x = (x + columns) % columns
	}
	if x < 0 || x >= columns || y < 0 || y >= rows {
		return Neighbour{}, false
	}
	c.X, c.Y = uint32(x), uint32(y)
	return Neighbour{Chunk: c, Edge: e ^ 1}, true
}
