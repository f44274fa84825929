package brushes

// IsEarthwork reports whether the operation is a river, a lake or a road, which works out its heights from the ground
// beneath it, and so has to be baked.
func (o Operation) IsEarthwork() bool { return o == River || o == Lake || o == Road }

// HeightReference names what a brush's heights are measured from.
type HeightReference string

// The references.
const (
	FromDatum  HeightReference = "datum"  // the smooth surface
	FromGround HeightReference = "ground" // the ground as the brushes before it leave it
)

// The depths, in metres, of a river and a lake that give none.
const (
	DefaultRiverDepth = 2.0
	DefaultLakeDepth  = 5.0
)

// WaterDepth returns the depth of a river or a lake in metres: Depth, or the operation's default.
func (b *Brush) WaterDepth() float64 {
	switch {
	case b.Depth != nil:
		return *b.Depth
	case b.Operation == Lake:
		return DefaultLakeDepth
	}
	return DefaultRiverDepth
}
