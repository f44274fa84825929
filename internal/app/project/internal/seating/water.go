package seating

import (
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/worldcheck"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// freeboard is how far below its lowest bank water is put.
const freeboard = 0.2

// bank is a point of a brush's rim.
type bank struct {
	// top is the height of the ground there or, if wet, of the water that stands on it.
	top        float64
	wet        bool
	pathHeight float64
}

func (s site) banks(b *brushes.Brush) []bank {
	rim := brush.Rim(b, s.shape)
	points, banks := make([]terrain.Vec, len(rim)), make([]bank, 0, len(rim))
	for i, p := range rim {
		points[i] = p.Outside
	}
	for i, g := range s.sample(points) {
		if !g.Hole {
			banks = append(banks, bank{worldcheck.Surface(&g), g.HasWater, rim[i].PathHeight})
		}
	}
	return banks
}

// sea is −∞ on a planet that has none.
func (s site) sea() float64 { return shapes.SeaLevel(s.ground.Settings()) }

// clearance returns the least height of the banks above a brush's water, which is negative where that spills, and the
// greatest wall of water along them: its own, or that of a lake that it cuts into.
func (s site) clearance(b *brushes.Brush) (least, wall float64) {
	least = math.Inf(1)
	for _, k := range s.banks(b) {
		above := k.top - max(k.pathHeight+*b.WaterLevel, s.sea())
		if least, wall = min(least, above), max(wall, -above); k.wet {
			wall = max(wall, above)
		}
	}
	return least, wall
}

// HasFaultyWater reports whether a brush's water spills over its banks, or climbs.
func HasFaultyWater(b *brushes.Brush, beneath *ground.Snapshot) bool {
	if b.WaterLevel == nil {
		return false
	}
	least, _ := site{beneath, beneath.Shape()}.clearance(b)
	return least < -worldcheck.WallTolerance || brush.HasHeights(b) && !isMonotonic(b)
}

// depth returns how far a brush digs below its water, or 0 if that depends on the ground.
func depth(b *brushes.Brush) float64 {
	if !flattens(b) {
		return 0
	}
	return max(*b.WaterLevel-b.FlattenHeight, 0)
}

// fitLake fills a lake to just under its lowest bank, and takes a flattened bed with it. It leaves one that is held and
// has not sunk: a flattened one by more than its depth below the ground that it covers, and any other until it is dry.
func (s site) fitLake(b *brushes.Brush) *brushes.Brush {
	least, _ := s.clearance(b)
	lowest, dug := math.Inf(1), depth(b)
	for _, p := range points(b) {
		low, _ := s.heightsAround(p.At, reach(b, p))
		lowest = min(lowest, low)
	}
	if b.AffectHeight && b.Operation == brushes.Subtract {
		dug = b.HeightDelta
	}
	if math.IsInf(least, 1) || least >= -worldcheck.WallTolerance && *b.WaterLevel >= lowest-dug-freeboard {
		return b
	}
	fitted := setting.Clone(b)
	*fitted.WaterLevel = millimetres(max(max(*b.WaterLevel, s.sea())+least-freeboard, s.sea()))
	if flattens(b) {
		fitted.FlattenHeight = millimetres(b.FlattenHeight + *fitted.WaterLevel - *b.WaterLevel)
	}
	return fitted
}

// fitRiver gives a path heights at which its water falls from the higher end, and stays under its banks. It leaves one
// that does so already and comes near a bank somewhere, and one that falls, if no fit halves its wall of water.
func (s site) fitRiver(b *brushes.Brush) *brushes.Brush {
	least, wall := s.clearance(b)
	falls := isMonotonic(b)
	if math.IsInf(least, 1) || falls && wall <= worldcheck.WallTolerance && least <= max(depth(b), 1) {
		return b
	}
	fitted := s.lowerUnderBanks(b)
	if _, left := s.clearance(fitted); falls && left > worldcheck.WallTolerance && left > wall/2 {
		return b
	}
	return fitted
}

// isMonotonic reports whether a path's heights never rise, in one direction or the other. Round a loop they must be equal.
func isMonotonic(b *brushes.Brush) bool {
	var heights []float64
	for _, p := range b.Path {
		if p.Height != nil {
			heights = append(heights, *p.Height)
		}
	}
	if b.Closed {
		heights = append(heights, heights[0])
	}
	rises := slices.IsSorted(heights)
	slices.Reverse(heights)
	return rises || slices.IsSorted(heights)
}

// lowerUnderBanks starts with the water at the ground at every point, and lowers each span by as much as it spills,
// until none does. A point in a lake keeps the lake's level for as long as its neighbour can go down instead.
func (s site) lowerUnderBanks(b *brushes.Brush) *brushes.Brush {
	const rounds, sparingRounds, leastLever = 12, 6, 0.2
	last := len(b.Path) - 1
	levels, wet := make([]float64, len(b.Path)), make([]bool, len(b.Path))
	for i, p := range b.Path {
		g := s.ground.Sample(p.At)
		if levels[i], wet[i] = g.Height-freeboard, g.HasWater; g.HasWater {
			levels[i] = g.Water
		}
	}
	downstream := slices.All(levels)
	if levels[last] > levels[0] {
		downstream = slices.Backward(levels)
	}
	fitted := indexed(b)
	positions := s.banks(fitted) // the same banks as any other heights give, each with its place among the points
	for round := 0; ; round++ {
		lowest := math.Inf(1)
		if b.Closed {
			lowest = slices.Min(levels)
		}
		for i, level := range downstream {
			lowest = max(min(lowest, level), s.sea())
			levels[i], *fitted.Path[i].Height = lowest, millimetres(lowest-*b.WaterLevel)
		}
		drops := make([]float64, len(levels))
		for k, bank := range s.banks(fitted) {
			spill := bank.pathHeight + *b.WaterLevel - bank.top
			if spill <= rounding {
				continue
			}
			from := min(max(int(positions[k].pathHeight), 0), last)
			to, t := min(from+1, last), positions[k].pathHeight-float64(from)
			switch spill += freeboard; {
			case round < sparingRounds && wet[from] && !wet[to] && t > leastLever:
				drops[to] = max(drops[to], spill/t)
			case round < sparingRounds && wet[to] && !wet[from] && 1-t > leastLever:
				drops[from] = max(drops[from], spill/(1-t))
			default:
				drops[from], drops[to] = max(drops[from], spill), max(drops[to], spill)
			}
		}
		if round == rounds || slices.Max(drops) == 0 {
			return fitted
		}
		for i, drop := range drops {
			levels[i] -= drop
		}
	}
}
