package brush

import (
	"reflect"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/erosion"
	"example.com/planetview/internal/format/serialization"
)

func TestEveryOperationIsRegisteredAndDecodesWhatItEncodes(t *testing.T) {
	choices := setting.Find(reflect.TypeFor[brushes.Brush](), "operation").Choices
	if len(choices) != len(operations) {
		t.Errorf("the key has %d choices, and %d operations are registered", len(choices), len(operations))
	}
	for _, name := range choices {
		b := brushes.New()
		b.Operation, b.FlattenHeight = brushes.Operation(name), 7
		op, registered := operations[b.Operation]
		if !registered {
			t.Fatalf("no file registers %s", name)
		}
		if b.Operation.IsFilter() != slices.ContainsFunc(erosion.Filters, func(f *erosion.Filter) bool { return f.Operation == b.Operation }) {
			t.Errorf("IsFilter and package erosion disagree on %s", name)
		}
		var w serialization.Writer
		compiled := op.compile(&b)
		compiled.encode(&w)
		r := serialization.NewReader(w.Bytes)
		if decoded := compiled.kind().decode(r); !reflect.DeepEqual(decoded, compiled) || r.Err() != nil || r.Left() > 0 {
			t.Errorf("%s: %+v comes back as %+v, with %v", name, compiled, decoded, r.Err())
		}
	}
}
