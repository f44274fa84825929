// Package codec moves structs of settings to and from TOML. It decodes a parsed file, encodes new text, and patches a
// file so that only what differs is rewritten. The structs' tags drive all three (see package setting).
package codec

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/toml/syntax"
)

// Report takes a value that cannot be read, or a key that is unknown.
type Report func(at syntax.Node, key, message string)

// Decode fills v from a table, over the values that it has. Ranges are left to setting.Check.
func Decode[T any](table syntax.Node, v *T, report Report) {
	decoder{report}.table(table, reflect.ValueOf(v).Elem())
}

type decoder struct{ report Report }

func (d decoder) table(table syntax.Node, v reflect.Value) {
	t := v.Type()
	for child := range table.Children() {
		s, owner := find(v, string(child.Key()))
		if s == nil {
			s, owner = find(v, strings.ToLower(string(child.Key())))
		}
		if s == nil {
			key := fmt.Sprintf("%.60q", child.Key())
			d.report(child, key[1:len(key)-1], unknownKey(v, string(child.Key())))
			continue
		}
		d.value(child, s, owner.Field(s.Index))
	}
	settings := setting.Of(t)
	for i := range settings {
		if s := &settings[i]; s.Required && !table.Get(s.Key).Exists() {
			d.report(table, s.Key, "this key is missing")
		}
	}
}

// unknownKey says that a table has no such key, and what may have been meant.
func unknownKey(table reflect.Value, key string) string {
	var keys, parents []string
	for s := range fields(table) {
		keys = append(keys, s.Key)
		if inner := tableType(s.Type); inner != nil {
			if known, _ := find(setting.Defaults(inner), strings.ToLower(key)); known != nil {
				parents = append(parents, s.Key)
			}
		}
	}
	if parents != nil {
		return fmt.Sprintf("unknown key here: it belongs under %s%s", strings.Join(parents, " or "), setting.Suggest(key, keys))
	}
	if suggestion := setting.Suggest(key, keys); suggestion != "" || len(keys) > 8 {
		return "unknown key" + suggestion
	}
	return "unknown key: the keys here are " + strings.Join(keys, ", ")
}

func (d decoder) value(n syntax.Node, s *setting.Setting, v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
			if v.Elem().Kind() == reflect.Struct {
				setting.Reset(v.Elem())
			}
		}
		d.value(n, s, v.Elem())
	case reflect.Struct:
		if n.Kind() == syntax.Table {
			d.table(n, v)
		} else if n.Style() == syntax.Header {
			d.report(n, s.Key, fmt.Sprintf("there is only one, so its header has single brackets: [%s]", n.Header()))
		} else {
			d.report(n, s.Key, fmt.Sprintf("expected one table, such as { %s = ... }, but found %s", setting.Of(v.Type())[0].Key, describe(n)))
		}
	case reflect.Slice:
		d.list(n, s, v)
	case reflect.Array:
		if n.Kind() != syntax.Array || n.Len() != v.Len() {
			d.report(n, s.Key, fmt.Sprintf("expected a list of %d numbers in [brackets], but found %s", v.Len(), describe(n)))
			return
		}
		i := 0
		for child := range n.Children() {
			d.value(child, s, v.Index(i))
			i++
		}
	default:
		if problem := scalar(n, s, v); problem != "" {
			d.report(n, s.Key, problem)
		}
	}
}

func (d decoder) list(n syntax.Node, s *setting.Setting, v reflect.Value) {
	elements, length := n.Children(), n.Len()
	switch {
	case n.Kind() == syntax.String && v.Type().Elem().Kind() == reflect.String:
		elements, length = slices.Values([]syntax.Node{n}), 1
	case n.Kind() == syntax.Table && n.Style() == syntax.Implied:
		d.report(n, s.Key, fmt.Sprintf("this table belongs to a %s, so a line [[%s]] has to come before it", s.Key, n.Header()))
		return
	case n.Kind() == syntax.Table && n.Style() == syntax.Header:
		d.report(n, s.Key, fmt.Sprintf("there can be several, so each starts with a header in double brackets: [[%s]]", n.Header()))
		return
	case n.Kind() != syntax.Array:
		d.report(n, s.Key, "expected a list in [brackets], but found "+describe(n))
		return
	case s.MaxLength > 0 && length > s.MaxLength:
		d.report(n, s.Key, s.TooMany(length))
		return
	}
	v.Set(reflect.MakeSlice(v.Type(), length, length))
	i := 0
	for child := range elements {
		if v.Index(i).Kind() == reflect.Struct {
			setting.Reset(v.Index(i))
		}
		d.value(child, s, v.Index(i))
		i++
	}
}

// scalar sets v and returns "", or says why it cannot.
func scalar(n syntax.Node, s *setting.Setting, v reflect.Value) (problem string) {
	if n.Kind() <= syntax.Array {
		return "expected one value, but found " + describe(n)
	}
	if v.Kind() == reflect.String {
		text := string(n.Text())
		switch {
		case n.Kind() == syntax.String && s.Kind == "file":
			text = n.Path()
		case n.HasStrayBackslash():
			return `write a backslash in text as \\, or put the text in 'single quotes'`
		}
		text, problem = s.NormalizeText(text)
		if problem == "" {
			v.SetString(text)
		}
		return problem
	}
	text := strings.TrimSpace(string(n.Text()))
	if v.Kind() == reflect.Bool {
		if !strings.EqualFold(text, "true") && !strings.EqualFold(text, "false") {
			return "expected true or false, but found " + describe(n)
		}
		v.SetBool(strings.EqualFold(text, "true"))
		return ""
	}
	return number(n, s, text, v)
}

func number(n syntax.Node, s *setting.Setting, text string, v reflect.Value) (problem string) {
	base := 10
	if n.Kind() == syntax.Number {
		text = strings.ReplaceAll(text, "_", "")
		if len(text) > 2 && text[0] == '0' && strings.ContainsAny(text[1:2], "xob") {
			base = 0
		}
	}
	var x float64
	var err error
	if v.CanInt() || base == 0 {
		var whole int64
		if whole, err = strconv.ParseInt(text, base, 64); err == nil && v.CanInt() {
			v.SetInt(whole)
			return ""
		}
		x = float64(whole)
	}
	if base == 10 {
		x, err = strconv.ParseFloat(text, 64)
	}
	switch {
	case math.IsNaN(x) || strings.HasSuffix(text, "nan"):
		return "NaN is not a finite number"
	case math.IsInf(x, 0) && s.Kind == "interval":
		v.SetFloat(s.Clamp(x))
	case math.IsInf(x, 0):
		return describe(n) + " is not a finite number"
	case err != nil:
		return "expected a number, but found " + describe(n)
	case !v.CanInt():
		v.SetFloat(x)
	case x != math.Trunc(x):
		return "expected a whole number, but found " + describe(n)
	case math.Abs(x) >= 1<<63:
		return describe(n) + " is out of range: the limit is a whole number of 64 bits"
	default:
		v.SetInt(int64(x))
	}
	return ""
}

func describe(n syntax.Node) string {
	switch n.Kind() {
	case syntax.Table:
		return "a table"
	case syntax.Array:
		return fmt.Sprintf("a list of %d", n.Len())
	case syntax.String:
		return fmt.Sprintf("%.60q", n.Text())
	default:
		return fmt.Sprintf("%.60s", n.Text())
	}
}
