package climate

import (
	"unsafe"

	"example.com/planetview/internal/format/serialization"
)

// Normals is a baked climate: the averages of a year, on two grids of latitude and longitude. It holds them quantised as
// the cache does, and is immutable.
type Normals struct {
	coarse, fine grid
	// baseTemperature is the °C from which the cells' are measured.
	baseTemperature float64
	cells           []cellNormals
	// orography holds, for each cell of the fine grid, the index in orographicFactors of what multiplies its rain.
	orography []uint8
}

// cellNormals is the climate of one cell of the coarse grid. The constants below are its indices.
type cellNormals [valuesPerCell]int16

const (
	yearTemperature  = iota                      // the year's mean at sea level, over the base, in temperatureUnit
	yearRain                                     // the root of its mm, in rainRootUnit
	windEast                                     // the year's mean, in windUnit
	windNorth                                    //
	monthTemperature                             // each month's, over the year's mean, in seasonUnit
	monthRain        = monthTemperature + months // each month's share of the year's, in shareUnit
	valuesPerCell    = monthRain + months
)

const (
	temperatureUnit = 1.0 / 128 // °C
	seasonUnit      = 1.0 / 16  // °C
	rainRootUnit    = 1.0 / 64
	shareUnit       = 1.0 / 2048
	windUnit        = 1.0 / 32 // m/s
)

// An orographic factor is the square of its index over evenGround, so that it is 0 to 7 in steps of 2% near 1.
const evenGround = 96

var orographicFactors = func() (factors [256]float64) {
	for i := range factors {
		factors[i] = float64(i*i) / (evenGround * evenGround)
	}
	return factors
}()

func newNormals(coarse, fine grid) *Normals {
	return &Normals{coarse: coarse, fine: fine, cells: make([]cellNormals, coarse.len()), orography: make([]uint8, fine.len())}
}

// latitudeNormals returns a climate with no seasons and even rain, which cools from the equator to the poles.
func latitudeNormals(meanTemperature float64) *Normals {
	const equatorToPole, rootOfRain = 42, 30
	n := newNormals(grid{rows: 18}, grid{rows: 1})
	n.baseTemperature = meanTemperature
	for i := range n.cells {
		sin, _ := n.coarse.sinCosLatitude(i / n.coarse.columns())
		cell := &n.cells[i]
		cell[yearTemperature], cell[yearRain] = int16(equatorToPole*(1.0/3-float64(sin*sin))/temperatureUnit), rootOfRain/rainRootUnit
		for m := range months {
			cell[monthRain+m] = 1
		}
	}
	for i := range n.orography {
		n.orography[i] = evenGround
	}
	return n
}

// Bytes returns the memory that the normals hold.
func (n *Normals) Bytes() int {
	return len(n.cells)*int(unsafe.Sizeof(cellNormals{})) + len(n.orography)
}

// Encode writes the normals as docs/cache-format.md says. Each value is written as its step from the one before, which
// compresses well.
func (n *Normals) Encode(w *serialization.Writer) {
	w.U32(n.coarse.rows)
	w.U32(n.fine.rows)
	w.F64(n.baseTemperature)
	for k := range valuesPerCell {
		for _, shift := range [...]int{0, 8} {
			var last int16
			for i := range n.cells {
				step := n.cells[i][k] - last
				w.U8(uint8((step<<1 ^ step>>15) >> shift))
				last += step
			}
		}
	}
	var last uint8
	for _, index := range n.orography {
		w.U8(index - last)
		last = index
	}
}

// Decode reads what Encode wrote. It leaves any fault in the reader.
func Decode(r *serialization.Reader) *Normals {
	const mostRows = 4096
	coarse, fine, base := grid{rows: r.U32()}, grid{rows: r.U32()}, r.F64(-1000, 1000)
	r.Require(min(coarse.rows, fine.rows) >= 1 && max(coarse.rows, fine.rows) <= mostRows, "the climate's grids have too few or too many rows")
	if r.Err() != nil {
		return nil
	}
	planes, steps := r.Take(2*valuesPerCell*coarse.len()), r.Take(fine.len())
	if r.Err() != nil {
		return nil
	}
	n := newNormals(coarse, fine)
	n.baseTemperature = base
	for k := range valuesPerCell {
		low, high := planes[2*k*coarse.len():], planes[(2*k+1)*coarse.len():]
		var last int16
		for i := range n.cells {
			zigzag := uint16(low[i]) | uint16(high[i])<<8
			last += int16(zigzag>>1) ^ -int16(zigzag&1)
			n.cells[i][k] = last
		}
	}
	var last uint8
	for i, step := range steps {
		last += step
		n.orography[i] = last
	}
	return n
}
