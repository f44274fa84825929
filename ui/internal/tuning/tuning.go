// Package tuning is what the biome panel and the planet panel share: editing a planet's settings.
package tuning

import (
	"fmt"

	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/widget"
)

// Edit changes a copy of the current planet's settings, as one editor.Edit.
func Edit(e *editor.Editor, label string, change func(*terrain.Planet)) bool {
	return e.Edit(label, func(p *project.Planet) error {
		s := setting.Clone(p.Settings())
		change(s)
		return p.SetSettings(label, s)
	})
}

// FileNote warns, under a name, of a file that a setting refers to and that cannot be read.
func FileNote(e *editor.Editor, name, reference string) {
	if reference == "" {
		return
	}
	if err := e.Doc.FileProblem(reference); err != nil {
		widget.Note(name+".problem", fmt.Sprintf("%s: %v", reference, err), widget.Danger)
	}
}

// LayerNotes warns of the heightmap layers that add nothing.
func LayerNotes(e *editor.Editor, name string, layers []terrain.Layer) {
	for i, l := range layers {
		control := fmt.Sprintf("%s.layer[%d]", name, i)
		switch {
		case !layer.ReadsImage(l.Kind):
		case l.File == "":
			widget.Note(control+".problem", fmt.Sprintf("Layer %d adds nothing until it has a file.", i+1), widget.Caution)
		default:
			FileNote(e, control, l.File)
		}
	}
}
