package shapes

import (
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// ChunkTouches reports false only when none of some balls comes within a margin, in metres, of a chunk's own cells. It
// follows the chunk's outline to within a few posts, where Shape.ChunkBall takes in half as much ground again.
func ChunkTouches(s *terrain.Shape, c terrain.ChunkID, margin float64, balls []terrain.Ball) bool {
	const smallest = 8 // cells
	spacing := s.Spacing(int(c.Level))
	var touches func(left, bottom, right, top int, balls []terrain.Ball) bool
	touches = func(left, bottom, right, top int, balls []terrain.Ball) bool {
		i, j := (left+right)/2, (bottom+top)/2
		// A disc's corners may be clamped onto its rim, and so lie nearer than the posts between them.
		part := terrain.Ball{Center: s.PostPoint(c, i, j), Radius: float64(spacing * exact.Hypot(float64(right-i), float64(top-j)))}
		if slices.ContainsFunc(balls, terrain.Ball{Center: part.Center}.Touches) {
			return true
		}
		for _, corner := range [4][2]int{{left, bottom}, {right, bottom}, {left, top}, {right, top}} {
			part.Radius = max(part.Radius, s.PostPoint(c, corner[0], corner[1]).Sub(part.Center).Len())
		}
		part.Radius += margin
		var near []terrain.Ball
		for _, b := range balls {
			if part.Touches(b) {
				near = append(near, b)
			}
		}
		return len(near) > 0 && (right-left <= smallest || touches(left, bottom, i, j, near) || touches(i, bottom, right, j, near) ||
			touches(left, j, i, top, near) || touches(i, j, right, top, near))
	}
	return touches(0, 0, terrain.ChunkCells, terrain.ChunkCells, balls)
}
