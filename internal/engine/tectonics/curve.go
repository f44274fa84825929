package tectonics

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// curve is a rising, piecewise linear function through the origin and some knots. Past the last it is level.
type curve struct{ from, to []float64 }

func (c *curve) at(x float64) float64 {
	x0, y0 := 0.0, 0.0
	for k, x1 := range c.from {
		if x < x1 {
			return exact.Mix(y0, c.to[k], (x-x0)/(x1-x0))
		}
		x0, y0 = x1, c.to[k]
	}
	return y0
}

// histogram holds the area that has each value, for values from 0 to a limit.
type histogram struct {
	areas        [1 << 13]float64
	total, limit float64
}

// add spaces the bins by the root of the value, so that small values are told apart.
func (h *histogram) add(value, area float64) {
	bin := int(math.Sqrt(exact.Clamp(value/h.limit, 0, 1)) * float64(len(h.areas)-1))
	h.areas[bin] += area
	h.total += area
}

// quantile returns the value below which a share of the area lies.
func (h *histogram) quantile(share float64) float64 {
	left := share * h.total
	for bin, area := range &h.areas {
		if area > 0 && left <= area {
			root := (float64(bin) + left/area) / float64(len(h.areas)-1)
			return root * root * h.limit
		}
		left -= area
	}
	return h.limit
}

// quantiles returns the value at each of some shares. Where the histogram covers too little of the sphere for those
// to mean much, they give way to usual ones.
func (h *histogram) quantiles(shares, usual []float64) []float64 {
	values, trust := make([]float64, len(shares)), ramp(h.total, 0.02, 0.15)
	for k, share := range shares {
		values[k] = exact.Mix(usual[k], h.quantile(share), trust)
	}
	return values
}
