package spline

import (
	"slices"

	"example.com/planetview/internal/engine/coverage"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

const (
	flagClosed = 1 << iota
	flagFilled
	flagAccumulate
	flagOddOutside
)

const vertexBytes = 8 * 8

// Encode writes the curve's record in the cache, which leaves out the falloff and the mask.
func (c *Curve) Encode(w *serialization.Writer) {
	w.Flags(c.closed, c.filled, c.accumulate, c.oddOutside)
	w.F64(c.endFalloff)
	w.U32(len(c.vertices))
	w.Bytes = slices.Grow(w.Bytes, vertexBytes*len(c.vertices)+1<<10) // with room for the rest of a brush's record
	for _, v := range c.vertices {
		w.F64(v.Point.X, v.Point.Y, v.Point.Z, v.Along, v.Width, v.Strength, v.Height, v.Dwell)
	}
}

// Decode reads what Encode wrote. After a fault, which is left in the reader, it returns nil.
func Decode(r *serialization.Reader, falloff coverage.Falloff, mask *coverage.Mask, shape *terrain.Shape) *Curve {
	flags := r.U8()
	s := style{flags&flagClosed != 0, flags&flagFilled != 0, flags&flagAccumulate != 0, r.NonNegative()}
	vertices := make([]Vertex, r.Count(vertexBytes))
	for i := range vertices {
		vertices[i] = Vertex{r.Vec(), r.NonNegative(), r.NonNegative(), r.NonNegative(), r.Finite(), r.NonNegative()}
	}
	if r.Require(len(vertices) > 1, "a curve has fewer than two points"); r.Err() != nil {
		return nil
	}
	c := newCurve(vertices, s, falloff, mask, shape)
	c.oddOutside = flags&flagOddOutside != 0
	return c
}
