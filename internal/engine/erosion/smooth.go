package erosion

import (
	"math"

	"example.com/planetview/brushes"
)

const (
	smoothIterations, smoothRadius = 6, 3 // for settings that are left out
	maxSmoothRadius                = 32
)

// Smooth is a repeated box blur over a disc.
var Smooth = register(&Filter{
	Operation: brushes.Smooth, Code: 10, StoresHeights: true, run: smooth,
	Seconds: func(f *brushes.Filter, samples float64) float64 {
		const perRow = 0.7e-9 // for one sample, pass and row of the disc
		rows := valueOr(f.Iterations, smoothIterations) * (2*valueOr(f.Radius, smoothRadius) + 1)
		return float64(samples * float64(rows) * perRow)
	},
})

// smooth replaces each sample, pass after pass, with the mean of the samples inside that lie within the radius.
func smooth(grid *paddedGrid, f *brushes.Filter, step stepFunc) error {
	passes := valueOr(f.Iterations, smoothIterations)
	d := newDiscFilter(grid.stride, min(valueOr(f.Radius, smoothRadius), maxSmoothRadius))
	counts := make([]uint16, grid.samples)
	for _, r := range grid.runs {
		for i, count := range d.sums(grid.mask, r) {
			counts[r.before+i] = uint16(count)
		}
	}
	grid.spare = zeroed(grid.spare, len(grid.heights))
	for pass := range passes {
		for n, r := range grid.runs {
			if n%256 == 0 {
				if err := step(pass*grid.samples+r.before, passes*grid.samples); err != nil {
					return err
				}
			}
			sums := d.sums(grid.heights, r)
			means, counts := grid.spare[r.start:][:len(sums)], counts[r.before:][:len(sums)]
			for i, sum := range sums {
				means[i] = float32(sum / float64(counts[i]))
			}
		}
		grid.heights, grid.spare = grid.spare, grid.heights
	}
	return nil
}

// discFilter sums the samples within a disc round each sample of a run.
type discFilter struct {
	rows   [][2]int // the offsets of each row's first sample and of the one past its last
	totals []float64
}

func newDiscFilter(stride, radius int) *discFilter {
	d := &discFilter{totals: make([]float64, stride)}
	for y := -radius; y <= radius; y++ {
		reach := int(math.Sqrt(float64(radius*radius - y*y)))
		d.rows = append(d.rows, [2]int{y*stride - reach, y*stride + reach + 1})
	}
	return d
}

// sums slides the disc along, so that only its rim is read. The result lasts until the next call.
func (d *discFilter) sums(plane []float32, r sampleRun) []float64 {
	totals := d.totals[:r.end-r.start]
	clear(totals)
	changes := totals[1:]
	for _, row := range d.rows {
		for _, v := range plane[r.start+row[0] : r.start+row[1]] {
			totals[0] += float64(v)
		}
		leaving, entering := plane[r.start+row[0]:][:len(changes)], plane[r.start+row[1]:][:len(changes)]
		for i := range changes {
			changes[i] += float64(entering[i]) - float64(leaving[i])
		}
	}
	sum := 0.0
	for i, change := range totals {
		sum += change
		totals[i] = sum
	}
	return totals
}
