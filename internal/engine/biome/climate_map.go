package biome

import (
	"cmp"
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/condition"
	"example.com/planetview/terrain"
)

// ClimateMap is the biome map of the climate layout, compiled. It is immutable.
//
// The natural biomes divide the climate chart into Voronoi cells. A place's point on the chart is displaced a little (see
// raggedness), and each biome then weighs
//
//	gate × Π (1 − the rival's gate × blend(how far the point lies past their bisector))
//
// over the other biomes, before the weights are normalised: Becke's fuzzy cells (1988), with gates. A gate is 1 where a
// biome's conditions hold, and 0 where they do not.
type ClimateMap struct {
	natives []native // in the order of the planet's biomes
	ragged  raggedness
	blend   blend
	// A gate opens over gateBlend of its conditions' factor, round ½. Noise moves that by up to gateGrain.
	gateBlend, gateGrain float64
	inputs               batch.Channels
	apron                float64
}

// blend is how weight passes across a bisector: partly at a narrow edge, which outlines the patches, and partly over a
// wide ecotone, in which one biome thins as the next thickens. Both are half-widths on the chart.
type blend struct{ edge, ecotone float64 }

const edgePerTransition, ecotonePerTransition, ecotoneShare = 0.04, 0.9, 0.5

// blurred returns the blend widened by a half-width. Neither part is then 0.
func (b blend) blurred(by float64) blend {
	return blend{max(exact.Hypot(b.edge, by), 1e-9), max(exact.Hypot(b.ecotone, by), 1e-9)}
}

// native is a natural biome.
type native struct {
	biome uint8
	at    chartPoint
	where *condition.List // nil if it may lie anywhere
	// precedence decides between biomes of one climate: the one with more conditions wins, and then the earlier.
	precedence int
}

// chartPoint is a climate in the units in which distance picks the biome: °C / 5, and log₂(rain + 50 mm).
type chartPoint struct{ warmth, wetness float64 }

func newChartPoint(celsius, rain float64) chartPoint {
	return chartPoint{float64(celsius * 0.2), exact.Log2(rain + 50)}
}

func (p chartPoint) squareDistance(q chartPoint) float64 {
	x, y := p.warmth-q.warmth, p.wetness-q.wetness
	return float64(x*x) + float64(y*y)
}

// chartBox bounds some points of the chart.
type chartBox struct{ low, high chartPoint }

func (b chartBox) middle() chartPoint {
	return chartPoint{float64(0.5 * (b.low.warmth + b.high.warmth)), float64(0.5 * (b.low.wetness + b.high.wetness))}
}

// bisector gives the signed distance from the line between two biomes' cells.
type bisector struct {
	normal chartPoint
	offset float64
}

// bisectorToward returns the one that is positive on a rival's side.
func (n *native) bisectorToward(rival *native) bisector {
	const farAway = 1e9
	apart := math.Sqrt(n.at.squareDistance(rival.at))
	if apart < 1e-9 {
		return bisector{offset: farAway * float64(cmp.Compare(rival.precedence, n.precedence))}
	}
	normal := chartPoint{(rival.at.warmth - n.at.warmth) / apart, (rival.at.wetness - n.at.wetness) / apart}
	return bisector{normal, -bisector{normal: normal}.at(chartBox{n.at, rival.at}.middle())}
}

func (s bisector) at(p chartPoint) float64 {
	return float64(s.normal.warmth*p.warmth) + float64(s.normal.wetness*p.wetness) + s.offset
}

// clears reports whether all of a box lies more than a distance on the positive side.
func (s bisector) clears(b chartBox, distance float64) bool {
	const rounding = 1e-9
	least := b.low
	if s.normal.warmth < 0 {
		least.warmth = b.high.warmth
	}
	if s.normal.wetness < 0 {
		least.wetness = b.high.wetness
	}
	return s.at(least) > distance+rounding
}

// NewClimateMap compiles the map of a planet that passes Check.
func NewClimateMap(p *terrain.Planet, shape *terrain.Shape, seed uint64) *ClimateMap {
	transition := p.BiomeMap.Transition
	m := &ClimateMap{
		ragged: newRaggedness(p.BiomeMap.Warp, shape, seed), gateBlend: 0.3, gateGrain: 0.2,
		blend: blend{edge: edgePerTransition * transition, ecotone: ecotonePerTransition * transition},
	}
	m.addNatives(p, shape, func(*terrain.Biome) bool { return true })
	return m
}

// ForRelief returns the map by which the biomes' layers are weighed. Its borders are the same but for their fine detail,
// which would cut the relief into scabs. For that reason too, a biome that has no layers and has a fine-grained
// condition, as rock on slopes has, leaves the relief of the biomes round it unbroken.
func (m *ClimateMap) ForRelief(p *terrain.Planet, shape *terrain.Shape) *ClimateMap {
	halfWidth := m.blend.ecotone / 2
	smooth := &ClimateMap{ragged: m.ragged, blend: blend{halfWidth, halfWidth}, gateBlend: 0.7}
	smooth.ragged.octaves = m.ragged.octaves[:m.ragged.firstFine]
	smooth.addNatives(p, shape, func(b *terrain.Biome) bool {
		return len(b.Layers) > 0 || !slices.ContainsFunc(b.Where, condition.IsFineGrained)
	})
	if len(smooth.natives) == 0 {
		return m
	}
	return smooth
}

// addNatives takes the natural biomes that are wanted.
func (m *ClimateMap) addNatives(p *terrain.Planet, shape *terrain.Shape, wanted func(*terrain.Biome) bool) {
	m.inputs = batch.Height | batch.BaseHeight | batch.SeaLevelTemperature | batch.Rain
	for i := range p.Biomes {
		b := &p.Biomes[i]
		if !b.Natural || !wanted(b) {
			continue
		}
		where := condition.Compile(b.Where, p, shape, condition.SoftEdges)
		m.natives = append(m.natives, native{uint8(i), newChartPoint(b.Climate.Point()), where, len(b.Where)<<8 - i})
		if where != nil {
			m.inputs, m.apron = m.inputs|where.Inputs(), max(m.apron, where.Apron())
		}
	}
}

// Inputs returns the channels that Weights reads.
func (m *ClimateMap) Inputs() batch.Channels { return m.inputs }

// Apron returns how far from a point Weights reads the ground, in metres.
func (m *ClimateMap) Apron() float64 { return m.apron }

// spanSize is how many points share a list of the biomes that may have weight.
const spanSize = 4 * batch.BlockSize

// span is the working memory for weighing the points from..to of a batch.
type span struct {
	*ClimateMap
	batch    *batch.Batch
	from, to int
	blend    blend // the map's, widened for the level

	celsius, sum    [spanSize]float64
	warmth, wetness [spanSize]float64 // of the displaced points
	displacement    displacement
	box             chartBox
	probe           condition.Probe
	gates           []gate // one for each native
	// contenders lists the natives that may have weight, and open those of them whose gate is 1 throughout.
	contenders, open []int
	factor, share    [spanSize]float64
	planes           [][]float64
}

// Weights writes a batch's biome weights, which sum to 1 at each point.
func (m *ClimateMap) Weights(b *batch.Batch, ground condition.Ground, s *Scratch) {
	if s.span == nil {
		s.span = new(span)
	}
	w := s.span
	spacing := max(b.Finest, m.ragged.postSpacing)
	w.ClimateMap, w.batch, w.blend = m, b, m.blend.blurred(m.ragged.blur(spacing))
	seaLevel, rain := b.ScalarPlane(batch.SeaLevelTemperature), b.ScalarPlane(batch.Rain)
	for w.from = 0; w.from < b.Len(); w.from = w.to {
		w.to = min(w.from+spanSize, b.Len())
		celsius := w.celsius[:w.to-w.from]
		ground.Temperatures(celsius, seaLevel[w.from:w.to], b.Height[w.from:w.to])
		// Most spans lie so far inside one biome that no displacement could take them out of it.
		coldest, warmest := extremes(celsius)
		driest, wettest := extremes(rain[w.from:w.to])
		w.box = m.ragged.widen(chartBox{newChartPoint(coldest, driest), newChartPoint(warmest, wettest)})
		if w.listContenders(); len(w.contenders) > 1 || len(w.open) == 0 {
			m.ragged.displace(&w.displacement, b, w.from, celsius, spacing)
			w.locate(celsius, rain[w.from:w.to])
			w.probe.Reset(ground, b, w.from, w.to, &s.Layers)
			w.listContenders()
			w.testContenders()
		}
		w.weigh()
	}
	w.ClimateMap = nil
}

func extremes(values []float64) (least, most float64) {
	least, most = values[0], values[0]
	for _, v := range values {
		if v < least {
			least = v
		} else if v > most {
			most = v
		}
	}
	return least, most
}

// locate finds the displaced points on the chart, and their box.
func (w *span) locate(celsius, rain []float64) {
	warmths, wetnesses := w.displacement.warmth[:len(celsius)], w.displacement.wetness[:len(celsius)]
	for i := range celsius {
		p := newChartPoint(celsius[i], rain[i])
		w.warmth[i], w.wetness[i] = p.warmth+warmths[i], p.wetness+wetnesses[i]
	}
	w.box.low.warmth, w.box.high.warmth = extremes(w.warmth[:len(celsius)])
	w.box.low.wetness, w.box.high.wetness = extremes(w.wetness[:len(celsius)])
}

// beats reports whether a native, where its gate is 1, leaves another no weight anywhere in the box.
func (w *span) beats(winner, loser int) bool {
	return w.natives[loser].bisectorToward(&w.natives[winner]).clears(w.box, w.blend.ecotone)
}

// listContenders lists the natives that the nearest one without conditions does not beat.
func (w *span) listContenders() {
	middle, nearest, least := w.box.middle(), -1, math.Inf(1)
	for k := range w.natives {
		if d := w.natives[k].at.squareDistance(middle); d < least && w.natives[k].where == nil {
			nearest, least = k, d
		}
	}
	w.contenders, w.open = w.contenders[:0], w.open[:0]
	if nearest >= 0 {
		w.open = append(w.open, nearest)
	}
	for k := range w.natives {
		if nearest < 0 || k == nearest || !w.beats(nearest, k) {
			w.contenders = append(w.contenders, k)
		}
	}
}

// testContenders drops those whose conditions fail throughout, and those that are beaten. It takes the nearest first, so
// that the conditions of one that cannot win are not evaluated.
func (w *span) testContenders() {
	w.gates = slices.Grow(w.gates[:0], len(w.natives))[:len(w.natives)]
	for k := range w.gates {
		w.gates[k].state = gateUnknown
	}
	middle := w.box.middle()
	slices.SortFunc(w.contenders, func(a, b int) int {
		first, second := &w.natives[a], &w.natives[b]
		return cmp.Or(cmp.Compare(first.at.squareDistance(middle), second.at.squareDistance(middle)), second.precedence-first.precedence)
	})
	w.open = w.open[:0]
	kept := w.contenders[:0]
	for _, k := range w.contenders {
		if slices.ContainsFunc(w.open, func(winner int) bool { return w.beats(winner, k) }) || w.gate(k).state == gateClosed {
			continue
		}
		if kept = append(kept, k); w.gate(k).state == gateOpen {
			w.open = append(w.open, k)
		}
	}
	if w.contenders = kept; len(w.open) == 0 {
		w.openWhereNoneQualifies()
	}
	slices.Sort(w.contenders) // so that sums round alike in any span
}

// weigh writes the contenders' weights.
func (w *span) weigh() {
	n := w.to - w.from
	if len(w.contenders) == 1 {
		batch.Filled(w.batch.WeightPlane(w.natives[w.contenders[0]].biome)[w.from:w.to], n, 1)
		return
	}
	sum := batch.Filled(w.sum[:], n, 0)
	w.planes = w.planes[:0]
	var own [spanSize]float64
	for _, k := range w.contenders {
		weights := own[:copy(own[:], w.gate(k).values(n))]
		for rival := range w.natives {
			if rival != k && !w.beats(k, rival) {
				w.yield(weights, k, rival)
			}
		}
		if slices.ContainsFunc(weights, func(weight float64) bool { return weight > 0 }) {
			plane := w.batch.WeightPlane(w.natives[k].biome)[w.from:w.to]
			copy(plane, weights)
			kernel.AddScaled(n, sum, plane, 1)
			w.planes = append(w.planes, plane)
		}
	}
	for _, plane := range w.planes {
		kernel.Divide(n, plane, sum)
	}
}

// yield takes from a native's weights the part that a rival wins.
func (w *span) yield(weights []float64, k, rival int) {
	g := w.gate(rival)
	if g.state == gateClosed {
		return
	}
	side, gate := w.natives[k].bisectorToward(&w.natives[rival]), g.values(len(weights))
	perEdge, perEcotone := 0.5/w.blend.edge, 0.5/w.blend.ecotone
	for i, weight := range weights {
		if weight > 0 {
			past := side.at(chartPoint{w.warmth[i], w.wetness[i]})
			won := exact.Mix(exact.Smoothstep(0.5+float64(past*perEdge)), exact.Smoothstep(0.5+float64(past*perEcotone)), ecotoneShare)
			weights[i] = weight * (1 - float64(gate[i]*won))
		}
	}
}
