package erosion

import (
	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
)

const thermalIterations = 4 // when the setting is left out

// Thermal is thermal erosion: material slides down slopes that are steeper than the talus angle.
var Thermal = register(&Filter{
	Operation: brushes.Thermal, Code: 11, run: thermalErosion,
	Seconds: func(f *brushes.Filter, samples float64) float64 {
		const perPass = 9e-9 // for one sample
		return float64(samples * float64(valueOr(f.Iterations, thermalIterations)) * perPass)
	},
})

// talusOffsets are the neighbours with which a sample trades material, each with its opposite. With only the nearest
// eight a cone would relax into an octagon. The near ones come last, to level what the far ones leave.
var talusOffsets = [...][2]int{
	{3, 2}, {-2, 3}, {-3, 2}, {2, 3}, {4, 1}, {-1, 4}, {-4, 1}, {1, 4},
	{2, 1}, {-1, 2}, {-2, 1}, {1, 2}, {1, 1}, {-1, 1}, {1, 0}, {0, 1},
}

// thermalErosion moves material between samples whose slope is steeper than the talus angle. What one loses
// the other gains.
func thermalErosion(grid *paddedGrid, f *brushes.Filter, step stepFunc) error {
	sin, cos := exact.SinCosDegrees(f.TalusAngle)
	if cos <= 0 {
		return nil
	}
	passes := valueOr(f.Iterations, thermalIterations)
	spare := make([]float32, len(grid.heights))
	for pass := range passes {
		if err := step(pass, passes); err != nil {
			return err
		}
		grid.talusPass(grid.heights, spare, talusOffsets[:], sin/cos)
	}
	return nil
}

// talusPass makes one pass of thermal erosion over heights, toward a slope (rise over run). The offsets must be
// even in number. It overwrites spare.
func (grid *paddedGrid) talusPass(heights, spare []float32, offsets [][2]int, slope float64) {
	from, to, in := heights, spare, grid.mask
	for _, o := range offsets {
		limit, offset := float32(exact.Hypot(float64(o[0]), float64(o[1]))*grid.spacing*slope), o[1]*grid.stride+o[0]
		for _, r := range grid.runs {
			// The kernel rounds up to whole vectors. Past the run's end it writes the values that those samples get anyway.
			here, ahead, behind := r.start, r.start+offset, r.start-offset
			kernel.ThermalErosion(r.end-here, to[here:], from[here:], in[here:], from[ahead:], in[ahead:], from[behind:], in[behind:], limit)
		}
		from, to = to, from
	}
}
