package project

import (
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
)

func TestConvertingOldRiversLakesAndRoads(t *testing.T) {
	const along = "operation = 'flatten', flatten_to_path = true, "
	d, p := open(t, folder(t, plain+`brush = [
{ id = 'a', at = [-200, 0], operation = 'flatten', flatten_height = 34, water_level = 40 },
{ id = 'b', `+along+`flatten_height = -3, water_level = 0, radius = 10, path = [{ at = [0, -99], height = 20 }, { at = [0, 99], height = 30 }] },
{ id = 'c', `+along+`radius = 10, inner_ratio = 0.6, path = [{ at = [99, -99], height = 50 }, { at = [99, 99], height = 50 }] },
{ id = 'd', `+along+`radius = 40, inner_ratio = 0.1, path = [{ at = [300, -99], height = 5 }, { at = [300, 99], height = 5 }] },
{ id = 'e', at = [0, 300], operation = 'flatten' },
]`), Options{})
	if count := must(p.ConvertToEarthworks(allSerials(p)...)); count != 3 {
		t.Fatalf("it converted %d", count)
	}
	var operations []brushes.Operation
	for _, b := range p.Brushes() {
		operations = append(operations, b.Operation)
	}
	if want := []brushes.Operation{brushes.Lake, brushes.River, brushes.Road, brushes.Flatten, brushes.Flatten}; !slices.Equal(operations, want) {
		t.Errorf("the operations are %v", operations)
	}
	if lake, river, road := p.BrushByID("a"), p.BrushByID("b"), p.BrushByID("c"); *lake.Depth != 6 || *river.Depth != 3 || river.Path[0].At[1] != 99 || road.Radius != 6 {
		t.Errorf("they are %+v, %+v and %+v", lake, river, road)
	}
	baked := must(p.Ground().Exact(t.Context()))
	for _, at := range []terrain.Place{{-200, 0}, {0, 0}} {
		if s := baked.Sample(at); !s.HasWater || s.Water > 10 {
			t.Errorf("at %v is %+v", at, s)
		}
	}
	if road := baked.Sample(terrain.Place{99, 0}).Height; road > 10.5 {
		t.Errorf("the road is still at %v m", road)
	}
	check(d.Save())
	wantWarnings(t, "after converting", d.Path())
	if d.Undo(); p.BrushByID("a").Operation != brushes.Flatten || p.BrushByID("c").Operation != brushes.Flatten {
		t.Error("one undo did not bring them all back")
	}
}
