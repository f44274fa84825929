//go:build cgo

package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/terrain"
)

// lens is a camera and the pixels that it fills. Everything is drawn relative to the camera, along the scene's axes:
// the camera is subtracted from positions in float64, so that nothing jitters far from a planet's centre.
type lens struct {
	position           terrain.Vec
	right, up, forward terrain.Vec
	corner             mgl64.Vec2 // slopes of the ray through the picture's lower left corner
	pixel              float64    // change of slope from one pixel to the next
	size               image.Point
}

func newLens(c Camera, size image.Point) lens {
	l := lens{position: c.Position, forward: c.Forward.Unit(), size: size}
	l.right = l.forward.Cross(c.Up).Unit()
	l.up = l.right.Cross(l.forward)
	l.pixel = 2 * math.Tan(mgl64.DegToRad(mgl64.Clamp(c.FOV, 0.01, 179))/2) / float64(size.Y)
	l.corner = mgl64.Vec2{float64(size.X), float64(size.Y)}.Mul(-l.pixel / 2)
	return l
}

// cropped returns the lens for some of the pixels, counted from the lower left.
func (l lens) cropped(area image.Rectangle) lens {
	l = l.shifted(float64(area.Min.X), float64(area.Min.Y))
	l.size = area.Size()
	return l
}

// shifted returns the lens with its picture moved by so many pixels.
func (l lens) shifted(x, y float64) lens {
	l.corner = l.corner.Add(mgl64.Vec2{x, y}.Mul(l.pixel))
	return l
}

// span returns the change of slope across the picture and up it.
func (l *lens) span() mgl64.Vec2 {
	return mgl64.Vec2{float64(l.size.X), float64(l.size.Y)}.Mul(l.pixel)
}

// leastDepth returns the least depth of a visible point that is a metre away.
func (l *lens) leastDepth() float64 {
	far := l.corner.Add(l.span())
	return 1 / mgl64.Vec3{max(-l.corner[0], far[0]), max(-l.corner[1], far[1]), 1}.Len()
}

// projection maps positions between two depths onto the picture.
func (l *lens) projection(depths interval) mgl64.Mat4 {
	near := l.corner.Mul(depths.low)
	far := near.Add(l.span().Mul(depths.low))
	return mgl64.Frustum(near[0], far[0], near[1], far[1], depths.low, depths.high).Mul4(axes(l.right, l.up, l.forward.Scale(-1)))
}

// volume returns the space that the picture shows.
func (l *lens) volume() volume {
	far := l.corner.Add(l.span())
	side := func(axis terrain.Vec, slope, sign float64) plane {
		return plane{normal: axis.Sub(l.forward.Scale(slope)).Unit().Scale(sign)}
	}
	return volume{side(l.right, l.corner[0], 1), side(l.right, far[0], -1), side(l.up, l.corner[1], 1), side(l.up, far[1], -1)}
}

// bounds returns pixels that hold all of a ball, counted from the lower left.
func (l *lens) bounds(b terrain.Ball) image.Rectangle {
	whole, depth := image.Rectangle{Max: l.size}, b.Center.Dot(l.forward)
	if v := l.volume(); !v.touches(b) {
		return image.Rectangle{}
	}
	if depth < 1.01*b.Radius {
		return whole
	}
	pixels := func(axis terrain.Vec, start float64) (from, to int) {
		offset := b.Center.Dot(axis)
		middle, half := math.Atan2(offset, depth), math.Asin(b.Radius/math.Hypot(offset, depth))
		at := func(angle float64) int { return int(mgl64.Clamp((math.Tan(angle)-start)/l.pixel, -1e6, 1e6)) }
		return at(middle-half) - 2, at(middle+half) + 2
	}
	left, right := pixels(l.right, l.corner[0])
	bottom, top := pixels(l.up, l.corner[1])
	return image.Rect(left, bottom, right, top).Intersect(whole)
}

// apply sets the uniforms of camera.glsl and fragdistance.glsl.
func (l *lens) apply(p *gpu.Program) {
	setVec(p, "uRayCorner", l.forward.Add(l.right.Scale(l.corner[0])).Add(l.up.Scale(l.corner[1])))
	setVec(p, "uRayRight", l.right.Scale(l.span()[0]))
	setVec(p, "uRayUp", l.up.Scale(l.span()[1]))
	p.Float("uPixelAngle", l.pixel)
	p.Float("uPixelToSlope", l.pixel, l.pixel, l.corner[0], l.corner[1])
}

// interval is the numbers from low to high.
type interval struct{ low, high float64 }

func (a interval) overlaps(b interval) bool { return a.low <= b.high && b.low <= a.high }

// plane keeps the positions p for which normal·p + offset is not negative.
type plane struct {
	normal terrain.Vec
	offset float64
}

// volume is a prism or pyramid, open at its ends.
type volume [4]plane

func (v *volume) margin(p terrain.Vec) float64 {
	least := math.MaxFloat64
	for i := range v {
		if d := v[i].normal.Dot(p) + v[i].offset; d < least {
			least = d
		}
	}
	return least
}

func (v *volume) touches(b terrain.Ball) bool { return v.margin(b.Center) >= -b.Radius }

// axes returns the matrix that measures a position along three directions.
func axes(x, y, z terrain.Vec) mgl64.Mat4 {
	row := func(v terrain.Vec) mgl64.Vec4 { return mgl64.Vec4{v.X, v.Y, v.Z, 0} }
	return mgl64.Mat4FromRows(row(x), row(y), row(z), mgl64.Vec4{0, 0, 0, 1})
}

func setVec(p *gpu.Program, name string, v terrain.Vec) { p.Float(name, v.X, v.Y, v.Z) }

// ease is 0 at a and 1 at b, with level ends; a may be above b.
func ease(a, b, x float64) float64 {
	return exact.Smooth((x - a) / (b - a))
}
