package drainage

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// strataLevels is how many of the finest levels show strata. On coarser ones a bed of rock is thinner than the posts can show.
const strataLevels = 3

// addStrata steps the hillsides of some regions into scarps and benches, as level beds of hard and soft rock do. The new
// height rises with the old, so water runs the same way. A hard bed only stands out: lowering the
// soft ones would dig hollows beside the rivers.
func (n *Network) addStrata(s *Scratch) {
	g, sums, thickness := &s.group, &s.sums, 180*n.reliefScale*math.Sqrt(n.reliefScale) // of a bed, in metres
	for k := range g.n {
		weight := float64(sums.Weight[k]) + 1e-30
		// They show at a middling age, on slopes that are neither gentle nor cliffs already, and away from the beds.
		exposure := 1 - math.Abs(float64(sums.Age[k])/weight-0.6)/0.22
		if exposure <= 0 {
			continue
		}
		slope := float64(sums.Slope[k]) / weight
		exposure = exact.Smoothstep(float64(1.6*exposure)) * exact.Smoothstep(slope/0.15-0.3) * 600 / (600 + weight) / (1 + float64(2*slope*slope))
		if exposure == 0 {
			continue
		}
		position := g.height[k] / thickness
		bed := math.Floor(position)
		hash, within := exact.Hash(n.seed, uint64(int64(bed))), position-bed
		hardness, middle := exact.Clamp(float64(1.3*signed(hash, 0)), 0, 0.6), 0.4+float64(0.12*signed(hash, 1))
		scarp := exact.Smoothstep((within-middle)/0.2 + 0.5)
		g.height[k] += float64(exposure * hardness * thickness * max(scarp-within, 0))
	}
}
