package syntax

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// prescanner is a lexical pass before the parser. It refuses text that would take the parser too much memory. It also
// repairs, in a copy of the same length so that offsets stay valid, unambiguous mistakes that TOML forbids: True for
// true, no-break spaces, stray byte-order marks, CR line ends and backslashes in paths.
type prescanner struct {
	text   []byte
	copied bool
	// headers counts each [[header]] since the last one above it, by the number of dots in it.
	headers [4]map[string]*int
}

var keywords = [][]byte{[]byte("true"), []byte("false"), []byte("nan"), []byte("inf")}

func prescan(text []byte) ([]byte, *Error) {
	if i := bytes.IndexByte(text, 0); i >= 0 {
		return text, &Error{i, "this is not a text file", true}
	}
	m := &prescanner{text: text}
	if !bytes.Contains(text, []byte("\n")) && bytes.Contains(text, []byte("\r")) {
		m.text, m.copied = bytes.ReplaceAll(text, []byte("\r"), []byte("\n")), true
	}
	var entries [MaxDepth + 1]int // commas in each open bracket
	depth, values, dots := 0, 0, 0
	for i := 0; i < len(m.text); i++ {
		switch c := m.text[i]; c {
		case '#':
			i = lineEnd(m.text, i) - 1
			values, dots = values*min(depth, 1), 0
		case '\n':
			values, dots = values*min(depth, 1), 0
		case '"', '\'':
			i = m.skipString(i)
		case '[', '{':
			if depth++; depth > MaxDepth {
				return m.text, tooDeep(i)
			}
			if entries[depth] = 0; depth == 2 && m.text[i-1] == '[' {
				if err := m.countHeader(i + 1); err != nil {
					return m.text, err
				}
			}
		case ']', '}':
			depth = max(depth-1, 0)
		case '.':
			if dots++; dots > MaxDepth+1 && depth == 0 {
				return m.text, tooDeep(i)
			}
		case ',':
			entries[depth]++
			if values, dots = values+1, 0; depth > 0 && entries[depth] > MaxEntries {
				return m.text, tooLong(i)
			} else if values > maxValuesInOne {
				return m.text, &Error{i, fmt.Sprintf("one value holds more than the limit of %d numbers and keys", maxValuesInOne), true}
			}
		case 'T', 'F', 'N', 'I':
			m.lowerKeyword(i)
		case 0xc2:
			if bytes.HasPrefix(m.text[i:], []byte("\u00a0")) {
				m.set(i, "  ")
			}
		case 0xef:
			if bytes.HasPrefix(m.text[i:], []byte("\ufeff")) { // files joined end to end
				m.set(i, "   ")
			}
		}
	}
	return m.text, nil
}

// countHeader refuses too many tables of one name, which starts at i, long before they have all been parsed.
func (m *prescanner) countHeader(i int) *Error {
	const longestName = 64
	name, _, _ := bytes.Cut(m.text[i:min(i+longestName, len(m.text))], []byte("]"))
	level := bytes.Count(name, []byte("."))
	if level >= len(m.headers) {
		return nil
	}
	clear(m.headers[level+1:])
	count := m.headers[level][string(name)]
	if count == nil {
		if m.headers[level] == nil || len(m.headers[level]) > maxKeys {
			m.headers[level] = map[string]*int{}
		}
		count = new(0)
		m.headers[level][string(name)] = count
	}
	if *count++; *count > MaxEntries {
		return &Error{i, strings.Map(printable, string(name)) + ": there are more than the limit of " + listLimits, true}
	}
	return nil
}

func (m *prescanner) set(i int, replacement string) {
	if !m.copied {
		m.text, m.copied = slices.Clone(m.text), true
	}
	copy(m.text[i:], replacement)
}

// lowerKeyword turns True into true. Where that is the start of a key no harm is done, since keys have no case.
func (m *prescanner) lowerKeyword(i int) {
	if i > 0 && !bytes.ContainsAny(m.text[i-1:i], " \t\n=[,+-") {
		return
	}
	for _, word := range keywords {
		if end := i + len(word); end <= len(m.text) && bytes.EqualFold(m.text[i:end], word) {
			m.set(i, string(word))
		}
	}
}

// skipString returns the index of the last byte of the string that opens at start. A backslash that begins no escape,
// as in a Windows path, becomes a slash.
func (m *prescanner) skipString(start int) int {
	quote := m.text[start : start+1]
	if triple := m.text[start:min(start+3, len(m.text))]; bytes.Count(triple, quote) == 3 {
		quote = triple
	}
	for i := start + len(quote); i < len(m.text); i++ {
		switch c := m.text[i]; {
		case c == '\n' && len(quote) == 1:
			return i
		case c == quote[0] && bytes.HasPrefix(m.text[i:], quote):
			for i += len(quote); len(quote) == 3 && i < len(m.text) && m.text[i] == c; {
				i++
			}
			return i - 1
		case c == '\\' && quote[0] == '"':
			if len(quote) == 3 || escapeLength(m.text[i:]) > 0 {
				i++
			} else {
				m.set(i, "/")
			}
		}
	}
	return len(m.text)
}

// escapeLength returns the length of the escape that text starts with, or 0.
func escapeLength(text []byte) int {
	if len(text) < 2 {
		return 0
	}
	digits := 0
	switch text[1] {
	case 'b', 't', 'n', 'f', 'r', 'e', '"', '\\':
	case 'x':
		digits = 2
	case 'u':
		digits = 4
	case 'U':
		digits = 8
	default:
		return 0
	}
	if len(text) < 2+digits || len(bytes.Trim(text[2:2+digits], "0123456789abcdefABCDEF")) > 0 {
		return 0
	}
	return 2 + digits
}

// lineEnd returns the index just past the line that holds i.
func lineEnd(text []byte, i int) int {
	if n := bytes.IndexByte(text[i:], '\n'); n >= 0 {
		return i + n + 1
	}
	return len(text)
}
