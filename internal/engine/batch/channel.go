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
	// Painted is the materials that brushes have laid down, and Cover the finished ground's.
	Painted
	Cover

	firstScalar = iota
	maxScalars  = 24
)

var (
	// OnDemand is the channels that posts and samples do not hold. They are worked out only for a stage or a query that names them.
	OnDemand = Warming | Wetting | SeaLevelTemperature | Rain | Flow | WaterDistance | Deposit | Hidden | BaseHeight | Painted | Cover
	// All is every other channel.
	All = ^OnDemand
)

var (
	// Water is the level of lakes and rivers in metres, or NaN where there is none.
	Water = NewScalar(math.NaN())
	// Discharge is that of the natural river at a point, in m³/s.
	Discharge = NewScalar(0)
	// Widened is 1 where the water is a river that is narrower than the posts are apart, and was widened to stay unbroken.
	Widened = NewScalar(0)
	// Erosion is the drainage setting that geography brushes have laid down, premultiplied by how far they cover the
	// planet's own, which is ErosionCover. Ground.ErosionAt combines them.
	Erosion, ErosionCover = NewScalar(0), NewScalar(0)
	// Replaced is the weight of the dem layers that replace the ground, which the drainage leaves as it is.
	Replaced = NewScalar(0)
	// Warming is the °C that brushes add to the climate, and Wetting the factor by which they multiply its rain.
	Warming, Wetting = NewScalar(0), NewScalar(1)
	// SeaLevelTemperature is the year's mean in °C that a point would have at sea level, and Rain is in mm a year. Both
	// include the brushes' part.
	SeaLevelTemperature, Rain = NewScalar(0), NewScalar(0)
	// Flow is the km² that drain through a point.
	Flow = NewScalar(0)
	// WaterDistance is the metres to the nearest shore or natural river, and 0 in the water.
	WaterDistance = NewScalar(math.Inf(1))
	// Deposit is the metres of sediment that rivers have laid down.
	Deposit = NewScalar(0)
	// HiddenSlope is the typical slope, as a tangent, of the valleys that are too fine for the level.
	HiddenSlope = NewScalar(0)
	// HiddenPerBending and HiddenEverywhere are the terms of procedural.HiddenSlope for the layers that are too fine for it.
	HiddenPerBending, HiddenEverywhere = NewScalar(0), NewScalar(0)
	// Hidden is those three.
	Hidden = HiddenSlope | HiddenPerBending | HiddenEverywhere
	// BaseHeight is the Height that the drainage was given.
	BaseHeight = NewScalar(0)
	// DrawnRiver is 1 where the water is that of a river brush.
	DrawnRiver = NewScalar(0)
	// RoadGap is the metres to the edge of the nearest road, within the reach of its banks, and RoadLevel is its height there.
	RoadGap, RoadLevel = NewScalar(math.Inf(1)), NewScalar(0)
	// Cleared is 1 where a brush lets nothing grow.
	Cleared = NewScalar(0)
)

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
