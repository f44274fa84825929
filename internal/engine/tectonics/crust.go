package tectonics

import (
	"math"

	"example.com/planetview/internal/engine/shapes"
)

// Crust is the result of a bake: the control points of a cubic B-spline over each face of the cube. It is immutable.
type Crust struct {
	*Config
	// nodes go face by face and row by row, and run on past each edge of a face by apron.
	nodes []node
}

// node is the crust at one place. level is its height above the sea and roughness the most by which detail moves that,
// both compressed. fabric is as in landforms.
type node struct{ level, roughness, fabric float32 }

const (
	// apron is enough for the spline to reach half a cell past an edge, where it blends into the next face's.
	apron        = 3
	bytesPerNode = 12
)

func (c *Config) stride() int    { return c.grid.Columns + 2*apron }
func (c *Config) nodeCount() int { return c.grid.Faces * c.stride() * c.stride() }

// Bytes returns the memory that the crust holds.
func (c *Crust) Bytes() int { return len(c.nodes) * bytesPerNode }

// WithHeights returns the crust, which may be nil, with the sea level, mountain height and ocean depth of other settings.
func (c *Crust) WithHeights(other *Config) *Crust {
	if c == nil || c.scale == other.scale {
		return c
	}
	config := *c.Config
	config.scale = other.scale
	config.detail = newDetail(&config)
	return &Crust{&config, c.nodes}
}

// knee is the compressed height below which compression is about linear, and above which it is about a square root.
const knee = 0.05

// compress returns a height or depth as nodes hold it. Interpolating those keeps a coast in its place between a low
// plain and a deep sea, and rounding them keeps the most precision near sea level.
func compress(metres float64) float32 {
	return float32(math.Copysign(math.Sqrt(knee*knee+math.Abs(metres)/earthMountainHeight)-knee, metres))
}

// expand is the inverse of compress.
func expand(level float64) float64 {
	return level * (math.Abs(level) + 2*knee) * earthMountainHeight
}

// newCrust takes a node for each cell of the grid. It rounds them as the cache does.
func newCrust(c *Config, cells []node) *Crust {
	crust, n, stride := &Crust{c, make([]node, c.nodeCount())}, c.grid.Columns, c.stride()
	for face := range c.grid.Faces {
		for y := -apron; y < n+apron; y++ {
			for x := -apron; x < n+apron; x++ {
				var own node
				if uint(x) < uint(n) && uint(y) < uint(n) {
					own = cells[(face*n+y)*n+x]
				} else {
					own = c.resample(cells, face, x, y)
				}
				crust.nodes[(face*stride+y+apron)*stride+x+apron] = own.rounded()
			}
		}
	}
	return crust
}

// resample interpolates the cells bilinearly, at the centre of one that lies past the edge of its face.
func (c *Config) resample(cells []node, face, column, row int) node {
	g := &c.grid
	face, x, y := g.Locate(g.Point(face, float64(column)+0.5, float64(row)+0.5))
	left, bottom := math.Floor(x-0.5), math.Floor(y-0.5)
	var sum blend
	for k := range 4 {
		if cell, ok := g.Wrap(shapes.Cell{Face: face, X: int(left) + k&1, Y: int(bottom) + k>>1}, 0); ok {
			weight := (1 - math.Abs(x-0.5-left-float64(k&1))) * (1 - math.Abs(y-0.5-bottom-float64(k>>1)))
			own := cells[g.Index(cell)]
			sum.add(sample{float64(own.level), float64(own.roughness), float64(own.fabric)}, weight)
		}
	}
	mean := sum.mean()
	return node{float32(mean.level), float32(mean.roughness), float32(mean.fabric)}
}

// The steps to which nodes are rounded.
const levelStep, roughnessStep, fabricStep = 1.0 / 1024, 1.0 / 256, 1.0 / 2

// rounded never takes a level to 0, or raises a roughness, so that land stays land and sea stays sea.
func (n node) rounded() node {
	level := math.Copysign(math.Ceil(math.Abs(float64(n.level))/levelStep), float64(n.level))
	return node{
		float32(level*levelStep) + 0,
		float32(math.Floor(float64(n.roughness)/roughnessStep) * roughnessStep),
		float32(math.Round(float64(n.fabric)/fabricStep) * fabricStep),
	}
}

// maxSteps is more than any node needs.
const maxSteps = 1 << 16
