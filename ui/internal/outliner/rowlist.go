package outliner

import (
	"slices"

	"example.com/planetview/brushes"
)

// rowList is the lines of the list. It stores one row for all the props of a group, and makes a prop's own when that is
// asked for, so its size does not grow with theirs.
type rowList struct {
	stored []row
	starts []int // the first line of each stored row
	lines  int
}

func (l *rowList) set(rows []row) {
	l.stored, l.starts, l.lines = rows, l.starts[:0], 0
	for _, r := range rows {
		if l.starts = append(l.starts, l.lines); r.kind == propsRow {
			l.lines += r.props.Len()
		} else {
			l.lines++
		}
	}
}

// at returns the row on a line, which is never a propsRow. The newest prop is at the top, as the newest brush is.
func (l *rowList) at(line int) row {
	i, found := slices.BinarySearch(l.starts, line)
	if !found {
		i--
	}
	r := l.stored[i]
	if r.kind == propsRow {
		return row{kind: propRow, depth: r.depth, group: r.group, prop: r.props.At(r.props.Len() - 1 - (line - l.starts[i]))}
	}
	return r
}

// lineOf returns the line of a group's header, or of the row that shows a brush or a prop, or −1.
func (l *rowList) lineOf(wanted row) int {
	for i, r := range l.stored {
		switch {
		case wanted.kind == propRow:
			if serial := wanted.prop.Serial; r.kind == propsRow && r.props.Get(serial).Item != nil {
				return l.starts[i] + r.props.Len() - 1 - r.props.Index(serial)
			}
		case wanted.kind == groupRow:
			if r.kind == groupRow && r.group == wanted.group {
				return l.starts[i]
			}
		case r.kind == groupRow, r.kind == strokesRow && i+1 < len(l.stored) && l.stored[i+1].depth > r.depth: // its own row follows
		case slices.ContainsFunc(r.brushes, func(b *brushes.Brush) bool { return b.Serial == wanted.key() }):
			return l.starts[i]
		}
	}
	return -1
}
