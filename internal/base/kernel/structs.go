package kernel

// The kernels depend on the layout of these.

// Frame is three perpendicular axes at a point of a surface. On a sphere or a cylinder, Up points away from the centre or the axis.
type Frame struct {
	OriginX, OriginY, OriginZ float64
	AheadX, AheadY, AheadZ    float64
	RightX, RightY, RightZ    float64
	UpX, UpY, UpZ             float64
	Radius                    float64
	East, North               float64 // a unit heading, for MapCylinder
}

// Block is the most points that a Stroke holds.
const Block = 64

// Stroke accumulates the segments of a stroke at a block of points.
type Stroke struct {
	// The caller sets these for each segment: where the points lie from its middle and, for SweepSegmentWithCaps, from its ends.
	Along, Across                            [Block]float64
	StartEast, StartNorth, EndEast, EndNorth [Block]float64

	// Influence is the last segment's influence, and Width the stroke's width beside each point.
	Influence, Width [Block]float64
	// These sum, over the segments: Influence, |Influence| × the path's height, and |Influence|.
	InfluenceSum, HeightSum, WeightSum [Block]float64
}

// Segment is one straight piece of a stroke.
type Segment struct {
	Length, InverseLength float64
	// Each value at its start is followed by its change up to its end.
	Width, WidthDelta, Strength, StrengthDelta, Height, HeightDelta float64
	// Before and After are the stroke's length on either side of the segment's start.
	Before, After     float64
	InverseEndFalloff float64 // 0 for none

	Radius, InnerRadius, Border float64
	Linear, First, Last         float64 // 1 or 0
	// The dwells are the weights of an extra stamp at each end, where the brush rested.
	StartDwell, EndDwell float64
}

// Valley is one reach of a drainage network, from (X, Y, Z) along its chord. Each value at its start is followed by its
// change up to its end.
type Valley struct {
	X, Y, Z, ChordX, ChordY, ChordZ, InverseSquareLength float32
	TiltX, TiltY, TiltZ                                  float32
	LeanX, LeanY, LeanZ                                  float32 // the gradient without the sides
	Bed, BedDelta, Side, SideDelta, Floor, FloorDelta    float32
	FloorSlope, Fillet, FilletScale, Roughness           float32
	Shoulder, InverseShoulder                            float32
	HalfWidth, InverseRadius, Rounding                   float32
	Weight, Age, AgeDelta                                float32
}

// ValleySums holds a block of points, and for each the sum of the valleys' weights and the weighted sums of their values.
type ValleySums struct {
	X, Y, Z                          [Block]float32
	Weight, Height, Rise, Slope, Age [Block]float32
	// Uphill is about the gradient of a valley.
	UphillX, UphillY, UphillZ [Block]float32
}

// HeightScale stretches heights about 0, which it moves to Datum. Of a height h, the part Knee × h / (Knee + |h|) is
// multiplied by Lowland, or below 0 by Shallows, and the rest by Highland or Deeps.
type HeightScale struct{ Datum, Knee, Lowland, Highland, Shallows, Deeps float64 }

// Stencil is a block of points with their heights, and the same for the posts on either side of each along a row of the
// grid and along a column.
type Stencil struct {
	X, Y, Z, Height                         [Block]float64
	RightX, RightY, RightZ, RightHeight     [Block]float64
	LeftX, LeftY, LeftZ, LeftHeight         [Block]float64
	AheadX, AheadY, AheadZ, AheadHeight     [Block]float64
	BehindX, BehindY, BehindZ, BehindHeight [Block]float64
}

// Planes returns x, y, z and height for the points, and then for each of their neighbours.
func (s *Stencil) Planes() [5][4]*[Block]float64 {
	return [...][4]*[Block]float64{
		{&s.X, &s.Y, &s.Z, &s.Height},
		{&s.RightX, &s.RightY, &s.RightZ, &s.RightHeight},
		{&s.LeftX, &s.LeftY, &s.LeftZ, &s.LeftHeight},
		{&s.AheadX, &s.AheadY, &s.AheadZ, &s.AheadHeight},
		{&s.BehindX, &s.BehindY, &s.BehindZ, &s.BehindHeight},
	}
}

// Interval gives a value a share that is 1 from Low to High, and falls to 0 over Fade beyond each. Its factor is
// Outside + Gain × that share.
type Interval struct {
	Low, High, Fade, Steepness, Outside, Gain float64
}

// NewInterval returns the interval whose factor is its share. The ends may be infinite.
func NewInterval(low, high, fade float64) Interval {
	const far = 1e30
	return Interval{max(low, -far), min(high, far), fade, Steepness(fade), 0, 1}
}

// Terms is the coefficients of a polynomial of the second degree in each of x and y, named for what they multiply.
type Terms struct {
	One, X, XX, Y, XY, XXY, YY, XYY, XXYY float64
}
