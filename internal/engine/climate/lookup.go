package climate

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

// Apply writes a batch's SeaLevelTemperature, and its Rain if that is wanted, from normals that may be nil before the
// first bake.
func (c *Config) Apply(n *Normals, b *batch.Batch, wanted batch.Channels) {
	year := yearLookup{Normals: c.orUnbaked(n), rainfall: c.rainfall}
	temperatures, rains := b.ScalarPlane(batch.SeaLevelTemperature), b.ScalarPlane(batch.Rain)
	us, vs := temperatures, rains // the planes first hold the map positions
	kernel.MapPosition(len(us), us, vs, b.Points.X, b.Points.Y, b.Points.Z)
	if wanted&batch.Rain == 0 {
		year.toTemperatures(us, vs)
	} else {
		for i, u := range us {
			temperatures[i], rains[i] = year.at(u, vs[i])
		}
	}
	for i, warming := range b.Scalar(batch.Warming) {
		temperatures[i] += warming
	}
	for i, wetting := range b.Scalar(batch.Wetting) {
		rains[i] *= wetting
	}
}

func (c *Config) orUnbaked(n *Normals) *Normals {
	if n == nil {
		return c.unbaked
	}
	return n
}

// Local is the climate of one place.
type Local struct {
	Temperature, Rain float64 // the year's mean in °C, and its sum in mm
	Koppen            string
	Wind              terrain.Vec // the year's mean, in m/s
}

// At returns the climate at a point of the smooth surface, where the ground has a height, and brushes add so much
// warming and multiply the rain by wetting. The normals may be nil.
func (c *Config) At(n *Normals, point terrain.Vec, height, warming, wetting float64) Local {
	n = c.orUnbaked(n)
	u, v := mapPosition(point)
	year := yearLookup{Normals: n, rainfall: c.rainfall}
	temperature, rain := year.at(u, v)
	local := Local{Temperature: c.Temperature(temperature+warming, height), Rain: float64(rain * wetting)}

	var values [valuesPerCell]float64
	column, row, x, y := n.coarse.locate(u, v)
	across, down := splineWeights(x), splineWeights(y)
	for k, i := range n.coarse.neighbourhood(column, row) {
		weight := across[k%3] * down[k/3]
		for value, stored := range &n.cells[i] {
			values[value] += float64(weight * float64(stored))
		}
	}
	var celsius, rains [months]float64
	shares := math.SmallestNonzeroFloat32
	for _, share := range values[monthRain:] {
		shares += max(share, 0)
	}
	for m := range months {
		celsius[m] = local.Temperature + float64(values[monthTemperature+m]*seasonUnit)
		rains[m] = local.Rain * max(values[monthRain+m], 0) / shares
	}
	local.Koppen = koppen(&celsius, &rains)
	if fromAxis := exact.Hypot(point.X, point.Z); fromAxis > 0 {
		east := terrain.Vec{X: point.Z / fromAxis, Z: -point.X / fromAxis}
		north := point.Scale(1 / c.radius).Cross(east)
		local.Wind = east.Scale(values[windEast] * windUnit).Add(north.Scale(values[windNorth] * windUnit))
	}
	return local
}

// mapPosition is kernel.MapPosition for one point.
func mapPosition(point terrain.Vec) (u, v float64) {
	p := [5]float64{2: point.X, point.Y, point.Z}
	kernel.MapPosition(1, p[0:], p[1:], p[2:], p[3:], p[4:])
	return p[0], p[1]
}

// locate returns the cell at a map position, and how far across and down it that lies, from 0 to 1. On the map's east and
// south edges the cell is one past the last.
func (g grid) locate(u, v float64) (column, row int, x, y float64) {
	x, y = float64(u*float64(g.rows)), float64(v*float64(g.rows))
	column, row = int(x), int(y)
	return column, row, x - float64(column), y - float64(row)
}

// neighbourhood returns the indices of the 3 × 3 cells round one, by rows. A polar row stands for those beyond it.
func (g grid) neighbourhood(column, row int) (cells [9]int) {
	columns := g.columns()
	west, middle, east := (column+columns-1)%columns, column%columns, (column+1)%columns
	for k := range 3 {
		start := min(max(row+k-1, 0), g.rows-1) * columns
		cells[3*k], cells[3*k+1], cells[3*k+2] = start+west, start+middle, start+east
	}
	return cells
}

// splineWeights returns those of a quadratic B-spline, whose slope is continuous and which never overshoots.
func splineWeights(t float64) [3]float64 {
	return [3]float64{0.5 * (1 - t) * (1 - t), 0.5 + float64(t*(1-t)), 0.5 * t * t}
}

// patch is that spline over one cell, as a polynomial: element 3j + i multiplies xⁱ yʲ.
type patch [9]float64

// fit turns the values of a neighbourhood into the polynomial.
func (p *patch) fit() {
	powers := func(a, b, c float64) (float64, float64, float64) {
		return float64((a + b) * 0.5), b - a, float64((a+c)*0.5) - b
	}
	for k := 0; k < 9; k += 3 {
		p[k], p[k+1], p[k+2] = powers(p[k], p[k+1], p[k+2])
	}
	for k := range 3 {
		p[k], p[k+3], p[k+6] = powers(p[k], p[k+3], p[k+6])
	}
}

func (p *patch) at(x, y float64) float64 {
	constant := p[0] + float64(x*(p[1]+float64(x*p[2])))
	linear := p[3] + float64(x*(p[4]+float64(x*p[5])))
	square := p[6] + float64(x*(p[7]+float64(x*p[8])))
	return constant + float64(y*(linear+float64(y*square)))
}

// yearLookup interpolates the year's temperature and rain. It keeps the patches of the last cells, which near points share.
type yearLookup struct {
	*Normals
	rainfall                         float64
	started                          bool
	coarseCell, fineCell             [2]int
	temperature, rainRoot, orography patch
}

// at returns the °C at sea level and the mm of rain at a map position.
func (l *yearLookup) at(u, v float64) (temperature, rain float64) {
	column, row, x, y := l.coarse.locate(u, v)
	if cell := [2]int{column, row}; cell != l.coarseCell || !l.started {
		cells := l.coarse.neighbourhood(column, row)
		for k, i := range cells {
			l.rainRoot[k] = float64(l.cells[i][yearRain]) * rainRootUnit
		}
		l.temperature = l.temperaturePatch(cells)
		l.rainRoot.fit()
		l.coarseCell = cell
	}
	temperature, root := l.temperature.at(x, y), l.rainRoot.at(x, y)
	column, row, x, y = l.fine.locate(u, v)
	if cell := [2]int{column, row}; cell != l.fineCell || !l.started {
		for k, i := range l.fine.neighbourhood(column, row) {
			l.orography[k] = orographicFactors[l.Normals.orography[i]] * l.rainfall
		}
		l.orography.fit()
		l.fineCell, l.started = cell, true
	}
	return temperature, float64(root * root * math.Abs(l.orography.at(x, y)))
}

func (n *Normals) temperaturePatch(cells [9]int) (p patch) {
	for k, i := range cells {
		p[k] = n.baseTemperature + float64(float64(n.cells[i][yearTemperature])*temperatureUnit)
	}
	p.fit()
	return p
}

// toTemperatures replaces each u with the temperature that yearLookup.at gives. It takes runs of points in one cell together.
func (n *Normals) toTemperatures(us, vs []float64) {
	// The points of a block go back and forth between a few cells, whose polynomials are kept by their parities.
	var recent [4]struct {
		cell  [2]int
		known bool
		terms kernel.Terms
	}
	scale := float64(n.coarse.rows)
	for from, to := 0, 1; from < len(us); from, to = to, to+1 {
		column, row, _, _ := n.coarse.locate(us[from], vs[from])
		for to < len(us) && int(us[to]*scale) == column && int(vs[to]*scale) == row {
			to++
		}
		kept := &recent[column&1|row&1<<1]
		if cell := [2]int{column, row}; !kept.known || kept.cell != cell {
			p := n.temperaturePatch(n.coarse.neighbourhood(column, row))
			kept.cell, kept.known = cell, true
			kept.terms = kernel.Terms{One: p[0], X: p[1], XX: p[2], Y: p[3], XY: p[4], XXY: p[5], YY: p[6], XYY: p[7], XXYY: p[8]}
		}
		kernel.Biquadratic(to-from, us[from:], vs[from:], &kept.terms, scale, float64(column), float64(row))
	}
}
