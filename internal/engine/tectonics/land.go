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
	order := b.spread(filled, func(height float32, _, to int, km float32) float32 {
		return max(heights[to], height+float32((0.02+float32(0.3*min(b.sites[to].gradient, 0.6)))*km))
	})
	cut := b.smoothed(b.widened(b.valleyShares(filled, order)))
	for cell, height := range heights {
		// The basins between a belt's ranges are young, and less full.
		share := 0.5 + 0.46/(1+b.sites[cell].belt/300)
		heights[cell] = (height + float32(share*(filled[cell]-height))) * cut[cell]
	}
	return heights
}

// valleyShares returns the share of its height that each cell of a surface without hollows keeps, once the great rivers
// have cut their valleys. order lists the land from the lowest cell up. It is one implicit step of the stream power law
// (Braun and Willett 2013).
func (b *bake) valleyShares(surface []float32, order []int32) []float32 {
	const erodibility, leastArea = 3.5, 15000 // km²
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
	least := float32(leastArea / (b.cellWidth * b.cellWidth))
	beds, shares := b.newField(), b.newField()
	for _, cell := range order {
		beds[cell] = surface[cell]
		if r := receivers[cell]; r != cell && surface[r] > 0 {
			power := erodibility * float32(math.Sqrt(float64(max(areas[cell]-least, 0)))) / (1 + b.sites[cell].belt/250)
			beds[cell] = (surface[cell] + float32(power*beds[r])) / (1 + power)
		}
		shares[cell] = beds[cell] / surface[cell]
	}
	return shares
}

// widened gives sloping sides to the valleys that valleyShares found, which are one cell wide.
func (b *bake) widened(shares []float32) []float32 {
	const side = 1.0 / 170 // the share's rise in a km
	out := b.newField()
	b.eachCell(func(cell int) {
		if out[cell] = shares[cell]; shares[cell] > 0 {
			var next [neighbours]int
			for k, km := range b.around(cell, &next) {
				if share := shares[next[k]] + float32(side*km); shares[next[k]] > 0 && share < out[cell] {
					out[cell] = share
				}
			}
		}
	})
	return out
}

// findOutlets returns a field that is 0 at sea, the lowland's height along the coast, and unreached inland. A planet
// that is nearly all land also drains to the basins that would flood first.
func (b *bake) findOutlets(shore []float32) []float32 {
	const basinShare, basinHeight = 0.05, 20
	buoyancies, basinLevel := histogram{limit: 2 * buoyancyLimit}, float32(-buoyancyLimit)
	for cell, value := range shore {
		if value > 0 {
			buoyancies.add(float64(b.sites[cell].buoyancy)+buoyancyLimit, b.area(cell))
		}
	}
	if lacking := buoyancies.total - (1 - basinShare); lacking > 0 {
		basinLevel += float32(buoyancies.quantile(lacking))
	}
	outlets := b.newField()
	b.eachCell(func(cell int) {
		if shore[cell] <= 0 {
			return
		}
		outlets[cell] = unreached
		if km, coastal := b.shoreDistance(shore, cell); coastal {
			outlets[cell] = 1 + float32(km*b.sites[cell].gradient)
		} else if below := basinLevel - b.sites[cell].buoyancy; below >= 0 {
			outlets[cell] = basinHeight / (1 + float32(4*below))
		}
	})
	return outlets
}

// Earth's hypsometry, roughly and without its ice: the share of the land that lies below each height. usualHeights is
// what raiseLand gives for those shares, on the average planet.
var (
	landShares   = []float64{0.08, 0.26, 0.52, 0.76, 0.91, 0.965, 0.992, 1}
	earthHeights = []float64{55, 205, 480, 1000, 2000, 3150, 4400, 5300}
	usualHeights = []float64{35, 125, 380, 950, 2100, 3300, 4600, 6600}
)

// The same for the land's roughness. With drainage, about the first of these shares comes out as plain and the last
// eighth as mountain.
var (
	roughShares    = []float64{0.42, 0.62, 0.78, 0.88, 0.97, 1}
	earthRoughness = []float64{22, 70, 360, 1000, 1800, 2300}
	usualRoughness = []float64{240, 440, 660, 950, 1550, 2800}
)

// landScale matches a planet's land to Earth's, by histogram matching.
type landScale struct{ heights, roughness curve }

func (b *bake) measureLand(heights []float32) landScale {
	byHeight, byRoughness := histogram{limit: 2e4}, histogram{limit: 1e4}
	for cell, height := range heights {
		if height > 0 {
			byHeight.add(float64(height), b.area(cell))
			byRoughness.add(b.landRoughness(heights, cell), b.area(cell))
		}
	}
	return landScale{
		heights:   curve{byHeight.quantiles(landShares, usualHeights), earthHeights},
		roughness: curve{byRoughness.quantiles(roughShares, usualRoughness), earthRoughness},
	}
}

// landRoughness is that of a cell's rocks, and more where the land is steep.
func (b *bake) landRoughness(heights []float32, cell int) float64 {
	s := &b.sites[cell]
	return exact.Hypot(float64(s.roughness)+float64(70*min(b.slope(heights, cell), 6)), float64(s.beltRoughness))
}

// scaleLand returns the final height above sea level, and the roughness, of a cell that raiseLand has raised.
func (b *bake) scaleLand(raised []float32, cell int, scale *landScale) (height, roughness float64) {
	height, roughness = scale.heights.at(float64(raised[cell])), scale.roughness.at(b.landRoughness(raised, cell))+float64(70*b.smallness)
	roughness += float64(0.09 * exact.Clamp(height-450, 0, 1500)) // high ground is seldom smooth
	// A small world's plains are higher, or they would be awash.
	return height + 1.2*b.smallness*height/((1+height/1000)*(1+height/1000)), roughness
}
