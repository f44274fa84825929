package codec

import (
	"bytes"
	"reflect"
	"slices"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/toml/syntax"
)

// Patch takes a tree that decodes to before, and returns its text changed so that it decodes to after. Comments, order
// and spelling stay wherever the settings do.
func Patch[T any](tree *syntax.Tree, before, after *T) []byte {
	p := &patcher{tree: tree}
	p.table(tree.Root(), scope{host: tree.Root()}, reflect.ValueOf(before).Elem(), reflect.ValueOf(after).Elem())
	return p.apply(syntax.Span{End: len(tree.Source())}, p.splices)
}

type patcher struct {
	tree    *syntax.Tree
	splices []splice
}

// scope says how a table's keys are spelled in full.
type scope struct {
	host   syntax.Node // the nearest table round it that has a header or braces, or itself
	prefix string      // the dotted keys from there, such as "filter."
	path   string      // the keys from the root, for headers
}

func (c scope) inner(n syntax.Node, key string) scope {
	if n.Style() == syntax.Dotted {
		return scope{c.host, c.prefix + key + ".", join(c.path, key)}
	}
	return scope{host: n, path: join(c.path, key)}
}

// table patches a table in place. It returns false, having changed nothing, where the table's style leaves no way to;
// the caller then writes it anew.
func (p *patcher) table(n syntax.Node, c scope, from, to reflect.Value) bool {
	mark := len(p.splices)
	settings := setting.Of(to.Type())
	for i := range settings {
		s := &settings[i]
		was, now := from.Field(s.Index), to.Field(s.Index)
		if !setting.EqualValues(was, now) && !p.entry(n, c, s, was, now) {
			p.splices = p.splices[:mark]
			return false
		}
	}
	return true
}

// entry patches, adds or removes one key of a table. It returns false if the table's style does not allow that.
func (p *patcher) entry(table syntax.Node, c scope, s *setting.Setting, was, now reflect.Value) bool {
	if s.Key == embeddedKey {
		return p.table(table, c, was, now)
	}
	child := table.Get(s.Key)
	absent := now.Kind() == reflect.Pointer && now.IsNil() || setting.Indirect(now).Kind() == reflect.Slice && setting.Indirect(now).Len() == 0 ||
		now.Kind() == reflect.String && now.Len() == 0 && s.Default == ""
	if child.Exists() && !absent && p.value(child, c.inner(child, s.Key), s, was, now) {
		return true
	}
	if table.Style() == syntax.Implied || child.Exists() && table.Style() != syntax.Header {
		return false
	}
	if child.Exists() {
		p.remove(child)
	}
	switch {
	case absent:
	case c.host.Style() == syntax.Inline:
		if c.host.Len() == 0 {
			return false
		}
		end := lastKey(c.host).Entry().End
		p.replace(syntax.Span{Start: end, End: end}, appendEntry([]byte(", "+c.prefix), s, now, false))
	case hasHeaders(s):
		all, _ := p.extent(c.host)
		for i := range now.Len() {
			p.insert(all.End, newSection, appendSection(nil, join(c.path, s.Key), now.Index(i)))
		}
	default:
		last := lastKey(table).Entry()
		line := appendEntry(append(p.indent(last.Start), c.prefix...), s, now, true)
		p.insert(p.tree.Lines(last).End, newLines, append(line, '\n'))
	}
	return true
}

// value patches a node that is there. It can fail only for a table that is dotted or implied.
func (p *patcher) value(n syntax.Node, c scope, s *setting.Setting, was, now reflect.Value) bool {
	was, now = setting.Indirect(was), setting.Indirect(now)
	done := false
	switch {
	case now.Kind() == reflect.Struct:
		done = p.table(n, c, was, now)
	case n.Kind() != syntax.Array:
	case n.Style() == syntax.Header:
		p.sections(slices.Collect(n.Children()), c.path, was, now)
		done = true
	case n.Len() == was.Len():
		done = p.elements(slices.Collect(n.Children()), s, was, now)
	}
	if !done && n.Style() == syntax.Inline {
		lines := p.tree.Lines(n.Value())
		first, _ := p.line(n.Value().Start)
		p.replace(n.Value(), appendValue(nil, s, now, lines != first))
		return true
	}
	return done
}

// sections patches an array of tables with headers.
func (p *patcher) sections(nodes []syntax.Node, path string, was, now reflect.Value) {
	origins, stays := match(was, now)
	kept := make([]bool, len(nodes))
	// New sections go after the last one that stays, or else before the first.
	first, _ := p.extent(nodes[0])
	offset, after := first.Start, syntax.Node{}
	for i, origin := range origins {
		element := reflect.Indirect(now.Index(i))
		if stays[i] {
			kept[origin], after = true, nodes[origin]
			if !setting.EqualValues(was.Index(origin), now.Index(i)) {
				p.table(after, scope{host: after, path: path}, reflect.Indirect(was.Index(origin)), element)
			}
			continue
		}
		if after.Exists() {
			all, _ := p.extent(after)
			offset, after = all.End, syntax.Node{}
		}
		var text []byte
		if origin >= 0 {
			text = p.movedSection(nodes[origin], path, reflect.Indirect(was.Index(origin)), element)
		}
		if text == nil {
			text = appendSection(nil, path, element)
		}
		p.insert(offset, newSection, text)
	}
	for i, n := range nodes {
		if !kept[i] {
			p.remove(n)
		}
	}
}

// movedSection returns the patched text of a section that moves, comments and all, or nil if other tables lie within it.
func (p *patcher) movedSection(n syntax.Node, path string, was, now reflect.Value) []byte {
	all, contiguous := p.extent(n)
	if !contiguous {
		return nil
	}
	inner := &patcher{tree: p.tree}
	inner.table(n, scope{host: n, path: path}, was, now)
	text := bytes.ReplaceAll(p.apply(all, inner.splices), []byte(p.tree.Newline()), []byte("\n"))
	return slices.Concat([]byte("\n"), bytes.Trim(text, "\n"), []byte("\n"))
}

// elements patches an inline array. Elements can come and go only if each has lines of its own, and a comma.
func (p *patcher) elements(nodes []syntax.Node, s *setting.Setting, was, now reflect.Value) bool {
	change := func(origin, i int) {
		if n := nodes[origin]; !setting.EqualValues(was.Index(origin), now.Index(i)) {
			p.value(n, scope{host: n}, s, was.Index(origin), now.Index(i))
		}
	}
	if was.Len() == now.Len() && !hasHeaders(s) {
		for i := range nodes {
			change(i, i)
		}
		return true
	}
	origins, stays := match(was, now)
	reshaped := was.Len() != now.Len() || slices.Contains(stays, false)
	if reshaped && (len(nodes) == 0 || slices.ContainsFunc(nodes, p.sharesLines)) {
		return false
	}
	kept := make([]bool, len(nodes))
	offset, indent := p.tree.Lines(nodes[0].Value()).Start, p.indent(nodes[0].Value().Start)
	for i, origin := range origins {
		if !stays[i] {
			p.insert(offset, newLines, append(appendValue(slices.Clone(indent), s, now.Index(i), false), ",\n"...))
			continue
		}
		change(origin, i)
		if kept[origin] = true; reshaped {
			offset = p.tree.Lines(nodes[origin].Value()).End
		}
	}
	for i, n := range nodes {
		if !kept[i] {
			p.replace(p.tree.Lines(n.Value()), nil)
		}
	}
	return true
}

// sharesLines reports whether an array element has other text on its lines, or lacks a trailing comma.
func (p *patcher) sharesLines(n syntax.Node) bool {
	source, value, lines := p.tree.Source(), n.Value(), p.tree.Lines(n.Value())
	rest, comma := bytes.CutPrefix(bytes.TrimSpace(source[value.End:lines.End]), []byte(","))
	rest = bytes.TrimSpace(rest)
	return !comma || len(rest) > 0 && rest[0] != '#' || len(bytes.TrimSpace(source[lines.Start:value.Start])) > 0
}
