package climate

import (
	"context"
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/parallel"
	"example.com/planetview/terrain"
)

const (
	crestDeviations = 0.8  // of a cell's heights, by which its crest stands over their mean
	crestBlur       = 0.15 // the length over which crests are smoothed

	// On a planet with less sea than scarceSea, lakes and wet ground stand in for it, or all would be desert with scorching
	// summers. With no sea at all they count as the share wetGround of each cell.
	scarceSea, wetGround = 0.25, 0.3
)

// surface is a planet as the model sees it. One that spins the other way is mirrored east for west.
type surface struct {
	*mesh
	// sea is the share of each cell that water covers.
	sea []float64
	// altitude is a cell's mean, and crest what air must climb to cross it. Both are measured from the lowest cell.
	altitude, crest []float64
	// meanAltitude is the planet's, over the datum, and lowest that of the lowest cell.
	meanAltitude, lowest float64

	fine         grid
	fineAltitude []float32
}

// column returns the planet's column for one of the model's, or the model's for one of the planet's.
func (c *Config) column(g grid, column int) int {
	if c.retrograde {
		return g.columns() - 1 - column
	}
	return column
}

// survey samples the ground on the fine grid, and sums it up on the coarse one.
func (c *Config) survey(ctx context.Context, r Resolution, heights Heights) *surface {
	m := newMesh(grid{r.coarse})
	s := &surface{mesh: m, sea: m.newField(), altitude: m.newField(), crest: m.newField(), fine: grid{r.fine}}
	s.fineAltitude = make([]float32, s.fine.len())
	meridians := make([][2]float64, s.fine.columns())
	for column := range meridians {
		meridians[column][0], meridians[column][1] = exact.SinCosDegrees(s.fine.longitude(c.column(s.fine, column)))
	}
	parallel.EachRange(s.rows, 1, func(row, _ int) {
		if ctx.Err() == nil {
			c.surveyRow(s, row, meridians, heights)
		}
	})
	s.meanAltitude, s.lowest = m.areaMean(s.altitude), slices.Min(s.altitude)
	wet := float64(wetGround * exact.Smoothstep(1-float64(m.areaMean(s.sea)/scarceSea)))
	for i := range s.altitude {
		s.sea[i] = exact.Mix(s.sea[i], 1, wet)
		s.altitude[i] -= s.lowest
		s.crest[i] -= s.lowest
	}
	m.blur(s.crest, crestBlur)
	return s
}

// surveyRow does one row of the coarse grid. meridians holds the sine and cosine of each fine column's longitude.
func (c *Config) surveyRow(s *surface, row int, meridians [][2]float64, heights Heights) {
	const batchPoints = 2048
	side := s.fine.rows / s.rows
	area, spacing := side*side, math.Pi*c.radius/float64(s.fine.rows)
	parallels := make([][2]float64, side)
	for j := range parallels {
		parallels[j][0], parallels[j][1] = s.fine.sinCosLatitude(row*side + j)
	}
	points, found := make([]terrain.Vec, 0, batchPoints), make([]float64, batchPoints)
	for first := 0; first < s.columns(); first += batchPoints / area {
		end := min(first+batchPoints/area, s.columns())
		points = points[:0]
		for _, meridian := range meridians[first*side : end*side] {
			for _, p := range parallels {
				points = append(points, terrain.Vec{X: p[1] * meridian[0], Y: p[0], Z: p[1] * meridian[1]}.Scale(c.radius))
			}
		}
		heights(points, spacing, found[:len(points)])
		for column := first; column < end; column++ {
			var sea, sum, squares float64
			for k, height := range found[(column-first)*area:][:area] {
				if c.hasSea && height < c.datum {
					sea++
				}
				altitude := c.altitude(height)
				sum, squares = sum+altitude, squares+float64(altitude*altitude)
				s.fineAltitude[(row*side+k%side)*s.fine.columns()+column*side+k/side] = float32(altitude)
			}
			i, average := row*s.columns()+column, sum/float64(area)
			s.sea[i], s.altitude[i] = sea/float64(area), average
			s.crest[i] = average + float64(crestDeviations*math.Sqrt(max(squares/float64(area)-float64(average*average), 0)))
		}
	}
}
