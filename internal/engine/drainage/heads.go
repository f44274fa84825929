package drainage

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// head is the upstream end of a new valley.
type head struct {
	reachEnd
	tilt terrain.Vec
	// rise is the parent ground's height above the bed.
	rise      float64
	softness  float32
	lake      float32
	halfWidth float32
	wet       bool
	hash      uint64
	// order sorts the heads of all tiles alike.
	order       uint64
	cell        shapes.Cell
	column, row int
	// fallback is an older node that lies lower, which the head drains to if no Gabriel edge leads down.
	fallback junction
	// outlet is the older node that its channel can run straight to. Its end is nil if there is none.
	outlet junction
	// Its nearby pieces are refiner.nearby[firstNearby:endNearby], and likewise its part of refiner.older.
	firstNearby, endNearby, firstOlder, endOlder int
}

// dissection returns how deeply this level's valleys cut, as a fraction of the ground's height above the older ones.
// Gentle land is cut most, until it has hills. Old land then has few fine valleys, unless it is steep. Ground that is
// already as steep as it can stand gains little.
func (f *refiner) dissection(age, slope float64) float64 {
	const hillSlope, mountainSlope = 0.12, 0.6
	fineness := exact.Smoothstep(float64(1.15 * (1 - float64(f.finestLevel-f.level)/min(0.65*float64(f.finestLevel), 4.5))))
	hilly := exact.Smoothstep(slope / hillSlope)
	smoothing := float64(fineness * exact.Mix(0.15, 0.95, age) * exact.Mix(0.55, 1, hilly) * exact.Mix(1, 0.4, exact.Smoothstep(slope/mountainSlope)))
	return exact.Mix(0.72, 0.55, hilly) * (1 - smoothing) * exact.Mix(1, 0.4, exact.Smoothstep(slope/maxSideSlope))
}

// shoulder is short for old land, whose hills are convex, and long for young land, whose sides run straight up to a ridge.
func (f *refiner) shoulder(h *head) float64 { return f.width / exact.Mix(0.3, 1.3, float64(h.age)) }

// steepen gives an older valley's sides the material that the new valleys take away.
func (f *refiner) steepen(e *reachEnd) {
	slope := float64(e.sideSlope)
	// This much for each unit of dissection gives a level the mean height of the one before. It is measured.
	steepening := exact.Mix(0.45, 0.54, min(slope/0.2, 1))
	e.sideSlope = float32(min(slope*(1+float64(steepening*f.dissection(float64(e.age), slope))), max(slope, maxSideSlope)))
}

func (f *refiner) placeHeads(id tileID, margin int) {
	f.side = tileCells + 2*margin
	f.heads, f.nearby, f.older, f.headAt = f.heads[:0], f.nearby[:0], f.older[:0], batch.Filled(f.headAt, f.side*f.side, -1)
	f.eachCellAround(id, margin, func(cell shapes.Cell, column, row int) {
		coarse := f.grid.Index(shapes.Cell{Face: cell.Face, X: cell.X >> f.level, Y: cell.Y >> f.level})
		if f.kind[coarse] < secondOffshore {
			return
		}
		f.heads = append(f.heads, head{order: uint64(cell.Face)<<58 | uint64(cell.Y)<<29 | uint64(cell.X), cell: cell, column: column, row: row})
		h := &f.heads[len(f.heads)-1]
		h.at, h.hash = f.nodePoint(cell, f.level)
		if f.placeHead(h, f.erosion[coarse] > 127 && f.kind[coarse] >= firstOffshore, f.wetness[coarse]) {
			f.headAt[row*f.side+column] = int32(len(f.heads) - 1)
		} else {
			f.heads = f.heads[:len(f.heads)-1]
		}
	})
}

// placeHead gives a head its bed and its valley's sides. It reports false if there is no room for one.
func (f *refiner) placeHead(h *head, mayHaveChannel bool, rain wetness) bool {
	area := float64(f.width * f.width)
	discharge := float64(f.runoff * area * min(rain.ratio(), maxHeadRunoff))
	if mayHaveChannel {
		halfWidth, wet := f.channelFor(area, discharge)
		h.halfWidth, h.wet = float32(halfWidth), wet
	}
	h.firstNearby = len(f.nearby)
	ground, ok := f.parentGround(h)
	if h.endNearby = len(f.nearby); !ok || !f.chooseFallback(h, ground.height) {
		f.nearby = f.nearby[:h.firstNearby]
		return false
	}
	to := &h.fallback
	if h.age = to.end.age; f.width > 0.1*f.grid.CellWidth {
		h.age = float32(f.age(h.at))
	}
	slope := ground.gradient.Len()
	dissection := float64(f.dissection(float64(h.age), ground.sideSlope) * (1 + float64(0.35*signed(h.hash, 2))))
	depth := min(dissection*exact.Mix(ground.rise, float64(slope*ground.distance), 0.35), 0.3*maxSideSlope*f.width)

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
	h.sideSlope = float32(min(h.rise/(1.07*f.width*meanRise(f.shoulder(h)/f.width)), maxSideSlope))
	h.softness = float32(1 - min(dissection/0.4, 1))
	h.tilt = ground.gradient.Scale(max(1-dissection, 0))
	floodHalfWidth := 0.0
	if h.halfWidth > 0 && to.takes(h.wet) {
		floodHalfWidth = f.floodHalfWidth(area, discharge)
	} else {
		h.halfWidth, h.wet = 0, false
	}
	if h.area = float32(area); h.wet {
		h.discharge = float32(discharge)
	}
	gradient := (bed - float64(to.end.bed)) / to.distance
	h.floor = float32(f.floorHalfWidth(floodHalfWidth, float64(h.sideSlope), gradient, signed(h.hash, 3)))
	h.floor = min(h.floor, float32(0.15*f.width)+h.halfWidth)
	h.tangent = vector.ToFloat32(to.end.at.Sub(h.at).Unit())
	return true
}

// parentGround evaluates the parent level at a head, and lists the pieces near it. It reports false if the head is too
// near a valley, or has none in range.
func (f *refiner) parentGround(h *head) (ground groundSample, ok bool) {
	bin := f.bins.at(h.at)
	f.inRange = batch.Resized(f.inRange, len(bin))
	count := 0
	for _, i := range bin {
		r, near := &f.parents[i], &f.inRange[count]
		along, offset := r.nearest(h.at)
		square := offset.Dot(offset)
		if square < r.squareClearance && math.Sqrt(square)-float64(r.halfWidth) < clearance*f.width {
			return ground, false
		}
		near.index, near.square, near.along, near.offset = i, square, along, offset
		count += oneIf(square < r.squareRange)
	}
	var sum valleySum
	f.lakes = f.lakes[:0]
	for k := range count {
		c := &f.inRange[k]
		r, distance := &f.parents[c.index], math.Sqrt(c.square)
		if weight := sum.add(r, c.along, c.offset, distance); r.lake != noLake {
			f.lakes.add(r.lake, weight)
		}
		if distance-float64(r.halfWidth) < (maxLink+0.2)*f.width {
			f.listPieces(c.index)
		}
	}
	if len(f.nearby) == h.firstNearby { // far from all, it may use any in range
		for _, c := range f.inRange[:count] {
			f.listPieces(c.index)
		}
	}
	return sum.sample(), sum.weight > 0
}

// listPieces adds a parent's pieces to f.nearby.
func (f *refiner) listPieces(parent int32) {
	for piece := f.firstPiece[parent]; piece < f.firstPiece[parent+1]; piece++ {
		f.nearby = append(f.nearby, piece)
	}
}
