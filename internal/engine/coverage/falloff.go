package coverage

import "example.com/planetview/internal/base/exact"

// Falloff is how a brush's influence fades with distance. Lengths are metres.
type Falloff struct {
	Radius, InnerRatio, Border float64
	Linear                     bool // otherwise smoothstep
	Opacity                    float64
}

// Reach returns the distance at which influence ends, where the path's width multiplies the radius. A
// stamp's width is 1.
func (f *Falloff) Reach(width float64) float64 { return float64(f.Radius*width) + f.Border }

// At returns the influence at a distance, from 0 to 1, before opacity.
func (f *Falloff) At(distance, width float64) float64 {
	inner, outer := float64(f.InnerRatio*f.Radius*width), f.Reach(width)
	if distance <= inner && outer > 0 {
		return 1
	}
	if distance >= outer {
		return 0
	}
	x := (outer - distance) / (outer - inner)
	if f.Linear {
		return x
	}
	return exact.Smoothstep(x)
}

// Padded widens the radius of a bounding sphere by more than the rounding error of any distance on any world.
func Padded(radius float64) float64 { return radius + 1e-6 }
