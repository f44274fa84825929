package itemtable

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/planetview/brushes"
)

func TestATableBehavesAsAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	tables, models := []Table[brushes.Brush]{{}}, []map[uint64]*brushes.Brush{{}}
	for range 500 {
		from := random.IntN(len(tables)) // old tables must stay as they were
		table, model := tables[from], maps.Clone(models[from])
		var entries []Entry[brushes.Brush]
		for range random.IntN(40) {
			b := &brushes.Brush{Serial: random.Uint64N(1 << random.IntN(14)), Priority: random.NormFloat64()}
			entries, model[b.Serial] = append(entries, Entry[brushes.Brush]{Item: b}), b
		}
		gone := []uint64{random.Uint64N(8), random.Uint64N(1 << 20)}
		table = table.With(entries...).Without(gone...)
		delete(model, gone[0])
		delete(model, gone[1])

		var all, fresh []*brushes.Brush
		top := 0.0
		for i, serial := range slices.Sorted(maps.Keys(model)) {
			b := model[serial]
			if all = append(all, b); models[from][serial] != b {
				fresh = append(fresh, b)
			}
			if i == 0 || b.Priority > top {
				top = b.Priority
			}
			if table.Get(serial).Item != b || table.At(i) != b || table.Index(serial) != i {
				t.Fatalf("serial %d gives another brush", serial)
			}
		}
		removed, added := Changes(tables[from], table)
		if !slices.Equal(table.Items(), all) || table.TopPriority() != top || !slices.Equal(added, fresh) ||
			table.Len() != tables[from].Len()+len(added)-len(removed) {
			t.Fatalf("table %d differs from its map", len(tables))
		}
		tables, models = append(tables, table), append(models, model)
	}
}
