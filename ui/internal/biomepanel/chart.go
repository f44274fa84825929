package biomepanel

import (
	"image"
	"math"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/bitmap"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

// minChartHeight is in dp.
const minChartHeight = 130

// climateChart is a Whittaker diagram: the biome that each climate gives, with moisture to the right and temperature
// upward. Each biome has a draggable handle, and each cell of the planet is a dot.
type climateChart struct {
	plot    widget.Rect
	regions *image.NRGBA
	painted *terrain.Planet // the settings that regions shows

	dragged    string     // the biome whose handle is being dragged
	grabOffset imgui.Vec2 // from the pointer to that handle
}

func (c *climateChart) pixel(at terrain.Climate) imgui.Vec2 {
	return imgui.Vec2{X: c.plot.Min.X + float32(at.Moisture)*c.plot.Size().X, Y: c.plot.Max.Y - float32(at.Temperature)*c.plot.Size().Y}
}

func (c *climateChart) climate(pixel imgui.Vec2) terrain.Climate {
	snap := func(x float32) float64 { return math.Round(100*max(0, min(float64(x), 1))) / 100 }
	return terrain.Climate{
		Moisture: snap((pixel.X - c.plot.Min.X) / c.plot.Size().X), Temperature: snap((c.plot.Max.Y - pixel.Y) / c.plot.Size().Y),
	}
}

func (c *climateChart) draw(p *panel) {
	// Take the height that the two rows below leave.
	room := imgui.ContentRegionAvail()
	height := room.Y - 2*imgui.FrameHeightWithSpacing() - widget.Px(2)
	widget.HitArea("biomes.climate", imgui.Vec2{X: room.X, Y: max(widget.Px(minChartHeight), min(height, room.X))})
	c.plot = widget.ItemRect()
	imgui.PushFont(widget.Small)
	c.drawAxes()
	widget.NameRect("biomes.climate.plot", c.plot)
	c.handleDrag(p)
	if settings := p.Session.Planet().Settings(); settings != c.painted {
		c.painted, c.regions = settings, paintRegions(settings.Biomes)
	}
	c.plot.Image(c.regions)
	c.drawCells(p.Session.Snapshot())
	c.drawHandles(p.biomes(), p.selected())
	imgui.PopFont()
	widget.Tooltip("Drag a biome to another climate. Each speck is a cell of the planet, which takes the nearest natural biome.")
}

// drawAxes draws the axis labels, and cuts their space from the plot.
func (c *climateChart) drawAxes() {
	c.plot.CutTop(widget.Px(6))
	c.plot.CutRight(widget.Px(6))
	side := c.plot.CutLeft(widget.Px(34))
	foot := c.plot.CutBottom(widget.Px(18))
	side.CutBottom(widget.Px(18))
	side.CutTop(imgui.FontSize()).Text("Hot", style.TextMuted, widget.Left)
	side.CutBottom(imgui.FontSize()).Text("Cold", style.TextMuted, widget.Left)
	foot.Text("Dry", style.TextMuted, widget.Left)
	if foot.Size().X > widget.Px(120) {
		foot.Text("Climate", style.TextMuted, widget.Center)
	}
	foot.Text("Wet", style.TextMuted, widget.Right)
}

// handleDrag grabs the handle under the pointer, preferring the selected biome's, and drags it.
func (c *climateChart) handleDrag(p *panel) {
	mouse := imgui.MousePos()
	var near *terrain.Biome
	least := float64(widget.Px(10))
	for i, b := range p.biomes() {
		to := c.pixel(b.Climate).Minus(mouse)
		distance := math.Hypot(float64(to.X), float64(to.Y))
		if b.Name == p.name {
			distance -= float64(widget.Px(2))
		}
		if distance < least {
			near, least = &p.biomes()[i], distance
		}
	}
	if near != nil && imgui.IsItemHovered() {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	switch {
	case !imgui.IsItemActive():
		c.dragged = ""
	case imgui.IsItemActivated() && near != nil:
		c.dragged, c.grabOffset = near.Name, c.pixel(near.Climate).Minus(mouse)
		p.selectBiome(near.Name)
	case c.dragged != "" && imgui.IsMouseDragging(0, float64(widget.Px(3))):
		if to := c.climate(mouse.Plus(c.grabOffset)); to != p.selected().Climate {
			p.edit(c.dragged, "Change climate", func(b *terrain.Biome) { b.Climate = to })
		}
	}
}

// paintRegions paints the Voronoi diagram of the natural biomes' climates, darker along the borders.
func paintRegions(list []terrain.Biome) *image.NRGBA {
	const side = 192
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for pixel := range side * side {
		moisture, temperature := (float64(pixel%side)+0.5)/side, 1-(float64(pixel/side)+0.5)/side
		nearest, least, second := 0, math.Inf(1), math.Inf(1)
		for i := range list {
			dm, dt := list[i].Climate.Moisture-moisture, list[i].Climate.Temperature-temperature
			switch d := dm*dm + dt*dt; {
			case !list[i].Natural:
			case d < least:
				nearest, least, second = i, d, least
			case d > least: // biomes of one climate have no border between them
				second = min(second, d)
			}
		}
		border := min(1, (math.Sqrt(second)-math.Sqrt(least))*side/2)
		bitmap.SetPixel(img, pixel, list[nearest].Material.Color, 0.35+0.3*border)
	}
	return img
}

func (c *climateChart) drawCells(snapshot *ground.Snapshot) {
	const maxDots = 600
	for cell := 0; cell < snapshot.CellCount(); cell += 1 + (snapshot.CellCount()-1)/maxDots {
		_, climate := snapshot.Cell(cell)
		at := c.pixel(climate)
		imgui.WindowDrawList().AddRectFilled(at, at.Plus(widget.Size(1, 1)), widget.Packed(style.White.Alpha(0.4)))
	}
}

// drawHandles draws a disc for each natural biome and a ring for each other one, with the names that fit.
func (c *climateChart) drawHandles(list []terrain.Biome, selected *terrain.Biome) {
	draw, radius := imgui.WindowDrawList(), widget.Px(5)
	list = append(slices.DeleteFunc(slices.Clone(list), func(b terrain.Biome) bool { return b.Name == selected.Name }), *selected)
	var taken []widget.Rect
	for _, b := range list {
		at, rim := c.pixel(b.Climate), style.Text
		if b.Name == selected.Name {
			rim = style.Highlight
		}
		if b.Natural {
			draw.AddCircleFilledV(at, radius, widget.Packed(style.RGB(b.Material.Color)), 16)
		}
		draw.AddCircleV(at, radius, widget.Packed(rim), 16, 1.5*widget.Scale())
		handle := widget.Rect{Min: at, Max: at}.Inset(-radius, -radius)
		widget.NameRect("biomes.climate/"+b.Name, handle)
		taken = append(taken, handle)
	}
	for i, b := range slices.Backward(list) {
		if r, ok := c.placeLabel(taken[i], min(widget.TextWidth(b.Name), widget.Px(80)), taken); ok {
			taken = append(taken, r)
			r.Inset(-widget.Px(2), 0).Fill(style.Black.Alpha(0.35))
			r.Text(b.Name, style.White, widget.Left)
		}
	}
}

// placeLabel finds a free rectangle beside a handle, within the plot.
func (c *climateChart) placeLabel(handle widget.Rect, width float32, taken []widget.Rect) (widget.Rect, bool) {
	size, gap, middle := imgui.Vec2{X: width, Y: imgui.FontSize()}, widget.Px(4), handle.Center()
	y := max(c.plot.Min.Y, min(middle.Y-size.Y/2, c.plot.Max.Y-size.Y))
	x := max(c.plot.Min.X+gap, min(middle.X-size.X/2, c.plot.Max.X-size.X-gap))
	for _, corner := range []imgui.Vec2{
		{X: handle.Max.X + gap, Y: y}, {X: handle.Min.X - gap - size.X, Y: y}, {X: x, Y: handle.Max.Y + 1}, {X: x, Y: handle.Min.Y - size.Y - 1},
	} {
		r := widget.RectAt(corner, size)
		overlaps := func(o widget.Rect) bool {
			return r.Min.X-gap/2 < o.Max.X && o.Min.X < r.Max.X+gap/2 && r.Min.Y < o.Max.Y && o.Min.Y < r.Max.Y
		}
		if c.plot.Contains(r.Min) && c.plot.Inset(-1, -1).Contains(r.Max) && !slices.ContainsFunc(taken, overlaps) {
			return r, true
		}
	}
	return widget.Rect{}, false
}
