//go:build cgo

package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/terrain"
)

// camera is a Camera with its projection onto an image. Rendering is camera-relative, along the scene's axes: the
// camera's position is subtracted in float64, so that nothing jitters far from a planet's centre.
//
// A slope is a ray's offset along right or up per unit along forward: the tangent of its angle.
type camera struct {
	position           terrain.Vec
	right, up, forward terrain.Vec
	corner             mgl64.Vec2 // slopes of the ray through the image's lower left corner
	pixelSlope         float64    // change of slope from one pixel to the next
	size               image.Point
}

func newCamera(from Camera, size image.Point) camera {
	c := camera{position: from.Position, forward: from.Forward.Unit(), size: size}
	c.right = c.forward.Cross(from.Up).Unit()
	c.up = c.right.Cross(c.forward)
	c.pixelSlope = 2 * math.Tan(mgl64.DegToRad(mgl64.Clamp(from.FOV, 0.01, 179))/2) / float64(size.Y)
	c.corner = mgl64.Vec2{float64(size.X), float64(size.Y)}.Mul(-c.pixelSlope / 2)
	return c
}

// cropped returns the camera of a tile of the image, given in pixels from the lower left.
func (c camera) cropped(area image.Rectangle) camera {
	c = c.shifted(float64(area.Min.X), float64(area.Min.Y))
	c.size = area.Size()
	return c
}

// shifted returns the camera with its image moved by x and y pixels.
func (c camera) shifted(x, y float64) camera {
	c.corner = c.corner.Add(mgl64.Vec2{x, y}.Mul(c.pixelSlope))
	return c
}

// span returns the image's width and height, as slopes.
func (c *camera) span() mgl64.Vec2 {
	return mgl64.Vec2{float64(c.size.X), float64(c.size.Y)}.Mul(c.pixelSlope)
}

// minDepthRatio returns the least ratio of view depth to distance in the image, which is at its farthest corner.
func (c *camera) minDepthRatio() float64 {
	far := c.corner.Add(c.span())
	return 1 / mgl64.Vec3{max(-c.corner[0], far[0]), max(-c.corner[1], far[1]), 1}.Len()
}

// projection returns the view-projection matrix for camera-relative positions, with near and far planes at depths.
func (c *camera) projection(depths interval) mgl64.Mat4 {
	near := c.corner.Mul(depths.low)
	far := near.Add(c.span().Mul(depths.low))
	view := basisMatrix(c.right, c.up, c.forward.Scale(-1))
	return mgl64.Frustum(near[0], far[0], near[1], far[1], depths.low, depths.high).Mul4(view)
}

// frustum returns the camera-relative view frustum.
func (c *camera) frustum() frustum {
	far := c.corner.Add(c.span())
	side := func(axis terrain.Vec, slope, sign float64) plane {
		return plane{normal: axis.Sub(c.forward.Scale(slope)).Unit().Scale(sign)}
	}
	return frustum{side(c.right, c.corner[0], 1), side(c.right, far[0], -1), side(c.up, c.corner[1], 1), side(c.up, far[1], -1)}
}

// screenBounds returns a rectangle, in pixels from the lower left, that contains a camera-relative bounding sphere.
func (c *camera) screenBounds(b terrain.Ball) image.Rectangle {
	whole, depth := image.Rectangle{Max: c.size}, b.Center.Dot(c.forward)
	if v := c.frustum(); !v.intersects(b) {
		return image.Rectangle{}
	}
	if depth < 1.01*b.Radius {
		return whole
	}
	pixels := func(axis terrain.Vec, start float64) (from, to int) {
		offset := b.Center.Dot(axis)
		middle, half := math.Atan2(offset, depth), math.Asin(b.Radius/math.Hypot(offset, depth))
		at := func(angle float64) int { return int(mgl64.Clamp((math.Tan(angle)-start)/c.pixelSlope, -1e6, 1e6)) }
		return at(middle-half) - 2, at(middle+half) + 2
	}
	left, right := pixels(c.right, c.corner[0])
	bottom, top := pixels(c.up, c.corner[1])
	return image.Rect(left, bottom, right, top).Intersect(whole)
}

// apply sets the uniforms of camera.glsl and fragdistance.glsl.
func (c *camera) apply(p *gpu.Program) {
	setVec(p, "uRayCorner", c.forward.Add(c.right.Scale(c.corner[0])).Add(c.up.Scale(c.corner[1])))
	setVec(p, "uRayRight", c.right.Scale(c.span()[0]))
	setVec(p, "uRayUp", c.up.Scale(c.span()[1]))
	p.Float("uPixelAngle", c.pixelSlope)
	p.Float("uPixelToSlope", c.pixelSlope, c.pixelSlope, c.corner[0], c.corner[1])
}
