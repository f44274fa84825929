package drainage

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// The ground of one level is a weighted mean, over the reaches in range, of each one's valley: its bed, plus its sides
// and its tilt beyond the flat floor. A reach of length L whose bank lies u radii of influence away weighs
//
//	L · (1 − u²)² / (u + rounding)³
//
// which is unbounded at a bank, so the ground meets the water there, and fades smoothly to nothing at u = 1.
const (
	// influenceRadius is in cells. The heads lie close enough that every point has a reach within it.
	influenceRadius = 1.4
	// floorSlope is the slope of a valley's floor, as a fraction of that of its sides.
	floorSlope = 0.03
	// dryRounding rounds the bottom of a dry valley, and wetRounding only keeps a stream's weight finite.
	dryRounding, wetRounding = 0.05, 2e-4
)

func (r *reach) rounding() float64 {
	if r.halfWidth > 0 {
		return wetRounding
	}
	return dryRounding + float64(0.25*float64(r.softness))
}

// fillet returns the width over which a valley's floor curves into its sides: wide in old land, and never into the channel.
func (r *reach) fillet(radius float64) float64 {
	width := radius * exact.Mix(0.06, 0.5, float64(r.from.age)) / (1 + float64(3*float64(r.from.sideSlope)))
	if r.halfWidth > 0 {
		width = min(width, float64(r.floor-r.halfWidth))
	}
	return max(width, 1e-3)
}

// valleySum evaluates the ground and its gradient at one point, for placing a head. kernel.Valley is the same mean for
// many points, without the gradient.
type valleySum struct {
	weight, height, rise, distance, sideSlope float64
	// The gradient is (Σ w∇v + Σ v∇w − height · Σ∇w) / Σ w, for weights w and valleys v.
	gradient, weightGradient terrain.Vec
}

type groundSample struct {
	weight, height float64
	// rise is the height above the valley floors, and distance the way to them.
	rise, distance, sideSlope float64
	gradient                  terrain.Vec
}

// add takes a reach whose nearest place, t along it, is offset from the point. It returns the reach's weight.
func (s *valleySum) add(r *reach, t float64, offset terrain.Vec, distance, radius float64) float64 {
	chord := r.chord()
	length, u := chord.Len(), (distance-float64(r.halfWidth))/radius
	fade, near := 1-float64(u*u), 1/(u+r.rounding())
	weight := float64(length * fade * fade * near * near * near)

	away, side, tilt := offset.Scale(1/distance), mix32(r.from.sideSlope, r.to.sideSlope, t), vector.FromFloat32(r.tilt)
	beyond, steepness := distance-mix32(r.from.floor, r.to.floor, t), 1.0
	if beyond < floorSlope*distance {
		beyond, steepness = floorSlope*distance, floorSlope
	}
	fillet := r.fillet(radius)
	bend := max(fillet-math.Abs(float64(distance*(1-floorSlope))-mix32(r.from.floor, r.to.floor, t)), 0)
	up := min((beyond+bend*bend/(4*fillet))/float64(r.shoulder), 1)
	rise := float64(side * float64(r.shoulder) * up * (1 - float64(0.5*up)))
	gradient := away.Scale(side * (1 - up)).Add(tilt).Scale(steepness)
	if t > 0 && t < 1 { // along the reach, the bed gives the slope
		ahead := chord.Scale(1 / length)
		gradient = gradient.Add(ahead.Scale(float64(r.to.bed-r.from.bed)/length - gradient.Dot(ahead)))
	}
	height := mix32(r.from.bed, r.to.bed, t) + rise + float64(tilt.Dot(away)*beyond)
	weightGradient := away.Scale(-weight * (4*u/fade + float64(3*near)) / radius)

	s.weight += weight
	s.height += float64(weight * height)
	s.rise += float64(weight * rise)
	s.distance += float64(weight * beyond)
	s.sideSlope += float64(weight * side)
	s.gradient = s.gradient.Add(gradient.Scale(weight)).Add(weightGradient.Scale(height))
	s.weightGradient = s.weightGradient.Add(weightGradient)
	return weight
}

func (s *valleySum) sample() groundSample {
	k := 1 / s.weight
	height := s.height * k
	return groundSample{s.weight, height, s.rise * k, s.distance * k, s.sideSlope * k, s.gradient.Sub(s.weightGradient.Scale(height)).Scale(k)}
}

// valley is a reach as the kernel takes it, relative to its tile's middle and to a height of the tile's choosing.
type valley struct {
	kernel.Valley
	// centre and radius bound the points that it reaches.
	centre vec32
	radius float32
	lake   float32
}

func newValley(r *reach, origin terrain.Vec, datum float32, radius float64) valley {
	from, chord := r.from.at.Sub(origin), r.chord()
	length, fillet := chord.Len(), r.fillet(radius)
	// lean is the gradient of the ground without the valley's sides: the bed's along the reach, and the tilt across it.
	tilt := vector.FromFloat32(r.tilt)
	lean := vector.ToFloat32(tilt.Add(chord.Scale((float64(r.to.bed-r.from.bed) - tilt.Dot(chord)) / (length * length))))
	return valley{
		Valley: kernel.Valley{
			X: float32(from.X), Y: float32(from.Y), Z: float32(from.Z),
			ChordX: float32(chord.X), ChordY: float32(chord.Y), ChordZ: float32(chord.Z), InverseSquareLength: float32(1 / (length * length)),
			TiltX: r.tilt[0], TiltY: r.tilt[1], TiltZ: r.tilt[2], LeanX: lean[0], LeanY: lean[1], LeanZ: lean[2],
			Bed: r.from.bed - datum, BedDelta: r.to.bed - r.from.bed, Side: r.from.sideSlope, SideDelta: r.to.sideSlope - r.from.sideSlope,
			Floor: r.from.floor, FloorDelta: r.to.floor - r.from.floor, FloorSlope: floorSlope,
			Fillet: float32(fillet), FilletScale: float32(0.25 / fillet), Roughness: float32(0.6 * tilt.Len()),
			Shoulder: r.shoulder, InverseShoulder: 1 / r.shoulder,
			HalfWidth: r.halfWidth, InverseRadius: float32(1 / radius), Rounding: float32(r.rounding()), Weight: float32(length / radius),
			Age: r.from.age, AgeDelta: r.to.age - r.from.age,
		},
		centre: vector.ToFloat32(from.Add(chord.Scale(0.5))), radius: float32(1.001 * (float64(0.5*length) + radius + float64(r.halfWidth))), lake: r.lake,
	}
}
