package thematic

import (
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// A column lists the Köppen classes over one point from the lowest up, as eight entries of 16 bits, the low half of a
// word first. An entry is the step at which a class starts, shifted above the 5 bits of the class. The last is repeated
// to fill the column. Steps are heights, columnStep °C apart, and datumStep is the atlas's datum.
const (
	columnStep             = 0.25
	datumStep, maxStep     = 1024, 2047
	classBits, columnDepth = 5, 8
)

// columns finds those of a tile by bisection: as the air cools, a class that has been left does not come back.
func (a *Atlas) columns(points []terrain.Vec) [][4]uint32 {
	type probe struct{ texel, step, class int }
	classify := func(probes []probe) {
		at, heights := make([]terrain.Vec, len(probes)), make([]float64, len(probes))
		for i, p := range probes {
			if at[i], heights[i] = points[p.texel], a.Datum; p.step != datumStep {
				heights[i] += float64(p.step-datumStep) / a.Lapse
			}
		}
		for i, r := range Koppen.Read(a.Snapshot, at, heights) {
			probes[i].class = int(r.Class)
		}
	}
	var ends []probe // in pairs
	for texel, steps := range a.stepRanges(points) {
		ends = append(ends, probe{texel: texel, step: steps[0]}, probe{texel: texel, step: steps[1]})
	}
	classify(ends)
	entries := make([][]uint32, len(points))
	for texel := range entries {
		entries[texel] = []uint32{uint32(ends[2*texel].class)}
	}
	for len(ends) > 0 {
		var split, middles []probe
		for pair := range slices.Chunk(ends, 2) {
			switch low, high := pair[0], pair[1]; {
			case low.class == high.class:
			case high.step == low.step+1:
				entries[low.texel] = append(entries[low.texel], uint32(high.step<<classBits|high.class))
			default:
				split, middles = append(split, low, high), append(middles, probe{texel: low.texel, step: (low.step + high.step) / 2})
			}
		}
		classify(middles)
		ends = nil
		for i, middle := range middles {
			ends = append(ends, split[2*i], middle, middle, split[2*i+1])
		}
	}
	columns := make([][4]uint32, len(points))
	for texel, list := range entries {
		slices.Sort(list)
		for k := range columnDepth {
			columns[texel][k/2] |= list[min(k, len(list)-1)] << (16 * (k % 2))
		}
	}
	return columns
}

// stepRanges returns the lowest and highest step that the ground near each point of a tile may reach: those of its
// neighbours, with a margin for the peaks and valleys between them.
func (a *Atlas) stepRanges(points []terrain.Vec) [][2]int {
	const margin = 6 / columnStep
	samples, ranges := make([]ground.Sample, len(points)), make([][2]int, len(points))
	a.Snapshot.SampleOverview(points, tileSide, samples)
	lowest := 0
	if a.Snapshot.Settings().Sea() != nil {
		lowest = datumStep
	}
	for k := range ranges {
		low, high := math.Inf(1), math.Inf(-1)
		for y := max(k/tileSide-1, 0); y < min(k/tileSide+2, tileSide); y++ {
			for x := max(k%tileSide-1, 0); x < min(k%tileSide+2, tileSide); x++ {
				steps := (samples[y*tileSide+x].Height - a.Datum) * a.Lapse
				low, high = min(low, steps), max(high, steps)
			}
		}
		if ranges[k] = [2]int{datumStep, datumStep}; a.Lapse > 0 {
			reach := margin + 0.6*max(high, 0)
			for end, steps := range [2]float64{low - reach, high + reach} {
				ranges[k][end] = int(max(float64(lowest), min(datumStep+steps, maxStep)))
			}
		}
	}
	return ranges
}
