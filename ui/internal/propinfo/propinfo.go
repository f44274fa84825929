// Package propinfo is how the editor names and shows props.
package propinfo

import (
	"cmp"
	"path"
	"strings"

	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/format"
)

// Title returns a prop's name, or else that of its mesh.
func Title(p *terrain.Prop) string {
	if name, ok := strings.CutPrefix(p.Mesh, setting.Builtin); ok {
		return cmp.Or(p.Name, format.Key(name))
	}
	return cmp.Or(p.Name, strings.TrimSuffix(path.Base(p.Mesh), path.Ext(p.Mesh)))
}

// Count gives such texts as "1 brush", "2 props" and "1 brush and 2 props".
func Count(brushes, props int) string {
	switch {
	case props == 0:
		return format.Count(brushes, "brush")
	case brushes == 0:
		return format.Count(props, "prop")
	}
	return format.Count(brushes, "brush") + " and " + format.Count(props, "prop")
}

// CountItems is Count for a list.
func CountItems(list project.Items) string { return Count(len(list.Brushes), len(list.Props)) }
