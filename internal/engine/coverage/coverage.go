// Package coverage is how strongly a brush acts at each point: its radial falloff, times its mask, times its opacity.
// Stamps are covered here, and splines in package spline.
package coverage

import (
	"slices"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
)

// Coverage is a brush's influence on one block of points.
type Coverage struct {
	N int // points
	// Radial is falloff × opacity, with a spline's strength and end falloff. Where it is 0 the other two mean nothing.
	// Mask is the texture's value, or 1. Height is the path's height in metres.
	Radial, Mask, Height [batch.BlockSize]float64
	// Only a spline that does not accumulate sets these. Strength is the path's, with its end falloff. Side is 1 on the
	// curve's right and −1 on its left, and passes from one to the other round an end.
	Strength, Side [batch.BlockSize]float64
}

// Weight returns the influence w at a point. It has no ceiling, since a freehand stroke builds up.
func (c *Coverage) Weight(i int) float64 { return float64(c.Radial[i] * c.Mask[i]) }

// ClampedWeight returns Weight, at most 1.
func (c *Coverage) ClampedWeight(i int) float64 { return min(c.Weight(i), 1) }

// Any reports whether any point has influence.
func (c *Coverage) Any() bool {
	return slices.ContainsFunc(c.Radial[:c.N], func(radial float64) bool { return radial > 0 })
}

// Stamp covers c.N points that lie so many metres east and north of a stamp's centre. mask may be nil; finest is as in
// batch.Batch.
func (c *Coverage) Stamp(f *Falloff, mask *Mask, height float64, east, north []float64, finest float64) {
	kernel.Falloff(c.N, c.Radial[:], east, north, float64(f.InnerRatio*f.Radius), f.Reach(1), kernel.Flag(f.Linear), f.Opacity)
	for i := range c.Radial[:c.N] {
		c.Mask[i], c.Height[i] = 1, height
	}
	if mask == nil {
		return
	}
	texels := mask.stampScale(f.Radius)
	mip := mipLevel(texels, finest)
	for i, radial := range c.Radial[:c.N] {
		if radial > 0 {
			c.Mask[i] = mask.at(float64(east[i]*texels), float64(north[i]*texels), mip)
		}
	}
}
