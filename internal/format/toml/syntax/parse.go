package syntax

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// The limits on a text.
const (
	MaxDepth   = 32
	MaxEntries = 1_000_000 // of one list

	maxKeys        = 1000       // of one table, far more than any has settings
	maxValuesInOne = 10_000_000 // the parser holds all of one key = value at once
	maxErrors      = 100
)

type builder struct {
	*Tree
	parser  unstable.Parser
	base    int // where the parser's input starts in the text
	section uint32
	depth   int // of the section
}

// Parse reads UTF-8 text. After a faulty line it goes on with the next, so that one pass finds them all.
func Parse(source []byte) (*Tree, []Error) {
	text, err := prescan(source)
	b := &builder{Tree: &Tree{source: source, text: text}}
	b.push(node{style: Header})
	if err != nil {
		return b.Tree, []Error{*err}
	}
	var found []Error
	for b.base < len(text) {
		b.parser.Reset(text[b.base:])
		for b.parser.NextExpression() {
			if err := b.expression(b.parser.Expression()); err != nil {
				if found = append(found, *err); err.Fatal || len(found) == maxErrors {
					found[len(found)-1].Fatal = true
					return b.Tree, found
				}
			}
		}
		var parserErr *unstable.ParserError
		if !errors.As(b.parser.Error(), &parserErr) {
			break
		}
		offset := min(max(cap(text)-cap(parserErr.Highlight), b.base), len(text)-1)
		if found = append(found, Error{offset, b.explain(offset, parserErr.Message), len(found) == maxErrors-1}); len(found) == maxErrors {
			break
		} else if headerStart.Match(text[b.Lines(Span{offset, offset}).Start:lineEnd(text, offset)]) {
			b.dropSection()
		}
		b.base = lineEnd(text, offset)
		for b.base < len(text) && !statementStart.Match(text[b.base:lineEnd(text, b.base)]) {
			b.base = lineEnd(text, b.base)
		}
	}
	return b.Tree, found
}

func (b *builder) push(n node) uint32 {
	if b.count%pageSize == 0 {
		b.pages = append(b.pages, new([pageSize]node))
	}
	*b.at(b.count) = n
	b.count++
	return b.count - 1
}

func (b *builder) add(parent uint32, n node) uint32 {
	i := b.push(n)
	if p := b.at(parent); p.first == 0 {
		p.first, p.last = i, i
	} else {
		b.at(p.last).next, p.last = i, i
	}
	return i
}

func (b *builder) rawSpan(n *unstable.Node) span {
	start := uint32(b.base) + n.Raw.Offset
	return span{start, start + n.Raw.Length}
}

// content returns the span of a key's or a string's data, which is stored apart if it had escapes.
func (b *builder) content(n *unstable.Node) span {
	raw := b.rawSpan(n)
	if i := bytes.Index(b.text[raw.start:raw.end], n.Data); i >= 0 {
		return span{raw.start + uint32(i), raw.start + uint32(i+len(n.Data))}
	}
	start := uint32(len(b.text) + len(b.unescaped))
	b.unescaped = append(b.unescaped, n.Data...)
	return span{start, start + uint32(len(n.Data))}
}

// find returns the table's entry for a key, or 0.
func (b *builder) find(table uint32, key *unstable.Node) (uint32, *Error) {
	keys := 0
	for i := b.at(table).first; i != 0; i = b.at(i).next {
		if k := b.at(i).key; int(k.end-k.start) == len(key.Data) && bytes.EqualFold(b.bytes(k), key.Data) {
			return i, nil
		}
		if keys++; keys > maxKeys {
			return 0, &Error{int(b.rawSpan(key).start), fmt.Sprintf("a table has more than the limit of %d keys", maxKeys), true}
		}
	}
	return 0, nil
}

func (b *builder) repeated(key *unstable.Node, earlier uint32) *Error {
	return &Error{int(b.rawSpan(key).start),
		fmt.Sprintf("%.60s: this key is repeated: it is already on line %d", strings.Map(printable, string(key.Data)), Node{b.Tree, earlier}.Line()), false}
}

// descend walks all but the last part of a key from a table, making the tables that are not there yet.
func (b *builder) descend(table uint32, keys unstable.Iterator, depth int, made Style) (uint32, *unstable.Node, int, *Error) {
	for keys.Next() {
		key := keys.Node()
		if depth++; depth > MaxDepth {
			return 0, nil, 0, tooDeep(int(b.rawSpan(key).start))
		}
		if keys.IsLast() {
			return table, key, depth, nil
		}
		child, err := b.find(table, key)
		if err != nil {
			return 0, nil, 0, err
		}
		switch n := b.at(child); {
		case child == 0:
			raw := b.rawSpan(key)
			child = b.add(table, node{key: b.content(key), value: raw, entryStart: raw.start, style: made})
		case n.style == Inline || made == Dotted && n.style != Dotted:
			return 0, nil, 0, b.repeated(key, child)
		case n.kind == Array:
			child = n.last
		}
		table = child
	}
	panic("syntax: a key has no parts")
}

func (b *builder) expression(e *unstable.Node) *Error {
	if e.Kind == unstable.KeyValue {
		return b.keyValue(b.section, e, b.depth)
	}
	err := b.header(e)
	if err != nil {
		b.dropSection()
	}
	return err
}

// dropSection sends the keys under an invalid header to a detached table, so that they cause no errors in the table
// before it.
func (b *builder) dropSection() { b.section = b.push(node{style: Header}) }

func (b *builder) header(e *unstable.Node) *Error {
	parent, key, depth, err := b.descend(0, e.Key(), 0, Implied)
	if err != nil {
		return err
	}
	existing, err := b.find(parent, key)
	if err != nil {
		return err
	}
	raw := b.rawSpan(key)
	header := node{value: raw, entryStart: raw.start, style: Header}
	named := header
	named.key = b.content(key)
	switch n := b.at(existing); {
	case e.Kind == unstable.Table && existing == 0:
		b.section = b.add(parent, named)
	case e.Kind == unstable.Table && n.style == Implied:
		n.style, n.value, n.entryStart, b.section = Header, raw, raw.start, existing
	case e.Kind == unstable.ArrayTable && (existing == 0 || n.kind == Array && n.style == Header):
		if existing == 0 {
			named.kind = Array
			existing = b.add(parent, named)
		}
		b.section = b.add(existing, header)
	default:
		return b.repeated(key, existing)
	}
	b.depth = depth
	return nil
}

func (b *builder) keyValue(table uint32, e *unstable.Node, depth int) *Error {
	table, key, depth, err := b.descend(table, e.Key(), depth, Dotted)
	if err != nil {
		return err
	}
	if existing, err := b.find(table, key); err != nil {
		return err
	} else if existing != 0 {
		return b.repeated(key, existing)
	}
	i := b.add(table, node{key: b.content(key), entryStart: b.rawSpan(e).start})
	return b.value(i, e.Value(), b.skipSeparators(b.rawSpan(key).end), depth)
}

// value fills in node i. The parser gives no range for arrays and inline tables, so it is worked out from start.
func (b *builder) value(i uint32, v *unstable.Node, start uint32, depth int) *Error {
	n := b.at(i)
	n.value = b.rawSpan(v)
	switch v.Kind {
	case unstable.String:
		content := b.content(v)
		n.kind, n.first, n.last = String, content.start, content.end
	case unstable.Integer, unstable.Float:
		n.kind = Number
	case unstable.Bool:
		n.kind = Bool
	case unstable.Array, unstable.InlineTable:
		end := start + 1
		if v.Kind == unstable.Array {
			n.kind = Array
		}
		for children := v.Children(); children.Next(); {
			var err *Error
			if child := children.Node(); v.Kind == unstable.Array {
				end = b.skipSeparators(end)
				element := b.add(i, node{entryStart: end})
				err = b.value(element, child, end, depth+1)
				end = b.at(element).value.end
			} else {
				err, end = b.keyValue(i, child, depth), b.rawSpan(child).end
			}
			if err != nil {
				return err
			}
		}
		n.value = span{start, b.skipSeparators(end) + 1}
	default:
		n.kind = Other
	}
	return nil
}

// skipSeparators passes the spaces, commas, equals signs and comments between two tokens.
func (b *builder) skipSeparators(i uint32) uint32 {
	for {
		switch b.text[i] {
		case ' ', '\t', '\r', '\n', ',', '=':
			i++
		case '#':
			i = uint32(lineEnd(b.text, int(i)))
		default:
			return i
		}
	}
}
