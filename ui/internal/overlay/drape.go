package overlay

import (
	"math"

	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/session"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/viewport"
)

// Painter drapes geometry over the current planet's ground, and draws it on a Canvas.
type Painter struct {
	Canvas
	session *session.Session
	view    *viewport.Viewport
}

// NewPainter returns a painter for a viewport.
func NewPainter(c Canvas, s *session.Session, v *viewport.Viewport) *Painter {
	return &Painter{c, s, v}
}

// Polyline draws a line on the ground through points of the smooth surface. Its width is in dp.
func (o *Painter) Polyline(points []terrain.Vec, c style.Color, width float32) {
	o.polylines([][]terrain.Vec{points}, c, width)
}

func (o *Painter) polylines(lines [][]terrain.Vec, c style.Color, width float32) {
	projected := make([][]viewport.Projection, len(lines))
	for i, points := range lines {
		projected[i] = o.view.Drape(points)
	}
	o.stroke(projected, c, width)
}

// stroke draws lines that are already projected. Their width is in dp. They are dimmed behind hills.
func (o *Painter) stroke(projected [][]viewport.Projection, c style.Color, width float32) {
	hidden := o.behindGround(projected)
	stroke := func(c style.Color, width float32) {
		dimmed := c.Alpha(hiddenOpacity * float64(c.RGBA()[3]))
		for k, line := range projected {
			for i := 1; i < len(line); i++ {
				switch a, b := line[i-1], line[i]; {
				case !a.Visible || !b.Visible:
				case hidden[k][i-1] && hidden[k][i]:
					o.Line(a.Pixel, b.Pixel, dimmed, width*float32(o.view.Scale))
				default:
					o.Line(a.Pixel, b.Pixel, c, width*float32(o.view.Scale))
				}
			}
		}
	}
	stroke(style.Black.Alpha(0.35*float64(c.RGBA()[3])), width+2) // a dark halo, for contrast on snow
	stroke(c, width)
}

// hiddenOpacity multiplies that of a line behind the ground.
const hiddenOpacity = 0.3

// behindGround reports which points of some lines the ground hides. To bound the cost it tests a few dozen, some pixels
// apart, and each stands for the points that follow it.
func (o *Painter) behindGround(lines [][]viewport.Projection) [][]bool {
	const mostTests, leastApart = 48, 12
	total := 0
	for _, line := range lines {
		total += len(line)
	}
	var tested []terrain.Vec
	var last screen.Point
	testOf, skipped := make([]int, 0, total), 0
	for _, line := range lines {
		for _, p := range line {
			apart := math.Hypot(float64(p.Pixel.X-last.X), float64(p.Pixel.Y-last.Y))
			if skipped++; p.Visible && (tested == nil || skipped > total/(mostTests+1) && apart >= leastApart) {
				tested, last, skipped = append(tested, p.Position), p.Pixel, 0
			}
			testOf = append(testOf, len(tested)-1)
		}
	}
	results, hidden := o.view.BehindGround(tested), make([][]bool, len(lines))
	for k, line := range lines {
		hidden[k] = make([]bool, len(line))
		for i, test := range testOf[:len(line)] {
			hidden[k][i] = test >= 0 && results[test]
		}
		testOf = testOf[len(line):]
	}
	return hidden
}

// Dot draws a disc with a dark edge. Its radius is in dp.
func (o *Painter) Dot(at screen.Point, radius float32, c style.Color) {
	o.Disc(at, (radius+1.25)*float32(o.view.Scale), style.Black.Alpha(0.6))
	o.Disc(at, radius*float32(o.view.Scale), c)
}

// Dots draws a Dot on the ground at each of some points of the smooth surface.
func (o *Painter) Dots(points []terrain.Vec, radius float32, c style.Color) {
	for _, at := range o.view.Drape(points) {
		if at.Visible {
			o.Dot(at.Pixel, radius, c)
		}
	}
}

// Geodesic returns steps+1 points along the shortest path between two points, both included.
func Geodesic(s *terrain.Shape, from, to terrain.Vec, steps int) []terrain.Vec {
	points := make([]terrain.Vec, steps+1)
	for i := range points {
		points[i] = s.Between(from, to, float64(i)/float64(steps))
	}
	return points
}

// Circle returns steps+1 points around a frame's origin. The last repeats the first.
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
