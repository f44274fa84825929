// Package legendview shows the legend of a thematic view, or says what the planet lacks for it.
package legendview

import (
	"image"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/internal/app/legend"
	"example.com/planetview/internal/thematic"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

type imageKey struct {
	theme    thematic.Theme
	settings *terrain.Planet // nil where the legend does not depend on them
	room     imgui.Vec2
}

// Draw shows a legend at the cursor, as a control of the given name that is no larger than room.
func Draw(name string, theme thematic.Theme, settings *terrain.Planet, room imgui.Vec2) {
	if stage := theme.MissingStage(settings); stage != "" {
		widget.Warning(name+".missing", "This view needs "+format.Key(stage)+": turn it on in the Planet tab.", style.Warning)
		return
	}
	key := imageKey{theme: theme, room: room}
	if theme == thematic.Biomes {
		key.settings = settings
	}
	texture, size := widget.CachedImage(key, func() *image.NRGBA {
		return legend.Paint(theme.Legend(settings), float64(widget.Scale()), image.Pt(int(room.X), int(room.Y)))
	})
	imgui.Image(texture, size)
	widget.NameItem(name)
}
