package erosion

import (
	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain/noise"
)

// dropletSimulation moves droplets over one grid, as many at a time as the kernel has lanes. Each step gathers the
// heights under them, runs the kernel, and scatters what they erode or deposit.
type dropletSimulation struct {
	*paddedGrid
	filter         *brushes.Filter
	seed           uint64
	cellState      []cellState // for each cell, by its first corner
	brush          erosionBrush
	weight         float64 // how much a droplet counts
	lifetime       int
	started, total int
	round          [2]int // the numbers of this round's first droplet, and of the next one's

	firstRuns []int // the run that holds every runIndexStep-th sample

	band         int     // of the grid, in which droplets now start
	prefetchSink float32 // keeps prefetch's reads from being optimised away

	lanes   kernel.Droplets
	slots   [kernel.DropletCount]dropletSlot
	patches [kernel.DropletCount * 2 * MaxDropletRadius / kernel.SplatWidth]kernel.Patch
}

// cellState packs what a droplet reads of a cell into one word: how many droplets have passed, above a byte that is 0
// outside the mask and otherwise 128 + how far the cell deflects them. Without that deflection, which is noise, gullies
// on a smooth hill would run straight and never join.
type cellState uint32

// A dropletSlot is the place on the grid of the droplet in one lane.
type dropletSlot struct {
	cell      int
	lastCell  int
	lastPhase int
	stepsLeft int // negative when the slot is empty
}

func newDropletSimulation(grid *paddedGrid, f *brushes.Filter, seed uint64, total int, weight float64) *dropletSimulation {
	s := &dropletSimulation{
		paddedGrid: grid, filter: f, seed: seed, cellState: make([]cellState, len(grid.heights)), weight: weight, total: total,
		brush:    newErosionBrush(min(valueOr(f.Radius, hydraulicRadius), MaxDropletRadius), grid.stride),
		lifetime: min(f.MaxLifetime, maxDropletSteps),
	}
	fine, broad := noise.NewOctave(seed, 5), noise.NewOctave(^seed, 13.5)
	p := shapes.Points{X: make([]float64, grid.width), Y: make([]float64, grid.width), Z: make([]float64, grid.width)}
	deflections := make([]float32, grid.width)
	for x := range p.X {
		p.X[x] = float64(x)
	}
	for k, run := range grid.runs {
		x, n := run.source%grid.width, run.end-run.start
		for len(s.firstRuns)*runIndexStep < run.before+n {
			s.firstRuns = append(s.firstRuns, k)
		}
		for i := range n {
			p.Z[x+i], deflections[i] = float64(run.source/grid.width), 128
		}
		fine.Add(deflections[:n], p.X[x:x+n], p.Y[x:x+n], p.Z[x:x+n], 70)
		broad.Add(deflections[:n], p.X[x:x+n], p.Y[x:x+n], p.Z[x:x+n], 50)
		for i, deflection := range deflections[:n] {
			if grid.cellInside(run.start + i) {
				s.cellState[run.start+i] = cellState(deflection)
			}
		}
	}
	return s
}

// simulate starts count more droplets and follows them to their ends.
func (s *dropletSimulation) simulate(count int) {
	f := s.filter
	s.round = [2]int{s.started, s.started + count}
	for i := range s.slots {
		s.slots[i].stepsLeft = -1
	}
	// All lanes read the ground before any erodes it. On a small grid, where many share a gully, each may erode less.
	maxErosion := s.brush.area / 2 * min(1, float64(s.samples)/(kernel.DropletCount*100))
	for s.gather() {
		wetting := float64(s.samples) / float64((s.started+s.total/10+1)*s.lifetime)
		kernel.StepDroplets(kernel.DropletCount, &s.lanes, float32(f.Inertia), float32(f.Gravity/max(s.spacing, 1e-6)), float32(1-f.EvaporationRate),
			float32(f.SedimentCapacity*s.weight), float32(f.MinSedimentCapacity*s.weight*s.spacing), float32(maxErosion),
			float32(f.ErosionRate), float32(f.DepositionRate), float32(s.lifetime), float32(wetting), float32(s.stride))
		s.scatter()
	}
}

// gather gives each droplet the ground under it, and the slots of those that have stopped to new ones, while the round
// lasts. It reports whether any is moving.
func (s *dropletSimulation) gather() (moving bool) {
	d, heights, stride := &s.lanes, s.heights, s.stride
	for i := range s.slots {
		slot := &s.slots[i]
		for slot.stepsLeft < 0 || s.cellState[slot.cell] == 0 {
			if s.started == s.round[1] {
				slot.stepsLeft, d.Water[i], d.Speed[i], d.Sediment[i] = -1, 0, 0, 0
				break
			}
			s.start(i)
		}
		if slot.stepsLeft < 0 {
			continue
		}
		moving = true
		s.cellState[slot.cell] += 1 << 8
		here, corners := s.cellState[slot.cell], heights[slot.cell:][:stride+2]
		d.Here[i], d.Right[i], d.Below[i], d.Diagonal[i] = corners[0], corners[1], corners[stride], corners[stride+1]
		d.Deflection[i], d.Visits[i] = float32(int32(here&255)-128), float32(int32(here>>8))
	}
	return moving
}

// bandSamples is about how much of a grid, with the ground that droplets run onto from it, stays in a
// processor's cache.
const bandSamples = 1 << 14

// start puts the next droplet at a random place inside. A round crosses a large grid band by band.
func (s *dropletSimulation) start(i int) {
	hash := exact.Hash(s.seed, uint64(s.started))
	count := s.round[1] - s.round[0]
	bands := max(1, min(s.samples/bandSamples, count/kernel.DropletCount))
	band := (s.started - s.round[0]) * bands / count
	if band != s.band {
		s.band = band
		s.prefetch(s.cellOf(band*s.samples/bands), s.cellOf((band+1)*s.samples/bands-1))
	}
	cell := s.cellOf(int((uint64(band)<<32 | hash>>32) * uint64(s.samples) / uint64(bands) >> 32))
	s.started++
	s.slots[i] = dropletSlot{cell: cell, lastCell: cell, stepsLeft: s.lifetime}
	d := &s.lanes
	d.X[i], d.Y[i], d.Bias[i] = float32(hash&1023)/1024, float32(hash>>10&1023)/1024, (float32(hash>>20&1023)-511.5)/2048
	d.Speed[i], d.Water[i], d.Age[i], d.Sediment[i] = float32(s.filter.InitialSpeed), float32(s.filter.RainAmount), 0, 0
}

const runIndexStep = 64

// cellOf returns the index in the grid of the n-th sample inside the mask.
func (s *dropletSimulation) cellOf(sample int) int {
	k := s.firstRuns[sample/runIndexStep]
	for k+1 < len(s.runs) && s.runs[k+1].before <= sample {
		k++
	}
	return s.runs[k].start + sample - s.runs[k].before
}

// prefetch reads cells in order, which loads them into the processor's cache faster than the droplets' random reads.
func (s *dropletSimulation) prefetch(first, last int) {
	const cacheLine = 16
	if last-first > 4*bandSamples {
		return
	}
	var sum float32
	for i := first; i <= last; i += cacheLine {
		sum += float32(s.cellState[i]) + s.heights[i]
	}
	s.prefetchSink = sum
}

// scatter applies each droplet's erosion or deposit, and moves it to its next cell.
func (s *dropletSimulation) scatter() {
	d, b, count := &s.lanes, &s.brush, 0
	for i := range s.slots {
		slot := &s.slots[i]
		if slot.stepsLeft < 0 {
			continue
		}
		corner, weights := slot.lastCell+b.corner, slot.lastPhase*b.strips*b.size
		for range b.strips {
			s.patches[count] = kernel.Patch{Corner: uint32(corner), Weights: uint32(weights), Amount: d.Deposit[i]}
			corner, weights, count = corner+kernel.SplatWidth, weights+b.size, count+1
		}
		slot.lastCell, slot.lastPhase = slot.cell, int(d.Subcell[i])
		slot.cell += int(d.CellStep[i])
		slot.stepsLeft--
	}
	kernel.Splat(s.heights, s.stride, b.size, b.weights, s.patches[:count])
}

// An erosionBrush spreads what a droplet takes or leaves over the samples within its radius.
type erosionBrush struct {
	// weights has a square that sums to 1 for each of 4 × 4 places within a cell. Each is size samples wide, and cut into
	// so many upright strips.
	weights      [][kernel.SplatWidth]float32
	size, strips int
	corner       int     // the offset of the first weight from the droplet's cell
	area         float64 // what must be moved to change the middle by about 1
}

func newErosionBrush(radius, stride int) erosionBrush {
	const phases = 16
	size := 2 * radius
	b := erosionBrush{size: size, strips: (size + kernel.SplatWidth - 1) / kernel.SplatWidth, corner: -(radius - 1) * (stride + 1)}
	b.weights = make([][kernel.SplatWidth]float32, phases*b.strips*size)
	for phase := range phases {
		weight := func(i int) float64 {
			x, y := 8*(i%size-radius)+7-2*(phase%4), 8*(i/size-radius)+7-2*(phase/4)
			t := max(0, 1-exact.Hypot(float64(x), float64(y))/float64(8*radius))
			return float64(t * t)
		}
		b.area = 0
		for i := range size * size {
			b.area += weight(i)
		}
		for i := range size * size {
			b.weights[(phase*b.strips+i%size/kernel.SplatWidth)*size+i/size][i%size%kernel.SplatWidth] = float32(weight(i) / b.area)
		}
	}
	return b
}
