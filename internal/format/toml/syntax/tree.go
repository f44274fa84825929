// Package syntax parses TOML into a concrete syntax tree that records the byte span of each key and value. It accepts
// common typing mistakes and several text encodings, and reports every error in one pass.
package syntax

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Kind is the type of a node.
type Kind uint8

// The kinds. A date is Other.
const (
	Table Kind = iota
	Array
	String
	Number
	Bool
	Other
)

// Style is how a node is written.
type Style uint8

// The styles.
const (
	Inline  Style = iota // after an equals sign, or inside such a value
	Header               // under [a] or [[a]], or the root; an array of such tables too
	Dotted               // a in a.b = 1
	Implied              // a in [a.b]
)

// Span is a range of bytes of the text.
type Span struct{ Start, End int }

type span struct{ start, end uint32 }

// node holds no pointer, so that millions of them cost the garbage collector nothing.
type node struct {
	key, value  span
	entryStart  uint32 // where its key = value, or its header, starts
	first, last uint32 // its children; for a string, the span of its content
	next        uint32
	kind        Kind
	style       Style
}

const pageSize = 1 << 10

// Tree is a parsed text.
type Tree struct {
	source     []byte
	text       []byte // source after prescan's repairs, of the same length
	unescaped  []byte // spans past the end of text lie here
	pages      []*[pageSize]node
	count      uint32
	lineStarts []uint32
}

// Node is a table, an array or a value. The zero Node is absent, and has no children.
type Node struct {
	tree  *Tree
	index uint32
}

func (t *Tree) at(i uint32) *node { return &t.pages[i/pageSize][i%pageSize] }

func (t *Tree) bytes(s span) []byte {
	if n := uint32(len(t.text)); s.end > n {
		return t.unescaped[s.start-n : s.end-n]
	}
	return t.text[s.start:s.end]
}

// Root returns the top table.
func (t *Tree) Root() Node { return Node{t, 0} }

// Source returns the text as it was given.
func (t *Tree) Source() []byte { return t.source }

// Line returns the number of the line that holds an offset, counted from 1.
func (t *Tree) Line(offset int) int {
	if t.lineStarts == nil {
		t.lineStarts = make([]uint32, 0, bytes.Count(t.text, []byte("\n"))+1)
		for i := 0; i < len(t.text); i = lineEnd(t.text, i) {
			t.lineStarts = append(t.lineStarts, uint32(i))
		}
	}
	line, _ := slices.BinarySearch(t.lineStarts, uint32(offset+1))
	return max(line, 1)
}

// Lines widens a span to the whole lines that it touches.
func (t *Tree) Lines(s Span) Span {
	return Span{bytes.LastIndexByte(t.text[:s.Start], '\n') + 1, lineEnd(t.text, max(s.End-1, s.Start))}
}

// Newline returns the line end that the text uses.
func (t *Tree) Newline() string {
	switch end := lineEnd(t.text, 0); {
	case bytes.HasSuffix(t.source[:end], []byte("\r\n")):
		return "\r\n"
	case bytes.HasSuffix(t.source[:end], []byte("\r")):
		return "\r"
	}
	return "\n"
}

// Exists reports whether the node is there.
func (n Node) Exists() bool { return n.tree != nil }

// Kind returns the node's type.
func (n Node) Kind() Kind { return n.tree.at(n.index).kind }

// Style returns how the node is written.
func (n Node) Style() Style { return n.tree.at(n.index).style }

// Key returns the last part of the node's key, as typed but for quotes. An array's elements have none.
func (n Node) Key() []byte { return n.tree.bytes(n.tree.at(n.index).key) }

// Value returns where the value lies, or a table's header.
func (n Node) Value() Span {
	v := n.tree.at(n.index).value
	return Span{int(v.start), int(v.end)}
}

// Entry is Value with the key before it.
func (n Node) Entry() Span { return Span{int(n.tree.at(n.index).entryStart), n.Value().End} }

// Line returns the line on which the node starts.
func (n Node) Line() int { return n.tree.Line(n.Entry().Start) }

// Header returns the dotted name in the header that a table stands under or is implied by.
func (n Node) Header() string {
	end := n.Value().End
	start := n.tree.Lines(n.Value()).Start
	return strings.TrimLeft(string(n.tree.text[start:end]), "[ \t")
}

// Text returns a string's content, or any other value as it is written.
func (n Node) Text() []byte {
	v := n.tree.at(n.index)
	if v.kind == String {
		return n.tree.bytes(span{v.first, v.last})
	}
	return n.tree.bytes(v.value)
}

// HasStrayBackslash reports whether a string holds a backslash that begins no escape.
func (n Node) HasStrayBackslash() bool {
	s := n.Value()
	return bytes.Count(n.tree.source[s.Start:s.End], []byte(`\`)) != bytes.Count(n.tree.text[s.Start:s.End], []byte(`\`))
}

// Path returns a string read as a file's path: backslashes are slashes, even in "stamps\ridge.png", where TOML sees
// a carriage return. Only \" and \u0000 stay escapes.
func (n Node) Path() string {
	raw := n.tree.bytes(n.tree.at(n.index).value)
	if raw[0] != '"' || bytes.HasPrefix(raw, []byte(`"""`)) {
		return strings.ReplaceAll(string(n.Text()), `\`, "/")
	}
	var path []byte
	for raw = raw[1 : len(raw)-1]; len(raw) > 0; {
		length := 1
		switch {
		case raw[0] != '\\':
			path = append(path, raw[0])
		case raw[1] == '"' || raw[1] == 'u' || raw[1] == 'U':
			length = escapeLength(raw)
			r, _, _, _ := strconv.UnquoteChar(string(raw[:length]), '"')
			path = append(path, string(r)...)
		case raw[1] == '\\':
			path, length = append(path, '/'), 2
		default:
			path = append(path, '/')
		}
		raw = raw[length:]
	}
	return string(path)
}

// Children yields a table's entries or an array's elements, in the order in which they first appear.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if !n.Exists() || n.Kind() > Array {
			return
		}
		for i := n.tree.at(n.index).first; i != 0 && yield(Node{n.tree, i}); {
			i = n.tree.at(i).next
		}
	}
}

// Len counts the children.
func (n Node) Len() (count int) {
	for range n.Children() {
		count++
	}
	return count
}

// Get returns a table's entry, whatever the case of its key.
func (n Node) Get(key string) Node {
	for child := range n.Children() {
		if k := child.Key(); len(k) == len(key) && strings.EqualFold(string(k), key) {
			return child
		}
	}
	return Node{}
}

// Nearest follows a path such as "biome[2].layer[0].gain" as far as the text has it.
func (n Node) Nearest(path string) Node {
	for step := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' || r == '[' }) {
		next := n.Get(step)
		if index, err := strconv.Atoi(strings.TrimSuffix(step, "]")); err == nil {
			for child := range n.Children() {
				if index--; index < 0 {
					next = child
					break
				}
			}
		}
		if !next.Exists() {
			break
		}
		n = next
	}
	return n
}
