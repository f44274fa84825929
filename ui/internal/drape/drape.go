// Package drape draws brushes on the ground, over the viewport. It needs no part of the scene to be drawn again, so
// moving the pointer stays cheap on a software renderer.
package drape

import (
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/widget"
)

// Line draws a line that follows the ground through points of the smooth surface. Its width is in designed pixels.
func Line(e *editor.Editor, points []terrain.Vec, c widget.Color, width float32) {
	lines(e, [][]terrain.Vec{points}, c, width)
}

func lines(e *editor.Editor, all [][]terrain.Vec, c widget.Color, width float32) {
	runs, list := make([][]editor.Sight, len(all)), imgui.WindowDrawList()
	for i, points := range all {
		runs[i] = e.Sights(points)
	}
	trace := func(c widget.Color, width float32) {
		for _, sights := range runs {
			for i := 1; i < len(sights); i++ {
				if a, b := sights[i-1], sights[i]; a.Seen && b.Seen {
					list.AddLineV(a.At, b.At, c.Packed(), width*widget.Scale())
				}
			}
		}
	}
	trace(widget.Black.Alpha(0.35*float64(c.Vec4().W)), width+2) // so that it shows on snow too
	trace(c, width)
}

// Way returns points along the shortest way between two others, both included.
func Way(s *terrain.Shape, from, to terrain.Vec, steps int) []terrain.Vec {
	points := make([]terrain.Vec, steps+1)
	for i := range points {
		points[i] = s.Between(from, to, float64(i)/float64(steps))
	}
	return points
}

// Circle returns points round a frame's origin, the last being the first.
func Circle(f *terrain.Frame, radius float64, steps int) []terrain.Vec {
	return arc(f, radius, 0, 2*math.Pi, steps)
}

// arc runs clockwise between two bearings, in radians.
func arc(f *terrain.Frame, radius, from, to float64, steps int) []terrain.Vec {
	points := make([]terrain.Vec, steps+1)
	for i := range points {
		sin, cos := math.Sincos(from + (to-from)*float64(i)/float64(steps))
		points[i] = f.At(radius*sin, radius*cos)
	}
	return points
}

// Dot draws a disc with a dark edge. Its radius is in designed pixels.
func Dot(at imgui.Vec2, radius float32, c widget.Color) {
	imgui.WindowDrawList().AddCircleFilled(at, (radius+1.25)*widget.Scale(), widget.Black.Alpha(0.6).Packed())
	imgui.WindowDrawList().AddCircleFilled(at, radius*widget.Scale(), c.Packed())
}

// Caption draws a few words beside a pixel.
func Caption(at imgui.Vec2, text string) {
	imgui.PushFont(widget.Small)
	r := widget.RectAt(at.Plus(widget.Size(14, 10)), imgui.Vec2{X: widget.Width(text) + widget.Px(12), Y: widget.Px(20)})
	r.Fill(widget.Chrome.Alpha(0.85))
	r.Text(text, widget.Ink, widget.Center)
	imgui.PopFont()
}

// Outline draws a stamp's outer ring, or a spline's curve and edges.
func Outline(e *editor.Editor, b *brushes.Brush, c widget.Color) {
	if f, radius, ok := stampFrame(e.Shape(), b); ok {
		Line(e, Circle(&f, radius, 96), c, 1.5)
	} else {
		spline(e, b, c)
	}
}

// Brush draws the Outline, a stamp's mask, inner ring and border, and the cells that a generation brush takes.
func Brush(e *editor.Editor, b *brushes.Brush, c widget.Color) {
	if f, radius, ok := stampFrame(e.Shape(), b); ok {
		if b.Mask != nil {
			mask(e, b, &f, radius, c)
		}
		if b.InnerRatio > 0 && b.InnerRatio < 1 {
			Line(e, Circle(&f, radius*b.InnerRatio, 72), c.Alpha(0.6), 1)
		}
		if b.Border > 0 {
			Line(e, Circle(&f, radius+b.Border, 96), c.Alpha(0.4), 1)
		}
	}
	if brushinfo.Generates(b) {
		cells(e, b, c)
	}
	Outline(e, b, c)
}

// stampFrame returns the frame and the radius of a stamp, or of a path of one point.
func stampFrame(s *terrain.Shape, b *brushes.Brush) (f terrain.Frame, radius float64, ok bool) {
	switch {
	case b.At != nil:
		return s.Frame(*b.At), b.Radius, true
	case len(b.Path) == 1:
		return s.Frame(b.Path[0].At), b.Radius * b.Path[0].Width, true
	}
	return f, 0, false
}
