package setting

import (
	"reflect"
	"strings"

	"example.com/planetview/internal/base/digest"
)

// Hash adds to h the setting of a struct that has a dotted key, with all that is in it. A key that passes through a
// list stands for that setting in every element. It panics on a key that names no setting.
func Hash[T any](h *digest.Digest, v *T, key string) { hashValue(h, reflect.ValueOf(v), key) }

func hashValue(h *digest.Digest, v reflect.Value, key string) {
	switch v.Kind() {
	case reflect.Pointer:
		if h.Bool(v.IsNil()); !v.IsNil() {
			hashValue(h, v.Elem(), key)
		}
	case reflect.Slice, reflect.Array:
		h.Uint(uint64(v.Len()))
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
		h.Bytes([]byte(v.String()))
	case reflect.Bool:
		h.Bool(v.Bool())
	case reflect.Float64:
		h.Float(v.Float())
	default:
		h.Uint(uint64(v.Int()))
	}
}
