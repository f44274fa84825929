package spline

import (
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
)

// EstimateVertices estimates, to within a small factor, how many vertices the brush's path compiles to,
// without making them.
func EstimateVertices(b *brushes.Brush, shape *terrain.Shape) (vertices float64) {
	points := make([]terrain.Vec, len(b.Path))
	for i, p := range b.Path {
		points[i] = shape.Point(p.At)
	}
	for i := 1; i < len(points); i++ {
		length := shape.Distance(points[i-1], points[i])
		pieces := 1.0
		if length > mergeDistance {
			pieces = math.Ceil(length / maxPieceLength(b, b.Path[i-1], b.Path[i], length, shape))
		}
		if b.Curve != "straight" && i > 1 {
			// Halving a piece quarters how far it strays, which starts at about the corner's distance from its chord.
			detour := shape.Distance(points[i-2], points[i-1]) + length - shape.Distance(points[i-2], points[i])
			pieces = max(pieces, math.Sqrt(math.Sqrt(max(detour, 0)*length)/b.CurveTolerance))
		}
		vertices += min(pieces, float64(maxPiecesPerSpan(len(points))))
	}
	return vertices
}
