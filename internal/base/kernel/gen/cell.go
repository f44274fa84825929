package main

// cellWidth is a cell's width in the fixed-point units of a cell's offsets. Working in them saves a multiplication on each axis.
const cellWidth = 1 << 24

// A cell is a point's position in a lattice.
type cell struct {
	fixed  [3]bits   // 8 bits of cell number above 24 of offset
	offset [2]vector // from the near and the far corner, in 1/cellWidth
	fade   vector    // the weight of the far side: the quintic fade 6t⁵ − 15t⁴ + 10t³
}

func (l lattice) toFixedPoint(p vector) (fixed [3]bits) {
	for axis, row := range l.rows {
		fixed[axis] = p[2].fma(row[2], p[1].fma(row[1], p[0].fma(row[0], row[3]))).lowWord()
	}
	return fixed
}

func (l lattice) locate(p vector) cell { return newCell(l.toFixedPoint(p)) }

// id packs the cell's three 8-bit coordinates.
func (c cell) id() bits {
	return c.fixed[0].topByte(0xff).xor(c.fixed[1].topByte(0xff00)).xor(c.fixed[2].topByte(0xff0000))
}

func newCell(fixed [3]bits) cell {
	c := cell{fixed: fixed}
	for axis, fixed := range c.fixed {
		f := fixed.and(word(cellWidth - 1)).toFloat()
		c.offset[0][axis], c.offset[1][axis] = f, f.plus(-cellWidth)
		c.fade[axis] = f.square().mul(f).mul(f.polynomial(6*0x1p-120, -15*0x1p-96, 10*0x1p-72))
	}
	return c
}

// toLattice expresses a direction along the lattice's axes, and fromLattice undoes that.
func (l lattice) toLattice(v vector) vector {
	return vector{l.axes[0].dot(v), l.axes[1].dot(v), l.axes[2].dot(v)}
}

func (l lattice) fromLattice(v vector) vector {
	return l.axes[0].scale(v[0]).addScaled(l.axes[1], v[1]).addScaled(l.axes[2], v[2])
}

// A corner of a cell is on its near side, 0, or its far side, 1, along each axis.
type corner struct {
	side   [3]int
	offset vector // to the point, in 1/cellWidth
	random index
}

// A blender joins the values on the near and far side of an axis.
type blender func(axis int, near, far []float) []float

// blend interpolates the corners' values trilinearly, with the faded weights.
func (c cell) blend(value func(corner) []float) []float { return c.reduce(value, c.mixAll) }

func (c cell) mixAll(axis int, near, far []float) []float {
	mixed := make([]float, len(near))
	for i := range mixed {
		mixed[i] = mix(near[i], far[i], c.fade[axis])
	}
	return mixed
}

// reduce joins the values of the eight corners. A corner's hash is a middle-square hash, in 16 bits so that a
// lane hashes both ends of an edge at once.
func (c cell) reduce(value func(corner) []float, join blender) []float {
	nearRow := c.fixed[0].topByte(0x00ff00ff).xor(c.fixed[1].topByte(0xff00ff00)).addBytes(word(0x00010000))
	nearFace := c.fixed[2].topByte(0x00ff00ff)
	var rows, faces [2]bits
	for side := range 2 {
		row, face := nearRow, nearFace
		if side == 1 {
			row, face = row.addBytes(word(0x01000100)), face.addBytes(word(0x00010001))
		}
		rows[side], faces[side] = row.mul16(word(0x9e3b9e3b)), face.mul16(word(0x6d2b6d2b))
	}
	var randoms [2][2][2]index
	for k := range 2 {
		for j := range 2 {
			h := rows[j].xor(faces[k])
			h = h.mulHigh16(h)
			randoms[k][j] = [2]index{h.index(), h.shiftRight(16).index()}
		}
	}
	var onFaces [2][]float
	for k := range 2 {
		var onEdges [2][]float
		for j := range 2 {
			at := func(i int) []float {
				return value(corner{[3]int{i, j, k}, vector{c.offset[i][0], c.offset[j][1], c.offset[k][2]}, randoms[k][j][i]})
			}
			onEdges[j] = join(0, at(0), at(1))
		}
		onFaces[k] = join(1, onEdges[0], onEdges[1])
	}
	return join(2, onFaces[0], onFaces[1])
}
