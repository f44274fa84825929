package ground

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

// A cache holds a planet's settings as JSON with the keys of the project file. A key that it lacks takes its default,
// so a cache outlives the adding of settings.

// settingsTree returns the settings as nested maps, with every path to a file blanked.
func settingsTree(p *terrain.Planet) map[string]any { return treeOf(reflect.ValueOf(p).Elem()) }

func treeOf(v reflect.Value) map[string]any {
	tree := map[string]any{}
	for _, s := range setting.Of(v.Type()) {
		value := reflect.Indirect(v.Field(s.Index))
		switch {
		case !value.IsValid():
		case s.Kind == "file" && !strings.HasPrefix(value.String(), setting.Builtin):
			tree[s.Key] = ""
		case value.Kind() == reflect.Struct:
			tree[s.Key] = treeOf(value)
		case value.Kind() == reflect.Slice:
			list := make([]map[string]any, value.Len())
			for i := range list {
				list[i] = treeOf(value.Index(i))
			}
			tree[s.Key] = list
		default:
			tree[s.Key] = value.Interface()
		}
	}
	return tree
}

func readSettings(text []byte, p *terrain.Planet) error {
	const mostBytes = 64 << 20
	if len(text) > mostBytes {
		return fmt.Errorf("its settings take %d bytes", len(text))
	}
	if err := readTree(text, reflect.ValueOf(p).Elem()); err != nil {
		return fmt.Errorf("its settings cannot be read: %w", err)
	}
	return nil
}

func readTree(text []byte, v reflect.Value) error {
	var tree map[string]json.RawMessage
	if err := json.Unmarshal(text, &tree); err != nil {
		return err
	}
	setting.Reset(v)
	for _, s := range setting.Of(v.Type()) {
		if tree[s.Key] == nil {
			continue
		}
		if err := readValue(tree[s.Key], v.Field(s.Index), s.MaxLength); err != nil {
			return fmt.Errorf("%s: %w", s.Key, err)
		}
	}
	return nil
}

func readValue(text []byte, v reflect.Value, most int) error {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	if v.Kind() == reflect.Struct {
		return readTree(text, v)
	}
	if v.Kind() != reflect.Slice {
		return json.Unmarshal(text, v.Addr().Interface())
	}
	var list []json.RawMessage
	if err := json.Unmarshal(text, &list); err != nil || len(list) == 0 {
		return err
	}
	if len(list) > most {
		return fmt.Errorf("there are %d, and the limit is %d", len(list), most)
	}
	v.Set(reflect.MakeSlice(v.Type(), len(list), len(list)))
	for i, item := range list {
		if err := readTree(item, v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}
