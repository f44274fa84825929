package earthwork

import (
	"cmp"
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// lakeFreeboard is how far a lake stays below the lowest sample of its outline, for what lies between two samples.
const lakeFreeboard = 0.1

// holds returns the highest level of a lake whose outline crosses some ground.
func (site *Site) holds(ground *Sample) float64 {
	if ground.wet() {
		return ground.Water
	}
	return max(ground.Height-lakeFreeboard, site.Sea)
}

// brim is the highest level that an outline holds, and the point where it would spill.
type brim struct {
	level float64
	spill terrain.Vec
}

// include lowers the brim to what some points of the outline hold.
func (b *brim) include(site *Site, points []terrain.Vec) {
	if len(points) == 0 {
		return
	}
	for k, ground := range site.Read(points) {
		if level := site.holds(&ground); level < b.level {
			*b = brim{level, points[k]}
		}
	}
}

// findBrim surveys the true edge of a lake whose path is the centreline. With noise, that is traced on a grid along the
// path, and then on finer grids in the lowest cells, which may hide a spit or a detached speck of it.
func (c *centreline) findBrim(outline Outline) brim {
	const maxRefinedCells, cellsAtOnce = 2048, 32
	b, shape := brim{math.Inf(1), c.stations[0].Point}, c.site.Shape
	if outline.Roughness > 0 {
		band := c.band(outline.Roughness)
		insets := outline.Insets(band.points)
		b.include(c.site, band.appendCrossings(nil, shape, insets))
		cells := band.cellsNearEdge(c.site, insets)
		for some := range slices.Chunk(cells[:min(len(cells), maxRefinedCells)], cellsAtOnce) {
			if some[0].lowest >= b.level {
				break
			}
			var edge []terrain.Vec
			for _, cell := range some {
				fine := band.refined(shape, cell.corner)
				edge = fine.appendCrossings(edge, shape, outline.Insets(fine.points))
			}
			b.include(c.site, edge)
		}
	}
	if math.IsInf(b.level, 1) {
		points := make([]terrain.Vec, len(c.stations))
		for i, s := range c.stations {
			points[i] = s.Point
		}
		b.include(c.site, points)
	}
	return b
}

// grid is rows of points on the surface.
type grid struct {
	points []terrain.Vec
	width  int
}

// band returns a grid with a row across each station, which reaches so far to each side. Its points are about a section apart.
func (c *centreline) band(reach float64) grid {
	const maxPoints = 1 << 19
	lanes := int(exact.Clamp(math.Ceil(reach/c.sectionStep), 2, max(2, float64(maxPoints/2/len(c.stations)))))
	g := grid{width: 2*lanes + 1}
	g.points = make([]terrain.Vec, 0, g.width*len(c.stations))
	for i, s := range c.stations {
		for k := -lanes; k <= lanes; k++ {
			g.points = append(g.points, moved(c.site.Shape, s.Point, c.right[i], reach*float64(k)/float64(lanes)))
		}
	}
	return g
}

// eachPair visits the indices of every two neighbours in a row or a column.
func (g grid) eachPair(visit func(a, b int)) {
	for k := range g.points {
		if k%g.width > 0 {
			visit(k-1, k)
		}
		if k >= g.width {
			visit(k-g.width, k)
		}
	}
}

// appendCrossings appends the points at which an edge crosses the rows and the columns, given the grid's insets from it.
func (g grid) appendCrossings(list []terrain.Vec, shape *terrain.Shape, insets []float64) []terrain.Vec {
	g.eachPair(func(a, b int) {
		if (insets[a] > 0) != (insets[b] > 0) {
			list = append(list, shape.Between(g.points[a], g.points[b], insets[a]/(insets[a]-insets[b])))
		}
	})
	return list
}

// cell is a square of a grid, by the index of its first corner. lowest is the least level that its surveyed corners hold.
type cell struct {
	corner int
	lowest float64
}

func (g grid) corners(first int) [4]int {
	return [4]int{first, first + 1, first + g.width, first + g.width + 1}
}

// cellsNearEdge returns, lowest first, the cells that an edge may enter. Those have a corner whose inset is within half the
// greatest difference between two neighbours.
func (g grid) cellsNearEdge(site *Site, insets []float64) (cells []cell) {
	near := 0.0
	g.eachPair(func(a, b int) { near = max(near, math.Abs(insets[a]-insets[b])/2) })
	var points []terrain.Vec
	surveyed := map[int]int{} // by index in the grid, the index in points
	for k := range len(g.points) - g.width {
		corners := g.corners(k)
		if k%g.width == g.width-1 || !slices.ContainsFunc(corners[:], func(i int) bool { return math.Abs(insets[i]) <= near }) {
			continue
		}
		cells = append(cells, cell{k, math.Inf(1)})
		for _, i := range corners {
			if _, found := surveyed[i]; !found {
				surveyed[i], points = len(points), append(points, g.points[i])
			}
		}
	}
	if cells == nil {
		return nil
	}
	ground := site.Read(points)
	for k := range cells {
		for _, i := range g.corners(cells[k].corner) {
			cells[k].lowest = min(cells[k].lowest, site.holds(&ground[surveyed[i]]))
		}
	}
	slices.SortStableFunc(cells, func(a, b cell) int { return cmp.Compare(a.lowest, b.lowest) })
	return cells
}

// refined returns a finer grid over one cell. It resolves the finest octave of edge noise, which is one to two posts long.
func (g grid) refined(shape *terrain.Shape, corner int) grid {
	const parts = 7 // so that its points make one block
	fine, at := grid{make([]terrain.Vec, 0, (parts+1)*(parts+1)), parts + 1}, g.corners(corner)
	for row := 0.0; row <= parts; row++ {
		first, last := between(shape, g.points[at[0]], g.points[at[2]], row/parts), between(shape, g.points[at[1]], g.points[at[3]], row/parts)
		for column := 0.0; column <= parts; column++ {
			fine.points = append(fine.points, between(shape, first, last, column/parts))
		}
	}
	return fine
}
