package drainage

import (
	"math"
	"slices"
	"sync/atomic"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// Network is the baked drainage of a whole world: a forest of flow paths over the nodes of the coarse grid. It is
// immutable and safe for concurrent use.
type Network struct {
	*Config
	id uint64 // names its tiles in a TileCache

	// These are stored in the cache. Each has an element a node, and nodes in the open sea have zeros.
	mean     []float32 // the height of the base, without the detail finer than a cell
	bed      []float32 // the level of the river, or the bottom of the lake or sea
	lake     []float32 // the level of the lake, where kind is lakeNode
	kind     []nodeKind
	outflow  []direction // toward the receiver
	erosion  []uint8     // the setting, or a geography brush's, in 255ths
	wetness  []wetness
	shoulder []uint8 // where the valley's sides level off, in units of 1/shoulderUnit cells
	sideGain []uint8 // multiplies the slope of the valley's sides, in units of 1/sideGainUnit

	// These follow from the others.
	area        []uint32    // drained through the node, in units of 1/areaUnits of the widest cell
	flow        []uint64    // the same, with each cell's part times its element of runoffs
	mainDonor   []direction // toward the donor with most water, or in dry land with most area
	donors      []uint8     // has bit d − 1 for each direction d from which an inland node drains to it
	inlandNodes int
	// meanRunoff and maxRunoff are over the land, as multiples of EvenRunoff.
	meanRunoff, maxRunoff float64
}

const (
	areaUnits    = 64
	bytesPerNode = 32
)

// nodeKind says what lies at a node. The numbers are those of the cache file.
type nodeKind uint8

const (
	// Water leaves the land at these. They differ in how many cells from the land they lie: one, two, three, or more.
	openSea nodeKind = iota
	thirdOffshore
	secondOffshore
	firstOffshore
	// The rest are inland.
	riverNode
	lakeNode
	nodeKinds
)

func (k nodeKind) inland() bool { return k >= riverNode }

// direction is one of a cell's eight neighbours, anticlockwise from +X, plus 1. The odd ones share an edge with it.
type direction uint8

const nowhere direction = 0

const directions = 8

var steps = [directions + 1][2]int{{}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// step returns the cell in a direction from another, if there is one.
func (c *Config) step(cell shapes.Cell, d direction) (shapes.Cell, bool) {
	return c.grid.Wrap(shapes.Cell{Face: cell.Face, X: cell.X + steps[d][0], Y: cell.Y + steps[d][1]}, 0)
}

// neighbour returns the node in a direction from a cell, or −1 if there is none.
func (c *Config) neighbour(cell shapes.Cell, d direction) int {
	if x, y := cell.X+steps[d][0], cell.Y+steps[d][1]; uint(x) < uint(c.grid.Columns) && uint(y) < uint(c.grid.Rows) {
		return c.grid.Index(shapes.Cell{Face: cell.Face, X: x, Y: y})
	}
	next, ok := c.step(cell, d)
	if !ok {
		return -1
	}
	return c.grid.Index(next)
}

// directionTo returns the direction from a node to one of its neighbours.
func (c *Config) directionTo(from, to int) direction {
	cell := c.grid.Cell(from)
	for d := direction(1); d <= directions; d++ {
		if c.neighbour(cell, d) == to {
			return d
		}
	}
	return nowhere
}

// receiver returns the node that a node drains to, which is itself for a sink.
func (n *Network) receiver(node int) int { return n.neighbour(n.grid.Cell(node), n.outflow[node]) }

func (n *Network) point(node int) terrain.Vec {
	p, _ := n.nodePoint(n.grid.Cell(node), 0)
	return p
}

// waterLevel returns the height of the river, lake or sea at a node.
func (n *Network) waterLevel(node int) float64 {
	if n.kind[node] == lakeNode {
		return float64(n.lake[node])
	}
	return max(float64(n.bed[node]), n.sea)
}

// drainedArea is in square metres.
func (n *Network) drainedArea(node int) float64 {
	return float64(n.area[node]) / areaUnits * n.grid.CellWidth * n.grid.CellWidth
}

func (n *Network) discharge(node int) float64 {
	return float64(n.flow[node]) / (areaUnits * runoffUnit) * n.grid.CellWidth * n.grid.CellWidth * n.runoff
}

func (c *Config) ownArea(cell shapes.Cell) uint32 {
	return uint32(float64(c.grid.CellArea(cell)/(c.grid.CellWidth*c.grid.CellWidth)*areaUnits) + 0.5)
}

var networkIDs atomic.Uint64

// accumulate sets the fields that follow from the stored ones. It reports false if some water flows in a circle or off the grid.
func (n *Network) accumulate() bool {
	n.id, n.inlandNodes = networkIDs.Add(1), 0
	n.area, n.flow, n.mainDonor = make([]uint32, n.Nodes()), make([]uint64, n.Nodes()), make([]direction, n.Nodes())
	receivers, waiting := make([]int32, n.Nodes()), make([]uint8, n.Nodes()) // donors that are not yet added
	left, totalRunoff, mostRunoff := 0, uint64(0), uint64(0)
	for node, kind := range n.kind {
		if receivers[node] = -1; kind == openSea {
			continue
		}
		cell := n.grid.Cell(node)
		n.area[node] = n.ownArea(cell)
		runoff := runoffs[n.wetness[node]]
		n.flow[node], mostRunoff = uint64(n.area[node])*runoff, max(mostRunoff, runoff)
		r := n.neighbour(cell, n.outflow[node])
		if r < 0 || n.kind[r] == openSea {
			return false
		}
		if kind.inland() {
			n.inlandNodes++
			totalRunoff += runoff
		}
		if kind.inland() && r != node {
			receivers[node] = int32(r)
			waiting[r]++
			left++
		}
	}
	n.meanRunoff, n.maxRunoff = float64(totalRunoff)/runoffUnit/float64(max(n.inlandNodes, 1)), float64(mostRunoff)/runoffUnit
	const done = math.MaxUint8
	for first := range receivers {
		for node := first; waiting[node] == 0 && receivers[node] >= 0; node = int(receivers[node]) {
			r := int(receivers[node])
			n.area[r] += n.area[node]
			n.flow[r] += n.flow[node]
			waiting[node], waiting[r], left = done, waiting[r]-1, left-1
		}
	}
	main := slices.Repeat([]int32{-1}, n.Nodes())
	n.donors = make([]uint8, n.Nodes())
	for node, r := range receivers {
		if r < 0 {
			continue
		}
		back := n.directionTo(int(r), node)
		n.donors[r] |= 1 << (back - 1)
		if m := main[r]; m < 0 || n.flow[node] > n.flow[m] || n.flow[node] == n.flow[m] && n.area[node] > n.area[m] {
			main[r], n.mainDonor[r] = int32(node), back
		}
	}
	return left == 0
}

// WithRivers returns the network with the width, density and meanders of other settings. It may be called on nil.
func (n *Network) WithRivers(other *Config) *Network {
	if n == nil || n.RiverWidth == other.RiverWidth && n.RiverDensity == other.RiverDensity && n.Meanders == other.Meanders {
		return n
	}
	next, config := *n, *n.Config
	config.RiverWidth, config.RiverDensity, config.Meanders = other.RiverWidth, other.RiverDensity, other.Meanders
	config.setMinDischarge()
	next.Config, next.id = &config, networkIDs.Add(1)
	return &next
}

// Bytes returns the memory that the network holds.
func (n *Network) Bytes() int { return bytesPerNode * n.Nodes() }

// Encode writes the network's record in the cache.
func (n *Network) Encode(w *serialization.Writer) {
	w.U32(n.Nodes())
	for node := range n.kind {
		w.U8(uint8(n.kind[node])<<4 | uint8(n.outflow[node]))
	}
	w.Bytes = append(w.Bytes, n.erosion...)
	w.Bytes = append(w.Bytes, n.shoulder...)
	w.Bytes = append(w.Bytes, n.sideGain...)
	for _, wetness := range n.wetness {
		w.U8(uint8(wetness))
	}
	w.Planes(n.mean)
	w.Planes(n.bed)
	w.Planes(n.lake)
}

// Decode reads what Encode wrote for the same settings. After a fault, which is left in the reader, it returns nil.
func Decode(r *serialization.Reader, c *Config) *Network {
	nodes := r.Count(5 + 3*4)
	if r.Require(nodes == c.Nodes(), "its drainage does not fit the planet"); r.Err() != nil {
		return nil
	}
	n := &Network{Config: c, kind: make([]nodeKind, nodes), outflow: make([]direction, nodes)}
	for node, both := range r.Take(nodes) {
		n.kind[node], n.outflow[node] = nodeKind(both>>4), direction(both&15)
		r.Require(n.kind[node] < nodeKinds && n.outflow[node] <= directions, "a node of its drainage is of an unknown kind")
	}
	n.erosion, n.shoulder, n.sideGain = slices.Clone(r.Take(nodes)), slices.Clone(r.Take(nodes)), slices.Clone(r.Take(nodes))
	n.wetness = make([]wetness, nodes)
	for node, code := range r.Take(nodes) {
		n.wetness[node] = wetness(code)
	}
	r.Require(!slices.Contains(n.shoulder, 0), "a valley of its drainage has no width")
	for _, plane := range []*[]float32{&n.mean, &n.bed, &n.lake} {
		*plane = r.Planes(nodes, false)
		r.Require(!slices.ContainsFunc(*plane, func(h float32) bool { return h < -4e6 || h > 4e6 }), "a height of its drainage is out of range")
	}
	if r.Require(r.Err() != nil || n.accumulate(), "its rivers flow in a circle or off the world"); r.Err() != nil {
		return nil
	}
	return n
}
