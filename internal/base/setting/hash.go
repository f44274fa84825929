package setting

import (
	"hash/maphash"
	"math"
	"reflect"
	"strings"
)

// Hash adds to h the setting of a struct that has a dotted key, with all that is in it. A key that passes through a
// list stands for that setting in every element. It panics on a key that names no setting.
func Hash[T any](h *maphash.Hash, v *T, key string) { hashValue(h, reflect.ValueOf(v), key) }

func hashValue(h *maphash.Hash, v reflect.Value, key string) {
	switch v.Kind() {
	case reflect.Pointer:
		if maphash.WriteComparable(h, v.IsNil()); !v.IsNil() {
			hashValue(h, v.Elem(), key)
		}
	case reflect.Slice, reflect.Array:
		maphash.WriteComparable(h, v.Len())
		for i := range v.Len() {
			hashValue(h, v.Index(i), key)
		}
	case reflect.Struct:
		if first, rest, _ := strings.Cut(key, "."); first != "" {
			hashValue(h, v.Field(Find(v.Type(), first).Index), rest)
			return
		}
		settings := Of(v.Type())
		for i := range settings {
			hashValue(h, v.Field(settings[i].Index), "")
		}
	case reflect.String:
		maphash.WriteComparable(h, v.Len())
		h.WriteString(v.String())
	case reflect.Bool:
		maphash.WriteComparable(h, v.Bool())
	case reflect.Float64:
		maphash.WriteComparable(h, math.Float64bits(v.Float()))
	default:
		maphash.WriteComparable(h, v.Int())
	}
}
