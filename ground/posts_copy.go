package ground

import (
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/terrain"
)

// CopyHeights fills 64 × 64 elements.
func (p *Posts) CopyHeights(dst []float64) {
	p.copyMillimetres(dst, postsPerSide)
	kernel.Metres(postCount, dst)
}

// copyMillimetres fills rows that start stride apart.
func (p *Posts) copyMillimetres(dst []float64, stride int) {
	for block := range p.steps {
		corner, low := dst[block/blockSide*blockSide*stride+block%blockSide*blockSide:], p.blockLow[block]
		for j := range blockSide {
			row, steps := (*[blockSide]float64)(corner[j*stride:]), (*[blockSide]uint16)(p.steps[block][j*blockSide:])
			for i, step := range steps {
				row[i] = float64(low + int32(step))
			}
		}
		for k := 0; p.highBitsEntry[block] > 0 && k < blockPosts; k++ {
			corner[k/blockSide*stride+k%blockSide] = float64(p.heightIn(block*blockPosts + k))
		}
	}
}

// CopyPaint fills 64 × 64 elements.
func (p *Posts) CopyPaint(dst []Paint) {
	if p.paint[0] == nil {
		fill(dst[:postCount], p.uniformPaint)
		return
	}
	light := new([blockSide]uint32)
	for at := 0; at < postCount; at += blockSide {
		from := slot(at%postsPerSide, at/postsPerSide)
		if p.paint[1] != nil {
			light = (*[blockSide]uint32)(p.paint[1][from:])
		}
		row := (*[blockSide]Paint)(dst[at:])
		for i, heavy := range (*[blockSide]uint32)(p.paint[0][from:]) {
			row[i].unpack(heavy, light[i])
		}
	}
}

// CopyColors fills 64 × 64 elements.
func (p *Posts) CopyColors(dst [][4]uint8) {
	if p.colors == nil {
		fill(dst[:postCount], p.uniformColor)
		return
	}
	for at := range dst[:postCount] {
		dst[at] = unpackColor(p.colors[slot(at%postsPerSide, at/postsPerSide)])
	}
}

// CopyHoles fills 64 × 64 elements.
func (p *Posts) CopyHoles(dst []bool) { copyPlane(dst, postsPerSide, p.Hole) }

// CopyClasses fills 63 × 63 elements, one a cell.
func (p *Posts) CopyClasses(dst []uint8) { copyPlane(dst, terrain.ChunkCells, p.Class) }

func copyPlane[T any](dst []T, side int, read func(i, j int) T) {
	for j := range side {
		row := dst[j*side:][:side]
		for i := range row {
			row[i] = read(i, j)
		}
	}
}

func fill[T any](plane []T, value T) {
	plane[0] = value
	for done := 1; done < len(plane); done *= 2 {
		copy(plane[done:], plane[:done])
	}
}
