package project

import (
	"errors"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project/internal/library"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/format/toml/codec"
)

// Copy returns brushes as [[brush]] tables, as they would stand in a file beside the project.
func (p *Planet) Copy(serials ...uint64) string {
	list := rebasedBrushes(p.inOrder(serials), p.doc.folder, library.FolderOf(p.doc.storage.path), "")
	return string(codec.Encode(&brushFile{Format: Format, Brushes: list}))
}

// Paste adds the brushes of [[brush]] or [[planet.brush]] tables to a group, on top of all others, and returns them.
func (p *Planet) Paste(text, group string) ([]*brushes.Brush, error) {
	l := p.doc.newLoader(nil)
	var list []*brushes.Brush
	if f := l.parse(sourceFile{l.path, []byte(text)}, "clipboard"); f != nil {
		table := f.tree.Root()
		if planet := table.Get("planet"); planet.Exists() && planet.Get("brush").Exists() {
			table = planet
		}
		list = f.brushFile(table)
	}
	if l.failed {
		return nil, l.problems
	} else if len(list) == 0 {
		return nil, errors.New("the clipboard holds no [[brush]] table")
	}
	for i, b := range list {
		b.Serial, b.Group = uint64(i), group
		rewriteReferences(b, func(reference string) string {
			return library.FolderOf(l.path).Rebase(library.NormalizeReference(reference), p.doc.folder)
		})
	}
	slices.SortFunc(list, brush.Compare)
	return p.Add(undoLabel("Paste", list), list...)
}
