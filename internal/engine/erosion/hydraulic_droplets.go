package erosion

import (
	"sort"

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

	band         int     // of the grid, in which droplets now start
	prefetchSink float32 // keeps prefetch's reads from being optimised away

	lanes kernel.Droplets
	slots [kernel.DropletCount]dropletSlot
}

// cellState packs what a droplet reads of a cell into one word: how many droplets have passed, above a byte that is 0 outside the
// mask and otherwise 128 + how far the cell deflects them. Without that deflection, which is noise, gullies on a
// smooth hill would run straight and never join.
type cellState uint32

// A dropletSlot is the place on the grid of the droplet in one lane.
type dropletSlot struct {
	cell      int
	lastCell  int
	lastPhase int
	stepsLeft int // negative when the slot is empty
}

func newDropletSimulation(w *paddedGrid, f *brushes.Filter, seed uint64, total int, weight float64) *dropletSimulation {
	r := &dropletSimulation{
		paddedGrid: w, filter: f, seed: seed, cellState: make([]cellState, len(w.heights)), weight: weight, total: total,
		brush:    newErosionBrush(min(valueOr(f.Radius, hydraulicRadius), MaxDropletRadius), w.stride),
		lifetime: min(f.MaxLifetime, maxDropletSteps),
	}
	fine, broad := noise.NewOctave(seed, 5), noise.NewOctave(^seed, 13.5)
	p := shapes.Points{X: make([]float64, w.width), Y: make([]float64, w.width), Z: make([]float64, w.width)}
	deflections := make([]float32, w.width)
	for x := range p.X {
		p.X[x] = float64(x)
	}
	for _, run := range w.runs {
		x, n := run.source%w.width, run.end-run.start
		for i := range n {
			p.Z[x+i], deflections[i] = float64(run.source/w.width), 128
		}
		fine.Add(deflections[:n], p.X[x:x+n], p.Y[x:x+n], p.Z[x:x+n], 70)
		broad.Add(deflections[:n], p.X[x:x+n], p.Y[x:x+n], p.Z[x:x+n], 50)
		for i, deflection := range deflections[:n] {
			if w.cellInside(run.start + i) {
				r.cellState[run.start+i] = cellState(deflection)
			}
		}
	}
	return r
}

// simulate starts count more droplets and follows them to their ends.
func (r *dropletSimulation) simulate(count int) {
	f := r.filter
	r.round = [2]int{r.started, r.started + count}
	for i := range r.slots {
		r.slots[i].stepsLeft = -1
	}
	// All lanes read the ground before any erodes it. On a small grid, where many share a gully, each may erode less.
	most := r.brush.area / 2 * min(1, float64(r.samples)/(kernel.DropletCount*100))
	for r.gather() {
		wetting := float64(r.samples) / float64((r.started+r.total/10+1)*r.lifetime)
		kernel.StepDroplets(kernel.DropletCount, &r.lanes, float32(f.Inertia), float32(f.Gravity/max(r.spacing, 1e-6)), float32(1-f.EvaporationRate),
			float32(f.SedimentCapacity*r.weight), float32(f.MinSedimentCapacity*r.weight*r.spacing), float32(most),
			float32(f.ErosionRate), float32(f.DepositionRate), float32(r.lifetime), float32(wetting), float32(r.stride))
		r.scatter()
	}
}

// gather gives each droplet the ground under it, and the slots of those that have stopped to new ones, while the round
// lasts. It reports whether any is moving.
func (r *dropletSimulation) gather() (moving bool) {
	d, heights, stride := &r.lanes, r.heights, r.stride
	for i := range r.slots {
		slot := &r.slots[i]
		for slot.stepsLeft < 0 || r.cellState[slot.cell] == 0 {
			if r.started == r.round[1] {
				slot.stepsLeft, d.Water[i], d.Speed[i], d.Sediment[i] = -1, 0, 0, 0
				break
			}
			r.start(i)
		}
		if slot.stepsLeft < 0 {
			continue
		}
		moving = true
		r.cellState[slot.cell] += 1 << 8
		here, corners := r.cellState[slot.cell], heights[slot.cell:][:stride+2]
		d.Here[i], d.Right[i], d.Below[i], d.Diagonal[i] = corners[0], corners[1], corners[stride], corners[stride+1]
		d.Deflection[i], d.Visits[i] = float32(int32(here&255)-128), float32(int32(here>>8))
	}
	return moving
}

// bandSamples is about how much of a grid, with the ground that droplets run onto from it, stays in a processor's cache.
const bandSamples = 1 << 14

// start puts the next droplet at a random place inside. A round crosses a large grid band by band.
func (r *dropletSimulation) start(i int) {
	hash := exact.Hash(r.seed, uint64(r.started))
	count := r.round[1] - r.round[0]
	bands := max(1, min(r.samples/bandSamples, count/kernel.DropletCount))
	band := (r.started - r.round[0]) * bands / count
	if band != r.band {
		r.band = band
		r.prefetch(r.cellOf(band*r.samples/bands), r.cellOf((band+1)*r.samples/bands-1))
	}
	cell := r.cellOf(int((uint64(band)<<32 | hash>>32) * uint64(r.samples) / uint64(bands) >> 32))
	r.started++
	r.slots[i] = dropletSlot{cell: cell, lastCell: cell, stepsLeft: r.lifetime}
	d := &r.lanes
	d.X[i], d.Y[i], d.Bias[i] = float32(hash&1023)/1024, float32(hash>>10&1023)/1024, (float32(hash>>20&1023)-511.5)/2048
	d.Speed[i], d.Water[i], d.Age[i], d.Sediment[i] = float32(r.filter.InitialSpeed), float32(r.filter.RainAmount), 0, 0
}

// cellOf returns where in the grid the sample of a number lies.
func (r *dropletSimulation) cellOf(sample int) int {
	run := &r.runs[sort.Search(len(r.runs), func(i int) bool { return r.runs[i].before > sample })-1]
	return run.start + sample - run.before
}

// prefetch reads cells in order, which brings them into the cache far sooner than droplets would that came on them.
func (r *dropletSimulation) prefetch(first, last int) {
	const cacheLine = 16
	if last-first > 4*bandSamples {
		return
	}
	var sum float32
	for i := first; i <= last; i += cacheLine {
		sum += float32(r.cellState[i]) + r.heights[i]
	}
	r.prefetchSink = sum
}

// scatter applies each droplet's erosion or deposit, and moves it to its next cell.
func (r *dropletSimulation) scatter() {
	d := &r.lanes
	for i := range r.slots {
		slot := &r.slots[i]
		if slot.stepsLeft < 0 {
			continue
		}
		for strip, weights := range r.brush.strips[slot.lastPhase] {
			kernel.Splat(r.heights[slot.lastCell+r.brush.corner+strip*kernel.SplatWidth:], r.stride, weights, d.Deposit[i])
		}
		*slot = dropletSlot{slot.cell + int(d.CellStep[i]), slot.cell, int(d.Subcell[i]), slot.stepsLeft - 1}
	}
}

// An erosionBrush spreads what a droplet takes or leaves over the samples within its radius.
type erosionBrush struct {
	// strips holds weights that sum to 1, for each of 4 × 4 places within a cell, cut into upright strips.
	strips [16][][][kernel.SplatWidth]float32
	corner int     // the offset of the first weight from the droplet's cell
	area   float64 // what must be moved to change the middle by about 1
}

func newErosionBrush(radius, stride int) erosionBrush {
	p, size := erosionBrush{corner: -(radius - 1) * (stride + 1)}, 2*radius
	for phase := range p.strips {
		weight := func(i int) float64 {
			x, y := 8*(i%size-radius)+7-2*(phase%4), 8*(i/size-radius)+7-2*(phase/4)
			t := max(0, 1-exact.Hypot(float64(x), float64(y))/float64(8*radius))
			return float64(t * t)
		}
		p.area = 0
		for i := range size * size {
			p.area += weight(i)
		}
		for x := 0; x < size; x += kernel.SplatWidth {
			p.strips[phase] = append(p.strips[phase], make([][kernel.SplatWidth]float32, size))
		}
		for i := range size * size {
			p.strips[phase][i%size/kernel.SplatWidth][i/size][i%size%kernel.SplatWidth] = float32(weight(i) / p.area)
		}
	}
	return p
}
