package testworld

import (
	"math/rand/v2"

	"example.com/planetview/terrain/field"
)

// NoisyField returns random values in 0..1, the same for each size.
func NoisyField(width, height int) *field.Field {
	random, values := rand.New(rand.NewPCG(uint64(width), uint64(height))), make([]float32, width*height)
	for i := range values {
		values[i] = random.Float32()
	}
	return field.New(width, height, values)
}
