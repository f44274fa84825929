package drainage

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

// A lake covers the ground below its level wherever its own reaches have more than half the weight.

// lakeWeights is each lake's part of the weight at one point.
type lakeWeights []lakeWeight

type lakeWeight struct {
	level  float32
	weight float64
}

func (l *lakeWeights) add(level float32, weight float64) {
	for i := range *l {
		if (*l)[i].level == level {
			(*l)[i].weight += weight
			return
		}
	}
	*l = append(*l, lakeWeight{level, weight})
}

// lakePlane is a lake with the sum of the weights of a group's valleys before its own.
type lakePlane struct {
	level  float32
	before [batch.BlockSize]float32
}

// fillLakes writes the water of lakes. The heads keep nearly every divide above its lake; where one still dips, the
// ground is raised to a sill, so that the lake has a shore all round.
func (n *Network) fillLakes(b *batch.Batch, s *Scratch) {
	g := &s.group
	batch.Filled(g.sill[:], g.n, math.Inf(-1))
	for l := range s.lakes {
		level, after := float64(s.lakes[l].level), &s.sums.Weight
		if l+1 < len(s.lakes) {
			after = &s.lakes[l+1].before
		}
		for k, i := range g.indices[:g.n] {
			if g.landWeight[k] == 0 {
				continue
			}
			share := float64((after[k] - s.lakes[l].before[k]) / s.sums.Weight[k])
			if sill := level + float64(0.5*n.bankHeight()); g.height[k] < sill {
				g.height[k] = exact.Mix(g.height[k], sill, exact.Smoothstep(float64((0.48-math.Abs(share-0.5))/0.25)))
			}
			if beside := math.Abs(share-0.5) - 0.2; beside < 0.25 {
				g.sill[k] = max(g.sill[k], level+0.02-float64(max(beside, 0)*64*n.postSpacing))
			}
			if share > 0.5 {
				b.ScalarPlane(batch.Water)[i] = level
			}
		}
	}
}

// Lake is a natural lake, as the coarse grid sees it.
type Lake struct {
	Level float64
	// Nodes are points under its water, about a coarse cell apart. Its shore lies within two cells of them.
	Nodes []terrain.Vec
}

// ListLakes lists every lake, in a fixed order.
func (n *Network) ListLakes() (lakes []Lake) {
	numbers := map[int]int{} // by the lake's last node downstream
	outlets := map[int]int{}
	for node, kind := range n.kind {
		if kind != lakeNode {
			continue
		}
		path := []int{node}
		outlet, known := outlets[node]
		for !known {
			last := path[len(path)-1]
			if r := n.receiver(last); r == last || n.kind[r] != lakeNode {
				outlet, known = last, true
			} else if outlet, known = outlets[r]; !known {
				path = append(path, r)
			}
		}
		for _, passed := range path {
			outlets[passed] = outlet
		}
		if _, listed := numbers[outlet]; !listed {
			numbers[outlet], lakes = len(lakes), append(lakes, Lake{Level: float64(n.lake[node])})
		}
		lake := &lakes[numbers[outlet]]
		lake.Nodes = append(lake.Nodes, n.point(node))
	}
	return lakes
}
