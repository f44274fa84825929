// Package screen is two-dimensional geometry in framebuffer pixels. The origin is the window's top left corner, and Y
// runs down.
//
// Sizes that the code states are in dp (density-independent pixels), which a Scale converts to framebuffer pixels.
package screen

import "math"

// Point is a position or an offset. It converts to and from imgui.Vec2.
type Point struct{ X, Y float32 }

// Plus returns p + q.
func (p Point) Plus(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Minus returns p − q.
func (p Point) Minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times returns p multiplied by a factor.
func (p Point) Times(factor float32) Point { return Point{p.X * factor, p.Y * factor} }

// Len returns the length of an offset.
func (p Point) Len() float64 { return math.Hypot(float64(p.X), float64(p.Y)) }

// Rect is an axis-aligned rectangle.
type Rect struct{ Min, Max Point }

// Square returns the square that extends half a side from a centre in each direction.
func Square(center Point, half float32) Rect { return Rect{center, center}.Inset(-half, -half) }

// Span returns the rectangle that has two points as opposite corners.
func Span(a, b Point) Rect {
	return Rect{Point{min(a.X, b.X), min(a.Y, b.Y)}, Point{max(a.X, b.X), max(a.Y, b.Y)}}
}

// Size returns the width and height.
func (r Rect) Size() Point { return r.Max.Minus(r.Min) }

// Center returns the centre.
func (r Rect) Center() Point { return r.Min.Plus(r.Max).Times(0.5) }

// Contains reports whether a point is inside. The top and left edges are included.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.Min.X && p.X < r.Max.X && p.Y >= r.Min.Y && p.Y < r.Max.Y
}

// Inset moves the left and right edges inward by x, and the top and bottom edges by y.
func (r Rect) Inset(x, y float32) Rect {
	return Rect{r.Min.Plus(Point{x, y}), r.Max.Minus(Point{x, y})}
}

// Scale is the number of framebuffer pixels per dp.
type Scale float32

// Px converts dp to whole framebuffer pixels.
func (s Scale) Px(dp float32) float32 { return float32(math.Round(float64(dp * float32(s)))) }

// Offset converts an offset in dp to whole framebuffer pixels.
func (s Scale) Offset(x, y float32) Point { return Point{s.Px(x), s.Px(y)} }

// Distance returns the distance between two points, in dp.
func (s Scale) Distance(a, b Point) float64 { return a.Minus(b).Len() / float64(s) }
