package shell

import (
	"fmt"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/eventloop"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

func statusBar(e *editor.Editor, r widget.Rect) {
	widget.Window("status", r, style.Chrome, imgui.Vec2{}, barFlags, func() {
		imgui.PushFont(widget.Small)
		defer imgui.PopFont()
		r = r.Inset(widget.Px(10), widget.Px(2))
		field := func(name string, place widget.Rect, label, value string) {
			widget.NameRect("status."+name, place)
			place.CutLeft(widget.TextWidth(label+" ")+widget.Px(2)).Text(label, style.TextMuted, widget.Left)
			place.Text(value, style.Text, widget.Left)
		}
		field("frame", r.CutRight(widget.Px(88)), "Frame", fmt.Sprintf("%.0f ms", e.Frame.Time.Seconds()*1000))
		field("pending", r.CutRight(widget.Px(130)), "Chunks pending", fmt.Sprint(e.Frame.Pending))
		field("altitude", r.CutRight(widget.Px(116)), "Altitude", format.Quantity(format.RoundSignificant(e.Viewport.Altitude()), "m"))
		backgroundWork(e, &r)

		place, height, biome := "–", "–", "–"
		if p := e.Mouse.Pointer(); p.OnGround {
			sample, biomes := e.Session.Sample(p.Point), e.Session.Snapshot().Settings().Biomes
			place, height = format.Place(e.Session.Shape(), p.Place), fmt.Sprintf("%.1f m", sample.Height)
			if i := int(sample.Paint[0].Biome); i < len(biomes) {
				biome = biomes[i].Name
			}
			if sample.Hole {
				height += ", hole"
			}
		}
		field("place", r.CutLeft(widget.Px(214)), "Place", place)
		field("height", r.CutLeft(widget.Px(130)), "Height", height)
		field("biome", r, "Biome", biome)
	})
}

// backgroundWork shows a progress bar and a cancel button for each task, and for the current planet's bake.
func backgroundWork(e *editor.Editor, r *widget.Rect) {
	bar := func(name, label string, fraction float64, icon style.Icon, tip string) bool {
		r.CutRight(widget.Px(12))
		imgui.SetCursorScreenPos(r.CutRight(widget.Px(22)).Min)
		clicked := widget.IconButton(name+".button", icon, tip, false)
		widget.Progress(name, r.CutRight(widget.Px(190)).Inset(0, widget.Px(1)), fraction, label)
		return clicked
	}
	for i, t := range e.Tasks.Running() {
		imgui.PushIDInt(i)
		if bar("task", t.Label, t.Progress(), style.IconClose, "Cancel") {
			t.Cancel()
		}
		imgui.PopID()
	}
	switch pending, progress := e.Session.Ground().Baking(); {
	case pending == 0:
		e.Session.PauseBaking(false)
	case e.Session.BakingPaused():
		if bar("baking", fmt.Sprintf("Not baked: %s", format.Count(pending, "filter")), 0, style.IconPlay, "Bake them") {
			e.Session.PauseBaking(false)
		}
	default:
		e.Loop.RequestFrame(eventloop.PollInterval)
		if bar("baking", "Baking "+format.Count(pending, "filter"), progress, style.IconClose, "Cancel: keep the last outcome") {
			e.Session.PauseBaking(true)
		}
	}
}
