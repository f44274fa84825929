package codec

import (
	"bytes"
	"cmp"
	"slices"

	"example.com/planetview/internal/format/toml/syntax"
)

// spliceKind orders the splices that start at one offset. New keys come before new sections, or they would belong to
// the new section.
type spliceKind uint8

const (
	newLines spliceKind = iota
	newSection
	replacement
)

// splice puts text, whose lines end in \n, in place of a span of the source.
type splice struct {
	syntax.Span
	kind spliceKind
	text []byte
}

func (p *patcher) replace(s syntax.Span, text []byte) {
	p.splices = append(p.splices, splice{s, replacement, text})
}

func (p *patcher) insert(offset int, kind spliceKind, text []byte) {
	p.splices = append(p.splices, splice{syntax.Span{Start: offset, End: offset}, kind, text})
}

// apply returns a span of the source with the splices made.
func (p *patcher) apply(within syntax.Span, splices []splice) []byte {
	slices.SortStableFunc(splices, func(a, b splice) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.kind, b.kind))
	})
	source, newline := p.tree.Source(), []byte(p.tree.Newline())
	out, done := make([]byte, 0, within.End-within.Start+1024), within.Start
	for _, s := range splices {
		out = append(out, source[done:max(s.Start, done)]...)
		done = max(s.End, done)
		switch {
		case s.kind == replacement:
		case len(out) == 0:
			s.text = bytes.TrimPrefix(s.text, []byte("\n"))
		case !bytes.HasSuffix(out, newline[len(newline)-1:]):
			out = append(out, newline...)
		}
		if len(newline) > 1 || newline[0] != '\n' {
			s.text = bytes.ReplaceAll(s.text, []byte("\n"), newline)
		}
		out = append(out, s.text...)
	}
	return append(out, source[done:within.End]...)
}

// line returns the line that holds an offset, and its text without the spaces round it.
func (p *patcher) line(offset int) (syntax.Span, []byte) {
	s := p.tree.Lines(syntax.Span{Start: offset, End: offset})
	return s, bytes.TrimSpace(p.tree.Source()[s.Start:s.End])
}

// indent returns the spaces that open the line which holds an offset.
func (p *patcher) indent(offset int) []byte {
	s, _ := p.line(offset)
	text := p.tree.Source()[s.Start:s.End]
	return slices.Clone(text[:len(text)-len(bytes.TrimLeft(text, " \t"))])
}

// lastKey returns the last key = value that a table has in its own section, or else the table.
func lastKey(table syntax.Node) syntax.Node {
	last := table
	for child := range table.Children() {
		if child.Style() == syntax.Dotted {
			child = lastKey(child)
		}
		if child.Style() == syntax.Inline && (last == table || child.Entry().Start > last.Entry().Start) {
			last = child
		}
	}
	return last
}

// section returns a header's lines and its keys', with the comments that touch them above and below. A comment that
// opens the file belongs to the file.
func (p *patcher) section(table syntax.Node) syntax.Span {
	if table == p.tree.Root() {
		return syntax.Span{Start: len(p.tree.Source()), End: len(p.tree.Source())}
	}
	s := p.tree.Lines(syntax.Span{Start: table.Entry().Start, End: lastKey(table).Entry().End})
	for start := s.Start; start > 0; {
		above, text := p.line(start - 1)
		if start = above.Start; !isComment(text) {
			if s.Start = above.End; len(text) == 0 {
				s.Start = above.Start
			}
			break
		}
	}
	for end := s.End; ; {
		below, text := p.line(end)
		if len(text) == 0 {
			s.End = end
		}
		if end = below.End; !isComment(text) {
			return s
		}
	}
}

// isComment reports whether a trimmed line is a comment. A line with triple quotes is not: it may end a multi-line
// string.
func isComment(line []byte) bool {
	return bytes.HasPrefix(line, []byte("#")) && !bytes.Contains(line, []byte(`"""`)) && !bytes.Contains(line, []byte("'''"))
}

// lineSpans yields the runs of whole lines that a node occupies.
func (p *patcher) lineSpans(n syntax.Node, yield func(syntax.Span)) {
	headed := n.Style() == syntax.Header && n.Kind() == syntax.Table
	switch {
	case n.Style() == syntax.Inline:
		yield(p.tree.Lines(n.Entry()))
		return
	case headed:
		yield(p.section(n))
	}
	for child := range n.Children() {
		if !headed || child.Style() != syntax.Inline {
			p.lineSpans(child, yield)
		}
	}
}

// extent returns the span from a node's first line to its last, and whether only blank lines and comments lie between
// its pieces.
func (p *patcher) extent(n syntax.Node) (all syntax.Span, contiguous bool) {
	var lineSpans []syntax.Span
	p.lineSpans(n, func(s syntax.Span) { lineSpans = append(lineSpans, s) })
	slices.SortFunc(lineSpans, func(a, b syntax.Span) int { return cmp.Compare(a.Start, b.Start) })
	all, contiguous = lineSpans[0], true
	for _, s := range lineSpans[1:] {
		for contiguous && all.End < s.Start {
			line, text := p.line(all.End)
			all.End, contiguous = line.End, len(text) == 0 || isComment(text)
		}
		all.End = max(all.End, s.End)
	}
	return all, contiguous
}

func (p *patcher) remove(n syntax.Node) {
	p.lineSpans(n, func(s syntax.Span) { p.replace(s, nil) })
}
