package spline

import (
	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
)

// profile is one quantity along a curve, given at some distances. It is interpolated by a monotone cubic
// Hermite spline, which never overshoots.
type profile struct {
	along, values []float64
	// eased profiles have no crease at their points; others are straight between them.
	eased bool
}

// setProfiles gives the vertices their width, strength, height and dwell. knots holds the vertex of each path point.
func setProfiles(vertices []Vertex, knots []int, path []brushes.PathPoint, closed, eased bool) {
	width, strength, height := profile{eased: eased}, profile{eased: eased}, profile{eased: eased}
	for i, p := range path {
		if closed && i == len(path)-1 {
			break
		}
		v := &vertices[knots[i]]
		v.Dwell = p.Dwell
		width.add(v.Along, p.Width)
		strength.add(v.Along, p.Strength)
		if p.Height != nil {
			height.add(v.Along, *p.Height)
		}
	}
	if closed {
		for _, p := range []*profile{&width, &strength, &height} {
			p.wrap(vertices[len(vertices)-1].Along)
		}
	}
	width.write(vertices, func(v *Vertex) *float64 { return &v.Width })
	strength.write(vertices, func(v *Vertex) *float64 { return &v.Strength })
	height.write(vertices, func(v *Vertex) *float64 { return &v.Height })
}

func (p *profile) add(along, value float64) {
	p.along, p.values = append(p.along, along), append(p.values, value)
}

// wrap repeats the profile a lap before and a lap after, so that it joins up round a closed curve.
func (p *profile) wrap(lap float64) {
	once := *p
	p.along, p.values = nil, nil
	for _, shift := range []float64{-lap, 0, lap} {
		for i, along := range once.along {
			p.add(along+shift, once.values[i])
		}
	}
}

// write sets one field of each vertex. Past the first and last points the profile is level; with none it is 0.
func (p *profile) write(vertices []Vertex, field func(*Vertex) *float64) {
	if len(p.along) == 0 {
		return
	}
	k := 0
	for i := range vertices {
		along := vertices[i].Along
		for k+1 < len(p.along) && p.along[k+1] <= along {
			k++
		}
		if k+1 == len(p.along) || along <= p.along[k] {
			*field(&vertices[i]) = p.values[k]
		} else {
			*field(&vertices[i]) = p.between(k, (along-p.along[k])/(p.along[k+1]-p.along[k]))
		}
	}
}

// between is Hermite's cubic, written as a share of the way from one value to the next.
func (p *profile) between(k int, t float64) float64 {
	if grade := p.grade(k); p.eased && grade != 0 {
		start, end := p.slope(k)/grade, p.slope(k+1)/grade
		bulge := float64((start-1)*(1-t)) - float64((end-1)*t)
		t = exact.Clamp(t+float64(t*(1-t)*bulge), 0, 1)
	}
	return exact.Mix(p.values[k], p.values[k+1], t)
}

func (p *profile) grade(k int) float64 {
	if p.along[k+1] == p.along[k] {
		return 0
	}
	return (p.values[k+1] - p.values[k]) / (p.along[k+1] - p.along[k])
}

// slope is the harmonic mean of the grades on either side of a point, which is never steep enough to overshoot.
func (p *profile) slope(k int) float64 {
	before, after := p.grade(max(k-1, 0)), p.grade(min(k, len(p.along)-2))
	if before*after <= 0 {
		return 0
	}
	return 2 * before * after / (before + after)
}
