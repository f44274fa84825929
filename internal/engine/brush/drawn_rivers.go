package brush

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/earthwork"
	"example.com/planetview/terrain"
)

// RiverPoint is a point in the middle of a drawn river. Lengths are metres.
type RiverPoint struct {
	Point            terrain.Vec
	Level, HalfWidth float64
}

// RiverPiece is a straight part of a drawn river, from upstream to downstream.
type RiverPiece struct {
	From, To RiverPoint
	// Length is about that of the whole river, in metres.
	Length float64
}

// drawsRiver reports whether the primitive is a river, or the older kind: water over an open path that is flattened to.
func (p *Primitive) drawsRiver() bool {
	kind := p.effect.kind()
	return kind == riverKind || kind == toPath && p.water.present && p.curve != nil && p.curve.Sloping() && !p.curve.Closed()
}

// HasDrawnRivers reports whether any primitive is a river.
func (s *Set) HasDrawnRivers() bool { return s.drawnRivers > 0 }

// EachRiverPiece visits the pieces of a drawn river that may touch a ball. They are about a spacing long, or half the
// river's width if that is more, and the same whatever the ball.
func (p *Primitive) EachRiverPiece(ball terrain.Ball, shape *terrain.Shape, spacing float64, visit func(RiverPiece)) {
	switch {
	case p.line != nil && p.drawsRiver():
		p.eachPlannedPiece(ball, spacing, visit)
	case p.water.present && p.drawsRiver():
		p.eachFlattenedPiece(ball, shape, spacing, visit)
	}
}

func (p *Primitive) eachPlannedPiece(ball terrain.Ball, spacing float64, visit func(RiverPiece)) {
	const fewest = 4
	length := p.line.Length()
	p.line.EachPiece(ball, min(max(spacing, p.falloff.Radius), length/fewest), func(from, to earthwork.Station) {
		visit(RiverPiece{RiverPoint{from.Point, from.Level, from.HalfWidth}, RiverPoint{to.Point, to.Level, to.HalfWidth}, length})
	})
}

// eachFlattenedPiece takes the water to reach halfway across the falloff, and to run toward the lower end.
func (p *Primitive) eachFlattenedPiece(ball terrain.Ball, shape *terrain.Shape, spacing float64, visit func(RiverPiece)) {
	const maxPieces = 1024 // of a segment
	vertices := p.curve.Vertices()
	last := vertices[len(vertices)-1]
	for i, b := range vertices[1:] {
		a := vertices[i]
		length := b.Along - a.Along
		pieces := min(math.Ceil(length/max(spacing, p.falloff.Radius)), maxPieces)
		if !ball.Touches(terrain.Ball{Center: between(a.Point, b.Point, 0.5), Radius: float64(length/2) + length/pieces + p.curve.MaxReach()}) {
			continue
		}
		frame := shape.FrameAt(a.Point)
		east, north := frame.Offset(b.Point)
		at := func(t float64) RiverPoint {
			width := exact.Mix(a.Width, b.Width, t)
			halfWidth := exact.Mix(float64(p.falloff.InnerRatio*p.falloff.Radius*width), p.falloff.Reach(width), 0.5)
			return RiverPoint{frame.At(east*t, north*t), exact.Mix(a.Height, b.Height, t) + p.water.level, halfWidth}
		}
		to := at(0)
		for k := 0.0; k < pieces; k++ {
			piece := RiverPiece{to, at((k + 1) / pieces), last.Along}
			if to = piece.To; last.Height > vertices[0].Height {
				piece.From, piece.To = piece.To, piece.From
			}
			if piece.To.HalfWidth > 0 && ball.Touches(terrain.Ball{Center: piece.From.Point, Radius: length/pieces + piece.From.HalfWidth}) {
				visit(piece)
			}
		}
	}
}
