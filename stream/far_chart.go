package stream

import (
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// patchSize is the texels along a FarPatch's edge.
const patchSize = 64

// chart is the layout of the far planet's atlas on a shape.
type chart struct {
	shapes.Atlas
	shape *terrain.Shape
}

// newChart returns a chart with about as many texels as a cube whose faces are so many wide.
func newChart(shape *terrain.Shape, texels int) chart {
	return chart{shapes.Of(shape).Atlas(texels, patchSize), shape}
}

func (c *chart) faces() int { return c.FacesWide * c.FacesHigh }

// corner returns the atlas's texel at which a face starts.
func (c *chart) corner(face int) (x, y int) {
	return face % c.FacesWide * c.Width, face / c.FacesWide * c.Height
}

// point returns the point at face coordinates, which may lie a little outside the face.
func (c *chart) point(face int, u, v shapes.AtlasCoordinate) terrain.Vec {
	return shapes.Of(c.shape).AtlasPoint(face, u, v)
}
