package cachefile

import (
	"fmt"
	"reflect"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// EncodeBrushLayers writes the settings of a brush's layers, and then their images. bufferNumber names a buffer.
func EncodeBrushLayers(w *serialization.Writer, layers []terrain.Layer, bufferNumber func(*field.Field) int) {
	w.Blob(encodeValue(reflect.ValueOf(layers)))
	encodeHeightmaps(w, layers, bufferNumber)
}

// DecodeBrushLayers reads what EncodeBrushLayers wrote. The layers pass their Check, or else a fault is left in the reader.
func DecodeBrushLayers(r *serialization.Reader, buffers []*field.Field) (layers []terrain.Layer) {
	list := setting.Find(reflect.TypeFor[brushes.Brush](), "layer")
	if text := r.Blob(); r.Err() == nil {
		r.Fail(decodeList(text, reflect.ValueOf(&layers).Elem(), list, "planet.brush.layer"))
	}
	fileDecoder{Reader: r, buffers: buffers}.heightmaps(layers)
	for i := 0; i < len(layers) && r.Err() == nil; i++ {
		if problems := layers[i].Check(); problems != nil {
			r.Fail(fmt.Errorf("a brush's layer: %w", problems[0]))
		}
	}
	return layers
}
