package tectonics

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// terranes is a finer mosaic than the plates: the old blocks of which continents are welded. They give a continent
// its corners and peninsulas, its tablelands and basins, and along their sutures its worn belts and gulfs.
type terranes struct {
	*mosaic
	warp *warp
	seed uint64
	// Each has these, in −1..1. A buoyant one is likelier to be land, and a lifted one to be a tableland.
	buoyancy, lift []float64
}

func newTerranes(c *Config) *terranes {
	r, width := c.random(terraneStream), 2300*c.km
	count := int(4 * math.Pi / (width * width))
	t := &terranes{warp: newWarp(r, 270*c.km, 2900*c.km, 6, 0.5), mosaic: newMosaic(r, count, 2, 0.3*width*width), seed: r.hash()}
	for range count {
		t.buoyancy, t.lift = append(t.buoyancy, r.between(-1, 1)), append(t.lift, r.between(-1, 1))
	}
	return t
}

// addSuture adds the landforms of a border between terranes: a worn belt, a failed rift or nothing.
func (f *landforms) addSuture(c *Config, t *terranes, b border, v *variation) {
	const beltShare, riftShare = 0.27, 0.17
	kind, x := exact.Fraction(exact.Hash(t.seed, uint64(b.a<<16|b.b))), b.across/c.km
	if kind < 1-2*riftShare {
		f.suture += float64(b.weight * bump((x+float64(40*v.wander))/230))
	}
	switch {
	case kind < beltShare:
		belt := b.weight * bump(x/(300*growth(-0.3*v.width))) * (0.45 + 0.55*kind/beltShare)
		f.wornBelt += float64(belt * max(0.85-float64(0.25*v.height), 0))
		f.buoyancy += float64(0.4 * belt)
		f.addFabric(x+300, 800, b.weight)
	case kind > 1-riftShare:
		f.buoyancy -= float64(0.8 * b.weight * bump(x/(270*growth(0.4*v.backArc))))
		f.foreland += float64(0.6 * b.weight * bump(x/450))
	}
}
