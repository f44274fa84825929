// Package exports is the dialogs that write heightmaps, maps, meshes and tiles.
package exports

import (
	"context"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/export"
	"example.com/planetview/ui/internal/editor"
)

// options are the choices of one kind of export.
type options interface {
	// draw shows them as rows of the dialog.
	draw(e *editor.Editor, d *dialog)
	// suit drops the choices that the planet, the area or each other rule out, and returns the ending of the output's
	// name: "" for a folder.
	suit(e *editor.Editor, a *area) (ending string)
	// work returns the export as it is chosen now, to be run on another goroutine.
	work(a area) work
}

type work func(ctx context.Context, planet *ground.Planet, list []*brushes.Brush, job export.Job) (*export.Result, error)

var kinds = []struct {
	name, label string
	regional    bool
	options     func(*layout) options
}{
	{"heightmap", "a heightmap", true, func(l *layout) options { return &heightmapOptions{layout: l} }},
	{"maps", "maps", true, func(l *layout) options { return &mapOptions{layout: l, foliage: true} }},
	{"mesh", "a mesh", true, func(*layout) options { return &meshOptions{} }},
	{"tiles", "3D Tiles", false, func(*layout) options { return &tileOptions{} }},
}

func init() {
	for i, kind := range kinds {
		editor.AddCommands(editor.Command{
			Name: "export." + kind.name, Menu: "File", Order: 210 + i, Label: "Export " + kind.label + "…", Viewing: true,
			Run: func(e *editor.Editor) {
				tool := e.Handler(toolName).(*regionTool)
				if tool.dialogs[kind.name] == nil {
					tool.dialogs[kind.name] = &dialog{
						name: kind.name, title: "Export " + kind.label, regional: kind.regional, options: kind.options(&tool.layout), area: &tool.area,
					}
				}
				tool.dialogs[kind.name].open(e)
			},
		})
	}
}
