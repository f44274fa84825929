package raster

import (
	"io"
	"math"
	"slices"

	"example.com/planetview/terrain/field"
)

// Traits is what may spoil an image as a source of heights.
type Traits struct {
	// Bits is the size of a sample, and Step the least difference between two values if they are whole numbers, or 0.
	Bits int
	Step float64
	// BetterByteOrder is "big" or "little" for a headerless file that is far smoother when read so, and otherwise "".
	BetterByteOrder string
}

// ReadTraits reads the header and, of a headerless file, a few thousand samples.
func ReadTraits(path string, raw *field.Raw) (t Traits, err error) {
	err = withDecoder(path, raw, func(d *decoder) error {
		if t.Bits = d.bits; d.unsigned {
			t.Step = 1 / (math.Ldexp(1, d.bits) - 1)
		}
		if d.betterByteOrder != nil {
			t.BetterByteOrder = d.betterByteOrder()
		}
		return nil
	})
	return t, err
}

// isSmootherSwapped reports whether runs from all over a file of bare samples are far smoother in the other byte order.
func isSmootherSwapped(file *io.SectionReader, samples sampleType) bool {
	const runs, maxRunLength, margin = 61, 128, 1.5
	size := samples.bits / 8
	count := int(file.Size()) / size
	length := min(count/runs, maxRunLength)
	if size == 1 || length < 8 {
		return false
	}
	data := make([]byte, runs*length*size)
	for i := range runs {
		if _, err := file.ReadAt(data[i*length*size:][:length*size], int64(i*(count/runs)*size)); err != nil {
			return false
		}
	}
	values := make([]float32, runs*length)
	samples.unpack(values, data, 0, 1)
	asRead := roughness(values)
	for sample := range slices.Chunk(data, size) {
		slices.Reverse(sample)
	}
	samples.unpack(values, data, 0, 1)
	return asRead > margin*roughness(values)
}

// roughness sums the differences in rank between neighbours. Ranks make it the same at any scale, and sound for floats
// of any size.
func roughness(values []float32) (sum float64) {
	sorted, previous := slices.Sorted(slices.Values(values)), 0
	for i, v := range values {
		rank, _ := slices.BinarySearch(sorted, v)
		if i > 0 {
			sum += math.Abs(float64(rank - previous))
		}
		previous = rank
	}
	return sum
}
