package drainage

import (
	"math"
	"sync"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// A coarse level lacks the finer valleys, and so is gentler than the ground that it stands for. Each level steepens the
// sides of the last by a known rule, so what is lacking can be foretold without the finer levels' tiles.

// HiddenShare returns the part, from 0 to 1, of the HiddenSlope at one spacing of posts that shows at a finer one. It is
// 0 if both have the same valleys.
func (c *Config) HiddenShare(spacing, finer float64) float64 {
	level := c.levelFor(spacing)
	if gained := c.levelFor(finer) - level; gained > 0 {
		return math.Sqrt(float64(gained) / float64(c.finestLevel-level))
	}
	return 0
}

// hiddenSlope returns the typical slope of the relief that the finer levels add to valley sides of a slope and an age on
// one level. shown is the fraction of the sides' slope that the ground at hand has.
func (n *Network) hiddenSlope(level int, side, age, shown float64) float64 {
	groundPerSide := 1.1 // measured: the finest ground's slope, with its rills and crags, over that of its valleys' sides
	if level == 0 {
		groundPerSide = 0.95
	}
	end, f := reachEnd{sideSlope: float32(side), age: float32(age)}, refiner{Network: n}
	for f.level = level + 1; f.level <= n.finestLevel; f.level++ {
		f.steepen(&end)
	}
	final, visible := float64(end.sideSlope), float64(shown*side)
	return groundPerSide * math.Sqrt(max(float64(final*final)-float64(visible*visible), 0))
}

// The steps of a hiddenSlopeTable. Sides steeper than maxSideSlope hide nothing.
const sideSteps, ageSteps = 128, 8

// hiddenSlopeTable is hiddenSlope for sides that show in full, which is too slow to work out at every post.
type hiddenSlopeTable [sideSteps + 2][ageSteps + 2]float64

// hiddenSlopeTables holds a *hiddenSlopeTable for each pair of a level and a finest level, on which alone it depends.
var hiddenSlopeTables sync.Map

func (n *Network) hiddenSlopeTable(level int) *hiddenSlopeTable {
	key := [2]int{level, n.finestLevel}
	if table, made := hiddenSlopeTables.Load(key); made {
		return table.(*hiddenSlopeTable)
	}
	table := new(hiddenSlopeTable)
	for i := range sideSteps {
		for j := range ageSteps + 1 {
			table[i][j] = n.hiddenSlope(level, float64(float32(float64(i)*(maxSideSlope/sideSteps))), float64(j)/ageSteps, 1)
		}
	}
	hiddenSlopeTables.Store(key, table)
	return table
}

// at interpolates bilinearly.
func (t *hiddenSlopeTable) at(side, age float64) float64 {
	x, y := exact.Clamp(float64(side*(sideSteps/maxSideSlope)), 0, sideSteps), exact.Clamp(float64(age*ageSteps), 0, ageSteps)
	i, j := int(x), int(y)
	x, y = x-float64(i), y-float64(j)
	return exact.Mix(exact.Mix(t[i][j], t[i][j+1], y), exact.Mix(t[i+1][j], t[i+1][j+1], y), x)
}

// measureHiddenSlope writes a group's HiddenSlope.
func (n *Network) measureHiddenSlope(b *batch.Batch, level int, s *Scratch) {
	g, sums, out, table := &s.group, &s.sums, b.ScalarPlane(batch.HiddenSlope), n.hiddenSlopeTable(level)
	for k, i := range g.indices[:g.n] {
		if weight := sums.Weight[k]; weight > 0 {
			out[i] = table.at(float64(sums.Slope[k]/weight), float64(sums.Age[k]/weight)) * g.landWeight[k] * g.erosion[k]
		}
	}
}

// EstimateHiddenSlope returns the typical slope of all the valleys round a point, from the coarse grid alone.
func (n *Network) EstimateHiddenSlope(point terrain.Vec) float64 {
	face, x, y := n.grid.Locate(point)
	column, row := math.Floor(x-0.5), math.Floor(y-0.5)
	var sides, erosions [4]float64
	for k := range sides {
		cell, ok := n.grid.Wrap(shapes.Cell{Face: face, X: int(column) + k&1, Y: int(row) + k>>1}, 0)
		if !ok {
			continue
		}
		if node := n.grid.Index(cell); n.kind[node] >= firstOffshore {
			rise := meanRise(float64(n.shoulder[node])/shoulderUnit) * n.grid.CellWidth
			sides[k] = min(max(float64(n.mean[node]-n.bed[node]), 0)/rise*float64(n.sideGain[node])/sideGainUnit, maxGorgeSlope)
			erosions[k] = float64(n.erosion[node]) / 255
		}
	}
	bilinear := func(c [4]float64) float64 {
		return exact.Mix(exact.Mix(c[0], c[1], x-0.5-column), exact.Mix(c[2], c[3], x-0.5-column), y-0.5-row)
	}
	return n.hiddenSlope(0, bilinear(sides), n.age(point), 0) * bilinear(erosions)
}
