package project

import (
	"cmp"
	"fmt"
	"reflect"

	"example.com/planetview/internal/app/project/internal/itemtable"
	"example.com/planetview/internal/app/project/internal/library"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

// PropTable is an immutable list of props in file order, for reading only. Finding one by position or by serial takes
// logarithmic time.
type PropTable = itemtable.Table[terrain.Prop]

// Props returns all the planet's props, disabled ones too.
func (p *Planet) Props() PropTable { return p.last.props }

// Prop returns the prop with a serial, for reading only, or nil.
func (p *Planet) Prop(serial uint64) *terrain.Prop { return p.last.props.Get(serial).Item }

// PropByID returns the prop with an id, for reading only, or nil.
func (p *Planet) PropByID(id string) *terrain.Prop { return p.propIDs.find(p.last.props, id) }

// PropsByGroup returns the props of each group that has any, at the cost of what has changed since the last call. The
// map is for reading, and only until the next edit.
func (p *Planet) PropsByGroup() map[string]PropTable {
	index := &p.propGroups
	if index.tables == nil {
		index.tables = map[string]PropTable{}
	}
	removed, added := itemtable.Changes(index.of, p.last.props)
	index.of = p.last.props
	out, in := map[string][]uint64{}, map[string][]propEntry{}
	for _, prop := range removed {
		out[prop.Group] = append(out[prop.Group], prop.Serial)
	}
	for _, prop := range added {
		in[prop.Group] = append(in[prop.Group], propEntry{Item: prop})
	}
	for group, serials := range out {
		if index.tables[group] = index.tables[group].Without(serials...); index.tables[group].Len() == 0 {
			delete(index.tables, group)
		}
	}
	for group, entries := range in {
		index.tables[group] = index.tables[group].With(entries...)
	}
	return index.tables
}

// ReplaceProps puts copies of props in place of those with their serials.
func (p *Planet) ReplaceProps(label string, list ...*terrain.Prop) error {
	return p.change(label, func(ps *planetState) error { return ps.propEditor().replace(list) })
}

// Model returns the model in the file that a prop's mesh names, or nil for a built-in one.
func (d *Document) Model(reference string) (*terrain.Model, error) {
	model, err := d.library.Model(reference)
	if err != nil {
		return nil, fmt.Errorf("%q: %w", reference, err)
	}
	return model, nil
}

// Models lists the references of the model files that the project has used since it was opened.
func (d *Document) Models() []string { return d.library.Models() }

// validatedProp returns a normalised, checked copy of a prop with its model loaded. old is the prop that it replaces, or
// nil.
func (ps *planetState) validatedProp(given, old *terrain.Prop) (*terrain.Prop, error) {
	prop := new(*given)
	setting.Normalize(prop)
	prop.Mesh = library.NormalizeReference(prop.Mesh)
	if err := problemsError(prop.Check(ps.shape)); err != nil {
		return nil, err
	}
	if old != nil && old.Mesh == prop.Mesh { // even if that is missing
		prop.Model = old.Model
		return prop, nil
	}
	var err error
	if prop.Model, err = ps.handle.doc.Model(prop.Mesh); err != nil && !ps.handle.doc.options.Editor {
		return nil, fmt.Errorf("mesh: %w", err)
	}
	return prop, nil
}

// checkProps says why a prop would not be valid on the planet's shape, if one would not.
func (ps *planetState) checkProps() error {
	for e := range ps.props.All() {
		if prop := e.Item; ps.shape.CheckPlace(prop.At) != nil {
			name := cmp.Or(prop.Name, prop.ID, fmt.Sprint("number ", ps.props.Index(prop.Serial)+1))
			return fmt.Errorf("the prop %q would not be valid: %w", name, problemsError(prop.Check(ps.shape)))
		}
	}
	return nil
}

// reloadModels gives each prop the model that the library now has for it.
func (ps *planetState) reloadModels() (err error) {
	var entries []propEntry
	differs := map[[2]*terrain.Model]bool{} // a file that is read again gives a new model, which may be an equal one
	for e := range ps.props.All() {
		model, failure := ps.handle.doc.Model(e.Item.Mesh)
		pair := [2]*terrain.Model{e.Item.Model, model}
		if _, compared := differs[pair]; !compared {
			differs[pair] = !reflect.DeepEqual(pair[0], pair[1])
		}
		if err = cmp.Or(err, failure); failure == nil && differs[pair] {
			e.Item = new(*e.Item)
			e.Item.Model, entries = model, append(entries, e)
		}
	}
	ps.props = ps.props.With(entries...)
	return err
}
