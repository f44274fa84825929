package brush

import (
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/coverage"
	"example.com/planetview/internal/engine/earthwork"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/engine/spline"
	"example.com/planetview/terrain"
)

// earthworkEffect is a river, a lake or a road. It shapes the ground by its plan and not by the footprint's coverage, so
// its apply does nothing.
type earthworkEffect interface {
	effect
	// plan fills in the result for a primitive's brush, whose heights are measured from the datum.
	plan(p *Primitive, b *brushes.Brush, site *earthwork.Site, result *Baked)
	// build does some parts of the work on a block, for a primitive that has a result.
	build(p *Primitive, b *earthwork.Block, parts Parts, s *Scratch)
}

// planned is embedded by an earthworkEffect.
type planned struct{}

func (planned) apply(*block) {}

// maxChange is 0 because an earthwork keeps close to the heights that the ground had.
func (planned) maxChange() float64 { return 0 }

// IsEarthwork reports whether it is a river, a lake or a road.
func (p *Primitive) IsEarthwork() bool {
	_, is := p.effect.(earthworkEffect)
	return is
}

// buildEarthwork applies the plan that an earthwork shows, if it has one.
func (p *Primitive) buildEarthwork(b *batch.Batch, parts Parts, s *Scratch) {
	if p.bake.result == nil {
		return
	}
	e := p.effect.(earthworkEffect)
	s.block.batch = b
	s.block.setShape(p.bake.shape)
	for k, ball := range b.Blocks {
		if !p.bounds.Touches(ball) {
			continue
		}
		s.work = earthwork.Block{Batch: b, Ball: ball}
		s.work.From, s.work.To = b.Span(k)
		if p.falloff.Opacity != 1 || p.extras.where != nil {
			s.block.from, s.block.N = s.work.From, s.work.To-s.work.From
			s.work.Strength = batch.Filled(s.block.Radial[:0], s.block.N, min(p.falloff.Opacity, 1))
			if p.extras.where != nil && !p.extras.where.limit(&s.block, s) {
				continue
			}
		}
		e.build(p, &s.work, parts, s)
	}
}

// course returns that of a river or a road, given its brush.
func (f *footprint) course(b *brushes.Brush, shape *terrain.Shape) earthwork.Course {
	course := earthwork.Course{Path: polyline(b, shape), Closed: b.Closed}
	if f.edge != nil {
		course.Displaced = func(points []terrain.Vec, finest float64) (displaced []terrain.Vec) {
			var s coverage.EdgeScratch
			eachBlockOf(points, func(block shapes.Points) {
				block = f.edge.Displace(block, shape, min(finest, float64(f.edge.Wavelength/2)), &s)
				for i, x := range block.X {
					displaced = append(displaced, terrain.Vec{X: x, Y: block.Y[i], Z: block.Z[i]})
				}
			})
			return displaced
		}
	}
	return course
}

// eachBlockOf visits some points, at most a block at a time.
func eachBlockOf(points []terrain.Vec, visit func(shapes.Points)) {
	var block batch.Batch
	for part := range slices.Chunk(points, batch.BlockSize) {
		block.Reset(len(part), 0)
		for i, point := range part {
			block.SetPoint(i, point)
		}
		visit(block.Points)
	}
}

// polyline returns the curve of a brush that has one, as an earthwork takes it.
func polyline(b *brushes.Brush, shape *terrain.Shape) []earthwork.Vertex {
	const tolerance = 0.05 // metres; the usual one would leave corners in a road's edge
	fine := *b
	fine.CurveTolerance = min(b.CurveTolerance, tolerance)
	knots := spline.MergeRepeats(b.Path, b.Closed, shape)
	vertices := spline.Tessellate(&fine, knots, shape)
	path, next, knot := make([]earthwork.Vertex, len(vertices)), 0, shape.Point(knots[0].At)
	for i, v := range vertices {
		path[i] = earthwork.Vertex{Point: v.Point, HalfWidth: float64(b.Radius * v.Width), Knot: i == len(vertices)-1}
		if v.Point == knot && next <= len(knots) {
			path[i].Knot, path[i].Pin = true, knots[next%len(knots)].Height
			if next++; next < len(knots) || b.Closed {
				knot = shape.Point(knots[next%len(knots)].At)
			}
		}
	}
	return path
}

// fitted returns an effect as the footprint allows it. A river or a road has none until its path has two different points.
func (f *footprint) fitted(e effect) effect {
	if kind := e.kind(); f.curve == nil && (kind == riverKind || kind == roadKind) {
		return noEffect{}
	}
	return e
}

func hasLength(b *brushes.Brush) bool {
	for _, point := range b.Path {
		if point.At != b.Path[0].At {
			return true
		}
	}
	return false
}

func checkLine(b *brushes.Brush) []terrain.Problem {
	var found problems
	if b.At != nil && len(b.Path) == 0 {
		found.add("at", "a %s follows a path: give it one in place of at", b.Operation)
	}
	return found
}

func warnOfLine(b *brushes.Brush) []terrain.Problem {
	var found problems
	if !hasLength(b) {
		found.add("path", "a %s does nothing until its path has two different points", b.Operation)
	}
	if b.WaterLevel != nil {
		found.add("water_level", "a %s takes its heights from the ground, and does not use water_level", b.Operation)
	}
	return found
}

// checkLineWidth keeps a river or a road narrow enough for the plane of each of its segments.
func checkLineWidth(b *brushes.Brush, shape *terrain.Shape, found *problems) {
	if !b.AffectHeight || b.Operation != brushes.River && b.Operation != brushes.Road {
		return
	}
	widest := 0.0
	for _, point := range b.Path {
		widest = math.Max(widest, float64(b.Radius*point.Width))
	}
	if limit := earthwork.MaxSpan(shape); widest > limit {
		found.add("radius", "a %s's half-width may be a third of the world's radius, which is %.0f m here, and this one's is %.0f m", b.Operation, limit, widest)
	}
}

// EarthworkWarnings returns those of a brush's last bake, unless it awaits another.
func (s *Set) EarthworkWarnings(b *brushes.Brush) []earthwork.Warning {
	if i, found := slices.BinarySearchFunc(s.baking, b, (*Primitive).CompareWith); found && !s.baking[i].bake.pending {
		return s.baking[i].bake.result.Warnings
	}
	return nil
}

// WaterBefore returns the planned rivers and lakes that are applied before a brush, in order.
func (s *Set) WaterBefore(b *brushes.Brush) (rivers, lakes []*Primitive) {
	end, _ := slices.BinarySearchFunc(s.baking, b, (*Primitive).CompareWith)
	for _, p := range s.baking[:end] {
		switch kind := p.effect.kind(); {
		case p.bake.result == nil:
		case kind == riverKind:
			rivers = append(rivers, p)
		case kind == lakeKind:
			lakes = append(lakes, p)
		}
	}
	return rivers, lakes
}

// InvalidateEarthworks returns the set after the sea's level has changed.
func (s *Set) InvalidateEarthworks() (*Set, Change) {
	e := s.editor()
	for _, p := range s.baking {
		if p.IsEarthwork() && !p.bake.pending && p.bake.source != nil {
			e.markPending(p)
		}
	}
	return e.finish()
}
