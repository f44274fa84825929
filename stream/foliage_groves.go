package stream

import (
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/terrain"
)

const (
	groveStep    = 2.7 // the ratio of a tier's range to that of the one within it
	groveShare   = 0.4 // of Quality.FoliageCount, the groves of one rule in a tier
	smallestTree = 6.0 // metres of flora.Reach
)

// groveRange returns where a tier of groves ends, in metres. Tiers count from 1.
func (q Quality) groveRange(tier int) float64 {
	return q.FoliageRange * math.Pow(groveStep, float64(tier))
}

// groveTiers returns how many tiers a rule has. A small world has fewer: its horizon is near, and from orbit the ground's
// colour serves.
func (q Quality) groveTiers(planet *terrain.Planet, rule *terrain.Foliage) (tiers int) {
	for tiers < q.GroveTiers && q.groveRange(tiers+1) < 0.7*planet.Radius && flora.Reach(rule) >= smallestTree {
		tiers++
	}
	return tiers
}

// GroveReach returns how far a rule's instances or groves are drawn with Config.Groves, in metres.
func (q Quality) GroveReach(planet *terrain.Planet, rule *terrain.Foliage) float64 {
	if tiers := q.groveTiers(planet, rule); tiers > 0 {
		return q.groveRange(tiers)
	}
	return q.FoliageReach(rule)
}

// planGroves returns the tiers that carry a planet's trees beyond their draw distances. Each has as many groves as the
// last, spread wider.
func planGroves(snapshot *ground.Snapshot, q Quality) (tiers []*foliageTier) {
	for _, name := range snapshot.FoliageRules() {
		rule := &snapshot.Settings().Biomes[name.Biome].Foliage[name.Index]
		start := q.FoliageReach(rule)
		for k := 0; k < q.groveTiers(snapshot.Settings(), rule) && rule.Density > 0; k++ {
			end := q.groveRange(k + 1)
			if k == len(tiers) {
				tiers = append(tiers, &foliageTier{
					level: patchLevel(snapshot.Shape(), end), drawDistance: end, patches: map[terrain.ChunkID]*foliagePatch{},
					groveWidth: end * math.Sqrt(math.Pi/(groveShare*float64(q.FoliageCount))),
				})
			}
			width := tiers[k].groveWidth
			grove := Grove{Size: ground.GroveSize(rule, width), Start: start}
			tiers[k].rules, start = append(tiers[k].rules, plannedRule{name, end, flora.Reach(rule) + 1.5*width, grove}), end
		}
	}
	return tiers
}

// mayShow reports whether a patch could be in the frustum, at any height that the ground has.
func (p *foliagePatch) mayShow(w *world) bool {
	step := max(p.footprint.Radius, (w.high-w.low)/32)
	for height := w.low; height < w.high+step; height += step {
		if w.view.ballInFrustum(terrain.Ball{Center: w.shape.Lift(p.footprint.Center, height), Radius: 1.2 * step}) {
			return true
		}
	}
	return false
}

// limitGroves sets the Scale of each grove to the metres that its trees may spread: its width, or less beside a brush that
// clears foliage. That is found to a quarter of the width, on rings of probes.
func limitGroves(snapshot *ground.Snapshot, groves []ground.Instance, width float64) {
	const rings, probes = 3, 12
	shape, step := snapshot.Shape(), width/(rings+1)
	var points []terrain.Vec
	var near []*ground.Instance
	for k := range groves {
		groves[k].Scale = width
		center := shape.Point(shape.Place(groves[k].Position))
		if !snapshot.ClearingNear(terrain.Ball{Center: center, Radius: width}) {
			continue
		}
		near = append(near, &groves[k])
		frame := shape.FrameAt(center)
		for i := range rings * probes {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / probes)
			radius := step * float64(1+i/probes)
			points = append(points, frame.At(radius*sin, radius*cos))
		}
	}
	cleared := snapshot.Cleared(points, shape.MaxLevel())
	for k, grove := range near {
		if first := slices.Index(cleared[k*rings*probes:][:rings*probes], true); first >= 0 {
			grove.Scale = step * float64(first/probes)
		}
	}
}
