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
	bom           string // the byte-order mark, as stored
	trailer       string // end-of-file marks and padding, as UTF-8
	utf16Order    binary.ByteOrder
	isWindows1252 bool // Windows-1252
}

// windows1252 holds the characters of bytes 0x80 to 0x9f, where it differs from Latin-1.
var windows1252 = []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ")

// Decode returns a file's text as UTF-8, and how to store it the same way again.
func Decode(data []byte) ([]byte, Encoding) {
	e := detectEncoding(data)
	text := data[len(e.bom):]
	switch {
	case e.utf16Order != nil:
		units := make([]uint16, len(text)/2)
		for i := range units {
			units[i] = e.utf16Order.Uint16(text[2*i:])
		}
		text = []byte(string(utf16.Decode(units)))
	case e.bom == "" && !utf8.Valid(text):
		e.isWindows1252, text = true, nil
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

// detectEncoding tells UTF-16 from UTF-8 by a file's first bytes.
func detectEncoding(head []byte) Encoding {
	switch {
	case bytes.HasPrefix(head, []byte("\xef\xbb\xbf")):
		return Encoding{bom: "\xef\xbb\xbf"}
	case bytes.HasPrefix(head, []byte("\xff\xfe")):
		return Encoding{bom: "\xff\xfe", utf16Order: binary.LittleEndian}
	case bytes.HasPrefix(head, []byte("\xfe\xff")):
		return Encoding{bom: "\xfe\xff", utf16Order: binary.BigEndian}
	case len(head) >= 2 && head[0] != 0 && head[1] == 0:
		return Encoding{utf16Order: binary.LittleEndian}
	case len(head) >= 2 && head[0] == 0 && head[1] != 0:
		return Encoding{utf16Order: binary.BigEndian}
	}
	return Encoding{}
}

// Encode stores text. Text that Windows-1252 cannot hold, or that would not be read back as it, becomes UTF-8.
func (e Encoding) Encode(text []byte) []byte {
	if e == (Encoding{}) {
		return text
	}
	text = slices.Concat(text, []byte(e.trailer))
	data := []byte(e.bom)
	switch {
	case e.utf16Order != nil:
		for _, unit := range utf16.Encode(bytes.Runes(text)) {
			data = append(data, 0, 0)
			e.utf16Order.PutUint16(data[len(data)-2:], unit)
		}
		return data
	case e.isWindows1252:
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
