package script

import (
	"errors"
	"fmt"
	"math"
	"reflect"

	"go.starlark.net/starlark"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

// toStarlark returns a setting as a value that cannot be changed, since changing a copy would do nothing. A table is
// a dict, and a list a tuple.
func toStarlark(v reflect.Value) starlark.Value {
	switch v = setting.Indirect(v); v.Kind() {
	case reflect.Invalid:
		return starlark.None
	case reflect.Struct:
		table := new(starlark.Dict)
		for _, s := range setting.Of(v.Type()) {
			_ = table.SetKey(starlark.String(s.Key), toStarlark(v.Field(s.Index))) // a string is always a valid key
		}
		table.Freeze()
		return table
	case reflect.Slice, reflect.Array:
		list := make(starlark.Tuple, v.Len())
		for i := range list {
			list[i] = toStarlark(v.Index(i))
		}
		return list
	case reflect.String:
		return starlark.String(v.String())
	case reflect.Bool:
		return starlark.Bool(v.Bool())
	case reflect.Float64:
		return starlark.Float(v.Float())
	default:
		return starlark.MakeInt64(v.Int())
	}
}

func findKey(table reflect.Type, key string) (*setting.Setting, error) {
	if s := setting.Find(table, key); s != nil {
		return s, nil
	}
	return nil, fmt.Errorf("unknown key %.60q%s", key, setting.Suggest(key, setting.Keys(table)))
}

// assign sets the named settings of a struct, and leaves the rest. None stands for the default.
func (r *run) assign(table reflect.Value, pairs []starlark.Tuple) error {
	for _, pair := range pairs {
		key, ok := starlark.AsString(pair[0])
		if !ok {
			return fmt.Errorf("expected text as a key, but found %s", pair[0].Type())
		}
		s, err := findKey(table.Type(), key)
		if err != nil {
			return err
		}
		if field := table.Field(s.Index); pair[1] == starlark.None {
			field.Set(setting.Defaults(table.Type()).Field(s.Index))
		} else if err := r.convert(s, field, pair[1]); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
	}
	return nil
}

func (r *run) convert(s *setting.Setting, to reflect.Value, from starlark.Value) error {
	switch to.Kind() {
	case reflect.Pointer:
		if to.IsNil() {
			to.Set(reflect.New(to.Type().Elem()))
			resetIfStruct(to.Elem())
		}
		return r.convert(s, to.Elem(), from)
	case reflect.Struct:
		if table, ok := from.(*starlark.Dict); ok {
			if key := missingKey(to.Type(), table); key != "" && (s.Kind == "conditions" || s.Key == "surface") {
				return fmt.Errorf("%s: this key is missing", key)
			}
			return r.assign(to, table.Items())
		} else if s.Kind == "points" { // a bare place will do for a point
			return r.assign(to, []starlark.Tuple{{starlark.String("at"), from}})
		}
		return typeError("a dict", from)
	case reflect.Slice, reflect.Array:
		return r.convertList(s, to, from)
	case reflect.String:
		return r.convertText(s, to, from)
	case reflect.Bool:
		truth, ok := from.(starlark.Bool)
		if to.SetBool(bool(truth)); !ok {
			return typeError("True or False", from)
		}
		return nil
	default:
		if x, ok := from.(starlark.Float); ok && s.Kind == "interval" && math.IsInf(float64(x), 0) {
			from = starlark.Float(s.Clamp(float64(x)))
		}
		return convertNumber(to, from)
	}
}

// missingKey returns a required key of a struct that a dict lacks, or "".
func missingKey(t reflect.Type, table *starlark.Dict) string {
	for _, s := range setting.Of(t) {
		if _, given, _ := table.Get(starlark.String(s.Key)); s.Required && !given {
			return s.Key
		}
	}
	return ""
}

func resetIfStruct(v reflect.Value) {
	if v.Kind() == reflect.Struct {
		setting.Reset(v)
	}
}

func (r *run) convertList(s *setting.Setting, to reflect.Value, from starlark.Value) error {
	list, ok := from.(starlark.Indexable)
	switch _, isText := from.(starlark.String); {
	case !ok || isText:
		return typeError("a list", from)
	case to.Kind() == reflect.Array && list.Len() != to.Len():
		return fmt.Errorf("expected %d numbers, but found %d", to.Len(), list.Len())
	case s.MaxLength > 0 && list.Len() > s.MaxLength:
		return errors.New(s.TooMany(list.Len()))
	case to.Kind() == reflect.Slice:
		to.Set(reflect.MakeSlice(to.Type(), list.Len(), list.Len()))
	}
	for i := range list.Len() {
		resetIfStruct(to.Index(i))
		if err := r.convert(s, to.Index(i), list.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) convertText(s *setting.Setting, to reflect.Value, from starlark.Value) error {
	if o, ok := from.(*object); ok && s.Kind == o.kind { // a biome or a material
		from = starlark.String(o.name)
	}
	text, ok := starlark.AsString(from)
	if !ok {
		return typeError("text", from)
	}
	text, problem := s.NormalizeText(text)
	if problem != "" {
		return errors.New(problem)
	} else if s.Kind == "file" && text != "" && !r.doc.Owns(text) {
		return fmt.Errorf("%.200q lies outside the project's folder, where a script cannot reach", text)
	}
	to.SetString(text)
	return nil
}

func convertNumber(to reflect.Value, from starlark.Value) error {
	x, err := finite(from)
	switch whole, isInt64 := asInt64(from); {
	case err != nil:
		return err
	case to.CanFloat():
		to.SetFloat(x)
	case isInt64:
		to.SetInt(whole)
	case x == math.Trunc(x) && math.Abs(x) < 1<<63:
		to.SetInt(int64(x))
	default:
		return fmt.Errorf("expected a whole number of 64 bits, but found %g", x)
	}
	return nil
}

// asInt64 returns the value of a Starlark int that fits in 64 bits. The zero starlark.Int, which a failed type
// assertion gives, is a nil pointer: no method may be called on it.
func asInt64(v starlark.Value) (value int64, ok bool) {
	if i, isInt := v.(starlark.Int); isInt {
		return i.Int64()
	}
	return 0, false
}

func finite(v starlark.Value) (float64, error) {
	x, ok := starlark.AsFloat(v)
	if !ok {
		return 0, typeError("a number", v)
	} else if math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%v is not a finite number", x)
	}
	return x, nil
}

func typeError(expected string, found starlark.Value) error {
	return fmt.Errorf("expected %s, but found %s", expected, found.Type())
}

// number is an argument that may be an int or a float.
type number float64

func (n *number) Unpack(v starlark.Value) error {
	x, err := finite(v)
	*n = number(x)
	return err
}

// place is an argument that is a place on a shape.
type place struct {
	shape *terrain.Shape
	at    terrain.Place
}

func (p *place) Unpack(v starlark.Value) error {
	if err := new(run).convertList(&setting.Setting{}, reflect.ValueOf(&p.at).Elem(), v); err != nil {
		return err
	}
	return p.shape.CheckPlace(p.at)
}

func (p *place) point() terrain.Vec { return p.shape.Point(p.at) }

// placeValue rounds to nine decimals, less than a millimetre on any world, so that the file says 10.0 and not
// 10.000000000000004.
func placeValue(at terrain.Place) starlark.Value {
	return starlark.Tuple{starlark.Float(math.Round(at[0]*1e9)/1e9 + 0), starlark.Float(math.Round(at[1]*1e9)/1e9 + 0)}
}
