package script

import "testing"

func TestConvertBrushesTakesSomeOrAll(t *testing.T) {
	source := `
def pond(longitude):
    return add_brush(at = (30, longitude), operation = "flatten", flatten_height = -3, water_level = 0)
ponds = [pond(10 * i) for i in range(4)]
print(convert_brushes(ponds[0]), ponds[0].operation, ponds[1].operation)
print(convert_brushes([]), convert_brushes([ponds[1], "hill"]), convert_brushes(), convert_brushes())
`
	got, err := try(t.Context(), new(Session), open(t), Options{Source: source})
	if want := "1 lake flatten\n0 1 2 0"; err != nil || got != want {
		t.Errorf("got %q, %v", got, err)
	}
}
