package codec

import (
	"fmt"
	"math"
	"reflect"
	"strconv"

	"example.com/planetview/internal/base/setting"
)

// Encode returns the settings of v that differ from their defaults, as a whole file.
func Encode[T any](v *T) []byte {
	text := appendBody(nil, "", reflect.ValueOf(v).Elem())
	if len(text) > 0 && text[0] == '\n' {
		return text[1:]
	}
	return text
}

// hasHeaders reports whether a setting is best written as [[tables]] and not on one line.
func hasHeaders(s *setting.Setting) bool {
	return s.Type.Kind() == reflect.Slice && tableType(s.Type) != nil && s.Kind != "points" && s.Kind != "conditions"
}

func join(path, key string) string {
	if path == "" {
		return key
	}
	return path + "." + key
}

// shouldWrite reports whether a setting is written: if it differs from its default, is required, or is the name or kind
// that opens a table with a header.
func shouldWrite(s *setting.Setting, table reflect.Value, headed bool) bool {
	v := table.Field(s.Index)
	return s.Required || headed && s.Index == 0 && !v.IsZero() && v.Kind() != reflect.Slice ||
		!setting.EqualValues(v, setting.Defaults(table.Type()).Field(s.Index))
}

// appendBody writes what stands under the header of the table at path: its keys, then its lists of tables.
func appendBody(text []byte, path string, table reflect.Value) []byte {
	var lists []byte
	for s, owner := range fields(table) {
		if v := owner.Field(s.Index); hasHeaders(s) {
			for i := range v.Len() {
				lists = appendSection(lists, join(path, s.Key), v.Index(i))
			}
		} else if shouldWrite(s, owner, true) {
			text = append(appendEntry(text, s, v, true), '\n')
		}
	}
	text = append(text, lists...)
	return text
}

func appendSection(text []byte, path string, table reflect.Value) []byte {
	text = append(append(append(text, "\n[["...), path...), "]]\n"...)
	return appendBody(text, path, reflect.Indirect(table))
}

func appendEntry(text []byte, s *setting.Setting, v reflect.Value, multiline bool) []byte {
	return appendValue(append(append(text, s.Key...), " = "...), s, v, multiline)
}

// appendValue writes a value inline. If tall, a list of tables gets a line for each, so that diffs stay small.
func appendValue(text []byte, s *setting.Setting, v reflect.Value, multiline bool) []byte {
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.Struct:
		text = append(text, '{')
		separator, end := " ", "}"
		for s, owner := range fields(v) {
			if shouldWrite(s, owner, false) {
				text = appendEntry(append(text, separator...), s, owner.Field(s.Index), false)
				separator, end = ", ", " }"
			}
		}
		return append(text, end...)
	case reflect.Slice, reflect.Array:
		first, between, end := "", ", ", "]"
		if multiline && v.Len() > 0 && tableType(v.Type()) != nil {
			first, between, end = "\n  ", ",\n  ", ",\n]"
		}
		text = append(append(text, '['), first...)
		for i := range v.Len() {
			if i > 0 {
				text = append(text, between...)
			}
			text = appendValue(text, s, v.Index(i), false)
		}
		return append(text, end...)
	case reflect.String:
		return appendString(text, v.String(), s.Kind == "file")
	case reflect.Bool:
		return strconv.AppendBool(text, v.Bool())
	case reflect.Float64:
		if s.Kind == "interval" && v.Float() == s.Low {
			return append(text, "-inf"...)
		} else if s.Kind == "interval" && v.Float() == s.High {
			return append(text, "inf"...)
		}
		return appendFloat(text, v.Float())
	default:
		return strconv.AppendInt(text, v.Int(), 10)
	}
}

func appendFloat(text []byte, x float64) []byte {
	switch a := math.Abs(x); {
	case a != 0 && (a < 1e-6 || a >= 1e15):
		return strconv.AppendFloat(text, x, 'e', -1, 64)
	case x == math.Trunc(x):
		return strconv.AppendFloat(text, x, 'f', 1, 64)
	}
	return strconv.AppendFloat(text, x, 'f', -1, 64)
}

// appendString quotes text. In a path \n would be read back as a folder, so there a newline is written in full.
func appendString(text []byte, value string, isPath bool) []byte {
	text = append(text, '"')
	for _, r := range value {
		switch {
		case r == '"' || r == '\\':
			text = append(text, '\\', byte(r))
		case r == '\n' && !isPath:
			text = append(text, `\n`...)
		case r < ' ' || r >= 0x7f && r < 0xa0:
			text = fmt.Appendf(text, `\u%04X`, r)
		default:
			text = append(text, string(r)...)
		}
	}
	return append(text, '"')
}
