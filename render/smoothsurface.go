//go:build cgo

package render

import (
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/terrain"
)

// smoothSurface is a world's surface at height 0, as smoothsurface.glsl describes it: a quadric about the anchor, which is
// its point under the camera. Lengths are metres.
type smoothSurface struct {
	anchor, up    terrain.Vec
	cameraHeight  float64 // above the anchor
	pastRim       float64 // how far the anchor is off the edge of a ring or disc
	curvature     float64 // 1 / radius; negative inside a ring, 0 on a disc
	axisCurvature terrain.Vec
	rimAxes       terrain.Vec // 1 on the axes along which the world ends
	rim           float64     // the rim's distance from the centre along them
}

const noRim = 1e12

func newSmoothSurface(shape *terrain.Shape, cameraPos terrain.Vec) smoothSurface {
	var s smoothSurface
	s.anchor, s.cameraHeight = shape.Drop(cameraPos)
	s.up = shape.Up(s.anchor).Unit()
	curvature, rim := shapes.Of(shape).Curvature(), shapes.Of(shape).Rim()
	s.curvature, s.axisCurvature = curvature.East, terrain.Vec{X: curvature.East, Y: curvature.North, Z: curvature.East}
	s.rimAxes, s.rim, s.pastRim = rim.Axes, min(rim.Distance, noRim), rim.Past(s.anchor)
	return s
}

// tangentSphere returns the sphere of the given radius that touches the surface at its anchor.
func (s smoothSurface) tangentSphere(radius float64) smoothSurface {
	s.curvature, s.rimAxes, s.rim = 1/radius, terrain.Vec{}, noRim
	s.axisCurvature = terrain.Vec{X: s.curvature, Y: s.curvature, Z: s.curvature}
	return s
}

func (s *smoothSurface) apply(p *gpu.Program) {
	setVec(p, "uCamera", s.up.Scale(s.cameraHeight))
	setVec(p, "uUp", s.up)
	setVec(p, "uAxisCurvature", s.axisCurvature)
	setVec(p, "uAnchor", s.anchor)
	p.Float("uCurvature", s.curvature)
	p.Float("uRim", s.rimAxes.X, s.rimAxes.Y, s.rimAxes.Z, s.rim)
}
