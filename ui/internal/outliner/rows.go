package outliner

import (
	"maps"
	"slices"
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/app/worldcheck"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/propinfo"
)

// row is a line of the list: a brush, a prop, a group's header, or a collapsible run of strokes.
type row struct {
	kind    rowKind
	depth   int
	group   string
	brushes []*brushes.Brush  // topmost first
	props   project.PropTable // of a header, or of a propsRow
	prop    *terrain.Prop     // of a propRow
}

type rowKind uint8

const (
	brushRow rowKind = iota
	groupRow
	strokesRow
	propRow
	propsRow // stands for a propRow for each of its props; see rowList
)

// key identifies a run of strokes by its oldest, so that the run stays expanded as more are drawn.
func (r row) key() uint64 { return r.brushes[len(r.brushes)-1].Serial }

// kinds are the choices of the kind filter, each with its test for brushes.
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
	{"props", func(*brushes.Brush) bool { return false }},
}

// propKinds has the tests of the kinds that props can be.
var propKinds = map[string]func(*terrain.Prop) bool{
	"all":    func(*terrain.Prop) bool { return true },
	"props":  func(*terrain.Prop) bool { return true },
	"hidden": func(p *terrain.Prop) bool { return !p.Enabled },
	"locked": func(p *terrain.Prop) bool { return p.Locked },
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
		return hasWords(words, brushinfo.Title(b), b.Group, b.ID, b.Biome, b.Texture)
	}
}

func hasWords(words []string, texts ...string) bool {
	text := strings.ToLower(strings.Join(texts, " "))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

// matchingProps applies the search and the filter to props. It looks at each only if either can leave some out.
func (v *listFilter) matchingProps(all project.PropTable) project.PropTable {
	kind, words := kinds[v.kind].name, strings.Fields(strings.ToLower(v.search))
	switch has := propKinds[kind]; {
	case has == nil:
		return project.PropTable{}
	case len(words) == 0 && (kind == "all" || kind == "props"):
		return all
	default:
		return all.Where(func(p *terrain.Prop) bool {
			return has(p) && (len(words) == 0 || hasWords(words, propinfo.Title(p), p.Group, p.ID, p.Mesh, p.Asset))
		})
	}
}

// rows appends the lines for brushes given in order of application: those that are in no group, and then the groups
// by name. The brush that applies last stands at the top, and props follow the brushes. The empty
// groups get a header too.
func (v *listFilter) rows(rows []row, all []*brushes.Brush, props map[string]project.PropTable, empty []string) []row {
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
	matching := map[string]project.PropTable{}
	for name, table := range props {
		if matching[name] = v.matchingProps(table); name != "" && members[name] == nil && matching[name].Len() > 0 {
			members[name] = nil
		}
	}
	rows = appendProps(v.appendBrushes(rows, ungrouped, 0), matching[""], "", 0)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		rows = append(rows, row{kind: groupRow, group: name, brushes: members[name], props: matching[name]})
		if !v.collapsed[name] || v.filtering() {
			rows = appendProps(v.appendBrushes(rows, members[name], 1), matching[name], name, 1)
		}
	}
	return rows
}

func appendProps(rows []row, props project.PropTable, group string, depth int) []row {
	if props.Len() == 0 {
		return rows
	}
	return append(rows, row{kind: propsRow, depth: depth, group: group, props: props})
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
		run, indent := row{kind: strokesRow, depth: depth, group: list[0].Group, brushes: list[:n]}, depth
		if n > 1 {
			rows, indent = append(rows, run), depth+1
		}
		for i := 0; i < n && (n == 1 || v.expanded[run.key()]); i++ {
			rows = append(rows, row{kind: brushRow, depth: indent, group: run.group, brushes: list[i : i+1]})
		}
		list = list[n:]
	}
	return rows
}
