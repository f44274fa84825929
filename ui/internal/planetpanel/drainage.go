package planetpanel

import (
	"fmt"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/worldcheck"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/notify"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

const geographyBanner = "geography"

func (pp *panel) hasDrainage() bool {
	return pp.Session.Snapshot().Settings().Drainage != nil
}

func (pp *panel) drawDrainage() {
	pp.drawSettings("drainage")
	if cell := pp.Session.Snapshot().DrainageCellWidth(); cell > 0 {
		widget.Paragraph(fmt.Sprintf("Rivers are routed on cells %s wide.", format.Quantity(format.RoundSignificant(cell), "m")), style.TextMuted)
	}
}

// toggleDrainage switches the drainage on, with its defaults, or off. Large brushes that were drawn without it would lie
// on top of the valleys, so it offers to make them geography.
func (pp *panel) toggleDrainage() {
	pp.Notices.CloseBanner(geographyBanner)
	if pp.hasDrainage() {
		pp.edit("Turn drainage off", func(s *terrain.Planet) { s.Drainage = nil })
		return
	}
	pp.Session.EditSettings("Turn drainage on", func(s *terrain.Planet) { s.Drainage = new(terrain.NewDrainage()) })
	if large := pp.largeSurfaceBrushes(); len(large) > 0 {
		pp.Notices.ShowBanner(&notify.Banner{
			Name:    geographyBanner,
			Text:    "The rivers ignore " + format.Count(len(large), "large surface brush") + ", but would follow geography brushes.",
			Buttons: []notify.Button{{Label: "Make geography", Do: pp.makeGeography}, {Label: "Leave"}},
		})
	}
}

// largeSurfaceBrushes lists the unlocked ones that a tool would now draw as geography.
func (pp *panel) largeSurfaceBrushes() []*brushes.Brush {
	snapshot := pp.Session.Snapshot()
	return slices.DeleteFunc(slices.Clone(pp.Session.Planet().Brushes()), func(b *brushes.Brush) bool {
		return b.Locked || b.Stage == brushes.Geography || !worldcheck.SuitsGeography(b, snapshot)
	})
}

func (pp *panel) makeGeography() {
	large := pp.largeSurfaceBrushes()
	pp.Session.EditBrushes("Make "+format.Count(len(large), "geography brush"), large, func(b *brushes.Brush) { b.Stage = brushes.Geography })
}
