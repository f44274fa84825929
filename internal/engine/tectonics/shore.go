package tectonics

import (
	"cmp"
	"slices"

	"example.com/planetview/internal/base/exact"
)

// A shore is a field that is above 0 on land. At sea its negative is how far offshore a cell is, on this scale.
const (
	shelfBreak = 1
	slopeFoot  = 2.5
	openOcean  = 5
)

// offshoreShares returns the shares of the sea that lie within those three. They are Earth's for Earth's share of land.
func (c *Config) offshoreShares() []float64 {
	scale := min(exact.Pow(c.land/0.3, 0.7), 1.5)
	return []float64{0.085 * scale, 0.175 * scale, 0.3 * scale}
}

// naturalShore floods the least buoyant crust, until the land has its share. Where the buoyancy changes slowly the
// shelf comes out wide, and along a trench narrow.
func (b *bake) naturalShore() []float32 {
	shore := b.newField()
	for cell := range shore {
		shore[cell] = b.sites[cell].buoyancy
	}
	level := b.floodLevel(shore)
	for cell := range shore {
		s := &b.sites[cell]
		shore[cell] -= level
		shore[cell] += float32(s.isle * max(s.isleLevel-shore[cell], 0))
	}
	withIsles := b.floodLevel(shore)
	for cell := range shore {
		shore[cell] -= withIsles
	}
	b.siltUp(shore)
	sea := histogram{limit: buoyancyLimit}
	for cell := range shore {
		if shore[cell] <= 0 {
			// The shelf's edge is smoother than the coast.
			s := &b.sites[cell]
			shore[cell] = float32(0.45*shore[cell]) + float32(0.55*min(max(s.bulk-level-withIsles, 3*shore[cell]), 0))
			sea.add(float64(-shore[cell]), b.area(cell))
		}
	}
	offshore := curve{sea.quantiles(b.offshoreShares(), []float64{0.15, 0.35, 0.6}), []float64{shelfBreak, slopeFoot, openOcean}}
	// With little land there are no continents to have shelves, only banks.
	sunken := openOcean * ramp(b.land, 0.002, 0)
	b.eachCell(func(cell int) {
		if own := float64(shore[cell]); own > 0 {
			shore[cell] = float32(own / offshore.from[0])
		} else {
			shore[cell] = float32(-min(offshore.at(-own)+sunken, openOcean))
		}
	})
	return shore
}

// siltedShare is the most of the planet that siltUp makes land.
func (c *Config) siltedShare() float64 { return float64(0.045 * c.land * (1 - c.land)) }

// siltUp turns most landlocked seas into land, the smallest first. Flooding a noise leaves far more of them than
// rivers, which fill them, do.
func (b *bake) siltUp(shore []float32) {
	const largest = 2e-3 // of the planet: two and a half Black Seas
	type sea struct {
		cells []int32
		area  float64
	}
	var small []sea
	seen, cells := make([]bool, len(shore)), make([]int32, 0, len(shore))
	for first, value := range shore {
		if seen[first] || value > 0 {
			continue
		}
		start, area := len(cells), 0.0
		cells, seen[first] = append(cells, int32(first)), true
		for k := start; k < len(cells); k++ {
			var next [neighbours]int
			b.around(int(cells[k]), &next)
			for _, other := range next[:4] {
				if !seen[other] && shore[other] <= 0 {
					cells, seen[other] = append(cells, int32(other)), true
				}
			}
			area += b.area(int(cells[k]))
		}
		if area < largest {
			small = append(small, sea{cells[start:], area})
		}
	}
	slices.SortStableFunc(small, func(a, b sea) int { return cmp.Compare(a.area, b.area) })
	left := b.siltedShare()
	for _, s := range small {
		// A deep one stays.
		if slices.ContainsFunc(s.cells, func(cell int32) bool { return shore[cell] < -0.5 }) {
			continue
		}
		if left -= s.area; left < 0 {
			return
		}
		for _, cell := range s.cells {
			shore[cell] = 0.02
			b.sites[cell].upland *= 0.5
		}
	}
}

// buoyancyLimit is more than any buoyancy lies from 0, or from sea level.
const buoyancyLimit = 16

// floodLevel returns the value above which the land's share of a field lies.
func (b *bake) floodLevel(field []float32) float32 {
	h := histogram{limit: 2 * buoyancyLimit}
	lowest, highest := field[0], field[0]
	for cell, value := range field {
		h.add(float64(value)+buoyancyLimit, b.area(cell))
		if value < lowest {
			lowest = value
		} else if value > highest {
			highest = value
		}
	}
	switch b.land {
	case 0:
		return highest
	case 1:
		return lowest - 0.01
	}
	return float32(h.quantile(1-b.land+float64(0.6*b.siltedShare())) - buoyancyLimit)
}

// seaFloor returns the height of the floor above sea level, and its roughness, so far offshore.
func (b *bake) seaFloor(s *site, offshore float64) (height, roughness float64) {
	shelf := 1 + float64(2*b.smallness) // a small world's would be too shallow to see
	onShelf := min(offshore, shelfBreak)
	depth := float64(shelf * (4 + float64(110*onShelf) + float64(70*onShelf*onShelf*onShelf)))
	fall := float64(0.62*ramp(offshore, 0.85*shelfBreak, slopeFoot)) + float64(0.38*ramp(offshore, 1.3*shelfBreak, openOcean))
	floor := max(float64(s.floor), 0.3)
	// Ridges are rough, and sediment smooths the deep plains and the foot of the slope.
	hills := 0.035 + float64(0.11*ramp(floor, 1.15, 0.6)*fall) + float64(0.16*float64(s.isle)) + float64(0.06*bump(float64(2.2*fall)-0.9))
	return -exact.Mix(depth, float64(floor*earthOceanDepth), fall), exact.Mix(float64(45*shelf), float64(hills*earthOceanDepth), min(4*fall, 1))
}
