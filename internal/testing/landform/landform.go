// Package landform measures ground against what docs/drainage.md promises. It sees only a snapshot's public queries.
package landform

import (
	"cmp"
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// Square is samples on a square grid, row by row from the north.
type Square struct {
	Side    int
	Points  []terrain.Vec
	Samples []ground.Sample
}

// SampleSquare samples a level on a square so many metres wide.
func SampleSquare(s *ground.Snapshot, centre terrain.Vec, width float64, side, level int) Square {
	frame, q := s.Shape().FrameAt(centre), Square{side, make([]terrain.Vec, side*side), make([]ground.Sample, side*side)}
	for k := range q.Points {
		east, south := (float64(k%side)+0.5)/float64(side)-0.5, (float64(k/side)+0.5)/float64(side)-0.5
		q.Points[k], _ = s.Shape().Drop(centre.Add(frame.East.Scale(east * width)).Sub(frame.North.Scale(south * width)))
	}
	s.SampleGrid(q.Points, side, level, q.Samples)
	return q
}

// Heights returns the ground's height at each sample.
func (q Square) Heights() []float64 {
	heights := make([]float64, len(q.Samples))
	for k := range heights {
		heights[k] = q.Samples[k].Height
	}
	return heights
}

// MeanAndRelief returns the mean height and the span from the lowest to the highest.
func (q Square) MeanAndRelief() (mean, relief float64) {
	heights := q.Heights()
	for _, h := range heights {
		mean += h / float64(len(heights))
	}
	return mean, slices.Max(heights) - slices.Min(heights)
}

// MeanError returns how far a square's mean height lies above a reference's, in units of 5 m + 5% of the reference's relief.
func MeanError(q, reference Square) float64 {
	mean, _ := q.MeanAndRelief()
	wanted, relief := reference.MeanAndRelief()
	return (mean - wanted) / (5 + 0.05*relief)
}

// Inland reports whether the square lies wholly on the world and has no standing water.
func (q Square) Inland() bool {
	return !slices.ContainsFunc(q.Samples, func(s ground.Sample) bool { return s.Hole || s.HasWater && s.Discharge == 0 })
}

// Wall is the height by which water stands above the dry ground beside it.
type Wall struct {
	Height float64
	Point  terrain.Vec
}

// Banks returns a Wall for each dry sample that has a wet neighbour, highest first. A bank that holds has one of 0 or less.
func (q Square) Banks() (walls []Wall) {
	for k, dry := range q.Samples {
		x, y := k%q.Side, k/q.Side
		if dry.HasWater || dry.Hole || x == 0 || y == 0 || x == q.Side-1 || y == q.Side-1 {
			continue
		}
		water := math.Inf(-1)
		for _, next := range [4]int{k - 1, k + 1, k - q.Side, k + q.Side} {
			if wet := &q.Samples[next]; wet.HasWater && !wet.Hole {
				water = max(water, wet.Water)
			}
		}
		if !math.IsInf(water, -1) {
			walls = append(walls, Wall{water - dry.Height, q.Points[k]})
		}
	}
	slices.SortFunc(walls, func(a, b Wall) int { return cmp.Compare(b.Height, a.Height) })
	return walls
}

// Hollows returns the share of the square that lies in closed hollows, and how many times as much it would take to fill
// them if the ground were upside down. Drained ground has few hollows and many summits; noise has as many of each.
func (q Square) Hollows() (share, flip float64) {
	heights := q.Heights()
	share, upright := fill(heights, q.Side)
	for k := range heights {
		heights[k] = -heights[k]
	}
	_, inverted := fill(heights, q.Side)
	return share, (inverted + 1e-3) / (upright + 1e-3)
}

// fill floods a grid and lets it drain over its border (Planchon and Darboux 2002). It returns the share that stays
// under water, and the mean depth.
func fill(heights []float64, side int) (share, depth float64) {
	water := slices.Clone(heights)
	var inner []int
	for k := range water {
		if x, y := k%side, k/side; x > 0 && y > 0 && x < side-1 && y < side-1 {
			water[k], inner = math.Inf(1), append(inner, k)
		}
	}
	for changed := true; changed; slices.Reverse(inner) {
		changed = false
		for _, k := range inner {
			above, below := water[k-side-1:], water[k+side-1:]
			if level := max(heights[k], min(above[0], above[1], above[2], water[k-1], water[k+1], below[0], below[1], below[2])); level < water[k] {
				water[k], changed = level, true
			}
		}
	}
	for k, level := range water {
		if level > heights[k] {
			share, depth = share+1, depth+level-heights[k]
		}
	}
	return share / float64(len(water)), depth / float64(len(water))
}
