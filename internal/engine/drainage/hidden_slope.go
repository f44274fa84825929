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
//
// Its square has two terms: the steepening of the sides, and the finest level's rills and crags, which grow with the
// sides' slope and wear off with age.
func (n *Network) hiddenSlope(level int, side, age, shown float64) float64 {
	end, f := reachEnd{sideSlope: float32(side), age: float32(age)}, refiner{Network: n}
	for f.level = level + 1; f.level <= n.finestLevel; f.level++ {
		f.steepen(&end)
	}
	visible := float64(shown * side)
	steepened := max(float64(float64(end.sideSlope)*float64(end.sideSlope))-float64(visible*visible), 0)
	if level == 0 {
		steepened = float64(steepened * 0.75)
	}
	final, youth := math.Sqrt(steepened+float64(visible*visible)), 1-age
	fits := hiddenFits[0]
	if level == n.finestLevel-1 {
		fits = hiddenFits[1]
	}
	square := func(fit hiddenFit) float64 {
		perSlope := float64(final*(float64(fit.cubic*final)+float64(fit.young*youth))) + fit.linear + float64(fit.youngLinear*youth)
		return max(float64(fit.steepened*steepened)+float64(final*perSlope), 0)
	}
	return math.Sqrt(exact.Mix(square(fits[0]), square(fits[1]), n.HillsideSmoothness()))
}

// hiddenFit is the factors of hiddenSlope's terms.
type hiddenFit struct{ steepened, cubic, young, linear, youngLinear float64 }

// hiddenFits are least-squares fits to the shares of steep ground on random regions of a small planet and of an Earth-size
// one, whose HillsideSmoothness is 0 and 1. The second pair is for the level just above the finest.
var hiddenFits = [2][2]hiddenFit{
	{{0.35, 0.16, 0.21, -0.01, 0.28}, {0.93, 0.01, 0.28, -0.1, 0.29}},
	{{0.81, 0.09, 0.13, -0.03, 0.21}, {0.47, 0, 0.38, 0, 0.06}},
}

// HillsideSmoothness runs from 0, where crags stand all over the finest valleys' sides, to 1, where they keep to the crests.
func (c *Config) HillsideSmoothness() float64 {
	const steps = 8 // which keeps the tables few
	return math.Round(c.detail.crestsOnly*(steps/mostCrestsOnly)) / steps
}

// The steps of a hiddenSlopeTable.
const sideSteps, ageSteps = 192, 8

// hiddenSlopeTable is hiddenSlope for sides that show in full, which is too slow to work out at every post.
type hiddenSlopeTable [sideSteps + 2][ageSteps + 2]float64

// hiddenSlopeTables holds a *hiddenSlopeTable for each level, finest level and HillsideSmoothness, on which alone it depends.
var hiddenSlopeTables sync.Map

func (n *Network) hiddenSlopeTable(level int) *hiddenSlopeTable {
	key := [3]float64{float64(level), float64(n.finestLevel), n.HillsideSmoothness()}
	if table, made := hiddenSlopeTables.Load(key); made {
		return table.(*hiddenSlopeTable)
	}
	table := new(hiddenSlopeTable)
	for i := range sideSteps + 1 {
		for j := range ageSteps + 1 {
			table[i][j] = n.hiddenSlope(level, float64(float32(float64(i)*(maxGorgeSlope/sideSteps))), float64(j)/ageSteps, 1)
		}
	}
	hiddenSlopeTables.Store(key, table)
	return table
}

// at interpolates bilinearly.
func (t *hiddenSlopeTable) at(side, age float64) float64 {
	x, y := exact.Clamp(float64(side*(sideSteps/maxGorgeSlope)), 0, sideSteps), exact.Clamp(float64(age*ageSteps), 0, ageSteps)
	i, j := int(x), int(y)
	x, y = x-float64(i), y-float64(j)
	return exact.Mix(exact.Mix(t[i][j], t[i][j+1], y), exact.Mix(t[i+1][j], t[i+1][j+1], y), x)
}

// measureHiddenSlope writes a group's HiddenSlope.
func (n *Network) measureHiddenSlope(b *batch.Batch, level int, s *Scratch) {
	g, sums, out, table := &s.group, &s.sums, b.ScalarPlane(batch.HiddenSlope), n.hiddenSlopeTable(level)
	for k, i := range g.indices[:g.n] {
		if weight := sums.Weight[k]; weight > 0 {
			age := float64(sums.Age[k] / weight)
			if level == 0 { // whose reaches have none yet
				age = n.age(b.Point(i))
			}
			out[i] = table.at(float64(sums.Slope[k]/weight), age) * g.landWeight[k] * g.erosion[k]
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
