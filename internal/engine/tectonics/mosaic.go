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
	// inverseSeparation, at a × len(sites) + b, turns the difference of two scores into a distance from their border.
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
}

// border is the line between two pieces, as seen from a point.
type border struct {
	a, b int // a < b
	// across is the distance from it on the unit sphere, positive on a's side.
	across float64
	// weight fades to 0 past its ends, and at the limit of the mosaic's reach.
	weight float64
}

// cover readies the locator for the points of a cloud.
func (l *locator) cover(points *cloud) {
	bounds := points.bounds()
	centre, radius := bounds.Center, bounds.Radius
	own := l.pieceAt(centre)
	l.candidates = l.candidates[:0]
	for k := range l.sites {
		if l.score(own, centre)-l.score(k, centre) < l.reach+radius/l.inverseSeparation[own*len(l.sites)+k] {
			l.candidates = append(l.candidates, k)
		}
	}
}

// locate sets near for a point of the covered cloud.
func (l *locator) locate(p terrain.Vec) {
	all, best := l.near[:0], math.Inf(-1)
	for _, k := range l.candidates {
		score := l.score(k, p)
		if score > best {
			best = score
		}
		if best-score < l.reach {
			all = append(all, nearPiece{k, score})
		}
	}
	l.near = all[:0]
	for _, n := range all {
		if lag := best - n.lag; lag < l.reach {
			l.near = append(l.near, nearPiece{n.piece, lag})
		}
	}
}

// inside returns how far the located point is on a's side of its border with b.
func (l *locator) inside(a, b nearPiece) float64 {
	return (b.lag - a.lag) * l.inverseSeparation[a.piece*len(l.sites)+b.piece]
}

// blend returns the mean of the pieces' values round the located point. They mix over a width at their borders.
func (l *locator) blend(values []float64, width float64) float64 {
	if len(l.near) == 1 {
		return values[l.near[0].piece]
	}
	sum, total, inverse := 0.0, 0.0, 1/min(width*l.reach, l.reach)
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
			across, farther := l.inside(a, b), b
			if a.lag > b.lag {
				farther = a
			}
			weight, sharpness := exact.Smoothstep(float64(2.5*(1-farther.lag/l.reach))), 1/(fade+float64(1.2*math.Abs(across)))
			for _, third := range l.near {
				if third.piece != a.piece && third.piece != b.piece && weight > 0 {
					cut := 1 - exact.Smoothstep(0.5+float64(l.inside(farther, third)*sharpness))
					weight *= 1 - float64(cut*exact.Smoothstep(float64(2.5*(1-third.lag/l.reach))))
				}
			}
			if weight > 0 {
				l.borders = append(l.borders, border{a.piece, b.piece, across, weight})
			}
		}
	}
	return l.borders
}
