package climate

import "math"

// transport finds the steady state of something that a flow carries, eddies spread, a source adds and a decay removes:
//
//	flow · ∇x − diffusivity ∇²x + decay x = source
//
// It reuses its memory from one problem to the next.
type transport struct {
	*mesh
	links []links
	// decay and source are for the caller to fill.
	decay, source []float64
	factors       []rowFactor
}

// links holds the rates at which a cell takes on the values of its neighbours.
type links struct{ west, east, north, south float64 }

// rowFactor is a cell's part in the LU factors of its row. fromLast is how much of the row's last value reaches it.
type rowFactor struct{ inversePivot, lower, upper, fromLast float64 }

func newTransport(m *mesh) *transport {
	return &transport{m, make([]links, m.len()), m.newField(), m.newField(), make([]rowFactor, m.len())}
}

// setFlow sets the links. Upwind differences spread what they carry, so the diffusion is lessened by as much
// (Scharfetter and Gummel's exponential fitting), and coarse and fine grids agree.
func (t *transport) setFlow(flow vectorField, diffusivity func(cell int) float64) {
	rates := func(speed, diffusivity, perStep float64) (fromBehind, fromAhead float64) {
		advection, diffusion := float64(math.Abs(speed)*perStep), float64(diffusivity*perStep*perStep)
		diffusion = diffusion * diffusion * diffusion / (float64(diffusion*(diffusion+float64(0.5*advection))) + float64(0.25*advection*advection))
		if speed > 0 {
			return diffusion + advection, diffusion
		}
		return diffusion, diffusion + advection
	}
	for row, p := range t.parallels {
		perWidth, perHeight := 1/p.width, 1/t.cellHeight()
		for i := row * t.columns(); i < (row+1)*t.columns(); i++ {
			l, k := &t.links[i], diffusivity(i)
			l.west, l.east = rates(flow.east[i], k, perWidth)
			l.south, l.north = rates(flow.north[i], k, perHeight)
			l.north, l.south = l.north*p.northSide, l.south*p.southSide
		}
	}
}

// solve improves a guess by line relaxation: it solves each row exactly, going south and then north so many times.
func (t *transport) solve(x []float64, rounds int) {
	for row := range t.rows {
		t.factorRow(row)
	}
	for range rounds {
		for row := range t.rows {
			t.solveRow(x, row)
		}
		for row := t.rows - 2; row >= 0; row-- {
			t.solveRow(x, row)
		}
	}
}

// factorRow prepares the Thomas algorithm for all cells of a row but the last, which closes the ring.
func (t *transport) factorRow(row int) {
	first, last := row*t.columns(), t.columns()-1
	cells, factors, decay := t.links[first:][:last+1], t.factors[first:][:last+1], t.decay[first:][:last+1]
	diagonal := func(i int) float64 { return decay[i] + cells[i].west + cells[i].east + cells[i].north + cells[i].south }
	upper, fromLast := 0.0, 1.0
	for i := range last {
		inverse := 1 / (diagonal(i) - float64(cells[i].west*upper))
		lower := cells[i].west * inverse
		upper, fromLast = cells[i].east*inverse, flushed(lower*fromLast)
		factors[i] = rowFactor{inverse, lower, upper, fromLast}
	}
	fromLast = 1
	for i := last - 1; i >= 0; i-- {
		fromLast = flushed(factors[i].fromLast + float64(factors[i].upper*fromLast))
		factors[i].fromLast = fromLast
	}
	factors[last].inversePivot = 1 / (diagonal(last) - float64(cells[last].west*factors[last-1].fromLast) - float64(cells[last].east*factors[0].fromLast))
}

// flushed keeps a fading weight from becoming a subnormal number, which is very slow to multiply.
func flushed(weight float64) float64 {
	if weight < 1e-30 {
		return 0
	}
	return weight
}

func (t *transport) solveRow(field []float64, row int) {
	first, last, p := row*t.columns(), t.columns()-1, &t.parallels[row]
	x, north, south := field[first:][:last+1], field[first+p.north:][:last+1], field[first+p.south:][:last+1]
	cells, factors, source := t.links[first:][:last+1], t.factors[first:][:last+1], t.source[first:][:last+1]
	running := 0.0
	for i := range last {
		running = float64((source[i]+float64(cells[i].north*north[i])+float64(cells[i].south*south[i]))*factors[i].inversePivot) + float64(factors[i].lower*running)
		x[i] = running
	}
	for i := last - 2; i >= 0; i-- {
		running = x[i] + float64(factors[i].upper*running)
		x[i] = running
	}
	l := &cells[last]
	closing := (source[last] + float64(l.north*north[last]) + float64(l.south*south[last]) + float64(l.west*x[last-1]) + float64(l.east*x[0])) * factors[last].inversePivot
	for i := range last {
		x[i] += float64(factors[i].fromLast * closing)
	}
	x[last] = closing
}

// rounds returns how many a solve needs on this grid, if it needs so many on one of 36 rows.
func (t *transport) rounds(on36 int) int { return max(on36*t.rows*t.rows/(36*36), 1) }
