package biomepanel

import (
	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tools"
	"example.com/planetview/ui/internal/widget"
)

const renameField = "biomes.name"

// list shows a row for each biome, in at most a third of the panel.
func (p *panel) list() {
	all, rowHeight := p.biomes(), widget.Px(20)
	shown := max(2, min(len(all), int(imgui.ContentRegionAvail().Y/3/rowHeight)))
	imgui.PushStyleColor(imgui.StyleColorChildBg, widget.Vec4(style.Field))
	widget.Scroll("biomes.list", float32(shown)*rowHeight, func() {
		if top := float32(p.index) * rowHeight; p.reveal {
			imgui.SetScrollY(max(min(imgui.ScrollY(), top), top+rowHeight-imgui.WindowHeight()))
			p.reveal = false
		}
		whole := widget.RectAt(imgui.CursorScreenPos(), imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: float32(len(all)) * rowHeight})
		widget.Rows(len(all), rowHeight, func(i int, r widget.Rect) { p.row(&all[i], r) })
		if p.moving {
			p.drag(whole, rowHeight)
		}
	})
	imgui.PopStyleColor()
}

func (p *panel) row(b *terrain.Biome, r widget.Rect) {
	name, chosen := "biomes.row/"+b.Name, b.Name == p.name
	if chosen && widget.Typing(renameField) {
		imgui.SetCursorScreenPos(r.Min)
		if text, accepted := widget.Entry(renameField, r.Size().X); accepted {
			p.rename(text)
		}
		return
	}
	hovered := r.Contains(imgui.MousePos()) && imgui.IsWindowHoveredV(imgui.HoveredFlagsAllowWhenBlockedByActiveItem)
	button := r.CutRight(imgui.FrameHeight())
	r.Area(name)
	if imgui.IsItemActivated() {
		if p.name = b.Name; imgui.IsMouseDoubleClicked(0) {
			p.startRenaming()
		}
	}
	p.moving = p.moving || imgui.IsItemActive() && imgui.IsMouseDragging(0, float64(widget.Px(5)))
	widget.RowFace(chosen)
	widget.Tip(b.Name + "\n\nThe figure is its share of the land. Double-click to rename it, and drag to reorder.")

	swatch := r.CutLeft(r.Size().Y+widget.Px(2)).Inset(widget.Px(5), widget.Px(4))
	swatch.Fill(style.RGB(b.Material.Color))
	if shares, known := p.landShares(); known && r.Size().X > widget.Px(130) {
		drawShare(r.CutRight(widget.Px(80)), shares[b.Name], b.Natural)
	}
	r.Text(b.Name, style.Text, widget.Left)

	if !chosen && p.soloed() != b.Name && !hovered {
		return
	}
	imgui.SetCursorScreenPos(button.Min)
	if widget.IconButton("biomes.solo/"+b.Name, style.IconSolo, "Solo: show this biome over the whole planet", p.soloed() == b.Name) {
		if p.name = b.Name; p.soloed() == b.Name {
			p.solo("")
		} else {
			p.solo(b.Name)
		}
	}
}

// landShares returns each biome's share of the land. They are unknown until the planet is mapped, and during a solo.
func (p *panel) landShares() (shares map[string]float64, known bool) {
	if all, mapped := p.Map().Shares(); mapped && p.soloed() == "" {
		return all.Biomes, true
	}
	return nil, false
}

func drawShare(r widget.Rect, share float64, natural bool) {
	imgui.PushFont(widget.Small)
	defer imgui.PopFont()
	r = r.Inset(widget.Px(4), 0)
	if share == 0 && !natural {
		r.Text("brushes only", style.TextMuted, widget.Right)
		return
	}
	r.CutRight(widget.Px(34)).Text(format.Percent(share), style.TextMuted, widget.Right)
	bar := r.Inset(0, r.Size().Y/2-widget.Px(2))
	bar.Fill(style.Border)
	if share > 0 {
		bar.CutLeft(max(float32(share)*bar.Size().X, widget.Px(2))).Fill(style.TextMuted)
	}
}

// drag shows the gap that the chosen row is being dragged to, and moves it there when the button comes up.
func (p *panel) drag(list widget.Rect, rowHeight float32) {
	y := imgui.MousePos().Y
	gap := max(0, min(int((y-list.Min.Y)/rowHeight+0.5), len(p.biomes())))
	if !imgui.IsMouseDown(0) {
		if p.moving = false; gap > p.index {
			gap--
		}
		p.move(gap)
		return
	}
	line := list.Min.Y + float32(gap)*rowHeight
	imgui.WindowDrawList().AddLineV(imgui.Vec2{X: list.Min.X, Y: line}, imgui.Vec2{X: list.Max.X, Y: line}, widget.Packed(style.Highlight), widget.Px(2))
	top := imgui.WindowPos().Y
	if past := y - max(top, min(y, top+imgui.WindowHeight())); past != 0 {
		imgui.SetScrollY(imgui.ScrollY() + past/4)
		p.Loop.RequestFrame(0)
	}
}

func (p *panel) buttons() {
	b, count := p.chosen(), len(p.biomes())
	// beside goes on along the line, or in a narrow dock starts another.
	beside := func(width float32) {
		if widget.Item().Max.X+widget.Px(2)+width <= imgui.CursorScreenPos().X+imgui.ContentRegionAvail().X {
			imgui.SameLineV(0, widget.Px(2))
		}
	}
	if widget.Button("biomes.add", "Add") {
		fresh := terrain.NewBiome()
		fresh.Name = "New biome"
		p.add("Add biome", fresh)
	}
	widget.Tip("Add a biome. It takes no land until it is made natural.")
	if beside(widget.ButtonWidth("Copy")); widget.Button("biomes.copy", "Copy") {
		p.add("Copy biome", *b)
	}
	widget.Tip("Add a copy of the chosen biome.")
	if beside(widget.ButtonWidth("Rename")); widget.Button("biomes.rename", "Rename") {
		p.startRenaming()
	}
	widget.Tip("Rename the chosen biome. Its brushes follow.")
	icon := func(name string, icon style.Icon, tip string, off bool, do func()) {
		beside(imgui.FrameHeight())
		widget.Disabled(off, func() {
			if widget.IconButton(name, icon, tip, false) {
				do()
			}
		})
	}
	icon("biomes.paint", style.IconBiome, "Paint the chosen biome on the ground", false, func() { tools.PaintBiome(p.Tools, b.Name) })
	icon("biomes.up", style.IconUp, "Move up", p.index == 0, func() { p.move(p.index - 1) })
	icon("biomes.down", style.IconDown, "Move down", p.index == count-1, func() { p.move(p.index + 1) })
	icon("biomes.delete", style.IconTrash, "Delete…", count == 1, func() { p.askToDelete(b) })
}
