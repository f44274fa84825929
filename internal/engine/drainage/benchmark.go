package drainage

import (
	"context"
	"math"
	"slices"
)

// PrepareRouting reads a base as Bake does, and takes every node but the lowest for land, so that water is routed over
// them all. The function that it returns is for timing: it routes the water, through hollows too, and erodes once.
func PrepareRouting(ctx context.Context, c *Config, base BaseReader) (routeAndErode func()) {
	dry := *c
	dry.sea = math.Inf(-1)
	nodes := c.Nodes()
	b := &bake{graph: newFlowGraph(&dry), Network: &Network{
		Config: &dry, mean: make([]float32, nodes), bed: make([]float32, nodes), lake: make([]float32, nodes),
		kind: make([]nodeKind, nodes), outflow: make([]direction, nodes), erosion: make([]uint8, nodes),
	}}
	b.readMean(ctx, base)
	b.findOutlets()
	b.readRoughness(ctx, base)
	b.measureRelief()
	prepared := b.routingSurface()
	return func() {
		surface := slices.Clone(prepared)
		b.graph.route(surface)
		b.incise(surface)
		b.setLevels()
	}
}
