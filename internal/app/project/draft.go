package project

import (
	"bytes"
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project/internal/library"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/toml/codec"
	"example.com/planetview/internal/format/toml/syntax"
)

// store is where a document is kept, and what is known to be there. It is replaced, never changed.
type store struct {
	path     string // absolute
	name     string // as the user spells it
	untitled bool
	edition  uint64            // of the state that the disk holds
	disk     map[string][]byte // each file as it was last read or written
	placed   map[int]string    // by id, the include files that were new, or have been copied
	borrowed map[string]bool   // include files that belong to the project from which this one was saved
}

// pathOf returns where an include file is, or where it would be if no other file were in the way.
func (s *store) pathOf(inc *include) string {
	if path, ok := s.placed[inc.id]; ok {
		return path
	} else if inc.reference == "" {
		return filepath.Join(filepath.Dir(s.path), filepath.Base(inc.path))
	}
	return inc.path
}

// mayWrite reports whether an include file is this project's own. A project must not be able to make the program write
// just anywhere, so any other is copied into the project's folder when it is edited.
func (s *store) mayWrite(inc *include) bool {
	if _, ok := s.placed[inc.id]; ok {
		return true
	}
	target, err := filepath.EvalSymlinks(inc.path)
	if err != nil {
		target = inc.path
	}
	return inc.reference != "" && !inc.shared && !s.borrowed[inc.path] &&
		strings.EqualFold(filepath.Ext(target), ".toml") && library.FolderOf(s.path).Holds(inc.path)
}

// draft is all that it takes to write a document out. It is immutable, so any goroutine can.
type draft struct {
	state  *state
	store  *store
	folder library.Folder
}

// output is the files of a draft that differ from those on the disk.
type output struct {
	files  map[string][]byte
	placed map[int]string
}

func (d *draft) render() output {
	out := output{files: map[string][]byte{}, placed: map[int]string{}}
	maps.Copy(out.placed, d.store.placed)
	main, to := d.state.main, library.FolderOf(d.store.path)
	was := projectFile{Format: Format}
	for _, table := range d.state.loaded.Planets {
		was.Planets = append(was.Planets, d.localPlanet(table, main.folder()))
	}
	now := projectFile{Format: Format}
	for _, ps := range d.state.planets {
		homes := map[int][]*brushes.Brush{}
		for e := range ps.brushes.All() {
			homes[e.Home] = append(homes[e.Home], e.Brush)
		}
		if ps.serial > 0 {
			sortAsLoaded(homes[0], d.state.loaded.Planets[ps.serial-1].Brushes)
		}
		table := planetTable{Settings: *ps.settings, Brushes: homes[0], Serial: ps.serial}
		for _, inc := range ps.includes {
			table.Include = append(table.Include, d.renderInclude(inc, homes[inc.id], out))
		}
		now.Planets = append(now.Planets, d.localPlanet(table, to))
	}
	d.note(out, d.store.path, patch(main.data, &was, &now))
	return out
}

// sortAsLoaded puts brushes in the order that their file has, with new ones last. After a reload their serials may be in
// another.
func sortAsLoaded(list, loaded []*brushes.Brush) {
	fromEnd := make(map[uint64]int, len(loaded))
	for i, b := range loaded {
		fromEnd[b.Serial] = len(loaded) - i
	}
	slices.SortStableFunc(list, func(a, b *brushes.Brush) int { return cmp.Compare(fromEnd[b.Serial], fromEnd[a.Serial]) })
}

func (d *draft) note(out output, path string, data []byte) {
	if known := d.store.disk[path]; known == nil || !bytes.Equal(known, data) {
		out.files[path] = data
	}
}

// renderInclude adds an include file to the output, and returns its reference.
func (d *draft) renderInclude(inc *include, list []*brushes.Brush, out output) string {
	sortAsLoaded(list, inc.loaded)
	was := brushFile{Format, localBrushes(inc.loaded, d.folder, inc.folder(), groupOfFile(inc.path))}
	at := func(path string) []byte {
		return patch(inc.data, &was, &brushFile{Format, localBrushes(list, d.folder, library.FolderOf(path), groupOfFile(path))})
	}
	path := d.store.pathOf(inc)
	data := at(path)
	if d.store.mayWrite(inc) {
		d.note(out, path, data)
	} else if known := d.store.disk[path]; inc.reference == "" || known == nil || !bytes.Equal(known, data) {
		beside := filepath.Join(filepath.Dir(d.store.path), stem(d.store.path))
		ending := "." + fileName(groupOfFile(inc.path)) + ".toml"
		if inc.reference != "" || !d.isFree(path, out) {
			data = at(beside + ending)
			for n := 1; n == 1 || !d.isFree(path, out) && (out.files[path] != nil || d.store.disk[path] != nil || !holdsBytes(path, data)); n++ {
				path = numbered(beside, "-", n) + ending
			}
		}
		out.placed[inc.id], out.files[path] = path, data
	}
	if path == inc.path && inc.reference != "" {
		return inc.reference
	}
	return d.folder.Reference(path)
}

func (d *draft) isFree(path string, out output) bool {
	_, err := os.Lstat(library.TrueCase(path))
	_, planned := out.files[path]
	return err != nil && !planned && path != d.store.path
}

// patch returns a file's bytes, which decode to was, changed to decode to now. It never returns nil.
func patch[T any](data []byte, was, now *T) []byte {
	if setting.Equal(was, now) && data != nil {
		return data
	}
	text, encoding := syntax.Decode(data)
	tree, _ := syntax.Parse(text) // it parsed when it was loaded
	return encoding.Encode(codec.Patch(tree, was, now))
}

// localPlanet returns a planet as it is written in a file in another folder.
func (d *draft) localPlanet(table planetTable, to library.Folder) planetTable {
	if to == d.folder {
		return table
	}
	table.Settings, table.Include = *setting.Clone(&table.Settings), slices.Clone(table.Include)
	for _, use := range fileUses(&table.Settings) {
		*use.reference = d.folder.Rebase(*use.reference, to)
	}
	for i, reference := range table.Include {
		table.Include[i] = d.folder.Rebase(reference, to)
	}
	table.Brushes = localBrushes(table.Brushes, d.folder, to, "")
	return table
}

// localBrushes returns brushes as they are written in a file in another folder, where one group goes without saying.
func localBrushes(list []*brushes.Brush, from, to library.Folder, group string) []*brushes.Brush {
	list = slices.Clone(list)
	for i, b := range list {
		if texture := from.Rebase(b.Texture, to); texture != b.Texture || b.Group == group && group != "" {
			c := *b
			if c.Texture, list[i] = texture, &c; c.Group == group {
				c.Group = ""
			}
		}
	}
	return list
}
