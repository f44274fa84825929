package syntax

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
)

// Error is a place where the text is not TOML.
type Error struct {
	Offset  int
	Message string
	Fatal   bool // the rest of the text was not read
}

func tooDeep(offset int) *Error {
	return &Error{offset, fmt.Sprintf("tables and lists are nested past the limit of %d deep", MaxDepth), true}
}

const listLimits = "1,000,000 for a list (1,000,000 brushes a planet, 100,000 points a spline, 255 biomes, 64 planets)"

func tooLong(offset int) *Error {
	return &Error{offset, "a list is longer than the limit of " + listLimits, true}
}

var (
	statementStart = regexp.MustCompile(`^\s*(\[\[?[A-Za-z][\w.]*\]|[\w.]+\s*=)`)
	headerStart    = regexp.MustCompile(`^\s*\[\[?\s*[A-Za-z]`)
	// hints give advice for the commonest invalid lines.
	hints = []struct {
		line *regexp.Regexp
		hint string
	}{
		{regexp.MustCompile(`^(<<<<<<<|=======|>>>>>>>)`), "this is a merge conflict that has not been resolved"},
		{regexp.MustCompile("^```"), "this is a Markdown fence: delete the line"},
		{regexp.MustCompile(`^version https://git-lfs`), "this is a Git LFS pointer: run `git lfs pull`"},
		{regexp.MustCompile(`[“”‘’„]`), `write straight quotes (")`},
		{regexp.MustCompile(`[−–]\d`), "write a plain minus (-)"},
		{regexp.MustCompile(`=\s*[-+]?\d+,\d+\s*(#.*)?$`), "write a number with a decimal point and no commas, or a list in [brackets]"},
		{regexp.MustCompile(`[=,\[]\s*[-+]?\.\d|\d\.([^\d]|$)`), "write a digit on both sides of the decimal point"},
		{regexp.MustCompile(`=\s*[-+]?[\d.]+\s*[a-zA-Z°%]+\s*$`), "write the number without a unit: lengths are metres, angles degrees"},
		{regexp.MustCompile(`\\`), `write a path with / in place of \`},
		{regexp.MustCompile(`^[^"']*=\s*[A-Za-z][^"']*$`), `put text in "quotes"`},
	}
)

func (b *builder) explain(offset int, message string) string {
	lines := b.Lines(Span{offset, offset})
	line := bytes.TrimSpace(b.source[lines.Start:min(lines.End, lines.Start+400)])
	for _, h := range hints {
		if h.line.Match(line) {
			message = h.hint
			break
		}
	}
	return fmt.Sprintf("cannot read `%.80s`: %s", strings.Map(printable, string(line)), message)
}

func printable(r rune) rune {
	if r < ' ' || r >= 0x7f && r < 0xa0 {
		return ' '
	}
	return r
}
