package assets

import (
	"maps"
	"slices"
	"sync"

	"example.com/planetview/internal/exact"
	"example.com/planetview/terrain/field"
)

var stamps = map[string]func() *field.Field{"crater": sync.OnceValue(crater)}

// StampNames lists the masks that a brush can name as builtin:NAME.
func StampNames() []string { return slices.Sorted(maps.Keys(stamps)) }

// Stamp returns a built-in mask, with values in 0..1. It is generated on first use.
func Stamp(name string) (*field.Field, bool) {
	generate, ok := stamps[name]
	if !ok {
		return nil, false
	}
	return generate(), true
}

// crater is a raised rim round a level floor.
func crater() *field.Field {
	const size = 256
	values := make([]float32, 0, size*size)
	for y := range size {
		for x := range size {
			r := exact.Hypot(float64(2*x+1-size), float64(2*y+1-size)) / size
			values = append(values, float32(exact.Smooth((r-0.25)/0.3)*exact.Smooth((1-r)/0.45)))
		}
	}
	return field.New(size, size, values)
}
