package project

import (
	"errors"
	"maps"
	"reflect"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project/internal/brushtable"
	"example.com/planetview/internal/base/setting"
)

// Reload replaces the document with what its files now hold, as one undo step. If they have errors it stays as it is.
func (d *Document) Reload() error {
	if d.storage.untitled {
		return ErrUntitled
	}
	d.library.Invalidate(false)
	return d.reload("Reload", d.newLoader(nil))
}

// reload loads the project again, with the loader's overlay as its unsaved edits.
func (d *Document) reload(label string, l *loader) error {
	if d.Editing() {
		return errors.New("an edit is under way")
	}
	s := l.load()
	d.watch.alsoWatch(l.read)
	if s == nil {
		return l.problems.Errors()
	}
	d.inheritHandles(s)
	s.variants = d.current.variants
	if err := d.edit(label, s); err != nil {
		return err
	}
	next := *d.storage
	next.disk = map[string][]byte{}
	maps.Copy(next.disk, d.storage.disk) // undo may bring back a file that is no longer included
	for path, data := range d.changedOnDisk() {
		if l.overlay[path] == nil {
			next.disk[path] = data
		}
	}
	maps.Copy(next.disk, l.read)
	if next.textVersion = 0; len(l.overlay) == 0 {
		next.textVersion = s.textVersion
	}
	d.storage, d.warnings = &next, l.problems
	d.changed()
	return nil
}

// inheritHandles gives loaded planets the handles of those that they replace: by name, or else in order.
func (d *Document) inheritHandles(s *state) {
	free := slices.Clone(d.current.planets)
	for _, byName := range []bool{true, false} {
		for _, ps := range s.planets {
			i := slices.IndexFunc(free, func(old *planetState) bool { return !byName || old.settings.Name == ps.settings.Name })
			switch {
			case ps.handle != nil:
			case i >= 0:
				ps.inheritSerials(free[i])
				ps.reuseUnchanged(free[i])
				ps.handle = free[i].handle
				free = slices.Delete(free, i, i+1)
			case !byName:
				d.assignHandle(ps)
			}
		}
	}
}

// inheritSerials gives loaded brushes, which nothing shares yet, the serials of those that they replace, so that a
// selection stays on the same brushes. Those without an id are known only by their order.
func (ps *planetState) inheritSerials(old *planetState) {
	hasNoID := func(b *brushes.Brush) bool { return b.ID == "" }
	nameless := old.where(hasNoID)
	if len(nameless) != len(ps.where(hasNoID)) {
		nameless = nil
	}
	entries := slices.Collect(ps.brushes.All())
	for _, e := range entries {
		was := old.handle.BrushByID(e.Brush.ID)
		if hasNoID(e.Brush) && len(nameless) > 0 {
			was, nameless = nameless[0], nameless[1:]
		}
		if was != nil {
			e.Brush.Serial = was.Serial
		} else {
			old.handle.lastSerial++
			e.Brush.Serial = old.handle.lastSerial
		}
	}
	ps.brushes = brushtable.Table{}.With(entries...)
}

// reuseUnchanged replaces settings and brushes by the older state's pointers where they are equal, so that only what
// differs is compiled again.
func (ps *planetState) reuseUnchanged(old *planetState) {
	if setting.Equal(ps.settings, old.settings) && reflect.DeepEqual(contents(ps.settings), contents(old.settings)) {
		ps.settings, ps.shape = old.settings, old.shape
	}
	var same []brushtable.Entry
	for was, now := range brushtable.Diff(old.brushes, ps.brushes) {
		if was.Brush != nil && now.Brush != nil && was.Brush.Mask == now.Brush.Mask && setting.Equal(was.Brush, now.Brush) &&
			sameLayerImages(was.Brush, now.Brush) {
			same = append(same, brushtable.Entry{Brush: was.Brush, FileID: now.FileID})
		}
	}
	ps.brushes = ps.brushes.With(same...)
}
