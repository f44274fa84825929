package biomepanel

import (
	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/tools"
	"example.com/planetview/ui/internal/widget"
	"example.com/planetview/ui/internal/worldmap"
)

const renameField = "biomes.name"

// list shows a row for each biome, in at most a third of the panel.
func (p *panel) list(e *editor.Editor) {
	all, rowHeight := biomes(e), widget.Px(20)
	shown := max(2, min(len(all), int(imgui.ContentRegionAvail().Y/3/rowHeight)))
	imgui.PushStyleColor(imgui.StyleColorChildBg, widget.Well.Vec4())
	widget.Scroll("biomes.list", float32(shown)*rowHeight, func() {
		if top := float32(p.index) * rowHeight; p.reveal {
			imgui.SetScrollY(max(min(imgui.ScrollY(), top), top+rowHeight-imgui.WindowHeight()))
			p.reveal = false
		}
		whole := widget.RectAt(imgui.CursorScreenPos(), imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: float32(len(all)) * rowHeight})
		widget.Rows(len(all), rowHeight, func(i int, r widget.Rect) { p.row(e, &all[i], r) })
		if p.moving {
			p.drag(e, whole, rowHeight)
		}
	})
	imgui.PopStyleColor()
}

func (p *panel) row(e *editor.Editor, b *terrain.Biome, r widget.Rect) {
	name, chosen := "biomes.row/"+b.Name, b.Name == p.name
	if chosen && widget.Typing(renameField) {
		imgui.SetCursorScreenPos(r.Min)
		if text, accepted := widget.Entry(renameField, r.Size().X); accepted {
			p.rename(e, text)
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
	swatch.Fill(widget.RGB(b.Material.Color))
	if shares, known := landShares(e); known && r.Size().X > widget.Px(130) {
		drawShare(r.CutRight(widget.Px(80)), shares[b.Name], b.Natural)
	}
	r.Text(b.Name, widget.Ink, widget.Left)

	if !chosen && soloed(e) != b.Name && !hovered {
		return
	}
	imgui.SetCursorScreenPos(button.Min)
	if widget.IconButton("biomes.solo/"+b.Name, widget.IconSolo, "Solo: show this biome over the whole planet", soloed(e) == b.Name) {
		if p.name = b.Name; soloed(e) == b.Name {
			solo(e, "")
		} else {
			solo(e, b.Name)
		}
	}
}

// landShares returns each biome's share of the land. They are unknown until the planet is mapped, and during a solo.
func landShares(e *editor.Editor) (shares map[string]float64, known bool) {
	if all, mapped := worldmap.Of(e).Shares(e); mapped && soloed(e) == "" {
		return all.Biomes, true
	}
	return nil, false
}

func drawShare(r widget.Rect, share float64, natural bool) {
	imgui.PushFont(widget.Small)
	defer imgui.PopFont()
	r = r.Inset(widget.Px(4), 0)
	if share == 0 && !natural {
		r.Text("brushes only", widget.Faint, widget.Right)
		return
	}
	r.CutRight(widget.Px(34)).Text(worldmap.Percent(share), widget.Faint, widget.Right)
	bar := r.Inset(0, r.Size().Y/2-widget.Px(2))
	bar.Fill(widget.Line)
	if share > 0 {
		bar.CutLeft(max(float32(share)*bar.Size().X, widget.Px(2))).Fill(widget.Faint)
	}
}

// drag shows the gap that the chosen row is being dragged to, and moves it there when the button comes up.
func (p *panel) drag(e *editor.Editor, list widget.Rect, rowHeight float32) {
	y := imgui.MousePos().Y
	gap := max(0, min(int((y-list.Min.Y)/rowHeight+0.5), len(biomes(e))))
	if !imgui.IsMouseDown(0) {
		if p.moving = false; gap > p.index {
			gap--
		}
		p.move(e, gap)
		return
	}
	line := list.Min.Y + float32(gap)*rowHeight
	imgui.WindowDrawList().AddLineV(imgui.Vec2{X: list.Min.X, Y: line}, imgui.Vec2{X: list.Max.X, Y: line}, widget.Highlight.Packed(), widget.Px(2))
	top := imgui.WindowPos().Y
	if past := y - max(top, min(y, top+imgui.WindowHeight())); past != 0 {
		imgui.SetScrollY(imgui.ScrollY() + past/4)
		e.WakeIn(0)
	}
}

func (p *panel) buttons(e *editor.Editor) {
	b, count := p.chosen(e), len(biomes(e))
	// beside goes on along the line, or in a narrow dock starts another.
	beside := func(width float32) {
		if widget.Item().Max.X+widget.Px(2)+width <= imgui.CursorScreenPos().X+imgui.ContentRegionAvail().X {
			imgui.SameLineV(0, widget.Px(2))
		}
	}
	if widget.Button("biomes.add", "Add") {
		fresh := terrain.NewBiome()
		fresh.Name = "New biome"
		p.add(e, "Add biome", fresh)
	}
	widget.Tip("Add a biome. It takes no land until it is made natural.")
	if beside(widget.ButtonWidth("Copy")); widget.Button("biomes.copy", "Copy") {
		p.add(e, "Copy biome", *b)
	}
	widget.Tip("Add a copy of the chosen biome.")
	if beside(widget.ButtonWidth("Rename")); widget.Button("biomes.rename", "Rename") {
		p.startRenaming()
	}
	widget.Tip("Rename the chosen biome. Its brushes follow.")
	icon := func(name string, icon widget.Icon, tip string, off bool, do func()) {
		beside(imgui.FrameHeight())
		widget.Disabled(off, func() {
			if widget.IconButton(name, icon, tip, false) {
				do()
			}
		})
	}
	icon("biomes.paint", widget.IconBiome, "Paint the chosen biome on the ground", false, func() { tools.PaintBiome(e, b.Name) })
	icon("biomes.up", widget.IconUp, "Move up", p.index == 0, func() { p.move(e, p.index-1) })
	icon("biomes.down", widget.IconDown, "Move down", p.index == count-1, func() { p.move(e, p.index+1) })
	icon("biomes.delete", widget.IconTrash, "Delete…", count == 1, func() { askToDelete(e, b) })
}
