package drainage

import (
	"slices"
	"testing"

	"example.com/planetview/terrain"
)

func (g *flowGraph) joined(node int) []int32 { return g.neighbours(node, new(neighbourList)) }

func TestTheFlowGraphIsATriangulation(t *testing.T) {
	eachConfig(t, func(t *testing.T, c *Config) {
		g, ends := newFlowGraph(c), 0
		for node := range c.Nodes() {
			for _, next := range g.joined(node) {
				if ends++; !slices.Contains(g.joined(int(next)), int32(node)) || g.distance(node, int(next)) > 3*c.CellWidth() ||
					c.neighbour(c.grid.Cell(node), c.directionTo(node, int(next))) != int(next) {
					t.Fatalf("the edge from %v to %v is long, or leads only one way", c.grid.Cell(node), c.grid.Cell(int(next)))
				}
			}
		}
		// These follow from Euler's formula.
		want := map[terrain.ShapeKind]int{
			terrain.Sphere: 3*c.Nodes() - 6, terrain.Ring: 3*c.Nodes() - 2*c.grid.Columns, terrain.Flat: 3*c.Nodes() - 4*c.grid.Columns + 1,
		}[c.shape.Kind()]
		if ends != 2*want {
			t.Errorf("it has %v edges, want %d", float64(ends)/2, want)
		}
	})
}

func TestDescentIsToTheSteepestNeighbour(t *testing.T) {
	eachConfig(t, func(t *testing.T, c *Config) {
		g, surface := newFlowGraph(c), make([]float32, c.Nodes())
		for node := range surface {
			surface[node], g.inland[node] = float32(hills(g.point(node))), true
		}
		g.descend(surface)
		for node, r := range g.receivers {
			slope := func(to int32) float64 {
				return float64(surface[node]-surface[to]) / max(g.distance(node, int(to)), 1e-9)
			}
			if slices.ContainsFunc(g.joined(node), func(next int32) bool { return slope(next) > 1.0001*slope(r) }) {
				t.Fatalf("node %d drains to %d, and another way is steeper", node, r)
			}
		}
	})
}
