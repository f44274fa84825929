package stream

import (
	"cmp"
	"math"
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

func fillCover(posts []PostCover, g *grid) {
	for k := range posts {
		c := &g.cover[k]
		weights := [4]uint8{c[0].Weight, c[1].Weight, c[2].Weight, c[3].Weight}
		posts[k] = PostCover{[4]uint16{c[0].Material, c[1].Material, c[2].Material, c[3].Material}, weights, weights}
	}
}

// computeCoarseCover sets each post's weights in the parent LOD, by bilinear interpolation.
func computeCoarseCover(posts []PostCover, g, parent *grid, chunk terrain.ChunkID) {
	columns, rows := parentCoordinates(g, parent, chunk.X&1), parentCoordinates(g, parent, chunk.Y&1)
	coarseWidth := parent.cells + 1
	for j, row := range rows[:g.cells+1] {
		for i, column := range columns[:g.cells+1] {
			k, a := j*(g.cells+1)+i, row.cell*coarseWidth+column.cell
			corners := [4]*ground.Cover{&parent.cover[a], &parent.cover[a+1], &parent.cover[a+coarseWidth], &parent.cover[a+coarseWidth+1]}
			if own := g.cover[k][0]; own.Weight == math.MaxUint8 &&
				corners[0][0] == own && corners[1][0] == own && corners[2][0] == own && corners[3][0] == own {
				continue
			}
			x, y := column.fraction, row.fraction
			posts[k].setCoarse(corners, [4]float32{(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y})
		}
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
