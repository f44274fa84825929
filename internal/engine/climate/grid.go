package climate

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
)

// The model measures lengths in thousands of km on a planet of Earth's size, and times in millions of seconds (11.6
// days). So speeds are in m/s, and a diffusivity of 1 is 10⁶ m²/s. Heights are in metres of Earth.
const earthRadius = 6.371

// grid divides a sphere into cells of equal latitude and longitude. Rows run from the north pole, and columns east from
// longitude −180°. A field is a row-major slice with a value for each cell's centre.
type grid struct{ rows int }

func (g grid) columns() int { return 2 * g.rows }
func (g grid) len() int     { return 2 * g.rows * g.rows }

func (g grid) newField() []float64 { return make([]float64, g.len()) }

// row returns one row of a field.
func (g grid) row(field []float64, row int) []float64 { return field[row*g.columns():][:g.columns()] }

// latitude returns that of a row's centre, in degrees. Rows that mirror each other differ only in the sign.
func (g grid) latitude(row int) float64 { return float64(90*(g.rows-1-2*row)) / float64(g.rows) }

// longitude is latitude for a column.
func (g grid) longitude(column int) float64 {
	return float64(90*(2*column+1-g.columns())) / float64(g.rows)
}

func (g grid) sinCosLatitude(row int) (sin, cos float64) { return exact.SinCosDegrees(g.latitude(row)) }

// cellHeight returns the distance between rows.
func (g grid) cellHeight() float64 { return math.Pi * earthRadius / float64(g.rows) }

// parallelRow is the geometry of one row.
type parallelRow struct {
	latitude, sin, cos float64
	// width is the distance between its columns, and share that of the sphere's area which it has.
	width, share float64
	// northSide and southSide are the lengths of its edges, over that of its middle. They are 0 at a pole.
	northSide, southSide float64
	// north and south are what to add to a cell's index for its neighbours'. They are 0 at a pole.
	north, south int
}

// mesh is a grid with the geometry that derivatives need.
type mesh struct {
	grid
	parallels []parallelRow
}

func newMesh(g grid) *mesh {
	m, half := &mesh{g, make([]parallelRow, g.rows)}, 90/float64(g.rows)
	halfSine, _ := exact.SinCosDegrees(half)
	for row := range m.parallels {
		p := &m.parallels[row]
		p.latitude = g.latitude(row)
		p.sin, p.cos = g.sinCosLatitude(row)
		p.width, p.share = g.cellHeight()*p.cos, halfSine*p.cos
		if _, cos := exact.SinCosDegrees(p.latitude + half); row > 0 {
			p.northSide, p.north = cos/p.cos, -g.columns()
		}
		if _, cos := exact.SinCosDegrees(p.latitude - half); row < g.rows-1 {
			p.southSide, p.south = cos/p.cos, g.columns()
		}
	}
	return m
}

// beside returns the indices of the cells west and east of cell i, which is in a column.
func (g grid) beside(i, column int) (west, east int) {
	switch column {
	case 0:
		return i + g.columns() - 1, i + 1
	case g.columns() - 1:
		return i - 1, i - column
	}
	return i - 1, i + 1
}

// vectorField holds the east and north parts of a vector at each cell.
type vectorField struct{ east, north []float64 }

func (g grid) newVectorField() vectorField { return vectorField{g.newField(), g.newField()} }

// gradient writes a field's slope, by central differences.
func (m *mesh) gradient(slope vectorField, field []float64) {
	for row, p := range m.parallels {
		perWidth, perHeight := 0.5/p.width, 0.5/m.cellHeight()
		for column := range m.columns() {
			i := row*m.columns() + column
			west, east := m.beside(i, column)
			slope.east[i], slope.north[i] = (field[east]-field[west])*perWidth, (field[i+p.north]-field[i+p.south])*perHeight
		}
	}
}

func mean(values []float64) (sum float64) {
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}

// areaMean averages a field over the sphere.
func (m *mesh) areaMean(field []float64) (sum float64) {
	for row, p := range m.parallels {
		sum += float64(p.share * mean(m.row(field, row)))
	}
	return sum
}

// blur smooths a field in place, with weights that fall by e over about a length.
func (m *mesh) blur(field []float64, length float64) {
	for row, p := range m.parallels {
		blurRing(m.row(field, row), length/p.width)
	}
	keep, columns := carried(length/m.cellHeight()), m.columns()
	for i := columns; i < len(field); i++ {
		field[i] = exact.Mix(field[i], field[i-columns], keep)
	}
	for i := len(field) - columns - 1; i >= 0; i-- {
		field[i] = exact.Mix(field[i], field[i+columns], keep)
	}
}

// carried returns the share of its last output that a recursive filter keeps, for its variance to be the square of so many cells.
func carried(cells float64) float64 {
	variance := float64(cells * cells)
	return 1 - (math.Sqrt(1+float64(4*variance))-1)/(2*variance)
}

// blurRing is blur for values round a circle, with a length in cells.
func blurRing(ring []float64, cells float64) {
	keep := carried(cells)
	for range 2 { // eastward, then westward
		// A first lap finds the state in which the filter comes round to the start.
		state, left := 0.0, 1.0
		for _, value := range ring {
			state, left = float64(state*keep)+float64(value*(1-keep)), left*keep
		}
		state /= 1 - left
		for i, value := range ring {
			state = float64(state*keep) + float64(value*(1-keep))
			ring[i] = state
		}
		slices.Reverse(ring)
	}
}

// bell is 1 at 0, and falls smoothly to 0 at ±1.
func bell(x float64) float64 { return exact.Smoothstep(1 - math.Abs(x)) }

// limited is x near 0, and tends smoothly to ±limit.
func limited(x, limit float64) float64 { return x * limit / exact.Hypot(x, limit) }
