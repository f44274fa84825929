package layer

import (
	"math"
	"sync"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// LowPass asks layers for local mean heights.
type LowPass struct {
	// Cells, if not nil, is a grid whose cells' own means are wanted. Noise a little finer than a cell does not average out
	// within one, or even within a dozen.
	Cells *shapes.Grid
}

// means holds what AddLowPassed has measured of a noise layer.
type means struct {
	shape    *terrain.Shape
	byFinest sync.Map // the layer's mean over the whole shape
}

// AddLowPassed is Add for a caller that needs the local mean height. Add only promises to look right: some kinds keep
// their first octave however far apart the points lie, and the octaves that it leaves out have a mean of some
// hundredths of the amplitude. This leaves out a layer that is wholly unresolved, and adds the mean of all that is missing.
// With a nil filter it is Add.
func (l *Layer) AddLowPassed(dst []float64, p shapes.Points, finest float64, filter *LowPass, s *Scratch) {
	const averagesOut = 0.4 // the wavelength, in cells, below which the means of cells hardly differ
	if filter == nil || l.means == nil {
		l.Add(dst, p, finest, s)
		return
	}
	missing := l.mean(0, s)
	if wavelength := l.function.warpWavelength(); wavelength >= 2*finest {
		missing -= l.mean(finest, s)
		l.Add(dst, p, finest, s)
	} else if filter.Cells != nil && wavelength >= averagesOut*filter.Cells.CellWidth {
		finest = wavelength / 2 // the later octaves average out
		missing -= l.mean(finest, s)
		l.addCellMeans(dst, p, filter.Cells, finest, s)
	}
	for i := range dst {
		dst[i] += missing
	}
}

// A cell is sampled on a rank-1 lattice of so many points. Its rows lie cellStride columns apart, which spreads them most evenly.
const cellSamples, cellStride = 32, 7

// addCellMeans adds to each point the layer's mean over the cell of a grid that holds it.
func (l *Layer) addCellMeans(dst []float64, p shapes.Points, g *shapes.Grid, finest float64, s *Scratch) {
	last, mean := shapes.Cell{Face: -1}, 0.0
	for i := range dst {
		face, x, y := g.Locate(terrain.Vec{X: p.X[i], Y: p.Y[i], Z: p.Z[i]})
		if cell := (shapes.Cell{Face: face, X: int(math.Floor(x)), Y: int(math.Floor(y))}); cell != last {
			last, mean = cell, l.cellMean(g, cell, finest, s)
		}
		dst[i] += mean
	}
}

func (l *Layer) cellMean(g *shapes.Grid, cell shapes.Cell, finest float64, s *Scratch) (mean float64) {
	x, y := float64(cell.X)+0.5/cellSamples, float64(cell.Y)+0.5/cellSamples
	first := g.Point(cell.Face, x, y)
	east, north := g.Point(cell.Face, x+1, y).Sub(first).Scale(1.0/cellSamples), g.Point(cell.Face, x, y+1).Sub(first).Scale(1.0/cellSamples)
	points := shapes.Points{X: s.inCell[0][:], Y: s.inCell[1][:], Z: s.inCell[2][:]}
	for row := range uint(cellSamples) {
		p := first.Add(east.Scale(float64(row * cellStride % cellSamples))).Add(north.Scale(float64(row)))
		points.X[row], points.Y[row], points.Z[row] = p.X, p.Y, p.Z
	}
	for _, height := range l.evaluate(points, finest, s) {
		mean += height
	}
	return mean / cellSamples
}

// mean averages the layer over points spread evenly on the shape. Its error is about 1% of the noise's deviation.
func (l *Layer) mean(finest float64, s *Scratch) float64 {
	const count = 8192
	if known, ok := l.means.byFinest.Load(finest); ok {
		return known.(float64)
	}
	var heights [kernel.Batch]float64
	points, sum := batch.ResizedPoints(shapes.Points{}, kernel.Batch), 0.0
	for first := 0; first < count; first += kernel.Batch {
		for i := range heights {
			p := l.means.shape.Spread(first+i, count)
			points.X[i], points.Y[i], points.Z[i], heights[i] = p.X, p.Y, p.Z, 0
		}
		l.Add(heights[:], points, finest, s)
		for _, height := range heights {
			sum += height
		}
	}
	l.means.byFinest.Store(finest, sum/count)
	return sum / count
}
