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
	b := newBake(&dry)
	b.graph = newFlowGraph(&dry)
	b.readMean(ctx, base)
	b.findOutlets()
	b.readLand(ctx, base)
	b.measureRelief()
	prepared := b.routingSurface()
	return func() {
		surface := slices.Clone(prepared)
		b.graph.route(surface)
		b.incise(surface)
		b.setLevels()
	}
}
