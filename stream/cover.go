package stream

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// PostCover is the materials of one post. Neighbouring posts may hold different materials in any order, so match them by
// index before interpolating their weights.
type PostCover struct {
	Materials [4]uint16 // indices into PlanetFrame.Palette
	Weights   [4]uint8  // heaviest first, summing to 255
	// Coarse is the weights of the same materials in the parent LOD, to geomorph toward. They sum to about 255. A material
	// that only the parent has is listed with a weight of 0, while there is room.
	Coarse [4]uint8
}

// GridPoint returns where a vertex lies among the posts, as a column and a row. A skirt's lower vertex has those of its
// upper one, and a vertex on the rim of a hole lies between posts.
func (m *Mesh) GridPoint(vertex int) [2]float32 {
	width := m.Cells + 1
	i, j := vertex%width, vertex/width
	if j >= width+int(edgeCount) {
		return m.rimPoints[vertex-vertexCount(m.Cells)]
	}
	if j >= width {
		i, j = edge(j-width).post(i, m.Cells)
	}
	return [2]float32{float32(i), float32(j)}
}

func fillCover(posts []PostCover, own tileData, width int) {
	var scratch [terrain.ChunkPosts]ground.Cover
	for j := range width {
		row, covers := posts[j*width:][:width], own.coverRow(scratch[:width], 0, j)
		for i := range covers {
			p, c := &row[i], &covers[i]
			p.Materials[0], p.Materials[1], p.Materials[2], p.Materials[3] = c[0].Material, c[1].Material, c[2].Material, c[3].Material
			weights := uint32(c[0].Weight) | uint32(c[1].Weight)<<8 | uint32(c[2].Weight)<<16 | uint32(c[3].Weight)<<24
			binary.LittleEndian.PutUint32(p.Weights[:], weights)
			binary.LittleEndian.PutUint32(p.Coarse[:], weights)
		}
	}
}

// computeCoarseCover sets each post's weights in the parent LOD, by bilinear interpolation.
func computeCoarseCover(posts []PostCover, parent tileData, g, coarse *grid, chunk terrain.ChunkID) {
	columns, rows := parentCoordinates(g, coarse, chunk.X&1), parentCoordinates(g, coarse, chunk.Y&1)
	width, first := g.cells+1, columns[0].cell
	count := columns[g.cells].cell + 2 - first
	var (
		scratch [2][terrain.ChunkPosts]ground.Cover
		covers  [2][]ground.Cover // the parent's rows on either side
		packed  [2][terrain.ChunkPosts]weightBytes
		between [terrain.ChunkPosts]weightBytes
		order   byteOrder
		fits    bool
	)
	for j, row := range rows[:width] {
		if j == 0 || row.cell != rows[j-1].cell {
			if covers[0], packed[0] = covers[1], packed[1]; j == 0 {
				covers[0] = parent.coverRow(scratch[row.cell&1][:count], first, row.cell)
			}
			covers[1] = parent.coverRow(scratch[^row.cell&1][:count], first, row.cell+1)
			if fits = fits && order.pack(&packed[1], covers[1]); !fits {
				order.reset()
				fits = order.pack(&packed[0], covers[0]) && order.pack(&packed[1], covers[1])
			}
		}
		own, y := posts[j*width:][:width], row.fraction
		if !fits {
			for i, column := range columns[:width] {
				a, x := column.cell-first, column.fraction
				corners := [4]*ground.Cover{&covers[0][a], &covers[0][a+1], &covers[1][a], &covers[1][a+1]}
				own[i].setCoarse(corners, [4]float32{(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y})
			}
			continue
		}
		for a := range count {
			between[a] = packed[0][a].mix(packed[1][a], y)
		}
		for i, column := range columns[:width] {
			weights := between[column.cell-first]
			if next := between[column.cell-first+1]; column.fraction != 0 && next != weights {
				weights = weights.mix(next, column.fraction)
			}
			own[i].setCoarseBytes(weights, &order)
		}
	}
}

// weightBytes holds the weights of eight materials, so that they are interpolated together (SIMD within a register).
type weightBytes uint64

func (a weightBytes) mix(b weightBytes, fraction float32) weightBytes {
	const even, half = 0x00ff00ff00ff00ff, 0x0080008000800080
	t := weightBytes(int32(fraction * 256))
	return (a&even*(256-t)+b&even*t+half)>>8&even | (a>>8&even*(256-t)+b>>8&even*t+half)&^even
}

// heaviest returns the shift of the greatest byte.
func (a weightBytes) heaviest() (shift int) {
	most := uint8(0)
	for a != 0 {
		at := bits.TrailingZeros64(uint64(a)) &^ 7
		if weight := uint8(a >> at); weight > most {
			shift, most = at, weight
		}
		a &^= math.MaxUint8 << at
	}
	return shift
}

// byteOrder says which material each byte of a weightBytes is for.
type byteOrder struct {
	materials [8]uint16
	count     int
	// masks has, by palette index, a bit for the material's byte, or 0.
	masks [paletteSize]uint8
}

// paletteSize bounds a palette index.
const paletteSize = 2048

func (o *byteOrder) reset() {
	for _, material := range o.materials[:o.count] {
		o.masks[material] = 0
	}
	o.count = 0
}

// pack gives a byte to each material that is new. It reports false if there are too many.
func (o *byteOrder) pack(dst *[terrain.ChunkPosts]weightBytes, covers []ground.Cover) bool {
	for i := range covers {
		var weights weightBytes
		for _, pair := range &covers[i] {
			if pair.Weight == 0 {
				break
			}
			mask := &o.masks[pair.Material%paletteSize]
			if *mask == 0 {
				if o.count == len(o.materials) {
					return false
				}
				*mask, o.materials[o.count] = 1<<o.count, pair.Material
				o.count++
			}
			weights |= weightBytes(pair.Weight) << (8 * bits.TrailingZeros8(*mask) & 63)
		}
		dst[i] = weights
	}
	return true
}

// setCoarseBytes is setCoarse for weights that are interpolated already.
func (p *PostCover) setCoarseBytes(weights weightBytes, order *byteOrder) {
	k := 0
	p.Coarse = [4]uint8{}
	for ; k < len(p.Weights) && p.Weights[k] > 0; k++ {
		if mask := order.masks[p.Materials[k]%paletteSize]; mask != 0 {
			shift := 8 * bits.TrailingZeros8(mask) & 63
			p.Coarse[k] = uint8(weights >> shift)
			weights &^= math.MaxUint8 << shift
		}
	}
	for ; k < len(p.Weights) && weights != 0; k++ {
		shift := weights.heaviest() & 63
		p.Materials[k], p.Coarse[k] = order.materials[shift/8], uint8(weights>>shift)
		weights &^= math.MaxUint8 << shift
	}
	if weights == 0 {
		return
	}
	total := int(p.Coarse[0]) + int(p.Coarse[1]) + int(p.Coarse[2]) + int(p.Coarse[3])
	if total == 0 {
		p.Coarse = p.Weights
		return
	}
	scale := math.MaxUint8 / float32(total)
	for k, weight := range &p.Coarse {
		p.Coarse[k] = uint8(float32(weight)*scale + 0.5)
	}
}

// setCoarse sets Coarse to a weighted sum of covers. Materials for which the post has no room are left out.
func (p *PostCover) setCoarse(covers [4]*ground.Cover, shares [4]float32) {
	type pair struct {
		material uint16
		weight   float32
	}
	var room [4 + 4*4]pair
	pairs := room[:0]
	for k, weight := range p.Weights {
		if weight > 0 {
			pairs = append(pairs, pair{material: p.Materials[k]})
		}
	}
	own := len(pairs)
	for corner, cover := range covers {
		for k := 0; k < len(cover) && cover[k].Weight > 0 && shares[corner] > 0; k++ {
			at := 0
			for at < len(pairs) && pairs[at].material != cover[k].Material {
				at++
			}
			if at == len(pairs) {
				pairs = append(pairs, pair{material: cover[k].Material})
			}
			pairs[at].weight += shares[corner] * float32(cover[k].Weight)
		}
	}
	if len(pairs) > len(p.Materials) {
		slices.SortStableFunc(pairs[own:], func(a, b pair) int { return cmp.Compare(b.weight, a.weight) })
	}
	total := room[0].weight + room[1].weight + room[2].weight + room[3].weight
	if total == 0 {
		return
	}
	for k := range p.Materials {
		p.Materials[k], p.Coarse[k] = room[k].material, uint8(room[k].weight*(math.MaxUint8/total)+0.5)
	}
}
