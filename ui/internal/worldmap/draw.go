package worldmap

import (
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

// Draw fills the Map panel: the map, and a legend beside it.
func (m *Map) Draw() {
	room := imgui.ContentRegionAvail()
	if imgui.BeginChildV("map.side", imgui.Vec2{X: room.X - min(widget.Px(190), room.X/3)}, false, imgui.WindowFlagsNoScrollbar) {
		m.DrawMap("map", room.Y)
	}
	imgui.EndChild()
	imgui.SameLine()
	coverage, _ := m.Coverage()
	biomes := m.Session.Snapshot().Settings().Biomes
	widget.ScrollRegion("map.legend", 0, func() {
		widget.VirtualList(len(biomes), widget.Px(19), func(i int, r widget.Rect) {
			b, color := &biomes[i], style.Text
			if b.Name == m.Outlined {
				color = style.Highlight
			}
			r.CutLeft(r.Size().Y).Inset(widget.Px(4), widget.Px(4)).Fill(style.RGB(b.Material.Color))
			r.CutRight(widget.Px(40)).Text(format.Percent(coverage.Biomes[b.Name]), style.TextMuted, widget.Right)
			r.Text(b.Name, color, widget.Left)
		})
	})
}

// DrawMap draws the map, as wide as the window and at most maxHeight high, with a caption under it. The image is a
// control of the given name: a click flies there.
func (m *Map) DrawMap(name string, maxHeight float32) {
	m.update()
	v := mapView{projection: newProjection(m.Session.Shape())}
	room, captionHeight := imgui.ContentRegionAvail().X, widget.Px(18)
	// Take the height from the window's width, not from the available width: that changes with the scroll bar, which
	// would then flicker.
	height := float32(int(min(imgui.WindowWidth()/float32(v.aspect()), maxHeight-captionHeight)))
	width := max(1, min(room, height*float32(v.aspect())))
	size := imgui.Vec2{X: float32(int(width)), Y: float32(int(width / float32(v.aspect())))}
	corner := imgui.CursorScreenPos()
	v.Rect = widget.RectAt(corner.Plus(imgui.Vec2{X: float32(int((room - size.X) / 2))}), size)
	clicked := v.HitArea(name)
	caption := "Mapping…"
	if m.shown.planet != m.Session.Ground() {
		v.Fill(style.Field)
	} else {
		caption = format.Percent(m.coverage.Land) + " land  ·  Click to fly there"
		v.Image(m.picture)
		imgui.WindowDrawList().PushClipRectV(v.Min, v.Max, true)
		v.drawMarkers(m.markers, m.Selection.Brushes())
		v.drawCamera(m.Viewport.Nadir(), m.Viewport.Heading())
		imgui.WindowDrawList().PopClipRect()
		if at := v.uvAt(imgui.MousePos()); imgui.IsItemHovered() && v.shape.Contains(v.point(at)) {
			caption = m.handlePointer(v, at, clicked)
		}
	}
	imgui.SetCursorScreenPos(imgui.Vec2{X: corner.X, Y: corner.Y + height})
	imgui.Dummy(imgui.Vec2{X: room, Y: captionHeight})
	imgui.PushFont(widget.Small)
	widget.ItemRect().Text(caption, style.TextMuted, widget.Center)
	imgui.PopFont()
}

// handlePointer handles a hover or a click on the map, and returns a caption for what is under the pointer.
func (m *Map) handlePointer(v mapView, at uv, clicked bool) string {
	imgui.SetMouseCursor(imgui.MouseCursorHand)
	target, text := v.point(at), "Water"
	if near := v.markerAt(m.markers, imgui.MousePos()); near != nil {
		target, text = brushinfo.Anchor(v.shape, near.brush), "Brush: "+brushinfo.Title(near.brush)
		if clicked {
			m.Selection.Set(near.brush.Serial)
		}
	} else if sample := m.grid.at(int(at.x*float64(m.grid.width)), int(at.y*float64(m.grid.height))); !sample.HasWater {
		text = m.grid.snapshot.Settings().Biomes[sample.Paint[0].Biome].Name
	}
	if clicked {
		m.Navigator.Frame(target, m.Viewport.ViewDistance()*m.Viewport.Camera.TanHalfFOV())
	}
	return format.Place(v.shape, v.place(at)) + "  ·  " + text
}

// mapView is a projection that is drawn in a rectangle of the window.
type mapView struct {
	projection
	widget.Rect
}

func (v mapView) pixel(at uv) imgui.Vec2 {
	return v.Min.Plus(imgui.Vec2{X: float32(at.x) * v.Size().X, Y: float32(at.y) * v.Size().Y})
}

func (v mapView) uvAt(pixel imgui.Vec2) uv {
	return uv{float64((pixel.X - v.Min.X) / v.Size().X), float64((pixel.Y - v.Min.Y) / v.Size().Y)}
}

// maxClickableMarkers is the number beyond which markers would hide the map and take all its clicks. More are drawn as
// faint dots.
const maxClickableMarkers = 200

func (v mapView) markerAt(markers []marker, pixel imgui.Vec2) (nearest *marker) {
	if len(markers) > maxClickableMarkers {
		return nil
	}
	least := float64(widget.Px(4))
	for i := range markers {
		to := v.pixel(markers[i].at).Minus(pixel)
		if d := math.Hypot(float64(to.X), float64(to.Y)); d < least {
			nearest, least = &markers[i], d
		}
	}
	return nearest
}

func (v mapView) drawMarkers(markers []marker, selected []*brushes.Brush) {
	list := imgui.WindowDrawList()
	draw := func(markers []marker, c style.Color, size float32) {
		for _, m := range markers {
			for _, line := range m.lines {
				list.AddLineV(v.pixel(line[0]), v.pixel(line[1]), widget.Packed(c), widget.Px(1))
			}
			at, half, edge := v.pixel(m.at), widget.Size(size, size), widget.Size(1, 1)
			at = imgui.Vec2{X: float32(int(at.X)), Y: float32(int(at.Y))}
			list.AddRectFilled(at.Minus(half).Minus(edge), at.Plus(half).Plus(edge), widget.Packed(style.Black.Alpha(0.6)))
			list.AddRectFilled(at.Minus(half), at.Plus(half), widget.Packed(c))
		}
	}
	if len(markers) <= maxClickableMarkers {
		draw(markers, style.White, 1)
	} else {
		for _, m := range markers {
			list.AddRectFilled(v.pixel(m.at), v.pixel(m.at).Plus(widget.Size(1, 1)), widget.Packed(style.White.Alpha(0.35)))
		}
	}
	draw(v.markers(selected[:min(len(selected), maxClickableMarkers)]), style.Highlight, 2)
}

// drawCamera draws an arrow along the camera's heading, at its nadir or on the nearest edge of the map.
func (v mapView) drawCamera(nadir terrain.Vec, heading float64) {
	at, inner := v.pixel(v.uv(nadir)), v.Inset(widget.Px(4), widget.Px(4))
	center := imgui.Vec2{X: max(inner.Min.X, min(at.X, inner.Max.X)), Y: max(inner.Min.Y, min(at.Y, inner.Max.Y))}
	corner := func(degrees float64, reach float32) imgui.Vec2 {
		sin, cos := math.Sincos((heading + degrees) * math.Pi / 180)
		return center.Plus(imgui.Vec2{X: float32(sin), Y: -float32(cos)}.Times(widget.Px(reach)))
	}
	tip, right, left := corner(0, 9), corner(135, 6), corner(-135, 6)
	imgui.WindowDrawList().AddTriangleFilled(tip, right, left, widget.Packed(style.Error))
	imgui.WindowDrawList().AddTriangleV(tip, right, left, widget.Packed(style.White), widget.Px(1))
}
