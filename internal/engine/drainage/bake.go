package drainage

import (
	"context"
	"math"
	"slices"

	"example.com/planetview/internal/base/parallel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// BaseReader evaluates the ground that drainage works on, and may leave out detail finer than finest metres. It fills
// in those planes of a Base that are not nil. It is called from several goroutines.
type BaseReader func(points []terrain.Vec, finest float64, out Base)

// Base has an element for each of some points.
type Base struct {
	// Erosion is the setting at the point, and Runoff the millimetres a year that reach the rivers.
	Heights, Erosion, Runoff []float64
}

const (
	usualShoulder = 0.8 * shoulderUnit
	// narrowestGorge is the least shoulder, as a fraction of the usual one.
	narrowestGorge = 0.15
)

// bake is the working state of Bake. Each slice has an element a node.
type bake struct {
	*Network
	graph *flowGraph
	// roughness is the base's mean deviation within a cell, and relief its mean difference between neighbours.
	roughness, relief []float32
	// depth is how far a small valley's bed lies below the mean ground.
	depth []float32
	// landEdges is graph.edges without those that lead off the land.
	landEdges []uint8
	// wetArea is what wetAreas last returned.
	wetArea []float32
	// lakeDistrict is above 0 in the regions that keep their shallow lakes, as glaciated land does.
	lakeDistrict []float32
	ceilings     []float32 // the memory of breach
}

func newBake(c *Config) *bake {
	nodes := c.Nodes()
	return &bake{Network: &Network{
		Config: c, mean: make([]float32, nodes), bed: make([]float32, nodes), lake: make([]float32, nodes),
		kind: make([]nodeKind, nodes), outflow: make([]direction, nodes), erosion: make([]uint8, nodes), wetness: make([]wetness, nodes),
		shoulder: slices.Repeat([]uint8{usualShoulder}, nodes), sideGain: slices.Repeat([]uint8{sideGainUnit}, nodes),
	}}
}

// Bake routes the water of a whole world. It tells progress fractions from 0 to 1, and fails only when ctx ends.
func Bake(ctx context.Context, c *Config, base BaseReader, progress func(done float64)) (*Network, error) {
	b := newBake(c)
	var surface []float32
	route := func() { b.graph.route(surface); b.setLevels() }
	closeBasins := func(minCells int32) func() {
		return func() {
			if b.closeBasins(minCells) {
				route()
			}
		}
	}
	steps := []func(){
		func() { b.graph = newFlowGraph(c) },
		func() { b.readMean(ctx, base) },
		b.findOutlets,
		func() { b.readLand(ctx, base) },
		b.measureRelief,
		func() { surface = b.routingSurface() },
		func() { b.graph.findReceivers(surface); b.graph.accumulate() },
		func() { b.incise(surface) },
		route,
		closeBasins(24),
		closeBasins(math.MaxInt32), // in dry land, the lakes that the first round leaves or makes
		b.fillNetwork,
	}
	if !c.preview {
		steps = append(steps, func() { b.calibrate(ctx, base) })
	}
	// The bake must not depend on the settings that BakeHash leaves out, and calibrate would read them.
	b.Network = b.WithRivers(&Config{Drainage: terrain.NewDrainage()})
	for k, step := range steps {
		if step(); ctx.Err() != nil {
			return nil, ctx.Err()
		}
		progress(float64(k+1) / float64(len(steps)))
	}
	return b.WithRivers(c), nil
}

// BakeCost estimates the seconds that Bake takes on one core, and the bytes that it takes at its peak.
func (c *Config) BakeCost() (seconds, bytes float64) {
	const workingBytes = 90 // a node, beside the result
	return 2e-6 * float64(c.Nodes()), (bytesPerNode + workingBytes) * float64(c.Nodes())
}

const nodesPerJob = 4096

func (c *Config) eachNode(work func(node int)) {
	parallel.EachRange(c.Nodes(), nodesPerJob, func(from, to int) {
		for node := from; node < to; node++ {
			work(node)
		}
	})
}

// eachSquare visits the wanted nodes in compact squares, ordered in blocks as the evaluator likes them, with their points.
func (b *bake) eachSquare(ctx context.Context, wanted func(node int) bool, visit func(nodes []int, points []terrain.Vec, out Base)) {
	const side, block = 32, 8
	g := &b.grid
	across, down := (g.Columns+side-1)/side, (g.Rows+side-1)/side
	parallel.EachRange(g.Faces*across*down, 4, func(from, to int) {
		nodes, points := make([]int, 0, side*side), make([]terrain.Vec, 0, side*side)
		var heights, erosion, runoff [side * side]float64
		for square := from; square < to && ctx.Err() == nil; square++ {
			nodes, points = nodes[:0], points[:0]
			for k := range side * side {
				inSquare, inBlock := k/(block*block), k%(block*block)
				cell := shapes.Cell{
					Face: square / (across * down),
					X:    square%across*side + inSquare%(side/block)*block + inBlock%block,
					Y:    square/across%down*side + inSquare/(side/block)*block + inBlock/block,
				}
				if node := g.Index(cell); cell.X < g.Columns && cell.Y < g.Rows && wanted(node) {
					nodes, points = append(nodes, node), append(points, b.graph.point(node))
				}
			}
			if len(nodes) > 0 {
				visit(nodes, points, Base{heights[:len(nodes)], erosion[:len(nodes)], runoff[:len(nodes)]})
			}
		}
	})
}

func (b *bake) readMean(ctx context.Context, base BaseReader) {
	b.eachSquare(ctx, func(int) bool { return true }, func(nodes []int, points []terrain.Vec, out Base) {
		base(points, b.meanSpacing(), Base{Heights: out.Heights, Erosion: out.Erosion})
		for k, node := range nodes {
			b.mean[node], b.erosion[node] = float32(out.Heights[k]), uint8(float64(out.Erosion[k]*255)+0.5)
		}
	})
}

// readLand reads the runoff, and compares the base at its full detail with its mean, at one point a cell.
// measureRelief averages that roughness.
func (b *bake) readLand(ctx context.Context, base BaseReader) {
	b.roughness = make([]float32, b.Nodes())
	inland := func(node int) bool { return b.kind[node].inland() }
	b.eachSquare(ctx, inland, func(nodes []int, points []terrain.Vec, out Base) {
		base(points, b.grid.CellWidth/32, Base{Heights: out.Heights, Runoff: out.Runoff})
		for k, node := range nodes {
			b.roughness[node] = float32(math.Abs(out.Heights[k] - float64(b.mean[node])))
			b.wetness[node] = wetnessOf(out.Runoff[k])
		}
	})
}

// findOutlets marks where water leaves the land: past a rim, and in the sea. Ground below sea level counts as sea only
// if it is part of a large body, or a river would end in the first low cell that it met. A world with neither drains
// to its lowest node.
func (b *bake) findOutlets() {
	const minSea = 1e-4 // of the nodes
	var body []int32
	seen := make([]bool, b.Nodes())
	for node := range b.kind {
		b.kind[node] = riverNode
	}
	// Most of a planet is far out at sea, where it is enough to know that the neighbours are sea too.
	const allEdges = 1<<directions - 1
	b.eachNode(func(node int) {
		around := b.graph.around(node)
		isLand := func(node int32) bool { return node < 0 || float64(b.mean[node]) >= b.sea }
		if b.graph.edges[node] = allEdges; isLand(int32(node)) || slices.ContainsFunc(around[:], isLand) {
			b.graph.join(node)
		}
	})
	for first := range b.kind {
		if !b.shape.Contains(b.graph.point(first)) {
			b.kind[first] = openSea
		}
		if seen[first] || float64(b.mean[first]) >= b.sea {
			continue
		}
		body, seen[first] = append(body[:0], int32(first)), true
		for k := 0; k < len(body); k++ {
			var list neighbourList
			for _, next := range b.graph.neighbours(int(body[k]), &list) {
				if !seen[next] && float64(b.mean[next]) < b.sea {
					body, seen[next] = append(body, next), true
				}
			}
		}
		if float64(len(body)) >= max(minSea*float64(b.Nodes()), 12) {
			for _, node := range body {
				b.kind[node] = openSea
			}
		}
	}
	for kind := firstOffshore; kind > openSea; kind-- {
		b.markOffshore(kind)
	}
	for node, kind := range b.kind {
		if kind == firstOffshore {
			b.graph.sinks = append(b.graph.sinks, int32(node))
		}
		b.graph.inland[node] = kind.inland()
	}
	b.eachNode(func(node int) {
		if b.kind[node] != openSea && b.graph.edges[node] == allEdges {
			b.graph.join(node)
		}
	})
	if b.graph.sinks == nil && b.kind[0].inland() {
		b.graph.sinks = []int32{int32(slices.Index(b.mean, slices.Min(b.mean)))}
	}
}

// markOffshore gives a kind to the open sea next to the nodes that are one cell nearer the land.
func (b *bake) markOffshore(kind nodeKind) {
	for node, own := range b.kind {
		if own != kind+1 {
			continue
		}
		cell := b.grid.Cell(node)
		for d := direction(1); d <= directions; d++ {
			if next := b.neighbour(cell, d); next >= 0 && b.kind[next] == openSea {
				b.kind[next] = kind
			}
		}
	}
}

// fillNetwork turns receivers into directions, gives the offshore nodes valleys of their own, and clears the open sea.
func (b *bake) fillNetwork() {
	b.eachNode(func(node int) {
		switch kind := b.kind[node]; {
		case kind.inland():
			if r := int(b.graph.receivers[node]); r != node {
				b.outflow[node] = b.directionTo(node, r)
			}
			b.shoulder[node] = b.valleyShoulder(node)
		case kind != openSea:
			b.outflow[node] = b.downhillOffshore(node)
			b.wetness[node] = b.wetnessAshore(node)
		}
	})
	for node, kind := range b.kind {
		if kind == openSea {
			b.mean[node], b.bed[node], b.erosion[node] = 0, 0, 0
		}
	}
	b.accumulate()
}

// valleyShoulder returns a node's Network.shoulder. A river that lies deeper than its valley would is in a gorge, which
// leaves the land round it standing. But the sides must be wide enough to climb that far.
func (b *bake) valleyShoulder(node int) uint8 {
	depth, usual, shoulder := float64(b.mean[node]-b.bed[node]), float64(b.depth[node]), usualShoulder
	if depth > usual {
		shoulder *= max(usual/depth, narrowestGorge)
	}
	for shoulder < math.MaxUint8 && depth > maxSideSlope*meanRise(shoulder/shoulderUnit)*b.grid.CellWidth {
		shoulder *= 1.15
	}
	return uint8(min(shoulder, math.MaxUint8))
}

func (b *bake) downhillOffshore(node int) direction {
	var list neighbourList
	lowest := node
	for _, next := range b.graph.neighbours(node, &list) {
		if kind := b.kind[next]; kind != openSea && !kind.inland() && b.bed[next] < b.bed[lowest] {
			lowest = int(next)
		}
	}
	return b.directionTo(node, lowest)
}

// wetnessAshore returns the greatest of a node's inland neighbours', for the land that reaches into its cell.
func (b *bake) wetnessAshore(node int) (most wetness) {
	for _, next := range b.graph.around(node) {
		if next >= 0 && b.kind[next].inland() {
			most = max(most, b.wetness[next])
		}
	}
	return most
}
