package outliner

import (
	"maps"
	"slices"
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/worldcheck"
	"example.com/planetview/ui/internal/brushinfo"
)

// row is a line of the list: a brush, a group's header, or a collapsible run of strokes.
type row struct {
	kind    rowKind
	depth   int
	group   string
	brushes []*brushes.Brush // topmost first
}

type rowKind uint8

const (
	brushRow rowKind = iota
	groupRow
	strokesRow
)

// key identifies a run of strokes by its oldest, so that the run stays expanded as more are drawn.
func (r row) key() uint64 { return r.brushes[len(r.brushes)-1].Serial }

// kinds are the choices of the kind filter, each with its test.
var kinds = []struct {
	name string
	has  func(*brushes.Brush) bool
}{
	{"all", func(*brushes.Brush) bool { return true }},
	{"stamps", func(b *brushes.Brush) bool { return b.At != nil }},
	{"splines", func(b *brushes.Brush) bool { return b.At == nil && !b.Accumulate }},
	{"strokes", brushinfo.IsStroke},
	{"height", func(b *brushes.Brush) bool {
		return len(b.Layers) > 0 ||
			b.AffectHeight && !b.Operation.IsFilter() && !brushinfo.HasOperation(b, brushes.Land, brushes.Sea, brushes.Cutout, brushes.Fill)
	}},
	{"land_and_sea", func(b *brushes.Brush) bool { return brushinfo.HasOperation(b, brushes.Land, brushes.Sea) }},
	{"water", worldcheck.LaysWater},
	{"biome", func(b *brushes.Brush) bool { return b.Biome != "" }},
	{"climate", (*brushes.Brush).ChangesClimate},
	{"color", func(b *brushes.Brush) bool { return b.Color != brushes.Color{} }},
	{"cutouts", func(b *brushes.Brush) bool { return brushinfo.HasOperation(b, brushes.Cutout, brushes.Fill) }},
	{"filters", func(b *brushes.Brush) bool { return b.AffectHeight && b.Operation.IsFilter() }},
	{"hidden", func(b *brushes.Brush) bool { return !b.Enabled }},
	{"locked", func(b *brushes.Brush) bool { return b.Locked }},
}

// listFilter is the search, the kind filter, and which rows are collapsed.
type listFilter struct {
	search    string
	kind      int
	collapsed map[string]bool // groups
	expanded  map[uint64]bool // runs of strokes, by key
}

func (v *listFilter) filtering() bool { return v.kind != 0 || strings.TrimSpace(v.search) != "" }

// matcher returns the test of the search and the filter. Every word must be somewhere in a brush's title, group, id,
// biome or image.
func (v *listFilter) matcher() func(*brushes.Brush) bool {
	words, has := strings.Fields(strings.ToLower(v.search)), kinds[v.kind].has
	return func(b *brushes.Brush) bool {
		if !has(b) || len(words) == 0 {
			return has(b)
		}
		text := strings.ToLower(brushinfo.Title(b) + " " + b.Group + " " + b.ID + " " + b.Biome + " " + b.Texture)
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
}

// rows appends the lines for brushes given in order of application: those that are in no group, and then the groups
// by name. The brush that applies last stands at the top. The empty groups get a header too.
func (v *listFilter) rows(rows []row, all []*brushes.Brush, empty []string) []row {
	members, matches := map[string][]*brushes.Brush{}, v.matcher()
	var ungrouped []*brushes.Brush
	for _, b := range slices.Backward(all) {
		switch {
		case !matches(b):
		case b.Group == "":
			ungrouped = append(ungrouped, b)
		default:
			members[b.Group] = append(members[b.Group], b)
		}
	}
	for _, name := range empty {
		if _, known := members[name]; !known && name != "" && !v.filtering() {
			members[name] = nil
		}
	}
	rows = v.appendBrushes(rows, ungrouped, 0)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		rows = append(rows, row{kind: groupRow, group: name, brushes: members[name]})
		if !v.collapsed[name] || v.filtering() {
			rows = v.appendBrushes(rows, members[name], 1)
		}
	}
	return rows
}

// sameRun reports whether two brushes are strokes that share a row: both sculpt, or both have the same title.
func sameRun(a, b *brushes.Brush) bool {
	return brushinfo.IsStroke(a) && brushinfo.IsStroke(b) && (sculpts(a) && sculpts(b) || brushinfo.Title(a) == brushinfo.Title(b))
}

func sculpts(b *brushes.Brush) bool {
	return b.AffectHeight && !brushinfo.HasOperation(b, brushes.Cutout, brushes.Fill)
}

func (v *listFilter) appendBrushes(rows []row, list []*brushes.Brush, depth int) []row {
	for len(list) > 0 {
		n := 1
		for n < len(list) && !v.filtering() && sameRun(list[0], list[n]) {
			n++
		}
		run, indent := row{strokesRow, depth, list[0].Group, list[:n]}, depth
		if n > 1 {
			rows, indent = append(rows, run), depth+1
		}
		for i := 0; i < n && (n == 1 || v.expanded[run.key()]); i++ {
			rows = append(rows, row{brushRow, indent, run.group, list[i : i+1]})
		}
		list = list[n:]
	}
	return rows
}
