package syntax

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

// Encoding is how a file stores its text. The zero value is plain UTF-8.
type Encoding struct {
	mark    string // the byte-order mark, as stored
	trailer string // end-of-file marks and padding, as UTF-8
	wide    binary.ByteOrder
	legacy  bool // Windows-1252
}

// windows1252 holds the characters of bytes 0x80 to 0x9f, where it differs from Latin-1.
var windows1252 = []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ")

// Decode returns a file's text as UTF-8, and how to store it the same way again.
func Decode(data []byte) ([]byte, Encoding) {
	e := sniff(data)
	text := data[len(e.mark):]
	switch {
	case e.wide != nil:
		units := make([]uint16, len(text)/2)
		for i := range units {
			units[i] = e.wide.Uint16(text[2*i:])
		}
		text = []byte(string(utf16.Decode(units)))
	case e.mark == "" && !utf8.Valid(text):
		e.legacy, text = true, nil
		for _, b := range data {
			r := rune(b)
			if b >= 0x80 && b < 0xa0 {
				r = windows1252[b-0x80]
			}
			text = utf8.AppendRune(text, r)
		}
	}
	trimmed := bytes.TrimRight(text, "\x00\x1a")
	if len(trimmed) == 0 {
		return text, e
	}
	e.trailer = string(text[len(trimmed):])
	return trimmed, e
}

// sniff tells UTF-16 from UTF-8 by a file's first bytes.
func sniff(head []byte) Encoding {
	switch {
	case bytes.HasPrefix(head, []byte("\xef\xbb\xbf")):
		return Encoding{mark: "\xef\xbb\xbf"}
	case bytes.HasPrefix(head, []byte("\xff\xfe")):
		return Encoding{mark: "\xff\xfe", wide: binary.LittleEndian}
	case bytes.HasPrefix(head, []byte("\xfe\xff")):
		return Encoding{mark: "\xfe\xff", wide: binary.BigEndian}
	case len(head) >= 2 && head[0] != 0 && head[1] == 0:
		return Encoding{wide: binary.LittleEndian}
	case len(head) >= 2 && head[0] == 0 && head[1] != 0:
		return Encoding{wide: binary.BigEndian}
	}
	return Encoding{}
}

// Encode stores text. Text that Windows-1252 cannot hold, or that would not be read back as it, becomes UTF-8.
func (e Encoding) Encode(text []byte) []byte {
	if e == (Encoding{}) {
		return text
	}
	text = slices.Concat(text, []byte(e.trailer))
	data := []byte(e.mark)
	switch {
	case e.wide != nil:
		for _, unit := range utf16.Encode(bytes.Runes(text)) {
			data = append(data, 0, 0)
			e.wide.PutUint16(data[len(data)-2:], unit)
		}
		return data
	case e.legacy:
		for _, r := range string(text) {
			if i := slices.Index(windows1252, r); i >= 0 {
				r = rune(0x80 + i)
			} else if r > 0xff || r >= 0x80 && r < 0xa0 {
				return text
			}
			data = append(data, byte(r))
		}
		if utf8.Valid(data) {
			return text
		}
		return data
	}
	return append(data, text...)
}
