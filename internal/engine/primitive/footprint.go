package primitive

import (
	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/terrain"
)

// footprint compiles where a brush has influence, and not yet what it does there.
func footprint(b *brushes.Brush, shape *terrain.Shape) *Primitive {
	p := &Primitive{order: orderOf(b), effect: newEffect(b), mask: newMask(b)}
	points := mergeRepeats(b.Path, b.Closed, shape)
	switch {
	case len(points) > 1:
		p.curve = newCurve(flatten(b, points, shape), styleOf(b, len(points)), &p.effect, shape)
		p.curve.chooseInside(shape)
		p.at = points[0].At // a stroke's grid must not move as the stroke grows
		if !b.Accumulate {
			middle, _ := shape.Drop(p.curve.balls[1].Center)
			p.at = shape.Place(middle)
		}
	case len(points) == 1:
		p.at = points[0].At
		p.effect.standOn(points[0], b.Accumulate)
	case b.At != nil:
		p.at = *b.At
	}
	p.place(shape)
	return p
}

// CurvePoint is a point of a brush's flattened curve.
type CurvePoint struct {
	Point  terrain.Vec
	Radius float64 // the brush's radius times the width here, without the border
}

// Outline returns the curve of a spline, a closed one ending where it began, or the centre of a stamp.
func Outline(b *brushes.Brush, shape *terrain.Shape) []CurvePoint {
	p := footprint(b, shape)
	if p.curve == nil {
		return []CurvePoint{{p.frame.Origin, p.effect.radius}}
	}
	outline := make([]CurvePoint, len(p.curve.vertices))
	for i, v := range p.curve.vertices {
		outline[i] = CurvePoint{v.point, b.Radius * v.width}
	}
	return outline
}

// Bounds returns a ball outside which the brush has no influence.
func Bounds(b *brushes.Brush, shape *terrain.Shape) terrain.Ball { return footprint(b, shape).bounds }

// Influence returns falloff × mask × opacity at each point.
func Influence(b *brushes.Brush, shape *terrain.Shape, points []terrain.Vec) []float64 {
	p, influence := footprint(b, shape), make([]float64, len(points))
	var batch procedural.Batch
	batch.Reset(len(points), 0)
	for i, point := range points {
		batch.SetPoint(i, point)
	}
	batch.Bound()
	p.eachBlock(&batch, shape, new(Scratch), func(from int, c *coverage) {
		for i := range c.n {
			influence[from+i] = c.weight(i)
		}
	})
	return influence
}
