package outliner

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/terrain"
)

// list makes brushes of words such as "hill", "~dab" (a stroke) and "North/hill".
func list(words ...string) (all []*brushes.Brush) {
	for i, word := range words {
		b := brushes.New()
		if group, name, grouped := strings.Cut(word, "/"); grouped {
			b.Group, word = group, name
		}
		b.Name, b.Accumulate = strings.CutPrefix(word, "~")
		if b.Serial, b.At = uint64(i+1), new(terrain.Place); b.Accumulate {
			b.At, b.Path = nil, make([]brushes.PathPoint, 1)
		}
		all = append(all, &b)
	}
	return all
}

func TestRows(t *testing.T) {
	all := list("hill", "~a", "North/~b", "~c", "North/Peak", "lake", "~d")
	for name, c := range map[string]struct {
		view listFilter
		want []string
	}{
		"plain":    {listFilter{}, []string{"d", "lake", "2 strokes", "hill", "Empty/", "North/", " Peak", " b"}},
		"unfolded": {listFilter{expanded: map[uint64]bool{2: true}}, []string{"d", "lake", "2 strokes", " c", " a", "hill", "Empty/", "North/", " Peak", " b"}},
		"folded":   {listFilter{collapsed: map[string]bool{"North": true}}, []string{"d", "lake", "2 strokes", "hill", "Empty/", "North/"}},
		"search":   {listFilter{search: "pea nor", collapsed: map[string]bool{"North": true}}, []string{"North/", " Peak"}},
		"strokes":  {listFilter{kind: 3}, []string{"d", "c", "a", "North/", " b"}},
	} {
		var got []string
		for _, r := range c.view.rows(nil, all, nil, []string{"", "Empty"}) {
			var text string
			switch r.kind {
			case groupRow:
				text = r.group + "/"
			case strokesRow:
				text = fmt.Sprint(len(r.brushes), " strokes")
			default:
				text = r.brushes[0].Name
			}
			got = append(got, strings.Repeat(" ", r.depth)+text)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}

func TestStrokesOfDifferentKindsFormSeparateRuns(t *testing.T) {
	all := list("~", "~", "~", "~", "~")
	all[1].Operation, all[4].Operation = brushes.Smooth, brushes.Cutout
	for _, b := range all[2:4] {
		b.AffectHeight, b.Biome = false, "Desert"
	}
	var sizes []int
	for _, r := range new(listFilter).rows(nil, all, nil, nil) {
		sizes = append(sizes, len(r.brushes))
	}
	if want := []int{1, 2, 2}; !slices.Equal(sizes, want) {
		t.Errorf("a cut, two of paint and two of sculpting make rows of %v, want %v", sizes, want)
	}
}

// BenchmarkRows is what an edit or a key of a search costs the list. A frame without either makes no rows.
func BenchmarkRows(b *testing.B) {
	words := make([]string, 100_000)
	for i := range words {
		words[i] = fmt.Sprint("Area ", i%20, "/Stone ", i)
	}
	all := list(words...)
	for _, search := range []string{"", "stone 77"} {
		b.Run("search="+search, func(b *testing.B) {
			var rows []row
			for b.Loop() {
				rows = (&listFilter{search: search}).rows(rows[:0], all, nil, nil)
			}
		})
	}
}

func TestPropsTakeOneStoredRowForEachGroup(t *testing.T) {
	doc, err := project.New("blank", project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var rocks project.Items
	for i := range 1000 {
		rocks.Props = append(rocks.Props, &terrain.Prop{Name: fmt.Sprint("rock ", i), ID: fmt.Sprint(i), Mesh: "builtin:rock", Scale: 1})
	}
	if _, err := doc.Planets()[0].AddItems("Add", rocks); err != nil {
		t.Fatal(err)
	}
	props := doc.Planets()[0].Props()
	var l rowList
	l.set(new(listFilter).rows(nil, list("hill", "South/lake"), map[string]project.PropTable{"North": props}, nil))
	if len(l.stored) != 5 || l.lines != 1004 || l.at(2).prop.Name != "rock 999" || l.at(1003).brushes[0].Name != "lake" {
		t.Fatalf("%d rows stand for %d lines", len(l.stored), l.lines)
	}
	for line := range l.lines {
		if found := l.lineOf(l.at(line)); found != line {
			t.Fatalf("the row of line %d is found on line %d", line, found)
		}
	}
	l.set((&listFilter{search: "rock 77"}).rows(nil, list("hill"), map[string]project.PropTable{"North": props}, nil))
	if l.lines != 1+19 {
		t.Errorf("the search leaves %d lines", l.lines)
	}
}
