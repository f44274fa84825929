package brush

import (
	"math"
	"slices"
	"sync"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/engine/spline"
	"example.com/planetview/internal/engine/trim"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// roundCutout takes away the finished ground within the radius of its path, in three dimensions. That is no property of
// a post, so it writes no channel: readers of the ground ask for its Bores.
type roundCutout struct{}

var roundCutoutKind = registerEffect(effectKind{code: 20, name: "round cutout", decode: func(r *serialization.Reader) effect {
	r.Finite()
	return roundCutout{}
}})

func (roundCutout) kind() *effectKind              { return roundCutoutKind }
func (roundCutout) encode(w *serialization.Writer) { w.F64(0) }
func (roundCutout) apply(*block)                   {}

func (p *Primitive) isRoundCutout() bool { return p.effect.kind() == roundCutoutKind }

// HasBores reports whether any primitive is a round cutout.
func (s *Set) HasBores() bool { return s.roundCutouts > 0 }

func checkCutout(b *brushes.Brush) []terrain.Problem {
	var found problems
	if b.IsRoundCutout() && !slices.ContainsFunc(b.Path, func(p brushes.PathPoint) bool { return p.Height != nil }) {
		found.add("cutout_shape", "a round cutout needs the height of its centre: give it a path, such as [{ at = [a, b], height = 20.0 }]")
	}
	return found
}

func warnCutout(b *brushes.Brush) []terrain.Problem {
	var found problems
	if b.CutoutShape == brushes.CutRound && (b.Texture != "" || b.EdgeNoise > 0 || b.Filled || len(b.Where) > 0) {
		found.add("cutout_shape", "a round cutout follows only its path and radius: a texture, edge noise, a filled inside and conditions do not shape it")
	}
	return found
}

// Bores is the space that some round cutouts take away. It is immutable.
type Bores []bore

// bore is a straight piece of a round cutout: a capsule, whose radius is linear along it.
type bore struct {
	from, span  terrain.Vec
	radius      [2]float64 // at its ends
	shape       *terrain.Shape
	postSpacing float64      // of the level that it was gathered for
	fills       []*Primitive // those that come after it
}

const (
	// rimEdges is how many edges of a trimmed mesh span a bore's radius. They stray from the rim by 0.5% of that.
	rimEdges = 5
	// finestRimEdge, in post spacings, bounds the work on a bore that is tiny for the level.
	finestRimEdge = 1.0 / 32
	// rimMargin, in post spacings, is more than any place in a triangle is from its edges. So a bore that passes between
	// the edges still has them split.
	rimMargin = 0.6
)

// BoresOf returns the bores of some primitives, which are in order, that may pass over or under a ball of the smooth
// surface, for a level whose posts are so many metres apart.
func BoresOf(near []*Primitive, shape *terrain.Shape, ball terrain.Ball, postSpacing float64) (bores Bores) {
	ball.Radius += postSpacing
	var fills []*Primitive
	for _, p := range slices.Backward(near) {
		if p.effect.kind() == fillKind {
			fills = append(fills, p)
		}
		if !p.isRoundCutout() || p.falloff.Opacity == 0 || p.awaitsGround() {
			continue
		}
		g := boreGatherer{bore{shape: shape, postSpacing: postSpacing, fills: fills}, p.falloff.Radius, ball, bores}
		if p.curve == nil {
			centre := spline.Vertex{Point: p.frame.Origin, Width: 1, Height: p.stampHeight}
			g.add(centre, centre, 0)
		} else {
			for k, vertices := 1, p.curve.Vertices(); k < len(vertices); k++ {
				g.add(vertices[k-1], vertices[k], 16)
			}
		}
		bores = g.found
	}
	return bores
}

type boreGatherer struct {
	common bore
	radius float64
	ball   terrain.Ball
	found  Bores
}

// add appends a segment if it is near the ball, halving it at most so many times until it follows the world's curve.
func (g *boreGatherer) add(a, b spline.Vertex, halvings int) {
	const sagInRadii = 0.005
	shape, length, radius := g.common.shape, b.Point.Sub(a.Point).Len(), float64(g.radius*max(a.Width, b.Width))
	if !g.ball.Touches(terrain.Ball{Center: a.Point, Radius: length + radius}) {
		return
	}
	if halvings > 0 && length*length > 8*shape.Radius()*sagInRadii*radius {
		middle := spline.Vertex{Point: shape.Between(a.Point, b.Point, 0.5), Width: exact.Mix(a.Width, b.Width, 0.5), Height: exact.Mix(a.Height, b.Height, 0.5)}
		g.add(a, middle, halvings-1)
		g.add(middle, b, halvings-1)
		return
	}
	piece := g.common
	piece.from, piece.radius = shape.Lift(a.Point, a.Height), [2]float64{g.radiusAt(a), g.radiusAt(b)}
	piece.span = shape.Lift(b.Point, b.Height).Sub(piece.from)
	g.found = append(g.found, piece)
}

// radiusAt narrows a bore where verticals converge, as under a sphere's surface, so that it stays within its brush's bounds.
func (g *boreGatherer) radiusAt(v spline.Vertex) float64 {
	shape, radius := g.common.shape, float64(g.radius*v.Width)
	f, centre := shape.FrameAt(v.Point), shape.Lift(v.Point, v.Height)
	return min(radius, shape.Lift(f.At(radius, 0), v.Height).Sub(centre).Len(), shape.Lift(f.At(0, radius), v.Height).Sub(centre).Len())
}

// clearance returns the metres from the bore's axis to a position, and the radius there.
func (b *bore) clearance(position terrain.Vec) (distance, radius float64) {
	offset := position.Sub(b.from)
	t := shapes.NearestOn(b.span, offset)
	return offset.Sub(b.span.Scale(t)).Len(), exact.Mix(b.radius[0], b.radius[1], t)
}

// Holds reports whether a position is cut away.
func (bores Bores) Holds(position terrain.Vec) bool {
	for k := range bores {
		if distance, radius := bores[k].clearance(position); distance < radius && !bores[k].isFilled(position) {
			return true
		}
	}
	return false
}

var fillScratches = sync.Pool{New: func() any { return new(Scratch) }}

// isFilled reports whether a later fill brush closes the vertical through a position.
func (b *bore) isFilled(position terrain.Vec) bool {
	if len(b.fills) == 0 {
		return false
	}
	point, _ := b.shape.Drop(position)
	s, ball := fillScratches.Get().(*Scratch), terrain.Ball{Center: point, Radius: 1e-6}
	defer fillScratches.Put(s)
	s.block.setShape(b.shape)
	s.site.Reset(1, 0)
	s.site.SetPoint(0, point)
	return slices.ContainsFunc(b.fills, func(p *Primitive) bool {
		return p.bounds.Touches(ball) && p.cover(s.site.Points, ball, 0, s) && p.effect.(cutout).takes(s.block.Weight(0))
	})
}

func (b *bore) reach() float64 {
	return max(b.radius[0], b.radius[1]) + float64(rimMargin*b.postSpacing)
}

// Within returns those that matter to the triangles in a ball of the planet's space.
func (bores Bores) Within(ball terrain.Ball) (within Bores) {
	for k := range bores {
		if distance, _ := bores[k].clearance(ball.Center); distance < ball.Radius+bores[k].reach() {
			within = append(within, bores[k])
		}
	}
	return within
}

// Contains is Holds, for package trim.
func (bores Bores) Contains(v trim.Vertex) bool { return bores.Holds(v.Position) }

// Splits reports whether an edge passes near a bore, and is too long to follow its rim.
func (bores Bores) Splits(a, b trim.Vertex) bool {
	from, to := a.Position, b.Position
	if from.X > to.X || from.X == to.X && (from.Y > to.Y || from.Y == to.Y && from.Z > to.Z) { // one order, for one rounding
		from, to = to, from
	}
	span := to.Sub(from)
	length := span.Len()
	for k := range bores {
		c := &bores[k]
		radius := max(c.radius[0], c.radius[1])
		if length > max(radius/rimEdges, finestRimEdge*c.postSpacing) && c.distanceTo(from, span) < min(c.reach(), radius+float64(0.5*length)) {
			return true
		}
	}
	return false
}

// distanceTo returns the least distance between the bore's axis and a segment: from the lines' nearest approach, each is
// clamped to its ends in turn.
func (b *bore) distanceTo(from, span terrain.Vec) float64 {
	offset, t := b.from.Sub(from), 0.0
	normal := span.Cross(b.span)
	if square := normal.Dot(normal); square > math.SmallestNonzeroFloat32 {
		t = exact.Clamp(offset.Cross(b.span).Dot(normal)/square, 0, 1)
	}
	onAxis := offset.Add(b.span.Scale(shapes.NearestOn(b.span, span.Scale(t).Sub(offset))))
	return onAxis.Sub(span.Scale(shapes.NearestOn(span, onAxis))).Len()
}
