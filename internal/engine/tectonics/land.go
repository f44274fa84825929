package tectonics

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
)

// raiseLand returns the height of the land within a shore, and 0 at sea.
//
// The lowland at a cell is the least that one must climb to reach it from the coast, over ground whose gradient varies.
// So it has no hollows, plains reach far inland, and a continent tilts away from a range on its coast. Belts and
// uplands stand on that, and sediment then fills most of the depth of the basins that they close.
func (b *bake) raiseLand(shore []float32) []float32 {
	outlets := b.findOutlets(shore)
	lowland := slices.Clone(outlets)
	b.spread(lowland, func(height float32, from, to int, km float32) float32 {
		return height + float32(0.5*km*(b.sites[from].gradient+b.sites[to].gradient))
	})
	lowland = b.smoothed(lowland)
	heights := b.newField()
	b.eachCell(func(cell int) {
		if low := lowland[cell]; low > 0 {
			s := &b.sites[cell]
			heights[cell] = low/(1+low/2500) + s.belt*low/(low+45) + s.upland*low/(low+60)
		}
	})
	filled := outlets
	for cell, start := range filled {
		if start > 0 && start < unreached {
			filled[cell] = heights[cell]
		}
	}
	const filledShare = 0.95
	order := b.spread(filled, func(height float32, _, to int, km float32) float32 {
		return max(heights[to], height+float32((0.02+float32(0.3*min(b.sites[to].gradient, 0.6)))*km))
	})
	cut := b.smoothed(b.smoothed(b.valleyShares(filled, order)))
	for cell, height := range heights {
		heights[cell] = (height + float32(filledShare*(filled[cell]-height))) * cut[cell]
	}
	return heights
}

// valleyShares returns the share of its height that each cell of a surface without hollows keeps, once the great rivers
// have cut their valleys. order lists the land from the lowest cell up. It is one implicit step of the stream power law
// (Braun and Willett 2013).
func (b *bake) valleyShares(surface []float32, order []int32) []float32 {
	const erodibility = 1.3
	receivers, areas := make([]int32, b.Len()), b.newField()
	for _, at := range slices.Backward(order) {
		var next [neighbours]int
		cell, steepest := int(at), float32(0)
		steps, dice := b.around(cell, &next), exact.Hash(b.seed, uint64(cell))
		receivers[cell] = at
		for k, other := range next {
			// Random weights keep the rivers from running along the grid.
			if slope := (surface[cell] - surface[other]) / steps[k] * float32(60+dice>>(8*k)&255); slope > steepest {
				receivers[cell], steepest = int32(other), slope
			}
		}
		areas[cell]++
		areas[receivers[cell]] += areas[cell]
	}
	beds, shares := b.newField(), b.newField()
	for _, cell := range order {
		beds[cell] = surface[cell]
		if r := receivers[cell]; r != cell && surface[r] > 0 {
			power := erodibility * (float32(math.Sqrt(float64(areas[cell]))) - 1) / (1 + b.sites[cell].belt/250)
			beds[cell] = (surface[cell] + float32(power*beds[r])) / (1 + power)
		}
		shares[cell] = beds[cell] / surface[cell]
	}
	return shares
}

// findOutlets returns a field that is 0 at sea, the lowland's height along the coast, and unreached inland. A planet
// that is nearly all land also drains to the basins that would flood first.
func (b *bake) findOutlets(shore []float32) []float32 {
	const basinShare, basinHeight = 0.05, 20
	basinLevel := float32(0)
	if b.land > 1-basinShare {
		h := histogram{limit: 1000}
		for cell, value := range shore {
			h.add(float64(value), b.area(cell))
		}
		basinLevel = float32(h.quantile(basinShare))
	}
	outlets := b.newField()
	b.eachCell(func(cell int) {
		if shore[cell] <= 0 {
			return
		}
		outlets[cell] = unreached
		if km, coastal := b.shoreDistance(shore, cell); coastal {
			outlets[cell] = 1 + float32(km*b.sites[cell].gradient)
		} else if shore[cell] <= basinLevel {
			outlets[cell] = basinHeight * (0.2 + shore[cell]/basinLevel)
		}
	})
	return outlets
}

// Earth's hypsometry, roughly and without its ice: the share of the land that lies below each height. usualHeights is
// what raiseLand gives for those shares, on the average planet.
var (
	landShares   = []float64{0.08, 0.26, 0.52, 0.76, 0.91, 0.965, 0.992, 1}
	earthHeights = []float64{55, 205, 480, 1000, 2000, 3150, 4400, 5300}
	usualHeights = []float64{40, 180, 520, 1100, 2200, 3300, 4500, 6000}
)

// mountainShare of the land is at least as rough as mountainRoughness.
const mountainShare, mountainRoughness = 0.14, 1200

// landScale matches a planet's land to Earth's.
type landScale struct {
	heights curve
	// roughness multiplies that of mountains.
	roughness float64
}

func (b *bake) measureLand(heights []float32) landScale {
	byHeight, byRoughness := histogram{limit: 2e4}, histogram{limit: 1e4}
	for cell, height := range heights {
		if s := &b.sites[cell]; height > 0 {
			byHeight.add(float64(height), b.area(cell))
			byRoughness.add(s.landRoughness(), b.area(cell))
		}
	}
	rough := byRoughness.quantiles([]float64{1 - mountainShare}, []float64{mountainRoughness})[0]
	return landScale{curve{byHeight.quantiles(landShares, usualHeights), earthHeights}, mountainRoughness / rough}
}

func (s *site) landRoughness() float64 {
	return exact.Hypot(float64(s.roughness), float64(s.beltRoughness))
}

// scaleLand returns the real height above sea level, and the roughness, of land that raiseLand has raised so high.
func (b *bake) scaleLand(s *site, raised float64, scale *landScale) (height, roughness float64) {
	height, roughness = scale.heights.at(raised), s.landRoughness()
	roughness *= exact.Mix(1, scale.roughness, ramp(roughness*scale.roughness, 0, mountainRoughness))
	roughness = min(roughness, 2000) + float64(0.03*height)
	// mountain_height moves the mountains and leaves the plains. A small world's plains are higher, or they would be awash.
	real := func(metres, lowland float64) float64 {
		low := lowland * metres / (lowland + metres)
		lifted := low * (1 + 1.2*b.smallness*lowland/(lowland+metres))
		return (float64(lifted*b.lowlandHeight) + float64((metres-low)*max(b.mountainHeight, 0.2*b.lowlandHeight))) / earthMountainHeight
	}
	return real(height, 1000), real(roughness, 300)
}
