package worldmap

import (
	"context"
	"image"
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// sampleGrid is one snapshot's ground sample at each pixel of a window of the map. It is immutable.
type sampleGrid struct {
	projection
	snapshot      *ground.Snapshot
	window        window
	width, height int
	samples       []ground.Sample
	rivers        []float32 // their opacity at each pixel, or nil
}

// Pixels in a map. The draft size is used while a drag changes the whole planet.
const (
	fullPixels  = 512 * 256
	draftPixels = 160 * 80
)

const tileSide = 16

// gridSize returns the size of a whole map with about so many pixels.
func gridSize(shape *terrain.Shape, pixels int) image.Point {
	aspect := newProjection(shape).aspect()
	height := int(math.Sqrt(float64(pixels) / aspect))
	return image.Pt(int(float64(height)*aspect), height)
}

// newSampleGrid samples a snapshot. Given a previous grid of the same planet, which may be nil, it resamples only the
// tiles in the dirty regions. The grid is incomplete if ctx ends.
func newSampleGrid(ctx context.Context, snapshot *ground.Snapshot, w window, size image.Point, previous *sampleGrid) *sampleGrid {
	s := &sampleGrid{projection: newProjection(snapshot.Shape()), snapshot: snapshot, window: w, width: size.X, height: size.Y}
	changes := ground.Changes{Everything: true}
	if previous != nil && previous.window == w && previous.width == s.width && previous.height == s.height {
		changes, s.samples, s.rivers = snapshot.ChangesSince(previous.snapshot.Revision()), slices.Clone(previous.samples), previous.rivers
	} else {
		s.samples = make([]ground.Sample, s.width*s.height)
	}
	if !changes.Everything && len(changes.Regions) == 0 {
		return s
	}
	for tile := range s.tiles {
		if ctx.Err() == nil && changes.Touches(s.bounds(tile)) {
			s.sample(tile)
		}
	}
	// A bake of the drainage changes everything. The rivers of a preview would take longer to trace than it shows.
	if changes.Everything || previous.snapshot.DrainagePending() && !snapshot.DrainagePending() {
		if s.rivers = nil; !snapshot.DrainagePending() {
			s.rivers = s.traceRivers(ctx)
		}
	}
	return s
}

// tiles yields the squares in which the grid is sampled.
func (s *sampleGrid) tiles(yield func(image.Rectangle) bool) {
	for y := 0; y < s.height; y += tileSide {
		for x := 0; x < s.width; x += tileSide {
			if !yield(image.Rect(x, y, min(x+tileSide, s.width), min(y+tileSide, s.height))) {
				return
			}
		}
	}
}

// pixelUV returns the position on the map of a pixel's centre.
func (s *sampleGrid) pixelUV(x, y int) uv {
	return s.window.at(uv{(float64(x) + 0.5) / float64(s.width), (float64(y) + 0.5) / float64(s.height)})
}

// pixelAt returns the index of the pixel at a position on the map, and false if that is outside the window.
func (s *sampleGrid) pixelAt(at uv) (int, bool) {
	f := s.window.fraction(s.nearest(at, s.window.center))
	return s.index(int(f.x*float64(s.width)), int(f.y*float64(s.height))), f.within()
}

// pixelSize returns the greater side of a pixel, in metres.
func (s *sampleGrid) pixelSize() float64 {
	width, height := shapes.Of(s.shape).MapSize()
	return max(width*s.window.size.x/float64(s.width), height*s.window.size.y/float64(s.height))
}

// bounds returns a tile's bounding sphere. Its corners are the farthest points from its centre.
func (s *sampleGrid) bounds(tile image.Rectangle) terrain.Ball {
	b := terrain.Ball{Center: s.point(s.pixelUV((tile.Min.X+tile.Max.X)/2, (tile.Min.Y+tile.Max.Y)/2))}
	for _, x := range []int{tile.Min.X, tile.Max.X - 1} {
		for _, y := range []int{tile.Min.Y, tile.Max.Y - 1} {
			b.Radius = max(b.Radius, s.point(s.pixelUV(x, y)).Sub(b.Center).Len())
		}
	}
	return b
}

// points lists a tile's, row by row.
func (s *sampleGrid) points(tile image.Rectangle) []terrain.Vec {
	points := make([]terrain.Vec, tile.Dx()*tile.Dy())
	for i := range points {
		points[i] = s.point(s.pixelUV(tile.Min.X+i%tile.Dx(), tile.Min.Y+i/tile.Dx()))
	}
	return points
}

// sample takes the planet as it is seen from afar, unless the window is zoomed in so far that a level's posts are about a
// pixel apart.
func (s *sampleGrid) sample(tile image.Rectangle) {
	width, points := tile.Dx(), s.points(tile)
	samples := make([]ground.Sample, len(points))
	if spacing := 1.4 * s.pixelSize(); s.window.size == wholeMap.size || spacing > 2*s.shape.Spacing(0) {
		s.snapshot.SampleOverview(points, width, samples)
	} else {
		s.snapshot.SampleGrid(points, width, shapes.LevelFor(s.shape, spacing), samples)
	}
	for y := range tile.Dy() {
		copy(s.samples[(tile.Min.Y+y)*s.width+tile.Min.X:], samples[y*width:(y+1)*width])
	}
}

// index returns a pixel's, clamping the coordinates to the edges.
func (s *sampleGrid) index(x, y int) int {
	return max(0, min(y, s.height-1))*s.width + max(0, min(x, s.width-1))
}

func (s *sampleGrid) at(x, y int) *ground.Sample { return &s.samples[s.index(x, y)] }

func isLand(sample *ground.Sample) bool { return !sample.Hole && !sample.HasWater }
