package project

import (
	"flag"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"example.com/planetview/internal/base/setting"
)

var update = flag.Bool("update", false, "rewrite the key reference in docs/project-file.md")

func TestKeyReference(t *testing.T) {
	const page, mark = "../../../docs/project-file.md", "<!-- `make keys` writes the rest of this page. -->\n"
	prose, tables, _ := strings.Cut(read(page), mark)
	r := reference{headings: map[reflect.Type]string{}}
	r.table(reflect.TypeFor[projectFile](), "")
	if *update {
		write(page, prose+mark+r.text)
	} else if tables != r.text {
		t.Error("the keys in docs/project-file.md are out of date: run `make keys`")
	}
}

// reference lists each kind of table once, under the first path that leads to it.
type reference struct {
	text     string
	headings map[reflect.Type]string
}

func (r *reference) table(t reflect.Type, path string) {
	if path == "" {
		r.text += "\n### Top level\n"
	} else {
		r.text += "\n### `" + path + "`\n"
	}
	r.text += "\n| key | value | default | meaning |\n|---|---|---|---|\n"
	var inner []func()
	for _, s := range flatSettings(t) {
		element := s.Type
		for element.Kind() == reflect.Pointer || element.Kind() == reflect.Slice {
			element = element.Elem()
		}
		if element.Kind() == reflect.Struct && r.headings[element] == "" {
			r.headings[element] = strings.TrimPrefix(path+"."+s.Key, ".")
			inner = append(inner, func() { r.table(element, r.headings[element]) })
		}
		r.text += fmt.Sprintf("| `%s` | %s | %s | %s%s |\n", s.Key, r.value(&s, s.Type), defaultOf(&s), s.Help, condition(&s))
	}
	for _, table := range inner {
		table()
	}
}

func flatSettings(t reflect.Type) (list []setting.Setting) {
	for _, s := range setting.Of(t) {
		if s.Key == "." {
			list = append(list, setting.Of(s.Type)...)
		} else {
			list = append(list, s)
		}
	}
	return list
}

func (r *reference) value(s *setting.Setting, t reflect.Type) string {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return r.value(s, t.Elem())
	case kind == reflect.Slice:
		return message.NewPrinter(language.English).Sprintf("up to %d, each a %s", s.MaxLength, r.value(s, t.Elem()))
	case kind == reflect.Struct:
		return fmt.Sprintf("[table](#%s)", strings.ReplaceAll(r.headings[t], ".", ""))
	case t.Name() == "Place":
		return "place"
	case kind == reflect.Array:
		return fmt.Sprintf("%d numbers: %s", t.Len(), s.Range())
	case s.Choices != nil:
		return "`" + strings.Join(s.Choices, "`, `") + "`"
	case s.Kind == "file":
		return "path"
	case kind == reflect.String:
		return "text"
	case kind == reflect.Bool:
		return "`true`, `false`"
	case kind == reflect.Float64:
		return s.Range()
	case s.High == math.MaxFloat64:
		return "any whole number"
	}
	return "whole, " + s.Range()
}

func defaultOf(s *setting.Setting) string {
	text := s.Default
	switch kind := s.Type.Kind(); {
	case s.Required:
		return "required"
	case kind == reflect.Array && text != "":
		text = "[" + strings.ReplaceAll(text, ",", ", ") + "]"
	case kind == reflect.Array:
		text = "[0" + strings.Repeat(", 0", s.Type.Len()-1) + "]"
	case text != "":
	case kind == reflect.Bool || kind == reflect.Float64 || reflect.Zero(s.Type).CanInt():
		text = fmt.Sprint(reflect.Zero(s.Type))
	default:
		return ""
	}
	return "`" + text + "`"
}

func condition(s *setting.Setting) string {
	key, values, listed := strings.Cut(s.When, "=")
	if listed {
		return fmt.Sprintf(" Only where `%s` is %s.", key, strings.ReplaceAll(values, "|", ", "))
	} else if key != "" {
		return fmt.Sprintf(" Only with `%s`.", key)
	}
	return ""
}
