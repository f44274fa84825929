package layer

import (
	"sync"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// lowPass holds what AddLowPassed has measured of a noise layer.
type lowPass struct {
	shape *terrain.Shape
	means sync.Map // the layer's mean over the whole shape, by finest
}

// AddLowPassed is Add for a caller that needs the local mean height. Add only promises to look right: some kinds keep
// their first octave however far apart the points lie, and the octaves that it leaves out have a mean of some
// hundredths of the amplitude. This leaves out a layer that is wholly unresolved, and adds the mean of all that is missing.
func (l *Layer) AddLowPassed(dst []float64, p shapes.Points, finest float64, s *Scratch) {
	if l.lowPass == nil {
		l.Add(dst, p, finest, s)
		return
	}
	missing := l.mean(0, s)
	if l.function.warpWavelength() >= 2*finest {
		missing -= l.mean(finest, s)
		l.Add(dst, p, finest, s)
	}
	for i := range dst {
		dst[i] += missing
	}
}

// mean averages the layer over points spread evenly on the shape. Its error is about 1% of the noise's deviation.
func (l *Layer) mean(finest float64, s *Scratch) float64 {
	const count = 8192
	if known, ok := l.lowPass.means.Load(finest); ok {
		return known.(float64)
	}
	var heights [kernel.Batch]float64
	points, sum := batch.ResizedPoints(shapes.Points{}, kernel.Batch), 0.0
	for first := 0; first < count; first += kernel.Batch {
		for i := range heights {
			p := l.lowPass.shape.Spread(first+i, count)
			points.X[i], points.Y[i], points.Z[i], heights[i] = p.X, p.Y, p.Z, 0
		}
		l.Add(heights[:], points, finest, s)
		for _, height := range heights {
			sum += height
		}
	}
	l.lowPass.means.Store(finest, sum/count)
	return sum / count
}
