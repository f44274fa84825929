package biome

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
)

// gate is how far a biome's conditions admit it at each point of a span, from 0 to 1.
type gate struct {
	state gateState
	plane []float64 // if the state is gateAjar
}

type gateState int

const (
	gateUnknown gateState = iota
	gateClosed            // 0 at every point
	gateOpen              // 1 at every point
	gateAjar
)

var allOpen, allClosed = batch.Filled(nil, spanSize, 1.0), make([]float64, spanSize)

// values returns the gate at a span's n points, to read.
func (g *gate) values(n int) []float64 {
	switch g.state {
	case gateOpen:
		return allOpen[:n]
	case gateClosed:
		return allClosed[:n]
	}
	return g.plane
}

// gate returns a native's, and evaluates its conditions when first asked. The gate opens as their factor passes ½. Noise
// moves that threshold a little, so that the border is ragged within the conditions' fade.
func (w *span) gate(k int) *gate {
	g, n, where := &w.gates[k], w.to-w.from, w.natives[k].where
	switch {
	case g.state != gateUnknown:
	case where == nil:
		g.state = gateOpen
	case !where.Evaluate(&w.probe, w.factor[:n], w.share[:n]):
		g.state = gateClosed
	default:
		g.state, g.plane = gateAjar, batch.Resized(g.plane, n)
		for i, factor := range w.factor[:n] {
			past := factor - 0.5 + float64(w.gateGrain*w.ragged.grain(&w.displacement, i))
			g.plane[i] = w.share[i] * exact.Smoothstep(0.5+past/w.gateBlend)
		}
		if least, most := extremes(g.plane); least == 1 {
			g.state = gateOpen
		} else if most == 0 {
			g.state = gateClosed
		}
	}
	return g
}

// openWhereNoneQualifies opens every gate as far as all are shut, so that such a place takes the nearest biome whatever
// its conditions.
func (w *span) openWhereNoneQualifies() {
	n := w.to - w.from
	none := batch.Filled(w.sum[:], n, 1)
	for k := range w.natives {
		for i, open := range w.gate(k).values(n) {
			none[i] *= 1 - open
		}
	}
	if _, most := extremes(none); most == 0 {
		return
	}
	w.contenders = w.contenders[:0]
	for k := range w.natives {
		g := w.gate(k)
		before := g.values(n)
		g.state, g.plane = gateAjar, batch.Resized(g.plane, n)
		for i, open := range before {
			g.plane[i] = open + float64((1-open)*none[i])
		}
		w.contenders = append(w.contenders, k)
	}
}
