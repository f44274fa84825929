package biomepanel

import (
	"image"
	"math"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/picture"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

// leastChart is its least height, in designed pixels.
const leastChart = 130

// chart shows which biome each climate gives: moisture runs to the right and temperature upward. Each biome has a
// handle, and each cell of the planet is a speck.
type chart struct {
	plot    widget.Rect
	regions *image.NRGBA
	painted *terrain.Planet // the settings that regions shows

	held string     // the biome whose handle is being dragged
	grip imgui.Vec2 // from the pointer to that handle
}

func (c *chart) pixel(at terrain.Climate) imgui.Vec2 {
	return imgui.Vec2{X: c.plot.Min.X + float32(at.Moisture)*c.plot.Size().X, Y: c.plot.Max.Y - float32(at.Temperature)*c.plot.Size().Y}
}

func (c *chart) climate(pixel imgui.Vec2) terrain.Climate {
	tidy := func(x float32) float64 { return math.Round(100*max(0, min(float64(x), 1))) / 100 }
	return terrain.Climate{
		Moisture: tidy((pixel.X - c.plot.Min.X) / c.plot.Size().X), Temperature: tidy((c.plot.Max.Y - pixel.Y) / c.plot.Size().Y),
	}
}

func (c *chart) draw(p *panel) {
	// It takes the room that the two rows below it leave.
	room := imgui.ContentRegionAvail()
	height := room.Y - 2*imgui.FrameHeightWithSpacing() - widget.Px(2)
	widget.Area("biomes.climate", imgui.Vec2{X: room.X, Y: max(widget.Px(leastChart), min(height, room.X))})
	c.plot = widget.Item()
	imgui.PushFont(widget.Small)
	c.drawAxes()
	widget.Place("biomes.climate.plot", c.plot)
	c.steer(p)
	if settings := p.Session.Planet().Settings(); settings != c.painted {
		c.painted, c.regions = settings, paintRegions(settings.Biomes)
	}
	picture.Draw(c.plot, c.regions)
	c.drawCells(p.Session.Snapshot())
	c.drawHandles(p.biomes(), p.chosen())
	imgui.PopFont()
	widget.Tip("Drag a biome to another climate. Each speck is a cell of the planet, which takes the nearest natural biome.")
}

// drawAxes takes their room off the plot.
func (c *chart) drawAxes() {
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

// steer takes up the handle under the pointer, the chosen biome's before any other, and drags it.
func (c *chart) steer(p *panel) {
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
		c.held = ""
	case imgui.IsItemActivated() && near != nil:
		c.held, c.grip = near.Name, c.pixel(near.Climate).Minus(mouse)
		p.choose(near.Name)
	case c.held != "" && imgui.IsMouseDragging(0, float64(widget.Px(3))):
		if to := c.climate(mouse.Plus(c.grip)); to != p.chosen().Climate {
			p.edit(c.held, "Change climate", func(b *terrain.Biome) { b.Climate = to })
		}
	}
}

// paintRegions colours each climate by the natural biome that is nearest, darker along the borders.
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
		picture.Put(img, pixel, list[nearest].Material.Color, 0.35+0.3*border)
	}
	return img
}

func (c *chart) drawCells(snapshot *ground.Snapshot) {
	const mostSpecks = 600
	for cell := 0; cell < snapshot.CellCount(); cell += 1 + (snapshot.CellCount()-1)/mostSpecks {
		_, climate := snapshot.Cell(cell)
		at := c.pixel(climate)
		imgui.WindowDrawList().AddRectFilled(at, at.Plus(widget.Size(1, 1)), widget.Packed(style.White.Alpha(0.4)))
	}
}

// drawHandles draws a disc for a natural biome and a ring for any other, with as many names as find room.
func (c *chart) drawHandles(list []terrain.Biome, chosen *terrain.Biome) {
	draw, radius := imgui.WindowDrawList(), widget.Px(5)
	list = append(slices.DeleteFunc(slices.Clone(list), func(b terrain.Biome) bool { return b.Name == chosen.Name }), *chosen)
	var taken []widget.Rect
	for _, b := range list {
		at, rim := c.pixel(b.Climate), style.Text
		if b.Name == chosen.Name {
			rim = style.Highlight
		}
		if b.Natural {
			draw.AddCircleFilledV(at, radius, widget.Packed(style.RGB(b.Material.Color)), 16)
		}
		draw.AddCircleV(at, radius, widget.Packed(rim), 16, 1.5*widget.Scale())
		handle := widget.Rect{Min: at, Max: at}.Inset(-radius, -radius)
		widget.Place("biomes.climate/"+b.Name, handle)
		taken = append(taken, handle)
	}
	for i, b := range slices.Backward(list) {
		if r, ok := c.labelRoom(taken[i], min(widget.Width(b.Name), widget.Px(80)), taken); ok {
			taken = append(taken, r)
			r.Inset(-widget.Px(2), 0).Fill(style.Black.Alpha(0.35))
			r.Text(b.Name, style.White, widget.Left)
		}
	}
}

// labelRoom finds a free place beside a handle, within the plot.
func (c *chart) labelRoom(handle widget.Rect, width float32, taken []widget.Rect) (widget.Rect, bool) {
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
