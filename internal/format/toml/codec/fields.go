package codec

import (
	"iter"
	"reflect"

	"example.com/planetview/internal/base/setting"
)

// embeddedKey is the key of a struct's first field when that field's own settings stand directly in the table.
const embeddedKey = "."

// fields yields each setting of a table, with the struct that has it as a field.
func fields(table reflect.Value) iter.Seq2[*setting.Setting, reflect.Value] {
	return func(yield func(*setting.Setting, reflect.Value) bool) { walkFields(table, yield) }
}

func walkFields(table reflect.Value, yield func(*setting.Setting, reflect.Value) bool) bool {
	settings := setting.Of(table.Type())
	for i := range settings {
		if s := &settings[i]; s.Key == embeddedKey && !walkFields(table.Field(s.Index), yield) || s.Key != embeddedKey && !yield(s, table) {
			return false
		}
	}
	return true
}

// find returns the setting of a key and the struct that has it, or nil.
func find(table reflect.Value, key string) (*setting.Setting, reflect.Value) {
	if s := setting.Find(table.Type(), key); s != nil && key != embeddedKey {
		return s, table
	}
	if s := setting.Find(table.Type(), embeddedKey); s != nil {
		return find(table.Field(s.Index), key)
	}
	return nil, table
}

// tableType returns the struct type behind pointers and lists, or nil.
func tableType(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	return t
}
