package drainage

import (
	"cmp"
	"slices"
	"sync"

	"example.com/planetview/terrain"
)

// A refiner builds one tile from its parent's reaches.
//
// Each cell gets a new node, a head, unless a reach is already there. The head lies some way below the parent level's
// ground, and drains by steepest descent to an older node or to another head. It may only choose an edge of the Gabriel
// graph of all those nodes, which is planar, so no two valleys cross. Each choice reads only the nodes round it.
// streams.go has the further rules for a valley with a channel.
type refiner struct {
	*Network
	level int
	face  int     // of the tile
	width float64 // of a cell of the level

	parents []parentReach
	// pieces holds the parents split for this level. Those of parent i run from firstPiece[i] to firstPiece[i+1].
	pieces     []reach
	firstPiece []int32
	bins       bins

	heads  []head
	headAt []int32 // by cell, row by row, or −1
	side   int
	nearby []int32 // for each head in turn, the pieces near it
	links  []link
	result []reach
	lakes  lakeWeights
	older  []junction // for each head in turn, the older nodes within maxLink

	// These are about the head in hand.
	junctions  []junction
	ranks      []uint64
	candidates []candidate
	inRange    []nearParent
}

// candidate is a reach or a node that is in range of a head, with the square of its distance.
type candidate struct {
	index  int32
	square float64
}

// nearParent is a parent in range of a head, with what parentReach.nearest returned.
type nearParent struct {
	candidate
	along  float64
	offset terrain.Vec
}

type link struct {
	order uint64
	reach reach
}

var refiners = sync.Pool{New: func() any { return new(refiner) }}

const (
	// clearance is how near a head may lie to an older valley, and maxLink the longest edge that it may choose, in cells.
	clearance = 0.3
	maxLink   = 1.7
)

func (n *Network) refine(id tileID, b *tileBounds, parents []reach) []reach {
	f := refiners.Get().(*refiner)
	defer func() {
		f.Network = nil
		clear(f.parents)
		refiners.Put(f)
	}()
	f.Network, f.level, f.face, f.width = n, id.level, id.face, n.cellWidth(id.level)
	// A head farther out than this may have a valley that enters the apron, but none that reaches the ground or a child.
	margin := b.cellsFor(max(n.apron(id.level)+float64(1.3*f.width), (influenceRadius+maxLink+0.6)*f.width))
	// A channel's way depends on heads two cells away, so a level that can have channels places a ring more. Those get no valleys.
	ring := 0
	if n.halfWidth(n.runoff*maxHeadRunoff*f.width*f.width) > 0 {
		ring, margin = 1, margin+1
	}
	x0, y0, x1, y1 := n.cellRange(id)
	getsValley := func(h *head) bool {
		return min(h.column, h.row, x1-x0+2*margin-1-h.column, y1-y0+2*margin-1-h.row) >= ring
	}
	f.splitParents(b, parents, float64(margin)*f.width)
	if len(f.parents) == 0 {
		return nil
	}
	f.placeHeads(id, margin)
	for i := range f.heads {
		if h := &f.heads[i]; h.halfWidth > 0 && getsValley(h) {
			f.findOutlet(h)
		}
	}

	held := &clip{tile: b, margin: n.apron(id.level)}
	f.result, f.links = f.result[:0], f.links[:0]
	for i := range f.pieces {
		if held.touches(&f.pieces[i], 0) {
			f.result = append(f.result, f.pieces[i])
		}
	}
	for i := range f.heads {
		if h := &f.heads[i]; getsValley(h) {
			f.links = append(f.links, link{h.order, f.valleyFrom(h)})
		}
	}
	if byOrder := func(a, b link) int { return cmp.Compare(a.order, b.order) }; !slices.IsSortedFunc(f.links, byOrder) {
		slices.SortFunc(f.links, byOrder)
	}
	for i := range f.links {
		f.result = n.appendPieces(f.result, &f.links[i].reach, maxReachLength*f.width, held)
	}
	return slices.Clone(f.result)
}

// splitParents takes the parents that bear on heads within a margin of the tile, splits them, and steepens their sides.
func (f *refiner) splitParents(b *tileBounds, parents []reach, margin float64) {
	radius := float64(2 * influenceRadius * f.width)
	f.parents, f.pieces, f.firstPiece = f.parents[:0], f.pieces[:0], f.firstPiece[:0]
	for i := range parents {
		if !b.near(&parents[i], margin+radius) {
			continue
		}
		f.parents, f.firstPiece = append(f.parents, newParentReach(&parents[i], radius, f.width)), append(f.firstPiece, int32(len(f.pieces)))
		steepened := parents[i]
		if f.width > 0.1*f.grid.CellWidth { // finer levels interpolate it
			steepened.from.age, steepened.to.age = float32(f.age(steepened.from.at)), float32(f.age(steepened.to.at))
		}
		f.steepen(&steepened.from)
		f.steepen(&steepened.to)
		f.pieces = f.appendPieces(f.pieces, &steepened, maxReachLength*f.width, nil)
	}
	f.firstPiece = append(f.firstPiece, int32(len(f.pieces)))
	f.bins.fill(b.frame, f.parents, f.width, float64(0.75*tileCells*f.width)+float64(1.4*margin), radius)
}
