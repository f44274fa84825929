package layer

import "example.com/planetview/internal/base/kernel"

// terraces moves heights toward the multiples of a step, without passing ±limit.
type terraces struct{ step, sharpness, limit float64 }

func (t terraces) apply(heights []float64) {
	if t.step < 1e-6 || t.sharpness == 0 {
		return
	}
	// The riser stands halfway between two levels. It keeps a little width, since posts cannot show a vertical wall.
	steepness := 1 / max(1-t.sharpness, 0.02)
	kernel.Terrace(len(heights), heights, t.step, steepness, float64(t.sharpness*(2-t.sharpness)), t.limit)
}
