package brushes

// ProfilePoint is one point of a brush's cross-section. The profile is linear between its points, and runs from 0 at an
// influence of 0 to 1 at an influence of 1 unless it has points there.
type ProfilePoint struct {
	Influence float64  `key:"influence" default:"0.5" range:"0..1" help:"Where it lies in the falloff: 0 at the outer edge, 1 at the inner radius."`
	Value     float64  `key:"value" default:"0.5" range:"0..1" help:"The influence that the brush has there instead."`
	Left      *float64 `key:"left" range:"0..1" help:"The value on the left of a spline, looking along it. Left out, the same as on the right."`
}
