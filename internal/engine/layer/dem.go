package layer

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/dem"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// elevation is a mosaic of dem layers. Its heights count by a weight, which it leaves in the scratch.
type elevation struct {
	mosaic    *dem.Mosaic
	warp      float64
	isPreview bool
}

func init() {
	kinds[terrain.DEM] = kind{readsImage: true, compile: func(l *terrain.Layer, _ uint64, shape *terrain.Shape) heightFunction {
		return newElevation([]*terrain.Layer{l}, shape)
	}}
}

func newElevation(tiles []*terrain.Layer, shape *terrain.Shape) *elevation {
	isPreview := slices.ContainsFunc(tiles, func(l *terrain.Layer) bool { return l.Image != nil && l.Image.Approximate })
	return &elevation{dem.New(tiles, shape), tiles[0].Warp, isPreview}
}

func (e *elevation) heights(dst []float64, p shapes.Points, finest float64, s *Scratch) {
	e.mosaic.Sample(dst, s.coverage[:len(dst)], p, finest)
}

func (e *elevation) bound() float64           { return math.Inf(1) }
func (e *elevation) warpWavelength() float64  { return 4 * e.warp }
func (e *elevation) approximate() bool        { return e.isPreview }
func (e *elevation) extremes() []terrain.Ball { return e.mosaic.Extremes() }

// NewList compiles a list of layers, of which seed gives each its own. Dem layers that form a mosaic become one. It returns
// those that are added, and those that then replace the sum.
func NewList(layers []terrain.Layer, seed func(index int) uint64, shape *terrain.Shape) (added, replacing []*Layer) {
	mosaics := dem.Group(layers, shape)
	for i := range layers {
		l := &layers[i]
		if l.Kind != terrain.DEM {
			added = append(added, New(l, seed(i), shape))
		} else if len(mosaics) > 0 && mosaics[0][0] == i {
			var tiles []*terrain.Layer
			for _, k := range mosaics[0] {
				tiles = append(tiles, &layers[k])
			}
			compiled := newLayer(newElevation(tiles, shape), l, seed(i), shape)
			if mosaics = mosaics[1:]; l.Mode == terrain.DEMReplace {
				replacing = append(replacing, compiled)
			} else {
				added = append(added, compiled)
			}
		}
	}
	return added, replacing
}

// Replace mixes dst toward the heights of a dem layer, and what cover returns toward 1, by the layer's weight at each point.
// It calls cover only where some weight is above 0.
func (l *Layer) Replace(dst []float64, cover func() []float64, p shapes.Points, finest float64, s *Scratch) {
	for low, heights := range l.batches(p.Slice(0, len(dst)), finest, s) {
		var covered []float64
		for i, height := range heights {
			if weight := s.coverage[i]; weight > 0 {
				if covered == nil {
					covered = cover()
				}
				dst[low+i], covered[low+i] = exact.Mix(dst[low+i], height, weight), exact.Mix(covered[low+i], 1, weight)
			}
		}
	}
}

// Reaches reports false only if a dem layer has no weight in a ball.
func (l *Layer) Reaches(ball terrain.Ball) bool {
	low, high, _ := l.function.(*elevation).mosaic.Range(l.warped(ball))
	return low <= high
}
