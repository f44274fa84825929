package tectonics

import (
	"context"

	"example.com/planetview/terrain"
)

// DrawingReader sets drawn to what land and sea brushes have drawn at each point of the smooth surface: from −1 for
// sea, through 0 for nothing, to 1 for land. It is called from several goroutines.
type DrawingReader func(points []terrain.Vec, drawn []float64)

// bake is the working state of Bake.
type bake struct {
	*Config
	*graph
	sites []site
}

// Bake works out a planet's crust. drawing is nil if no brush draws land or sea. Bake tells progress fractions from 0
// to 1, and fails only when ctx ends.
//
// All that is matched to Earth's statistics is measured on the planet as it would be without the drawing, so a brush
// changes no ground but that of the coasts and continents that it touches.
func Bake(ctx context.Context, c *Config, drawing DrawingReader, progress func(done float64)) (*Crust, error) {
	b := &bake{Config: c, graph: newGraph(c), sites: make([]site, c.grid.Len())}
	var (
		shore, heights []float32
		scale          landScale
		crust          *Crust
	)
	raise := func() { heights = b.raiseLand(shore) }
	steps := []func(){
		func() { b.survey(ctx) },
		func() { shore = b.naturalShore() },
		raise,
		func() { scale = b.measureLand(heights) },
	}
	if drawing != nil {
		steps = append(steps, func() { b.draw(ctx, drawing, shore) }, raise)
	}
	steps = append(steps, func() { crust = b.finish(shore, heights, &scale) })
	for k, step := range steps {
		if step(); ctx.Err() != nil {
			return nil, ctx.Err()
		}
		progress(float64(k+1) / float64(len(steps)))
	}
	return crust, nil
}

func (b *bake) survey(ctx context.Context) {
	g := newGeology(b.Config)
	b.eachTile(ctx, func() func(*tile) {
		s := g.newSurveyor()
		return func(t *tile) { s.survey(t, b.sites) }
	})
}

// finish gives the land and the sea floor their final heights and roughness.
func (b *bake) finish(shore, land []float32, scale *landScale) *Crust {
	nodes := make([]node, b.Len())
	b.eachCell(func(cell int) {
		var height, roughness float64
		if shore[cell] > 0 {
			height, roughness = b.scaleLand(land, cell, scale)
		} else {
			height, roughness = b.seaFloor(&b.sites[cell], float64(-shore[cell]))
		}
		nodes[cell] = node{compress(height), compress(roughness), b.sites[cell].fabric}
	})
	b.eachCell(func(cell int) { b.limitRoughness(nodes, cell) })
	return newCrust(b.Config, nodes)
}

// limitRoughness keeps the detail from crossing sea level, but for that of the cells along a coast. Those get enough of
// it to make bays and headlands, however steep the coast is.
func (b *bake) limitRoughness(nodes []node, cell int) {
	var next [neighbours]int
	b.around(cell, &next)
	own := &nodes[cell]
	level, step := max(own.level, -own.level), float32(0)
	for _, other := range next {
		if beyond := nodes[other].level; (beyond > 0) != (own.level > 0) {
			step = max(step, level+max(beyond, -beyond))
		}
	}
	if own.roughness = min(own.roughness, float32(0.94*level)+float32(0.5*step)); step > 0 {
		own.roughness = max(own.roughness, 0.55*step*float32(b.grid.Columns)/float32(b.detail.columns))
	}
}
