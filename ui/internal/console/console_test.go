package console

import (
	"fmt"
	"strings"
	"testing"

	"example.com/planetview/ui/internal/style"
)

func TestEnterRunsOnlyWhatIsFinished(t *testing.T) {
	for text, want := range map[string]bool{
		"1 + 1":                         false,
		"for i in range(3): print(i)":   false,
		"for i in range(3):":            true,
		"for i in range(3):  # thrice":  true,
		"if x:\n    print(x)":           true,
		"if x:\n    print(x)\n    ":     false,
		"add_brush(at=[1, 2],":          true,
		"add_brush(at=[1, 2],\n  id=1)": false,
		"d = {'a':\n 1}":                false,
		`print("(:")`:                   false,
		`print("\"(")  # (`:             false,
		"print((\n":                     false,
	} {
		if isIncomplete(text) != want {
			t.Errorf("unfinished(%q) is %v", text, !want)
		}
	}
}

func TestTheLogKeepsItsNewestLines(t *testing.T) {
	var l log
	for i := range 3 * maxLines {
		l.add(fmt.Sprint(i), style.Text)
	}
	l.add(strings.Repeat("é", 1<<20), style.Text)
	if text := l.text(); len(l.lines) != maxLines || !strings.Contains(text, fmt.Sprint(3*maxLines-1, "\né")) || len(text) > 5*maxLines+2*maxLineBytes {
		t.Errorf("%d lines of %d bytes", len(l.lines), len(text))
	}
}

func TestWrappingLosesNothing(t *testing.T) {
	const text = "naïve words wrap at spaces butaverylongwordiscutwhereitmustbe"
	var l log
	l.add(text, style.Text)
	l.wrap(14)
	var joined string
	for _, row := range l.rows {
		if joined += row.text; len([]rune(row.text)) > 14 {
			t.Errorf("%q is too long", row.text)
		}
	}
	if joined != text || l.rows[0].text != "naïve words " {
		t.Errorf("got %v", l.rows)
	}
}
