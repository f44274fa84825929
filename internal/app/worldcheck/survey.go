package worldcheck

import (
	"context"
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Work is counted, not timed, so that a project always gets the same warnings. A unit is roughly a microsecond.
const (
	totalBudget     = 20_000_000
	undrainedBudget = 3_000_000
	brushBudget     = 3_000_000
	minBrushBudget  = 100_000

	overviewCost = 300_000 // tracing the main rivers under a large brush
	placeCost    = 8_000   // building the drainage's tiles at a new place
	probeCost    = 200
	rimCost      = 4 // finding a point of a brush's rim
	pointCost    = 2 // a sample, or a vertex of a river
)

// survey compares brushes with one snapshot's water. It looks through probes: balls that are small enough for every
// stream in them to be traced.
type survey struct {
	ctx      context.Context
	snapshot *ground.Snapshot
	shape    *terrain.Shape

	cell, post  float64 // the coarse grid's cell width, and the finest posts' spacing
	probeRadius float64 // the largest
	sea         float64 // its level, or −Inf
	lakes       []ground.Lake
	nearLake    map[cube]bool // cubes of side lakeReach × cell

	spent   int
	visited map[cube]bool // cubes of side probeRadius
}

// lakeReach is how many cells from its nodes a lake's water has certainly ended.
const lakeReach = 3

// cube is a cell of a grid in space.
type cube [3]int

func cubeAt(p terrain.Vec, side float64) cube {
	return cube{int(math.Floor(p.X / side)), int(math.Floor(p.Y / side)), int(math.Floor(p.Z / side))}
}

func newSurvey(ctx context.Context, snapshot *ground.Snapshot) *survey {
	shape, cell := snapshot.Shape(), snapshot.DrainageCellWidth()
	s := &survey{
		ctx: ctx, snapshot: snapshot, shape: shape, cell: cell, post: shape.Spacing(shape.MaxLevel()), probeRadius: min(3*cell, 2500),
		sea: shapes.SeaLevel(snapshot.Settings()), lakes: snapshot.Lakes(), nearLake: map[cube]bool{}, visited: map[cube]bool{},
	}
	if cell == 0 {
		s.probeRadius = math.Inf(1)
	}
	for _, lake := range s.lakes {
		for _, node := range lake.Nodes {
			s.nearLake[cubeAt(node, lakeReach*cell)] = true
		}
	}
	return s
}

// mayHoldLake reports false only when no natural lake reaches into a probe.
func (s *survey) mayHoldLake(probe terrain.Ball) bool {
	const span = 5 // cubes: two either way cover lakeReach and the probe's radius
	c := cubeAt(probe.Center, lakeReach*s.cell)
	for i := range span * span * span {
		if s.nearLake[cube{c[0] + i%span - 2, c[1] + i/span%span - 2, c[2] + i/span/span - 2}] {
			return true
		}
	}
	return false
}

func (s *survey) visit(point terrain.Vec) {
	if c := cubeAt(point, s.probeRadius); !s.visited[c] {
		s.visited[c], s.spent = true, s.spent+placeCost
	}
}

// sample returns the finished ground.
func (s *survey) sample(points []terrain.Vec) []ground.Sample {
	for _, point := range points {
		s.visit(point)
	}
	s.spent += pointCost * len(points)
	samples := make([]ground.Sample, len(points))
	s.snapshot.SamplePoints(points, s.shape.MaxLevel(), samples)
	return samples
}

// rivers gives none when ctx has ended, which is the only way for queries this small to fail.
func (s *survey) rivers(q ground.RiverQuery) []ground.River {
	rivers, _ := s.snapshot.Rivers(s.ctx, q)
	for _, r := range rivers {
		s.spent += pointCost * len(r.Vertices) / 4
	}
	return rivers
}

// examine looks at a brush until it finds a fault, has seen it all, or has spent a budget.
func (s *survey) examine(b suspect, budget int) []Warning {
	const maxProbes = 256
	e, limit := examination{survey: s, brush: b}, s.spent+budget
	done := func() bool { return e.dam.size > 0 || e.spill.size > 0 || s.spent >= limit || s.ctx.Err() != nil }
	if b.WaterLevel != nil && !isEarthwork(b.Brush) {
		e.checkLevels()
		e.checkRim()
	} else if b.WaterLevel != nil && b.Operation == brushes.Lake {
		e.checkLevels()
	}
	if mayDisturbWater(b.Brush) && e.spill.size == 0 {
		if e.checkDrawnWater(); e.found != nil {
			return e.warnings()
		}
	}
	if s.cell == 0 || b.beforeSurface {
		if LaysWater(b.Brush) && !b.beforeSurface {
			e.checkShores(b.bounds)
		}
		return e.warnings()
	}
	probes, whole := s.cover(b, b.bounds, s.probeRadius, maxProbes)
	var nodes []terrain.Vec
	if !whole {
		limit += overviewCost
		probes, nodes = s.spotChecks(b, maxProbes), s.lakeNodes(b)
	}
	for i := 0; i < max(len(probes), len(nodes)) && !done(); i++ {
		if i < len(probes) {
			s.spent += probeCost
			e.checkRivers(probes[i])
			if LaysWater(b.Brush) || s.mayHoldLake(probes[i]) {
				e.checkShores(probes[i])
			}
		}
		if i < len(nodes) {
			e.checkAround(nodes[i])
		}
	}
	return e.warnings()
}

// cover returns balls on the smooth surface, of at most a radius, that hold all of a brush within some bounds. It
// reports false, with some of them, if there are more than a limit.
func (s *survey) cover(b suspect, bounds terrain.Ball, radius float64, limit int) (balls []terrain.Ball, whole bool) {
	// split descends an octree from a cube, given its centre and half its side.
	var split func(centre terrain.Vec, half float64) bool
	split = func(centre terrain.Vec, half float64) bool {
		ball := terrain.Ball{Center: centre, Radius: half * math.Sqrt(3)}
		point, height := s.shape.Drop(centre)
		switch {
		case math.Abs(height) > ball.Radius || !bounds.Touches(ball) || !b.touches(ball):
			return true
		case ball.Radius <= radius:
			balls = append(balls, terrain.Ball{Center: point, Radius: ball.Radius})
			return len(balls) <= limit
		}
		for i := range 8 {
			corner := terrain.Vec{X: float64(i&1) - 0.5, Y: float64(i>>1&1) - 0.5, Z: float64(i>>2) - 0.5}
			if !split(centre.Add(corner.Scale(half)), half/2) {
				return false
			}
		}
		return true
	}
	if bounds.Radius <= radius {
		point, _ := s.shape.Drop(bounds.Center)
		return []terrain.Ball{{Center: point, Radius: bounds.Radius}}, true
	}
	whole = split(bounds.Center, bounds.Radius)
	return balls, whole
}

// spotChecks returns probes on the main rivers that a large brush reaches, a few for each, greatest river first.
func (s *survey) spotChecks(b suspect, limit int) (probes []terrain.Ball) {
	const stepsAcross, perRiver, perStep = 200, 3, 8
	s.spent += overviewCost
	for _, r := range s.rivers(ground.RiverQuery{Bounds: b.bounds, Spacing: max(s.probeRadius, 2*b.bounds.Radius/stepsAcross)}) {
		var steps []terrain.Ball
		for i := 1; i < len(r.Vertices); i++ {
			from, to := r.Vertices[i-1], r.Vertices[i]
			if step := (terrain.Ball{Center: from.Point, Radius: to.Point.Sub(from.Point).Len()}); !from.Submerged && b.touches(step) {
				steps = append(steps, step)
			}
		}
		for _, step := range spread(steps, perRiver) {
			if on := (terrain.Ball{Center: step.Center}); b.touches(on) && b.Radius > step.Radius {
				probes = append(probes, terrain.Ball{Center: step.Center, Radius: s.probeRadius / 4})
			} else { // a line that crosses the river somewhere in this step
				near, _ := s.cover(b, step, s.probeRadius, perStep)
				probes = append(probes, near...)
			}
		}
		if len(probes) >= limit {
			break
		}
	}
	return probes
}

// lakeNodes returns a few nodes of the natural lakes that a large brush reaches.
func (s *survey) lakeNodes(b suspect) (nodes []terrain.Vec) {
	const perLake, inAll = 3, 6
	for _, lake := range s.lakes {
		reached := slices.DeleteFunc(slices.Clone(lake.Nodes), func(node terrain.Vec) bool {
			return !b.touches(terrain.Ball{Center: node, Radius: s.cell})
		})
		nodes = append(nodes, spread(reached, perLake)...)
	}
	return spread(nodes, inAll)
}

// spread returns at most count items, evenly spaced through a list.
func spread[T any](list []T, count int) []T {
	picked := make([]T, min(count, len(list)))
	for i := range picked {
		picked[i] = list[(2*i+1)*len(list)/(2*len(picked))]
	}
	return picked
}
