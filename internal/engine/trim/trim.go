// Package trim cuts openings with smooth rims out of a grid of triangles.
//
// Triangles near an opening are refined by edge bisection, and those that then straddle its rim are clipped there, as in
// marching triangles. Whether an edge is split, and where it meets the rim, depends on its two ends alone. So triangles
// that share an edge agree on it, also across chunks, and the result has no cracks or T-junctions.
package trim

import (
	"math"

	"example.com/planetview/terrain"
)

// Vertex is a place on the grid's triangles.
type Vertex struct {
	I, J     float64 // in cells from the first post
	Position terrain.Vec
}

func midpoint(a, b Vertex) Vertex {
	return Vertex{float64((a.I + b.I) * 0.5), float64((a.J + b.J) * 0.5), a.Position.Add(b.Position).Scale(0.5)}
}

// Opening is a region to cut away.
type Opening interface {
	Contains(v Vertex) bool
	// Splits reports whether an edge is too long to follow the rim near it. The order of the ends must not matter.
	Splits(a, b Vertex) bool
}

// Union is all of some openings.
type Union []Opening

// Contains reports whether any of them does.
func (u Union) Contains(v Vertex) bool {
	for _, o := range u {
		if o.Contains(v) {
			return true
		}
	}
	return false
}

// Splits reports whether any of them does.
func (u Union) Splits(a, b Vertex) bool {
	for _, o := range u {
		if o.Splits(a, b) {
			return true
		}
	}
	return false
}

// Grid is a square of posts, row by row. Each cell is cut from post (i, j) to post (i + 1, j + 1).
type Grid struct {
	Cells     int
	Positions []terrain.Vec
	// Absent marks the posts that take every triangle that touches them. It may be nil.
	Absent []bool
	// The openings are Mask, which may be nil, and those that OpeningsIn returns for the triangles within a ball.
	Mask       *Mask
	OpeningsIn func(terrain.Ball) Union
}

// Barycentric returns the posts of the triangle that holds a place of a grid with so many cells, and the place's weights.
func Barycentric(i, j float64, cells int) (posts [3]int, weights [3]float64) {
	column, row := min(int(i), cells-1), min(int(j), cells-1)
	first, major, minor := row*(cells+1)+column, i-float64(column), j-float64(row)
	posts = [3]int{first, first + 1, first + cells + 2}
	if minor > major {
		posts[1], major, minor = first+cells+1, minor, major
	}
	return posts, [3]float64{1 - major, major - minor, minor}
}

// Mesh is what is left of a grid, anticlockwise seen from above. An index past the posts names a vertex of Added.
type Mesh struct {
	Whole, Pieces []uint16 // the grid's own triangles, and parts of the others
	Added         []Vertex
}

const (
	// maxAdded leaves room in 16-bit indices for the posts and for skirts.
	maxAdded = 48000
	// maxDepth is how often a triangle may be halved. A sliver a kilometre tall needs about 30.
	maxDepth = 40
	// rimSteps of bisection place the rim within a thousandth of an edge.
	rimSteps = 10
	// blockCells is the side of the squares that share a list of openings.
	blockCells = 9
)

// Trim cuts the openings out. If their rims need more vertices than a mesh can have, it follows them less closely.
func (g *Grid) Trim() Mesh {
	for _, depth := range [...]int{maxDepth, 4, 2} {
		if m, ok := g.trim(depth); ok {
			return m
		}
	}
	m, _ := g.trim(0) // adds at most a vertex for each edge of the grid
	return m
}

type trimmer struct {
	*Grid
	mesh    Mesh
	opening Union
	numbers map[[2]float64]uint16 // of the added vertices, by I and J
}

func (g *Grid) trim(depth int) (m Mesh, ok bool) {
	t := trimmer{Grid: g, numbers: map[[2]float64]uint16{}}
	t.mesh.Whole = make([]uint16, 0, 6*g.Cells*g.Cells)
	for bottom := 0; bottom < g.Cells; bottom += blockCells {
		for left := 0; left < g.Cells; left += blockCells {
			right, top := min(left+blockCells, g.Cells), min(bottom+blockCells, g.Cells)
			t.opening = g.OpeningsIn(g.bounds(left, bottom, right, top))
			if g.Mask != nil && g.Mask.hasHoleNear(left, bottom, right, top) {
				t.opening = append(t.opening, g.Mask)
			}
			for j := bottom; j < top; j++ {
				for i := left; i < right; i++ {
					first, above := uint16(j*(g.Cells+1)+i), uint16((j+1)*(g.Cells+1)+i)
					t.triangle([3]uint16{first, first + 1, above + 1}, depth)
					t.triangle([3]uint16{first, above + 1, above}, depth)
				}
			}
		}
	}
	return t.mesh, len(t.mesh.Added) <= maxAdded
}

func (g *Grid) post(i, j int) Vertex {
	return Vertex{float64(i), float64(j), g.Positions[j*(g.Cells+1)+i]}
}

func (g *Grid) postIndex(v Vertex) uint16 { return uint16(int(v.J)*(g.Cells+1) + int(v.I)) }

func (g *Grid) bounds(left, bottom, right, top int) terrain.Ball {
	ball := terrain.Ball{Center: midpoint(g.post(left, bottom), g.post(right, top)).Position}
	farthest := 0.0 // squared
	for j := bottom; j <= top; j++ {
		for _, position := range g.Positions[j*(g.Cells+1):][left : right+1] {
			if offset := position.Sub(ball.Center); offset.Dot(offset) > farthest {
				farthest = offset.Dot(offset)
			}
		}
	}
	ball.Radius = math.Sqrt(farthest)
	return ball
}

// triangle keeps what is left of one of the grid's own.
func (t *trimmer) triangle(posts [3]uint16, depth int) {
	if t.Absent != nil && (t.Absent[posts[0]] || t.Absent[posts[1]] || t.Absent[posts[2]]) {
		return
	}
	before := len(t.mesh.Pieces)
	if len(t.opening) > 0 {
		var corners [3]Vertex
		for k, post := range posts {
			corners[k] = t.post(int(post)%(t.Cells+1), int(post)/(t.Cells+1))
		}
		if t.refine(corners, depth); len(t.mesh.Pieces) != before+3 || [3]uint16(t.mesh.Pieces[before:]) != posts {
			return
		}
	}
	t.mesh.Whole, t.mesh.Pieces = append(t.mesh.Whole, posts[0], posts[1], posts[2]), t.mesh.Pieces[:before]
}

// refine halves the longest edge that is to be split, or if there is none clips the triangle.
func (t *trimmer) refine(v [3]Vertex, depth int) {
	if len(t.mesh.Added) > maxAdded {
		return
	}
	split, longest := -1, 0.0
	for k := 0; k < 3 && depth > 0; k++ {
		if edge := v[k].Position.Sub(v[(k+1)%3].Position); edge.Dot(edge) > longest && t.opening.Splits(v[k], v[(k+1)%3]) {
			split, longest = k, edge.Dot(edge)
		}
	}
	if split < 0 {
		t.clip(v)
		return
	}
	a, b, c := v[split], v[(split+1)%3], v[(split+2)%3]
	middle := midpoint(a, b)
	t.refine([3]Vertex{a, middle, c}, depth-1)
	t.refine([3]Vertex{middle, b, c}, depth-1)
}

// clip keeps the part of a triangle that is outside the opening.
func (t *trimmer) clip(v [3]Vertex) {
	open := [3]bool{t.opening.Contains(v[0]), t.opening.Contains(v[1]), t.opening.Contains(v[2])}
	polygon := make([]uint16, 0, 4)
	for k := range v {
		next := (k + 1) % 3
		if !open[k] {
			polygon = append(polygon, t.number(v[k]))
		}
		if open[k] && !open[next] {
			polygon = append(polygon, t.number(t.rim(v[k], v[next])))
		} else if !open[k] && open[next] {
			polygon = append(polygon, t.number(t.rim(v[next], v[k])))
		}
	}
	for k := 2; k < len(polygon); k++ {
		if a, b, c := polygon[0], polygon[k-1], polygon[k]; a != b && b != c && c != a {
			t.mesh.Pieces = append(t.mesh.Pieces, a, b, c)
		}
	}
}

// rim returns where an edge leaves the opening.
func (t *trimmer) rim(inside, outside Vertex) Vertex {
	for range rimSteps {
		if middle := midpoint(inside, outside); t.opening.Contains(middle) {
			inside = middle
		} else {
			outside = middle
		}
	}
	return outside
}

// number returns a vertex's index, and adds the vertex if it is new.
func (t *trimmer) number(v Vertex) uint16 {
	if v.I == float64(int(v.I)) && v.J == float64(int(v.J)) {
		return t.postIndex(v)
	}
	number, known := t.numbers[[2]float64{v.I, v.J}]
	if !known {
		number = uint16(len(t.Positions) + len(t.mesh.Added))
		t.numbers[[2]float64{v.I, v.J}], t.mesh.Added = number, append(t.mesh.Added, v)
	}
	return number
}
