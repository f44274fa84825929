package gizmo

import (
	"math"

	"example.com/planetview/internal/engine/prop"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/propinfo"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tool"
)

// propSet is the props that the handles work on. Several turn and scale together about their middle.
type propSet struct {
	list   []*terrain.Prop
	frame  terrain.Frame // at their middle
	pivot  terrain.Vec   // the position of a single prop, or the ground at the middle of several
	radius float64       // metres from the pivot, over the ground, that they reach
}

func (g Gizmo) newPropSet(list []*terrain.Prop) *propSet {
	const maxMeasured = 200
	s, set := g.session.Shape(), &propSet{list: list}
	if p := list[0]; len(list) == 1 {
		box := propinfo.Box(p)
		set.frame, set.pivot = s.Frame(p.At), g.session.Place(p).Position
		set.radius = p.Scale * math.Hypot(max(-box[0].X, box[1].X), max(-box[0].Z, box[1].Z))
		return set
	}
	var sum terrain.Vec
	stride, count := 1+len(list)/maxMeasured, 0.0
	for i := 0; i < len(list); i += stride {
		sum, count = sum.Add(s.Point(list[i].At)), count+1
	}
	// A little toward the first, so that props all round the world have a middle too.
	middle, _ := s.Drop(sum.Scale(1 / count).Add(s.Point(list[0].At).Scale(1e-12)))
	set.frame, set.pivot = s.FrameAt(middle), g.view.Project(middle).Position
	for i := 0; i < len(list); i += stride {
		set.radius = max(set.radius, s.Distance(middle, s.Point(list[i].At))+prop.Size(list[i])/2)
	}
	return set
}

// propHandles lists the handles that move, scale, turn and raise some props. Those that scale and turn lie on the level
// plane through the pivot, at a distance that suits the screen.
func (g Gizmo) propHandles(list []*terrain.Prop) []handle {
	set := g.newPropSet(list)
	base := g.view.ProjectPosition(set.pivot)
	if !base.Visible {
		return nil
	}
	pixel := g.view.PixelSize(set.pivot.Sub(g.view.Camera.Eye).Len()) * float64(g.view.Scale)
	beside := func(side float64) screen.Point {
		sin, cos := math.Sincos((g.view.Heading() + side) * math.Pi / 180)
		direction := set.frame.East.Scale(sin).Add(set.frame.North.Scale(cos))
		return g.view.ProjectPosition(set.pivot.Add(direction.Scale(min(max(set.radius+8*pixel, 36*pixel), 160*pixel)))).Pixel
	}
	return []handle{
		{name: "move", caption: "Move", pixel: base.Pixel, icon: iconMove, color: style.Highlight, press: func(from tool.Pointer) *tool.Drag {
			return g.MoveGrabbed(from, set.frame.Origin)
		}},
		{
			name: "scale", caption: "Scale", pixel: beside(90), stem: &base.Pixel, icon: iconRadius, color: style.Highlight,
			press: func(from tool.Pointer) *tool.Drag { return g.scaleProps(set, base.Pixel, from) },
		},
		{
			name: "rotation", caption: "Turn; Ctrl snaps", pixel: beside(-90), stem: &base.Pixel, icon: style.IconReset, color: rotationColor,
			press: func(from tool.Pointer) *tool.Drag { return g.turnProps(set, base.Pixel, from) },
		},
		g.riseHandle(base, "Offset", func(label string, follow func(tool.Pointer) (rise, step float64)) *tool.Drag {
			return captionedDrag(func(p tool.Pointer) string {
				rise, step := follow(p)
				raised := func(p *terrain.Prop) float64 { return format.RoundToStep(p.Offset+rise, step) }
				g.session.EditProps(label, list, func(p *terrain.Prop) { p.Offset = raised(p) })
				return "Offset " + format.Quantity(raised(list[0]), "m")
			})
		}),
	}
}

// editSet changes each prop of a set, and moves its place on the set's map.
func (g Gizmo) editSet(verb string, set *propSet, move func(east, north float64) (float64, float64), change func(*terrain.Prop)) {
	g.session.EditProps(verb+" "+format.Count(len(set.list), "prop"), set.list, func(p *terrain.Prop) {
		if change(p); len(set.list) > 1 {
			p.At = g.session.RoundedPlace(set.frame.At(move(set.frame.Offset(g.session.Shape().Point(p.At)))))
		}
	})
}

// scaleProps scales by the pointer's distance from the pivot on the screen, over that distance at the press.
func (g Gizmo) scaleProps(set *propSet, center screen.Point, from tool.Pointer) *tool.Drag {
	return captionedDrag(func(p tool.Pointer) string {
		factor := max(p.Pixel.Minus(center).Len()/max(from.Pixel.Minus(center).Len(), 1), 0.01)
		scaled := func(p *terrain.Prop) float64 { return min(format.RoundSignificant(p.Scale*factor), 1e6) }
		g.editSet("Scale", set, func(east, north float64) (float64, float64) { return east * factor, north * factor },
			func(p *terrain.Prop) { p.Scale = scaled(p) })
		return "Scale " + format.Quantity(scaled(set.list[0]), "")
	})
}

// turnProps turns by the pointer's angle round the pivot. That is measured on the level plane as the camera sees it there,
// but never so flattened that a small movement is half a turn.
func (g Gizmo) turnProps(set *propSet, center screen.Point, from tool.Pointer) *tool.Drag {
	flattening := max(math.Abs(set.pivot.Sub(g.view.Camera.Eye).Unit().Dot(set.frame.Up)), 0.35)
	bearing := func(p tool.Pointer) float64 {
		d := p.Pixel.Minus(center)
		return math.Atan2(float64(d.X), -float64(d.Y)/flattening) * 180 / math.Pi
	}
	return captionedDrag(func(p tool.Pointer) string {
		step, first := 1.0, set.list[0].Heading
		if p.Mods.Has(input.Ctrl) {
			step = 15
		}
		turn := step*math.Round((first+bearing(p)-bearing(from))/step) - first
		sin, cos := math.Sincos(turn * math.Pi / 180)
		g.editSet("Turn", set, func(east, north float64) (float64, float64) { return east*cos + north*sin, north*cos - east*sin },
			func(p *terrain.Prop) { p.Heading = format.RoundToStep(WrapDegrees(p.Heading+turn), 0.01) })
		return "Heading " + format.Quantity(WrapDegrees(first+turn), "°")
	})
}

// MoveGrabbed is Move for props that were grabbed by a handle or by their model, with other ground or the sky behind the
// pointer. They follow the ground at the pixel of one of their points, which moves with the pointer.
func (g Gizmo) MoveGrabbed(from tool.Pointer, point terrain.Vec) *tool.Drag {
	offset := g.view.Project(point).Pixel.Minus(from.Pixel)
	shifted := func(p tool.Pointer) tool.Pointer {
		p.Hit = g.view.Pick(p.Pixel.Plus(offset))
		return p
	}
	d := g.Move(shifted(from))
	if d == nil {
		return nil
	}
	return &tool.Drag{Move: func(p tool.Pointer) { d.Move(shifted(p)) }}
}
