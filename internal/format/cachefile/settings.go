package cachefile

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

// A cache holds a planet's settings as JSON with the keys of the project file. A key that has its default is left out.
// So a later release's cache names only the new settings that it really uses, and a reader refuses those that it lacks.

func encodeSettings(p *terrain.Planet) []byte { return encodeTable(reflect.ValueOf(p).Elem()) }

// encodeTable returns a struct's settings as a JSON object, with every path to a file blanked.
func encodeTable(v reflect.Value) json.RawMessage {
	table, defaults := map[string]json.RawMessage{}, setting.Defaults(v.Type())
	for _, s := range setting.Of(v.Type()) {
		value := v.Field(s.Index)
		if s.Kind == "file" && !strings.HasPrefix(value.String(), setting.Builtin) {
			value = reflect.ValueOf("")
		}
		if setting.EqualValues(value, defaults.Field(s.Index)) {
			continue
		}
		if text := encodeValue(reflect.Indirect(value)); value.Kind() != reflect.Struct || string(text) != "{}" {
			table[s.Key] = text
		}
	}
	return marshal(table)
}

func encodeValue(v reflect.Value) json.RawMessage {
	switch v.Kind() {
	case reflect.Struct:
		return encodeTable(v)
	case reflect.Slice:
		list := make([]json.RawMessage, v.Len())
		for i := range list {
			list[i] = encodeValue(v.Index(i))
		}
		return marshal(list)
	}
	return marshal(v.Interface())
}

func marshal[T any](value T) json.RawMessage {
	text, _ := json.Marshal(value) // checked numbers always encode
	return text
}

func decodeSettings(text []byte, p *terrain.Planet) error {
	const maxBytes = 64 << 20
	if len(text) > maxBytes {
		return fmt.Errorf("its settings take %d bytes", len(text))
	}
	if err := decodeTable(text, reflect.ValueOf(p).Elem(), "planet"); err != nil {
		return fmt.Errorf("its settings cannot be read: %w", err)
	}
	return nil
}

// decodeTable reads the settings of a struct, whose dotted key in a project file is path.
func decodeTable(text []byte, v reflect.Value, path string) error {
	var table map[string]json.RawMessage
	if err := json.Unmarshal(text, &table); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	setting.Reset(v)
	for _, key := range slices.Sorted(maps.Keys(table)) {
		s := setting.Find(v.Type(), key)
		if s == nil {
			return &MissingFeatureError{[]string{"setting " + path + "." + key}}
		}
		if err := decodeValue(table[key], v.Field(s.Index), s, path+"."+key); err != nil {
			return err
		}
	}
	return nil
}

func decodeValue(text []byte, v reflect.Value, s *setting.Setting, path string) error {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	switch v.Kind() {
	case reflect.Struct:
		return decodeTable(text, v, path)
	case reflect.Slice:
		return decodeList(text, v, s, path)
	}
	if err := json.Unmarshal(text, v.Addr().Interface()); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if s.Choices != nil && !slices.Contains(s.Choices, v.String()) {
		return &MissingFeatureError{[]string{"setting " + path + " = " + v.String()}}
	}
	return nil
}

func decodeList(text []byte, v reflect.Value, s *setting.Setting, path string) error {
	var list []json.RawMessage
	if err := json.Unmarshal(text, &list); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if len(list) > s.MaxLength {
		return fmt.Errorf("%s: there are %d, and the limit is %d", path, len(list), s.MaxLength)
	}
	if len(list) > 0 {
		v.Set(reflect.MakeSlice(v.Type(), len(list), len(list)))
	}
	for i, item := range list {
		if err := decodeTable(item, v.Index(i), path); err != nil {
			return err
		}
	}
	return nil
}
