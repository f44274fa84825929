package cachefile

import (
	"fmt"
	"reflect"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// EncodeBrushConditions writes the settings of a brush's conditions.
func EncodeBrushConditions(w *serialization.Writer, where []terrain.Condition) {
	w.Blob(encodeValue(reflect.ValueOf(where)))
}

// DecodeBrushConditions reads what EncodeBrushConditions wrote. The settings are within their ranges, or else a fault is
// left in the reader.
func DecodeBrushConditions(r *serialization.Reader) (where []terrain.Condition) {
	list := setting.Find(reflect.TypeFor[brushes.Brush](), "where")
	if text := r.Blob(); r.Err() == nil {
		r.Fail(decodeList(text, reflect.ValueOf(&where).Elem(), list, "planet.brush.where"))
	}
	for i := 0; i < len(where) && r.Err() == nil; i++ {
		if problems := setting.Check[terrain.Problem](&where[i]); problems != nil {
			r.Fail(fmt.Errorf("a brush's condition: %w", problems[0]))
		}
	}
	return where
}
