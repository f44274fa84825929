// Package legendview shows the legend of a thematic view, or says what the planet lacks for it.
package legendview

import (
	"image"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ground"
	"example.com/planetview/internal/app/legend"
	"example.com/planetview/internal/thematic"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

type imageKey struct {
	theme     thematic.Theme
	settings  *terrain.Planet // nil where the legend does not depend on them
	materials string          // the names in the materials view
	room      imgui.Vec2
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
	show(name, key, func() thematic.Legend { return theme.Legend(settings) })
}

// DrawMaterials is Draw for the materials view.
func DrawMaterials(name string, snapshot *ground.Snapshot, room imgui.Vec2) {
	l := thematic.MaterialsLegend(snapshot)
	key := imageKey{room: room}
	for _, entry := range l.Entries {
		key.materials += entry.Label + "\x00"
	}
	show(name, key, func() thematic.Legend { return l })
}

func show(name string, key imageKey, content func() thematic.Legend) {
	texture, size := widget.CachedImage(key, func() *image.NRGBA {
		return legend.Paint(content(), float64(widget.Scale()), image.Pt(int(key.room.X), int(key.room.Y)))
	})
	imgui.Image(texture, size)
	widget.NameItem(name)
}
