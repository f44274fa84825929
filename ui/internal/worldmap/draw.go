package worldmap

import (
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/picture"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

// Draw fills the Map panel: the map, and a legend beside it.
func (m *Map) Draw() {
	room := imgui.ContentRegionAvail()
	if imgui.BeginChildV("map.side", imgui.Vec2{X: room.X - min(widget.Px(190), room.X/3)}, false, imgui.WindowFlagsNoScrollbar) {
		m.Show("map", room.Y)
	}
	imgui.EndChild()
	imgui.SameLine()
	shares, _ := m.Shares()
	biomes := m.Session.Snapshot().Settings().Biomes
	widget.Scroll("map.legend", 0, func() {
		widget.Rows(len(biomes), widget.Px(19), func(i int, r widget.Rect) {
			b, color := &biomes[i], style.Text
			if b.Name == m.Outlined {
				color = style.Highlight
			}
			r.CutLeft(r.Size().Y).Inset(widget.Px(4), widget.Px(4)).Fill(style.RGB(b.Material.Color))
			r.CutRight(widget.Px(40)).Text(format.Percent(shares.Biomes[b.Name]), style.TextMuted, widget.Right)
			r.Text(b.Name, color, widget.Left)
		})
	})
}

// Show draws the map and a caption under it, as wide as the room and at most so high. The picture is a control of that
// name: a click flies there.
func (m *Map) Show(name string, tallest float32) {
	m.follow()
	v := view{projection: project(m.Session.Shape())}
	room, captionHeight := imgui.ContentRegionAvail().X, widget.Px(18)
	// The height does not follow the room, which a scroll bar changes, or else the bar would come and go.
	height := float32(int(min(imgui.WindowWidth()/float32(v.aspect()), tallest-captionHeight)))
	width := max(1, min(room, height*float32(v.aspect())))
	size := imgui.Vec2{X: float32(int(width)), Y: float32(int(width / float32(v.aspect())))}
	corner := imgui.CursorScreenPos()
	v.Rect = widget.RectAt(corner.Plus(imgui.Vec2{X: float32(int((room - size.X) / 2))}), size)
	clicked := v.Area(name)
	caption := "Mapping…"
	if m.shown.planet != m.Session.Ground() {
		v.Fill(style.Field)
	} else {
		caption = format.Percent(m.shares.Land) + " land  ·  Click to fly there"
		picture.Draw(v.Rect, m.picture)
		imgui.WindowDrawList().PushClipRectV(v.Min, v.Max, true)
		v.drawMarks(m.marks, m.Selection.Brushes())
		v.drawCamera(m.Viewport.Nadir(), m.Viewport.Heading())
		imgui.WindowDrawList().PopClipRect()
		if at := v.spotAt(imgui.MousePos()); imgui.IsItemHovered() && v.shape.Contains(v.point(at)) {
			caption = m.point(v, at, clicked)
		}
	}
	imgui.SetCursorScreenPos(imgui.Vec2{X: corner.X, Y: corner.Y + height})
	imgui.Dummy(imgui.Vec2{X: room, Y: captionHeight})
	imgui.PushFont(widget.Small)
	widget.Item().Text(caption, style.TextMuted, widget.Center)
	imgui.PopFont()
}

// point answers the pointer, and returns words for what is under it.
func (m *Map) point(v view, at spot, clicked bool) string {
	imgui.SetMouseCursor(imgui.MouseCursorHand)
	target, words := v.point(at), "Water"
	if near := v.markNear(m.marks, imgui.MousePos()); near != nil {
		target, words = brushinfo.Anchor(v.shape, near.brush), "Brush: "+brushinfo.Title(near.brush)
		if clicked {
			m.Selection.Set(near.brush.Serial)
		}
	} else if sample := m.survey.at(int(at.x*float64(m.survey.width)), int(at.y*float64(m.survey.height))); !sample.HasWater {
		words = m.survey.snapshot.Settings().Biomes[sample.Paint[0].Biome].Name
	}
	if clicked {
		m.Navigator.Frame(target, m.Viewport.ViewDistance()*m.Viewport.Camera.Spread())
	}
	return format.Place(v.shape, v.place(at)) + "  ·  " + words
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

func (v view) drawMarks(marks []mark, selected []*brushes.Brush) {
	list := imgui.WindowDrawList()
	draw := func(marks []mark, c style.Color, size float32) {
		for _, m := range marks {
			for _, line := range m.lines {
				list.AddLineV(v.pixel(line[0]), v.pixel(line[1]), widget.Packed(c), widget.Px(1))
			}
			at, half, edge := v.pixel(m.at), widget.Size(size, size), widget.Size(1, 1)
			at = imgui.Vec2{X: float32(int(at.X)), Y: float32(int(at.Y))}
			list.AddRectFilled(at.Minus(half).Minus(edge), at.Plus(half).Plus(edge), widget.Packed(style.Black.Alpha(0.6)))
			list.AddRectFilled(at.Minus(half), at.Plus(half), widget.Packed(c))
		}
	}
	if len(marks) <= crowded {
		draw(marks, style.White, 1)
	} else {
		for _, m := range marks {
			list.AddRectFilled(v.pixel(m.at), v.pixel(m.at).Plus(widget.Size(1, 1)), widget.Packed(style.White.Alpha(0.35)))
		}
	}
	draw(v.marks(selected[:min(len(selected), crowded)]), style.Highlight, 2)
}

// drawCamera draws an arrow on the place beneath the eye, or on the nearest edge, pointing along its heading.
func (v view) drawCamera(nadir terrain.Vec, heading float64) {
	at, inner := v.pixel(v.spot(nadir)), v.Inset(widget.Px(4), widget.Px(4))
	center := imgui.Vec2{X: max(inner.Min.X, min(at.X, inner.Max.X)), Y: max(inner.Min.Y, min(at.Y, inner.Max.Y))}
	corner := func(degrees float64, reach float32) imgui.Vec2 {
		sin, cos := math.Sincos((heading + degrees) * math.Pi / 180)
		return center.Plus(imgui.Vec2{X: float32(sin), Y: -float32(cos)}.Times(widget.Px(reach)))
	}
	tip, right, left := corner(0, 9), corner(135, 6), corner(-135, 6)
	imgui.WindowDrawList().AddTriangleFilled(tip, right, left, widget.Packed(style.Error))
	imgui.WindowDrawList().AddTriangleV(tip, right, left, widget.Packed(style.White), widget.Px(1))
}
