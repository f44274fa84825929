package drainage

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/lru"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

const (
	// tileCells is the width of a tile. It holds the reaches within tileApron cells of it too, which is enough to
	// build its four children without its neighbours.
	tileCells = 16
	tileApron = 4.0
	// maxReachLength is in cells of the reach's level.
	maxReachLength = 0.8
)

type tileID struct {
	network    uint64
	level      int
	face, x, y int
}

func (id tileID) parent() tileID {
	return tileID{id.network, id.level - 1, id.face, id.x / 2, id.y / 2}
}

// tile is the reaches of one level in a square of cells. Neighbouring tiles work out the reaches that they share to the
// same bits. It is immutable once built.
type tile struct {
	once    sync.Once
	built   atomic.Bool
	bounds  tileBounds
	reaches []reach
	streams []*reach // those that have a channel

	// Only a tile whose ground is evaluated has these, and not one that is merely an ancestor.
	prepared sync.Once
	datum    float32 // the height from which the valleys count theirs
	valleys  []valley
	ranges   []valleyRange // of each valley
	channels [2]struct {   // for near and for far
		once     sync.Once
		channels []channel
	}
	listedWaterways sync.Once
	waterways       []waterway
	bytes           atomic.Int64
}

// TileCache holds the tiles that were used last, of any networks. Dropping a tile changes no result.
type TileCache struct{ tiles *lru.Cache[tileID, *tile] }

// NewTileCache returns an empty cache with a budget in bytes.
func NewTileCache(budget int) *TileCache { return &TileCache{lru.New[tileID, *tile](budget)} }

// isBuilding reports whether some goroutine has begun a tile and not finished it.
func (c *TileCache) isBuilding(id tileID) bool {
	t, ok := c.tiles.Get(id)
	return ok && !t.built.Load()
}

// usualTileBytes is what a tile is counted as while it is built.
const usualTileBytes = 128 << 10

// tile returns a tile, and builds it and its ancestors if need be. Callers that want the same one wait for the first.
func (n *Network) tile(cache *TileCache, id tileID) *tile {
	t := cache.tiles.GetOrPut(id, func() *tile { return new(tile) }, usualTileBytes)
	t.once.Do(func() {
		t.bounds = n.tileBounds(id)
		if id.level == 0 {
			t.reaches = n.coarseReaches(id, &t.bounds)
		} else {
			parent := n.tile(cache, id.parent())
			t.reaches = n.refine(id, &t.bounds, parent.reaches)
		}
		for i := range t.reaches {
			if r := &t.reaches[i]; r.halfWidth > 0 && !r.offshore {
				t.streams = append(t.streams, r)
			}
		}
		t.grow(cache, id, int(unsafe.Sizeof(*t))+cap(t.reaches)*int(unsafe.Sizeof(reach{})))
		t.built.Store(true)
	})
	return t
}

// grow tells the cache that a tile holds so many more bytes.
func (t *tile) grow(cache *TileCache, id tileID, bytes int) {
	cache.tiles.Put(id, t, int(t.bytes.Add(int64(bytes))))
}

// tileAt returns the tile of a level that holds coordinates on a face, in coarse cells.
func (n *Network) tileAt(level, face int, x, y float64) tileID {
	scale := float64(int(1) << level)
	index := func(v float64, cells int) int {
		return int(exact.Clamp(v*scale, 0, float64(cells<<level-1))) / tileCells
	}
	return tileID{n.id, level, face, index(x, n.grid.Columns), index(y, n.grid.Rows)}
}

// tileBounds is a tile's square as four half-spaces, since on every shape a line of the grid lies in a plane.
type tileBounds struct {
	frame            terrain.Frame  // at its middle
	corners, outward [4]terrain.Vec // of each side
	// narrowest is the least width of its cells.
	narrowest float64
}

// cellRange returns a tile's first cell and the one past its last.
func (c *Config) cellRange(id tileID) (x0, y0, x1, y1 int) {
	x0, y0 = id.x*tileCells, id.y*tileCells
	return x0, y0, min(x0+tileCells, c.grid.Columns<<id.level), min(y0+tileCells, c.grid.Rows<<id.level)
}

func (c *Config) tileBounds(id tileID) (b tileBounds) {
	x0, y0, x1, y1 := c.cellRange(id)
	scale := 1 / float64(int(1)<<id.level)
	for k, corner := range [4][2]int{{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}} {
		b.corners[k] = c.grid.Point(id.face, float64(corner[0])*scale, float64(corner[1])*scale)
	}
	b.frame = c.shape.FrameAt(c.grid.Point(id.face, float64(x0+x1)*0.5*scale, float64(y0+y1)*0.5*scale))
	b.narrowest = math.Inf(1)
	for k, corner := range b.corners {
		next := b.corners[(k+1)%4]
		b.outward[k] = next.Sub(corner).Cross(c.shape.Up(corner).Add(c.shape.Up(next))).Unit()
		cells := [2]int{y1 - y0, x1 - x0}[k%2]
		b.narrowest = min(b.narrowest, corner.Sub(b.corners[(k+2)%4]).Dot(b.outward[k])/float64(cells))
	}
	return b
}

// near reports false only if a reach's channel lies farther than a margin from the tile.
func (b *tileBounds) near(r *reach, margin float64) bool {
	margin += float64(r.halfWidth)
	for k := range b.corners {
		if r.from.at.Sub(b.corners[k]).Dot(b.outward[k]) > margin && r.to.at.Sub(b.corners[k]).Dot(b.outward[k]) > margin {
			return false
		}
	}
	return true
}

// apron returns how far past a tile its reaches are kept, in metres. The finest level has no children to build.
func (c *Config) apron(level int) float64 {
	if level == c.finestLevel {
		return (influenceRadius + 0.3) * c.cellWidth(level)
	}
	return tileApron * c.cellWidth(level)
}

// eachCellAround visits the cells of a tile and of a margin round it, which may lie on other faces. column and row count
// from the margin's corner.
func (c *Config) eachCellAround(id tileID, margin int, visit func(cell shapes.Cell, column, row int)) {
	x0, y0, x1, y1 := c.cellRange(id)
	for y := y0 - margin; y < y1+margin; y++ {
		for x := x0 - margin; x < x1+margin; x++ {
			if cell, ok := c.grid.Wrap(shapes.Cell{Face: id.face, X: x, Y: y}, id.level); ok {
				visit(cell, x-x0+margin, y-y0+margin)
			}
		}
	}
}

// cellsFor returns how many cells round a tile hold every node within a distance of it.
func (b *tileBounds) cellsFor(distance float64) int { return min(int(distance/b.narrowest+0.9), 12) }

// reachBuffers holds slices in which to collect reaches whose number is not known beforehand.
var reachBuffers = sync.Pool{New: func() any { return new([]reach) }}

func (n *Network) coarseReaches(id tileID, b *tileBounds) []reach {
	nodes := make([]int, 0, 4*tileCells*tileCells)
	n.eachCellAround(id, b.cellsFor(n.apron(0)+float64(1.5*n.grid.CellWidth)), func(cell shapes.Cell, _, _ int) {
		if node := n.grid.Index(cell); n.kind[node] != openSea {
			nodes = append(nodes, node)
		}
	})
	slices.Sort(nodes) // every tile lists its reaches in one order, so that their sums round alike
	held, view := &clip{tile: b, margin: n.apron(0)}, n.newCoarseView()
	buffer := reachBuffers.Get().(*[]reach)
	defer reachBuffers.Put(buffer)
	*buffer = (*buffer)[:0]
	for _, node := range nodes {
		if cell := n.grid.Cell(node); view.mayTouch(cell, held) {
			*buffer = n.splitLast(append(*buffer, view.reach(cell)), maxReachLength*n.grid.CellWidth, held)
		}
	}
	return slices.Clone(*buffer)
}
