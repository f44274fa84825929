package noise

// The gradients are a cube's corners, turned 45° so that none points along a cell's diagonal, where it would spend
// the range on rare peaks. Their length keeps the noise within ±1.
const (
	across = 1.1
	along  = 0.7778
)

// gradients holds the x, y and z of each of the eight gradients.
var gradients = [3][8]float32{
	{across, -across, 0, 0, across, -across, 0, 0},
	{0, 0, across, -across, 0, 0, across, -across},
	{along, along, along, along, -along, -along, -along, -along},
}

// Odd multipliers that spread a corner's coordinates over 16 bits.
const (
	planeFactor = 0x9e3b
	depthFactor = 0x6d2b
)

// at is the definition of the noise, which the vector kernels follow operation for operation.
func (o *Octave) at(x, y, z float64) float32 {
	var cell [3]uint8
	var offset [3][2]float32 // from the cell's near and far side
	var ease [3]float32
	for axis := range o.rows {
		fixed := latticeCoordinate(&o.rows[axis], x, y, z)
		f := float32(float32(fixed&(1<<24-1)) * 0x1p-24)
		cell[axis], offset[axis] = uint8(fixed>>24), [2]float32{f, f - 1}
		ease[axis] = f * f * f * fma(fma(6, f, -15), f, 10)
	}
	var faces [2]float32
	for k := range uint8(2) {
		var edges [2]float32
		for j := range uint8(2) {
			var corners [2]float32
			for i := range uint8(2) {
				g := gradientIndex(cell[0]+i, cell[1]+j, cell[2]+k)
				dot := fma(gradients[1][g], offset[1][j], gradients[0][g]*offset[0][i])
				corners[i] = fma(gradients[2][g], offset[2][k], dot)
			}
			edges[j] = lerp(corners, ease[0])
		}
		faces[k] = lerp(edges, ease[1])
	}
	return lerp(faces, ease[2])
}

// gradientIndex hashes a corner by the middle of a square. Sixteen-bit arithmetic lets a vector lane hash two at once.
func gradientIndex(x, y, z uint8) uint32 {
	h := uint32((uint16(x)|uint16(y)<<8)*planeFactor ^ uint16(z)*depthFactor)
	return h * h >> 16 & 7
}

func lerp(ends [2]float32, t float32) float32 { return fma(ends[1]-ends[0], t, ends[0]) }
