package project

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project/internal/itemtable"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

// This file has what brushes and props share: serials, ids, groups and files. An item is either.

type (
	brushTable = itemtable.Table[brushes.Brush]
	brushEntry = itemtable.Entry[brushes.Brush]
	propEntry  = itemtable.Entry[terrain.Prop]
)

// itemEditor edits one kind of item in a state that is not yet shared.
type itemEditor[T itemtable.Item] struct {
	planet       *planetState
	table        *itemtable.Table[T]
	noun, plural string
	byID         func(id string) *T // in the planet's current state
	// validated returns a normalised, checked copy with its files loaded. old is the item that it replaces, or nil.
	validated func(given, old *T) (*T, error)
}

func (ps *planetState) brushEditor() itemEditor[brushes.Brush] {
	return itemEditor[brushes.Brush]{ps, &ps.brushes, "brush", "brushes", ps.handle.BrushByID, ps.validatedBrush}
}

func (ps *planetState) propEditor() itemEditor[terrain.Prop] {
	return itemEditor[terrain.Prop]{ps, &ps.props, "prop", "props", ps.handle.PropByID, ps.validatedProp}
}

func errTooMany(plural string) error {
	return fmt.Errorf("a planet has more than the limit of 1,000,000 %s", plural)
}

// insert adds copies of items, with new serials, and returns them.
func (e itemEditor[T]) insert(list []*T) ([]*T, error) {
	if e.table.Len()+len(list) > maxItems {
		return nil, errTooMany(e.plural)
	}
	p := e.planet.handle
	added, entries, ids := make([]*T, len(list)), make([]itemtable.Entry[T], len(list)), map[string]bool{}
	for i, given := range list {
		item, err := e.validated(given, nil)
		if err != nil {
			return nil, err
		}
		f := itemtable.FieldsOf(item)
		for *f.ID == "" || ids[*f.ID] || e.byID(*f.ID) != nil {
			*f.ID = p.NewID(rand.Uint64)
		}
		p.lastSerial++
		*f.Serial, ids[*f.ID] = p.lastSerial, true
		added[i], entries[i] = item, itemtable.Entry[T]{Item: item, FileID: e.planet.fileIDOf(*f.Group)}
	}
	*e.table = e.table.With(entries...)
	return added, nil
}

// replace puts copies of items in place of those with their serials.
func (e itemEditor[T]) replace(list []*T) error {
	var entries []itemtable.Entry[T]
	renamed := map[string]bool{}
	for _, given := range list {
		old := e.table.Get(itemtable.Serial(given))
		if old.Item == nil {
			return errors.New("the " + e.noun + " is no longer on the planet")
		}
		item, err := e.validated(given, old.Item)
		if err != nil {
			return err
		}
		if id := itemtable.ID(item); id != itemtable.ID(old.Item) {
			if id == "" {
				return fmt.Errorf("id: a %s that has an id cannot lose it", e.noun)
			} else if renamed[id] || e.byID(id) != nil {
				return fmt.Errorf("id: another %s already has the id %q", e.noun, id)
			}
			renamed[id] = true
		}
		entry := itemtable.Entry[T]{Item: item, FileID: old.FileID}
		if group := itemtable.Group(item); group != itemtable.Group(old.Item) {
			entry.FileID = e.planet.fileIDOf(group)
		}
		if !setting.Equal(item, old.Item) {
			entries = append(entries, entry)
		}
	}
	e.put(entries)
	return nil
}

// put stores entries whose items are not yet shared. Items without an id are known by their order in their file, so those
// that change file get ids, which keep them in order among themselves.
func (e itemEditor[T]) put(entries []itemtable.Entry[T]) {
	slices.SortStableFunc(entries, func(a, b itemtable.Entry[T]) int { return compareSerials(a.Item, b.Item) })
	prefix := ""
	for i, entry := range entries {
		if f := itemtable.FieldsOf(entry.Item); *f.ID == "" && entry.FileID != e.table.Get(*f.Serial).FileID {
			if prefix == "" {
				prefix = "zz" + e.planet.handle.NewID(deterministicRand(e.planet))[:6]
			}
			for n := 0; *f.ID == "" || e.byID(*f.ID) != nil; n++ {
				*f.ID = numbered(fmt.Sprintf("%s%07d", prefix, i), "-", n+1)
			}
		}
	}
	*e.table = e.table.With(entries...)
}

func compareSerials[T itemtable.Item](a, b *T) int {
	return cmp.Compare(itemtable.Serial(a), itemtable.Serial(b))
}

// deterministicRand returns random bits seeded from the document's state, so that a script gives the same ids on every
// run.
func deterministicRand(ps *planetState) func() uint64 {
	return rand.NewPCG(ps.handle.doc.revision, ps.handle.lastSerial).Uint64
}

// rewrite replaces items with copies that change has changed.
func (e itemEditor[T]) rewrite(list []*T, change func(*T)) error {
	copies := make([]*T, len(list))
	for i, item := range list {
		copies[i] = setting.Clone(item)
		change(copies[i])
	}
	return e.replace(copies)
}

func (e itemEditor[T]) setGroup(list []*T, group string) error {
	return e.rewrite(list, func(item *T) { *itemtable.FieldsOf(item).Group = group })
}

func (e itemEditor[T]) renameGroup(from, to string) error {
	return e.setGroup(e.table.Where(func(item *T) bool { return itemtable.Group(item) == from }).Items(), to)
}

func (e itemEditor[T]) remove(list []*T) {
	serials := itemtable.Serials(list)
	slices.Sort(serials)
	*e.table = e.table.Without(serials...)
}

// moveToFile moves the items whose group and present file pass a test.
func (e itemEditor[T]) moveToFile(moves func(group string, fileID int) bool, fileID int) {
	var entries []itemtable.Entry[T]
	for entry := range e.table.All() {
		if moves(itemtable.Group(entry.Item), entry.FileID) {
			if entry.FileID = fileID; itemtable.ID(entry.Item) == "" {
				entry.Item = setting.Clone(entry.Item)
			}
			entries = append(entries, entry)
		}
	}
	e.put(entries)
}

// idIndex finds items by id. It catches up with a table when it is asked, at the cost of what has changed.
type idIndex[T itemtable.Item] struct {
	of      itemtable.Table[T]
	serials map[string]uint64
}

func (index *idIndex[T]) find(table itemtable.Table[T], id string) *T {
	if index.serials == nil {
		index.serials = make(map[string]uint64, table.Len())
	}
	if index.of != table {
		removed, added := itemtable.Changes(index.of, table)
		for _, item := range removed {
			delete(index.serials, itemtable.ID(item))
		}
		for _, item := range added {
			index.serials[itemtable.ID(item)] = itemtable.Serial(item)
		}
		delete(index.serials, "")
		index.of = table
	}
	return table.Get(index.serials[id]).Item
}

// itemsOf returns the items of these serials that exist, each once, in an order.
func itemsOf[T itemtable.Item](table itemtable.Table[T], serials []uint64, compare func(a, b *T) int) (list []*T) {
	for _, serial := range serials {
		if item := table.Get(serial).Item; item != nil {
			list = append(list, item)
		}
	}
	slices.SortFunc(list, compare)
	return slices.Compact(list)
}
