package testworld

import (
	"reflect"
	"slices"

	"example.com/planetview/internal/base/setting"
)

// EachSetting is EachSettingOf, from the defaults.
func EachSetting[T any](visit func(key string, before, after *T)) {
	EachSettingOf(new(setting.New[T]()), visit)
}

// EachSettingOf visits every setting of a struct, however deeply nested, with two copies of start that differ in that
// setting alone. The key is dotted. Tables and lists on the way to it are made if start lacks them.
func EachSettingOf[T any](start *T, visit func(key string, before, after *T)) {
	var walk func(t reflect.Type, prefix string, path []*setting.Setting)
	walk = func(t reflect.Type, prefix string, path []*setting.Setting) {
		for _, s := range setting.Of(t) {
			inner, path := s.Type, append(slices.Clip(path), &s)
			for inner.Kind() == reflect.Pointer || inner.Kind() == reflect.Slice {
				inner = inner.Elem()
			}
			if inner.Kind() == reflect.Struct {
				walk(inner, prefix+s.Key+".", path)
				continue
			}
			before := setting.Clone(start)
			reach(reflect.ValueOf(before).Elem(), path)
			after := setting.Clone(before)
			alter(reach(reflect.ValueOf(after).Elem(), path), &s)
			visit(prefix+s.Key, before, after)
		}
	}
	walk(reflect.TypeFor[T](), "", nil)
}

// reach follows a path of settings, through the first element of each list.
func reach(v reflect.Value, path []*setting.Setting) reflect.Value {
	for _, s := range path {
		v = v.Field(s.Index)
		if v.Kind() == reflect.Pointer {
			if v.IsNil() {
				v.Set(reflect.New(v.Type().Elem()))
				reset(v.Elem(), s)
			}
			v = v.Elem()
		}
		switch kind := v.Kind(); {
		case kind == reflect.Slice && v.Len() == 0:
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
			v = reset(v.Index(0), s)
		case kind == reflect.Slice:
			v = v.Index(0)
		}
	}
	return v
}

// reset gives a new value its defaults, or for a number a value within its range.
func reset(v reflect.Value, s *setting.Setting) reflect.Value {
	if v.Kind() == reflect.Struct {
		setting.Reset(v)
	} else if v.CanInt() || v.CanFloat() {
		alter(v, s)
	}
	return v
}

func alter(v reflect.Value, s *setting.Setting) {
	switch {
	case v.Kind() == reflect.Array:
		alter(v.Index(0), s)
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	case s.Choices != nil:
		v.SetString(s.Choices[(slices.Index(s.Choices, v.String())+1)%len(s.Choices)])
	case v.Kind() == reflect.String:
		v.SetString(v.String() + "x")
	case v.CanInt():
		v.SetInt(v.Int() + 1)
	case 2*v.Float()+0.25 <= s.High:
		v.SetFloat(2*v.Float() + 0.25)
	default:
		v.SetFloat(v.Float() / 2)
	}
}
