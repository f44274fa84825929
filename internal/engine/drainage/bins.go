package drainage

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

// bins is a uniform grid over a tile's tangent plane. Each bin lists, in their order, the reaches whose banks may lie
// within a radius of it. Projecting onto the plane never lengthens a distance, so none is missed.
type bins struct {
	origin, east, north terrain.Vec // the axes are scaled to bins
	side                int
	starts, reaches     []int32
	boxes               [][4]int
}

// fill lays bins of a width over a square that reaches so far from a frame's origin. Points past it use the outer bins.
func (b *bins) fill(frame terrain.Frame, reaches []parentReach, width, extent, radius float64) {
	b.origin, b.east, b.north = frame.Origin, frame.East.Scale(1/width), frame.North.Scale(1/width)
	b.side = 2 * int(extent/width+1)
	b.starts, b.boxes = batch.Filled(b.starts, b.side*b.side+2, 0), b.boxes[:0]
	for i := range reaches {
		r := &reaches[i]
		from, to, margin := r.from.at.Sub(b.origin), r.to.at.Sub(b.origin), (radius+float64(r.halfWidth))/width
		x0, x1, y0, y1 := from.Dot(b.east), to.Dot(b.east), from.Dot(b.north), to.Dot(b.north)
		box := [4]int{b.bin(min(x0, x1) - margin), b.bin(max(x0, x1) + margin), b.bin(min(y0, y1) - margin), b.bin(max(y0, y1) + margin)}
		b.boxes = append(b.boxes, box)
		for y := box[2]; y <= box[3]; y++ {
			row := b.starts[y*b.side+2:][box[0] : box[1]+1]
			for x := range row {
				row[x]++
			}
		}
	}
	for k := 1; k < len(b.starts); k++ {
		b.starts[k] += b.starts[k-1]
	}
	b.reaches = batch.Resized(b.reaches, int(b.starts[len(b.starts)-1]))
	for i, box := range b.boxes {
		for y := box[2]; y <= box[3]; y++ {
			row := b.starts[y*b.side+1:][box[0] : box[1]+1]
			for x, next := range row {
				b.reaches[next], row[x] = int32(i), next+1
			}
		}
	}
}

func (b *bins) bin(coordinate float64) int {
	return int(exact.Clamp(coordinate+float64(b.side/2), 0, float64(b.side-1)))
}

func (b *bins) at(point terrain.Vec) []int32 {
	offset := point.Sub(b.origin)
	k := b.bin(offset.Dot(b.north))*b.side + b.bin(offset.Dot(b.east))
	return b.reaches[b.starts[k]:b.starts[k+1]]
}
