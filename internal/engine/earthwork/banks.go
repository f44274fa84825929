package earthwork

import (
	"math"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

// Scratch is the memory that applying an earthwork needs. The zero value is ready, and one goroutine may reuse it.
type Scratch struct {
	segments   []int32          // those near the block
	candidates []candidate      // of those, the ones that may reach it
	groups     []candidateGroup // of those
	near       []nearGroup      // those that may reach the point
	closest    candidateGroup   // of those
	nearest    int              // the candidate that is nearest the point
	feet       []foot           // of the point
	edges      []edge           // of those
	cones      []edge           // of a foot's contacts
}

// Block is the points of a batch that an earthwork is applied to at once.
type Block struct {
	*batch.Batch
	From, To int
	Ball     terrain.Ball
	// Strength, if it is not nil, is the share of the earthwork that each point takes, from 0 to 1.
	Strength []float64
}

func (b *Block) strength(i int) float64 {
	if b.Strength == nil {
		return 1
	}
	return b.Strength[i-b.From]
}

// edge is one segment's hold on a point beside it. With banks of slope s, the ground there may be no higher than
// level + s × cutRun and no lower than level − s × fillRun.
type edge struct{ level, cutRun, fillRun float64 }

// plainReach is the share of its reach over which a bank keeps its slope. Planning makes it meet the ground within that.
const plainReach = 0.7

// runFrom returns the distance over which a bank rises or falls, from an edge so far from the middle. Past plainReach it
// grows without bound, so that a bank steepens to meet any ground and leaves no step.
func (f *foot) runFrom(edge, reach float64) float64 {
	const shortest = 1e-6 // keeps the slope between two edges finite
	run := f.distance - edge
	if run < shortest {
		run = shortest
	}
	run += f.beyond
	past := run - float64(plainReach*reach)
	switch {
	case past <= 0:
		return run
	case run >= reach:
		return math.Inf(1)
	}
	return run + past*past/(reach-run)
}

// envelope returns the lowest and the highest ground that some edges allow with banks of a slope, and the edges that set them.
func envelope(edges []edge, slope float64) (low, high float64, filling, cutting *edge) {
	low, high = math.Inf(-1), math.Inf(1)
	for i := range edges {
		e := &edges[i]
		if h := e.level - float64(slope*e.fillRun); h > low {
			low, filling = h, e
		}
		if h := e.level + float64(slope*e.cutRun); h < high {
			high, cutting = h, e
		}
	}
	return low, high, filling, cutting
}

// agreed is the most by which the low and the high of a sharedSlope can cross.
const agreed = 1e-6

// sharedSlope returns the least slope, from the banks' own up, at which some ground suits every edge, and the envelope
// at that slope. Between two legs that are too near for their banks it is the even slope from one to the other. The
// search is Dinkelbach's: each step takes the slope between the pair of edges that disagree most.
func sharedSlope(edges []edge, slope float64) (shared, low, high float64) {
	const maxSteps = 16
	low, high, filling, cutting := envelope(edges, slope)
	for step := 0; step < maxSteps && low > high+agreed; step++ {
		slope = (filling.level - cutting.level) / (filling.fillRun + cutting.cutRun)
		low, high, filling, cutting = envelope(edges, slope)
	}
	return slope, low, high
}

// underRoad returns the height below which water may not cut a point, so that it passes beneath a road as through a culvert.
func (s *Sample) underRoad() float64 {
	const embankment = 0.6745 // tan 34°
	return min(s.Height, s.RoadLevel-float64(embankment*s.RoadGap))
}

// setWater gives a point new water, which is no natural river's.
func setWater(g *batch.Ground, i int, level float64) {
	g.ScalarPlane(batch.Water)[i] = level
	for _, c := range [...]batch.Channels{batch.Discharge, batch.Widened, batch.DrawnRiver} {
		if plane := g.Scalar(c); len(plane) > 0 {
			plane[i] = 0
		}
	}
}
