package shapes

// Axis describes one coordinate of a terrain.Place.
type Axis struct {
	Label   string
	Angular bool    // the unit is degrees, not metres
	Span    float64 // the range of the coordinate over the world, which is centred on 0
	// SpansDiameter is true of a coordinate in metres whose Span is set by the radius, and so changes with it.
	SpansDiameter bool
}

// Unit returns the symbol of the axis's unit.
func (a Axis) Unit() string {
	if a.Angular {
		return "°"
	}
	return "m"
}

// Axes describes both coordinates of a terrain.Place.
type Axes [2]Axis

// Geographic reports whether a place is a latitude and a longitude.
func (a Axes) Geographic() bool { return a[0].Angular && a[1].Angular }
