package drainage

import (
	"cmp"
	"math"
	"slices"
	"unsafe"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// The distance to water is measured on the batch's own level as far as its tiles reach. Beyond that it is measured on
// each coarser level in turn, whose tiles reach twice as far and follow the rivers half as closely. One measure fades
// into the next, so the result is continuous.

// waterway is a straight piece of a river, or of a valley under a lake or the sea, relative to its tile's middle.
type waterway struct {
	from, chord vec32
	halfWidth   float32
	// A submerged one lies depth metres under water that stands at level.
	submerged                bool
	level, depth, depthDelta float32
}

// waterwaysOf lists a tile's reaches that hold water.
func (n *Network) waterwaysOf(cache *TileCache, id tileID, t *tile) []waterway {
	t.listedWaterways.Do(func() {
		for i := range t.reaches {
			r := &t.reaches[i]
			from, chord, level := r.from.at.Sub(t.bounds.frame.Origin), r.chord(), max(r.lake, float32(n.sea))
			if r.wet && !r.offshore {
				t.waterways = append(t.waterways, waterway{from: vector.ToFloat32(from), chord: vector.ToFloat32(chord), halfWidth: r.halfWidth})
			}
			upper, lower := level-r.from.bed, level-r.to.bed
			if !(lower > 0) {
				continue
			}
			if upper < 0 { // only the part beyond the shore
				dry := float64(upper / (upper - lower))
				from, chord, upper = from.Add(chord.Scale(dry)), chord.Scale(1-dry), 0
			}
			t.waterways = append(t.waterways, waterway{vector.ToFloat32(from), vector.ToFloat32(chord), 0, true, level, upper, lower - upper})
		}
		t.grow(cache, id, cap(t.waterways)*int(unsafe.Sizeof(waterway{})))
	})
	return t.waterways
}

// toSegment returns a point's distance from a segment.
func toSegment(point terrain.Vec, from, chord *vec32) float64 {
	offset, way := point.Sub(vector.FromFloat32(*from)), vector.FromFloat32(*chord)
	return offset.Sub(way.Scale(shapes.NearestOn(way, offset))).Len()
}

// waterSearch finds the nearest water to each point of a group, on one level.
type waterSearch struct {
	points    [batch.BlockSize]terrain.Vec // relative to the tile's middle
	distances [batch.BlockSize]float64
	// shoreWidth is the farthest that a shore is taken to lie from a submerged waterway.
	shoreWidth float64
	// centre is the group's, and lowest the least height of the points that are still to do.
	centre terrain.Vec
	lowest float64
	// farthest is at least the greatest of the distances.
	farthest   float64
	candidates []nearWaterway
}

// nearWaterway is a waterway, with a distance that its water lies beyond from every point of the group.
type nearWaterway struct {
	waterway
	beyond float64
}

// consider lists a waterway, unless it cannot be the nearest to any point.
func (f *waterSearch) consider(g *group, w waterway) {
	radius := float64(g.radius) + float64(0.01*f.shoreWidth)                                                // with room for the centre's rounding
	length := math.Abs(float64(w.chord[0])) + math.Abs(float64(w.chord[1])) + math.Abs(float64(w.chord[2])) // or more
	offset, reach := f.centre.Sub(vector.FromFloat32(w.from)), f.farthest+radius+length+float64(w.halfWidth)+f.shoreWidth
	if offset.Dot(offset) > reach*reach {
		return
	}
	fromCentre := toSegment(f.centre, &w.from, &w.chord)
	beyond := fromCentre - radius - float64(w.halfWidth)
	if w.submerged {
		rise, depth := max(f.lowest-float64(w.level), 0), float64(w.depth)+max(float64(w.depthDelta), 0)
		beyond = max(beyond-f.shoreWidth, beyond*rise/(rise+depth+1e-3))
	}
	if beyond <= f.farthest {
		f.candidates = append(f.candidates, nearWaterway{w, beyond})
		f.farthest = min(f.farthest, max(fromCentre+radius-float64(w.halfWidth), 0))
	}
}

// search takes the candidates nearest first, until the rest lie too far.
func (f *waterSearch) search(g *group) {
	slices.SortFunc(f.candidates, func(a, b nearWaterway) int { return cmp.Compare(a.beyond, b.beyond) })
	for i := 0; i < len(f.candidates) && f.candidates[i].beyond <= f.farthest; i++ {
		f.add(g, &f.candidates[i])
	}
	f.candidates = f.candidates[:0]
}

// add takes a waterway into account. The shore of a submerged one is where a straight slope from its bed to the point
// leaves the water.
func (f *waterSearch) add(g *group, w *nearWaterway) {
	from, way, width := vector.FromFloat32(w.from), vector.FromFloat32(w.chord), float64(w.halfWidth)
	perSquareLength, farthest := 1/(way.Dot(way)+1e-30), 0.0
	for k, least := range f.distances[:g.n] {
		if least > w.beyond && least > 0 {
			offset := f.points[k].Sub(from)
			along := exact.Clamp(offset.Dot(way)*perSquareLength, 0, 1)
			distance := offset.Sub(way.Scale(along)).Len()
			if w.submerged {
				depth := float64(w.depth) + float64(along*float64(w.depthDelta))
				width = min(distance*depth/(depth+math.Abs(g.height[k]-float64(w.level))+1e-6), f.shoreWidth)
			}
			least = exact.Clamp(distance-width, 0, least)
			f.distances[k] = least
		}
		if least > farthest {
			farthest = least
		}
	}
	f.farthest = min(f.farthest, farthest)
}

// measureWater writes a group's WaterDistance. It is at most about three cells of the coarse grid.
func (n *Network) measureWater(b *batch.Batch, used *batchTile, cache *TileCache, s *Scratch) {
	g, f, out := &s.group, &s.search, b.ScalarPlane(batch.WaterDistance)
	var left [batch.BlockSize]float64 // the part of the result that coarser levels give
	water := b.Scalar(batch.Water)
	for k, i := range g.indices[:g.n] {
		if out[i], g.height[k] = 0, b.Height[i]; g.height[k] >= n.sea && (len(water) == 0 || !(water[i] > g.height[k])) {
			left[k] = 1
		}
	}
	for id, t, first := used.id, used.tile, true; ; first = false {
		width := n.cellWidth(id.level)
		limit := float64(3 * width)
		if f.shoreWidth = float64(0.5 * width); first {
			limit, f.shoreWidth = width, float64(0.7*width)
		}
		f.centre, f.farthest = vector.FromFloat32(g.centre).Add(used.tile.bounds.frame.Origin).Sub(t.bounds.frame.Origin), limit
		f.lowest = math.Inf(1)
		for k, i := range g.indices[:g.n] {
			if f.distances[k] = 0; left[k] > 0 {
				f.points[k], f.distances[k], f.lowest = b.Point(i).Sub(t.bounds.frame.Origin), limit, min(f.lowest, g.height[k])
			}
		}
		if math.IsInf(f.lowest, 1) {
			return
		}
		for _, c := range used.channels {
			if first && c.wet {
				f.consider(g, waterway{from: c.from, chord: c.chord, halfWidth: c.halfWidth})
			}
		}
		waterways := n.waterwaysOf(cache, id, t)
		for i := range waterways {
			if !first || waterways[i].submerged { // the channels follow a river more closely
				f.consider(g, waterways[i])
			}
		}
		f.search(g)
		done := true
		for k, i := range g.indices[:g.n] {
			passed := 0.0
			if id.level > 0 {
				passed = exact.Smoothstep(float64(3*f.distances[k]/limit) - 2)
			}
			out[i] += float64(left[k] * (1 - passed) * f.distances[k])
			left[k] *= passed
			done = done && left[k] == 0
		}
		if done {
			return
		}
		id = id.parent()
		t = n.tile(cache, id)
	}
}

// shoreSlope stands in for the slope of the ground where there is no valley to measure to.
const shoreSlope = 0.05

// estimateWaterDistance gives a point the distance at which ground of its height would meet the sea.
func (c *Config) estimateWaterDistance(b *batch.Batch, i int) {
	b.ScalarPlane(batch.WaterDistance)[i] = exact.Clamp((b.Height[i]-c.sea)/shoreSlope, 0, 3*c.grid.CellWidth)
}
