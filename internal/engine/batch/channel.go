package batch

import (
	"math"
	"math/bits"
)

// Channels is a set of the quantities that stages read and write, a bit for each. A single bit names one channel.
type Channels uint32

// The channels that Ground holds in fields of their own, because kernels read them or they are no single number.
const (
	Height Channels = 1 << iota
	Land
	BiomeWeights
	Color
	Holes

	firstScalar = iota
	maxScalars  = 16
)

// All is every channel.
const All = ^Channels(0)

// Water is the level of lakes and rivers in metres, or NaN where there is none.
var Water = NewScalar(math.NaN())

// scalarDefaults holds each scalar channel's value at a point that nothing has written.
var scalarDefaults []float64

// NewScalar declares a channel of one float64 a point, which Ground.Scalar reads and Ground.ScalarPlane writes. It
// takes no memory in a batch that does not write it. Call it to initialise a package variable.
func NewScalar(defaultValue float64) Channels {
	if len(scalarDefaults) == maxScalars {
		panic("batch: raise maxScalars")
	}
	scalarDefaults = append(scalarDefaults, defaultValue)
	return 1 << (firstScalar + len(scalarDefaults) - 1)
}

func (c Channels) scalarIndex() int { return bits.TrailingZeros32(uint32(c)) - firstScalar }
