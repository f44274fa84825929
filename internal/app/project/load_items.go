package project

import (
	"fmt"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project/internal/itemtable"
	"example.com/planetview/internal/format/toml/syntax"
	"example.com/planetview/terrain"
)

// itemLoader gathers one planet's brushes and props from the project and its includes.
type itemLoader struct {
	planet  *planetState
	brushes loadedItems[brushes.Brush]
	props   loadedItems[terrain.Prop]
}

type loadedItems[T itemtable.Item] struct {
	entries []itemtable.Entry[T]
	ids     map[string]itemSource
}

// itemSource is where a brush or a prop is written.
type itemSource struct {
	file  *parsedFile
	table syntax.Node
}

// add takes the items decoded from a table, which is in the project itself if inc is nil.
func (l *itemLoader) add(f *parsedFile, table syntax.Node, list Items, inc *include) {
	l.brushes.add(f, table, "brush", list.Brushes, inc, func(table syntax.Node, b *brushes.Brush) { f.checkBrush(l.planet, table, b) })
	l.props.add(f, table, "prop", list.Props, inc, f.propChecker(l.planet.shape))
}

// hasRoom reports whether the items of an include file keep the planet within its limits, and notes it if not.
func (l *itemLoader) hasRoom(f *parsedFile) bool {
	fits := func(key, plural string, held int) bool {
		tables := f.tree.Root().Get(key)
		if held+tables.Len() > maxItems {
			f.report(tables, key, errTooMany(plural).Error())
		}
		return held+tables.Len() <= maxItems
	}
	return fits("brush", "brushes", len(l.brushes.entries)) && fits("prop", "props", len(l.props.entries))
}

// finish gives the planet its items. The props' serials follow the brushes'.
func (l *itemLoader) finish() {
	for _, e := range l.props.entries {
		e.Item.Serial += uint64(len(l.brushes.entries))
	}
	l.planet.brushes, l.planet.props = brushTable{}.With(l.brushes.entries...), PropTable{}.With(l.props.entries...)
}

func (l *loadedItems[T]) add(f *parsedFile, parent syntax.Node, key string, list []*T, inc *include, check func(syntax.Node, *T)) {
	if len(list) == 0 {
		return
	}
	if len(l.ids) == 0 {
		l.ids = make(map[string]itemSource, len(list))
	}
	l.entries = slices.Grow(l.entries, len(list))
	i := 0
	for table := range parent.Get(key).Children() {
		entry, fields := itemtable.Entry[T]{Item: list[i]}, itemtable.FieldsOf(list[i])
		if i++; inc != nil {
			if entry.FileID = inc.id; *fields.Group == "" {
				*fields.Group = inc.group
			}
		}
		l.entries = append(l.entries, entry)
		*fields.Serial = uint64(len(l.entries))
		if earlier, repeated := l.ids[*fields.ID]; repeated {
			f.report(table.Get("id"), "id", fmt.Sprintf("%q is repeated: it is already the id of the %s at %s:%d",
				*fields.ID, key, earlier.file.name, earlier.table.Get("id").Line()))
		} else if *fields.ID != "" {
			l.ids[*fields.ID] = itemSource{f, table}
		}
		check(table, entry.Item)
	}
}
