package project

import (
	"errors"
	"slices"

	"example.com/planetview/internal/app/project/internal/library"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/format/toml/codec"
)

// Copy returns brushes and props as [[brush]] and [[prop]] tables, as they would stand in a file beside the project.
func (p *Planet) Copy(serials ...uint64) string {
	return string(codec.Encode(rebasedFile(p.Items(serials...), p.doc.folder, library.FolderOf(p.doc.storage.path), "")))
}

// Paste adds the items of [[brush]] and [[prop]] tables, or of [[planet.brush]] and [[planet.prop]], to a group, as
// AddItems does.
func (p *Planet) Paste(text, group string) (Items, error) {
	l := p.doc.newLoader(nil)
	var list Items
	if f := l.parse(sourceFile{l.path, []byte(text)}, "clipboard"); f != nil {
		table := f.tree.Root()
		if planet := table.Get("planet"); planet.Exists() && (planet.Get("brush").Exists() || planet.Get("prop").Exists()) {
			table = planet
		}
		list = f.itemFile(table)
	}
	if l.failed {
		return Items{}, l.problems
	} else if list.Len() == 0 {
		return Items{}, errors.New("the clipboard holds no [[brush]] table and no [[prop]] table")
	}
	rebase := func(reference string) string {
		return library.FolderOf(l.path).Rebase(library.NormalizeReference(reference), p.doc.folder)
	}
	for i, b := range list.Brushes {
		b.Serial, b.Group = uint64(i), group
		rewriteReferences(b, rebase)
	}
	for _, prop := range list.Props {
		prop.Mesh, prop.Group = rebase(prop.Mesh), group
	}
	slices.SortFunc(list.Brushes, brush.Compare)
	return p.AddItems(list.undoLabel("Paste"), list)
}
