package climate

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/parallel"
)

const (
	shadowLength  = 0.9    // over which a range's shadow fades by e
	shadowDepth   = 1100.0 // by which air must sink from a crest to rain half as much
	deepestShadow = 0.12   // the share of the rain that no range keeps off
	shadowSpread  = 0.25   // the tangent of the angle by which the wind's direction varies
	liftLength    = 0.09   // upwind and downwind, over which a rise is measured
	liftHeight    = 900.0  // the rise that doubles the rain
	liftLimit     = 2.5    // the most that a rise adds to the rain, as a multiple of it
	steadyWind    = 1.5    // m/s at which ranges have 70% of their effect
)

// orography works out, on the fine grid, where rising ground draws rain from the wind and where ranges shelter their lee.
type orography struct {
	*surface
	// wind is the mean of the winds that bring the rain, on the coarse grid.
	wind vectorField
}

// heading is the direction of that wind at a fine cell, as a unit vector, and how steadily it blows, from 0 to 1.
type heading struct{ east, south, steadiness float32 }

// factors returns the index in orographicFactors for each fine cell.
func (o orography) factors() []uint8 {
	headings := o.headings()
	// A crest is the highest ground upwind, faded with distance. Each pass doubles how far back it has been sought.
	crests, next := append([]float32(nil), o.fineAltitude...), make([]float32, o.fine.len())
	floor := float32(o.lowest)
	for cells := 1; float64(cells)*o.fine.cellHeight() < shadowLength; cells *= 2 {
		fade := float32(exact.Exp(-float64(cells) * o.fine.cellHeight() / shadowLength))
		o.eachRow(func(row int, stretch float32) {
			from, reach, spread := planeOf(o.fine, crests), float32(cells), float32(shadowSpread)
			for column := range o.fine.columns() {
				i := row*o.fine.columns() + column
				east, south := float32(reach*headings[i].east), float32(reach*headings[i].south)
				x, y, aside, down := float32(column)-float32(east*stretch), float32(row)-south, float32(spread*south*stretch), float32(-spread*east)
				upwind := floor + float32(fade*(float32(0.5*(from.at(x+aside, y+down)+from.at(x-aside, y-down)))-floor))
				if next[i] = crests[i]; upwind > next[i] {
					next[i] = upwind
				}
			}
		})
		crests, next = next, crests
	}
	indices, ground := make([]uint8, o.fine.len()), planeOf(o.fine, o.fineAltitude)
	o.eachRow(func(row int, stretch float32) {
		reach := float32(liftLength / o.fine.cellHeight())
		for column := range o.fine.columns() {
			i := row*o.fine.columns() + column
			x, y, east, south := float32(column), float32(row), float32(reach*headings[i].east*stretch), float32(reach*headings[i].south)
			// Air starts to rise before the slope, and its rain drifts on.
			ahead := (o.fineAltitude[i] + ground.at(x+float32(0.5*east), y+float32(0.5*south)) + ground.at(x+float32(1.5*east), y+float32(1.5*south))) / 3
			behind := float32(0.5 * (ground.at(x-float32(0.5*east), y-float32(0.5*south)) + ground.at(x-east, y-south)))
			steadiness := float64(headings[i].steadiness)
			sunk := steadiness * float64(crests[i]-o.fineAltitude[i]) * (1 / shadowDepth)
			factor := exact.Mix(deepestShadow, 1, 1/(1+float64(sunk*sunk)))
			if ahead > behind {
				factor *= 1 + limited(steadiness*float64(ahead-behind)*(1/liftHeight), liftLimit)
			}
			indices[i] = uint8(float64(evenGround*math.Sqrt(factor)) + 0.5)
		}
	})
	return indices
}

// eachRow visits the fine rows on all cores. stretch is how many columns span the distance between two rows.
func (o orography) eachRow(visit func(row int, stretch float32)) {
	parallel.EachRange(o.fine.rows, 16, func(from, to int) {
		for row := from; row < to; row++ {
			_, cos := o.fine.sinCosLatitude(row)
			visit(row, float32(1/max(cos, 0.1)))
		}
	})
}

// headings interpolates the wind. Near the poles, where the grid's directions turn too quickly, it fades out.
func (o orography) headings() []heading {
	narrow := func(field []float64) plane {
		values := make([]float32, len(field))
		for i, value := range field {
			values[i] = float32(value)
		}
		return planeOf(o.grid, values)
	}
	headings, eastward, northward := make([]heading, o.fine.len()), narrow(o.wind.east), narrow(o.wind.north)
	scale := float32(o.rows) / float32(o.fine.rows)
	o.eachRow(func(row int, _ float32) {
		y, polar := float32((float32(row)+0.5)*scale)-0.5, exact.Smoothstep((89-math.Abs(o.fine.latitude(row)))/9)
		for column := range o.fine.columns() {
			x := float32((float32(column)+0.5)*scale) - 0.5
			east, north := float64(eastward.at(x, y)), float64(northward.at(x, y))
			if speed := exact.Hypot(east, north); speed > 0 {
				headings[row*o.fine.columns()+column] = heading{float32(east / speed), float32(-north / speed), float32(polar * limited(speed/steadyWind, 1))}
			}
		}
	})
	return headings
}

// plane is a field to interpolate.
type plane struct {
	values  []float32
	columns int
	lastRow float32
}

func planeOf(g grid, values []float32) plane { return plane{values, g.columns(), float32(g.rows - 1)} }

// at interpolates bilinearly at a column, which may be up to a turn outside the grid, and a row.
func (p *plane) at(x, y float32) float32 {
	if y < 0 {
		y = 0
	} else if y > p.lastRow-1e-3 {
		y = p.lastRow - 1e-3
	}
	if x < 0 {
		x += float32(p.columns)
	}
	west, row := int(x), int(y)
	x, y = x-float32(west), y-float32(row)
	if west >= p.columns {
		west -= p.columns
	}
	east := west + 1
	if east == p.columns {
		east = 0
	}
	upper, lower := p.values[row*p.columns:], p.values[(row+1)*p.columns:]
	above, below := upper[west]+float32(x*(upper[east]-upper[west])), lower[west]+float32(x*(lower[east]-lower[west]))
	return above + float32(y*(below-above))
}
