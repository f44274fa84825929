package worldmap

import (
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/picture"
	"example.com/planetview/ui/internal/widget"
)

// Draw fills the Map panel: the map, and a legend beside it.
func (m *Map) Draw(e *editor.Editor) {
	room := imgui.ContentRegionAvail()
	if imgui.BeginChildV("map.side", imgui.Vec2{X: room.X - min(widget.Px(190), room.X/3)}, false, imgui.WindowFlagsNoScrollbar) {
		m.Show(e, "map", room.Y)
	}
	imgui.EndChild()
	imgui.SameLine()
	shares, _ := m.Shares(e)
	biomes := e.Snapshot().Settings().Biomes
	widget.Scroll("map.legend", 0, func() {
		widget.Rows(len(biomes), widget.Px(19), func(i int, r widget.Rect) {
			b, color := &biomes[i], widget.Ink
			if b.Name == m.Outlined {
				color = widget.Highlight
			}
			r.CutLeft(r.Size().Y).Inset(widget.Px(4), widget.Px(4)).Fill(widget.RGB(b.Material.Color))
			r.CutRight(widget.Px(40)).Text(Percent(shares.Biomes[b.Name]), widget.Faint, widget.Right)
			r.Text(b.Name, color, widget.Left)
		})
	})
}

// Show draws the map and a caption under it, as wide as the room and at most so high. The picture is a control of that
// name: a click flies there.
func (m *Map) Show(e *editor.Editor, name string, tallest float32) {
	m.follow(e)
	v := view{projection: project(e.Shape())}
	room, captionHeight := imgui.ContentRegionAvail().X, widget.Px(18)
	// The height does not follow the room, which a scroll bar changes, or else the bar would come and go.
	height := float32(int(min(imgui.WindowWidth()/float32(v.aspect()), tallest-captionHeight)))
	width := max(1, min(room, height*float32(v.aspect())))
	size := imgui.Vec2{X: float32(int(width)), Y: float32(int(width / float32(v.aspect())))}
	corner := imgui.CursorScreenPos()
	v.Rect = widget.RectAt(corner.Plus(imgui.Vec2{X: float32(int((room - size.X) / 2))}), size)
	clicked := v.Area(name)
	caption := "Mapping…"
	if m.shown.planet != e.Ground() {
		v.Fill(widget.Well)
	} else {
		caption = Percent(m.shares.Land) + " land  ·  Click to fly there"
		picture.Draw(v.Rect, m.picture)
		imgui.WindowDrawList().PushClipRectV(v.Min, v.Max, true)
		v.drawMarks(e, m.marks)
		v.drawCamera(e)
		imgui.WindowDrawList().PopClipRect()
		if at := v.spotAt(imgui.MousePos()); imgui.IsItemHovered() && v.shape.Contains(v.point(at)) {
			caption = m.point(e, v, at, clicked)
		}
	}
	imgui.SetCursorScreenPos(imgui.Vec2{X: corner.X, Y: corner.Y + height})
	imgui.Dummy(imgui.Vec2{X: room, Y: captionHeight})
	imgui.PushFont(widget.Small)
	widget.Item().Text(caption, widget.Faint, widget.Center)
	imgui.PopFont()
}

// point answers the pointer, and returns words for what is under it.
func (m *Map) point(e *editor.Editor, v view, at spot, clicked bool) string {
	imgui.SetMouseCursor(imgui.MouseCursorHand)
	target, words := v.point(at), "Water"
	if near := v.markNear(m.marks, imgui.MousePos()); near != nil {
		target, words = brushinfo.Anchor(v.shape, near.brush), "Brush: "+brushinfo.Title(near.brush)
		if clicked {
			e.Select(near.brush.Serial)
		}
	} else if sample := m.survey.at(int(at.x*float64(m.survey.width)), int(at.y*float64(m.survey.height))); !sample.HasWater {
		words = m.survey.snapshot.Settings().Biomes[sample.Paint[0].Biome].Name
	}
	if clicked {
		e.Show(target, e.ViewDistance()*e.Camera.Spread())
	}
	return brushinfo.Place(v.shape, v.place(at)) + "  ·  " + words
}

// view is a projection on a rectangle of the window.
type view struct {
	projection
	widget.Rect
}

func (v view) pixel(at spot) imgui.Vec2 {
	return v.Min.Plus(imgui.Vec2{X: float32(at.x) * v.Size().X, Y: float32(at.y) * v.Size().Y})
}

func (v view) spotAt(pixel imgui.Vec2) spot {
	return spot{float64((pixel.X - v.Min.X) / v.Size().X), float64((pixel.Y - v.Min.Y) / v.Size().Y)}
}

// crowded is how many marks would hide the map and take all its clicks. More are drawn as faint specks.
const crowded = 200

func (v view) markNear(marks []mark, pixel imgui.Vec2) (nearest *mark) {
	if len(marks) > crowded {
		return nil
	}
	least := float64(widget.Px(4))
	for i := range marks {
		to := v.pixel(marks[i].at).Minus(pixel)
		if d := math.Hypot(float64(to.X), float64(to.Y)); d < least {
			nearest, least = &marks[i], d
		}
	}
	return nearest
}

func (v view) drawMarks(e *editor.Editor, marks []mark) {
	selected := e.Selected()
	list := imgui.WindowDrawList()
	draw := func(marks []mark, c widget.Color, size float32) {
		for _, m := range marks {
			for _, line := range m.lines {
				list.AddLineV(v.pixel(line[0]), v.pixel(line[1]), c.Packed(), widget.Px(1))
			}
			at, half, edge := v.pixel(m.at), widget.Size(size, size), widget.Size(1, 1)
			at = imgui.Vec2{X: float32(int(at.X)), Y: float32(int(at.Y))}
			list.AddRectFilled(at.Minus(half).Minus(edge), at.Plus(half).Plus(edge), widget.Black.Alpha(0.6).Packed())
			list.AddRectFilled(at.Minus(half), at.Plus(half), c.Packed())
		}
	}
	if len(marks) <= crowded {
		draw(marks, widget.White, 1)
	} else {
		for _, m := range marks {
			list.AddRectFilled(v.pixel(m.at), v.pixel(m.at).Plus(widget.Size(1, 1)), widget.White.Alpha(0.35).Packed())
		}
	}
	draw(v.marks(selected[:min(len(selected), crowded)]), widget.Highlight, 2)
}

// drawCamera draws an arrow on the place beneath the eye, or on the nearest edge, pointing along its heading.
func (v view) drawCamera(e *editor.Editor) {
	at, inner := v.pixel(v.spot(e.Beneath())), v.Inset(widget.Px(4), widget.Px(4))
	center := imgui.Vec2{X: max(inner.Min.X, min(at.X, inner.Max.X)), Y: max(inner.Min.Y, min(at.Y, inner.Max.Y))}
	corner := func(degrees float64, reach float32) imgui.Vec2 {
		sin, cos := math.Sincos((e.Camera.Heading(v.shape) + degrees) * math.Pi / 180)
		return center.Plus(imgui.Vec2{X: float32(sin), Y: -float32(cos)}.Times(widget.Px(reach)))
	}
	tip, right, left := corner(0, 9), corner(135, 6), corner(-135, 6)
	imgui.WindowDrawList().AddTriangleFilled(tip, right, left, widget.Danger.Packed())
	imgui.WindowDrawList().AddTriangleV(tip, right, left, widget.White.Packed(), widget.Px(1))
}
