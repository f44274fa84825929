package drainage

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// A refiner builds one tile from its parent's reaches.
//
// Each cell gets a new node, a head, unless a reach is already there. The head lies some way below the parent level's
// ground, and drains by steepest descent to an older node or to another head. It may only choose an edge of the Gabriel
// graph of all those nodes, which is planar, so no two valleys cross. Each choice reads only the nodes round it.
type refiner struct {
	*Network
	level int
	cell  float64 // the width of a cell of the level

	parents []reach
	// pieces holds the parents split for this level. Those of parent i run from firstPiece[i] to firstPiece[i+1].
	pieces     []reach
	firstPiece []int32
	bins       bins

	heads     []head
	headAt    []int32 // by cell, row by row, or −1
	side      int
	nearby    []int32 // for each head in turn, the pieces near it
	links     []link
	result    []reach
	lakes     lakeWeights
	junctions []junction
}

// head is the upstream end of a new valley.
type head struct {
	reachEnd
	tilt terrain.Vec
	// rise is the parent ground's height above the bed.
	rise     float64
	softness float32
	lake     float32
	wet      bool
	hash     uint64
	// order sorts the heads of all tiles alike.
	order       uint64
	column, row int
	// fallback is an older node that lies lower, which the head drains to if no Gabriel edge leads down.
	fallback junction
	// Its nearby pieces are refiner.nearby[firstNearby:endNearby].
	firstNearby, endNearby int
}

// junction is a node that a head could drain to.
type junction struct {
	end *reachEnd
	// on is the older reach that the node belongs to, or nil for a head.
	on        *reach
	lake      float32
	wet       bool
	distance  float64 // to its bank
	steepness float64
}

type link struct {
	order uint64
	reach reach
}

var refiners = sync.Pool{New: func() any { return new(refiner) }}

const (
	// clearance is how near a head may lie to an older valley, and maxLink the longest edge that it may choose, in cells.
	clearance = 0.3
	maxLink   = 1.7
	// maxDissection is the dissection of young, gentle land.
	maxDissection = 0.55
	// steepening is how much an older valley's sides steepen for each unit of dissection. It is set so that a level has
	// the mean height of the one before.
	steepening = 0.66
)

func (n *Network) refine(id tileID, b *tileBounds, parents []reach) []reach {
	f := refiners.Get().(*refiner)
	defer func() {
		f.Network = nil
		refiners.Put(f)
	}()
	f.Network, f.level, f.cell = n, id.level, n.cellWidth(id.level)
	margin := b.cellsFor(n.apron(id.level) + float64(1.3*f.cell))
	f.splitParents(b, parents, float64(margin)*f.cell)
	if len(f.parents) == 0 {
		return nil
	}
	f.placeHeads(id, margin)

	keep := n.keeper(b, id.level)
	f.result, f.links = f.result[:0], f.links[:0]
	for i := range f.pieces {
		if keep(&f.pieces[i], 0) {
			f.result = append(f.result, f.pieces[i])
		}
	}
	for i := range f.heads {
		f.links = append(f.links, link{f.heads[i].order, f.valleyFrom(&f.heads[i])})
	}
	if byOrder := func(a, b link) int { return cmp.Compare(a.order, b.order) }; !slices.IsSortedFunc(f.links, byOrder) {
		slices.SortFunc(f.links, byOrder)
	}
	for i := range f.links {
		f.result = n.appendPieces(f.result, &f.links[i].reach, maxReachLength*f.cell, keep)
	}
	return slices.Clone(f.result)
}

// splitParents takes the parents that bear on heads within a margin of the tile, splits them, and steepens their sides.
func (f *refiner) splitParents(b *tileBounds, parents []reach, margin float64) {
	radius := float64(2 * influenceRadius * f.cell)
	f.parents, f.pieces, f.firstPiece = f.parents[:0], f.pieces[:0], f.firstPiece[:0]
	for i := range parents {
		if !b.near(&parents[i], margin+radius) {
			continue
		}
		f.parents, f.firstPiece = append(f.parents, parents[i]), append(f.firstPiece, int32(len(f.pieces)))
		steepened := parents[i]
		if f.cell > 0.1*f.grid.CellWidth { // finer levels interpolate it
			steepened.from.age, steepened.to.age = float32(f.age(steepened.from.at)), float32(f.age(steepened.to.at))
		}
		f.steepen(&steepened.from)
		f.steepen(&steepened.to)
		f.pieces = f.appendPieces(f.pieces, &steepened, maxReachLength*f.cell, nil)
	}
	f.firstPiece = append(f.firstPiece, int32(len(f.pieces)))
	f.bins.fill(b.frame, f.parents, f.cell, float64(0.75*tileCells*f.cell)+float64(1.4*margin), radius)
}

// dissection returns how deeply this level's valleys cut, as a fraction of the ground's height above the older ones.
// Old land has few fine valleys, unless it is steep, and ground that is already as steep as it can stand gains little.
func (f *refiner) dissection(age, slope float64) float64 {
	fineness := exact.Clamp(1-float64(f.finestLevel-f.level)/min(0.65*float64(f.finestLevel), 4.5), 0, 1)
	smoothing := float64(exact.Smoothstep(float64(fineness*1.15)) * mixByAge(age, slope))
	return maxDissection * (1 - smoothing) * (1 - float64(0.6*exact.Smoothstep(slope/maxSideSlope)))
}

func mixByAge(age, slope float64) float64 {
	return exact.Mix(0.15, 0.95, age) * (1 - float64(0.6*exact.Smoothstep(slope/0.6)))
}

// shoulder is short for old land, whose hills are convex, and long for young land, whose sides run straight up to a ridge.
func (f *refiner) shoulder(h *head) float64 { return f.cell / exact.Mix(0.3, 1.3, float64(h.age)) }

// steepen gives an older valley's sides the material that the new valleys take away.
func (f *refiner) steepen(e *reachEnd) {
	slope := float64(e.sideSlope)
	e.sideSlope = float32(min(slope*(1+float64(steepening*f.dissection(float64(e.age), slope))), max(slope, maxSideSlope)))
}

func (f *refiner) placeHeads(id tileID, margin int) {
	f.side = tileCells + 2*margin
	f.heads, f.nearby, f.headAt = f.heads[:0], f.nearby[:0], batch.Filled(f.headAt, f.side*f.side, -1)
	f.eachCellAround(id, margin, func(cell shapes.Cell, column, row int) {
		coarse := f.grid.Index(shapes.Cell{Face: cell.Face, X: cell.X >> f.level, Y: cell.Y >> f.level})
		if f.kind[coarse] < secondOffshore {
			return
		}
		f.heads = append(f.heads, head{order: uint64(cell.Face)<<58 | uint64(cell.Y)<<29 | uint64(cell.X), column: column, row: row})
		h := &f.heads[len(f.heads)-1]
		h.at, h.hash = f.nodePoint(cell, f.level)
		if f.placeHead(h, f.erosion[coarse] > 127 && f.kind[coarse] >= firstOffshore) {
			f.headAt[row*f.side+column] = int32(len(f.heads) - 1)
		} else {
			f.heads = f.heads[:len(f.heads)-1]
		}
	})
}

// placeHead gives a head its bed and its valley's sides. It reports false if there is no room for one.
func (f *refiner) placeHead(h *head, mayBeWet bool) bool {
	h.firstNearby = len(f.nearby)
	ground, ok := f.parentGround(h)
	if h.endNearby = len(f.nearby); !ok || !f.chooseFallback(h, ground.height) {
		f.nearby = f.nearby[:h.firstNearby]
		return false
	}
	to := &h.fallback
	if h.age = to.end.age; f.cell > 0.1*f.grid.CellWidth {
		h.age = float32(f.age(h.at))
	}
	slope := ground.gradient.Len()
	dissection := float64(f.dissection(float64(h.age), ground.sideSlope) * (1 + float64(0.35*signed(h.hash, 2))))
	depth := min(dissection*exact.Mix(ground.rise, float64(slope*ground.distance), 0.35), 0.3*maxSideSlope*f.cell)

	fall := ground.height - float64(to.end.bed)
	bed := max(ground.height-min(depth, 0.8*fall), float64(to.end.bed)+float64(minGradient*to.distance))
	h.lake = to.lake
	// A divide between a lake and other valleys must stay above the lake.
	for _, lake := range f.lakes {
		if share := lake.weight / ground.weight; lake.level == h.lake && share < 0.9 || lake.level != h.lake && share > 0.05 {
			bed = max(bed, float64(lake.level)+float64(0.05*depth)+0.01)
		}
	}
	h.bed, h.rise = float32(bed), max(ground.height-bed, 0)
	h.sideSlope = float32(min(h.rise/(1.07*f.cell*meanRise(f.shoulder(h)/f.cell)), maxSideSlope))
	h.softness = float32(1 - min(dissection/0.4, 1))
	h.tilt = ground.gradient.Scale(max(1-dissection, 0))
	h.discharge = float32(f.runoff * f.cell * f.cell)
	if h.wet = mayBeWet && to.wet && float64(h.discharge) >= f.minDischarge; !h.wet {
		h.discharge = 0
	}
	gradient := (bed - float64(to.end.bed)) / to.distance
	h.floor = float32(f.floorWidth(f.halfWidth(float64(h.discharge)), float64(h.sideSlope), gradient, signed(h.hash, 3)))
	h.floor = min(h.floor, float32(0.15*f.cell)+float32(f.halfWidth(float64(h.discharge))))
	h.tangent = vector.ToFloat32(to.end.at.Sub(h.at).Unit())
	return true
}

// parentGround evaluates the parent level at a head, and lists the pieces near it. It reports false if the head is too
// near a valley, or has none in range.
func (f *refiner) parentGround(h *head) (ground groundSample, ok bool) {
	var sum valleySum
	radius := float64(2 * influenceRadius * f.cell)
	f.lakes = f.lakes[:0]
	for _, i := range f.bins.at(h.at) {
		r := &f.parents[i]
		t, offset := r.nearest(h.at)
		reach := radius + float64(r.halfWidth)
		square := offset.Dot(offset)
		if square >= reach*reach {
			continue
		}
		distance := math.Sqrt(square)
		bank := distance - float64(r.halfWidth)
		if bank < clearance*f.cell {
			return ground, false
		}
		if weight := sum.add(r, t, offset, distance, radius); r.lake != noLake {
			f.lakes.add(r.lake, weight)
		}
		if bank < (maxLink+0.2)*f.cell {
			for piece := f.firstPiece[i]; piece < f.firstPiece[i+1]; piece++ {
				f.nearby = append(f.nearby, piece)
			}
		}
	}
	if len(f.nearby) == h.firstNearby { // far from all, it may use any in range
		for _, i := range f.bins.at(h.at) {
			if _, offset := f.parents[i].nearest(h.at); offset.Len() < radius+float64(f.parents[i].halfWidth) {
				for piece := f.firstPiece[i]; piece < f.firstPiece[i+1]; piece++ {
					f.nearby = append(f.nearby, piece)
				}
			}
		}
	}
	return sum.sample(), sum.weight > 0
}

// olderJunctions lists the older nodes near a head in f.junctions.
func (f *refiner) olderJunctions(h *head) (nearest float64) {
	f.junctions, nearest = f.junctions[:0], math.Inf(1)
	var last terrain.Vec
	for _, piece := range f.nearby[h.firstNearby:h.endNearby] {
		r := &f.pieces[piece]
		for _, end := range [2]*reachEnd{&r.from, &r.to} {
			if end.at == last {
				continue
			}
			last = end.at
			distance := end.at.Sub(h.at).Len() - float64(r.halfWidth)
			nearest = min(nearest, distance)
			f.junctions = append(f.junctions, junction{end: end, on: r, lake: r.lake, wet: r.halfWidth > 0, distance: distance})
		}
	}
	return nearest
}

// chooseFallback picks the older node to which the parent ground falls most steeply. It reports false if one is too near.
func (f *refiner) chooseFallback(h *head, ground float64) bool {
	nearest := f.olderJunctions(h)
	if nearest < clearance*f.cell || math.IsInf(nearest, 1) {
		return false
	}
	best := f.steepest(ground, math.Inf(-1), func(j *junction) bool { return j.distance <= 2*nearest }, func(j *junction) bool {
		return j.distance == nearest || !f.crossesOlder(h, j)
	})
	h.fallback = *best
	return true
}

// steepest returns the steepest way down from a height, above a least steepness, among the junctions that pass a quick
// and then a slow test. It returns nil if there is none.
func (f *refiner) steepest(height, least float64, quick, slow func(*junction) bool) *junction {
	for i := range f.junctions {
		j := &f.junctions[i]
		if j.steepness = least; quick(j) {
			j.steepness = (height - float64(j.end.bed)) / (j.distance + float64(0.3*f.cell))
		}
	}
	for {
		var best *junction
		for i := range f.junctions {
			if j := &f.junctions[i]; j.steepness > least && (best == nil || j.steepness > best.steepness) {
				best = j
			}
		}
		if best == nil || slow(best) {
			return best
		}
		best.steepness = least
	}
}

// crossesOlder reports whether the way from a head to a junction crosses an older valley.
func (f *refiner) crossesOlder(h *head, j *junction) bool {
	up, way := f.shape.Up(h.at), j.end.at.Sub(h.at)
	left := up.Cross(way)
	for _, piece := range f.nearby[h.firstNearby:h.endNearby] {
		r := &f.pieces[piece]
		if r.from.at == j.end.at || r.to.at == j.end.at {
			continue
		}
		from, to := r.from.at.Sub(h.at), r.to.at.Sub(h.at)
		if a, b := from.Dot(left), to.Dot(left); a*b < 0 {
			if along := exact.Mix(from.Dot(way), to.Dot(way), a/(a-b)); along > 0 && along < way.Dot(way) {
				return true
			}
		}
	}
	return false
}

// isGabrielEdge reports whether no other node lies in the circle that has the way from a head to a junction as its diameter.
func (f *refiner) isGabrielEdge(h *head, j *junction) bool {
	for i := range f.junctions {
		if other := f.junctions[i].end.at; other.Sub(h.at).Dot(other.Sub(j.end.at)) < 0 && (j.on == nil || f.junctions[i].on == nil) {
			return false
		}
	}
	return true
}

// valleyFrom returns the reach from a head to its receiver.
func (f *refiner) valleyFrom(h *head) reach {
	f.olderJunctions(h)
	for row := max(h.row-1, 0); row <= min(h.row+1, f.side-1); row++ {
		for column := max(h.column-1, 0); column <= min(h.column+1, f.side-1); column++ {
			if k := f.headAt[row*f.side+column]; k >= 0 && &f.heads[k] != h {
				other := &f.heads[k]
				f.junctions = append(f.junctions, junction{end: &other.reachEnd, lake: other.lake, wet: other.wet, distance: other.at.Sub(h.at).Len()})
			}
		}
	}
	to := f.steepest(float64(h.bed), 0, func(j *junction) bool {
		return j.distance <= maxLink*f.cell && (j.wet || !h.wet) && (j.lake == h.lake || h.bed >= max(j.lake, h.lake))
	}, func(j *junction) bool { return f.isGabrielEdge(h, j) && !f.crossesOlder(h, j) })
	if to == nil {
		to = &h.fallback
	}

	r := reach{from: h.reachEnd, to: *to.end, lake: to.lake, floor: h.floor, shoulder: float32(f.shoulder(h)), softness: h.softness, hash: h.hash, source: true}
	r.halfWidth = float32(f.halfWidth(float64(h.discharge)))
	r.offshore = float64(h.bed) < f.sea
	way := r.chord().Unit()
	r.from.tangent = vector.ToFloat32(way)
	if r.to.discharge = h.discharge; to.on != nil {
		r.to.tangent, r.to.discharge = r.from.tangent, 2*h.discharge
		r.to.sideSlope = float32(mix32(h.sideSlope, min(r.to.sideSlope, h.sideSlope), 0.5) * 0.8)
		// A gully ends at the bank of a river that is wider than the cells.
		if inside := float64(to.on.halfWidth) - float64(0.3*f.cell); inside > 0 && !h.wet {
			r.to.at, _ = f.shape.Drop(r.to.at.Sub(way.Scale(inside)))
			r.to.floor -= float32(inside)
		}
	} else {
		r.to.tangent = vector.ToFloat32(way.Add(vector.FromFloat32(r.to.tangent).Scale(0.6)).Unit())
	}
	r.from.floor = max(r.floor, r.to.floor-float32(r.chord().Len()))
	r.tilt = limitTilt(h.tilt, &r)
	return r
}
