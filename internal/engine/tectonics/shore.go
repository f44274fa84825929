package tectonics

import "example.com/planetview/internal/base/exact"

// A shore is a field that is above 0 on land. At sea its negative is how far offshore a cell is, on this scale.
const (
	shelfBreak = 1
	slopeFoot  = 2.5
	openOcean  = 5
)

// The shares of the sea that lie within those three.
var offshoreShares = []float64{0.082, 0.17, 0.3}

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
	sea := histogram{limit: buoyancyLimit}
	for cell := range shore {
		if shore[cell] -= withIsles; shore[cell] <= 0 {
			// The shelf's edge is smoother than the coast.
			s := &b.sites[cell]
			shore[cell] = float32(0.45*shore[cell]) + float32(0.55*min(max(s.bulk-level-withIsles, 3*shore[cell]), 0))
			sea.add(float64(-shore[cell]), b.area(cell))
		}
	}
	offshore := curve{sea.quantiles(offshoreShares, []float64{0.15, 0.35, 0.6}), []float64{shelfBreak, slopeFoot, openOcean}}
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
	return float32(h.quantile(1-b.land) - buoyancyLimit)
}

// seaFloor returns the real height of the floor above sea level, and its roughness, so far offshore.
func (b *bake) seaFloor(s *site, offshore float64) (height, roughness float64) {
	shelf := b.shelfHeight / earthMountainHeight * (1 + float64(2*b.smallness))
	onShelf := min(offshore, shelfBreak)
	depth := float64(shelf * (4 + float64(110*onShelf) + float64(70*onShelf*onShelf*onShelf)))
	fall := float64(0.62*ramp(offshore, 0.85*shelfBreak, slopeFoot)) + float64(0.38*ramp(offshore, 1.3*shelfBreak, openOcean))
	floor := max(float64(s.floor), 0.3)
	// Ridges are rough, and sediment smooths the deep plains and the foot of the slope.
	hills := 0.035 + float64(0.11*ramp(floor, 1.15, 0.6)*fall) + float64(0.16*float64(s.isle)) + float64(0.06*bump(float64(2.2*fall)-0.9))
	return -exact.Mix(depth, float64(floor*b.oceanDepth), fall), exact.Mix(float64(45*shelf), float64(hills*b.oceanDepth), min(4*fall, 1))
}
