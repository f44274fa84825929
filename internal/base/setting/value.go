package setting

import (
	"math"
	"reflect"
	"slices"
	"strings"
)

// Clone returns a copy that can be changed without touching v. Fields that are not settings, such as images, are shared.
func Clone[T any](v *T) *T {
	c := *v
	deepCopy(reflect.ValueOf(&c).Elem())
	return &c
}

func deepCopy(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			c := reflect.New(v.Type().Elem())
			c.Elem().Set(v.Elem())
			v.Set(c)
			deepCopy(c.Elem())
		}
	case reflect.Slice:
		if !v.IsNil() {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
			for i := range v.Len() {
				deepCopy(v.Index(i))
			}
		}
	case reflect.Struct:
		settings := Of(v.Type())
		for i := range settings {
			deepCopy(v.Field(settings[i].Index))
		}
	}
}

// Indirect is reflect.Indirect, except that a nil pointer to a list gives an empty list.
func Indirect(v reflect.Value) reflect.Value {
	if t := v.Type(); t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Slice && v.IsNil() {
		return reflect.Zero(t.Elem())
	}
	return reflect.Indirect(v)
}

// Equal reports whether every setting has the same bits in a and b.
func Equal[T any](a, b *T) bool { return EqualValues(reflect.ValueOf(a), reflect.ValueOf(b)) }

// EqualValues is Equal for two values of one type.
func EqualValues(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Pointer:
		if a.Type().Elem().Kind() == reflect.Slice {
			return EqualValues(Indirect(a), Indirect(b))
		}
		return a.Pointer() == b.Pointer() || !a.IsNil() && !b.IsNil() && EqualValues(a.Elem(), b.Elem())
	case reflect.Slice, reflect.Array:
		if a.Len() != b.Len() {
			return false
		}
		for i := range a.Len() {
			if !EqualValues(a.Index(i), b.Index(i)) {
				return false
			}
		}
		return true
	case reflect.Struct:
		settings := Of(a.Type())
		for i := range settings {
			if index := settings[i].Index; !EqualValues(a.Field(index), b.Field(index)) {
				return false
			}
		}
		return true
	case reflect.Float64:
		return math.Float64bits(a.Float()) == math.Float64bits(b.Float())
	}
	return a.Equal(b)
}

// Applies reports whether the setting has any effect, by its When and that of the setting which it depends on.
// The owners are the struct that holds it and then the structs that hold that one.
func (s *Setting) Applies(owners ...reflect.Value) bool {
	key, values, listed := strings.Cut(s.When, "=")
	for i, owner := range owners {
		owner = reflect.Indirect(owner)
		other := Find(owner.Type(), key)
		if other == nil {
			continue
		}
		v := owner.Field(other.Index)
		holds := !v.IsZero() && (v.Kind() != reflect.Slice || v.Len() > 0)
		if listed {
			holds = slices.Contains(strings.Split(values, "|"), v.String())
		}
		return holds && other.Applies(owners[i:]...)
	}
	return true
}
