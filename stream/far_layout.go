package stream

import (
	"math"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// patchSize is the texels along a FarPatch's edge.
const patchSize = 64

// atlasLayout is the layout of the far planet's atlas on a shape.
type atlasLayout struct {
	shapes.Atlas
	shape *terrain.Shape
}

// newAtlasLayout returns a layout with about as many texels as a cube map whose faces are texels wide.
func newAtlasLayout(shape *terrain.Shape, texels int) atlasLayout {
	return atlasLayout{shapes.Of(shape).Atlas(texels, patchSize), shape}
}

func (l *atlasLayout) faces() int { return l.FacesWide * l.FacesHigh }

// corner returns the atlas's texel at which a face starts.
func (l *atlasLayout) corner(face int) (x, y int) {
	return face % l.FacesWide * l.Width, face / l.FacesWide * l.Height
}

// point returns the point at face coordinates, which may lie a little outside the face.
func (l *atlasLayout) point(face int, u, v shapes.AtlasCoordinate) terrain.Vec {
	return shapes.Of(l.shape).AtlasPoint(face, u, v)
}

// texelSize returns the mean width of a texel, in metres.
func (l *atlasLayout) texelSize() float64 {
	return math.Sqrt(l.shape.Area() / float64(l.faces()*l.Width*l.Height))
}
