package overlay

import (
	"math"
	"math/cmplx"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/style"
)

// cells marks the sites of the biome cells that a generation brush takes, and draws their Voronoi borders without the
// noise that warps them. Nearby sites are marked too, to show what a larger brush would take.
func (o *Painter) cells(b *brushes.Brush, c style.Color) {
	const maxBorders, maxSites = 48, 2000
	snapshot, s := o.session.Snapshot(), o.session.Shape()
	if snapshot.Settings().BiomeMap.Layout == terrain.ClimateLayout {
		return // it has no cells
	}
	width := math.Sqrt(s.Area() / float64(snapshot.CellCount()))
	around := brush.Bounds(b, s)
	around.Radius += 3 * width
	var near, taken []terrain.Vec
	for cell := range snapshot.CellCount() {
		if site, _ := snapshot.Cell(cell); len(near) < maxSites && around.Touches(terrain.Ball{Center: site}) {
			near = append(near, site)
		}
	}
	for _, cell := range snapshot.CellsTaken(b) {
		site, _ := snapshot.Cell(cell)
		taken = append(taken, site)
	}
	if len(taken) <= maxBorders && len(near) < maxSites {
		var borders [][]terrain.Vec
		for _, site := range taken {
			borders = append(borders, voronoiCell(s, site, near, width))
		}
		o.polylines(borders, c, 1)
	}
	o.Dots(near, 2, style.TextMuted)
	o.Dots(taken[:min(len(taken), maxSites)], 4, c)
}

// voronoiCell returns the outline of a site's Voronoi cell, by clipping a square against each bisector. It works in the
// site's tangent plane, with points as east + i·north.
func voronoiCell(s *terrain.Shape, site terrain.Vec, others []terrain.Vec, width float64) (points []terrain.Vec) {
	f, far := s.FrameAt(site), complex(1.5*width, 1.5*width)
	corners := []complex128{far, far * 1i, -far, far * -1i}
	for _, other := range others {
		if other != site {
			corners = clipToBisector(corners, complex(f.Offset(other)))
		}
	}
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		points = append(points, Geodesic(s, f.At(real(from), imag(from)), f.At(real(to), imag(to)), 12)...)
	}
	return points
}

// clipToBisector returns the part of a convex polygon that is nearer to the origin than to another point (one step of
// Sutherland-Hodgman clipping).
func clipToBisector(polygon []complex128, other complex128) (kept []complex128) {
	excess := func(p complex128) float64 { return real((p - other/2) * cmplx.Conj(other)) }
	for i, from := range polygon {
		to := polygon[(i+1)%len(polygon)]
		a, b := excess(from), excess(to)
		if a <= 0 {
			kept = append(kept, from)
		}
		if (a <= 0) != (b <= 0) {
			kept = append(kept, from+(to-from)*complex(a/(a-b), 0))
		}
	}
	return kept
}
