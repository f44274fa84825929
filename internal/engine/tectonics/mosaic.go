package tectonics

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// mosaic divides the unit sphere into pieces, as a power diagram: a point belongs to the site with the highest score,
// which is the cosine of the angle to it plus its weight. So borders are arcs of circles.
type mosaic struct {
	sites   []terrain.Vec
	weights []float64
	// inverseSeparation holds 1 over the chord between sites a and b, at a × len(sites) + b.
	inverseSeparation []float64
	// reach is how far below the best a piece's score may be for it to have any influence.
	reach float64
}

// newMosaic scatters sites by the best of a few candidates each, which keeps them apart but leaves the pieces of
// unlike sizes. More pieces keep the sites of fewer.
func newMosaic(r *random, pieces, candidates int, reach float64) *mosaic {
	m := &mosaic{weights: make([]float64, pieces), inverseSeparation: make([]float64, pieces*pieces), reach: reach}
	nearest := func(p terrain.Vec, but int) float64 {
		cosine := -1.0
		for k, site := range m.sites {
			if k != but {
				cosine = max(cosine, p.Dot(site))
			}
		}
		return cosine
	}
	for piece := range pieces {
		best, least := terrain.Vec{}, math.Inf(1)
		for range candidates {
			p := r.direction()
			if cosine := nearest(p, -1); cosine < least {
				best, least = p, cosine
			}
		}
		m.sites, m.weights[piece] = append(m.sites, best), r.between(0, 1)
	}
	for a, site := range m.sites {
		m.weights[a] *= 0.7 * min(1-nearest(site, a), 0.8) // too little to take another's site
		for b, other := range m.sites {
			m.inverseSeparation[a*pieces+b] = 1 / max(site.Sub(other).Len(), 1e-9)
		}
	}
	return m
}

func (m *mosaic) score(piece int, p terrain.Vec) float64 {
	return p.Dot(m.sites[piece]) + m.weights[piece]
}

// perScore turns the difference of two pieces' scores into a distance from their border.
func (m *mosaic) perScore(a, b int) float64 { return m.inverseSeparation[a*len(m.sites)+b] }

// pieceAt returns the piece that holds a point.
func (m *mosaic) pieceAt(p terrain.Vec) (piece int) {
	best := math.Inf(-1)
	for k := range m.sites {
		if score := m.score(k, p); score > best {
			piece, best = k, score
		}
	}
	return piece
}

// locator finds the pieces and borders round points that lie close together.
type locator struct {
	*mosaic
	candidates []int
	// near holds the pieces within reach of the last point, in rising order.
	near    []nearPiece
	borders []border
}

type nearPiece struct {
	piece int
	// lag is how far its score is below the best.
	lag float64
	// presence is 1, and falls to 0 as the lag nears the reach.
	presence float64
}

// border is the line between two pieces, as seen from a point.
type border struct {
	a, b int // a < b
	// across is the distance from it on the unit sphere, positive on a's side.
	across float64
	// weight fades to 0 past its ends, and at the limit of the mosaic's reach.
	weight float64
}

// cover readies the locator for the points within a ball.
func (l *locator) cover(bounds terrain.Ball) {
	centre, radius := bounds.Center, bounds.Radius
	own := l.pieceAt(centre)
	l.candidates = l.candidates[:0]
	for k := range l.sites {
		if l.score(own, centre)-l.score(k, centre) < l.reach+radius/l.perScore(own, k) {
			l.candidates = append(l.candidates, k)
		}
	}
}

// locate sets near for a point within the covered ball.
func (l *locator) locate(p terrain.Vec) {
	all, best := l.near[:0], math.Inf(-1)
	for _, k := range l.candidates {
		score := l.score(k, p)
		if score > best {
			best = score
		}
		if best-score < l.reach {
			all = append(all, nearPiece{piece: k, lag: score})
		}
	}
	l.near = all[:0]
	for _, n := range all {
		if lag := best - n.lag; lag < l.reach {
			l.near = append(l.near, nearPiece{n.piece, lag, ramp(lag, l.reach, 0.6*l.reach)})
		}
	}
}

// blend returns the mean of the pieces' values round the located point. They mix over a share of the reach.
func (l *locator) blend(values []float64, width float64) float64 {
	if len(l.near) == 1 {
		return values[l.near[0].piece]
	}
	sum, total, inverse := 0.0, 0.0, 1/(width*l.reach)
	for _, n := range l.near {
		weight := bump(n.lag * inverse)
		sum, total = sum+float64(weight*values[n.piece]), total+weight
	}
	return sum / total
}

// findBorders returns the borders round the located point. A sum over them, by their weights, has no step or crease
// where the nearest one changes. They fade over a length at their ends.
func (l *locator) findBorders(fade float64) []border {
	l.borders = l.borders[:0]
	for i, a := range l.near {
		for _, b := range l.near[i+1:] {
			across, farther := (b.lag-a.lag)*l.perScore(a.piece, b.piece), b
			if a.lag > b.lag {
				farther = a
			}
			weight, sharpness := farther.presence, 0.5/(fade+float64(1.2*math.Abs(across)))
			for k := 0; k < len(l.near) && weight > 0; k++ {
				if third := l.near[k]; third.piece != a.piece && third.piece != b.piece {
					// Both pieces give the scale, or it would jump on the border itself.
					beyond := (farther.lag - third.lag) * (l.perScore(a.piece, third.piece) + l.perScore(b.piece, third.piece))
					weight *= 1 - float64(third.presence*exact.Smoothstep(0.5+float64(beyond*sharpness)))
				}
			}
			if weight > 0 {
				l.borders = append(l.borders, border{a.piece, b.piece, across, weight})
			}
		}
	}
	return l.borders
}
